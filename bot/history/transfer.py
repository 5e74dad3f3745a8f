"""A campaign out of the store into an archive, and from an archive into a new home."""

import json
from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace
from typing import Any

from pydantic import ValidationError

from bot.engine import letters, rows
from bot.engine.destinations import Destination, Kind
from bot.engine.directory import Listing
from bot.engine.engine import Engine, Past, new_seal
from bot.engine.letters import LETTER
from bot.history.archive import LARGEST_FILES, MIB, Archive, Entry, Part, Record, Sent
from bot.rules import registry
from bot.rules.kernel.campaign import Agent, Campaign
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.notices import File
from bot.rules.kernel.state import ONLY, Change, State
from bot.rules.kernel.text import echo
from bot.store import statements
from bot.store.database import Database, Write

_JSON_COLUMNS = ("dice", "changes", "consulted", "agents", "topics", "words", "files")


@dataclass(frozen=True)
class Home:
    """Where an imported campaign goes."""

    campaign_id: str
    table_id: int
    present: Collection[int]  # those of its players who are in the server


async def export(engine: Engine, listing: Listing, *, whole: bool) -> Callable[[], Archive]:
    """Read it now, and return the slow rest. A player's export holds only the dice."""

    async def read(statement: Any) -> Sequence[Any]:
        return await engine.database.read(statement, campaign_id=listing.id)

    async with engine.paused(listing.id):
        if whole and (await read(statements.FILE_BYTES))[0][0] > LARGEST_FILES:
            raise Refusal(
                f"Its files come to over {LARGEST_FILES // MIB} MiB. Ask the host for a backup."
            )
        seals, journal = await engine.seals(listing.id), await read(statements.ALL_ENTRIES)
        secret = (statements.ALL_ENTITIES, statements.ALL_LETTERS, statements.ALL_FILES)
        stored, mail, files = [await read(each) if whole else [] for each in secret]
    if listing.live:  # it would foretell every roll
        seals[-1] = seals[-1].model_copy(update={"seed": ""})
    now = engine.clock()

    def build() -> Archive:
        by_kind = defaultdict(list)
        for row in stored:
            by_kind[row.kind].append(json.loads(row.body))
        record = Record(
            exported_at=now,
            dice_thrown=journal[-1].next_position,
            seals=seals,
            journal=[_entry(row, whole) for row in journal],
            entities=by_kind,
            letters=[
                Sent(
                    entry=row.entry,
                    state=row.state,
                    void=row.void,
                    letter=LETTER.validate_json(row.body),
                )
                for row in mail
            ],
        )
        return Archive(record, {row.digest: row.data for row in files})

    return build


def _entry(row: Any, whole: bool) -> Entry:
    names = Entry.model_fields if whole else ("number", "dice", "next_position")
    values = {name: getattr(row, name) for name in names}
    return Entry.model_validate(
        {k: json.loads(v) if k in _JSON_COLUMNS else v for k, v in values.items()}
    )


def state_of(record: Record) -> State:
    """Its entities, if this bot could have stored them."""
    if not record.entities:
        raise Refusal("That export holds only dice. A GM's export holds the whole campaign.")
    for campaign in record.entities.get(Campaign.KIND, ()):
        registry.installed(str(campaign.get("ruleset")), str(campaign.get("package", "")))
    try:
        bodies = [(kind, body) for kind, found in record.entities.items() for body in found]
        state = State((kind, body["id"], rows.as_json(body)) for kind, body in bodies)
        for entry in record.journal:
            State((kind, key, body) for kind, key, *versions in entry.changes for body in versions)
        state.live[Campaign.KIND][ONLY]
    except KeyError as error:
        raise Refusal(
            f"That export has or lacks something I do not expect: {echo(str(error))}."
        ) from error
    except ValidationError as error:
        raise Refusal(f"That export holds a damaged {error.title}.") from error
    numbers = [entry.number for entry in record.journal]
    if numbers != list(range(1, len(numbers) + 1)):
        raise Refusal("That export's journal has a gap. `spymaster verify` says more.")
    return state


def players_of(state: State) -> set[int]:
    agents = state.live[Agent.KIND].values()
    return {agent.user_id for agent in agents if agent.user_id and agent.status != "left"}


def past_of(archive: Archive, state: State, home: Home) -> Past:
    """The rows of the archive under a new campaign id, with a fresh seed for the rolls to come."""
    record, campaign_id = archive.record, home.campaign_id
    writes: list[Write] = [
        rows.entity_write(campaign_id, Change(kind, key, None, body))
        for kind, bodies in state.stored.items()
        for key, body in bodies.items()
    ]
    for entry in record.journal:
        values = {k: rows.as_json(v) if k in _JSON_COLUMNS else v for k, v in entry}
        writes.append(
            (statements.ADD_ENTRY, {**values, "campaign_id": campaign_id, "source": None})
        )
    writes += [_letter_write(sent, home) for sent in record.letters if not sent.letter.rewrites]
    writes += rows.file_writes(
        campaign_id, (File("", d, data) for d, data in archive.files.items())
    )
    state.drop_records()
    position = record.journal[-1].next_position
    return Past(state, [*record.seals, new_seal(position)], len(record.journal), position, writes)


def rooms_of(record: Record) -> set[int]:
    return {sent.letter.to.id for sent in record.letters if sent.letter.to.kind is Kind.CHANNEL}


async def original_of(engine: Engine, record: Record, ruleset: str) -> Listing | None:
    """A running campaign that began with the same dice."""
    for listing in engine.directory:
        if listing.status == "running" and listing.ruleset == ruleset:
            first, *_ = await engine.seals(listing.id)
            if first.fingerprint == record.seals[0].fingerprint:
                return listing
    return None


def _letter_write(sent: Sent, home: Home) -> Write:
    """A room keeps its letters, and so their readers. The arrival marks it as left behind."""
    to = Destination.gms(home.campaign_id) if sent.letter.to.kind is Kind.GMS else sent.letter.to
    # A file must not be able to make the bot write to people outside the campaign.
    deliverable = to.kind is not Kind.USER or to.id in home.present
    state = "sent" if sent.state == "waiting" and not deliverable else sent.state
    letter = replace(sent.letter, campaign_id=home.campaign_id, destination=to)
    return letters.write(letter, sent.entry, void=sent.void, state=state)


async def parts_so_far(database: Database, holder: str, data: bytes, part: Part) -> list[bytes]:
    """This upload, with the earlier parts of the same export. One export waits per holder."""
    held = await database.read(statements.ALL_FILES, campaign_id=holder)
    key = f"{part.export}:{part.number}"
    same = {row.digest: row.data for row in held if row.digest.startswith(part.export)}
    if len(same) < len(held):
        await database.commit([releasing_parts(holder)])
    await database.commit(rows.file_writes(holder, [File("", key, data)]))
    return list({**same, key: data}.values())


def releasing_parts(holder: str) -> Write:
    return statements.DELETE_FILES, {"campaign_id": holder}
