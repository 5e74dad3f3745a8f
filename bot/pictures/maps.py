"""A map as a picture. Pillow is imported with this module, so import it on first use."""

from functools import cache
from io import BytesIO

from PIL import Image, ImageDraw, ImageFont

from bot.pictures import uploads
from bot.pictures.canvas import INK, PAPER
from bot.rules.features.grid import squares, terrain
from bot.rules.features.grid.squares import Square
from bot.rules.features.maps.views import Token, View
from bot.rules.kernel.notices import File

SIDE = 48  # of a square. JPEG's blocks of 8 fit it, so none holds a trace of its neighbour.
_MARGIN = 40
_FINE = 3  # shapes are drawn this much larger, then shrunk, for smooth edges
FLOOR, _WALL, _FOG, _WOOD = "#e4e0d5", "#3b3f48", "#111216", "#a9672c"
_TOKENS = {  # filling and lettering
    "you": ("#ffd23f", "#111216"),
    "agent": ("#1c62d6", "#ffffff"),
    "npc": ("#c62836", "#ffffff"),
    "hidden": ("#7a3fc4", "#ffffff"),
    "down": ("#8d9099", "#ffffff"),
}


def draw(view: View, picture: bytes = b"") -> File:
    first, last = view.corners
    wide, high = last.column - first.column + 1, last.row - first.row + 1
    field = Image.new("RGB", (wide * SIDE, high * SIDE), FLOOR)
    if picture:
        under = uploads.opened(File("", "", picture))
        field.paste(under, (-first.column * SIDE, -first.row * SIDE))

    def stamp(tile: Image.Image, at: Square) -> None:
        field.paste(tile, ((at.column - first.column) * SIDE, (at.row - first.row) * SIDE), tile)

    for square in squares.between(first, last):
        stamp(_tile(view.grid.sign(square), bool(picture)), square)
        if square in view.veiled:
            stamp(_veil(), square)
    pen = ImageDraw.Draw(field)
    for one, other in view.grid.walls:
        x, y = (other.column - first.column) * SIDE, (other.row - first.row) * SIDE
        right, bottom = (x, y + SIDE) if one.row == other.row else (x + SIDE, y)
        pen.rectangle((x - 3, y - 3, right + 2, bottom + 2), _WALL)
    for token in sorted(view.tokens, key=lambda token: (token.look != "down", token.look == "you")):
        stamp(_token(token), token.at)
    page = Image.new("RGB", (field.width + 2 * _MARGIN, field.height + 2 * _MARGIN), PAPER)
    page.paste(field, (_MARGIN, _MARGIN))
    _label_edges(page, first, last)
    ending = "jpg" if picture else "png"
    data = encoded(page, ending)
    described = f"A map from {first} to {last}. The message says who stands where."
    return File(f"map.{ending}", File.of("", data).digest, data, description=described)


def encoded(image: Image.Image, ending: str) -> bytes:
    data = BytesIO()
    if ending == "jpg":
        image.save(data, "JPEG", quality=85, subsampling=0)
    else:
        image.save(data, "PNG", compress_level=3)
    return data.getvalue()


def _label_edges(page: Image.Image, first: Square, last: Square) -> None:
    pen, font = ImageDraw.Draw(page), _font(27)
    for number, column in enumerate(range(first.column, last.column + 1)):
        for y in (_MARGIN // 2, page.height - _MARGIN // 2):
            x = _MARGIN + number * SIDE + SIDE // 2
            pen.text((x, y), squares.column_name(column), INK, font, "mm")
    for number, row in enumerate(range(first.row, last.row + 1)):
        for x in (_MARGIN // 2, page.width - _MARGIN // 2):
            pen.text((x, _MARGIN + number * SIDE + SIDE // 2), str(row + 1), INK, font, "mm")


def _font(size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    """Pillow's own, so that every host draws the same. Threads cannot share one."""
    return ImageFont.load_default(size)


def _box(*hundredths: int) -> list[float]:
    return [each * SIDE * _FINE / 100 for each in hundredths]


def _blank() -> tuple[Image.Image, ImageDraw.ImageDraw]:
    tile = Image.new("RGBA", (SIDE * _FINE, SIDE * _FINE))
    return tile, ImageDraw.Draw(tile)


@cache
def _tile(sign: str, over_a_picture: bool) -> Image.Image:
    """Each kind has its own shape as well as its colour."""
    tile, pen = _blank()
    whole = _box(0, 0, 100, 100)
    pen.rectangle(whole, outline="#00000048", width=_FINE)
    match sign:
        case terrain.UNKNOWN:
            pen.rectangle(whole, _FOG, "#24262d", _FINE)
        case terrain.WALL:
            pen.rectangle(whole, _WALL + ("a0" if over_a_picture else ""))
        case terrain.DOOR:
            pen.rectangle(_box(4, 4, 96, 96), _WOOD, _WALL, 3 * _FINE)
            pen.ellipse(_box(62, 42, 78, 58), "#ffe9a8")
        case terrain.OPEN_DOOR:
            pen.rectangle(_box(4, 4, 96, 96), None, _WOOD, 4 * _FINE)
        case terrain.LIGHT_COVER:
            pen.rectangle(_box(16, 16, 84, 84), "#b9c98f", "#56682c", 2 * _FINE)
            pen.line(_box(18, 82, 82, 18), "#56682c", 2 * _FINE)
        case terrain.HEAVY_COVER:
            pen.rectangle(_box(5, 5, 95, 95), "#5d7040", "#2c3818", 2 * _FINE)
            pen.line(_box(7, 93, 93, 7), "#2c3818", 2 * _FINE)
            pen.line(_box(7, 7, 93, 93), "#2c3818", 2 * _FINE)
        case terrain.WINDOW:
            pen.rectangle(whole, "#a8dcf0", _WALL, 4 * _FINE)
            pen.line(_box(28, 66, 66, 28), "#ffffff", 3 * _FINE)
        case terrain.ROUGH:
            for y in (30, 55, 80):
                pen.line(_box(12, y, 31, y - 12, 50, y, 69, y - 12, 88, y), "#7d94a8", 2 * _FINE)
    return tile.reduce(_FINE)


@cache
def _veil() -> Image.Image:
    return Image.new("RGBA", (SIDE, SIDE), "#3a1a6a70")


def _token(token: Token) -> Image.Image:
    """Agents are round and NPCs square. Whoever is acting has a green rim."""
    tile, pen = _blank()
    filling, lettering = _TOKENS[token.look]
    rim, width = ("#00b84f", 5) if token.is_acting else (_FOG, 1)
    is_round = token.look in ("you", "agent")
    radius = SIDE * _FINE // (2 if is_round else 7)
    pen.rounded_rectangle(_box(1, 1, 98, 98), radius, filling, rim, width * _FINE)
    size = (32 if len(token.label) == 1 else 26) * _FINE
    middle = (SIDE * _FINE / 2, SIDE * _FINE / 2)
    pen.text(middle, token.label, lettering, _font(size), "mm", stroke_width=2)
    return tile.reduce(_FINE)
