"""Actions through the engine and the store: how many a second, and how size slows them."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial
from pathlib import Path
from statistics import median
from time import perf_counter
from typing import Any

from sqlalchemy.ext.asyncio import create_async_engine
from sqlmodel import SQLModel, col, select
from sqlmodel.ext.asyncio.session import AsyncSession

from benchmarks.world import TEXT, World
from bot.history import index
from bot.store import statements
from bot.store.tables import EntityRow, JournalRow, LetterRow

CAMPAIGNS = 100
SAMPLES = 400
Action = Callable[[], Awaitable[None]]


async def _rate(actions: list[Action], each: int, then: Action | None = None) -> float:
    async def repeat(action: Action) -> None:
        for _ in range(each):
            await action()

    started = perf_counter()
    await asyncio.gather(*map(repeat, actions))
    if then:
        await then()
    return len(actions) * each / (perf_counter() - started)


async def throughput(folder: Path) -> tuple[float, float]:
    """Actions a second: an ORM session each that only writes the same rows, then the real thing."""
    async with World.open(folder / "throughput.db") as world:
        campaigns = await world.found(CAMPAIGNS, 3)
        (model,) = await world.engine.database.read(
            statements.ENTRIES_BEFORE, campaign_id=campaigns[0], before=99, most=1
        )
        orm = create_async_engine(f"sqlite+aiosqlite:///{folder / 'orm.db'}", pool_size=1)
        async with orm.begin() as connection:
            await connection.exec_driver_sql("PRAGMA journal_mode=WAL")
            await connection.exec_driver_sql("PRAGMA synchronous=FULL")
            await connection.run_sync(SQLModel.metadata.create_all)
        one_writer, numbers = asyncio.Lock(), iter(range(10**9))

        async def with_orm(campaign_id: str) -> None:
            async with one_writer, AsyncSession(orm) as session:
                state = select(EntityRow).where(
                    EntityRow.campaign_id == campaign_id, col(EntityRow.is_record).is_(False)
                )
                (await session.exec(state)).all()
                number = next(numbers)
                own: dict[str, Any] = {"campaign_id": campaign_id}
                session.add(JournalRow(**{**model._asdict(), **own, "number": number}))
                session.add(
                    EntityRow(**own, is_record=True, kind="mail", id=str(number), body=TEXT)
                )
                for destination in ("user", "gm"):
                    session.add(
                        LetterRow(
                            **own,
                            entry=number,
                            destination=destination,
                            card="",
                            body=TEXT,
                            state="waiting",
                            void=False,
                        )
                    )
                await session.commit()

        baseline, real = [], []
        for _ in range(3):
            baseline.append(await _rate([partial(with_orm, each) for each in campaigns], 3))
            mails: list[Action] = [partial(world.send_mail, each) for each in campaigns]
            real.append(await _rate(mails, index.BATCH, world.indexer.finish))
        await orm.dispose()
        return median(baseline), median(real)


async def _side_by_side(small: list[Action], large: list[Action]) -> tuple[float, float]:
    laps: tuple[list[float], list[float]] = ([], [])
    for sample in range(SAMPLES):
        turns = list(zip(laps, (small, large), strict=True))
        for times, actions in turns if sample % 2 else reversed(turns):  # neither is always first
            started = perf_counter()
            await actions[sample % len(actions)]()
            times.append(perf_counter() - started)
    return median(laps[0]), median(laps[1])


async def _compare(
    folder: Path,
    name: str,
    sizes: tuple[int, int],
    build: Callable[[World, int], Awaitable[list[str]]],
) -> tuple[float, float]:
    async with (
        World.open(folder / f"{name}-small.db") as small,
        World.open(folder / f"{name}-large.db") as large,
    ):
        actions: list[list[Action]] = [
            [partial(world.send_mail, each) for each in await build(world, size)]
            for world, size in zip((small, large), sizes, strict=True)
        ]
        return await _side_by_side(*actions)


async def by_history(short: Path, long: Path) -> tuple[float, float]:
    """In two of `chronicle`'s campaigns, to which it adds."""

    async def mail_in(world: World) -> list[Action]:
        await world.engine.load()
        (listing,) = world.engine.directory
        world.players[listing.id], world.addressee = sorted(listing.players), "Owl"
        return [partial(world.send_mail, listing.id)]

    async with World.open(short) as small, World.open(long) as large:
        return await _side_by_side(await mail_in(small), await mail_in(large))


async def by_agents(folder: Path) -> tuple[float, float]:
    return await _compare(folder, "agents", (12, 120), lambda world, size: world.found(1, size))


async def by_campaigns(folder: Path) -> tuple[float, float]:
    async def build(world: World, campaigns: int) -> list[str]:
        return (await world.found(campaigns, 6))[:CAMPAIGNS]  # the same number are being played

    return await _compare(folder, "campaigns", (100, 1000), build)
