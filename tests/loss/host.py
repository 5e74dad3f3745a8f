"""Starting the real bot as a process, killing it and filling its disk."""

import asyncio
import json
import os
import resource
import signal
import sqlite3
import subprocess
import sys
import time
from contextlib import asynccontextmanager, closing
from pathlib import Path
from threading import Thread

from tests.loss.stand_in.server import TOKEN, StandIn

LAUNCH = (sys.executable, "-m", "tests.loss.launch")
PATIENCE = 60  # real seconds, for what takes one or two


async def until(condition, patience=PATIENCE, every=0.01):
    """Whether it came true in time."""
    deadline = time.monotonic() + patience
    while time.monotonic() < deadline:
        if condition():
            return True
        await asyncio.sleep(every)
    return False


def environment(**settings):
    """This process's, without its token."""
    inherited = {name: value for name, value in os.environ.items() if name != "DISCORD_TOKEN"}
    return {**inherited, "PYTHONPATH": str(Path(__file__).parents[2]), **settings}


class Launcher:
    """Our end of `launch.again_and_again`. The log is a pipe, which a full disk cannot stop."""

    def __init__(self, folder):
        self.log = []
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        self._process = subprocess.Popen(
            LAUNCH, cwd=folder, env=environment(DISCORD_TOKEN=TOKEN), text=True, **pipes
        )
        self._reader = Thread(target=self._read_log, daemon=True)
        self._reader.start()

    def ask(self, *order):
        print(json.dumps(order), file=self._process.stdin, flush=True)
        answer = self._process.stdout.readline()
        assert answer, "".join(self.log[-30:])
        return int(answer)

    def close(self):
        with self._process:
            self._process.stdin.close()
            self._reader.join(PATIENCE)

    def _read_log(self):
        for line in self._process.stderr:
            self.log.append(line)


class Host:
    def __init__(self, launcher, discord, database, plants):
        self.discord = discord
        self.database = database
        self.log = launcher.log = []
        self.crashes = []  # exit codes of processes that ended before they were killed
        self._launcher = launcher
        self._plants = plants
        self._pid = None

    @classmethod
    @asynccontextmanager
    async def open(cls, launcher, folder, plants=()):
        async with StandIn.open() as discord:
            host = cls(launcher, discord, folder / "spymaster.db", plants)
            try:
                host.start()
                await host.connected()
                yield host
            finally:
                if host._pid:
                    host.kill()

    def start(self):
        self._pid = self._launcher.ask(self.discord.port, str(self.database), self._plants)

    async def command(self, *arguments):
        """Another `spymaster`, run to its end: its status and what it printed."""
        process = await asyncio.create_subprocess_exec(
            *(*LAUNCH, str(self.discord.port), *arguments),
            cwd=self.database.parent,
            env=environment(DATABASE_PATH=str(self.database), DISCORD_TOKEN=TOKEN),
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
        )
        output, _ = await asyncio.wait_for(process.communicate(), PATIENCE)
        return process.returncode, output.decode()

    async def connected(self):
        assert await until(self.discord.gateway.connected.is_set), "".join(self.log[-30:])

    def kill(self):
        self._pid = None
        if (status := self._launcher.ask()) != -signal.SIGKILL:
            self.crashes.append(status)
        self.discord.gateway.drop(resumable=False)

    def limit_files(self, size=None):
        """A full disk, for the bot alone: no file of its may be written past this size."""
        _, most = resource.prlimit(self._pid, resource.RLIMIT_FSIZE)
        resource.prlimit(self._pid, resource.RLIMIT_FSIZE, (most if size is None else size, most))

    def query(self, sql):
        with closing(sqlite3.connect(f"{self.database.as_uri()}?mode=ro", uri=True)) as store:
            return store.execute(sql).fetchall()
