"""Keeps posts and edits under Discord's limit for the whole bot, once they have run into it.

discord.py only waits after a refusal, and then sends all that waited at once. Those refusals waste
a part of each second, and 10,000 in ten minutes ban the host's address.
"""

import asyncio
import re
from collections import deque

import aiohttp

_MOST, _SECONDS = 50, 1.03  # Discord's second, and a little for uneven trips
_WARY_SECONDS = 60  # after a refusal, or after a request last had to wait
_PACED = re.compile(r"/channels/\d+/messages")


class Pacer(aiohttp.TraceConfig):
    """For the client's session, where it also meets discord.py's own retries."""

    def __init__(self) -> None:
        super().__init__()
        self.on_request_start.append(self._await_turn)
        self.on_request_end.append(self._note_answer)
        self._queue = asyncio.Lock()
        self._sent: deque[float] = deque(maxlen=_MOST)
        self._wary_until = float("-inf")

    async def _await_turn(
        self, _session: object, _context: object, request: aiohttp.TraceRequestStartParams
    ) -> None:
        now = asyncio.get_running_loop().time
        if now() < self._wary_until and _PACED.search(request.url.path):
            async with self._queue:
                if len(self._sent) == _MOST and (early := self._sent[0] + _SECONDS - now()) > 0:
                    self._wary_until = now() + _WARY_SECONDS
                    await asyncio.sleep(early)
                self._sent.append(now())

    async def _note_answer(
        self, _session: object, _context: object, ended: aiohttp.TraceRequestEndParams
    ) -> None:
        if "X-RateLimit-Global" in ended.response.headers:
            self._wary_until = asyncio.get_running_loop().time() + _WARY_SECONDS
