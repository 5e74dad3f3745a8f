"""Looking up and working through a campaign's past, at one year and at ten (Linux)."""

import asyncio
import json
import subprocess
import sys
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from functools import partial
from pathlib import Path
from statistics import median
from time import perf_counter
from typing import Any, NamedTuple

from benchmarks import plants
from benchmarks.caller import Call
from benchmarks.memory import bytes_in
from bot import hosting
from bot.app import Spymaster
from bot.client import create_bot
from bot.history import archive, transfer
from bot.history.jobs import Progress
from bot.pictures import ties
from bot.rules.kernel.game import Cause
from cogs.kit import acting

GM = 10**17
HERON, OWL = GM + 1, GM + 2


class Lookup(NamedTuple):
    user: int
    command: str
    options: dict[str, str]
    shows: str = ""  # or it has measured something else
    game: str = "crosses"


LOOKUPS = {
    "`/gm log`, no match": Lookup(GM, "gm log", {"text": "night ferry"}),
    "`/gm log`, a common word": Lookup(GM, "gm log", {"text": "an", "agent": "Owl"}),
    "`/gm log`, the first day": Lookup(GM, "gm log", {"date": "4 January 2016"}),
    "Transcript search": Lookup(GM, "aa transcripts", {"search": "C17 fled"}, game="role-play"),
    "`/inbox`": Lookup(GM, "inbox", {}),
    "The ledger": Lookup(OWL, "spy ledger", {}),
    "The desk": Lookup(GM, "gm desk", {}),
    "The casebook": Lookup(OWL, "casebook", {}, "Last with"),
    "Casebook search, no match": Lookup(OWL, "casebook", {"search": "night ferry"}, "Nothing in"),
    "Casebook search, a common word": Lookup(OWL, "casebook", {"search": "an"}, "the newest"),
    "Casebook search, the oldest mail": Lookup(OWL, "casebook", {"search": "zeppelin"}, "Quay 9"),
}
JOBS = ("export", "import", "dossier", "erasing", "debrief")
_SAMPLES, _TICK = 21, 0.005


class Cost(NamedTuple):
    seconds: float
    idle: float  # MiB
    peak: float
    hold: float  # the longest on the event loop, in seconds
    slowest_action: float  # in that campaign meanwhile


@asynccontextmanager
async def _opened(path: Path) -> AsyncIterator[Spymaster]:
    bot = create_bot(path)
    async with bot:
        await bot.prepare()
        yield bot


async def lookups(folder: Path, only: str) -> dict[str, tuple[float, float]]:
    """Median seconds at one year and at ten, in turns."""
    found = {}
    for name in (each for each in LOOKUPS if only.lower() in each.lower()):
        user, command, options, shows, game = LOOKUPS[name]
        async with (
            _opened(folder / f"{game}-1.db") as one,
            _opened(folder / f"{game}-10.db") as ten,
        ):
            laps: list[list[float]] = [[], []]
            for _ in range(_SAMPLES):
                for times, bot in zip(laps, (one, ten), strict=True):
                    started = perf_counter()
                    call = await Call(bot, user).run(command, **options)
                    times.append(perf_counter() - started)
                    assert shows in call.said and "went wrong" not in call.said, call.said
        found[name] = median(laps[0]), median(laps[1])
    return found


def cost(job: str, database: Path) -> Cost:
    """In a process of its own. Run them in their order, since the last two change the campaign."""
    output = subprocess.check_output([sys.executable, "-m", __name__, job, str(database)])
    return Cost(*json.loads(output))


async def _work(bot: Spymaster, job: str, parts: Path) -> None:
    await asyncio.sleep(_TICK)  # until the watch has begun
    if job == "import":
        found = archive.in_order(
            await asyncio.to_thread(lambda: list(parts.iterdir())), Path.read_bytes
        )
        await transfer.Arrival("copy").take_in(bot.database, found, Progress())
    elif job == "pictures":
        await acting.slowly(_draw)
    elif job == "erasing":
        offer = await Call(bot, GM).run("campaign forget", agent="Heron")
        answer = (await offer.press("Confirm")).said
        assert "It is erased" in answer, answer
    else:
        user, options = {"dossier": (OWL, {}), "debrief": (GM, {"draft": True})}.get(job, (GM, {}))
        saves_to = parts if job == "export" else None
        call = await Call(bot, user, saves_to).run(f"campaign {job}", **options)
        assert 0 < max(call.uploads) <= 10 * 2**20, call.said


def _draw() -> None:
    """For the first time, so with loading their libraries."""
    from benchmarks import pictures
    from bot.pictures import maps

    ties.draw([], pictures.ARROWS)
    maps.draw(pictures.full_map())


async def _longest(
    step: Callable[[], Awaitable[Any]], pause: float, work: asyncio.Task[Any]
) -> float:
    """From when each step was due, since a held loop begins it late."""
    longest = 0.0
    while not work.done():
        due = perf_counter() + pause
        await asyncio.sleep(pause)
        await step()
        longest = max(longest, perf_counter() - due)
    return longest


async def _nothing() -> None:
    pass


async def _measure(job: str, database: Path) -> Cost:
    parts = database.with_suffix(".parts")
    parts.mkdir(exist_ok=True)
    hosting.settle_memory()
    async with _opened(database) as bot:
        (listing,) = bot.directory
        if job == "debrief":
            await (await Call(bot, GM).run("campaign end")).press("Confirm")
        roll = partial(bot.engine.act, listing.id, Cause("Clock"), lambda game: game.dice.roll(6))
        await roll()
        idle, started = bytes_in("VmRSS"), perf_counter()
        work = asyncio.create_task(_work(bot, job, parts))
        hold, action = await asyncio.gather(
            _longest(_nothing, _TICK, work), _longest(roll, 0.1, work)
        )
        await work
        seconds = perf_counter() - started
    return Cost(seconds, idle / 2**20, bytes_in("VmHWM") / 2**20, hold, action)


if __name__ == "__main__":
    plants.plant_in_child()
    print(json.dumps(asyncio.run(_measure(sys.argv[1], Path(sys.argv[2])))))
