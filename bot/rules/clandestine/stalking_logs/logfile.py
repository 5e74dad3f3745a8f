"""Reading a saved chat: an export, text copied from Discord, or lines of `Name: text`."""

import re
from collections import Counter
from collections.abc import Callable
from itertools import product

from bot.api import Refusal, reading, tidy
from bot.rules.clandestine.stalking_logs import copied, exports
from bot.rules.clandestine.stalking_logs.chat import (
    LONGEST_HEADER,
    STAMP,
    TIME,
    Chat,
    Message,
    date_in,
    time_in,
)

LARGEST_FILE = 1_000_000
LARGEST_JSON = 10_000_000  # most of which describes the authors
MOST_IN_A_FILE = 10_000  # messages
_JSON = re.compile(rb'\A\W{0,3}\s*\{\s*"|^ *"messages": \[', re.MULTILINE)
_BRACKETED = rf"[\[(] ?{STAMP} ?[\])]"
_OPENING = rf"(?:{_BRACKETED} ?|{STAMP} (?:- )?)?"
_NAME = r"(?P<name>[^:]{1,80}?)"


def _pattern(*spellings: str) -> list[re.Pattern[str]]:
    return [re.compile(spelling, re.IGNORECASE) for spelling in spellings]


# Patterns see tidied lines, in which every dash is a hyphen.
_HEADERS = _pattern(
    rf"(?:{_NAME} ?)?(?<![^ ])--? ?(?!(?-i:today|yesterday))(?P<stamp>{STAMP})",
    rf"{_NAME} ?(?P<stamp>(?-i:Today|Yesterday) at {TIME})",
)
_SAYINGS = _pattern(
    rf"{_OPENING}<(?P<name>[^<>]{{1,80}})> ?(?P<text>.*)",
    rf"{_OPENING}{_NAME} ?(?:{_BRACKETED} ?)?:(?!//|(?<=\d:)\d\d\b)(?P<text>.*)",
)
(_DIVIDER,) = _pattern(rf"[-=*#_ ]*+(?:{_BRACKETED} ?)?(?:{STAMP})?[-=*#_ ]*")
(_BADGE,) = _pattern(r"app|bot|op|role icon,.*")
# A terminal's and IRC's codes for colour and emphasis, which would hide a name from the patterns.
_FORMATTING = re.compile(
    r"\x1b\[[\d;]{0,20}m|\x03(?:\d\d?(?:,\d\d?)?)?|[\x02\x0f\x16\x1d\x1f\ufeff]"
)
_SERVER_TAG = re.compile(r"\[.{1,4}\],?$")
_DATELINES = ("date", "day")
_EDGE = 5  # lines


def _nobody(_name: str) -> bool:
    return False


def read(data: bytes, is_name: Callable[[str], bool] = _nobody) -> Chat:
    """For a worker thread. `is_name` knows the characters, which helps to find the headers."""
    is_json = bool(_JSON.search(data[:10_000].replace(b"\0", b"")))
    if len(data) > (LARGEST_JSON if is_json else LARGEST_FILE):
        raise Refusal(
            f"A log is {LARGEST_FILE // 10**6} MB at most, or {LARGEST_JSON // 10**6} MB of JSON. "
            "Export fewer days."
        )
    text, is_guessed = (reading.utf8_text(data), False) if is_json else reading.file_text(data)
    if (data and not text) or "\0" in text or data.startswith((b"%PDF", b"{\\rtf")):
        raise Refusal("That is not a text file. Save the log as plain text (.txt).")
    if re.match(r"\s*<(!doctype )?html", text, re.IGNORECASE):
        raise Refusal("That is a web page. Export the chat as TXT, CSV or JSON instead.")
    chat = exports.from_json(text) if is_json else parse(text, is_name)
    chat.is_guessed = is_guessed
    if not chat.messages:
        raise Refusal(
            "I found nobody speaking in that file. I read lines of `Name: text`, text copied "
            "from Discord with the name and time above each message, and DiscordChatExporter's "
            f"TXT, CSV and JSON. If you copied it in another language: {copied.IN_ENGLISH}"
        )
    if len(chat.messages) > MOST_IN_A_FILE:
        raise Refusal(f"A file holds {MOST_IN_A_FILE:,} messages at most. Export fewer days.")
    return chat


