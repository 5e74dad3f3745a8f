"""When an announcement is for. It is 15:30 on Saturday 7 March 2026 in New York."""

from datetime import UTC, datetime, timedelta
from random import Random
from zoneinfo import ZoneInfo

import pytest
from babel import dates as babel

from bot.rules.kernel import calendars, dates, zones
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
        ("9pm UTC", "2026-03-07 21:00"),
        ("17.9. 19:30", "2026-09-17 23:30"),
        ("23.10. 8.15", "2026-10-23 12:15"),
        ("9:00 +02:00", "2026-03-08 07:00"),
        ("4 April 9:00 UTC-3", "2026-04-04 12:00"),
        ("2026-04-01T09:00:30+05:30", "2026-04-01 03:30:30"),
        ("midnight tonight", "2026-03-08 05:00"),
        ("tonight 1:30", "2026-03-08 06:30"),
        ("next Saturday 21:00", "2026-03-15 01:00"),
        ("Friday 3/4 9:00", "2026-04-03 13:00"),  # the weekday says which
        ("Freitag 20 Uhr", "2026-03-14 00:00"),
        ("3月20日 19時", "2026-03-20 23:00"),
    ],
)
def test_a_time_of_day(typed, utc):
    assert dates.coming(typed, NOW) == datetime.fromisoformat(utc).replace(tzinfo=UTC)


@pytest.mark.parametrize(
    "typed", ["90m", "in 1.5 hours", "After 1 h 30 min", "+90 minutes", "1h30m"]
)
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
        ("23.10.", "no time of day"),
        ("23.10", "could be a day or a time"),
        ("2h15", "time of day or a length"),
        ("Friday midnight", "0:00 or 23:59"),
        ("Monday 20 March 9:00", "cannot read"),
        ("tomorrow 20 March 9:00", "cannot read"),
        ("1 2 3 4 9:00", "cannot read"),
        ("9:00 10:00", "cannot read"),
        ("tomorrow 2:30", "The clocks change"),
    ],
)
def test_what_is_unclear_is_refused(typed, why):
    with pytest.raises(Refusal, match=why):
        dates.coming(typed, NOW)


LOCALES = {
    *calendars.LOCALES,
    "en_GB",
    "en_IN",
    "fr_CA",
    "es_MX",
    "pt_PT",
    "de_CH",
    "zh_TW",
    "ar",
    "fa",
    "he",
}


@pytest.mark.parametrize("locale", sorted(LOCALES))
def test_a_moment_in_any_locale_comes_back_or_is_refused(locale):
    random, read = Random(locale), 0
    for _ in range(25):
        moment = NOW + timedelta(days=random.randint(2, 350), minutes=random.randrange(1440))
        styles = ("short", "medium", "long", "full")
        days = [babel.format_date(moment, style, locale) for style in styles]
        days += [babel.format_skeleton(e, moment, locale=locale) for e in ("Md", "MMMd", "MMMEd")]
        times = [babel.format_time(moment, style, locale=locale) for style in styles[:2]]
        whole = [babel.format_datetime(moment, style, locale=locale) for style in styles]
        for typed in (*whole, *(f"{day} {time}" for day in days for time in times)):
            try:
                assert dates.coming(typed, NOW) == moment.astimezone(UTC), typed
            except Refusal:
                continue
            read += 1
    assert read > 25 * 18 / 2 or locale not in calendars.LOCALES


@pytest.mark.parametrize(
    ("typed", "zone"),
    [
        ("EST", "America/New_York"),
        ("cet", "Europe/Paris"),
        ("new york", "America/New_York"),
        ("UTC", "UTC"),
    ],
)
def test_a_zone_is_a_place(typed, zone):
    assert zones.read(typed) == zone


async def test_est_suggests_the_place(stage):
    person = stage.person("ann")
    assert (await person.suggestions("preferences", "time_zone", "EST"))[0] == "America/New_York"
    assert "America/New" in await person.do("preferences", time_zone="EST")
