"""Peak memory of a bare discord.py bot and of this one, each in its own process (Linux)."""

import asyncio
import re
import subprocess
import sys
from contextlib import closing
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


async def measure(folder: Path) -> tuple[float, float, float]:
    """MiB: bare, real, and real in a start that migrates."""
    import sqlite3  # not above, where the bare bot would load it too

    from benchmarks.world import World

    async with World.open(folder / "memory.db") as world:
        await world.found(STORED, 6)

    def child(*arguments: str) -> float:
        return float(
            subprocess.check_output([sys.executable, "-m", __name__, *arguments]).split()[-1]
        )

    path = folder / "memory.db"
    usual = child(str(path))
    with closing(sqlite3.connect(path)) as store:
        store.executescript(_AS_OF_REVISION_2)
    return child(), usual, child(str(path))


async def _bare() -> None:
    import discord
    from discord.ext import commands

    commands.Bot((), intents=discord.Intents(guilds=True, message_content=True))


async def _real(database: Path) -> None:
    from benchmarks import plants
    from benchmarks.world import World
    from bot import hosting
    from bot.client import create_bot

    plants.plant_in_child()
    await hosting.make_ready(database)
    bot = create_bot(database)
    await bot.prepare()
    world = World(bot.database)
    world.engine.directory = bot.directory
    for listing in list(bot.directory)[:ACTIVE]:
        world.players[listing.id] = sorted(listing.players)
        for _ in range(10):
            await world.send_mail(listing.id)
    await bot.database.close()


if __name__ == "__main__":
    asyncio.run(_real(Path(sys.argv[1])) if sys.argv[1:] else _bare())
    print(bytes_in("VmHWM") / 2**20)
