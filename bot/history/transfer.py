"""A campaign out of the store into an archive, and from an archive into a new home."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Any

from pydantic import ValidationError

from bot.engine import letters, rows
from bot.engine.destinations import Destination, Kind
from bot.engine.directory import Listing
from bot.engine.engine import SEALS, Engine, Past, new_seal
from bot.history import archive, jobs
from bot.history.archive import MIB, Content, Entry, Heading, Packed, Part, Sent, Stored
from bot.history.jobs import Progress
from bot.rules import registry
from bot.rules.kernel.campaign import Agent, Campaign
from bot.rules.kernel.entities import KINDS, Entity
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.notices import File
from bot.rules.kernel.state import ONLY, Change, State
from bot.rules.kernel.text import echo
from bot.store import statements
from bot.store.database import Database, Write

LARGEST_STATE = 64 * MIB  # of all that is no history, and so stays in memory
_JSON_COLUMNS = ("dice", "changes", "consulted", "agents", "topics", "words", "files")
_DICE_COLUMNS = ("number", "dice", "next_position")


@dataclass(frozen=True)
class Home:
    """Where an imported campaign goes."""

    campaign_id: str
    table_id: int
    present: Collection[int]  # those of its players who are in the server


async def pack(engine: Engine, listing: Listing, progress: Progress, *, whole: bool) -> Packed:
    """As it stands at one moment. A player's export holds only the dice."""
    now = engine.clock()

    def work() -> Packed:
        with engine.database.snapshot() as snapshot:

            def read(statement: Any, *, is_secret: bool = True) -> Iterator[Any]:
                if whole or not is_secret:
                    yield from snapshot.rows(statement, campaign_id=listing.id, after=-1)

            (last,) = read(statements.LAST_ENTRY, is_secret=False)
            ((sealed,),) = read(statements.SEALS, is_secret=False)
            seals = SEALS.validate_json(sealed)
            if listing.live:  # it would foretell every roll
                seals[-1] = seals[-1].model_copy(update={"seed": ""})
            journal = read(statements.ALL_ENTRIES, is_secret=False)
            journal = progress.through("Packing the journal", journal, last.number)
            mail = progress.through(
                "Packing messages", read(statements.LETTERS_AFTER), 3 * last.number
            )
            return Packed(
                Heading(exported_at=now, dice_thrown=last.next_position, seals=seals),
                (_entry(row, whole) for row in journal),
                (Stored(row.kind, row.body) for row in read(statements.EVERY_ENTITY)),
                map(_sent, mail),
                ((row.digest, row.data) for row in read(statements.ALL_FILES)),
            )

    return await jobs.in_thread(work, progress)


def _entry(row: Any, whole: bool) -> str:
    values = row._mapping
    members = (
        f'"{name}":{values[name] if name in _JSON_COLUMNS else rows.as_json(values[name])}'
        for name in (Entry.model_fields if whole else _DICE_COLUMNS)
    )
    return f"{{{','.join(members)}}}"


def _sent(row: Any) -> str:
    void = rows.as_json(bool(row.void))
    return f'{{"entry":{row.entry},"state":"{row.state}","void":{void},"letter":{row.body}}}'


