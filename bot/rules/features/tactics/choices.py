"""What to do in a turn, from a `View` alone."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Literal

from bot.rules.features.grid import routes, terrain
from bot.rules.features.grid.squares import Square
from bot.rules.features.grid.terrain import Grid
from bot.rules.features.tactics.senses import Foe, View, look

_MOST_WEIGHED = 14  # squares whose line of fire is worked out, of those that promise most
_PATIENCE = 3  # rounds for which someone who holds waits for a foe to show
_LONGEST_THROW = 8
_NO_WAY = 10**6


@dataclass(frozen=True)
class Plan:
    deed: Literal["attack", "throw", "flee", "give up", "wait"]
    why: str
    targets: tuple[Foe, ...] = ()
    path: tuple[Square, ...] = ()  # walked first
    why_there: str = ""
    hand_to_hand: bool = False
    lead: Square | None = None  # to remember
    volleys: int = 0


def decide(view: View, picked: Counter[str]) -> Plan:
    """`picked` counts whom their side has gone for in this turn, so that they spread out."""
    if reason := _why_broken(view):
        return _break(view, reason)
    if not view.foes:
        return _search(view)
    foes = tuple(sorted(view.foes, key=lambda foe: _unlikeliness(view, foe, picked)))
    if throw := _throw(view, foes):
        return throw
    brawls = view.temperament.brawls or not view.means.reach
    why = {"nearest": "near", "wounded": "the likeliest to fall", "exposed": "the most exposed"}
    plan = Plan("attack", why[view.temperament.picks], foes, hand_to_hand=brawls, lead=foes[0].at)
    if not brawls and view.losses >= view.temperament.sprays:
        plan = replace(plan, volleys=view.temperament.volleys)
    if view.at is None:
        return plan
    return _charge(view, view.at, plan) if brawls else _take_position(view, view.at, plan)


def springs(view: View) -> bool:
    """Whether someone who lies in wait sees their chance."""
    if view.at is None:
        return view.round > 1
    return any(foe.at and view.at.distance(foe.at) <= view.temperament.ambush for foe in view.foes)


def _why_broken(view: View) -> str:
    temperament = view.temperament
    if view.losses >= temperament.losses:
        return "too many of their side are gone" if view.losses else "they want no part of this"
    if view.means.health <= temperament.health:
        return "they are badly hurt"
    is_shaken = view.is_leaderless and view.losses >= temperament.losses / 2
    return "their leader is gone" if temperament.follows and is_shaken else ""


def _break(view: View, why: str) -> Plan:
    if view.temperament.broken == "give up":
        return Plan("give up", why)
    threats = [foe.at for foe in view.foes if foe.at]
    if view.at is None or not threats:
        return Plan("flee", why)
    found = _reachable(view, view.at, view.means.dash)
    best = max(_free(view, found), key=lambda at: (min(map(at.distance, threats)), at))
    if min(map(best.distance, threats)) <= 1:
        return Plan("give up", f"{why}, and they are cornered")
    return Plan("flee", why, path=tuple(found.to(best)), why_there="to get away")


def _unlikeliness(view: View, foe: Foe, picked: Counter[str]) -> tuple[int, ...]:
    temperament = view.temperament
    distance, cover, is_clear = int(not foe.is_close), 0, True
    if view.at and foe.at:
        bearing = look(view.grid, view.at, foe.at)
        distance, cover, is_clear = bearing.squares, bearing.cover, bearing.is_clear
    is_far = distance > (1 if temperament.brawls else view.means.reach) + view.means.stride
    liking = {"nearest": 0, "wounded": not foe.is_hurt, "exposed": cover}[temperament.picks]
    is_at_hand = temperament.brawls and distance <= 1
    return not is_clear, not is_at_hand, is_far, liking, picked[foe.id], distance


def _throw(view: View, foes: tuple[Foe, ...]) -> Plan | None:
    """At two or more, with no friend in the blast, and never as the opening move."""
    if not (view.temperament.throws and view.means.blast and foes[1:] and view.round > 1):
        return None
    if view.at is None:
        return Plan("throw", "they are bunched up", foes[:2])
    for foe in foes:
        assert foe.at
        near = [e for e in foes if e is not foe and e.at and e.at.distance(foe.at) <= 1]
        is_safe = all(foe.at.distance(e) > view.means.blast for e in (view.at, *view.friends))
        bearing = look(view.grid, view.at, foe.at)
        if near and is_safe and bearing.is_clear and bearing.squares <= _LONGEST_THROW:
            return Plan("throw", "they are bunched up", (foe, *near), lead=foe.at)
    return None


def _charge(view: View, at: Square, plan: Plan) -> Plan:
    goal = plan.targets[0].at
    assert goal

    def is_beside(square: Square) -> bool:
        return square.distance(goal) == 1 and look(view.grid, square, goal).is_clear

    if is_beside(at):
        return plan
    found = _reachable(view, at, view.means.stride)
    if beside := [each for each in _free(view, found) if is_beside(each)]:
        path = found.to(min(beside, key=lambda each: (found.costs[each], each)))
        return replace(plan, path=tuple(path), why_there="to get within reach")
    path = _towards(view, at, goal, view.means.dash)
    if not path and view.means.reach:
        return replace(plan, hand_to_hand=False)
    return Plan("wait", "nobody is in reach", (), tuple(path), "to close in", lead=goal)


def _take_position(view: View, at: Square, plan: Plan) -> Plan:
    """The best square with a shot. Lines of fire are dear, so the likeliest are tried first."""
    temperament, goal = view.temperament, plan.targets[0].at
    assert goal
    here = look(view.grid, at, goal)
    is_covered = not temperament.cover or look(view.grid, goal, at).cover
    is_in_range = here.squares <= view.means.reach
    if here.is_clear and is_in_range and (is_covered or (temperament.holds and here.squares > 2)):
        return plan
    found, shelters = _reachable(view, at, view.means.stride), _shelters(view.grid)
    wanted = min(temperament.keeps, view.means.reach)

    def worth(square: Square, has_cover: bool) -> float:
        distance = square.distance(goal)
        amiss = abs(distance - wanted) / 3 + max(0, distance - view.means.reach)
        return temperament.cover * has_cover - amiss - found.costs[square] / 4 - (square != at)

    def promise(square: Square) -> float:
        near = shelters.get(square, ())
        return worth(square, any(e.spread(goal) <= square.spread(goal) for e in near))

    best, most = (at, worth(at, bool(is_covered))) if here.is_clear else (None, -_NO_WAY)
    promising = sorted(((promise(each), each) for each in _free(view, found)), reverse=True)
    for promised, square in promising[:_MOST_WEIGHED]:
        if promised <= most:
            break
        bearing = look(view.grid, goal, square)
        if bearing.is_clear and (value := worth(square, bool(bearing.cover))) > most:
            best, most = square, value
    if best is None:
        path = _towards(view, at, goal, view.means.stride or view.means.dash)
        return replace(plan, path=tuple(path), why_there="for a line of fire")
    why = "for cover" if look(view.grid, goal, best).cover else "for a better range"
    return replace(plan, path=tuple(found.to(best)), why_there=why)


def _search(view: View) -> Plan:
    """Where they last saw someone, then the way in, and then around the map."""
    if view.at is None or (view.temperament.holds and view.round <= _PATIENCE):
        return Plan("wait", "nobody is in sight", lead=view.lead)
    stops = _patrol(view.grid)
    after = stops.index(view.lead) + 1 if view.lead in stops else 0
    for goal in filter(None, (view.lead, *stops[after:], *stops[:after])):
        if view.at.distance(goal) > 1 and (path := _towards(view, view.at, goal, _pace(view))):
            return Plan(
                "wait", "nobody is in sight", (), tuple(path), "to look for them", lead=goal
            )
    return Plan("wait", "nobody is in sight")


def _pace(view: View) -> int:
    return view.means.stride or view.means.dash


def _reachable(view: View, at: Square, budget: int) -> routes.Routes:
    return routes.survey(view.grid, at, {foe.at for foe in view.foes if foe.at}, budget)


def _free(view: View, found: routes.Routes) -> Iterator[Square]:
    return (each for each, cost in found.costs.items() if not cost or each not in view.friends)


def _towards(view: View, at: Square, goal: Square, budget: int) -> list[Square]:
    """Downhill on the way from the goal, which all who make for it share."""
    way, grid, path = _way_from(view.grid, goal), view.grid, []
    foes = {foe.at for foe in view.foes}
    while (step := way.came_from.get(at)) and step not in foes:
        budget -= grid[step].cost or _NO_WAY
        if budget < 0:
            break
        path.append(at := step)
    while path and path[-1] in view.friends:
        path.pop()
    return path


@lru_cache(maxsize=32)
def _way_from(grid: Grid, goal: Square) -> routes.Routes:
    return routes.survey(grid, goal)


@lru_cache(maxsize=8)
def _shelters(grid: Grid) -> dict[Square, list[Square]]:
    """For each square, the cover that it is in or next to."""
    found: dict[Square, list[Square]] = {}
    for cover in grid.having(terrain.LIGHT_COVER + terrain.HEAVY_COVER + terrain.WINDOW):
        for square in (cover, *cover.neighbours()):
            found.setdefault(square, []).append(cover)
    return found


@lru_cache(maxsize=8)
def _patrol(grid: Grid) -> list[Square]:
    floor, (right, bottom) = grid.having(terrain.FLOOR + terrain.START), grid.last
    marks = [Square(right // 2, bottom // 2), Square(0, 0), Square(right, 0), grid.last]
    nearest = (min(floor, key=mark.spread) for mark in (*marks, Square(0, bottom)) if floor)
    return list(dict.fromkeys([*grid.having(terrain.START)[:1], *nearest]))
