"""Dates and times as other languages write them, put as the readers of a chat expect them."""

import re
from collections import defaultdict
from dataclasses import dataclass, field
from datetime import date, time
from functools import cache
from itertools import accumulate

from bot.api import fold, tidy
from bot.rules.clandestine.stalking_logs.chat import STAMP

# Discord's own, but for English. A stamp in any other is still read by its figures.
_LANGUAGES = (
    "bg cs da de el es fi fr hi hr hu id it ja ko lt nl no pl pt ro ru sv th tr uk vi zh zh_Hant"
)
_LONGEST = 45
_MOST_WORDS = 4
_ENGLISH = re.compile(STAMP, re.IGNORECASE)
_DATE = re.compile(r"(?<![\d:.])(\d{1,4}) ?([-/.]) ?(\d\d?) ?\2 ?(\d{1,4})(?![\d:])")
_CLOCK = re.compile(r"(?<!\d)(\d\d?)(?:[:.]| h )(\d\d)(?:[:.]\d\d)?(?!\d)")
_DIRECTION_MARKS = re.compile("[\u200e\u200f\u061c]")
_SAMPLE_YEAR, _SAMPLE_DAY = 2021, 25


@dataclass
class _Words:
    """By their folded spelling."""

    days: dict[str, str] = field(default_factory=dict)  # "Today" or "Yesterday"
    hours: dict[str, set[int]] = field(default_factory=lambda: defaultdict(set))  # as of "pm"
    orders: dict[str, set[str]] = field(default_factory=lambda: defaultdict(set))  # such as "ymd"
    # The month of each long date's shape, and what its figures stand for.
    long_dates: dict[str, tuple[int, list[int]]] = field(default_factory=dict)


@cache
def _words() -> _Words:
    from babel import dates  # its locales are large, and few logs need them

    words = _Words()
    for language in _LANGUAGES.split():
        for offset, english in ((0, "Today"), (-1, "Yesterday")):
            words.days[fold(dates.get_relative_name("day", offset, locale=language) or "")] = (
                english
            )
        short = dates.get_date_format("short", language).pattern.lower()
        for hour in range(24):
            for pattern in "aB":
                period = fold(dates.format_time(time(hour, 30), pattern, locale=language))
                words.hours[period].add(hour)
                words.orders[period].add("".join(sorted("ymd", key=short.index)))
        for month in range(1, 13):
            long = tidy(dates.format_date(date(_SAMPLE_YEAR, month, _SAMPLE_DAY), "long", language))
            words.long_dates[_shape(long)] = month, _figures(long)
    return words


def in_english(stamp: str) -> str:
    """Such as "2020-03-14 21:05" or "Yesterday at 21:05". Empty for what is no stamp."""
    text = _DIRECTION_MARKS.sub("", tidy(stamp[: 2 * _LONGEST]))
    if _ENGLISH.fullmatch(text):
        return text
    dated = _DATE.search(text)
    rest = text.replace(dated[0], " ") if dated else text
    clock = _CLOCK.search(rest)
    if clock is None or len(text) > _LONGEST:
        return ""
    before, after = rest[: clock.start()], rest[clock.end() :]
    said = [word for word in f"{before} {after}".split() if fold(word)]
    if len(said) > _MOST_WORDS or _figures(before + after):
        return ""
    period = _period(before, after) if said else ""
    hour = int(clock[1])
    if period and hour <= 12:
        hour = next((each for each in _words().hours[period] if each % 12 == hour % 12), hour)
    moment = f"{hour}:{int(clock[2]):02}"
    if dated:
        return f"{_date(dated, period)} {moment}"
    if said and (day := _relative_day(before)):
        return f"{day} at {moment}"
    return moment if fold(before + after) == period else ""


def unread_words(stamp: str) -> str:
    """The few words beside a time that `in_english` made nothing of, folded."""
    words = _CLOCK.sub(" ", text := tidy(stamp[: 2 * _LONGEST]))
    return fold(words) if words != text and len(words.split()) < _MOST_WORDS else ""


def long_date(line: str) -> str:
    """The day of a line such as "14. März 2020", as year-month-day. Empty for any other line."""
    if len(line) > _LONGEST or ":" in line or not re.search(r"20\d\d", line):
        return ""
    text = tidy(line)
    if len(figures := _figures(text)) < 2 or _ENGLISH.fullmatch(text):  # which needs no help
        return ""
    month, meanings = _words().long_dates.get(_shape(text), (0, []))
    if not month:
        return ""
    given = dict(zip(meanings, figures, strict=True))
    return f"{given[_SAMPLE_YEAR]}-{given.get(month, month):02}-{given[_SAMPLE_DAY]:02}"


def _period(before: str, after: str) -> str:
    """The word for a part of the day. In Chinese it runs on from the word for the day."""
    last = fold("".join(before.split()[-1:]))
    return next(
        (
            each
            for each in (fold(after), last, last[-2:] * _is_unspaced(last))
            if each in _words().hours
        ),
        "",
    )


def _relative_day(before: str) -> str:
    starts = list(accumulate(map(fold, before.split())))
    if starts and _is_unspaced(starts[0]):
        starts += accumulate(starts[0])
    return next(filter(None, map(_words().days.get, starts)), "")


def _is_unspaced(word: str) -> bool:
    return word >= "\u0e00"  # Thai, and the scripts of East Asia


def _date(found: re.Match[str], period: str) -> str:
    """Where its language does not settle the order, the rest of the file has to."""
    first, separator, second, third = str(int(found[1])), found[2], int(found[3]), int(found[4])
    order, *others = (period and _words().orders[period]) or [""]
    if len(first) == 4 or (order == "ymd" and not others and third < 100):
        return f"{first if len(first) == 4 else 2000 + int(first)}-{second:02}-{third:02}"
    separator = "." if order == "dmy" and not others else separator  # which puts the day first
    return f"{first}{separator}{second}{separator}{third:02}"


def _shape(text: str) -> str:
    return re.sub(r"\d+", "#", "".join(text.casefold().split()))


def _figures(text: str) -> list[int]:
    return [int(each) for each in re.findall(r"\d+", text)]
