"""Shows simcord's preview of a room inside the demo's own page.

The preview will not be framed by another address, so its requests pass through the page's. It still
checks each one for its own secret.
"""

import json
import re
from collections.abc import Mapping

from aiohttp import ClientError, ClientSession, web
from yarl import URL

_PASSED_ON = ("content-type", "x-simcord-")
_PASSED_BACK = ("Content-Type", "Content-Disposition", "Content-Security-Policy", "Cache-Control")
# The preview leaves both raw in an embed.
_COMMAND_MENTION, _ROOM_MENTION = re.compile(rb"<(/[\w -]+):\d+>"), re.compile(rb"<#(\d+)>")
_RESTYLED = b"""
[data-workbench] { display: none !important; }
.channel-composer { grid-template-columns: minmax(0, 1fr); }  /* or Send leaves a phone's screen */
"""


async def forward(
    request: web.Request, preview: URL, session: ClientSession, rooms: Mapping[int, str]
) -> web.Response:
    if request.headers.get("Origin", str(request.url.origin())) != str(request.url.origin()):
        raise web.HTTPForbidden
    headers = {k: v for k, v in request.headers.items() if k.lower().startswith(_PASSED_ON)}
    address = preview.with_path(request.path).with_query(request.query)
    try:
        async with session.request(
            request.method, address, headers=headers, data=await request.read() or None
        ) as answer:
            body = await answer.read()
    except ClientError as error:  # the room has just been changed
        raise web.HTTPServiceUnavailable from error
    kept = {name: answer.headers[name] for name in _PASSED_BACK if name in answer.headers}
    if policy := kept.get("Content-Security-Policy"):
        kept["Content-Security-Policy"] = policy.replace("ancestors 'none'", "ancestors 'self'")
    if request.path == "/preview.css":
        body += _RESTYLED
    elif answer.content_type == "application/json":
        body = _COMMAND_MENTION.sub(rb"\1", body)
        body = _ROOM_MENTION.sub(lambda found: _named(rooms.get(int(found[1]), "a-room")), body)
    return web.Response(status=answer.status, body=body, headers=kept)


def _named(room: str) -> bytes:
    return json.dumps(f"#{room}")[1:-1].encode()
