"""Starting the real bot as a process, killing it and filling its disk."""

import asyncio
import os
import resource
import signal
import sqlite3
import sys
import time
from contextlib import asynccontextmanager, closing
from pathlib import Path

from tests.loss.stand_in.server import TOKEN, StandIn

PATIENCE = 60  # real seconds, for what takes one or two


async def until(condition, patience=PATIENCE, every=0.01):
    """Whether it came true in time."""
    deadline = time.monotonic() + patience
    while time.monotonic() < deadline:
        if condition():
            return True
        await asyncio.sleep(every)
    return False


async def spawn(port, database, *arguments, token=TOKEN, **options):
    environment = {k: v for k, v in os.environ.items() if k != "DISCORD_TOKEN"}
    environment["PYTHONPATH"] = str(Path(__file__).parents[2])
    environment["DATABASE_PATH"] = str(database)
    if token:
        environment["DISCORD_TOKEN"] = token
    return await asyncio.create_subprocess_exec(
        *(sys.executable, "-m", "tests.loss.launch", str(port), *arguments),
        env=environment,
        stdout=asyncio.subprocess.PIPE,
        **options,
    )


class Host:
    def __init__(self, discord, database, launcher):
        self.discord = discord
        self.database = database
        self.log = []
        self.crashes = []  # exit codes of processes that ended before they were killed
        self._launcher = launcher
        self._pid = None

    @classmethod
    @asynccontextmanager
    async def open(cls, folder, plants=()):
        database = folder / "spymaster.db"
        pipes = dict.fromkeys(("stdin", "stderr"), asyncio.subprocess.PIPE)
        async with StandIn.open() as discord:
            launcher = await spawn(discord.port, database, "again", *plants, cwd=folder, **pipes)
            host = cls(discord, database, launcher)
            reading = asyncio.create_task(host._read_log())
            try:
                await host.start()
                await host.connected()
                yield host
            finally:
                launcher.stdin.close()
                await asyncio.wait_for(asyncio.gather(launcher.wait(), reading), PATIENCE)

    async def start(self):
        self._pid = await self._ask_launcher()

    async def connected(self):
        assert await until(self.discord.gateway.connected.is_set), "".join(self.log[-30:])

    async def kill(self):
        if (status := await self._ask_launcher()) != -signal.SIGKILL:
            self.crashes.append(status)
        self.discord.gateway.drop(resumable=False)

    def limit_files(self, size=None):
        """A full disk, for the bot alone: no file of its may be written past this size."""
        _, most = resource.prlimit(self._pid, resource.RLIMIT_FSIZE)
        resource.prlimit(self._pid, resource.RLIMIT_FSIZE, (most if size is None else size, most))

    def query(self, sql):
        with closing(sqlite3.connect(f"{self.database.as_uri()}?mode=ro", uri=True)) as store:
            return store.execute(sql).fetchall()

    async def _ask_launcher(self):
        self._launcher.stdin.write(b"\n")
        line = await asyncio.wait_for(self._launcher.stdout.readline(), PATIENCE)
        assert line, "".join(self.log[-30:])
        return int(line)

    async def _read_log(self):
        async for line in self._launcher.stderr:
            self.log.append(line.decode())
