"""The day of a log: what a date looks like in a file, and which days can be one."""

from datetime import date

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
_FIRST_YEAR = 1980  # of any chat room


def read(typed: str, today: date) -> date:
    day = dates.past_day(typed, today, "Give it in the `day` option as year-month-day")
    if day > today:
        raise Refusal(f"{dates.spelled(day)} is still to come: here it is {dates.spelled(today)}.")
    if day.year < _FIRST_YEAR:
        raise Refusal(
            f"The year {day.year} is of a calendar that I do not know. Export the chat as CSV or "
            "JSON, or give its one day in the `day` option."
        )
    return day
