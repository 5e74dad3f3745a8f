"""Fires stored timers: one task sleeps until the earliest of all campaigns."""

import asyncio
import logging
from datetime import datetime
from typing import Protocol

from bot.engine.directory import Listing
from bot.engine.engine import Engine
from bot.rules.kernel import timers
from bot.rules.kernel.game import Cause, Game
from bot.rules.kernel.notices import Notice
from bot.store.errors import StoreError

log = logging.getLogger(__name__)
_KEY = "alarms"
_CLOCK = Cause("Clock")
_STORE_RETRY_SECONDS = 30


class Wakeups(Protocol):
    async def sleep(self, key: str, seconds: float) -> None: ...
    def wake(self, key: str) -> None: ...


class Alarms:
    def __init__(self, engine: Engine, wakeups: Wakeups) -> None:
        self._engine = engine
        self._wakeups = wakeups
        self._online = False
        self._recovered = False
        self._task: asyncio.Task[None] | None = None
        self._waking_at: datetime | None = None

    def start(self) -> None:
        """People can act again: give them grace for what they missed, then keep time."""
        self._online, self._recovered = True, False
        self._nudge()

    def stop(self) -> None:
        """Nobody can press a button, so nothing may expire."""
        self._online = False
        self._wakeups.wake(_KEY)

    def notice(self, listing: Listing) -> None:
        due = listing.next_due
        if due and self._online and (self._waking_at is None or due < self._waking_at):
            self._nudge()

    async def close(self) -> None:
        self.stop()
        if self._task:
            await asyncio.wait([self._task])

    def _nudge(self) -> None:
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._keep_time())
        else:
            self._wakeups.wake(_KEY)

    async def _keep_time(self) -> None:
        while self._online and (pending := [e for e in self._engine.directory if e.next_due]):
            now = self._engine.clock()
            due = [each.id for each in pending if each.next_due and each.next_due <= now]
            recovering, self._recovered = not self._recovered, True
            if not due:
                self._waking_at = min(each.next_due for each in pending if each.next_due)
                await self._wakeups.sleep(_KEY, (self._waking_at - now).total_seconds())
                self._waking_at = None
                continue
            work = self._recover if recovering else self._fire
            outcomes = await asyncio.gather(*map(work, due), return_exceptions=True)
            if failures := [outcome for outcome in outcomes if outcome is not None]:
                if isinstance(failures[0], StoreError):
                    log.warning("Timers must wait: %s", failures[0])
                else:
                    log.error("Timers must wait", exc_info=failures[0])
                self._recovered = False  # people could not act either
                await self._wakeups.sleep(_KEY, _STORE_RETRY_SECONDS)
        self._recovered = True

    async def _recover(self, campaign_id: str) -> None:
        await self._engine.act(campaign_id, _CLOCK, timers.recover_from_outage)

    async def _fire(self, campaign_id: str) -> None:
        try:
            await self._engine.act(campaign_id, _CLOCK, _run_timer)
        except StoreError:
            raise
        except Exception:  # a broken timer must not hold up those behind it
            log.exception("A timer failed")
            await self._engine.act(campaign_id, _CLOCK, _drop_timer)


def _run_timer(game: Game) -> None:
    if timer := timers.take_due(game):
        timer.call.run(game)


def _drop_timer(game: Game) -> None:
    if timer := timers.take_due(game):
        failure = Notice(f"A timer (`{timer.call.name}`) failed. Please settle it by hand.")
        game.tell_gms(failure, needs_them=True)
