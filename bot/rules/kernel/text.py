"""Writing messages: people's words stay words, and numbers read the same everywhere."""

import re
from collections.abc import Iterable
from datetime import datetime
from fractions import Fraction

from bot.rules.kernel.authors import cut, unsigned

__all__ = ["money", "plain", "quote"]
QUOTE, FENCE, SPOILER_BARS = "> ", "```", "||"
_BLOCK = re.compile(r"\\.|(```|\|\|).+?\1", re.DOTALL)
_MARKUP = re.compile(r"[\\*_~`|\[\]<>#@]")
# Inside a quotation, emphasis is harmless. A loose fence and a disguised link are not.
_CODE_BLOCK = re.compile(r"(?<![`\\])(```(?=[^`]*[^`\s])[^`]+```)(?!`)")
_DISGUISED_LINK = re.compile(r"(?<=\])\(")
_ESCAPES_A_QUOTE = re.compile(r"`(?=``)|(?<=`)`|(?<=\])\(")
_DIRECTION_OVERRIDES = re.compile("[\u202a-\u202e\u2066-\u2069]")


def one_line(text: str) -> str:
    return " ".join(_DIRECTION_OVERRIDES.sub("", text).split())


def plain(text: str) -> str:
    """Someone's words, safe inside one of the bot's own lines."""
    return _MARKUP.sub(r"\\\g<0>", one_line(text))


def quote(text: str) -> str:
    """Someone's words as a block quotation, so that no line can pass for the bot's."""
    parts = _CODE_BLOCK.split(text.strip())
    for position, part in enumerate(parts):
        parts[position] = (_DISGUISED_LINK if position % 2 else _ESCAPES_A_QUOTE).sub(
            r"\\\g<0>", part
        )
    lines = "".join(parts).splitlines()
    return "\n".join(QUOTE + line for line in lines)


def unquoted(text: str) -> str:
    """A quotation's words, for a message that holds nothing else."""
    return "\n".join(line.removeprefix(QUOTE) for line in text.splitlines())


def shorten(text: str, limit: int) -> str:
    if len(unsigned(text)) <= limit:
        return text
    head, _ = cut(text, limit - 1)
    if SPOILER_BARS not in left_open(head, text):
        return head + "…"
    head, _ = cut(text, limit - 1 - len(SPOILER_BARS))
    return f"{head}…{SPOILER_BARS if SPOILER_BARS in left_open(head, text) else ''}"


def left_open(head: str, whole: str) -> list[str]:
    """The spoiler and the code block, outermost first, that a text's first part ends inside."""
    if "||" not in whole and FENCE not in whole:
        return []
    found, end, text = [], len(unsigned(head)), unsigned(whole)
    for block in _BLOCK.finditer(text):
        if block[1] and block.start() + len(block[1]) <= end < block.end() - 1:
            inner = text[block.start() + 2 : end], block[0][2:-2]
            found = [block[1], *(left_open(*inner) if block[1] == SPOILER_BARS else [])]
    return found


def echo(typed: str) -> str:
    """What someone typed, for repeating in a refusal."""
    return f"“{plain(shorten(typed, 60))}”"


def series(words: Iterable[str], last: str = "and") -> str:
    *others, final = list(words) or [""]
    return f"{', '.join(others)} {last} {final}" if others else final


def count(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def money(dollars: int) -> str:
    return f"{'−' if dollars < 0 else ''}${abs(dollars):,}"


def percent(chance: Fraction) -> str:
    """One decimal, with halves rounded up."""
    tenths = int(chance * 1000 + Fraction(1, 2))
    return f"{tenths // 10}.{tenths % 10}%"


def timestamp(moment: datetime, style: str = "f") -> str:
    """A real instant, which Discord shows in each reader's own time zone."""
    return f"<t:{int(moment.timestamp())}:{style}>"
