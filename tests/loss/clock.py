"""The stand-in and the bot share a fast clock, so that every back-off really runs, but sooner."""

import time
from datetime import UTC, datetime, timedelta

SPEED = 10


def seconds():
    return time.monotonic() * SPEED


def now():
    return datetime(2025, 1, 1, tzinfo=UTC) + timedelta(seconds=seconds())
