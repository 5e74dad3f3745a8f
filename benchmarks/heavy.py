"""Whether play goes on beside odds, pictures and exports, and how fast bad dice are refused."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from time import perf_counter

from benchmarks.world import World
from bot.history import archive, transfer
from bot.pictures import ties
from bot.rules.core.chance import Dice
from bot.rules.core.errors import Refusal
from bot.rules.core.ruleset import Tie
from bot.rules.dice import table
from cogs.kit.answering import slowly

_HEAVIEST_ODDS = ("24d100", "4d6e6kh3", "d1000+d1000")
_BAD_ROLLS = ("1d1e1", "999999d999999", "1d1000000e>1", "(" * 99 + "1" + ")" * 99, "1+" * 3000)
_BAD_ODDS = ("1000d1000", "1d1000e>1", "500d6kh250", "+".join(["d1000e>9"] * 20))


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
            build = await transfer.export(world.engine, world.engine.directory[busy], whole=True)
            await slowly(lambda: archive.pack(build()))

        arrows = [Tie(f"Agent {n}", f"Agent {n * 5 % 12}", "tap", "2") for n in range(1, 12)]
        work = asyncio.gather(
            export(),
            *(slowly(table.show_odds(dice, 10).work) for dice in _HEAVIEST_ODDS),
            *(slowly(partial(ties.draw, [], arrows)) for _ in range(2)),
        )
        laps = []
        while not work.done():
            laps.append(await lap())
        await work
        return max(laps)


def slowest_refusal() -> float:
    attempts: list[Callable[[], object]] = [
        partial(table.show_roll, dice, None, Dice("seed", 0).roll) for dice in _BAD_ROLLS
    ]
    attempts += [partial(table.show_odds, dice, 1) for dice in _BAD_ODDS]
    laps = []
    for attempt in attempts:
        started = perf_counter()
        with suppress(Refusal):
            attempt()
            raise AssertionError("it was not refused")
        laps.append(perf_counter() - started)
    return max(laps)
