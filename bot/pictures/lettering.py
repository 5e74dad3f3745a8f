"""People's words in a picture. What cannot be drawn whole gets a number, and a line in a key."""

import re
import textwrap
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

from bot.pictures.canvas import font
from bot.rules.kernel.text import one_line

_FIGURE = re.compile(r" \S{0,2}\d\S{0,5}$")  # such as " (5)" or " ×12", at the end
_NUMBERED = re.compile(r"\[\d+\]")
_LONGEST = 200


@dataclass(frozen=True)
class Box:
    width: int  # in characters
    lines: int

    def wrap(self, text: str) -> list[str]:
        return textwrap.wrap(_composed(text[:_LONGEST]), self.width)


class Key:
    def __init__(self, texts: Iterable[tuple[str, Box]]) -> None:
        unfit = dict.fromkeys(text for text, box in texts if not _fits(text, box))
        self._numbers = {text: number for number, text in enumerate(unfit, 1)}

    def entries(self) -> list[str]:
        return [f"[{number}] {one_line(text)}" for text, number in self._numbers.items()]

    def drawn(self, text: str, box: Box) -> str:
        """Its number, as much of it as can be drawn, and always the figure that it ends in."""
        if text not in self._numbers:
            return "\n".join(box.wrap(text))
        rest = one_line("".join(filter(_has_glyph, _composed(text))))
        figure = found[0] if (found := _FIGURE.search(f" {rest}")) else ""
        words = f" {rest}".removesuffix(figure)[: box.width * box.lines].split()
        for kept in range(len(words), -1, -1):
            start = " ".join([f"[{self._numbers[text]}]", *words[:kept]])
            lines = box.wrap(f"{start}{'…' if kept < len(words) else ''}{figure}")
            if len(lines) <= box.lines:
                break
        return "\n".join(lines)


def _composed(text: str) -> str:
    return unicodedata.normalize("NFC", one_line(text))


def _fits(text: str, box: Box) -> bool:
    """A text that only looks like a number of the key must not pass for one."""
    is_short = len(text) <= _LONGEST and len(box.wrap(text)) <= box.lines
    return is_short and all(map(_has_glyph, _composed(text))) and not _NUMBERED.match(text)


@lru_cache(maxsize=4096)
def _has_glyph(letter: str) -> bool:
    """The font has Latin, Greek and Cyrillic, and draws the same box for all else."""
    if letter.isascii():
        return letter.isprintable()
    face = font(20)
    return bytes(face.getmask(letter)) != bytes(face.getmask("\U0010ffff"))
