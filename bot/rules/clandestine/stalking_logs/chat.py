"""A saved chat, whatever its layout, and when each of its messages was posted."""

import re
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date, datetime, time, timedelta

from dateutil.parser import parserinfo

from bot.api import Refusal, dates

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
TIME = r"\d{1,2}[:.]\d\d(?::\d\d)?(?: ?[ap]\.?m\.?)?"
STAMP = rf"(?:(?:today|yesterday)(?: at|,)? {TIME}|{DATE}(?:(?:,? at |,? |t){TIME}z?)?|{TIME})"
LONGEST_HEADER = 160
_DATE = re.compile(rf"(?<!\d){DATE}(?!\d)", re.IGNORECASE)
_TIME = re.compile(rf"(?<![\d.:]){TIME}", re.IGNORECASE)
MOST_DAYS = 100
_FIRST_YEAR = 1980  # of any chat room
_YEARS = parserinfo()
RELATIVE = {"today": 0, "yesterday": 1}
_THAI_ERA = 543  # years ahead
_IN_FIGURES = re.compile(r"(?:[a-z]+,? )?(\d\d?)[-/.](\d\d?)[-/.](\d\d|\d{4})", re.IGNORECASE)
_CLOCK = re.compile(r"(\d+)[:.](\d+)[:\d]* ?([ap])?", re.IGNORECASE)


@dataclass
class Message:
    name: str
    lines: list[str] = field(default_factory=list)
    day: str = ""  # as spelled in the file, "today" and "yesterday" included
    time: str = ""
    at: datetime | None = None  # in place of those two, where the file gives a time zone
    username: str = ""
    account: int = 0


@dataclass
class Chat:
    messages: list[Message] = field(default_factory=list)
    day: str = ""  # the first date that it gives, as spelled there
    is_guessed: bool = False  # its file is not Unicode
    labels: dict[str, None] = field(default_factory=dict)  # bare words, taken for Discord's own

    def note_day(self, text: str) -> None:
        self.day = self.day or date_in(text)


def date_in(text: str) -> str:
    found = _DATE.search(text[:LONGEST_HEADER])
    return found[0] if found else ""


def time_in(text: str) -> str:
    found = _TIME.search(_DATE.sub(" ", text[:LONGEST_HEADER]))
    return found[0] if found else ""


def moments_of(chat: Chat, typed: str | None, now: datetime) -> list[tuple[date, time | None]]:
    """`typed` is the `day` option. It dates a file of one day, and settles the doubts of others."""
    today = now.date()
    given = read_day(typed, today) if typed else None
    local = [each.at and each.at.astimezone(now.tzinfo) for each in chat.messages]
    spelled = [str(at.date()) if at else m.day for m, at in zip(chat.messages, local, strict=True)]
    stamps = list(dict.fromkeys(filter(None, spelled))) or [chat.day]
    if len(stamps) > MOST_DAYS:
        raise Refusal(f"That file covers over {MOST_DAYS} days. Export fewer.")
    if given and len(stamps) == 1:
        known = {stamps[0]: given}
    elif stamps == [""]:
        raise Refusal("The file gives no date. Say when it was logged, in the `day` option.")
    else:
        known = _read([each for each in stamps if each not in RELATIVE], given, today)
        copied = given if given and given not in known.values() else today
        known |= {word: copied - timedelta(days=ago) for word, ago in RELATIVE.items()}
    return [
        (known[stamp or stamps[0]], at.time() if at else _time(message.time))
        for message, stamp, at in zip(chat.messages, spelled, local, strict=True)
    ]


def read_day(typed: str, today: date) -> date:
    day = dates.past_day(typed, today, "Give it in the `day` option as year-month-day")
    if day > today:
        raise Refusal(f"{dates.spelled(day)} is still to come: here it is {dates.spelled(today)}.")
    if day.year < _FIRST_YEAR:
        raise Refusal(
            f"The year {day.year} is of a calendar that I do not know. Export the chat as CSV or "
            "JSON, or give its one day in the `day` option."
        )
    return day


def _read(stamps: list[str], given: date | None, today: date) -> dict[str, date]:
    """A file puts the day first or the month first throughout, so 14/03 settles 04/03."""
    readings = []
    for day_first in (True, False):
        with suppress(Refusal):
            readings.append({each: read_day(_as_iso(each, day_first), today) for each in stamps})
    likely = [each for each in readings if given in each.values()] or readings
    if likely and likely[0] == likely[-1]:
        return likely[0]
    return {each: read_day(each, today) for each in stamps}  # which refuses, with the cause


def _as_iso(stamp: str, day_first: bool) -> str:
    figures = _IN_FIGURES.fullmatch(stamp)
    if figures is None:
        return stamp
    # Wherever dates have dots, the day comes first.
    day, month = figures.group(1, 2) if day_first or "." in stamp else figures.group(2, 1)
    year = _YEARS.convertyear(int(figures[3]))
    try:
        return str(date(year - _THAI_ERA * (year > 2000 + _THAI_ERA), int(month), int(day)))
    except ValueError as error:
        raise Refusal("That is no date.") from error


def _time(spelled: str) -> time | None:
    clock = _CLOCK.match(spelled)
    if clock is None:
        return None
    hour, minute, half = int(clock[1]), int(clock[2]), (clock[3] or "").lower()
    hour = hour % 12 + 12 * (half == "p") if half else hour
    return time(hour, minute) if hour < 24 and minute < 60 else None
