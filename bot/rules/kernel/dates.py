"""Reading a day or a coming time, however it is spelled. Every part is used, or it is refused."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta, timezone

from bot.rules.kernel import calendars
from bot.rules.kernel.calendars import Written
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.reading import LONGEST_SPAN, fold, span, tidy
from bot.rules.kernel.text import echo

__all__ = ["past_day", "spelled"]
_LONGEST = 100
_DAYS_AGO = {"today": 0, "yesterday": 1}
_DAYS_AHEAD = {"today": 0, "tomorrow": 1}
_YEARS_BETWEEN_LEAP_DAYS = 8
_LAST_HOUR_OF_THE_NIGHT = 4
_OFFSET = r"(?P<offset> ?(?:utc|gmt)? ?[+-]\d\d?(?::?\d\d)?(?![\d.:/-])| ?(?:utc|gmt|z)\b)?"
_CLOCKS = [
    re.compile(rf"(?<![\d:])(?<!\d[./-])(?P<hour>\d\d?){rest}{_OFFSET}")
    for rest in (
        r"(?::| ?h ?|[時时点시] ?)(?P<minute>\d\d|\d(?=[分분]))"
        r"(?:(?::|[分분] ?)(?P<second>\d\d?)[秒초]?|[分분])?(?!\d)",
        r"(?:\.(?P<minute>\d\d))?(?= ?[ap]\.? ?m\b)",
        r"(?:\.(?P<minute>\d\d))?(?: ?uhr| o'clock|h\b|[時时点시])",
        r"\.(?P<minute>\d\d)(?:\.(?P<second>\d\d))?(?= ?(?:utc|gmt)|$)",
    )
]
_EXAMPLES = "Try 2 hours, 21:00, tomorrow 9am or 4 March 9:00."


def past_day(typed: str, today: date, hint: str = "Spell out the month") -> date:
    """Without a year, or by its weekday alone, it is the last such day up to today."""
    if fold(typed) in _DAYS_AGO:
        return today - timedelta(days=_DAYS_AGO[fold(typed)])
    text, found = _normal(typed), set()
    if clock := _CLOCKS[0].search(text):
        text = text.replace(clock[0], " ")
    for written in calendars.readings(text):
        if written.weekday is not None and not written.numbers:
            found.add(today - timedelta(days=(today.weekday() - written.weekday) % 7))
        days = written.days(range(today.year - _YEARS_BETWEEN_LEAP_DAYS, today.year + 1))
        if written.has_year:  # 4/3/26 is not of 2004
            days = {day for day in days if abs(day.year - today.year) <= 1} or days
        else:
            days = {*{(e.month, e.day): e for e in sorted(days) if e <= today}.values()}
        found |= _on_its_weekday(days, written)
    if not found:
        raise Refusal(f"I cannot read {echo(typed)} as a date. Try {today} or 4 March.")
    first, *others = sorted(found)
    if others:
        either = f"{spelled(first)} or {spelled(others[0])}"
        raise Refusal(f"{echo(typed)} could be {either}. {hint}: {first} or {others[0]}.")
    return first


def coming(typed: str, now: datetime) -> datetime | timedelta:
    """A length of time, or the next moment that fits, in the zone of `now`."""
    text = _normal(typed)
    with suppress(Refusal):
        return span(re.sub(r"^(in|after|\+) ?| from now$", "", text))
    if "midnight" in text and not re.fullmatch(r"(midnight|tonight|today|at|[ ,.])+", text):
        raise Refusal("Midnight could begin that day or end it. Write 0:00 or 23:59.")
    text = re.sub(r"(12 ?)?(noon|midday)\b", "12:00", text)
    text = "0:00" if "midnight" in text else text
    clock = next(filter(None, (each.search(text) for each in _CLOCKS)), None)
    if clock is None:
        raise Refusal(f"{echo(typed)} is no time of day, or length up to a year. {_EXAMPLES}")
    rest = text[: clock.start()] + " " + text[clock.end() :]
    _check_that_it_is_a_time(typed, clock, rest)
    if offset := clock["offset"] or "".join(re.findall(r"(?<=m )(?:utc|gmt)$", rest)):
        now, rest = now.astimezone(_zone(offset, typed)), re.sub(r"(?<=m )(utc|gmt)$", "", rest)
    moments = sorted(_moments(clock, rest, now))
    if not moments:
        raise Refusal(f"I cannot read {echo(typed)} as a time. {_EXAMPLES}")
    if moments[1:]:
        first, second = (spelled(each) for each in moments[:2])
        raise Refusal(f"{echo(typed)} could be {first} or {second}. Spell out the month.")
    (moment,) = moments
    if moment.utcoffset() != moment.replace(fold=1).utcoffset():
        raise Refusal(f"The clocks change at {echo(typed)}, so that is unclear. Take another hour.")
    if not now < moment <= now + LONGEST_SPAN:
        raise Refusal(f"{echo(typed)} ({now.tzinfo}) has passed, or is over a year away.")
    return moment.astimezone(UTC)


def spelled(day: date) -> str:
    return f"{day.day} {day:%B} {day.year}"


def _normal(typed: str) -> str:
    if len(typed) > _LONGEST:
        raise Refusal(f"A date has {_LONGEST} characters at most.")
    text = re.sub(r"\d", lambda digit: str(int(digit[0])), tidy(typed).lower())
    return re.sub(r"(?<=\d)t(?=\d)", " ", text)


def _check_that_it_is_a_time(typed: str, clock: re.Match[str], rest: str) -> None:
    if not rest.strip() and re.fullmatch(r"\d ?h ?\d\d", clock[0]):
        raise Refusal(f"{echo(typed)} could be a time of day or a length. Write 2:15 or 2h15m.")
    is_alone = not re.search(r"\d|today|tonight|tomorrow|[ap]\.? ?m\b", rest)
    if is_alone and re.fullmatch(r"\d+\.(0[1-9]|1[012])(\.\d\d)?", clock[0]):
        raise Refusal(f"{echo(typed)} could be a day or a time. Write the time as in 21:05.")


def _zone(offset: str, typed: str) -> timezone:
    found = re.search(r"([+-])(\d\d?):?(\d\d)?$", offset)
    sign, hours, minutes = found.groups("0") if found else ("+", "0", "0")
    if int(hours) > 14 or int(minutes) not in (0, 30, 45):
        raise Refusal(f"I cannot read {echo(typed)} as a time. {_EXAMPLES}")
    return timezone(timedelta(hours=int(sign + hours), minutes=int(sign + minutes)))


def _moments(clock: re.Match[str], rest: str, now: datetime) -> set[datetime]:
    named = re.findall(r"\b(?:today|tonight|tomorrow)\b", rest)
    found = set()
    for written in calendars.readings(rest.replace("".join(named), " ") if named else rest):
        at = _time_of_day(clock, written.half, is_tonight=named == ["tonight"])
        if at is None:
            continue
        first = now.date() + timedelta(days=at <= now.time())  # on which it is still to come
        if not named:
            days = _coming_days(written, first, now.date(), is_next="next" in rest)
        elif written.numbers or written.weekday is not None or named[1:]:
            days = set()
        elif named == ["tonight"]:
            days = {first if at.hour < 12 else now.date()}
        else:
            days = {now.date() + timedelta(days=_DAYS_AHEAD[named[0]])}
        found |= {datetime.combine(day, at, now.tzinfo) for day in days}
    return found


def _time_of_day(clock: re.Match[str], half: int | None, *, is_tonight: bool) -> time | None:
    hour, minute, second = (
        int(clock.groupdict().get(e) or 0) for e in ("hour", "minute", "second")
    )
    if half is None and is_tonight and hour <= 12:
        half = 12 if _LAST_HOUR_OF_THE_NIGHT < hour < 12 else 0
    if minute > 59 or second > 59 or hour > (23 if half is None else 12):
        return None
    return time(hour if half is None else hour % 12 + half, minute, second)


def _coming_days(written: Written, first: date, today: date, *, is_next: bool) -> set[date]:
    if not written.numbers:
        if written.weekday is None:
            return {first}
        first = today + timedelta(days=1) if is_next else first
        return {first + timedelta(days=(written.weekday - first.weekday()) % 7)}
    days = written.days(range(today.year, today.year + 2))
    if written.has_year:  # 25.12.26 is not of 2025
        days = {day for day in days if 0 <= day.year - today.year <= 1} or set(sorted(days)[-1:])
    else:  # today's date at an hour that has passed is a slip, and not meant for next year
        days = {*{(e.month, e.day): e for e in sorted(days)[::-1] if e >= today}.values()}
    return _on_its_weekday(days, written)


def _on_its_weekday(days: Iterable[date], written: Written) -> set[date]:
    return {day for day in days if written.weekday in (None, day.weekday())}
