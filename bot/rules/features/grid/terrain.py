"""What can stand on a square, and a grid of it."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import lru_cache
from typing import TypeAlias

from bot.rules.features.grid import squares
from bot.rules.features.grid.squares import Square
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.reading import fold

__all__ = ["Cover"]
Edge: TypeAlias = tuple[Square, Square]  # a square, and the one east or south of it


class Cover(IntEnum):
    NONE = 0
    LIGHT = 1
    HEAVY = 2


@dataclass(frozen=True)
class Terrain:
    name: str
    cost: int | None = 1  # squares of movement to enter it; None if nobody can
    blocks_fire: bool = False
    cover: Cover = Cover.NONE


FLOOR, WALL, DOOR, OPEN_DOOR, START, UNKNOWN = ".#+_@?"
LIGHT_COVER, HEAVY_COVER, WINDOW, ROUGH = "ox=~"
TERRAIN = {
    FLOOR: Terrain("floor"),
    WALL: Terrain("wall", None, blocks_fire=True),
    DOOR: Terrain("closed door", 2, blocks_fire=True),
    OPEN_DOOR: Terrain("open door"),
    LIGHT_COVER: Terrain("light cover", 2, cover=Cover.LIGHT),
    HEAVY_COVER: Terrain("heavy cover", None, cover=Cover.HEAVY),
    WINDOW: Terrain("window", None, cover=Cover.LIGHT),
    ROUGH: Terrain("rough ground", 2),
    START: Terrain("starting square"),
    # Dear, so that a route keeps to known ground where it can.
    UNKNOWN: Terrain("unrevealed", 1000, blocks_fire=True),
}
DRAWABLE = {terrain.name: sign for sign, terrain in TERRAIN.items() if sign != UNKNOWN}
KEY = ", ".join(f"`{sign}` {name}" for name, sign in DRAWABLE.items())


@dataclass(frozen=True)
class Grid:
    rows: Sequence[str]
    walls: frozenset[Edge] = frozenset()  # thin ones, which stand between squares

    def __hash__(self) -> int:
        return hash((tuple(self.rows), self.walls))

    @property
    def last(self) -> Square:
        return Square(len(self.rows[0]) - 1, len(self.rows) - 1)

    def __contains__(self, square: Square) -> bool:
        return 0 <= square.row < len(self.rows) and 0 <= square.column < len(self.rows[0])

    def __iter__(self) -> Iterator[Square]:
        return iter(squares.between(Square(0, 0), self.last))

    def sign(self, square: Square) -> str:
        """All beyond the edge is wall."""
        return self.rows[square.row][square.column] if square in self else WALL

    def __getitem__(self, square: Square) -> Terrain:
        return TERRAIN[self.sign(square)]

    def parts(self, one: Square, other: Square) -> bool:
        """Whether a step between neighbours would cross a thin wall, or cut its corner."""
        return bool(self.walls) and (one, other) in _barred(self.walls)

    def having(self, signs: str) -> list[Square]:
        return [
            Square(column, row)
            for row, line in enumerate(self.rows)
            for column, sign in enumerate(line)
            if sign in signs
        ]

    def painted(self, area: Collection[Square], sign: str) -> "Grid":
        cells = [list(line) for line in self.rows]
        for square in area:
            cells[square.row][square.column] = sign
        return Grid(["".join(line) for line in cells], self.walls)

    def checked(self, square: Square) -> Square:
        if square not in self:
            raise Refusal(f"{square} is off the map, which runs from A1 to {self.last}.")
        return square

    def area(self, typed: str) -> list[Square]:
        """Squares and rectangles, or "all"."""
        if fold(typed) in ("all", "everything", "everywhere"):
            return list(self)
        pairs = dict.fromkeys(squares.corners(typed))
        found = (s for pair in pairs for s in squares.between(*map(self.checked, pair)))
        return list(dict.fromkeys(found))


@lru_cache(maxsize=8)
def _barred(walls: frozenset[Edge]) -> frozenset[tuple[Square, Square]]:
    steps = set()
    for edge in walls:
        along = (0, 1) if edge[0].row == edge[1].row else (1, 0)
        for one, other in (edge, edge[::-1]):
            for way in (-1, 0, 1):
                beyond = other.shifted(way * along[0], way * along[1])
                steps |= {(one, beyond), (beyond, one)}
    return frozenset(steps)
