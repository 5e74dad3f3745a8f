"""A Universal VTT file, as Dungeondraft, DungeonFog and Arkenforge export it.

Its walls are lines, measured in squares. Two squares have a thin wall between them where a line
passes between their middles. A door takes up the square on one side of its line.
"""

import math
from base64 import b64decode
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Annotated

from pydantic import BaseModel, Field, ValidationError

from bot.rules.features.grid import layouts, terrain
from bot.rules.features.grid.squares import LONGEST_SIDE, STEPS, Square
from bot.rules.features.grid.terrain import Edge, Grid
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.notices import File
from bot.rules.kernel.reading import utf8_text
from bot.rules.kernel.text import echo

ENDINGS = (".dd2vtt", ".uvtt", ".df2vtt")
MOST_POINTS, MOST_DOORS = 50_000, 1000
_MIDDLE = complex(0.5003, 0.5007)  # just off it, since walls are often drawn right through it
_Figure = Annotated[float, Field(ge=-(10**6), le=10**6)]


class _Point(BaseModel):
    x: _Figure = 0
    y: _Figure = 0


class _Resolution(BaseModel):
    map_origin: _Point = _Point()
    map_size: _Point


class _Portal(BaseModel):
    bounds: tuple[_Point, _Point]
    closed: bool = True


class _Export(BaseModel):
    resolution: _Resolution
    line_of_sight: list[list[_Point]] | None = None
    objects_line_of_sight: list[list[_Point]] | None = None
    portals: list[_Portal] | None = None
    image: str | None = None


@dataclass(frozen=True)
class Imported:
    grid: Grid
    picture: File | None
    size: tuple[float, float]  # of the picture, in squares


def is_one(upload: File) -> bool:
    return upload.name.lower().endswith((*ENDINGS, ".json"))


def read(upload: File) -> Imported:
    export = _parsed(utf8_text(upload.data or b""))
    size, origin = export.resolution.map_size, export.resolution.map_origin
    wide, high = (math.ceil(round(each, 2)) for each in (size.x, size.y))
    if not (0 < wide <= LONGEST_SIDE and 0 < high <= LONGEST_SIDE):
        raise Refusal(
            f"That map is {wide} by {high} squares, and I take 1 to {LONGEST_SIDE} each way. "
            "Export a part of it."
        )
    lines = [*(export.line_of_sight or ()), *(export.objects_line_of_sight or ())]
    portals = export.portals or []

    def placed(points: Sequence[_Point]) -> list[complex]:
        return [complex(each.x - origin.x, each.y - origin.y) - _MIDDLE for each in points]

    if len(portals) > MOST_DOORS:
        raise Refusal(f"That map has over {MOST_DOORS:,} doors. Export a part of it.")
    grid = Grid(layouts.blank(wide, high))
    walls = {e for line in lines for ends in pairwise(placed(line)) for e in _cut(grid, *ends)}
    doorways = [_doorway(grid, walls, *placed(each.bounds)) for each in portals]
    boundary = walls.union(*doorways)
    walls = walls.difference(*doorways)
    signs = {each: terrain.WALL for each in grid if _sides(each) <= walls}  # as a pillar is

    def narrowness(side: list[Square]) -> int:
        shut = (e in boundary or not all(s in grid for s in e) for at in side for e in _sides(at))
        return sum(shut) + 4 * sum(at in signs for at in side)

    for portal, edges in zip(portals, doorways, strict=True):
        # On the roomier side, so that it does not stand in a corridor's way.
        door = min(([edge[side] for edge in edges] for side in (0, 1)), key=narrowness)
        signs |= dict.fromkeys(door, terrain.DOOR if portal.closed else terrain.OPEN_DOOR)
    rows = [
        "".join(signs.get(Square(c, r), terrain.FLOOR) for c in range(wide)) for r in range(high)
    ]
    return Imported(Grid(rows, frozenset(walls)), _picture(export), (size.x, size.y))


def _parsed(text: str) -> _Export:
    # Counted first, since each point takes far more memory as a model than as text.
    if text.count("{") > MOST_POINTS:
        raise Refusal(
            f"That map has over {MOST_POINTS:,} points in its walls. Export a part of it."
        )
    try:
        return _Export.model_validate_json(text)
    except ValidationError as error:
        first = error.errors()[0]
        where = f" at {echo('.'.join(map(str, first['loc'])))}" if first["loc"] else ""
        raise Refusal(
            f"I cannot read that as a Universal VTT map{where}: {first['msg']}. Export it again."
        ) from None


def _picture(export: _Export) -> File | None:
    try:
        data = b64decode((export.image or "").rpartition(",")[2])
    except ValueError:
        raise Refusal("The picture inside that map is damaged. Export it again.") from None
    return File.of("picture", data) if data else None


def _cut(grid: Grid, start: complex, end: complex) -> Iterator[Edge]:
    """The edges that a line stands on. The middle of each square is at whole numbers here."""
    last = grid.last
    for column, row in _crossings(start.real, start.imag, end.real, end.imag, *last):
        yield Square(column, row), Square(column + 1, row)
    for row, column in _crossings(start.imag, start.real, end.imag, end.real, *last[::-1]):
        yield Square(column, row), Square(column, row + 1)


def _crossings(
    x1: float, y1: float, x2: float, y2: float, last_x: int, last_y: int
) -> Iterator[tuple[int, int]]:
    """Each whole y that a line passes, with the whole x just before that point."""
    for y in range(max(math.ceil(min(y1, y2)), 0), min(math.ceil(max(y1, y2)), last_y + 1)):
        if 0 <= (x := math.floor(x1 + (x2 - x1) * (y - y1) / (y2 - y1))) < last_x:
            yield x, y


def _doorway(grid: Grid, walls: set[Edge], start: complex, end: complex) -> list[Edge]:
    """A narrow door may lie between no two middles. It then opens the nearest wall."""
    if edges := list(_cut(grid, start, end)):
        return edges
    middle = (start + end) / 2
    near = _sides(Square(math.floor(middle.real), math.floor(middle.imag)))
    near |= _sides(Square(math.ceil(middle.real), math.ceil(middle.imag)))
    gaps = {e: abs((complex(*e[0]) + complex(*e[1])) / 2 - middle) for e in near & walls}
    return sorted((e for e in gaps if gaps[e] < 0.75), key=lambda e: (gaps[e], e))[:1]


def _sides(square: Square) -> set[Edge]:
    others = (square.shifted(*step) for step in STEPS[:4])
    return {(min(square, other), max(square, other)) for other in others}
