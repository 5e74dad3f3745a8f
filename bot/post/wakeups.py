"""Sleeping until a time or a wake-up, whichever comes first."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import repeat

import discord


class Wakeups:
    """Built on the client's own events, whose waits an offline Discord can skip through."""

    def __init__(self, client: discord.Client) -> None:
        self._client = client

    async def sleep(self, key: str, seconds: float) -> None:
        with suppress(TimeoutError):
            await self._client.wait_for("wake", check=lambda woken: woken == key, timeout=seconds)

    def wake(self, key: str) -> None:
        self._client.dispatch("wake", key)


def backing_off() -> Iterator[float]:
    """Seconds between tries. Discord resets the token of a bot that logs in 1,000 times a day."""
    yield from (2, 5, 15, 30, 60)
    yield from repeat(120)
