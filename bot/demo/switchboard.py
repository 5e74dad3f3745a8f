"""`spymaster demo`: one page with a simulated server's people, one of its rooms, and a guide."""

import asyncio
import secrets
from dataclasses import dataclass

import jinja2
from aiohttp import ClientSession, web
from simcord import ChannelHandle
from yarl import URL

from bot.demo import cast, window
from bot.demo.person import Person
from bot.demo.script import under_way
from bot.demo.stage import Stage
from bot.demo.tour import Tour
from bot.demo.tours import TOURS
from bot.rules.registry import RULESETS

SKIPS = {"1 minute": 60, "10 minutes": 600, "1 hour": 3600, "1 day": 86400, "1 week": 604800}
MOST_PEOPLE = 30
SOLO = "solo"  # in place of a ruleset: the front door
_LARGEST_REQUEST = 32 * 2**20  # a message's uploads
_PAGES = jinja2.Environment(autoescape=True, loader=jinja2.PackageLoader("bot.demo", ""))


@dataclass(frozen=True)
class _Request:
    deed: str
    value: str
    done: "asyncio.Future[None]"  # once the room is open again


@dataclass
class _Showing:
    stage: Stage
    tour: Tour
    person: Person
    room: ChannelHandle
    preview: URL | None = None  # none between rooms
    is_guided: bool = True


class Switchboard:
    """The simulation takes one operation at a time, from one task, so requests queue for it."""

    _window: window.Window

    def __init__(self, ruleset: str | None) -> None:
        self._ruleset = ruleset or SOLO
        self._secret = secrets.token_urlsafe(12)  # keeps other pages in the browser out
        self._requests: asyncio.Queue[_Request] = asyncio.Queue()
        self._showing: _Showing | None = None
        self._looking = asyncio.Lock()

    async def serve(self, port: int) -> None:
        app = web.Application(client_max_size=_LARGEST_REQUEST)
        app.router.add_get("/", self._to_the_page)
        app.router.add_get(f"/{self._secret}/", self._page)
        app.router.add_get(f"/{self._secret}/state", self._state)
        app.router.add_post(f"/{self._secret}/{{deed}}/{{value}}", self._ask)
        app.router.add_route("*", "/{path:.*}", self._forward)
        runner = web.AppRunner(app, access_log=None)
        await runner.setup()
        try:
            async with ClientSession() as session:
                self._window = window.Window(session)
                await web.TCPSite(runner, "127.0.0.1", port).start()
                await self._play(f"http://127.0.0.1:{runner.addresses[0][1]}/{self._secret}/")
        finally:
            await runner.cleanup()

    async def _play(self, url: str) -> None:
        switch: _Request | None = None
        while True:
            async with under_way(None if self._ruleset == SOLO else self._ruleset) as stage:
                self._showing = await _opened(stage, self._ruleset)
                switch = await self._show_rooms(self._showing, switch, url)
                self._ruleset = switch.value

    async def _show_rooms(self, showing: _Showing, request: _Request | None, url: str) -> _Request:
        """Until another game is asked for."""
        stage = showing.stage
        while True:
            await stage.wait(seconds=Stage.LAST_COPIES)
            if showing.room.id not in [each.id for each in showing.person.rooms()]:
                showing.room = showing.person.dms  # it has been deleted
            viewers = [showing.person.viewer_in(showing.room)]
            async with stage.env.preview(
                showing.room, viewers=viewers, layout="channel"
            ) as preview:
                showing.preview = URL(preview.url)
                if request:
                    request.done.set_result(None)
                else:
                    print(f"The practice server is at {url}\nPress Ctrl+C to stop.", flush=True)
                request = await self._requests.get()
                async with self._looking:
                    showing.preview = None
            self._window.remark = ""
            if request.deed == "game":
                return request
            await _carry_out(showing, request)

    def _open_room(self) -> tuple[_Showing, URL]:
        if self._showing is None or self._showing.preview is None:
            raise web.HTTPServiceUnavailable(text="The room is being set up.")
        return self._showing, self._showing.preview

    async def _forward(self, http: web.Request) -> web.Response:
        showing, preview = self._open_room()
        people = {each.id: name for name, each in showing.stage.people.items()}
        rooms = {room.id: name for name, room in showing.stage.guild.channels.items()}
        return await self._window.forward(http, preview, people, rooms)

    async def _to_the_page(self, http: web.Request) -> web.Response:
        """Another site that points its own name at this machine is not told the secret."""
        if http.url.host not in ("127.0.0.1", "localhost"):
            raise web.HTTPForbidden
        raise web.HTTPFound(f"/{self._secret}/")

    async def _ask(self, http: web.Request) -> web.Response:
        deed, value = http.match_info["deed"], http.match_info["value"]
        known = {"game": [SOLO, *RULESETS], "skip": [*SKIPS], "restart": ["bot"], "add": ["person"]}
        if (deed, value) == ("close", "guide"):
            self._open_room()[0].is_guided = False
            return web.Response(status=204)
        if not (deed in ("room", "stop") or value in known.get(deed, ())):
            raise web.HTTPNotFound
        request = _Request(deed, value, asyncio.get_running_loop().create_future())
        self._requests.put_nowait(request)
        await asyncio.shield(request.done)
        return web.Response(status=204)

    async def _page(self, _http: web.Request) -> web.Response:
        html = _PAGES.get_template("switchboard.html").render()
        return web.Response(text=html, content_type="text/html")

    async def _state(self, _http: web.Request) -> web.Response:
        async with self._looking:
            showing, preview = self._open_room()
            showing.tour.tick(showing.stage)
            rows = await cast.rows(showing.stage)
        parts = _PAGES.get_template("parts.html").make_module(
            {
                **vars(showing),
                "rows": rows,
                "rulesets": RULESETS,
                "playing": self._ruleset,
                "is_played": self._ruleset != SOLO or any(showing.stage.bot.directory),
                "remark": self._window.remark,
                "skips": SKIPS,
                "now": showing.stage.env.now(),
                "may_add": len(rows) < MOST_PEOPLE,
            }
        )
        html = {name: str(getattr(parts, name)()) for name in ("here", "guide", "panel")}
        return web.json_response({"html": html, "room": f"{window.PAGE}#{preview.fragment}"})


async def _opened(stage: Stage, ruleset: str) -> _Showing:
    stage.guild.create_text_channel("new-game")
    newcomer = stage.person("newcomer")
    stage.person("new-gm", manage_guild=True)
    tour = Tour(TOURS.get(ruleset, ()))
    if ruleset == SOLO:
        await newcomer.do_in(newcomer.dms, "solo")
        return _Showing(stage, tour, newcomer, newcomer.dms)
    place = tour.go_to(0, stage) if tour.stops else (stage.gm, stage.gm_channel)
    return _Showing(stage, tour, *place)


async def _carry_out(showing: _Showing, request: _Request) -> None:
    """A room or a stop that is no longer there changes nothing."""
    stage, tour = showing.stage, showing.tour
    match request.deed:
        case "room":
            for row in await cast.rows(stage):
                for room in row.rooms:
                    if request.value == f"{row.person.id}-{room.id}":
                        showing.person, showing.room = row.person, room
        case "stop" if request.value in map(str, range(len(tour.stops))):
            showing.person, showing.room = tour.go_to(int(request.value), stage)
            showing.is_guided = True
        case "add" if len(stage.people) < MOST_PEOPLE:
            showing.person = stage.person(f"guest{len(stage.people) + 1}")
            showing.room = stage.table
        case "skip":
            await stage.wait(seconds=SKIPS[request.value])
        case "restart":
            await stage.restart()
