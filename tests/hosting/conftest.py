"""The real `spymaster` process, pointed at the stand-in for Discord on loopback."""

import asyncio

import pytest

from tests.loss.host import LAUNCH, PATIENCE, environment
from tests.loss.stand_in.server import TOKEN, StandIn


class Login:
    def __init__(self, folder, discord):
        self.folder = folder
        self.discord = discord
        self.database = folder / "store" / "spymaster.db"
        self.processes = []

    async def start(self, *arguments, token=TOKEN):
        given = {"DISCORD_TOKEN": token} if token else {}
        process = await asyncio.create_subprocess_exec(
            *(*LAUNCH, str(self.discord.port), *arguments),
            cwd=self.folder,
            env=environment(DATABASE_PATH=str(self.database), **given),
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.STDOUT,
        )
        self.processes.append(process)
        return process

    async def finish(self, *arguments, **options):
        process = await self.start(*arguments, **options)
        output, _ = await asyncio.wait_for(process.communicate(), PATIENCE)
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
