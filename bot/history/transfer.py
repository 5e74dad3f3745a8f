"""A campaign out of the store into an archive, and from an archive into a new home."""

import json
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Any, TypeAlias

from pydantic import ValidationError

from bot.engine import letters, rows
from bot.engine.destinations import Destination, Kind
from bot.engine.directory import Listing
from bot.engine.engine import SEALS, Engine, Past, new_seal
from bot.history import archive, jobs
from bot.history.archive import MIB, Content, Entry, Heading, Packed, Part, Sent, Stored, Version
from bot.history.jobs import Progress
from bot.rules import registry
from bot.rules.kernel.campaign import Agent, Campaign
from bot.rules.kernel.chance import Seal
from bot.rules.kernel.entities import KINDS, Entity
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.notices import File
from bot.rules.kernel.safety import OFF_THE_RECORD
from bot.rules.kernel.state import ONLY, Change, State
from bot.rules.kernel.text import echo
from bot.store import statements
from bot.store.database import Database, Write

Row: TypeAlias = tuple[str, dict[str, Any]]  # with its table's name
IMPORTING = "/campaign import"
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
                (Stored(e.kind, e.body) for e in read(statements.EVERY_ENTITY) if _goes(e.kind)),
                map(_sent, mail),
                ((row.digest, row.data) for row in read(statements.ALL_FILES)),
            )

    return await jobs.in_thread(work, progress)


def _entry(row: Any, whole: bool) -> str:
    values = row._mapping
    if f'"{OFF_THE_RECORD}"' in row.topics:
        changes = [change for change in json.loads(row.changes) if _goes(change[0])]
        blank = {"user_id": None, "agent_id": None, "name": "", "agents": "[]", "consulted": "[]"}
        values = {**values, **blank, "changes": rows.as_json(changes), "topics": '["final"]'}
    members = (
        f'"{name}":{values[name] if name in _JSON_COLUMNS else rows.as_json(values[name])}'
        for name in (Entry.model_fields if whole else _DICE_COLUMNS)
    )
    return f"{{{','.join(members)}}}"


def _goes(kind: str) -> bool:
    return kind not in KINDS or KINDS[kind].EXPORTED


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

        await jobs.commit_slowly(database, ([write] for write in self.writes(parts, note)))

    def writes(
        self, parts: Iterable[bytes], note: Callable[[float], object] = float
    ) -> Iterator[Write]:
        """Its rows, if this bot could have stored them."""
        registry.RULESETS.load_all()  # an entity may come before the campaign that names its game
        contents = archive.contents(parts, note)
        version = next(contents)
        if not isinstance(version, Version):
            raise Refusal(archive.NOT_AN_EXPORT)
        found = self._rows(contents)
        for table, row in found if version.number == archive.VERSION else self._converted(found):
            yield from self._checked(table, row)
        if not self.state.live:
            raise Refusal("That export holds only dice. A GM's export holds the whole campaign.")
        if ONLY not in self.state.live[Campaign.KIND] or not self._entries:
            raise _unexpected(Campaign.KIND)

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

    def _rows(self, contents: Iterable[Content]) -> Iterator[Row]:
        ours = {"campaign_id": self.campaign_id}
        for each in contents:
            match each:
                case Entry():
                    values = {k: rows.as_json(v) if k in _JSON_COLUMNS else v for k, v in each}
                    yield "journal", {**values, **ours, "source": None}
                case Stored(kind, body):
                    is_record = kind in KINDS and KINDS[kind].IS_RECORD
                    key = {"kind": kind, "id": _id_in(body), "is_record": is_record}
                    yield "entity", {**key, **ours, "body": body}
                case Sent() if not each.letter.rewrites:
                    is_for_gms = each.letter.to.kind is Kind.GMS
                    to = Destination.gms(self.campaign_id) if is_for_gms else each.letter.to
                    letter = replace(each.letter, campaign_id=self.campaign_id, destination=to)
                    _, row = letters.write(letter, each.entry, void=each.void, state=each.state)
                    yield "letter", row
                case File():
                    yield "file", {**ours, "digest": each.digest, "data": each.data}
                case Heading():
                    self.heading = each

    def _converted(self, found: Iterable[Row]) -> Iterator[Row]:
        from bot.store.upgrades import exports  # seldom needed

        try:
            yield from exports.converted(found, self.campaign_id)
        except (ValueError, LookupError, TypeError, AttributeError) as error:
            raise Refusal(archive.NOT_AN_EXPORT) from error

    def _checked(self, table: str, row: dict[str, Any]) -> Iterator[Write]:
        if table == "journal":
            yield self._entry(row)
        elif table == "entity":
            yield self._entity(row["kind"], row["body"])
        elif table == "letter":
            yield self._letter(row)
        else:
            yield statements.ADD_FILE, row

    def _entry(self, row: dict[str, Any]) -> Write:
        if row["number"] != self._entries + 1:
            raise Refusal("That export's journal has a gap. `spymaster verify` says more.")
        self._entries, self._position = row["number"], row["next_position"]
        for kind, _, *versions in json.loads(row["changes"]):
            for body in filter(None, versions):
                _loaded(kind, body)
        return statements.ADD_ENTRY, row

    def _entity(self, kind: str, stored: str) -> Write:
        entity = _loaded(kind, stored)
        body = entity.model_dump_json()
        if not entity.IS_RECORD:
            self._size += len(body)
            if self._size > LARGEST_STATE:
                raise Refusal(f"That export's state of play is over {LARGEST_STATE // MIB} MiB.")
            self.state.load([(kind, entity.id, body)])
        return rows.entity_write(self.campaign_id, Change(kind, entity.id, None, body))

    def _letter(self, row: dict[str, Any]) -> Write:
        """A room keeps its letters, and so their readers. The arrival marks it as left behind."""
        to = Destination(row["destination"])
        if to.kind is Kind.CHANNEL:
            self.rooms.add(to.id)
        if row["state"] == "waiting":
            self._unsent.add((row["entry"], to))
            row["state"] = "arriving"
        row.pop("id", None)
        return statements.ADD_LETTER, row


def _id_in(body: str) -> str:
    found = json.loads(body)
    return str(found.get("id", "")) if isinstance(found, dict) else ""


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


async def copies_of(engine: Engine, first_seal: Seal) -> list[Listing]:
    """The campaigns that began with these dice: an original, and what was imported from it."""
    found = []
    for listing in engine.directory:
        first, *_ = await engine.seals(listing.id)
        found += [listing] if first.fingerprint == first_seal.fingerprint else []
    return found


async def was_imported(database: Database, campaign_id: str) -> bool:
    return bool(
        await database.read(statements.ENTRIES_NAMED, campaign_id=campaign_id, name=IMPORTING)
    )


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
