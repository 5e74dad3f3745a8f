"""What the map says of a shot or a blast: distance, cover, line of fire and who is caught.

What a player is told rests only on what players know. To them unrevealed ground is a wall.
"""

from collections.abc import Collection, Iterator
from dataclasses import dataclass

from bot.rules.features.grid import board
from bot.rules.features.grid.squares import Square
from bot.rules.features.grid.terrain import WINDOW, Cover, Grid
from bot.rules.kernel.campaign import Agent
from bot.rules.kernel.game import Game

__all__ = [
    "bearing", "bearing_to", "caught", "grid_for", "is_in_sight", "is_on_map", "is_walled_off",
    "standing_in", "swept",
]  # fmt: skip


@dataclass(frozen=True)
class Bearing:
    squares: int
    is_clear: bool  # there is a line of fire
    cover: Cover  # that the target has against it

    @property
    def note(self) -> str:
        if not self.is_clear:
            return "no line of fire"
        return f"{self.cover.name.lower()} cover" if self.cover else ""


def crossed(start: Square, end: Square) -> Iterator[tuple[Square, ...]]:
    """What a line from centre to centre passes: one square, or two whose corners it grazes."""
    wide, high = abs(end.column - start.column), abs(end.row - start.row)
    across, down = (1 if b > a else -1 for a, b in zip(start, end, strict=True))
    at, columns, rows = start, 0, 0
    while at != end:
        lead = (2 * columns + 1) * high - (2 * rows + 1) * wide  # which edge comes first
        if lead == 0:
            yield at.shifted(across, 0), at.shifted(0, down)
        columns, rows = columns + (lead <= 0), rows + (lead >= 0)
        at = start.shifted(across * columns, down * rows)
        if at != end:
            yield (at,)


def look(grid: Grid, start: Square, end: Square) -> Bearing:
    """Cover counts where the target stands in it or just behind it. A window always does."""
    passed = list(crossed(start, end))
    is_clear = not any(all(grid[each].blocks_fire for each in step) for step in passed)
    is_clear = is_clear and not (grid.walls and _meets_a_thin_wall(grid, start, [*passed, (end,)]))
    shelters = [grid[end].cover]
    for step in passed:
        for square in step:
            terrain = grid[square]
            if square.distance(end) == 1 or (grid.sign(square) == WINDOW and not step[1:]):
                is_corner = bool(step[1:]) and (terrain.blocks_fire or terrain.cover)
                shelters.append(Cover.LIGHT if is_corner else terrain.cover)
    distance = start.distance(end)
    return Bearing(distance, is_clear, max(shelters) if distance > 1 else Cover.NONE)


def _meets_a_thin_wall(grid: Grid, at: Square, steps: list[tuple[Square, ...]]) -> bool:
    """A line through a corner passes if either way round it is open."""
    grazed: tuple[Square, ...] = ()
    for step in steps:
        if step[1:]:
            grazed = step
            continue
        (there,) = step
        shut = [grid[e].blocks_fire or grid.parts(at, e) or grid.parts(e, there) for e in grazed]
        if all(shut) if grazed else grid.parts(at, there):
            return True
        at, grazed = there, ()
    return False


def is_on_map(game: Game, agent: Agent) -> bool:
    """On the one that play goes by."""
    return bool(board.shown(game) and board.square_of(game, agent))


def is_in_sight(game: Game, agent: Agent) -> bool:
    """Whether the table may hear how they move, or how far they are from anything."""
    return board.is_seen(game, agent) or not (agent.hidden or is_on_map(game, agent))


def is_walled_off(game: Game, agent: Agent, target: Agent) -> bool:
    """Whether there is truly no line of fire between two tokens. It is for the GM alone."""
    found, start, end = board.shown(game), *(board.square_of(game, a) for a in (agent, target))
    return bool(found and start and end and not look(found.plan.grid, start, end).is_clear)


def grid_for(game: Game, agent: Agent | None) -> Grid | None:
    """The map as this agent knows it. An NPC, and the GM as nobody, know it all."""
    found = board.shown(game)
    if found is None:
        return None
    return found.plan.known if agent and not agent.is_npc else found.plan.grid


def bearing_to(game: Game, agent: Agent, square: Square) -> Bearing | None:
    """None where there is no map, or they are not on it."""
    grid, at = grid_for(game, agent), board.square_of(game, agent)
    return look(grid, at, grid.checked(square)) if grid and at else None


def bearing(game: Game, agent: Agent, target: Agent) -> Bearing | None:
    """Also None from someone whom players see to someone whom they do not.

    A roll would tell the table how far it is, so play then goes on without the map.
    """
    at = board.square_of(game, target)
    if at is None or (board.is_seen(game, agent) and not board.is_seen(game, target)):
        return None
    return bearing_to(game, agent, at)


def caught(game: Game, centre: Square, radius: int) -> list[tuple[Agent, Bearing]]:
    """All within a blast whom no wall shields, nearest first.

    The unseen are among them: tell only the GM of those for whom `board.is_seen` is false.
    """
    found = board.shown(game)
    if found is None:
        return []
    whole, known = found.plan.grid, found.plan.known
    is_in_sight = centre not in found.plan.fog
    bearings = [
        (agent, look(known if is_in_sight and board.is_seen(game, agent) else whole, centre, at))
        for agent, at in board.standing(game, seen_only=False)
        if centre.distance(at) <= radius
    ]
    return sorted((pair for pair in bearings if pair[1].is_clear), key=lambda p: p[1].squares)


def swept(start: Square, end: Square) -> list[Square]:
    """The fewest neighbouring squares from one to the other, as for a strafe."""
    steps = max(start.distance(end), 1)
    line = (
        start.shifted(
            *((2 * (b - a) * n + steps) // (2 * steps) for a, b in zip(start, end, strict=True))
        )
        for n in range(steps + 1)
    )
    return list(dict.fromkeys(line))


def standing_in(game: Game, area: Collection[Square]) -> list[tuple[Agent, Square]]:
    """In the area's order, and with the unseen, as for `caught`."""
    tokens = board.standing(game, seen_only=False) if board.shown(game) else []
    return [(agent, at) for square in area for agent, at in tokens if at == square]
