"""Reading a day or a coming time, however it is spelled."""

import re
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta

from dateutil import parser
from dateutil.relativedelta import relativedelta

from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.reading import LONGEST_SPAN, fold, span, tidy
from bot.rules.kernel.text import echo

_LONGEST = 60
_DAYS_AGO = {"today": 0, "yesterday": 1}
_YEARS_BETWEEN_LEAP_DAYS = 8
_WORDS = parser.parserinfo()
_DAYS_AHEAD = {"today": 0, "tonight": 0, "tomorrow": 1}
_CLOCK = re.compile(
    r"(?<![\d.:/-])(?P<hour>\d{1,2})(?:(?:[:.](?P<past>\d\d))? ?(?P<half>[ap])\.?m\b\.?"
    r"|(?:[:h]|\.(?=\d\d$))(?P<minute>\d\d)(?::\d\d)?)(?P<utc> ?(?:utc|gmt|z)\b)?"
)
_EXAMPLES = "Try 2 hours, 21:00, tomorrow 9am or 4 March 9:00."


def past_day(typed: str, today: date, hint: str = "Spell out the month") -> date:
    """Without a year, or by its weekday alone, it is the last such day up to today."""
    readings = sorted(_readings(tidy(typed).rstrip("."), today))
    if not readings:
        raise Refusal(f"I cannot read {echo(typed)} as a date. Try {today} or 4 March.")
    if len(readings) > 1:
        first, second = readings[:2]
        raise Refusal(
            f"{echo(typed)} could be {spelled(first)} or {spelled(second)}. "
            f"{hint}: {first} or {second}."
        )
    return readings[0]


def coming(typed: str, now: datetime) -> datetime | timedelta:
    """A length of time, or the next moment that fits, in the zone of `now`."""
    text = re.sub(r"(?<=\d)t(?=\d)", " ", tidy(typed).lower()[:_LONGEST])
    text = re.sub(r"\b(noon|midday)\b", "12:00", text).replace("midnight", "0:00")
    clock = _CLOCK.search(text)
    if clock is None:
        with suppress(Refusal):
            return span(re.sub(r"^(in|after|\+) ?| from now$", "", text))
        raise Refusal(f"{echo(typed)} is no time of day, or length up to a year. {_EXAMPLES}")
    now = now.astimezone(UTC) if clock["utc"] else now
    day = re.sub(r"\b(at|on|next|this)\b|[,@]", " ", text.replace(clock[0], " ")).strip(" .")
    at = _time_of_day(clock, is_evening=day == "tonight")
    readings = sorted(_coming_days(day, now, at)) if at else []
    if len(readings) > 1:
        first, second = (spelled(each) for each in readings[:2])
        raise Refusal(f"{echo(typed)} could be {first} or {second}. Spell out the month.")
    if not (at and readings):
        raise Refusal(f"I cannot read {echo(typed)} as a time. {_EXAMPLES}")
    moment = datetime.combine(readings[0], at, now.tzinfo).astimezone(UTC)
    if not now < moment <= now + LONGEST_SPAN:
        raise Refusal(f"{echo(typed)} ({now.tzinfo}) has passed, or is over a year away.")
    return moment


def _time_of_day(clock: re.Match[str], *, is_evening: bool) -> time | None:
    hour, minute = int(clock["hour"]), int(clock["past"] or clock["minute"] or 0)
    half = clock["half"] or ("p" if is_evening and 0 < hour < 12 else "")
    if minute > 59 or hour > (12 if half else 23):
        return None
    return time(hour % 12 + (12 if half == "p" else 0) if half else hour, minute)


def _coming_days(text: str, now: datetime, at: time) -> set[date]:
    first = now.date() + timedelta(days=at <= now.time())  # on which that time is still to come
    if not text:
        return {first}
    if text in _DAYS_AHEAD:
        return {now.date() + timedelta(days=_DAYS_AHEAD[text])}
    if (weekday := _WORDS.weekday(text)) is not None:
        return {first + timedelta(days=(weekday - first.weekday()) % 7)}
    # The next such day is the last one up to a year from now.
    a_year_on = first + relativedelta(years=1, days=-1)
    words = re.findall(r"[^\d\s./-]+", re.sub(r"(?<=\d)(st|nd|rd|th)\b|\bof\b", "", text))
    is_date = all(_WORDS.month(word) or _WORDS.weekday(word) is not None for word in words)
    return _readings(text, a_year_on) if is_date and not text.isdigit() else set()


def spelled(day: date) -> str:
    return f"{day.day} {day:%B} {day.year}"


def _readings(text: str, today: date) -> set[date]:
    if fold(text) in _DAYS_AGO:
        return {today - timedelta(days=_DAYS_AGO[fold(text)])}
    if (weekday := _WORDS.weekday(text.lower().removeprefix("last "))) is not None:
        return {today - timedelta(days=(today.weekday() - weekday) % 7)}
    if len(text) > _LONGEST or not re.search(r"\d", text):
        return set()
    text = re.sub(r"(?<=\d)\.(?= )", "", text)  # "4. March"
    orders = (False,) if text[:4].isdigit() else (False, True)  # a year first is always ISO order
    return {day for day_first in orders if (day := _latest(text, today, day_first))}


def _latest(text: str, today: date, day_first: bool) -> date | None:
    found = None
    for year in range(today.year, today.year - _YEARS_BETWEEN_LEAP_DAYS - 1, -1):
        with suppress(ValueError, OverflowError):
            default = datetime.combine(today.replace(day=1, year=year), time())
            found = parser.parse(text, default=default, dayfirst=day_first, ignoretz=True).date()
            other = parser.parse(
                text, default=default.replace(day=2), dayfirst=day_first, ignoretz=True
            )
            if other.date() != found:  # it names no day, as with "21:14" or "March 2026"
                return None
            if found <= today:
                break
    return found
