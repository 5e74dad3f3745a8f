"""Sleeping until a time or a wake-up, whichever comes first."""

from contextlib import suppress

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
