"""The stored maps, the one on the table, and who stands where."""

from collections.abc import Collection, Iterable, Iterator
from functools import lru_cache
from typing import Annotated, Any, Self

from pydantic import BeforeValidator, Field, model_validator

from bot.rules.features.grid import layouts, squares, terrain
from bot.rules.features.grid.squares import LONGEST_SIDE, Square
from bot.rules.features.grid.terrain import Edge, Grid
from bot.rules.kernel.authors import words
from bot.rules.kernel.calls import declare
from bot.rules.kernel.campaign import PREPARATION, Agent
from bot.rules.kernel.entities import Entity, Model
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.game import Game
from bot.rules.kernel.notices import Button, File
from bot.rules.kernel.reading import fold
from bot.rules.kernel.state import ONLY

__all__ = [
    "MOVE", "SHOW", "Map", "Plan", "buttons", "called", "discard", "is_seen", "laid", "lay",
    "lift", "needed", "put", "put_away", "shown", "square_of", "take_out",
]  # fmt: skip
LONGEST_NAME = 60
MOST_MAPS = 50
SHOW, MOVE = declare("map.show"), declare("map.move")
TOPIC = "map"
_Areas = Annotated[str, Field(max_length=6 * LONGEST_SIDE**2)]  # such as C4-F9


def _as_rows(layout: Any) -> Any:
    """Tables give one text, and the store a list."""
    if isinstance(layout, list) and all(isinstance(row, str) for row in layout):
        layout = "\n".join(layout)
    try:
        return layouts.read(layout) if isinstance(layout, str) else layout
    except Refusal as refusal:
        raise ValueError(str(refusal)) from None


class Plan(Model):
    name: Annotated[str, words(LONGEST_NAME, 1)]
    layout: Annotated[list[str], BeforeValidator(_as_rows)]
    unrevealed: _Areas = ""
    east_walls: _Areas = ""  # the squares that have a thin wall on that side
    south_walls: _Areas = ""
    picture: list[File] = Field(default_factory=list, max_length=1)

    @model_validator(mode="after")
    def _on_the_map(self) -> Self:
        try:
            for areas in (self.unrevealed, self.east_walls, self.south_walls):
                _squares(self._size, areas)
        except Refusal as refusal:
            raise ValueError(str(refusal)) from None
        return self

    @property
    def _size(self) -> tuple[int, int]:
        return len(self.layout[0]), len(self.layout)

    @property
    def grid(self) -> Grid:
        return Grid(self.layout, _walls(self._size, self.east_walls, self.south_walls, ""))

    @property
    def fog(self) -> frozenset[Square]:
        return _squares(self._size, self.unrevealed)

    @property
    def known(self) -> Grid:
        """All that players may learn of it."""
        seen = _walls(self._size, self.east_walls, self.south_walls, self.unrevealed)
        return Grid(self.layout, seen).painted(self.fog, terrain.UNKNOWN)

    def veil(self, fog: Iterable[Square]) -> None:
        self.unrevealed = _as_text(fog)

    def set_walls(self, walls: Collection[Edge]) -> None:
        self.east_walls = _as_text(one for one, other in walls if one.row == other.row)
        self.south_walls = _as_text(one for one, other in walls if one.row != other.row)


def _as_text(area: Iterable[Square]) -> str:
    return ", ".join(squares.as_areas(set(area)))


@lru_cache(maxsize=64)
def _squares(size: tuple[int, int], areas: str) -> frozenset[Square]:
    return frozenset(Grid(layouts.blank(*size)).area(areas) if areas else ())


@lru_cache(maxsize=16)
def _walls(size: tuple[int, int], east: str, south: str, unrevealed: str) -> frozenset[Edge]:
    """Without those that have unrevealed ground on both sides."""
    edges = [(each, each.shifted(1, 0)) for each in _squares(size, east)]
    edges += [(each, each.shifted(0, 1)) for each in _squares(size, south)]
    fog = _squares(size, unrevealed)
    return frozenset(edge for edge in edges if not fog.issuperset(edge))


class Map(Entity):
    KIND = "map"
    TOPIC = TOPIC
    plan: Plan


class Tokens(Entity):
    """Under their map's id."""

    KIND = "map-tokens"
    TOPIC = TOPIC
    at: dict[str, squares.Name] = Field(default_factory=dict)  # by agent's id
    unnoticed: list[tuple[str, str]] = Field(default_factory=list)  # who may walk past whom


class OnTable(Entity):
    KIND = "map-on-table"
    TOPIC = TOPIC
    map_id: str = ""
    secret: bool = False  # the GM is still preparing it


def laid(game: Game) -> Map | None:
    """The one that the GM has out, even if players do not see it yet."""
    table = game.get(OnTable, ONLY)
    return game.get(Map, table.map_id) if table else None


def shown(game: Game) -> Map | None:
    """The one that play goes by."""
    table = game.get(OnTable, ONLY)
    return laid(game) if table and not table.secret else None


def needed(game: Game) -> Map:
    found = laid(game) if game.is_gm else shown(game)
    if found is None:
        who = "`/map new` draws one, and `/map use` has ready ones" if game.is_gm else "Ask the GM"
        raise Refusal(f"There is no map just now. {who}.")
    return found


