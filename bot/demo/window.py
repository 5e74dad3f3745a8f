"""Shows simcord's preview of a room inside the demo's own page.

The preview will not be framed by another address, so its requests pass through the page's. It still
checks each one for its own secret. On the way, it is made to behave more as Discord's client does.
"""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from aiohttp import ClientError, ClientSession, web
from yarl import URL

from bot.demo import typed_commands
from bot.rules.kernel.errors import Refusal

PAGE = "/room"
_PASSED_ON = ("content-type", "x-simcord-")
_PASSED_BACK = ("Content-Type", "Content-Disposition", "Content-Security-Policy", "Cache-Control")
# The preview leaves these raw in an embed, and a person's wherever it did not notify them.
_COMMAND_MENTION = re.compile(r"<(/[\w -]+):\d+>")
_MENTION = re.compile(r"<([@#])!?(\d+)>(?: \(@\u200b[^)]*\))?")
_RESTYLED = b"""
[data-workbench] { display: none !important; }
.channel-composer { grid-template-columns: minmax(0, 1fr); }  /* or Send leaves a phone's screen */
"""


@dataclass
class Window:
    session: ClientSession
    remark: str = ""  # why the last command that was typed did not run

    async def forward(
        self,
        request: web.Request,
        preview: URL,
        people: Mapping[int, str],
        rooms: Mapping[int, str],
    ) -> web.Response:
        if request.headers.get("Origin", str(request.url.origin())) != str(request.url.origin()):
            raise web.HTTPForbidden
        headers = {k: v for k, v in request.headers.items() if k.lower().startswith(_PASSED_ON)}
        address = preview.with_path("/" if request.path == PAGE else request.path)
        sent = await request.read()
        try:
            if request.path == "/api/action" and request.content_type == "application/json":
                action = await self._as_meant(json.loads(sent), preview, headers, people)
                sent = json.dumps(action).encode()
            async with self.session.request(
                request.method,
                address.with_query(request.query),
                headers=headers,
                data=sent or None,
            ) as answer:
                body = await answer.read()
        except ClientError as error:  # the room has just been changed
            raise web.HTTPServiceUnavailable from error
        kept = {name: answer.headers[name] for name in _PASSED_BACK if name in answer.headers}
        if policy := kept.get("Content-Security-Policy"):
            kept["Content-Security-Policy"] = policy.replace("ancestors 'none'", "ancestors 'self'")
        if request.path == "/preview.css":
            body += _RESTYLED
        elif answer.content_type == "application/json" and "/assets/" not in request.path:
            shown = json.loads(body, object_hook=lambda part: _mended(part, {**people, **rooms}))
            if b"command-option-invalid" in body and request.path == "/api/action":
                self.remark = "An option's value does not fit. Pick the command from the list."
            body = json.dumps(shown).encode()
        return web.Response(status=answer.status, body=body, headers=kept)

    async def _as_meant(
        self,
        action: dict[str, Any],
        preview: URL,
        headers: dict[str, str],
        people: Mapping[int, str],
    ) -> dict[str, Any]:
        self.remark = ""
        if action.get("kind") != "send_message" or not typed_commands.is_one(action["content"]):
            return action
        async with self.session.get(preview.with_path("/api/commands"), headers=headers) as answer:
            answer.raise_for_status()
            commands = (await answer.json())["entries"]
        try:
            return action | typed_commands.read(action["content"], commands, people)
        except Refusal as refusal:
            self.remark = str(refusal)
            return action | {"kind": "run_command"}  # of no command, so the draft is kept


def _mended(part: dict[str, Any], names: Mapping[int, str]) -> dict[str, Any]:
    if part.get("type") == "text":
        text = _COMMAND_MENTION.sub(r"\1", part.get("content", ""))
        text = text.removeprefix("-# ")  # small print, which it does not know in an embed
        part["content"] = _MENTION.sub(lambda m: m[1] + names.get(int(m[2]), "unknown"), text)
    if part.get("compact") and part["author"]["kind"] == "webhook":
        part["compact"] = False  # or the next speaker's words would stand under this one's name
    return part
