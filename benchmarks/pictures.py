"""Drawing a full map, against the picture of ties."""

from random import Random
from timeit import repeat

from bot.pictures import maps, ties
from bot.rules.features.grid.squares import Square
from bot.rules.features.grid.terrain import Grid
from bot.rules.features.maps.views import Token, View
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


def measure() -> tuple[float, float]:
    """The best of five each, in seconds."""
    view = full_map()
    arrows = min(repeat(lambda: ties.draw([], ARROWS), number=1, repeat=5))
    return arrows, min(repeat(lambda: maps.draw(view), number=1, repeat=5))
