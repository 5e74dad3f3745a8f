"""Reading the date of a log, however it is spelled."""

import re
from contextlib import suppress
from datetime import date, timedelta

from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.reading import fold, tidy
from bot.rules.kernel.text import echo

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_MONTH = (
    r"(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    r"|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)\.?"
)
_DAY = r"\d{1,2}(?:st|nd|rd|th|\.)?"
_YEAR = r"(?:\d{4}|\d{2})"
DATE = (
    r"(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]{0,6},? )?"
    rf"(?:\d{{4}}[-/.]\d{{1,2}}[-/.]\d{{1,2}}|\d{{1,2}}[-/.]\d{{1,2}}[-/.]{_YEAR}"
    rf"|{_DAY}[ -]{_MONTH},?[ -]{_YEAR}|{_MONTH} {_DAY},? \d{{4}})"
)
_ISO_HINT = "Give it in the `day` option as year-month-day"


def read(typed: str, today: date) -> date:
    if (ago := {"today": 0, "yesterday": 1}.get(fold(typed))) is not None:
        return today - timedelta(days=ago)
    text = tidy(typed).lower().rstrip(".")
    readings = sorted(_readings(text)) if re.fullmatch(DATE, text) else []
    if not readings:
        raise Refusal(f"I cannot read {echo(typed)} as a day. {_ISO_HINT}, such as {today}.")
    if len(readings) > 1:
        raise Refusal(
            f"{echo(typed)} could be {spelled(readings[0])} or {spelled(readings[1])}. "
            f"{_ISO_HINT}: {readings[0]} or {readings[1]}."
        )
    if readings[0] > today:
        raise Refusal(f"{spelled(readings[0])} is still to come: here it is {spelled(today)}.")
    return readings[0]


def spelled(day: date) -> str:
    return f"{day.day} {day:%B} {day.year}"


def _readings(text: str) -> set[date]:
    parts = re.findall(r"\d+", text)
    numbers = list(map(int, parts))
    if month := re.search(_MONTH, text):
        orders = [(numbers[1], _MONTHS.index(month[0][:3]) + 1, numbers[0])]
    elif len(parts[0]) == 4:
        orders = [(numbers[0], numbers[1], numbers[2])]
    else:
        orders = [(numbers[2], numbers[1], numbers[0]), (numbers[2], numbers[0], numbers[1])]
    found = set()
    for year, month_number, day in orders:
        with suppress(ValueError):
            found.add(date(year + 2000 * (year < 100), month_number, day))
    return found
