"""Slows one person who floods the mail, so that nobody else has to wait."""

from datetime import datetime, timedelta

from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.text import timestamp

BURST = 120
INTERVAL = timedelta(seconds=2)  # between messages, once the burst is spent


class Throttle:
    def __init__(self) -> None:
        self._paid_off_at: dict[int, datetime] = {}

    def charge(self, user_id: int, now: datetime) -> None:
        paid_off_at = max(self._paid_off_at.get(user_id, now), now) + INTERVAL
        allowed_at = paid_off_at - BURST * INTERVAL
        if allowed_at > now:
            again = timestamp(allowed_at + INTERVAL, "R")
            raise Refusal(f"You are writing too fast, so that was not sent. Try again {again}.")
        self._paid_off_at[user_id] = paid_off_at