def called(game: Game, name: str) -> Map | None:
    return game.first(Map, lambda each: fold(each.plan.name) == fold(name))


def keep(game: Game, plan: Plan) -> Map:
    """A copy of it, in place of any of that name."""
    if not fold(plan.name):
        raise Refusal("A map's name has a letter or a digit.")
    if older := called(game, plan.name):
        discard(game, older)
    if len(game.all(Map)) >= MOST_MAPS:
        raise Refusal(f"A campaign keeps {MOST_MAPS} maps at most. `/fight forget` removes one.")
    return game.add(Map(plan=plan.model_copy(deep=True)))


def lay(game: Game, plan: Plan, *, secret: bool = False) -> Map:
    """Put a fresh copy on the table, with no tokens."""
    return take_out(game, keep(game, plan), secret=secret)


def take_out(game: Game, kept: Map, *, secret: bool = False) -> Map:
    put_away(game)
    game.add(OnTable(id=ONLY, map_id=kept.id, secret=secret))
    if secret:
        game.topics.add(PREPARATION)
    return kept


def put_away(game: Game) -> None:
    if table := game.get(OnTable, ONLY):
        game.remove(table)


def discard(game: Game, kept: Map) -> None:
    if laid(game) is kept:
        put_away(game)
    if tokens := game.get(Tokens, kept.id):
        game.remove(tokens)
    game.remove(kept)


def snapshot(game: Game) -> Plan | None:
    """The GM's map as it stands, with the players' squares as the starting ones."""
    found = laid(game)
    if found is None:
        return None
    plan = found.plan.model_copy(deep=True)
    stood = [at for agent, at in _standing(game) if not agent.is_npc]
    if starts := [at for at in stood if plan.grid.sign(at) in (terrain.FLOOR, terrain.START)]:
        cleared = plan.grid.painted(plan.grid.having(terrain.START), terrain.FLOOR)
        plan.layout = list(cleared.painted(starts, terrain.START).rows)
    return plan


def buttons(game: Game) -> list[Button]:
    return [Button("Move", MOVE.of()), Button("Map", SHOW.of(""))] if shown(game) else []


# Tokens


def square_of(game: Game, agent: Agent) -> Square | None:
    """Where they truly stand."""
    found = laid(game)
    tokens = found and game.get(Tokens, found.id)
    name = tokens and agent.in_play and tokens.at.get(agent.id)
    return squares.read(name) if name else None


def is_seen(game: Game, agent: Agent) -> bool:
    """Whether players have their token."""
    found, at = shown(game), square_of(game, agent)
    return bool(found and at and not _is_concealed(found, agent, at))


def everyone(game: Game) -> list[Agent]:
    return [agent for agent, _ in _standing(game)]


def standing(game: Game, *, seen_only: bool) -> list[tuple[Agent, Square]]:
    """In an order that tells nothing."""
    found = laid(game)
    return [
        (agent, at)
        for agent, at in _standing(game)
        if found and not (seen_only and _is_concealed(found, agent, at))
    ]


def put(game: Game, agent: Agent, square: Square) -> None:
    found = laid(game)
    assert found
    game.one(Tokens, found.id).at[agent.id] = str(found.plan.grid.checked(square))


def lift(game: Game, agent: Agent) -> None:
    """From every map."""
    for tokens in game.all(Tokens, lambda each: agent.id in each.at):
        del tokens.at[agent.id]


def find_room(game: Game, agents: Iterable[Agent]) -> None:
    """Give a token to those who have none: agents at the start, and NPCs far from it."""
    found = shown(game)
    for agent in (each for each in agents if found and not square_of(game, each)):
        assert found
        known = found.plan.known
        starts = known.having(terrain.START) or known.having(terrain.FLOOR)[:1] or [Square(0, 0)]
        far = max(known.having(terrain.FLOOR) or starts, key=starts[0].spread)
        if free := free_near(game, agent, [far] if agent.is_npc else starts):
            put(game, agent, free)


def free_near(game: Game, agent: Agent, wanted: list[Square]) -> Square | None:
    """The nearest that players know to be free, so that nothing unseen pushes anyone aside."""
    found = laid(game)
    assert found
    taken = {at for other, at in standing(game, seen_only=not agent.hidden) if other is not agent}
    open_ground = found.plan.known.having(terrain.FLOOR + terrain.START + terrain.ROUGH)
    free = [each for each in open_ground if each not in taken]
    return min(free, key=lambda at: (at not in wanted, at.spread(wanted[0])), default=None)


def _is_concealed(found: Map, agent: Agent, at: Square) -> bool:
    return agent.is_npc and (agent.hidden or at in found.plan.fog)


def _standing(game: Game) -> Iterator[tuple[Agent, Square]]:
    found = laid(game)
    tokens = found and game.get(Tokens, found.id)
    agents = [game.need(Agent, agent_id) for agent_id in tokens.at] if tokens else []
    for agent in sorted(agents, key=lambda a: (a.is_npc, len(a.codename), fold(a.codename))):
        if tokens and agent.in_play:
            yield agent, squares.read(tokens.at[agent.id])
