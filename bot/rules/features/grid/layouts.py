"""A grid as people type it."""

import re

from bot.rules.features.grid import terrain
from bot.rules.features.grid.squares import LONGEST_SIDE
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.reading import tidy
from bot.rules.kernel.text import count, echo

_ALSO_TYPED = str.maketrans("·•d0c*█■w|", "..+ooo####")
_ROW_ENDS = ("\\n", "/", ";", ",", " ", "|")  # the first of them that a lone line holds


def read(typed: str) -> list[str]:
    """A line for each row. A command's option has no lines, so spaces or "/" part them too."""
    lines = [tidy(line).strip("`") for line in typed.replace("。", ".").splitlines()]
    lines = [line for line in lines if line.strip()]
    if len(lines) == 1:
        ends = next((each for each in _ROW_ENDS if each in lines[0]), " ")
        lines = lines[0].split(ends)
    rows = [_squares(line).lower().translate(_ALSO_TYPED) for line in lines]
    rows = [row for row in rows if row]
    if not rows:
        raise Refusal(f"A layout has a line for each row, with {terrain.KEY}.")
    if max(len(rows), *map(len, rows)) > LONGEST_SIDE:
        raise Refusal(f"A map is {LONGEST_SIDE} squares wide and long at most.")
    for number, row in enumerate(rows, 1):
        if strange := next((sign for sign in row if sign not in terrain.DRAWABLE.values()), None):
            raise Refusal(f"Row {number} has {echo(strange)}. I know {terrain.KEY}.")
        if len(row) != len(rows[0]):
            raise Refusal(
                f"Row {number} has {count(len(row), 'square')}, and the first has {len(rows[0])}. "
                "Every row is equally long."
            )
    return rows


def _squares(line: str) -> str:
    """A sign that stands between every two squares only parts them, as in a table."""
    row = "".join(line.split()).rstrip("/;,")
    parted = re.fullmatch(r"[,;|]?[^,;|]([,;|])(?:[^,;|]\1)+[^,;|]\1?", row)
    return row.replace(parted[1], "") if parted else row


def blank(columns: int, rows: int) -> list[str]:
    return [terrain.FLOOR * columns] * rows
