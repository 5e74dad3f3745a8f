"""A saved chat, whatever its layout."""

import re
from dataclasses import dataclass, field
from datetime import datetime

from bot.rules.clandestine.stalking_logs.days import DATE

TIME = r"\d{1,2}[:.]\d\d(?::\d\d)?(?: ?[ap]\.?m\.?)?"
STAMP = rf"(?:(?:today|yesterday)(?: at|,)? {TIME}|{DATE}(?:(?:,? at |,? |t){TIME}z?)?|{TIME})"
LONGEST_HEADER = 160
_DATE = re.compile(rf"(?<!\d){DATE}(?!\d)", re.IGNORECASE)
_TIME = re.compile(rf"(?<![\d.:]){TIME}", re.IGNORECASE)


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
