"""The real `spymaster` process, pointed at a stand-in for Discord's login on loopback."""

import asyncio
import json
import os
import sys
from pathlib import Path

import pytest
from aiohttp import web

TOKEN = "good.token"
BOTH_INTENTS = 1 << 15 | 1 << 19
USER = {"id": "10", "username": "Spymaster", "discriminator": "0", "avatar": None, "bot": True}
LAUNCH = """
import sys, yarl, discord.gateway, discord.http
discord.http.Route.BASE = "http://127.0.0.1:{port}/api"
discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL("ws://127.0.0.1:{port}/gateway")
from bot.cli import main
sys.exit(main())
"""


def as_json(body, status=200):
    # discord.py reads JSON only from a content type with no charset.
    return web.Response(
        body=json.dumps(body).encode(), status=status, content_type="application/json"
    )


class Login:
    def __init__(self, folder):
        self.folder = folder
        self.database = folder / "store" / "spymaster.db"
        self.flags = BOTH_INTENTS
        self.close_code = None
        self.commands = []
        self.connected = asyncio.Event()
        self.processes = []
        self.port = 0

    async def me(self, request):
        if request.headers["Authorization"] != f"Bot {TOKEN}":
            return as_json({"message": "401: Unauthorized", "code": 0}, 401)
        return as_json(USER)

    async def application(self, _request):
        details = dict.fromkeys(("name", "description", "verify_key"), "")
        public = {"bot_public": True, "bot_require_code_grant": False, "icon": None}
        return as_json({"id": "20", "owner": USER, "flags": self.flags, **details, **public})

    async def sync(self, request):
        self.commands = [command["name"] for command in await request.json()]
        return as_json([])

    async def gateway(self, request):
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        await socket.send_json({"op": 10, "d": {"heartbeat_interval": 45000}})
        async for message in socket:
            if message.json()["op"] != 2:
                continue
            if self.close_code:
                await socket.close(code=self.close_code)
                break
            resume = f"ws://127.0.0.1:{self.port}/gateway"
            ready = {"user": USER, "guilds": [], "session_id": "s", "resume_gateway_url": resume}
            await socket.send_json({"op": 0, "t": "READY", "s": 1, "d": ready})
            self.connected.set()
        return socket

    async def start(self, *arguments, token=TOKEN):
        environment = {k: v for k, v in os.environ.items() if k != "DISCORD_TOKEN"}
        environment["PYTHONPATH"] = str(Path(__file__).parents[2])
        environment["DATABASE_PATH"] = str(self.database)
        if token:
            environment["DISCORD_TOKEN"] = token
        process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-c", LAUNCH.format(port=self.port), *arguments),
            cwd=self.folder,
            env=environment,
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.STDOUT,
        )
        self.processes.append(process)
        return process

    async def finish(self, *arguments, **options):
        process = await self.start(*arguments, **options)
        output, _ = await process.communicate()
        return process.returncode, output.decode()


@pytest.fixture
async def login(tmp_path):
    stand_in = Login(tmp_path)
    app = web.Application()
    app.router.add_get("/api/users/@me", stand_in.me)
    app.router.add_get("/api/oauth2/applications/@me", stand_in.application)
    app.router.add_put("/api/applications/20/commands", stand_in.sync)
    app.router.add_get("/gateway", stand_in.gateway)
    runner = web.AppRunner(app)
    await runner.setup()
    await web.TCPSite(runner, "127.0.0.1", 0).start()
    stand_in.port = runner.addresses[0][1]
    yield stand_in
    for process in stand_in.processes:
        if process.returncode is None:
            process.kill()
            await process.wait()
    await runner.cleanup()
