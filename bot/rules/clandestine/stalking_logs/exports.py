"""Reading DiscordChatExporter's text, CSV and JSON. The first two give None for other layouts."""

import csv
import json
import re
from contextlib import suppress
from datetime import datetime
from io import StringIO
from typing import Any

from bot.api import Refusal, fold, tidy
from bot.rules.clandestine.stalking_logs import languages
from bot.rules.clandestine.stalking_logs.chat import (
    DATE,
    LONGEST_HEADER,
    TIME,
    Chat,
    Message,
    date_in,
    time_in,
)
from bot.rules.clandestine.stalking_logs.proxies import without_reply

_HEADER = re.compile(
    rf"\[(?P<stamp>{DATE},? {TIME})\] (?P<name>.{{1,85}}?)(?: \(pinned\))?", re.IGNORECASE
)
_SECTION = re.compile(r"\{(attachments|embed|stickers|reactions|forwarded message)\}|={30,}", re.I)
_SYSTEM = re.compile(
    r"(Pinned a message|Started a thread|Joined the server)\.|Changed the channel name[.:].*"
)
_COLUMN = r'"? ?(?:author ?id|author|date|content|attachments|reactions) ?"?'
_COLUMNS = re.compile(rf"^.{{0,40}}?{_COLUMN}([,;\t|]) ?{_COLUMN}\1", re.IGNORECASE | re.MULTILINE)
_TAG = re.compile(r"#\d{4}$")  # as in "Kestrel#0000", which every webhook has


def from_text(lines: list[str]) -> Chat | None:
    """Whatever follows a message's words, such as its reactions, is no part of them."""
    headers = [_HEADER.fullmatch(tidy(line[:LONGEST_HEADER])) for line in lines]
    names = [header["name"] for header in headers if header]
    # "[14/03/2026 21:14] Kestrel: Hello" is another layout.
    if 2 * sum(":" not in name and "<" not in name for name in names) <= len(names):
        return None
    posts: list[tuple[re.Match[str], list[str]]] = []
    words: list[str] = []
    for line, header in zip(lines, headers, strict=True):
        if header:
            posts.append((header, words := []))
        elif _SECTION.fullmatch(line):
            words = []
        else:
            words.append(line)
    return _chat([_message(each["name"], each["stamp"], "\n".join(said)) for each, said in posts])


def from_csv(text: str) -> Chat | None:
    header = _COLUMNS.search(text[:2000])
    if header is None:
        return None
    rows = csv.reader(StringIO(text[header.start() :]), delimiter=header[1])
    messages = []
    try:
        columns = [fold(name) for name in next(rows)]
        if lacking := [name for name in ("Author", "Content") if fold(name) not in columns]:
            raise Refusal(f"That CSV file has no {lacking[0]} column. Export it again.")
        for row in (dict(zip(columns, cells, strict=False)) for cells in rows):
            if (name := row.get("author", "").strip()) and "content" in row:
                stamp, account = row.get("date", ""), row.get("authorid", "")
                messages.append(_message(name, stamp, row["content"], account))
    except csv.Error as error:
        raise Refusal(
            f"That CSV file is damaged at row {rows.line_num}. Export it again."
        ) from error
    return _chat(messages)


def from_json(text: str) -> Chat:
    try:
        posts = json.loads(text)["messages"]
        spoken = (post for post in posts if fold(post.get("type", "")) in ("", "default", "reply"))
        return _chat(list(map(_from_object, spoken)))
    except json.JSONDecodeError as error:
        raise Refusal(
            f"That JSON file is damaged at line {error.lineno}. Export it again."
        ) from error
    except (LookupError, TypeError, AttributeError, ValueError, RecursionError) as error:
        raise Refusal(
            "That JSON is not DiscordChatExporter's: I need `messages`, each with its `author`, "
            "`timestamp` and `content`."
        ) from error


def _from_object(post: Any) -> Message:
    author = post["author"]
    name = author.get("nickname") or author["name"]
    message = _message(name, post["timestamp"], post["content"] or "", str(author.get("id")))
    message.username = tidy(author["name"])
    return message


def _message(name: str, stamp: str, text: str, account: str = "") -> Message:
    said = "" if _SYSTEM.fullmatch(text.strip()) else without_reply(text)
    lines = [line.strip() for line in said.splitlines() if line.strip()]
    stamp = tidy(stamp)
    stamp = stamp if "T" in stamp else languages.in_english(stamp) or stamp  # but for ISO's form
    message = Message(_TAG.sub("", tidy(name)), lines, date_in(stamp) or stamp, time_in(stamp))
    with suppress(ValueError):
        if (at := datetime.fromisoformat(stamp)).tzinfo and 1 < at.year < 9999:
            message.at = at
    if re.fullmatch(r"[0-9]{1,20}", account.strip()):  # a spreadsheet may have made it 1.2E+17
        message.account = int(account)
    return message


def _chat(messages: list[Message]) -> Chat:
    return Chat(messages, next((each.day for each in messages if each.day), ""))
