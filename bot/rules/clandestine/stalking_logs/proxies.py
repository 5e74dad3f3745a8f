"""Pairing a proxy bot's post with the message that it replaces.

Tupperbox and PluralKit post a member's message again by webhook, without its brackets, and then
delete it. One message can become several posts. The posts name no member, so only their words
can tell whose they are.
"""

import re
from collections import deque
from dataclasses import dataclass
from datetime import datetime, timedelta

PATIENCE = timedelta(seconds=30)  # from an original to its copy and its deletion
_MOST_COPIES = 200
_LEAST_SHARE = 0.6  # of a copy's text; mentions and dice blocks are rewritten
_REPLY = re.compile(r"\A(?:>.*\n)+(?:.*\[jump\]\(.*(?:\n|\Z))?", re.IGNORECASE)


@dataclass
class Original:
    message_id: int
    user_id: int
    room_id: int
    at: datetime
    uncopied: str


class Originals:
    """The last half minute's plain messages. They are never stored."""

    def __init__(self) -> None:
        self._recent: dict[int, Original] = {}

    def add(self, message_id: int, user_id: int, room_id: int, at: datetime, text: str) -> None:
        while self._recent and at - (oldest := next(iter(self._recent.values()))).at > PATIENCE:
            del self._recent[oldest.message_id]
        self._recent[message_id] = Original(message_id, user_id, room_id, at, text.casefold())

    def get(self, message_id: int, now: datetime) -> Original | None:
        found = self._recent.get(message_id)
        return found if found and now - found.at <= PATIENCE else None

    def copied_by(self, room_id: int, at: datetime, text: str) -> Original | None:
        """The newest that fits, so that echoing someone's words does not pass for them."""
        for original in reversed(self._recent.values()):
            is_near = original.room_id == room_id and timedelta() <= at - original.at <= PATIENCE
            if is_near and (rest := _without_copy(original.uncopied, text)) is not None:
                original.uncopied = rest
                return original
        return None


class Copies:
    """Who wrote the last proxied posts, since one posted again under a new name has no original."""

    def __init__(self) -> None:
        self._recent: deque[tuple[int, str, int, int]] = deque(maxlen=_MOST_COPIES)

    def add(self, message_id: int, user_id: int, room_id: int, text: str) -> None:
        self._recent.appendleft((room_id, text, message_id, user_id))

    def repeated_by(self, room_id: int, text: str) -> tuple[int, int]:
        """The id and the writer of the newest with these very words, or zeros."""
        return next((each[2:] for each in self._recent if each[:2] == (room_id, text)), (0, 0))


def _without_copy(original: str, copy: str) -> str | None:
    """What is left of the original, or None if this is no copy of it."""
    rest, words, found = original.casefold(), copy.casefold().split(), 0
    for word in words:
        if word in rest:
            rest, found = rest.replace(word, " ", 1), found + len(word)
    return rest if found and found >= _LEAST_SHARE * sum(map(len, words)) else None


def without_reply(text: str) -> str:
    """A webhook cannot reply, so a proxy bot may quote and link the other message instead."""
    quoted = _REPLY.match(text)
    return text[quoted.end() :] if quoted and "discord.com/channels/" in quoted[0] else text
