"""Long work: off the event loop, a little at a time, with its progress, and noted in the store."""

import asyncio
from collections.abc import AsyncIterator, Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict, dataclass, field
from typing import TypeVar

from bot.engine.letters import random_id
from bot.store import statements
from bot.store.database import Database, Write

T = TypeVar("T")
_WORKERS = ThreadPoolExecutor(max_workers=2)  # its own, so that no picture waits behind it
_MOST_WRITES, _MOST_BYTES = 500, 2 * 2**20  # in one commit, behind which play's commits wait


@dataclass
class Progress:
    doing: str = "Waiting for other work on this campaign"
    share: float = 0
    is_cancelled: bool = False

    def __str__(self) -> str:
        return f"{self.doing}: {min(self.share, 1):.0%}"

    def through(self, doing: str, things: Iterable[T], total: int) -> Iterator[T]:
        self.doing = doing
        for done, thing in enumerate(things):
            if self.is_cancelled:
                raise asyncio.CancelledError
            self.share = done / max(total, 1)
            yield thing


@dataclass(frozen=True)
class Job:
    command: str
    campaign_id: str
    user_id: int
    agents: str = ""
    keeps_names: bool = False
    id: str = field(default_factory=random_id)

    @property
    def beginning(self) -> Write:
        return statements.ADD_JOB, asdict(self)

    @property
    def ending(self) -> Write:
        return statements.DELETE_JOB, {"id": self.id}


async def unfinished(database: Database) -> list[Job]:
    return [Job(**row._asdict()) for row in await database.read(statements.JOBS)]


async def in_thread(work: Callable[[], T], progress: Progress | None = None) -> T:
    try:
        return await asyncio.get_running_loop().run_in_executor(_WORKERS, work)
    except asyncio.CancelledError:
        if progress:
            progress.is_cancelled = True  # or the process could not stop until it is done
        raise


async def each_of(things: Iterator[T]) -> AsyncIterator[T]:
    """They are made in a thread, one by one as they are wanted."""
    while (thing := await in_thread(lambda: next(things, None))) is not None:
        yield thing


async def commit_slowly(database: Database, groups: Iterable[Sequence[Write]]) -> None:
    """In small commits, with each group whole in one."""
    async for batch in each_of(_batches(groups)):
        await database.commit(batch)


def _batches(groups: Iterable[Sequence[Write]]) -> Iterator[list[Write]]:
    batch: list[Write] = []
    size = 0
    for group in groups:
        batch += group
        values = (value for _, row in group for value in row.values())
        size += sum(len(value) for value in values if isinstance(value, str | bytes))
        if len(batch) >= _MOST_WRITES or size >= _MOST_BYTES:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch
