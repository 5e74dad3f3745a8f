"""Reading a saved chat: lines of `Name: text`, or text copied from Discord."""

import re
from dataclasses import dataclass, field

from bot.rules.clandestine.stalking_logs.days import DATE
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.reading import file_text, tidy

LARGEST_FILE = 500_000
_TIME = r"\d{1,2}[:.]\d\d(?::\d\d)?(?: ?[ap]\.?m\.?)?"
_STAMP = rf"(?:(?:today|yesterday)(?: at|,)? {_TIME}|{DATE}(?:(?:,? at |,? |t){_TIME}z?)?|{_TIME})"
_BRACKETED = rf"[\[(] ?{_STAMP} ?[\])]"
_NAME = r"(?P<name>[^:]{1,80}?)"


def _pattern(*spellings: str) -> list[re.Pattern[str]]:
    return [re.compile(spelling, re.IGNORECASE) for spelling in spellings]


# Patterns see tidied lines, in which every dash is a hyphen.
_HEADERS = _pattern(
    rf"(?:{_NAME} ?)?(?<![^ ])--? ?{_STAMP}",
    rf"{_NAME} ?(?:today|yesterday) at {_TIME}",
    rf"\[{DATE},? {_TIME}\] {_NAME}",
)
_SAYINGS = _pattern(
    rf"(?:{_BRACKETED} ?|{_STAMP} (?:- )?)?<(?P<name>[^<>]{{1,80}})> ?(?P<text>.*)",
    rf"(?:{_BRACKETED} ?|{_STAMP} (?:- )?)?{_NAME} ?(?:{_BRACKETED} ?)?:(?!//)(?P<text>.*)",
)
(_DIVIDER,) = _pattern(rf"[-=*#_ ]*+(?:{_BRACKETED}|{_STAMP})?[-=*#_ ]*")
(_BADGE,) = _pattern(r"app|bot|op|role icon,.*")
(_DATE,) = _pattern(rf"(?<!\d){DATE}(?!\d)")
# A terminal's and IRC's codes for colour and emphasis, which would hide a name from the patterns.
_FORMATTING = re.compile(
    r"\x1b\[[\d;]{0,20}m|\x03(?:\d\d?(?:,\d\d?)?)?|[\x02\x0f\x16\x1d\x1f\ufeff]"
)
_LONGEST_HEADER = 160
_EDGE = 5  # lines


@dataclass
class Message:
    name: str
    lines: list[str] = field(default_factory=list)


@dataclass
class Chat:
    messages: list[Message] = field(default_factory=list)
    day: str = ""  # the first date that it gives, as spelled there

    def note_day(self, text: str) -> None:
        if not self.day and (found := _DATE.search(text[:_LONGEST_HEADER])):
            self.day = found[0]


def read(data: bytes) -> Chat:
    if len(data) > LARGEST_FILE:
        raise Refusal(f"A log is {LARGEST_FILE // 1000} kB at most. Upload one day's scene.")
    text = file_text(data)
    if (data and not text) or "\0" in text or data.startswith((b"%PDF", b"{\\rtf")):
        raise Refusal("That is not a text file. Save the log as plain text (.txt).")
    chat = parse(text)
    if not chat.messages:
        raise Refusal(
            "I found nobody speaking in that file. I read lines of `Name: text`, and text "
            "copied from Discord with the name and time above each message."
        )
    return chat


def parse(text: str) -> Chat:
    lines = [line.strip() for line in _FORMATTING.sub("", text).splitlines() if tidy(line)]
    headers = [_match(_HEADERS, tidy(line)[: _LONGEST_HEADER + 1]) for line in lines]
    # A title such as "Tavern - 2026-03-14" looks like a header too, but stands at one end.
    if any(headers[_EDGE:-_EDGE] if len(lines) > 4 * _EDGE else headers[1:]):
        return _under_headers(lines, headers)
    return _name_by_name(lines)


def _under_headers(lines: list[str], headers: list[re.Match[str] | None]) -> Chat:
    chat = Chat()
    block: list[str] = []  # the lines since the last header
    for line, header in zip(lines, headers, strict=True):
        if header:
            name = header["name"] or ""
            # A badge or a role's icon pushes the name up to a line of its own.
            while block and (not name or _BADGE.fullmatch(name)):
                name = tidy(block.pop())
            chat.note_day(header[0])
            chat.messages.append(Message(re.sub(r" ?\[.{1,4}\],?$", "", name), block := []))
        elif _DIVIDER.fullmatch(tidy(line)[:_LONGEST_HEADER]):
            chat.note_day(tidy(line))
        else:
            if not chat.messages:
                chat.note_day(tidy(line))
            if said := line.removesuffix("(edited)").strip():
                block.append(said)
    return chat


def _name_by_name(lines: list[str]) -> Chat:
    chat = Chat()
    for line in lines:
        tidied = tidy(line)
        if _DIVIDER.fullmatch(tidied[:_LONGEST_HEADER]):
            chat.note_day(tidied)
        elif saying := _match(_SAYINGS, tidied):
            is_dateline = saying["name"].lower() in ("date", "day")
            chat.note_day(tidied if is_dateline else tidied[: saying.start("text")])
            chat.messages.append(Message(saying["name"], [_as_written(line, saying)]))
        elif chat.messages:
            chat.messages[-1].lines.append(line)
        else:
            chat.note_day(tidied)
    return chat


def _as_written(line: str, saying: re.Match[str]) -> str:
    """The words after the name, with the punctuation that they had before the line was tidied."""
    opening = saying.string[: saying.start("text")].strip()
    for mark in re.finditer("[:：>]", line[:_LONGEST_HEADER]):
        if tidy(line[: mark.end()]) == opening:
            return line[mark.end() :].strip()
    return saying["text"].strip()


def _match(patterns: list[re.Pattern[str]], line: str) -> re.Match[str] | None:
    return next(filter(None, (pattern.fullmatch(line) for pattern in patterns)), None)
