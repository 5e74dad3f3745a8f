"""People's words in a picture. What cannot be drawn whole gets a number, and a line in a key."""

import re
import textwrap
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache

from bot.rules.kernel.text import one_line

_FIGURE = re.compile(r" \S{0,2}\d\S{0,5}$")  # such as " (5)" or " ×12", at the end
_NUMBERED = re.compile(r"\[\d+\]")
_LONGEST = 200


@dataclass(frozen=True)
class Box:
    width: int  # in characters
    lines: int

    def wrap(self, text: str) -> list[str]:
        return textwrap.wrap(one_line(text[:_LONGEST]), self.width)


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
        rest = one_line("".join(filter(_has_glyph, one_line(text))))
        figure = found[0] if (found := _FIGURE.search(f" {rest}")) else ""
        words = f" {rest}".removesuffix(figure)[: box.width * box.lines].split()
        for kept in range(len(words), -1, -1):
            start = " ".join([f"[{self._numbers[text]}]", *words[:kept]])
            lines = box.wrap(f"{start}{'…' if kept < len(words) else ''}{figure}")
            if len(lines) <= box.lines:
                break
        return "\n".join(lines)


def _fits(text: str, box: Box) -> bool:
    """A text that only looks like a number of the key must not pass for one."""
    is_short = len(text) <= _LONGEST and len(box.wrap(text)) <= box.lines
    return is_short and all(map(_has_glyph, one_line(text))) and not _NUMBERED.match(text)


def _has_glyph(letter: str) -> bool:
    """Only the newest matplotlib lays out scripts that run from right to left."""
    if letter.isascii():
        return letter.isprintable()
    return ord(letter) in _letters() and unicodedata.bidirectional(letter) not in ("R", "AL")


@cache
def _letters() -> frozenset[int]:
    """Those of the font that comes with matplotlib, so that every host draws the same."""
    from matplotlib.font_manager import FontProperties, findfont, get_font

    faces = (FontProperties(family="DejaVu Sans", weight=weight) for weight in ("normal", "bold"))
    normal, bold = (frozenset(get_font(findfont(face)).get_charmap()) for face in faces)
    return normal & bold