class Arrival:
    """An export on its way into the store. It is no campaign until `past` is committed."""

    def __init__(self, campaign_id: str) -> None:
        self.campaign_id = campaign_id
        self.state = State()
        self.rooms: set[int] = set()  # in which it has spoken
        self._entries = self._position = self._size = 0
        self._unsent: set[tuple[int, Destination]] = set()

    async def take_in(self, database: Database, parts: Iterable[bytes], progress: Progress) -> None:
        def note(share: float) -> None:
            progress.doing, progress.share = "Unpacking", share

        await jobs.commit_slowly(database, map(self.writes, archive.contents(parts, note)))

    def writes(self, content: Content) -> list[Write]:
        """Its rows, if this bot could have stored them."""
        match content:
            case Entry():
                return [self._entry(content)]
            case Stored():
                return [self._entity(content)]
            case Sent():
                return [] if content.letter.rewrites else [self._letter(content)]
            case File():
                return rows.file_writes(self.campaign_id, [content])
        if not self.state.live:
            raise Refusal("That export holds only dice. A GM's export holds the whole campaign.")
        if ONLY not in self.state.live[Campaign.KIND] or not self._entries:
            raise _unexpected(Campaign.KIND)
        self.heading = content
        return []

    def past(self, present: Collection[int]) -> Past:
        """With a fresh seed for the rolls to come."""
        writes: list[Write] = []
        for entry, to in sorted(self._unsent):
            # A file must not be able to make the bot write to people outside the campaign.
            state = "waiting" if to.kind is not Kind.USER or to.id in present else "sent"
            which = {"of_campaign": self.campaign_id, "of_entry": entry, "to": to}
            writes.append((statements.LET_IN, {**which, "state": state}))
        seals = [*self.heading.seals, new_seal(self._position)]
        return Past(self.state, seals, self._entries, self._position, writes)

    def _entry(self, entry: Entry) -> Write:
        if entry.number != self._entries + 1:
            raise Refusal("That export's journal has a gap. `spymaster verify` says more.")
        self._entries, self._position = entry.number, entry.next_position
        for kind, _, *versions in entry.changes:
            for body in filter(None, versions):
                _loaded(kind, body)
        values = {k: rows.as_json(v) if k in _JSON_COLUMNS else v for k, v in entry}
        return statements.ADD_ENTRY, {**values, "campaign_id": self.campaign_id, "source": None}

    def _entity(self, stored: Stored) -> Write:
        entity = _loaded(*stored)
        body = entity.model_dump_json()
        if not entity.IS_RECORD:
            self._size += len(body)
            if self._size > LARGEST_STATE:
                raise Refusal(f"That export's state of play is over {LARGEST_STATE // MIB} MiB.")
            self.state.load([(stored.kind, entity.id, body)])
        return rows.entity_write(self.campaign_id, Change(stored.kind, entity.id, None, body))

    def _letter(self, sent: Sent) -> Write:
        """A room keeps its letters, and so their readers. The arrival marks it as left behind."""
        to = (
            Destination.gms(self.campaign_id) if sent.letter.to.kind is Kind.GMS else sent.letter.to
        )
        if to.kind is Kind.CHANNEL:
            self.rooms.add(to.id)
        if sent.state == "waiting":
            self._unsent.add((sent.entry, to))
        letter = replace(sent.letter, campaign_id=self.campaign_id, destination=to)
        state = "arriving" if sent.state == "waiting" else sent.state
        return letters.write(letter, sent.entry, void=sent.void, state=state)


def _loaded(kind: str, body: str) -> Entity:
    if kind not in KINDS:
        raise _unexpected(kind)
    try:
        entity = KINDS[kind].model_validate_json(body)
    except ValidationError as error:
        raise Refusal(f"That export holds a damaged {error.title}.") from error
    if isinstance(entity, Campaign):
        registry.installed(entity.ruleset, entity.package)
    return entity


def _unexpected(kind: str) -> Refusal:
    return Refusal(f"That export has or lacks something I do not expect: {echo(kind)}.")


def players_of(state: State) -> set[int]:
    agents = state.live[Agent.KIND].values()
    return {agent.user_id for agent in agents if agent.user_id and agent.status != "left"}


async def original_of(engine: Engine, heading: Heading, ruleset: str) -> Listing | None:
    """A running campaign that began with the same dice."""
    for listing in engine.directory:
        if listing.status == "running" and listing.ruleset == ruleset:
            first, *_ = await engine.seals(listing.id)
            if first.fingerprint == heading.seals[0].fingerprint:
                return listing
    return None


async def hold_part(database: Database, holder: str, data: bytes, part: Part) -> list[int]:
    """Keep it with the earlier parts of its export, of which one waits. Returns those missing."""
    held = {row.digest for row in await database.read(statements.DIGESTS, campaign_id=holder)}
    if not all(key.startswith(part.export) for key in held):
        await release_parts(database, holder)
    await database.commit(rows.file_writes(holder, [File("", _key(part, part.number), data)]))
    wanted = range(1, part.of + 1)
    return [number for number in wanted if number != part.number and _key(part, number) not in held]


def held_parts(database: Database, holder: str, part: Part) -> Iterator[bytes]:
    """For a worker thread."""
    for number in range(1, part.of + 1):
        with database.snapshot() as snapshot:
            found = list(
                snapshot.rows(statements.FILE, campaign_id=holder, digest=_key(part, number))
            )
        yield from (row.data for row in found)


async def release_parts(database: Database, holder: str) -> None:
    for row in await database.read(statements.DIGESTS, campaign_id=holder):
        await database.commit(
            [(statements.DELETE_FILE, {"campaign_id": holder, "digest": row.digest})]
        )


def _key(part: Part, number: int) -> str:
    return f"{part.export}:{number}"
