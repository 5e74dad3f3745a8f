"""Peak memory of a bare discord.py bot and of this one, each in its own process (Linux)."""

import asyncio
import re
import subprocess
import sys
from contextlib import closing
from functools import partial
from pathlib import Path

STORED, ACTIVE = 1000, 100
_AS_OF_REVISION_2 = (
    "DROP INDEX entity_shelves; DROP TABLE 'indexed'; DROP TABLE job;"
    "DROP INDEX journal_uploads; DROP TABLE erasing;"
    "UPDATE alembic_version SET version_num = '0002'"
)


def bytes_in(field: str) -> int:
    """One of the kernel's figures for this process."""
    return int(re.findall(rf"{field}:\s*(\d+)", Path("/proc/self/status").read_text())[0]) * 1024


async def measure(folder: Path) -> dict[str, tuple[float, float]]:
    """MiB of the bare bot and of this one, for each kind of host."""
    import sqlite3  # not above, where the bare bot would load it too

    from benchmarks import pictures
    from benchmarks.world import World

    async with World.open(path := folder / "memory.db") as world:
        await world.found(STORED, 6)
    path.with_suffix(".jpg").write_bytes(pictures.photo())

    def child(*arguments: str) -> tuple[float, ...]:
        printed = subprocess.check_output([sys.executable, "-m", __name__, *arguments])
        return tuple(map(float, printed.splitlines()[-1].split()))

    (bare,), (before, after), (_, all_games) = (
        child(),
        child(str(path), ""),
        child(str(path), "all"),
    )
    with closing(sqlite3.connect(path)) as store:
        store.executescript(_AS_OF_REVISION_2)
    return {
        "before any picture": (bare, before),
        "in a start that migrates": (bare, child(str(path), "")[0]),
        "after every kind of picture": (bare, after),
        "after them, with all five games": (bare, all_games),
    }


def _print_peak() -> None:
    print(bytes_in("VmHWM") / 2**20, end=" ")


async def _bare() -> None:
    import discord
    from discord.ext import commands

    commands.Bot((), intents=discord.Intents(guilds=True, message_content=True))


async def _real(database: Path, games: str) -> None:
    from benchmarks import pictures, plants
    from benchmarks.world import World
    from bot import hosting, warming
    from bot.client import create_bot
    from cogs.kit.acting import slowly

    plants.plant_in_child()
    await hosting.make_ready(database)
    bot = create_bot(database, games=games)
    await bot.prepare()
    await asyncio.gather(*map(asyncio.wrap_future, warming.begin(bot.in_play)))
    world = World(bot.database)
    world.engine.directory = bot.directory
    for listing in list(bot.directory)[:ACTIVE]:
        world.players[listing.id] = sorted(listing.players)
        for _ in range(10):
            await world.send_mail(listing.id)
    _print_peak()
    await slowly(partial(pictures.draw_every_kind, database.with_suffix(".jpg").read_bytes()))
    await bot.database.close()


if __name__ == "__main__":
    asyncio.run(_real(Path(sys.argv[1]), sys.argv[2]) if sys.argv[1:] else _bare())
    _print_peak()
