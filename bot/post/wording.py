"""A message's text as Discord shows it: its line for a lock screen, its plain form, its links."""

import re
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field, replace

from bot.engine import pages
from bot.rules.kernel.authors import unsigned
from bot.rules.kernel.notices import Notice
from bot.rules.kernel.text import one_line, plain, shorten

LONGEST_LINE = 120
_ACCOUNT = re.compile(r"(?<!\\)<@!?(\d{1,20})>")
_COMMAND = re.compile(r"(?<![\\`])`/([a-z][^`\n]*)`")


@dataclass
class Links:
    """What only the running bot knows: its commands' ids, and people's names."""

    name_of: Callable[[int], str | None] = lambda _user_id: None
    command_ids: Mapping[str, int] = field(default_factory=dict)  # of top-level commands
    commands: Collection[str] = ()  # whole names, such as "spy attack"

    def dress(self, notice: Notice) -> Notice:
        """Commands can be tapped and mentions are named, wherever there is room for it."""
        dressed = replace(
            notice,
            text=self._text(notice.text, pages.LONGEST_TEXT),
            fields=[(name, self._text(text, pages.LONGEST_FIELD)) for name, text in notice.fields],
        )
        return dressed if pages.size(dressed) <= pages.ROOM else notice

    def line(self, notice: Notice) -> str:
        """What the message is, without what anyone wrote in it."""
        if notice.cover:
            return notice.cover
        own = (line for line in unsigned(notice.text).splitlines() if not line.startswith(">"))
        text = one_line(unsigned(notice.title)) or next(filter(str.strip, own), "") or "A message"
        text = _ACCOUNT.sub(lambda found: self._name(found) or "Someone", text)
        text = re.sub(r"(?<!\\)(\*\*|~~)|\s?\(<t:\d+:R>\)", "", text).replace("://", ":\u200b//")
        return re.sub(r"<[^>]*…$", "…", shorten(text, LONGEST_LINE))

    def _text(self, text: str, limit: int) -> str:
        def dressed(line: str) -> str:
            if line.startswith(">"):  # someone's own words
                return line
            return _ACCOUNT.sub(self._named, _COMMAND.sub(self._tappable, line))

        new = "\n".join(map(dressed, unsigned(text).split("\n")))
        return new if len(new) <= limit else text

    def _name(self, account: re.Match[str]) -> str:
        return plain(self.name_of(int(account[1])) or "")

    def _named(self, account: re.Match[str]) -> str:
        """In an embed, a client that has not seen someone shows only their ID."""
        name = self._name(account)
        return f"{account[0]} (@\u200b{name})" if name else account[0]

    def _tappable(self, found: re.Match[str]) -> str:
        words = found[1].split(" ")
        for length in range(min(len(words), 3), 0, -1):
            name, rest = " ".join(words[:length]), " ".join(words[length:])
            if name in self.commands and words[0] in self.command_ids:
                return f"</{name}:{self.command_ids[words[0]]}>" + (f" `{rest}`" if rest else "")
        return found[0]


def as_text(notice: Notice, heading: str = "", footer: str = "") -> str:
    parts = [
        heading and f"*{plain(heading)}*",
        notice.title and f"**{notice.title}**",
        pages.flattened(notice),
        footer and f"-# {plain(footer)}",
    ]
    return unsigned("\n".join(filter(None, parts)))
