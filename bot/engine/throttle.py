"""Slows one person who floods the mail, so that nobody else has to wait."""

from datetime import datetime, timedelta

from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.text import timestamp

BURST = 120
INTERVAL = timedelta(seconds=2)  # between messages, once the burst is spent


class Throttle:
    def __init__(self) -> None:
        self._debts: dict[int, tuple[datetime, timedelta]] = {}  # as of their last mail

    def charge(self, user_id: int, now: datetime) -> None:
        since, debt = self._debts.get(user_id, (now, timedelta()))
        passed = max(now - since, timedelta())  # the host's clock may have stepped back
        debt = max(debt - passed, timedelta())
        self._debts[user_id] = now, debt
        allowed_at = now + debt + INTERVAL - BURST * INTERVAL
        if allowed_at > now:
            again = timestamp(allowed_at + INTERVAL, "R")
            raise Refusal(f"You are writing too fast, so that was not sent. Try again {again}.")
        self._debts[user_id] = now, debt + INTERVAL
