"""Looks after the database while the bot runs: backups, room on the disk, and saying what fails."""

import asyncio
import logging
import shutil
from collections.abc import Coroutine, Sequence
from contextlib import suppress
from datetime import datetime, timedelta
from typing import Any

from bot.post import alerts
from bot.post.courier import is_within
from bot.post.services import Services
from bot.store.database import Write
from bot.store.errors import StoreError

log = logging.getLogger(__name__)
BETWEEN_BACKUPS = timedelta(days=1)
AFTER_A_FAILED_BACKUP = timedelta(hours=1)
BETWEEN_ALERTS = timedelta(hours=12)  # of one kind, to one person
QUIET_SECONDS = 5  # without a commit, before the file is made whole
LEAST_FREE_BYTES = 500 * 2**20  # beside room for one more backup
CANNOT_SAVE = (
    "I cannot save anything just now, so no move goes through. Nothing is lost: players' DMs "
    "wait with Discord, and I pass them on when I can. My host has been told."
)
_KEY = "upkeep"


class Upkeep:
    def __init__(self, services: Services) -> None:
        self._services, self._engine = services, services.engine
        self._database = services.engine.database
        self._tasks: set[asyncio.Task[None]] = set()
        self._is_running = self._is_idle = self._has_written = False
        self._backed_up: tuple[datetime | None, timedelta] = None, BETWEEN_BACKUPS
        self._alerted: dict[tuple[int | None, str], datetime] = {}

    def start(self) -> None:
        if not self._is_running:
            self._is_running = True
            self._database.on_commit, self._database.on_rescue = self._committed, self._rescued
            self._backed_up = self._database.backups.last_made(), BETWEEN_BACKUPS
            self._spawn(self._run())

    async def close(self) -> None:
        self._is_running = False
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    def say_cannot_save(self, user_id: int) -> None:
        self._alert(user_id, "saving", CANNOT_SAVE)

    async def _run(self) -> None:
        sleep = self._services.wakeups.sleep
        while self._is_running:
            await self._look()
            if self._is_running and not self._has_written:
                last, pause = self._backed_up
                left = last + pause - self._engine.clock() if last else pause
                self._is_idle = True
                await sleep(_KEY, (left if timedelta() < left < pause else pause).total_seconds())
                self._is_idle = False
            if self._has_written and self._is_running:  # a wake-up can swallow a cancellation
                self._has_written = False
                await self._look()
                await sleep(_KEY, QUIET_SECONDS)
                with suppress(StoreError):  # a commit will fail too, and say so
                    self._has_written = self._has_written or not await self._database.checkpoint()

    async def _look(self) -> None:
        now, (last, pause) = self._engine.clock(), self._backed_up
        try:
            await self._database.keep_in_place()
            # With no campaign there is nothing to lose, but old backups must still run out.
            if not is_within(pause, last, now) and (last or any(self._engine.directory)):
                self._backed_up = now, AFTER_A_FAILED_BACKUP
                await asyncio.to_thread(self._database.backups.make, now, "daily")
                self._backed_up = now, BETWEEN_BACKUPS
        except StoreError as error:
            self.tell_host("backup", f"My backup failed, and I will try again each hour. {error}")
        with suppress(OSError):
            path = self._database.path
            free = shutil.disk_usage(path.parent).free
            if free < LEAST_FREE_BYTES + path.stat().st_size:
                left = f"{free // 2**20:,} MiB"
                self.tell_host("disk", f"The disk of {path} has {left} left. Play stops at 0.")

    def _committed(self, writes: Sequence[Write]) -> None:
        if failure := self._database.failure:
            self.tell_host("saving", f"I cannot save, so play has stopped. {failure}")
            for campaign_id in {values.get("campaign_id", "") for _, values in writes}:
                listing = self._engine.directory.get(campaign_id)
                for user_id in listing.gms if listing else ():
                    self.say_cannot_save(user_id)
        elif not self._has_written:
            self._has_written = True
            if self._is_idle:
                self._services.wakeups.wake(_KEY)

    def _rescued(self) -> None:
        self.tell_host(
            "rescue",
            f"{self._database.path} was deleted or moved while I ran. I have written it again, "
            "and nothing is lost. Stop me before you move it.",
        )

    def tell_host(self, kind: str, text: str) -> None:
        if self._alert(None, kind, text):
            log.warning("%s", text)

    def _alert(self, user_id: int | None, kind: str, text: str) -> bool:
        now = self._engine.clock()
        if is_news := not is_within(BETWEEN_ALERTS, self._alerted.get((user_id, kind)), now):
            self._alerted[user_id, kind] = now
            self._spawn(self._send(user_id, kind, text))
        return is_news

    async def _send(self, user_id: int | None, kind: str, text: str) -> None:
        if not await alerts.send(self._services.client, user_id, text):
            self._alerted.pop((user_id, kind), None)  # Discord is away too: say it the next time

    def _spawn(self, work: Coroutine[Any, Any, None]) -> None:
        self._tasks.add(task := asyncio.create_task(work))
        task.add_done_callback(self._tasks.discard)
