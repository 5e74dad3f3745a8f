"""When an announcement is for. It is 15:30 on Saturday 7 March 2026 in New York."""

from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from bot.rules.kernel import dates
from bot.rules.kernel.errors import Refusal

NOW = datetime(2026, 3, 7, 15, 30, tzinfo=ZoneInfo("America/New_York"))


@pytest.mark.parametrize(
    ("typed", "utc"),
    [
        ("21:00", "2026-03-08 02:00"),
        ("9pm", "2026-03-08 02:00"),
        ("Tonight at 9:00", "2026-03-08 02:00"),
        ("21h00", "2026-03-08 02:00"),
        ("21.00", "2026-03-08 02:00"),
        ("9:00", "2026-03-08 13:00"),  # the clocks have gone forward overnight
        ("tomorrow, 9 A.M.", "2026-03-08 13:00"),
        ("noon tomorrow", "2026-03-08 16:00"),
        ("Saturday 9:00", "2026-03-14 13:00"),
        ("on Saturday at 4:15pm", "2026-03-07 21:15"),
        ("4 March 9:00", "2027-03-04 14:00"),
        ("March 9th, 12am", "2026-03-09 04:00"),
        ("2026-04-01T09:00", "2026-04-01 13:00"),
        ("25.12.2026 9:00", "2026-12-25 14:00"),
        ("21:00 UTC", "2026-03-07 21:00"),
    ],
)
def test_a_time_of_day(typed, utc):
    assert dates.coming(typed, NOW) == datetime.fromisoformat(utc).replace(tzinfo=UTC)


@pytest.mark.parametrize("typed", ["90m", "in 1.5 hours", "After 1 h 30 min", "+90 minutes"])
def test_a_delay(typed):
    assert dates.coming(typed, NOW) == timedelta(minutes=90)


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ("4/5 9:00", "could be 5 April 2026 or 4 May 2026"),
        ("today 9:00", "has passed"),
        ("2025-01-01 9:00", "has passed"),
        ("Friday", "no time of day"),
        ("9", "no time of day"),
        ("25:00", "cannot read"),
        ("13pm", "cannot read"),
        ("9:00 CET", "cannot read"),
        ("9:00 +02:00", "cannot read"),
    ],
)
def test_what_is_unclear_is_refused(typed, why):
    with pytest.raises(Refusal, match=why):
        dates.coming(typed, NOW)
