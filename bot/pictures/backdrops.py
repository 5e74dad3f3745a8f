"""The GM's picture, cut to lie under a grid. Pillow is imported with this module."""

import re
from dataclasses import dataclass

from PIL import Image

from bot.pictures import uploads
from bot.pictures.maps import FLOOR, SIDE, encoded
from bot.rules.features.grid import layouts, terrain, uvtt
from bot.rules.features.grid.squares import LONGEST_SIDE
from bot.rules.features.grid.terrain import Grid
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.notices import File
from bot.rules.kernel.reading import tidy
from bot.rules.kernel.text import count, echo

USUAL_COLUMNS = 16


@dataclass(frozen=True)
class Fit:
    """What the GM says of how their picture meets the grid."""

    rows: list[str] | None = None
    columns: int | None = None
    margin: str = ""
    square: float | None = None  # pixels


@dataclass(frozen=True)
class Backdrop:
    grid: Grid
    picture: File | None
    remark: str  # how it was read


def of(upload: File, fit: Fit) -> Backdrop:
    return _imported(upload, fit) if uvtt.is_one(upload) else _lined_up(upload, fit)


def _imported(upload: File, fit: Fit) -> Backdrop:
    if fit != Fit():
        raise Refusal(
            "That file brings its own grid. Leave out `layout`, `columns`, `margin` and `square`."
        )
    found, picture = uvtt.read(upload), None
    grid, (wide, high) = found.grid, found.size
    if found.picture:
        image = uploads.opened(found.picture)
        picture = _cut(image, grid, 0, 0, image.width / wide, image.height / high)
    doors = len(grid.having(terrain.DOOR + terrain.OPEN_DOOR))
    remark = (
        f"I read {_size(grid)}, {count(len(grid.walls), 'length')} of wall and "
        f"{count(doors, 'door')}. **Draw** adds cover, and the squares where the agents start."
    )
    return Backdrop(grid, picture, remark)


def _lined_up(upload: File, fit: Fit) -> Backdrop:
    """With no size of a square, all within the margin is stretched to fit the grid."""
    left, top, right, bottom = _margins(fit.margin)
    image = uploads.opened(upload)
    width, height = image.width - left - right, image.height - top - bottom
    pixels = f"{image.width:,} by {image.height:,} pixels"
    if min(width, height) <= 0:
        raise Refusal(f"That margin leaves nothing of a picture of {pixels}.")
    if fit.rows:
        wide, high = len(fit.rows[0]), len(fit.rows)
    else:
        usual = min(USUAL_COLUMNS, int(LONGEST_SIDE * width / height))
        wide = fit.columns or max(1, round(width / fit.square) if fit.square else usual)
        high = max(1, round(height / (fit.square or width / wide)))
    if max(wide, high) > LONGEST_SIDE:
        raise Refusal(
            f"That would be {wide} by {high} squares, and {LONGEST_SIDE} each way is the most. "
            + ("A wider `margin` cuts it down." if fit.square else "Use fewer `columns`.")
        )
    grid = Grid(fit.rows or layouts.blank(wide, high))
    across, down = fit.square or width / wide, fit.square or height / high
    remark = (
        f"The picture has {pixels}. I laid {_size(grid)} on it, each {round(across, 1):g} pixels "
        "wide. If its own grid does not line up, send it again with its `margin`, and its "
        "`columns` or the size of a `square`."
    )
    return Backdrop(grid, _cut(image, grid, left, top, across, down), remark)


def _margins(typed: str) -> list[float]:
    """Left, top, right and bottom. Two numbers serve for both pairs of sides, and one for all."""
    parts = re.sub(r"px|pixels?|by|and|[,;x×/]", " ", tidy(typed).lower()).split() or ["0"]
    if len(parts) not in (1, 2, 4) or not all(re.fullmatch(r"\d{1,5}(\.\d+)?", e) for e in parts):
        raise Refusal(
            "A `margin` is in pixels: one number for all sides, two for the left and the top, or "
            f"four for left, top, right and bottom. Not {echo(typed)}."
        )
    return [float(each) for each in parts] * (4 // len(parts))


def _cut(
    image: Image.Image, grid: Grid, left: float, top: float, across: float, down: float
) -> File:
    if min(across, down) < 1:
        raise Refusal("That picture has fewer pixels than the map has squares.")
    fitted = Image.new("RGB", (len(grid.rows[0]) * SIDE, len(grid.rows) * SIDE), FLOOR)
    for column, row in grid:
        # One by one, or an unrevealed square would bleed into those next to it.
        west, east = (int(left + each * across + 1e-6) for each in (column, column + 1))
        north, south = (int(top + each * down + 1e-6) for each in (row, row + 1))
        if west < image.width and north < image.height:
            tile = image.crop((west, north, east, south)).resize((SIDE, SIDE))
            fitted.paste(tile, (column * SIDE, row * SIDE), tile)
    return File.of("backdrop.jpg", encoded(fitted, "jpg"))


def _size(grid: Grid) -> str:
    return f"{len(grid.rows[0])} by {len(grid.rows)} squares"
