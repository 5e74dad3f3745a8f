"""The stand-in and the bot share a fast clock, so that every back-off really runs, but sooner."""

import os
import time
from datetime import UTC, datetime, timedelta

SPEED = int(os.environ.get("STAND_IN_SPEED", "10"))


def keep_real_time():
    """For a benchmark, here and in the processes that it starts: work must weigh what it does."""
    global SPEED
    SPEED, os.environ["STAND_IN_SPEED"] = 1, "1"


def seconds():
    return time.monotonic() * SPEED


def now():
    return datetime(2025, 1, 1, tzinfo=UTC) + timedelta(seconds=seconds())
