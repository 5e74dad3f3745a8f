"""Peak memory of a bare discord.py bot and of this one, each in its own process (Linux)."""

import asyncio
import re
import subprocess
import sys
from pathlib import Path

STORED, ACTIVE = 1000, 100


def bytes_in(field: str) -> int:
    """One of the kernel's figures for this process."""
    return int(re.findall(rf"{field}:\s*(\d+)", Path("/proc/self/status").read_text())[0]) * 1024


async def measure(folder: Path) -> tuple[float, float]:
    """MiB, bare and real."""
    from benchmarks.world import World

    async with World.open(folder / "memory.db") as world:
        await world.found(STORED, 6)

    def child(*arguments: str) -> float:
        return float(subprocess.check_output([sys.executable, "-m", __name__, *arguments]))

    return child(), child(str(folder / "memory.db"))


async def _bare() -> None:
    import discord
    from discord.ext import commands

    commands.Bot((), intents=discord.Intents(guilds=True, message_content=True))


async def _real(database: Path) -> None:
    from benchmarks.world import World
    from bot.client import create_bot

    bot = create_bot(database)
    await bot.prepare()
    world = World(bot.database)
    world.engine.directory = bot.directory
    for listing in list(bot.directory)[:ACTIVE]:
        world.players[listing.id] = list(listing.players)
        for _ in range(10):
            await world.send_mail(listing.id)
    await bot.database.close()


if __name__ == "__main__":
    asyncio.run(_real(Path(sys.argv[1])) if sys.argv[1:] else _bare())
    print(bytes_in("VmHWM") / 2**20)
