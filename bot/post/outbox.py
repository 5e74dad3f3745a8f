"""Keeps a courier at work for each destination with letters waiting."""

import asyncio
from collections.abc import Iterable
from contextlib import suppress
from datetime import timedelta
from typing import Any

import discord

from bot.engine import letters, sent
from bot.engine.letters import Letter
from bot.post.courier import IN_HAND, Courier, is_within
from bot.post.presses import Press
from bot.post.services import Services
from bot.store import statements
from bot.store.database import Write
from bot.store.errors import StoreError

_PATIENCE = timedelta(minutes=1)  # new letters retry a failing destination this often at most
_LAST_SENDS_SECONDS = 5


class Outbox:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._couriers: dict[str, Courier] = {}
        self._tasks: dict[str, asyncio.Task[None]] = {}
        self._open = False

    async def load(self) -> None:
        """Whatever was waiting when the last process stopped may in fact have been sent."""
        for row in await self._services.engine.database.read(statements.WAITING_DESTINATIONS):
            self._courier(row.destination).unsure = True

    def start(self) -> None:
        self._open = True
        self.retry(list(self._couriers))

    def notify(self, destinations: Iterable[str]) -> None:
        """New letters wait for these destinations."""
        now = self._services.engine.clock()
        for destination in destinations:
            courier = self._courier(destination)
            courier.look_again = True
            if not is_within(_PATIENCE, courier.failed_at, now):
                courier.hurry = True
                if destination in self._tasks:
                    self._services.wakeups.wake(destination)
            self._ensure_running(courier)

    def retry(self, destinations: Iterable[str]) -> None:
        """Something changed that may let these through: try at once."""
        destinations = list(destinations)
        for destination in destinations:
            self._courier(destination).failed_at = None
        self.notify(destinations)

    def retry_if_stuck(self, destination: str) -> None:
        if destination in self._couriers:
            self.retry([destination])

    def is_failing(self, destination: str) -> bool:
        courier = self._couriers.get(destination)
        return bool(courier and courier.failed_at)

    async def send(self, letter: Letter, also: Iterable[Write] = ()) -> None:
        """Store and deliver a letter that belongs to no campaign."""
        await self._services.engine.database.commit([*also, *letters.writes(letter, 0)])
        self.notify([letter.destination])

    async def lend(self, interaction: discord.Interaction[Any], message_id: int) -> bool:
        """If an edit waits for the pressed message, the press is answered with it or for it.

        Call it straight after the commit, or the courier gets there first and pays for the edit.
        """
        if not self._tasks:
            return False
        presses = self._services.presses
        presses[message_id] = press = Press(interaction)
        to, place = await self._edit_of(message_id)
        is_coming = to in self._tasks and not self.is_failing(to)
        if not (is_coming or press.is_taken):
            if presses.get(message_id) is press:
                del presses[message_id]
            return False
        if is_coming and place == 0:
            await self._couriers[to].keep_waiting(press)
        await press.acknowledge()
        return True

    async def _edit_of(self, message_id: int) -> tuple[str, int]:
        with suppress(StoreError):  # the press must be answered all the same
            if found := await sent.edit_of(self._services.engine.database, message_id, IN_HAND):
                return found
        return "", 0

    async def close(self) -> None:
        """Let sends under way finish. The rest waits in the store."""
        self._open = False
        for courier in self._couriers.values():
            courier.closing = True
            self._services.wakeups.wake(courier.destination)
        if self._tasks:
            _, unfinished = await asyncio.wait(self._tasks.values(), timeout=_LAST_SENDS_SECONDS)
            for task in unfinished:
                task.cancel()

    def _courier(self, destination: str) -> Courier:
        if destination not in self._couriers:
            self._couriers[destination] = Courier(self._services, destination)
        return self._couriers[destination]

    def _ensure_running(self, courier: Courier) -> None:
        if self._open and courier.destination not in self._tasks:
            self._tasks[courier.destination] = asyncio.create_task(self._run(courier))

    async def _run(self, courier: Courier) -> None:
        try:
            await courier.run()
        finally:
            del self._tasks[courier.destination]
            if not courier.in_burst:
                del self._couriers[courier.destination]
