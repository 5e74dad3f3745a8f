"""The cheapest way across a grid."""

from collections.abc import Container
from dataclasses import dataclass
from functools import lru_cache
from heapq import heappop, heappush

from bot.rules.features.grid.squares import STEPS, Square
from bot.rules.features.grid.terrain import TERRAIN, UNKNOWN, Grid

_At = tuple[int, int]


@dataclass(frozen=True)
class Routes:
    """From one square to all that can be reached."""

    costs: dict[Square, int]
    came_from: dict[Square, Square]

    def to(self, end: Square) -> list[Square]:
        """Each square that is entered."""
        path = []
        while end in self.came_from:
            path.append(end)
            end = self.came_from[end]
        return path[::-1]


@lru_cache(maxsize=8)
def _ground(rows: tuple[str, ...]) -> tuple[dict[_At, str], dict[_At, int], set[_At]]:
    """Each square's sign, what it costs to enter, and those whose corners cannot be cut."""
    signs = {(c, r): sign for r, line in enumerate(rows) for c, sign in enumerate(line)}
    entering = {at: cost for at, sign in signs.items() if (cost := TERRAIN[sign].cost)}
    return signs, entering, {at for at, sign in signs.items() if TERRAIN[sign].blocks_fire}


def survey(
    grid: Grid, start: Square, blocked: Container[Square] = (), budget: int | None = None
) -> Routes:
    """Nobody cuts the corner of a wall, a closed door or unrevealed ground."""
    signs, entering, corners = _ground(tuple(grid.rows))
    found, best = Routes({}, {}), {start: (0, 0)}
    queue = [(0, 0, start)]  # the second number prefers straight lines
    while queue:
        cost, diagonals, at = heappop(queue)
        if at in found.costs:
            continue
        found.costs[at] = cost
        for across, down in STEPS:
            column, row = at.column + across, at.row + down
            price = entering.get((column, row))
            is_diagonal = bool(across and down)
            if price is None or (budget is not None and cost + price > budget):
                continue
            is_cut = (column, at.row) in corners or (at.column, row) in corners
            if is_diagonal and is_cut and signs[at] != UNKNOWN:
                continue
            there, total = Square(column, row), (cost + price, diagonals + is_diagonal)
            is_better = there not in best or total < best[there]
            if is_better and there not in blocked and not grid.parts(at, there):
                best[there], found.came_from[there] = total, at
                heappush(queue, (*total, there))
    return found


def room_around(grid: Grid, square: Square, within: Container[Square]) -> set[Square]:
    """All that can be seen into from there, with the walls and doors that bound it."""
    found, edge = {square}, [square]
    while edge:
        at = edge.pop()
        if at == square and grid[at].cost is None:
            break
        if at != square and grid[at].blocks_fire:
            continue
        new = [e for e in at.neighbours() if e in within and not (e in found or grid.parts(at, e))]
        found.update(new)
        edge += new
    return found
