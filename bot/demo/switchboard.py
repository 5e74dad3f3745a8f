"""`spymaster demo`: a page that moves the simulated Discord's preview from room to room."""

import asyncio
import secrets
from dataclasses import dataclass
from importlib.resources import files

import jinja2
import simcord
from aiohttp import web
from simcord import ChannelHandle, MemberActor, UserHandle

from bot.demo.script import under_way
from bot.demo.stage import Stage
from bot.rules.registry import RULESETS

SKIPS = {"1 minute": 60, "10 minutes": 600, "1 hour": 3600, "1 day": 86400, "1 week": 604800}
_PAGE = jinja2.Environment(autoescape=True).from_string(
    (files("bot.demo") / "switchboard.html").read_text(encoding="utf-8")
)


@dataclass(frozen=True)
class _Request:
    deed: str
    value: str
    address: "asyncio.Future[str]"  # of the preview afterwards


class Switchboard:
    """The simulation takes one operation at a time, from one task, so requests queue for it."""

    def __init__(self, ruleset: str) -> None:
        self._ruleset = ruleset
        self._secret = secrets.token_urlsafe(12)  # keeps other pages in the browser out
        self._requests: asyncio.Queue[_Request] = asyncio.Queue()
        self._stage: Stage | None = None
        self._room = ""

    async def serve(self, port: int) -> None:
        app = web.Application()
        app.router.add_get(f"/{self._secret}/", self._page)
        app.router.add_get(f"/{self._secret}/{{deed}}/{{value}}", self._ask)
        runner = web.AppRunner(app, access_log=None)
        await runner.setup()
        try:
            await web.TCPSite(runner, "127.0.0.1", port).start()
            await self._play(f"http://127.0.0.1:{runner.addresses[0][1]}/{self._secret}/")
        finally:
            await runner.cleanup()

    async def _play(self, url: str) -> None:
        switch: _Request | None = None
        while True:
            async with under_way(self._ruleset) as stage:
                stage.guild.create_text_channel("new-game")
                stage.person("newcomer")
                stage.person("new-gm", manage_guild=True)
                self._stage, self._room = stage, f"{stage.gm.id}-{stage.gm_channel.id}"
                if switch:
                    switch.address.set_result(url)
                else:
                    print(f"The practice server is at {url}\nPress Ctrl+C to stop.", flush=True)
                switch = await self._show_rooms(stage)
                self._ruleset = switch.value

    async def _show_rooms(self, stage: Stage) -> _Request:
        """Until another game is asked for."""
        request: _Request | None = None
        while True:
            await stage.mirror()
            rooms = _rooms(stage)
            _, viewer, room = rooms.get(self._room) or next(iter(rooms.values()))
            async with stage.env.preview(room, viewers=[viewer], layout="channel") as preview:
                if request:
                    request.address.set_result(preview.url)
                request = await self._requests.get()
            if request.deed == "game":
                return request
            if request.deed == "room":
                self._room = request.value
            elif request.deed == "skip":
                await stage.wait(seconds=SKIPS[request.value])
            else:
                await stage.restart()

    async def _ask(self, http: web.Request) -> web.Response:
        deed, value = http.match_info["deed"], http.match_info["value"]
        known = {"game": [*RULESETS], "skip": [*SKIPS], "room": [value], "restart": ["bot"]}
        if value not in known.get(deed, ()):
            raise web.HTTPNotFound
        request = _Request(deed, value, asyncio.get_running_loop().create_future())
        self._requests.put_nowait(request)
        raise web.HTTPFound(await asyncio.shield(request.address))

    async def _page(self, _http: web.Request) -> web.Response:
        stage = self._stage
        if stage is None:
            raise web.HTTPServiceUnavailable(text="The game is being set up. Reload in a moment.")
        people: dict[str, dict[str, str]] = {}
        for key, (name, _, room) in _rooms(stage).items():
            people.setdefault(name, {})[key] = f"#{room.name}" if room.guild else "DMs"
        html = _PAGE.render(
            rulesets=RULESETS,
            playing=self._ruleset,
            people=people,
            skips=SKIPS,
            now=stage.env.now(),
        )
        return web.Response(text=html, content_type="text/html")


def _rooms(stage: Stage) -> dict[str, tuple[str, MemberActor | UserHandle, ChannelHandle]]:
    """Each room that each person can open."""
    found: dict[str, tuple[str, MemberActor | UserHandle, ChannelHandle]] = {}
    for person in stage.people.values():
        for room in person.rooms():
            viewer = person.member if room.guild else person.user
            try:
                room.history(viewer=viewer)
            except simcord.SetupError:
                continue
            found[f"{person.id}-{room.id}"] = (person.name, viewer, room)
    return found
