"""The largest of each kind of picture."""

from fractions import Fraction
from io import BytesIO
from random import Random
from time import process_time
from timeit import repeat

from PIL import Image

from bot.pictures import chart, maps, portraits, ties
from bot.rules.features.grid.squares import Square
from bot.rules.features.grid.terrain import Grid
from bot.rules.features.maps.views import Token, View
from bot.rules.kernel.notices import File
from bot.rules.kernel.ruleset import Tie

ARROWS = [Tie(f"Agent {n}", f"Agent {n * 5 % 12}", "tap", "2") for n in range(1, 12)]


def full_map() -> View:
    """30 by 30, with 25 tokens."""
    random = Random(0)
    grid = Grid(
        ["".join(random.choices(".#+ox=~", (20, 5, 1, 1, 1, 1, 1), k=30)) for _ in range(30)]
    )
    tokens = [Token(str(n), at, "npc") for n, at in enumerate(random.sample(list(grid), 25))]
    return View(grid, (Square(0, 0), grid.last), tokens)


def photo() -> bytes:
    """Of 12 million pixels, as from a phone."""
    Image.linear_gradient("L").resize((4000, 3000)).convert("RGB").save(data := BytesIO(), "JPEG")
    return data.getvalue()


def draw_every_kind(upload: bytes) -> None:
    ties.draw([], ARROWS)
    chances = [Fraction(n, 8) for n in range(8, 0, -1)]
    chart.chances("odds.png", "Tension", range(13, 21), {"Plain": chances})
    portrait = portraits.squared(File.of("photo.jpg", upload))
    maps.draw(full_map())
    maps.draw(full_map(), portrait.data or b"")


def measure() -> float:
    """CPU seconds for the map, as the best of five."""
    view = full_map()
    return min(repeat(lambda: maps.draw(view), timer=process_time, number=1, repeat=5))
