"""The journal read back: each action with the letters that it caused."""

import json
from collections import defaultdict
from collections.abc import AsyncIterator, Iterator, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cached_property
from typing import Any, TypeVar

from bot.engine.destinations import Destination, Kind
from bot.engine.letters import LETTER, Letter
from bot.history.jobs import Progress
from bot.rules.kernel.entities import KINDS, Entity
from bot.rules.kernel.notices import Notice
from bot.rules.kernel.state import Change
from bot.store import statements
from bot.store.database import Database, Snapshot

E = TypeVar("E", bound=Entity)
NEWEST = 2**62
_PAGE = 200


@dataclass(frozen=True)
class StoredLetter:
    row: Any

    @cached_property
    def letter(self) -> Letter:
        return LETTER.validate_json(self.row.body)

    @property
    def kind(self) -> str:
        """user, channel or gm."""
        return Destination(self.row.destination).kind


@dataclass(frozen=True)
class Step:
    row: Any
    letters: Sequence[StoredLetter]

    @property
    def number(self) -> int:
        return int(self.row.number)

    @property
    def at(self) -> datetime:
        return datetime.fromtimestamp(self.row.at, UTC)

    @cached_property
    def changes(self) -> list[Change]:
        return [Change(*change) for change in json.loads(self.row.changes)]

    def added(self, *kinds: type[E]) -> list[E]:
        new = ((KINDS.get(c.kind), c.after) for c in self.changes if c.after and not c.before)
        return [k.model_validate_json(body) for k, body in new if k and issubclass(k, kinds)]

    @cached_property
    def agents(self) -> list[str]:
        return list(json.loads(self.row.agents))

    @cached_property
    def consulted(self) -> set[tuple[str, ...]]:
        return set(map(tuple, json.loads(self.row.consulted)))

    @cached_property
    def topics(self) -> list[str]:
        return list(json.loads(self.row.topics))

    @cached_property
    def story(self) -> list[Letter]:
        """What the GM and the table were shown. The mirror holds every private message."""
        told = [each for each in self.letters if not each.row.destination.startswith(Kind.USER)]
        return [each.letter for each in told if each.letter.tells and not each.letter.corrects]

    @property
    def text(self) -> str:
        return "\n".join(f"{letter.heading}\n{text_of(letter.notice)}" for letter in self.story)


def text_of(notice: Notice) -> str:
    fields = (f"{name}: {text}" for name, text in notice.fields)
    files = (f"Attached: {file.name}" for file in notice.files)
    return "\n".join(filter(None, (notice.title, notice.text, *fields, *files)))


async def newest_first(
    database: Database, campaign_id: str, before: int = NEWEST, *, overheard: bool = True
) -> AsyncIterator[Step]:
    entries = statements.ENTRIES_BEFORE if overheard else statements.STEPS_BEFORE
    while rows := await database.read(entries, campaign_id=campaign_id, before=before, most=_PAGE):
        before = rows[-1].number
        by_entry = defaultdict(list)
        for letter in await database.read(
            statements.LETTERS_OF_ENTRIES,
            campaign_id=campaign_id,
            first=before,
            last=rows[0].number,
        ):
            by_entry[letter.entry].append(StoredLetter(letter))
        for row in rows:
            yield Step(row, by_entry[row.number])


async def numbered(database: Database, campaign_id: str, numbers: Sequence[int]) -> list[Step]:
    """Oldest first."""
    which = {"campaign_id": campaign_id, "numbers": numbers}
    rows = await database.read(statements.ENTRIES_AMONG, **which)
    return list(_paired(iter(rows), iter(await database.read(statements.LETTERS_AMONG, **which))))


def streamed(snapshot: Snapshot, campaign_id: str, after: int = 0) -> Iterator[Step]:
    """Oldest first, with one in memory at a time."""
    which = {"campaign_id": campaign_id, "after": after}
    rows = snapshot.rows(statements.ENTRIES_AFTER, **which)
    return _paired(rows, snapshot.rows(statements.LETTERS_AFTER, **which))


def with_progress(snapshot: Snapshot, campaign_id: str, progress: Progress) -> Iterator[Step]:
    return progress.through(
        "Reading", streamed(snapshot, campaign_id), how_many(snapshot, campaign_id)
    )


async def known_references(database: Database, campaign_id: str, wanted: list[str]) -> set[str]:
    found = await database.read(statements.REFERENCES, campaign_id=campaign_id, references=wanted)
    return {reference for (reference,) in found}


def how_many(snapshot: Snapshot, campaign_id: str) -> int:
    newest = list(snapshot.rows(statements.LAST_ENTRY, campaign_id=campaign_id))
    return int(newest[0].number) if newest else 0


def _paired(rows: Iterator[Any], letters: Iterator[Any]) -> Iterator[Step]:
    coming = next(letters, None)
    for row in rows:
        own = []
        while coming is not None and coming.entry <= row.number:
            own.append(StoredLetter(coming))
            coming = next(letters, None)
        yield Step(row, own)