def parse(text: str, is_name: Callable[[str], bool] = _nobody) -> Chat:
    if exported := exports.from_csv(text):
        return exported
    lines = [line.strip() for line in _FORMATTING.sub("", text).splitlines() if tidy(line)]
    lines, is_foreign = copied.with_english_stamps(lines, is_name)
    if exported := exports.from_text(lines):
        return exported
    tidied = [tidy(line) for line in lines]
    headers = _headers(lines)
    # A title such as "Tavern - 2026-03-14" looks like a header too, but stands at one end.
    has_headers = any(headers[_EDGE:-_EDGE] if len(lines) > 4 * _EDGE else headers[1:])
    sayings = sum(
        not header and bool(_match(_SAYINGS, line))
        for line, header in zip(tidied, headers, strict=True)
    )
    if has_headers and (5 * sum(map(bool, headers)) > sayings or 3 * sayings < len(lines)):
        chat = _under_headers(lines, headers, is_name)
        copied.drop_labels(chat, is_foreign)
        return chat
    return _name_by_name(lines)


def _headers(lines: list[str]) -> list[re.Match[str] | None]:
    """A file keeps to one style, so a line in another is only something that somebody said."""
    found = [_match(_HEADERS, tidy(line)[: LONGEST_HEADER + 1]) for line in lines]
    styles = [each and (each.re, "—" in line) for each, line in zip(found, lines, strict=True)]
    uses = Counter(styles)
    usual = max(product(_HEADERS, (True, False)), key=uses.__getitem__)
    return [each if style == usual else None for each, style in zip(found, styles, strict=True)]


def _under_headers(
    lines: list[str], headers: list[re.Match[str] | None], is_name: Callable[[str], bool]
) -> Chat:
    chat = Chat()
    block: list[str] = []  # the lines since the last header
    headed = ""  # the date of a title or a divider, which a header without one goes by
    for line, header in zip(lines, headers, strict=True):
        if header:
            name, stamp = header["name"] or "", header["stamp"]
            # A badge or a role's icon pushes the name up to a line of its own.
            while block and (not name or _BADGE.fullmatch(name) or _SERVER_TAG.fullmatch(name)):
                name = tidy(block.pop())
            may_be_badge = not header["name"] or ", " in name  # in another language
            if may_be_badge and block and not is_name(name) and _is_only_name(block[-1], is_name):
                name = tidy(block.pop())
            chat.note_day(stamp)
            day = date_in(stamp) or ("yesterday" if stamp.lower().startswith("y") else "")
            if day:
                headed = "" if time_in(stamp) else day
            name = _SERVER_TAG.sub("", name).strip()
            chat.messages.append(
                Message(name, block := [], day or headed or "today", time_in(stamp))
            )
        elif _DIVIDER.fullmatch(tidy(line)[:LONGEST_HEADER]) or not chat.messages:
            chat.note_day(tidy(line))
            headed = date_in(tidy(line)) or headed
            if not chat.messages:
                block.append(line)
        else:
            block.append(line)
    return chat


def _is_only_name(line: str, is_name: Callable[[str], bool]) -> bool:
    return line[-1] not in ".,!?…*" and is_name(line)


def _name_by_name(lines: list[str]) -> Chat:
    chat, day = Chat(), ""
    for line in lines:
        tidied = tidy(line)
        saying = None if _DIVIDER.fullmatch(tidied[:LONGEST_HEADER]) else _match(_SAYINGS, tidied)
        if saying and saying["name"].lower() not in _DATELINES:
            opening = tidied[: saying.start("text")]
            day = date_in(opening) or day
            words = [_as_written(line, saying)]
            chat.messages.append(Message(saying["name"], words, day, time_in(opening)))
        elif saying or not chat.messages or _is_heading(tidied[:LONGEST_HEADER]):
            day = date_in(tidied) or day
        else:
            chat.messages[-1].lines.append(line)
        chat.note_day(day)
    return chat


def _is_heading(line: str) -> bool:
    title = _HEADERS[0].fullmatch(line)
    return bool(_DIVIDER.fullmatch(line) or (title and date_in(title["stamp"])))


def _as_written(line: str, saying: re.Match[str]) -> str:
    """The words after the name, with the punctuation that they had before the line was tidied."""
    opening = saying.string[: saying.start("text")].strip()
    for mark in re.finditer("[:：>]", line[:LONGEST_HEADER]):
        if tidy(line[: mark.end()]) == opening:
            return line[mark.end() :].strip()
    return saying["text"].strip()


def _match(patterns: list[re.Pattern[str]], line: str) -> re.Match[str] | None:
    return next(filter(None, (pattern.fullmatch(line) for pattern in patterns)), None)
