"""When each message of a saved chat was posted, by the campaign's calendar."""

import re
from contextlib import suppress
from datetime import date, datetime, time, timedelta

from dateutil.parser import parserinfo

from bot.api import Refusal
from bot.rules.clandestine.stalking_logs import days
from bot.rules.clandestine.stalking_logs.chat import Chat

MOST_DAYS = 100
_YEARS = parserinfo()
RELATIVE = {"today": 0, "yesterday": 1}
_THAI_ERA = 543  # years ahead
_IN_FIGURES = re.compile(r"(?:[a-z]+,? )?(\d\d?)[-/.](\d\d?)[-/.](\d\d|\d{4})", re.IGNORECASE)
_CLOCK = re.compile(r"(\d+)[:.](\d+)[:\d]* ?([ap])?", re.IGNORECASE)


def moments(chat: Chat, typed: str | None, now: datetime) -> list[tuple[date, time | None]]:
    """`typed` is the `day` option. It dates a file of one day, and settles the doubts of others."""
    today = now.date()
    given = days.read(typed, today) if typed else None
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


def _read(stamps: list[str], given: date | None, today: date) -> dict[str, date]:
    """A file puts the day first or the month first throughout, so 14/03 settles 04/03."""
    readings = []
    for day_first in (True, False):
        with suppress(Refusal):
            readings.append({each: days.read(_as_iso(each, day_first), today) for each in stamps})
    likely = [each for each in readings if given in each.values()] or readings
    if likely and likely[0] == likely[-1]:
        return likely[0]
    return {each: days.read(each, today) for each in stamps}  # which refuses, with the cause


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
