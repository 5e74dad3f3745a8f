"""Whether play goes on beside odds, pictures and exports."""

import asyncio
from functools import partial
from pathlib import Path
from time import perf_counter

from benchmarks.pictures import ARROWS
from benchmarks.world import World
from bot.history import transfer
from bot.history.jobs import Progress
from bot.pictures import ties
from bot.rules.dice import table
from cogs.kit import acting

_HEAVIEST_ODDS = ("24d100", "4d6e6kh3", "d1000+d1000")


async def slowest_action(folder: Path) -> float:
    """In seconds, while another campaign asks for heavy work."""
    async with World.open(folder / "heavy.db") as world:
        quiet, busy = await world.found(2, 12)
        for _ in range(10_000):
            await world.send_mail(busy)

        async def lap() -> float:
            started = perf_counter()
            await world.send_mail(quiet)
            return perf_counter() - started

        async def export() -> None:
            await transfer.pack(world.engine, world.engine.directory[busy], Progress(), whole=True)

        work = asyncio.gather(
            export(),
            *(acting.slowly(table.show_odds(dice, 10).work) for dice in _HEAVIEST_ODDS),
            *(acting.slowly(partial(ties.draw, [], ARROWS)) for _ in range(2)),
        )
        laps = []
        while not work.done():
            laps.append(await lap())
        await work
        return max(laps)
