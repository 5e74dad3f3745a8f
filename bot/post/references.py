"""A letter's reference in its message, by which a retry finds what it has already sent.

The GM's copies show theirs, for the log and the debrief. Elsewhere it is written in characters
that take no room.
"""

import re

import discord

_UNSEEN = "\u200b\u200c\u200d\u2060"
_HIDDEN = re.compile(f"[{_UNSEEN}]{{32}}$")


def hidden(reference: str) -> str:
    return "".join(_UNSEEN[byte >> at & 3] for byte in reference.encode() for at in (6, 4, 2, 0))


def at_the_end_of(text: str) -> str:
    if not (found := _HIDDEN.search(text)):
        return text.rpartition(" ")[2]
    digits = "".join(str(_UNSEEN.index(char)) for char in found[0])
    return int(digits, 4).to_bytes(8).decode(errors="replace")


def without(text: str) -> str:
    return _HIDDEN.sub("", text)


def in_message(message: discord.Message) -> set[str]:
    footers = [embed.footer.text or "" for embed in message.embeds if embed.type == "rich"]
    return set(map(at_the_end_of, footers or [message.content]))
