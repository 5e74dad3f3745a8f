"""All that someone knows when they choose. Nothing else reaches `choices`."""

from dataclasses import dataclass
from functools import lru_cache

from bot.rules.features.fights import outcomes, temperaments
from bot.rules.features.fights.fight import Fight, of
from bot.rules.features.fights.temperaments import Temperament
from bot.rules.features.grid import board, sight, squares, terrain
from bot.rules.features.grid.sight import Bearing
from bot.rules.features.grid.squares import Square
from bot.rules.features.grid.terrain import Grid
from bot.rules.features.tactics import tactician
from bot.rules.features.tactics.tactician import Means
from bot.rules.kernel.campaign import Agent
from bot.rules.kernel.game import Game

_NO_MAP = Grid(())


@dataclass(frozen=True)
class Foe:
    id: str
    at: Square | None  # with no map, None
    is_hurt: bool
    is_close: bool = True  # with no map


@dataclass(frozen=True)
class View:
    temperament: Temperament
    means: Means
    round: int
    foes: list[Foe]  # an NPC's are those in its sight, and a player's those on their map
    losses: float  # the share of their side that the tracker shows to be gone
    is_leaderless: bool
    at: Square | None = None
    grid: Grid = _NO_MAP
    friends: frozenset[Square] = frozenset()
    lead: Square | None = None  # where they last saw a foe, or meant to look


@lru_cache(maxsize=4096)
def look(grid: Grid, start: Square, end: Square) -> Bearing:
    return sight.look(grid, start, end)


@lru_cache(maxsize=8)
def _veiled(grid: Grid, fog: frozenset[Square]) -> Grid:
    seen = frozenset(edge for edge in grid.walls if not fog.issuperset(edge))
    return Grid(grid.rows, seen).painted(fog, terrain.WALL)


class Scene:
    """What is so for a whole side, worked out once for its turn."""

    def __init__(self, game: Game, fight: Fight, *, enemies: bool) -> None:
        self._game, self._fight = game, fight
        self._own = outcomes.standing(game, fight, enemies=enemies)
        self._foes = outcomes.standing(game, fight, enemies=not enemies)
        self._hurt = {e.id for e in self._foes if tactician.of(game).looks_hurt(game, e)}
        side = outcomes.took_part(game, fight, enemies=enemies)
        holding = {each.id for each in self._own} - {*fight.fleeing}
        leaders = {each.id for each in side if temperaments.of(game, each).leads}
        self._losses = 1 - len(holding) / len(side) if side else 0
        self._is_leaderless = bool(leaders) and not leaders & holding
        tokens = board.standing(game, seen_only=False) if board.shown(game) else []
        self._at = {agent.id: at for agent, at in tokens if not of(game).is_down(game, agent)}
        self._hidden = {agent.id for agent, _ in tokens if agent.hidden}

    def follow(self, agent: Agent) -> None:
        """They may have moved."""
        if agent.id in self._at and (at := board.square_of(self._game, agent)):
            self._at[agent.id] = at

    def view(self, me: Agent) -> View:
        game, game_of = self._game, tactician.of(self._game)
        own = temperaments.of(game, me), game_of.means(game, me), self._fight.round
        morale = self._losses, self._is_leaderless
        found, at = board.shown(game), self._at.get(me.id)
        if found is None or at is None:
            foes = [
                Foe(each.id, None, each.id in self._hurt, game_of.is_close(game, me, each))
                for each in self._foes
            ]
            return View(*own, foes, *morale)
        grid, fog, tokens = found.plan.grid, found.plan.fog, self._at
        if not (me.is_npc and (me.hidden or at in fog)):
            # What players watch must not turn on anything that is kept from them.
            grid = _veiled(grid, fog - {at})
            tokens = {k: v for k, v in tokens.items() if k not in self._hidden and v not in fog}
        placed = [(each.id, tokens[each.id]) for each in self._foes if each.id in tokens]
        foes = [
            Foe(key, there, key in self._hurt)
            for key, there in placed
            if not me.is_npc or look(grid, at, there).is_clear
        ]
        others = {me.id, *(each.id for each in self._foes)}
        friends = frozenset(there for key, there in tokens.items() if key not in others)
        lead = squares.parse(self._fight.leads.get(me.id, ""))
        return View(*own, foes, *morale, at, grid, friends, lead)
