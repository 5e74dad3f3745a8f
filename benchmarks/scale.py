"""Actions through the engine and the store: how size adds to their CPU time."""

from collections.abc import Awaitable, Callable
from functools import partial
from pathlib import Path
from statistics import median
from time import process_time

from benchmarks.world import World

CAMPAIGNS = 100
SAMPLES = 400
Action = Callable[[], Awaitable[None]]


async def _side_by_side(small: list[Action], large: list[Action]) -> tuple[float, float]:
    laps: tuple[list[float], list[float]] = ([], [])
    for sample in range(SAMPLES):
        turns = list(zip(laps, (small, large), strict=True))
        for times, actions in turns if sample % 2 else reversed(turns):  # neither is always first
            started = process_time()
            await actions[sample % len(actions)]()
            times.append(process_time() - started)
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
