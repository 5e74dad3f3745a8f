"""A small Discord on 127.0.0.1: the REST routes that the bot uses, a CDN and the gateway."""

import asyncio
import json
import re
from collections import Counter, defaultdict
from contextlib import asynccontextmanager

import discord
from aiohttp import web

from tests.loss import clock
from tests.loss.stand_in import limits, shapes
from tests.loss.stand_in.limits import Bucket
from tests.loss.stand_in.shapes import BOT, EPHEMERAL, error, respond
from tests.loss.stand_in.weather import Weather
from tests.loss.stand_in.world import World

TOKEN = "good.token"
BOTH_INTENTS = 1 << 15 | 1 << 19
NONCE_SECONDS = 120
UPLOAD_PER_SECOND = limits.MIB
DEFERRED, DEFERRED_UPDATE, UPDATE = 5, 6, 7
MANAGING = discord.Permissions(manage_channels=True, manage_roles=True).value
_TIME_TO_ARRIVE = 0.05  # real seconds, for bytes already in a socket


class StandIn:
    def __init__(self):
        self.world = World()
        self.owner = self.world.add_user("host")
        self.gateway = self.world.gateway
        self.weather = Weather()
        self.port = 0
        self.flags, self.is_public = BOTH_INTENTS, False
        self.commands, self.registered, self.syncs = [], [], 0
        self.requires_two_factor = False  # of a bot's owner, who lacks it
        self.forbidden = "$^"  # matches the method and path of the requests that it refuses
        self.seen = Counter()
        self._posts_per_window = 5  # in one channel, in 5 seconds
        self._nonces, self._hooks = {}, {}
        self.outages = Counter()  # how many more times each of these paths is to fail
        self._acknowledged = set()
        self._updating = set()  # presses whose original answer is the pressed message
        self._deferrals = {}  # the flags of each that still awaits its first follow-up
        self._overall = Bucket(50, 1)
        self._buckets = defaultdict(lambda: Bucket(self._posts_per_window, 5))

    @classmethod
    @asynccontextmanager
    async def open(cls):
        stand_in = cls()

        @web.middleware
        async def outages(request, handler):
            if stand_in.outages[request.path] <= 0:
                return await handler(request)
            stand_in.outages[request.path] -= 1
            return error(503)

        @web.middleware
        async def distance(request, handler):
            if not (one_way := stand_in.gateway.latency):
                return await handler(request)
            await asyncio.sleep(one_way)
            response = await handler(request)
            await asyncio.sleep(one_way)
            return response

        app = web.Application(client_max_size=30 * limits.MIB, middlewares=[outages, distance])
        app.add_routes(stand_in._routes())
        runner = web.AppRunner(app, shutdown_timeout=1)
        await runner.setup()
        await web.TCPSite(runner, "127.0.0.1", 0, backlog=1024).start()
        stand_in.port = runner.addresses[0][1]
        stand_in.world.address = f"127.0.0.1:{stand_in.port}"
        try:
            yield stand_in
        finally:
            stand_in.weather.release.set()
            await runner.cleanup()

    async def let_minutes_pass(self):
        """What a killed bot had already sent is acted on first, as it would be in that time."""
        await asyncio.sleep(_TIME_TO_ARRIVE)
        await asyncio.gather(*self.weather.delays)
        self.weather.land_late_posts()
        self._nonces.clear()

    def ease_channel_limits(self, posts=100):
        """For a test that would otherwise spend its time waiting for a backlog."""
        self._posts_per_window = posts
        self._buckets.clear()

    def _routes(self):
        messages, route = "/api/channels/{channel}/messages", self._route
        original = "/api/webhooks/{application}/{token}/messages/@original"
        return [
            web.get("/gateway", self.gateway.serve),
            web.get("/api/users/@me", self._me),
            web.get("/api/oauth2/applications/@me", self._application),
            web.get("/api/applications/{application}/commands", self._registered),
            web.put("/api/applications/{application}/commands", self._sync),
            route("POST", "/api/users/@me/channels", self._open_dm),
            route("GET", "/api/guilds/{guild}", self._guild),
            route("POST", "/api/guilds/{guild}/channels", self._create_channel),
            route("GET", "/api/channels/{channel}", self._channel),
            route("PATCH", "/api/channels/{channel}", self._change_thread),
            route("GET", "/api/channels/{channel}/thread-members", self._thread_members),
            route("PUT", messages + "/pins/{message}", lambda *_: web.Response(status=204)),
            route("DELETE", messages + "/{message}", self._delete),
            route("PATCH", original, self._edit_original, metered=False),
            route("GET", messages, self._history),
            route("GET", messages + "/{message}", self._message),
            route("DELETE", "/api/channels/{channel}", self._delete_channel),
            route("POST", "/api/channels/{channel}/webhooks", self._create_webhook),
            route("GET", "/api/channels/{channel}/webhooks", self._webhooks),
            route("POST", "/api/webhooks/{channel}/hook", self._post_by_webhook),
            route("GET", "/api/webhooks/{channel}/hook/messages/{message}", self._message),
            route("DELETE", "/api/webhooks/{channel}/hook/messages/{message}", self._delete),
            route("PATCH", "/api/webhooks/{channel}/hook/messages/{message}", self._edit),
            route("POST", messages, self._post),
            route("PATCH", messages + "/{message}", self._edit),
            route("POST", "/api/interactions/{id}/{token}/callback", self._callback, metered=False),
            route("POST", "/api/webhooks/{application}/{token}", self._follow_up, metered=False),
            route("PATCH", original.replace("@original", "{id}"), self._revise, metered=False),
            route("GET", "/cdn/{file}", self._download, metered=False),
        ]

    def _route(self, method, path, act, *, metered=True):
        async def handle(request):
            try:
                body, files = await _read(request)
            except (ConnectionError, ValueError):  # its sender was killed half way
                return error(400)
            if limits.too_big(body.get("data") or body, files):
                self.seen["too big"] += 1
                return error(400, 50035)
            if not all(e["footer"].get("text") for e in _embeds(body) if "footer" in e):
                return error(400, 50035)
            if self.world.is_shut_to_the_bot(request.match_info.get("channel")):
                return error(403, 50001)
            if re.fullmatch(self.forbidden, f"{method} {request.path}"):
                return error(403, 50013)
            if metered and not self._overall.take():
                self.seen["over the rate limit"] += 1
                return limits.slow_down(self._overall.wait, everywhere=True)
            if request.match_info.get("channel") not in (None, *self.world.channels):
                return error(404, 10003)
            bucket = None
            if metered and method != "GET" and "channel" in request.match_info:
                bucket = self._buckets[method, request.match_info["channel"]]
                if not bucket.take():
                    self.seen["over the rate limit"] += 1
                    return limits.slow_down(bucket.wait)
            response = await self.weather.befall(request, lambda: act(request, body, files))
            response.headers.update(bucket.headers if bucket else {})
            return response

        return web.route(method, path, handle)

    async def _me(self, request):
        return respond(BOT) if request.headers["Authorization"] == f"Bot {TOKEN}" else error(401)

    async def _application(self, _request):
        return respond(shapes.application(self.flags, self.is_public, self.owner))

    async def _sync(self, request):
        try:
            sent = await request.json()
        except ConnectionError:
            return error(400)
        ids = {"application_id": "1", "version": "1", "description": ""}
        self.registered = [{**ids, **each, "id": str(30 + n)} for n, each in enumerate(sent)]
        self.commands, self.syncs = [each["name"] for each in sent], self.syncs + 1
        return respond(self.registered)

    async def _registered(self, _request):
        return respond(self.registered)

    def _open_dm(self, _request, body, _files):
        return respond(self.world.dms[str(body["recipient_id"])])

    def _create_channel(self, request, body, _files):
        guild_id, overwrites = request.match_info["guild"], body["permission_overwrites"]
        if self.requires_two_factor:
            return error(403, 60003)
        category = self.world.channels.get(str(body.get("parent_id")), {})
        if any(int(each["deny"]) & MANAGING for each in category.get("permission_overwrites", ())):
            return error(403, 50013)
        place = {"parent_id": category.get("id"), "topic": body.get("topic")}
        return respond(self.world.add_channel(guild_id, body["name"], overwrites, **place))

    def _guild(self, request, _body, _files):
        guild = self.world.guilds[request.match_info["guild"]]
        return respond(guild | {"members": [], "channels": [], "threads": []})

    def _channel(self, request, _body, _files):
        return respond(self.world.channels[request.match_info["channel"]])

    def _message(self, request, _body, _files):
        where = request.match_info
        return respond(self.world.messages[where["channel"]][where["message"]])

    def _delete_channel(self, request, _body, _files):
        channel = self.world.channels.pop(request.match_info["channel"])
        self.world.guilds[channel["guild_id"]]["channels"].remove(channel)
        self.gateway.emit("CHANNEL_DELETE", channel)
        return respond(channel)

    def _create_webhook(self, request, _body, _files):
        """It has its channel's id."""
        channel_id = request.match_info["channel"]
        hook = {"id": channel_id, "channel_id": channel_id, "type": 1, "token": "hook", "user": BOT}
        self._hooks[channel_id] = [hook]
        return respond(hook)

    def _webhooks(self, request, _body, _files):
        return respond(self._hooks.get(request.match_info["channel"], []))

    def _post_by_webhook(self, request, body, files):
        """It has no nonce."""
        channel = self.world.channels[request.match_info["channel"]]
        author = {**shapes.user(channel["id"], body.get("username", "Hook")), "bot": True}
        author["avatar"] = body.get("avatar_url")
        return respond(self.world.post(channel, author, body, files, webhook_id=channel["id"]))

    def _change_thread(self, request, body, _files):
        thread = self.world.channels[request.match_info["channel"]]
        if thread["thread_metadata"]["locked"]:
            return error(403, 160005)
        self.seen["threads unarchived"] += self.world.set_archived(thread, body["archived"])
        return respond(thread)

    def _thread_members(self, request, _body, _files):
        thread_id = request.match_info["channel"]
        joined = {"id": thread_id, "join_timestamp": clock.now().isoformat(), "flags": 0}
        accounts = self.world.thread_members[thread_id]
        return respond([{**joined, "user_id": account["id"]} for account in accounts])

    def _delete(self, request, _body, _files):
        where = request.match_info
        found = self.world.messages[where["channel"]].pop(where["message"], None)
        self.world.deleted_at.setdefault(where["message"], clock.seconds())
        return web.Response(status=204) if found else error(404, 10008)

    def _history(self, request, _body, _files):
        """Newest first. With `after`, the page is the one that follows that message."""
        query, most = request.query, int(request.query["limit"])
        after, before = int(query.get("after", 0)), int(query.get("before", 2**64))
        held = self.world.messages[request.match_info["channel"]].values()
        found = [message for message in held if after < int(message["id"]) < before]
        return respond((found[:most] if "after" in query else found[-most:])[::-1])

    def _post(self, request, body, files):
        earlier, expiry = self._nonces.get(body.get("nonce"), (None, 0))
        if body.get("enforce_nonce") and clock.seconds() < expiry:
            self.seen["repeats caught by a nonce"] += 1
            return respond(earlier)
        channel = self.world.channels[request.match_info["channel"]]
        message = self.world.post(channel, BOT, body, files)
        self._nonces[body.get("nonce")] = message, clock.seconds() + NONCE_SECONDS
        return respond(message)

    def _edit(self, request, body, files):
        where = request.match_info
        return self._change(where["channel"], where["message"], body, files)

    def _change(self, channel_id, message_id, body, files):
        if self.world.channels[channel_id].get("thread_metadata", {}).get("archived"):
            self.seen["edits in an archived thread"] += 1
            return error(400, 50083)
        message = self.world.messages[channel_id].get(message_id)
        return respond(self.world.edit(message, body, files)) if message else error(404, 10008)

    def _change_pressed(self, token, body, files):
        pressed = self.world.pressed[token]
        response = self._change(pressed["channel_id"], pressed["id"], body, files)
        self.seen["cards edited by a press"] += response.status == 200
        return response

    def _callback(self, request, body, files):
        token = request.match_info["token"]
        if token in self._acknowledged:
            return error(400, 40060)
        if sum(map(len, files)) / UPLOAD_PER_SECOND > 3:
            return error(404, 10062)
        shown = {}
        if token in self.world.pressed and body["type"] in (DEFERRED_UPDATE, UPDATE):
            changed = body["type"] == UPDATE and self._change_pressed(token, body["data"], files)
            if changed is not False and changed.status != 200:
                return changed
            self._updating.add(token)
        elif body["type"] == DEFERRED:
            self._deferrals[token] = (body.get("data") or {}).get("flags", 0)
        elif shapes.text_of(body.get("data") or {}):
            flags = EPHEMERAL * (body["type"] == UPDATE) | body["data"].get("flags", 0)
            shown["response_message_id"] = self._answer(token, body["data"] | {"flags": flags})[
                "id"
            ]
        self._acknowledged.add(token)
        return respond({"interaction": {"id": token, "type": 2, **shown}})

    def _follow_up(self, request, body, files):
        token = request.match_info["token"]
        if token not in self._acknowledged:
            return error(404, 10015)
        self.seen["follow-ups in place of an edit"] += token in self._deferrals
        flags = self._deferrals.pop(token, body.get("flags", 0))
        self.world.uploads[token] += files
        return respond(self._answer(token, {**body, "flags": flags}))

    def _edit_original(self, request, body, files):
        token = request.match_info["token"]
        if token in self._updating:
            return self._change_pressed(token, body, files)
        return self._revise(request, body, files)

    def _revise(self, request, body, files):
        token = request.match_info["token"]
        shown = self.world.answers.pop(token, {})
        flags = self._deferrals.pop(token, shown.get("flags", 0))
        self.world.uploads[token] += files
        return respond(self._answer(token, {**body, "flags": flags}, is_new=not shown))

    def _answer(self, token, body, *, is_new=True):
        message = shapes.message(self.world.new_id(), {"id": "0"}, BOT, {**body, "attachments": []})
        room = self.world.rooms[token]
        if "thread_metadata" in room and not body.get("flags", 0) & EPHEMERAL:
            message["channel_id"] = room["id"]
            self.world.messages[room["id"]][message["id"]] = message
        self.world.answers.setdefault(token, message)
        self.world.all_answers[token].append(message)
        (self.world.answered_at if is_new else self.world.redrawn_at)[token].append(clock.seconds())
        return message

    def _download(self, request, _body, _files):
        return web.Response(body=self.world.files[request.match_info["file"]])


def _embeds(body):
    return (body.get("data") or body).get("embeds") or ()


async def _read(request):
    if request.content_type != "multipart/form-data":
        return json.loads(await request.read() or "{}"), []
    parts = {part.name: bytes(await part.read()) async for part in await request.multipart()}
    return json.loads(parts.pop("payload_json")), list(parts.values())
