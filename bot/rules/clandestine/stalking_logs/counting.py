"""Which lines of a stalking log count, and when two logs are really one."""

import hashlib
import re
from collections.abc import Collection, Iterable

from bot.api import fold, tidy

_BUBBLE_MARK = re.compile(r"(\(\(|\)\))")
_AWAY = re.compile(r"(?:afk|brb|bbl)+")
_DICE = re.compile(
    r"(?:online ?host ?: ?)?.{1,80} rolled \d+ \d+[- ]sided (?:dice|die)\b.*"
    r"|//roll\b.*|[/!](?:roll|r) \d*d\d.*"
    r"|(?:pk[;!]|tul!) ?[a-z]+\b.*",  # and commands to a proxy bot
    re.IGNORECASE,
)


def counted_lines(message: str) -> list[str]:
    """The lines in which a character moves or speaks."""
    lines = map(tidy, _in_character("\n".join(map(tidy, message.splitlines()))).splitlines())
    return [
        line
        for line in lines
        if line and not _AWAY.fullmatch(fold(line)) and not _DICE.fullmatch(line)
    ]


def fingerprints(lines: Iterable[str]) -> list[str]:
    """They survive a change of case, spacing, punctuation, order or layout."""
    return sorted({hashlib.sha256(fold(line).encode()).hexdigest()[:10] for line in lines})


def is_same_log(one: set[str], other: Collection[str]) -> bool:
    """Most of the shorter is in the longer, so padding or trimming a log does not renew it."""
    return 2 * len(one.intersection(other)) > min(len(one), len(other))


def _in_character(message: str) -> str:
    """A bubble that is never closed runs to the end of its message."""
    kept, depth = [], 0
    for piece in _BUBBLE_MARK.split(message):
        if piece == "((":
            depth += 1
        elif piece == "))" and depth:
            depth -= 1
            kept.append("\0")
        elif not depth:
            kept.append(piece)
    return re.sub(r"\x00\)*", "", "".join(kept))  # as in "((back soon :)))"
