"""CPU time from a new process until the bot is ready, against importing its required libraries."""

import os
import subprocess
import sys
from pathlib import Path
from statistics import median

from benchmarks.world import World
from bot.rules.registry import SHIPPED

ROUNDS = 7
_FLOOR = """
import aiosqlite, discord, discord.ext.commands, dotenv, pytest_asyncio, sqlmodel, time
print(time.process_time())
"""
# The real `spymaster run`, up to where it would log in.
_REAL = """
import os, time
from bot import cli

async def serve(bot, _token):
    await bot.prepare()
    [command.to_dict(bot.tree) for command in bot.tree.get_commands()]
    print(time.process_time(), flush=True)
    os._exit(0)

def arguments():  # it is read once the program is imported
    from bot import hosting
    hosting._serve = serve
    if "SPYMASTER_PLANTED" in os.environ:
        from benchmarks import plants
        plants.plant_in_child()
    yield "run"

cli.main(arguments())
"""


def _run(script: str, **settings: str) -> float:
    command = [sys.executable, "-c", script]
    done = subprocess.run(command, env=os.environ | settings, capture_output=True, check=True)
    return float(done.stdout)


async def measure(folder: Path) -> dict[str, tuple[float, float]]:
    """Median seconds of the floor and of the bot, for each kind of host."""
    async with World.open(folder / "played.db") as world:
        await world.found(1, 6)
    hosts = {
        "no campaign": ("empty.db", ""),
        "a Crosses campaign": ("played.db", ""),
        "all five games": ("played.db", ",".join(SHIPPED)),
    }
    floors, times = [], {name: list[float]() for name in hosts}
    for _ in range(ROUNDS):
        floors.append(_run(_FLOOR))
        for name, (file, games) in hosts.items():
            path = str(folder / file)
            times[name].append(
                _run(_REAL, DISCORD_TOKEN="unused", DATABASE_PATH=path, SPYMASTER_GAMES=games)
            )
    return {name: (median(floors), median(runs)) for name, runs in times.items()}
