"""Times that come again, such as "every Friday 20:00". Their hour holds as the clocks change."""

import re
from datetime import UTC, datetime, timedelta
from typing import Annotated
from zoneinfo import ZoneInfo

from pydantic import AfterValidator, Field, NaiveDatetime

from bot.rules.kernel import calendars, dates
from bot.rules.kernel.entities import Model
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.reading import LONGEST_SPAN, fold, tidy
from bot.rules.kernel.text import echo, plain

SUGGESTIONS = ("every week", "every 2 weeks", "every 4 weeks", "every day", "no")
_ONCE = {"", "no", "none", "never", "once", "off", "false"}
_WEEKLY = {"yes", "true"}
_WORDS = {"daily": "day", "nightly": "day", "weekly": "week", "fortnightly": "2 weeks"}
_NUMBERS = {"other": 2, "second": 2, "one": 1, "two": 2, "three": 3, "four": 4}
_DAYS_IN = {"day": 1, "night": 1, "week": 7, "fortnight": 14}
_EVERY = re.compile(
    rf"\b(?:every|each) (?:(?P<number>\d{{1,3}}(?= ?(?:day|week))|{'|'.join(_NUMBERS)}) ?)?"
    rf"(?:(?P<unit>{'|'.join(_DAYS_IN)})s?\b)?"
)
_PLURAL = re.compile(r"\b((?:mon|tues|wednes|thurs|fri|satur|sun)day)s\b")
_HAS_OFFSET = re.compile(r"utc|gmt|\dz\b|:\d\d ?[+-]\d")
_EARLIEST = datetime.fromisoformat("2000-01-01")
_EXAMPLES = "Try every Friday 20:00, every other Sunday 3pm, or every day 9:00."


def _known(zone: str) -> str:
    try:
        return ZoneInfo(zone).key
    except (KeyError, OSError) as error:
        raise ValueError("no such time zone") from error


class Repeat(Model):
    first: Annotated[NaiveDatetime, Field(ge=_EARLIEST, lt=_EARLIEST.replace(year=3000))]
    zone: Annotated[str, AfterValidator(_known)]  # whose clocks show `first`
    days: int = Field(ge=1, le=LONGEST_SPAN.days)

    def after(self, moment: datetime) -> datetime:
        """An hour that the clocks skip comes an hour later, and one that they repeat comes once."""
        start, step = self.first.replace(tzinfo=ZoneInfo(self.zone)), timedelta(days=self.days)
        passed = max((moment.astimezone(UTC) - start) // step - 1, 0)
        coming = ((start + step * (passed + more)).astimezone(UTC) for more in range(4))
        return next(each for each in coming if each > moment)

    def __str__(self) -> str:
        weeks, days = divmod(self.days, 7)
        often = "day" if self.days == 1 else f"{self.days} days"
        if not days:
            often = f"{self.first:%A}" if weeks == 1 else f"{weeks} weeks on {self.first:%A}"
        return f"every {often} at {self.first:%H:%M} ({plain(self.zone)})"


def read(at: str, repeat: str, now: datetime) -> tuple[datetime | timedelta, Repeat | None]:
    """When it first comes, as `dates.coming` has it, and how it repeats. Either text may say so."""
    days, when = _often(at)
    other_days, rest = (0, "") if is_once(repeat) else _often_alone(repeat)
    if days and repeat and days != other_days and fold(repeat) not in _WEEKLY:
        raise Refusal(f"{echo(at)} and {echo(repeat)} disagree. Leave out `repeat`.")
    if not (days := days or other_days):
        return dates.coming(at, now), None
    if not 0 < days <= LONGEST_SPAN.days:
        raise Refusal("It repeats once a day at most, and once a year at least.")
    first = dates.coming(when or rest, now) if when or rest else timedelta(days=days)
    first = now.astimezone(UTC) + first if isinstance(first, timedelta) else first
    zone = "UTC" if _HAS_OFFSET.search(when or rest) else str(now.tzinfo)
    local = first.astimezone(ZoneInfo(zone))
    if when and rest and not _fits(rest, first.astimezone(now.tzinfo)):
        raise Refusal(f"{echo(at)} does not fall on {echo(repeat)}. Leave out one of them.")
    return first, Repeat(first=local.replace(tzinfo=None), zone=zone, days=days)


def is_once(repeat: str) -> bool:
    return fold(repeat) in _ONCE


def names_a_time(repeat: str) -> bool:
    return not is_once(repeat) and bool(_often_alone(repeat)[1])


def _often(typed: str) -> tuple[int, str]:
    """The days between, or 0 if it does not repeat, and the rest of the text."""
    text = tidy(typed).lower()
    if re.search(r"(every|each) (\w+ )?(month|year|hour|minute|weekday|weekend)|monthly", text):
        raise Refusal(f"I repeat by days or weeks, which {echo(typed)} is not. {_EXAMPLES}")
    for word, meaning in _WORDS.items():
        text = re.sub(rf"\b{word}\b", f"every {meaning}", text)
    text = _PLURAL.sub(r"\1" if _EVERY.search(text) else r"every \1", text)
    if not (found := _EVERY.search(text)):
        return 0, text
    rest = f"{text[: found.start()]} {text[found.end() :]}".strip(" ,.")
    if not (found["unit"] or _weekdays(re.sub(r"\d.*", "", text[found.end() :]))):
        raise Refusal(f"I cannot tell how often {echo(typed)} is. {_EXAMPLES}")
    number = _NUMBERS.get(found["number"]) or int(found["number"] or 1)
    return number * _DAYS_IN[found["unit"] or "week"] or -1, rest


def _often_alone(repeat: str) -> tuple[int, str]:
    if fold(repeat) in _WEEKLY:
        return 7, ""
    days, rest = _often(repeat)
    return (days, rest) if days else _often(f"every {repeat}")


def _weekdays(text: str) -> set[int]:
    return {each.weekday for each in calendars.readings(text) if each.weekday is not None}


def _fits(rest: str, first: datetime) -> bool:
    if not re.search(r"\d", rest):
        return first.weekday() in _weekdays(rest)
    return dates.coming(rest, first - timedelta(minutes=1)) == first.astimezone(UTC)
