"""The real `spymaster` process, pointed at the stand-in for Discord on loopback."""

import asyncio

import pytest

from tests.loss.host import spawn
from tests.loss.stand_in.server import StandIn


class Login:
    def __init__(self, folder, discord):
        self.folder = folder
        self.discord = discord
        self.database = folder / "store" / "spymaster.db"
        self.processes = []

    async def start(self, *arguments, **options):
        options |= {"cwd": self.folder, "stderr": asyncio.subprocess.STDOUT}
        self.processes.append(await spawn(self.discord.port, self.database, *arguments, **options))
        return self.processes[-1]

    async def finish(self, *arguments, **options):
        process = await self.start(*arguments, **options)
        output, _ = await process.communicate()
        return process.returncode, output.decode()


@pytest.fixture
async def login(tmp_path):
    async with StandIn.open() as discord:
        opened = Login(tmp_path, discord)
        yield opened
        for process in opened.processes:
            if process.returncode is None:
                process.kill()
                await process.wait()
