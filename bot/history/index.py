"""Keeps each campaign's full-text index. It follows the journal in batches, behind play."""

import asyncio
import json
import logging
import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import islice
from zlib import crc32

from bot.engine.engine import Engine
from bot.history import jobs, steps
from bot.history.jobs import Progress
from bot.history.steps import Step
from bot.rules.kernel.entities import KINDS, Book
from bot.rules.kernel.memory import Memo, Memory, searchable
from bot.rules.kernel.reading import fold
from bot.store import fulltext, statements
from bot.store.database import Database, Snapshot, Write
from bot.store.errors import StoreError

log = logging.getLogger(__name__)
BATCH = 100  # entries. A search of the log reads those that are not indexed yet one by one.
_PRIVATE_USE = 0xE000
_NOT_ASCII = re.compile(r"[^\0-\x7f]")


def wording(step: Step) -> str:
    known = (text for memo in step.added(Memo) for text in Memory(step.at, memo=memo).words)
    return searchable("\n".join([step.row.detail, step.text, *known]))


@lru_cache(maxsize=1024)
def tag(*parts: object) -> str:
    """A trigram of characters that nobody types, to stand for an agent, a topic or a day."""
    number = crc32(" ".join(map(str, parts)).encode())
    return "".join(chr(_PRIVATE_USE + (number >> shift & 0x7FF)) for shift in (0, 11, 22))


def rare_letters(text: str) -> list[str]:
    """Each as a trigram, since a word of Chinese or Japanese is shorter than one."""
    return [char * 3 for char in set(_NOT_ASCII.findall(text))]


def padded(piece: str) -> str:
    return piece.ljust(3, "_")


async def reach(database: Database, campaign_id: str) -> int | None:
    """The last entry that is indexed. None if the campaign has no index yet."""
    found = await database.read(statements.INDEXED, campaign_id=campaign_id)
    return int(found[0].up_to) if found else None


async def catch_up(engine: Engine, campaign_id: str, progress: Progress | None = None) -> None:
    """Each commit leaves it sound, so after a crash it goes on where it stopped."""
    database = engine.database
    async with engine.lock(f"index:{campaign_id}"):
        indexed = await reach(database, campaign_id)
        newest = await database.read(statements.LAST_ENTRY, campaign_id=campaign_id)
        if newest and newest[0].number != indexed and engine.directory.get(campaign_id):
            writes = _writes(
                database, campaign_id, indexed, newest[0].number, progress or Progress()
            )
            await jobs.commit_slowly(database, writes)


async def drop(engine: Engine, campaign_id: str) -> None:
    async with engine.lock(f"index:{campaign_id}"):
        writes: list[Write] = [(each, {}) for each in fulltext.of(campaign_id).drop]
        await engine.database.commit(
            [*writes, (statements.DELETE_INDEXED, {"campaign_id": campaign_id})]
        )


async def far_behind(database: Database) -> list[str]:
    """After an upgrade, or a stop in the middle of indexing."""
    return [row.id for row in await database.read(statements.BEHIND_THEIR_INDEX, by=5 * BATCH)]


class Indexer:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._tasks: dict[str, asyncio.Task[None]] = {}

    def notice(self, campaign_id: str, number: int = 0) -> None:
        if number % BATCH == 0 and campaign_id not in self._tasks:
            self._tasks[campaign_id] = asyncio.create_task(self._index(campaign_id))

    async def finish(self) -> None:
        await asyncio.gather(*self._tasks.values())

    async def close(self) -> None:
        for task in self._tasks.values():
            task.cancel()
        await asyncio.gather(*self._tasks.values(), return_exceptions=True)

    async def _index(self, campaign_id: str) -> None:
        try:
            await catch_up(self._engine, campaign_id)
        except StoreError as error:
            log.warning("The search index must wait: %s", error)
        finally:
            del self._tasks[campaign_id]


def _writes(
    database: Database, campaign_id: str, indexed: int | None, newest: int, progress: Progress
) -> Iterator[list[Write]]:
    tables, key = fulltext.of(campaign_id), {"campaign_id": campaign_id}
    writes: list[Write] = [(each, {}) for each in tables.create if indexed is None]
    starts = range(indexed or 0, newest, BATCH)
    for after in progress.through("Indexing for search", starts, len(starts)):
        # A snapshot for each, since a long one would keep erased pages on the disk.
        with database.snapshot() as snapshot:
            batch = list(islice(steps.streamed(snapshot, campaign_id, after), BATCH))
            for step in batch:
                if step.story:
                    writes.append(
                        (tables.add_entry, {"number": step.number, "words": _entry(step)})
                    )
                writes += ((tables.save_book, row) for row in _books(snapshot, campaign_id, step))
        if batch:
            yield [*writes, (statements.SAVE_INDEXED, {**key, "up_to": batch[-1].number})]
        writes = []


def _entry(step: Step) -> str:
    text = wording(step)
    tags = [*map(tag, (*step.agents, *step.topics)), tag(step.at.date()), tag()]
    return " ".join([text, *rare_letters(text), *tags])


def _books(snapshot: Snapshot, campaign_id: str, step: Step) -> Iterator[dict[str, object]]:
    """One that was undone keeps its row, with nothing to find it by."""
    for name, key, before, after in json.loads(step.row.changes):
        if issubclass(kind := KINDS[name], Book):
            book = kind.model_validate_json(after or before)
            which = {"kind": kind.PAGES.KIND, "first": f"{key}:", "last": f"{key};"}
            pages = snapshot.rows(
                statements.RECORDS, campaign_id=campaign_id, is_record=True, **which
            )
            texts = [*book.wording, *(json.loads(page.body)["text"] for page in pages)]
            words = " ".join([*_pieces(texts), tag(name), *map(tag, book.readers)])
            yield {"order": book.order, "id": key, "words": words if after else ""}


def _pieces(texts: Iterable[str]) -> set[str]:
    """Each word, and those pieces of it that are too short to be a trigram."""
    words = set(map(fold, {word for text in texts for word in text.split()}))
    short = {word[at : at + size] for word in words for size in (1, 2) for at in range(len(word))}
    return words | set(map(padded, short))
