"""Reading a day, however it is spelled."""

import re
from contextlib import suppress
from datetime import date, datetime, time, timedelta

from dateutil import parser

from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.reading import fold, tidy
from bot.rules.kernel.text import echo

_LONGEST = 60
_DAYS_AGO = {"today": 0, "yesterday": 1}
_YEARS_BETWEEN_LEAP_DAYS = 8
_WORDS = parser.parserinfo()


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
