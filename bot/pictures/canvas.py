"""A picture in the colours of Discord's dark theme. Points are in pixels from its top left."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from io import BytesIO
from typing import TYPE_CHECKING, TypeAlias

from bot.rules.kernel.notices import File

if TYPE_CHECKING:
    from PIL.ImageFont import FreeTypeFont

PAPER = "#2b2d31"
INK = "#f2f3f5"
FAINT = "#80848e"
RULING = "#46494f"
PALETTE = ("#f0616d", "#5aa9f7", "#f5c04a", "#57d38c", "#c58af9", "#ff9f5a")
WIDTH = 840
SMALL = 24  # the lettering of legends and axes, which a phone still shows clearly
Point: TypeAlias = complex
_FINE = 2  # all is drawn this much larger, then shrunk, for smooth edges
_LEADING = 1.2


@dataclass(frozen=True)
class Rect:
    left: float
    top: float
    right: float
    bottom: float

    @classmethod
    def around(cls, centre: Point, size: Point) -> Rect:
        first, last = centre - size / 2, centre + size / 2
        return cls(first.real, first.imag, last.real, last.imag)

    @property
    def centre(self) -> Point:
        return complex(self.left + self.right, self.top + self.bottom) / 2

    def __contains__(self, point: Point) -> bool:
        return self.left < point.real < self.right and self.top < point.imag < self.bottom

    def padded(self, by: float) -> Rect:
        return Rect(self.left - by, self.top - by, self.right + by, self.bottom + by)

    def overlap(self, other: Rect) -> float:
        """The area that they share."""
        wide = min(self.right, other.right) - max(self.left, other.left)
        high = min(self.bottom, other.bottom) - max(self.top, other.top)
        return max(wide, 0) * max(high, 0)


@dataclass(frozen=True)
class Text:
    words: str
    size: int = SMALL
    colour: str = INK
    is_bold: bool = False
    halo: int = 0  # of paper, in pixels, where lines may run behind it


def font(size: int, is_bold: bool = False) -> FreeTypeFont:
    """One that is installed with the bot, laid out simply, so that every host draws the same."""
    import ttf_opensans  # it imports Pillow, so only when first needed
    from PIL import ImageFont

    face = ttf_opensans.OPENSANS_BOLD if is_bold else ttf_opensans.OPENSANS_SEMIBOLD
    return ImageFont.truetype(face.path, size, layout_engine=ImageFont.Layout.BASIC)


class Canvas:
    def __init__(self, height: int) -> None:
        from PIL import Image, ImageDraw  # only when first needed

        self.height = height
        self._image = Image.new("RGB", (WIDTH * _FINE, height * _FINE), PAPER)
        self._pen = ImageDraw.Draw(self._image)
        self._fonts: dict[tuple[int, bool], FreeTypeFont] = {}  # threads cannot share one

    def measure(self, text: Text) -> Point:
        """Its width and height."""
        lines = text.words.split("\n")
        width = max(map(self._font(text).getlength, lines)) / _FINE
        return complex(width, len(lines) * text.size * _LEADING)

    def write(self, text: Text, at: Point, lean: Point = 0) -> None:
        """Centred on a point, or beside it: a `lean` of 1 is to its right, and -1j above it."""
        size = self.measure(text)
        at += complex(lean.real * size.real, (lean.imag - 1) * size.imag) / 2
        for number, line in enumerate(text.words.split("\n")):
            middle = at + 1j * (number + 0.5) * text.size * _LEADING
            self._pen.text(
                _fine(middle),
                line,
                text.colour,
                self._font(text),
                "mm",
                stroke_width=text.halo * _FINE,
                stroke_fill=PAPER,
            )

    def write_upwards(self, text: Text, foot: Point) -> None:
        from PIL import Image, ImageDraw

        length, height = (round(each) + 8 for each in _fine(self.measure(text)))
        mask = Image.new("L", (length, height))
        ImageDraw.Draw(mask).text((0, height / 2), text.words, 255, self._font(text), "lm")
        x, y = map(round, _fine(foot))
        self._image.paste(text.colour, (x - height // 2, y - length), mask.rotate(90, expand=True))

    def line(self, points: Sequence[Point], colour: str, width: float = 1) -> None:
        self._pen.line([_fine(each) for each in points], colour, round(width * _FINE), "curve")

    def shape(self, corners: Sequence[Point], colour: str) -> None:
        self._pen.polygon([_fine(each) for each in corners], colour)

    def dot(self, centre: Point, radius: float, colour: str) -> None:
        self._pen.circle(_fine(centre), radius * _FINE, colour)

    def plate(self, rect: Rect, colour: str, rim: str | None = None, radius: int = 0) -> None:
        corners = [each * _FINE for each in (rect.left, rect.top, rect.right, rect.bottom)]
        self._pen.rounded_rectangle(corners, radius * _FINE, colour, rim, 2 * _FINE)

    def file(self, name: str) -> File:
        self._image.reduce(_FINE).save(png := BytesIO(), "PNG", compress_level=3)
        return File.of(name, png.getvalue())

    def _font(self, text: Text) -> FreeTypeFont:
        if (key := (text.size, text.is_bold)) not in self._fonts:
            self._fonts[key] = font(text.size * _FINE, text.is_bold)
        return self._fonts[key]


def _fine(point: Point) -> tuple[float, float]:
    return point.real * _FINE, point.imag * _FINE
