"""Times that come again, against values worked from the calendar."""

from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.rules.kernel import repeats
from bot.rules.kernel.errors import Refusal

LONDON = ZoneInfo("Europe/London")
NOW = datetime(2030, 3, 20, 12, tzinfo=LONDON)  # a Wednesday; the clocks go forward on the 31st


def utc(month, day, hour, minute=0):
    return datetime(2030, month, day, hour, minute, tzinfo=UTC)


def first_three(at, repeat="", now=NOW):
    first, again = repeats.read(at, repeat, now)
    return [first, second := again.after(first), again.after(second)]


@pytest.mark.parametrize(
    ("at", "repeat"),
    [
        ("every Friday 20:00", ""),
        ("Every  FRIDAY at 8pm", ""),
        ("Fridays 20:00", ""),
        ("each fri 20:00", "weekly"),
        ("20:00 every Friday", "yes"),
        ("weekly, Friday 20:00", ""),
        ("Friday 20:00", "every week"),
        ("Freitag 20 Uhr", "7 days"),
        ("22 March 20:00", "every Friday"),
        ("Friday 20:00", "every Friday 20:00"),
        ("", "every Friday 20:00"),
    ],
)
def test_a_weekly_hour_holds_as_the_clocks_go_forward(at, repeat):
    assert first_three(at, repeat) == [utc(3, 22, 20), utc(3, 29, 20), utc(4, 5, 19)]


def test_other_intervals_and_a_fixed_offset():
    fortnightly = [utc(3, 22, 20), utc(4, 5, 19), utc(4, 19, 19)]
    assert first_three("every other Friday 20:00") == fortnightly
    assert first_three("Friday 20:00", "every 2 weeks") == fortnightly
    assert first_three("every day 9:00") == [utc(3, day, 9) for day in (21, 22, 23)]
    assert first_three("every Friday 20:00 UTC+2")[2] == utc(4, 5, 18)
    assert repeats.read("Friday 20:00", "no", NOW) == (utc(3, 22, 20), None)


def test_a_skipped_hour_and_a_doubled_one_each_come_once():
    assert first_three("every Sunday 1:30") == [
        utc(3, 24, 1, 30),
        utc(3, 31, 1, 30),
        utc(4, 7, 0, 30),
    ]
    autumn = first_three("every Sunday 1:30", now=NOW.replace(month=10, day=16))
    assert autumn == [utc(10, 20, 0, 30), utc(10, 27, 0, 30), utc(11, 3, 1, 30)]


@pytest.mark.parametrize(
    ("at", "repeat", "cause"),
    [
        ("Friday 20:00", "monthly", "days or weeks"),
        ("every hour", "", "days or weeks"),
        ("Friday 20:00", "sometimes", "how often"),
        ("Friday 20:00", "every Monday", "does not fall on"),
        ("every Friday 20:00", "no", "disagree"),
        ("every Friday 20:00", "daily", "disagree"),
        ("9:00", "every 0 days", "once a day at most"),
        ("9:00", "every 99 weeks", "once a year"),
        ("every Friday", "", "no time of day"),
        ("every Friday and Saturday 20:00", "", "how often"),
    ],
)
def test_what_is_unclear_is_refused_with_its_cause(at, repeat, cause):
    with pytest.raises(Refusal, match=cause):
        repeats.read(at, repeat, NOW)


@given(st.integers(0, 10**8), st.sampled_from(["every day 20:00", "every Friday 20:00"]))
def test_the_next_is_the_first_to_come_and_keeps_its_hour(seconds, typed):
    first, again = repeats.read(typed, "", NOW)
    moment = first + timedelta(seconds=seconds)
    coming = again.after(moment)
    assert timedelta() < coming - moment <= timedelta(days=again.days, hours=1)
    assert coming.astimezone(LONDON).hour == 20
