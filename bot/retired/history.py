"""Release 1's ways to hold a whole campaign in memory, on top of today's streams."""

import json
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from bot.engine import rows
from bot.engine.directory import Listing
from bot.engine.engine import Engine, Past
from bot.history import archive, steps, transfer
from bot.history import timeline as timelines
from bot.history.archive import Content, Entry, Heading, Packed, Record, Sent, Stored
from bot.history.declassifying import Censor
from bot.history.jobs import Progress
from bot.history.steps import Step
from bot.history.timeline import Item
from bot.history.transfer import Arrival, Home
from bot.rules.features.debrief import Debrief
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.notices import File
from bot.rules.kernel.state import State
from bot.store.database import Database

PICTURE_BYTES = 5 * 2**20


@dataclass(frozen=True)
class Archive:
    record: Record
    files: Mapping[str, bytes]  # by digest


def pack(archive: Archive) -> list[bytes]:
    record = archive.record
    journal = (each.model_dump_json() for each in record.journal)
    letters = (each.model_dump_json() for each in record.letters)
    return list(Packed(_heading(record), journal, _stored(record), letters, archive.files.items()))


def unpack(files: Sequence[bytes]) -> Archive:
    *found, heading = archive.contents(archive.in_order(files, bytes))
    entities, journal = defaultdict(list), [each for each in found if isinstance(each, Entry)]
    for stored in (each for each in found if isinstance(each, Stored)):
        entities[stored.kind].append(json.loads(stored.body))
    if not (isinstance(heading, Heading) and journal):
        raise Refusal(archive.NOT_AN_EXPORT)
    letters = [each for each in found if isinstance(each, Sent)]
    return Archive(
        Record.model_construct(
            **dict(heading), journal=journal, entities=entities, letters=letters
        ),
        {each.digest: each.data or b"" for each in found if isinstance(each, File)},
    )


async def export(engine: Engine, listing: Listing, *, whole: bool) -> Callable[[], Archive]:
    packed = await transfer.pack(engine, listing, Progress(), whole=whole)
    return lambda: unpack(list(packed))


def state_of(record: Record) -> State:
    arrival = Arrival("")
    for content in _contents(Archive(record, {})):
        arrival.writes(content)
    return State((kind, json.loads(body).get("id", ""), body) for kind, body in _stored(record))


def past_of(archive: Archive, state: State, home: Home) -> Past:
    arrival = Arrival(home.campaign_id)
    writes = [write for content in _contents(archive) for write in arrival.writes(content)]
    past = arrival.past(home.present)
    state.drop_records()
    return replace(past, state=state, writes=[*writes, *past.writes])


async def oldest_first(database: Database, campaign_id: str) -> list[Step]:
    return [step async for step in steps.newest_first(database, campaign_id)][::-1]


def declassified(steps: Sequence[Step], debrief: Debrief) -> list[Step]:
    return list(Censor(steps, debrief).steps())


def timeline(steps: Sequence[Step], debrief: Debrief) -> list[Item]:
    return list(Censor(steps, Debrief(left_out=[], lies=debrief.lies)))


def own_view(steps: Sequence[Step], user_id: int, table_id: int) -> list[Item]:
    return list(timelines.OwnView(steps, user_id, table_id))


def picture_digests(items: Sequence[Item]) -> list[str]:
    attached = (file for item in items for letter in item.letters for file in letter.notice.files)
    return list(dict.fromkeys(file.digest for file in attached if timelines.image_type(file.name)))


def _heading(record: Record) -> Heading:
    return Heading(**{name: getattr(record, name) for name in Heading.model_fields})


def _stored(record: Record) -> Iterator[Stored]:
    return (Stored(kind, rows.as_json(e)) for kind, found in record.entities.items() for e in found)


def _contents(whole: Archive) -> list[Content]:
    record, files = whole.record, (File("", key, data) for key, data in whole.files.items())
    return [*record.journal, *_stored(record), *record.letters, *files, _heading(record)]
