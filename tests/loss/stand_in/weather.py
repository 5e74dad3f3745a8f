"""Trouble for REST requests: seeded, or forecast for one request by a test."""

import asyncio
import random
from collections import Counter

from tests.loss import clock
from tests.loss.stand_in import limits, shapes

TROUBLES = ("429", "5xx", "5xx after acting", "5xx, acting late", "drop", "drop after acting")
LATEST = 60  # seconds; no bot could guard against a post held for longer than a nonce lasts


class Weather:
    def __init__(self):
        self.chance = 0  # of trouble for each request
        self.forecast = {}  # for the next request with this method and path
        self.release = asyncio.Event()  # ends the forecast "answer held"
        self.random = random.Random(0)
        self.seen = Counter()
        self.delays = set()  # of requests that have arrived and are not yet acted on
        self._late = {}

    async def befall(self, request, act):
        route = request.method, request.path
        trouble = self.forecast.pop(route, None)
        if self.chance:
            delay = asyncio.create_task(asyncio.sleep(self.random.uniform(0, 0.01)))
            self.delays.add(delay)
            await delay
            self.delays.remove(delay)
            if self.random.random() < self.chance:
                trouble = self.random.choice(TROUBLES)
        self._land(route)
        if trouble is None:
            response = act()
            if self.chance:  # time for a kill to fall between the deed and the news of it
                await asyncio.sleep(self.random.uniform(0, 0.03))
            return response
        self.seen[trouble] += 1
        return await self._troubled(request, act, trouble)

    def land_late_posts(self):
        for route in list(self._late):
            self._land(route)

    def _land(self, route):
        if late := self._late.pop(route, None):
            late()

    async def _troubled(self, request, act, trouble):
        if trouble == "answer held":
            response = act()
            await self.release.wait()
            return response
        if trouble == "503":  # which discord.py leaves to the bot
            return shapes.error(503)
        if trouble == "429":
            wait = self.random.uniform(0.1, 2)
            return limits.slow_down(wait, everywhere=self.random.random() < 0.2)
        if trouble == "5xx, acting late":  # at the worst time: after any look at the history
            if request.method == "POST" and request.path.endswith("/messages"):
                route = request.method, request.path
                self._late[route] = act
                asyncio.get_running_loop().call_later(LATEST / clock.SPEED, self._land, route)
            return shapes.error(503)  # which discord.py leaves to the bot
        if trouble.endswith("after acting"):
            act()
        if trouble.startswith("drop") and request.transport:
            request.transport.abort()
        return shapes.error(self.random.choice((500, 502, 503, 504)))
