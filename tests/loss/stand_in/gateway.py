"""The gateway. A resumed session replays what was missed, and a new one replays nothing."""

import asyncio
import json
import time
from collections import Counter
from contextlib import suppress

from aiohttp import web

from tests.loss import clock
from tests.loss.stand_in import shapes

DISPATCH, HEARTBEAT, IDENTIFY, RESUME, INVALID_SESSION, HELLO, HEARTBEAT_ACK = 0, 1, 2, 6, 9, 10, 11
REQUEST_MEMBERS = 8
SECONDS_BETWEEN_MEMBER_LISTS = 30


class Gateway:
    def __init__(self, guilds):
        self.connected = asyncio.Event()
        self.close_code = None  # its answer to a login, if set
        self.seen = Counter()
        self.latency = 0  # real seconds each way, for requests too
        self._guilds = guilds
        self._listed_at = {}  # by server. The limit outlives the session.
        self._session = None
        self._events = []
        self._news = asyncio.Event()
        self._transport = None

    def emit(self, name, data):
        if self._session:
            frame = {"op": DISPATCH, "t": name, "s": len(self._events) + 1, "d": data}
            self._events.append((time.monotonic() + self.latency, json.dumps(frame)))
            self._news.set()

    def drop(self, *, resumable):
        self.connected.clear()
        if not resumable:
            self._session = None
        if self._transport:
            self._transport.abort()

    async def serve(self, request):
        socket, pump = web.WebSocketResponse(), None
        with suppress(ConnectionError):
            await socket.prepare(request)
            self._transport = transport = request.transport
            await socket.send_json({"op": HELLO, "d": {"heartbeat_interval": 1000}})
            async for frame in socket:
                op, data = frame.json()["op"], frame.json()["d"]
                if op == HEARTBEAT:
                    await socket.send_json({"op": HEARTBEAT_ACK})
                elif op == REQUEST_MEMBERS:
                    self._send_members(data)
                elif op == IDENTIFY and self.close_code:
                    await socket.close(code=self.close_code)
                elif op == RESUME and data["session_id"] != self._session:
                    await socket.send_json({"op": INVALID_SESSION, "d": False})
                elif op in (IDENTIFY, RESUME) and not transport.is_closing():
                    sent = self._begin(request) if op == IDENTIFY else self._resume(data)
                    pump = asyncio.create_task(self._pump(socket, self._events, sent))
                    self.connected.set()
        if pump:
            pump.cancel()
        return socket

    def _begin(self, request):
        self.seen["logins"] += 1
        self._session, self._events = str(self.seen["logins"]), []
        ready = {
            "user": shapes.BOT,
            "guilds": [{"id": guild_id, "unavailable": True} for guild_id in self._guilds],
            "session_id": self._session,
            "resume_gateway_url": f"ws://{request.host}/gateway",
        }
        self.emit("READY", ready)
        for guild in self._guilds.values():
            self.emit("GUILD_CREATE", shapes.as_announced(guild))
        return 0

    def _send_members(self, request):
        guild_id, wanted = str(request["guild_id"]), set(map(str, request.get("user_ids", ())))
        if not wanted:
            wait = self._listed_at.get(guild_id, float("-inf")) + SECONDS_BETWEEN_MEMBER_LISTS
            if (wait := wait - clock.seconds()) > 0:
                self.seen["member lists refused"] += 1
                meta = {"guild_id": guild_id, "nonce": request.get("nonce")}
                self.emit("RATE_LIMITED", {"opcode": 8, "retry_after": wait, "meta": meta})
                return
            self._listed_at[guild_id] = clock.seconds()
        self.seen["members looked up" if wanted else "member lists"] += 1
        members = self._guilds[guild_id]["members"]
        chunk = {
            "guild_id": guild_id,
            "members": [each for each in members if not wanted or each["user"]["id"] in wanted],
            "chunk_index": 0,
            "chunk_count": 1,
            "nonce": request.get("nonce"),
        }
        self.emit("GUILD_MEMBERS_CHUNK", chunk)

    def _resume(self, data):
        self.seen["resumes"] += 1
        self.emit("RESUMED", {})
        return data["seq"]

    async def _pump(self, socket, events, sent):
        with suppress(ConnectionError):
            while not socket.closed:
                if sent < len(events):
                    due, frame = events[sent]
                    if (early := due - time.monotonic()) > 0:
                        await asyncio.sleep(early)
                    await socket.send_str(frame)
                    sent += 1
                else:
                    self._news.clear()
                    await self._news.wait()
