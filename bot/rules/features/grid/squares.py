"""Squares and areas by their names, such as C4 and C4–F9."""

import re
from collections.abc import Collection, Iterator
from string import ascii_uppercase
from typing import Annotated, NamedTuple, TypeAlias

from pydantic import Field

from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.reading import tidy
from bot.rules.kernel.text import echo

__all__ = ["STEPS", "corners", "is_area", "parse", "read"]
LONGEST_SIDE = 40
Name: TypeAlias = Annotated[str, Field(pattern=r"^[A-Z]{1,2}[1-9][0-9]?$")]
_SQUARE = r"([a-z]{1,2}) ?[-,]? ?0?([1-9][0-9]?)"
_AREA = re.compile(rf"[ ,;]*(?:and )?{_SQUARE}(?: ?(?:[-:]+|\.\.+|to) ?{_SQUARE})?(?![0-9])[ ,;.]*")


class Square(NamedTuple):
    column: int  # from 0, as is the row
    row: int

    def __str__(self) -> str:
        return f"{column_name(self.column)}{self.row + 1}"

    def shifted(self, columns: int, rows: int) -> "Square":
        return Square(self.column + columns, self.row + rows)

    def distance(self, other: "Square") -> int:
        """In squares. A diagonal counts as one."""
        return max(abs(self.column - other.column), abs(self.row - other.row))

    def spread(self, other: "Square") -> int:
        """The square of the true distance, to choose between equal ones."""
        return (self.column - other.column) ** 2 + (self.row - other.row) ** 2

    def neighbours(self) -> Iterator["Square"]:
        return (self.shifted(*step) for step in STEPS)


STEPS = ((0, -1), (1, 0), (0, 1), (-1, 0), (1, -1), (1, 1), (-1, 1), (-1, -1))


def column_name(column: int) -> str:
    lead, last = divmod(column, 26)
    return (ascii_uppercase[lead - 1] if lead else "") + ascii_uppercase[last]


def parse(typed: str) -> Square | None:
    text = tidy(typed).lower().strip(" .()\"'")
    if found := re.fullmatch(_SQUARE, text):
        return _square(found[1], found[2])
    backwards = re.fullmatch(r"([1-9][0-9]?) ?[-,]? ?([a-z]{1,2})", text)
    return _square(backwards[2], backwards[1]) if backwards else None


def read(typed: str) -> Square:
    square = parse(typed)
    if square is None:
        raise Refusal(f"A square is a column and a row, such as C4, not {echo(typed)}.")
    return square


def is_area(typed: str) -> bool:
    return bool(tidy(typed)) and not _AREA.sub("", tidy(typed).lower())


def corners(typed: str) -> list[tuple[Square, Square]]:
    """The areas in a list such as "C4, D1-F9"."""
    if not is_area(typed):
        raise Refusal(f"Name squares such as C4, or areas such as C4-F9, not {echo(typed)}.")
    return [
        (_square(a, b), _square(c or a, d or b))
        for a, b, c, d in _AREA.findall(tidy(typed).lower())
    ]


def between(one: Square, other: Square) -> list[Square]:
    """The rectangle with these corners."""
    (left, right), (top, bottom) = (sorted(pair) for pair in zip(one, other, strict=True))
    return [Square(c, r) for r in range(top, bottom + 1) for c in range(left, right + 1)]


def as_areas(squares: Collection[Square]) -> list[str]:
    """As few rectangles as come easily, in reading order."""
    left, found = set(squares), []
    for first in sorted(squares, key=lambda square: square[::-1]):
        if first not in left:
            continue
        last = first
        while last.shifted(1, 0) in left:
            last = last.shifted(1, 0)
        while left.issuperset(between(Square(first.column, last.row + 1), last.shifted(0, 1))):
            last = last.shifted(0, 1)
        left.difference_update(between(first, last))
        found.append(str(first) if first == last else f"{first}–{last}")
    return found


def _square(letters: str, digits: str) -> Square:
    *lead, last = (ascii_uppercase.index(letter) for letter in letters.upper())
    return Square((lead[0] + 1) * 26 + last if lead else last, int(digits) - 1)
