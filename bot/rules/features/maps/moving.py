"""Walking on the map: to a square, towards someone or away, and into the unseen."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Annotated

from bot.rules.features.fights.fight import Combatant, actors, current, of
from bot.rules.features.grid import board, routes, sight, squares, terrain
from bot.rules.features.grid.board import Tokens
from bot.rules.features.grid.squares import Square
from bot.rules.features.grid.terrain import Grid
from bot.rules.features.maps import encountering, views
from bot.rules.kernel.arguments import Arg
from bot.rules.kernel.calls import button, step
from bot.rules.kernel.campaign import Agent
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.game import Game
from bot.rules.kernel.moves import move
from bot.rules.kernel.notices import MOST_OPTIONS, Form, Notice, Option, Question
from bot.rules.kernel.reading import fold, pick, tidy
from bot.rules.kernel.text import count

__all__ = ["go"]
_WAYS = ("north", "east", "south", "west", "north-east", "south-east", "south-west", "north-west")
_DIRECTIONS = dict(zip(_WAYS, squares.STEPS, strict=True))
_SPELLINGS = {"up": "north", "down": "south", "left": "west", "right": "east"}
_LEAD = re.compile(r"(?:(away from|away|from)|(towards?|next to|near|up to|to)) (.+)", re.I)
_NO_WAY = 10**8  # dearer than any route
_FREE_STRIDE = 6  # in a direction, outside a fight
_UNKNOWN_COST = terrain.TERRAIN[terrain.UNKNOWN].cost or 0


@dataclass(frozen=True)
class _Walker:
    """Someone on the map, with what they know of it."""

    agent: Agent
    at: Square
    grid: Grid
    taken: set[Square]
    blocked: set[Square]  # by the other side
    place: Combatant | None  # in a fight, where moving has a price
    strides: list[int]

    def routes(self, budget: int | None) -> routes.Routes:
        return routes.survey(self.grid, self.at, self.blocked, budget)


def suggestions(game: Game) -> list[tuple[str, str]]:
    """Places worth going to, each with what it is."""
    walker = _walker(game, _movers(game)[0])
    costs = walker.routes(None).costs
    found, away = [], []
    for agent, at in _others(game, walker.agent):
        words = of(game).range_words(game, sight.look(walker.grid, walker.at, at))
        if walker.at.distance(at) > 1:
            found.append((f"Towards {agent.codename} ({words})", f"towards {agent.codename}"))
        if agent.is_npc != walker.agent.is_npc:
            away.append((f"Away from {agent.codename}", f"away from {agent.codename}"))
    sheltered = {s for each in walker.grid.having("ox") for s in (each, *each.neighbours())}
    landmarks = {
        "Cover": [each for each in sheltered if _shelters(game, walker, each)],
        "Doorway": walker.grid.having(terrain.DOOR + terrain.OPEN_DOOR),
        "Unrevealed ground": walker.grid.having(terrain.UNKNOWN),
    }
    spots = []
    for kind, area in landmarks.items():
        free = [each for each in area if costs.get(each) and each not in walker.taken]
        for at in sorted(free, key=lambda each: (costs[each], each))[:2]:
            cost = costs[at] % _UNKNOWN_COST
            is_far = bool(walker.strides) and cost > max(walker.strides)
            label = f"{kind} at {at} ({count(cost, 'square')} to walk)"
            spots.append((label, f"towards {at}" if is_far else str(at)))
    ways = [(way.capitalize(), way) for way in _WAYS[:4]]
    offered = [*found[: MOST_OPTIONS - 12], *spots, *away[:2], *ways]
    return list({value: (label, value) for label, value in offered}.values())


@move("map move", needs=views.needs_a_map)
def go(
    game: Game,
    to: Annotated[str, Arg(suggest=suggestions)],
    most: Annotated[int, Arg(99, 1, option="squares")] | None = None,
) -> Notice:
    """Walk to a square, towards someone, away from them or in a direction

    to: Such as C4, a codename, away from Guard 1, or north
    squares: The most that you walk
    acting_as: GM: who walks; the NPCs whose turn it is if you leave it out
    """
    agents = _movers(game)
    plan = _planner(game, to, most, alone=not agents[1:])
    lines = []
    for agent in agents:
        try:
            walker = _walker(game, agent)
            lines.append(_walk(game, walker, plan(walker)))
        except Refusal as refusal:
            if not agents[1:]:
                raise
            lines.append(str(refusal))  # one who cannot move keeps no other from it
    return _reply(game, agents, "\n".join(lines))


@move("map door", needs=views.needs_a_map)
def use_door(game: Game, typed: Annotated[str, Arg(10, option="at")] = "") -> Notice:
    """Open or close a door next to you

    at: Its square, if there are several
    """
    walker = _walker(game, _movers(game)[0])
    signs = (terrain.DOOR, terrain.OPEN_DOOR)
    near = [each for each in walker.at.neighbours() if walker.grid.sign(each) in signs]
    near = [each for each in near if sight.look(walker.grid, walker.at, each).is_clear]
    door = squares.read(typed) if typed else near[0] if len(near) == 1 else None
    if door not in near or door is None:
        known = f"Name it in `at`: {', '.join(map(str, near))}." if near else "Walk up to one."
        raise Refusal(f"That takes a door next to {walker.agent.codename}. {known}")
    if door in walker.taken:
        raise Refusal(f"Someone is in the doorway at {door}.")
    price = _pay(game, walker, 1, for_door=True)
    is_open = walker.grid.sign(door) == terrain.OPEN_DOOR
    _paint(game, [door], terrain.DOOR if is_open else terrain.OPEN_DOOR)
    deed = "closes" if is_open else "opens"
    return _reply(
        game, [walker.agent], f"{walker.agent.codename} {deed} the door at {door}{price}."
    )


@button(board.MOVE)
def _form(game: Game) -> Form:
    agents = _movers(game)
    walker = _walker(game, agents[0])
    options = [Option(value, label) for label, value in suggestions(game)]
    questions = [
        Question("to", "Where to", options=options, required=False),
        Question("square", "Or a square", "Such as C4", required=False, limit=60),
    ]
    strides = of(game).strides(game, agents[0], walker.place.walked) if walker.place else []
    ways = {
        str(e.squares): f"{e.label}: {count(e.squares, 'square')}" for e in strides if e.squares > 0
    }
    if len(ways) > 1:
        paces = [
            Option(value, label, chosen=not n) for n, (value, label) in enumerate(ways.items())
        ]
        questions.append(Question("most", "How far, towards or away", options=paces))
    who = f"{walker.agent.codename} is at {walker.at}" if not agents[1:] else "The group moves"
    return Form(who, questions, _moved.of(str(walker.at)))


@button("map.moved")
def _moved(game: Game, start: str) -> Notice:
    if str(board.square_of(game, _movers(game)[0])) != start:
        raise Refusal(
            "That move has been made, or the token has moved since. Press **Move** again."
        )
    if square := game.filled.text("square"):
        return go(game, square)
    if not game.filled.text("to"):
        raise Refusal("Choose where to go, or type a square.")
    is_square = squares.parse(game.filled.text("to")) is not None
    most = None if is_square else game.filled.number("most", "How far") or None
    return go(game, game.filled.text("to"), most)


@step(encountering.PASS)
def _pass_unnoticed(game: Game, agent_id: str, npc_id: str, start: str, end: str) -> Notice:
    agent = game.need(Agent, agent_id)
    game.one(Tokens, board.needed(game).id).unnoticed.append((agent_id, npc_id))
    line = "Nothing stops you."
    if str(board.square_of(game, agent)) == start:
        try:
            walker = _walker(game, agent)
            line += f" {_walk(game, walker, _exactly(walker, squares.read(end)))}"
            of(game).redraw(game)
        except Refusal:
            line += " Go on when you can."
    game.tell(agent, Notice(line, "The GM has ruled", controls=board.buttons(game)), sounds=True)
    return Notice(line)


def _movers(game: Game) -> list[Agent]:
    views.needs_a_map(game)
    if board.shown(game) is None:
        raise Refusal("Nobody walks on a map that players do not see yet. Use `/map place`.")
    return actors(game)


def _others(game: Game, agent: Agent) -> list[tuple[Agent, Square]]:
    """The other side first, and the nearest first."""
    at = board.square_of(game, agent) or Square(0, 0)
    seen = board.standing(game, seen_only=not agent.is_npc)
    up = [(a, s) for a, s in seen if a is not agent and not of(game).is_down(game, a)]
    return sorted(up, key=lambda pair: (pair[0].is_npc == agent.is_npc, at.distance(pair[1])))


def _shelters(game: Game, walker: _Walker, square: Square) -> bool:
    nearest = next((at for _, at in _others(game, walker.agent)), None)
    return bool(
        sight.look(walker.grid, nearest, square).cover if nearest else walker.grid[square].cover
    )


def _walker(game: Game, agent: Agent) -> _Walker:
    at, grid, tracker = board.square_of(game, agent), sight.grid_for(game, agent), of(game)
    if at is None or grid is None:
        raise Refusal(f"{agent.codename} is not on the map. The GM uses `/map place` for that.")
    if tracker.is_down(game, agent):
        raise Refusal(f"{agent.codename} is down, and cannot move.")
    fight = current(game)
    place = fight.place_of(agent.id) if fight and fight.round else None
    strides = []
    if place:
        tracker.require_turn(game, agent)
        strides = [e.squares for e in tracker.strides(game, agent, place.walked) if e.squares > 0]
        if not strides:
            raise Refusal(f"{agent.codename} can move no further in this turn.")
    seen = board.standing(game, seen_only=not agent.hidden)
    up = [(a, s) for a, s in seen if a is not agent and not tracker.is_down(game, a)]
    blocked = {square for other, square in up if other.is_npc != agent.is_npc}
    return _Walker(agent, at, grid, {square for _, square in up}, blocked, place, strides)


def _planner(
    game: Game, typed: str, most: int | None, *, alone: bool
) -> Callable[[_Walker], list[Square]]:
    lead = None if game.named(typed) else _LEAD.fullmatch(tidy(typed))
    what, is_away = (lead[3], bool(lead[1])) if lead else (typed, False)
    ways = {fold(way): step for way, step in _DIRECTIONS.items()}
    square, is_near = squares.parse(what), bool(lead and lead[0][:3].lower() != "to ")
    if game.named(what) and (is_near or square is None):
        square = None
    elif square and alone and not (is_near or most):
        return lambda walker: _exactly(walker, square)
    elif direction := ways.get(fold(_SPELLINGS.get(fold(what), what))):
        return lambda walker: _onwards(walker, direction, most)

    @cache
    def costs_from(grid: Grid, goal: Square) -> dict[Square, int]:
        return routes.survey(grid, goal).costs

    def plan(walker: _Walker) -> list[Square]:
        goal = walker.grid.checked(square) if square else _token_called(game, walker, what)
        costs, sign = costs_from(walker.grid, goal), -1 if is_away else 1
        budget = _budget(walker, most, _FREE_STRIDE if is_away else _UNKNOWN_COST - 1)

        def way_left(at: Square) -> int:
            if at.distance(goal) == 1 and sight.look(walker.grid, at, goal).is_clear:
                return sign
            if at == goal and square is None:
                return _NO_WAY * 2
            return sign * costs.get(at, _NO_WAY + at.spread(goal))

        return _best(walker, budget, way_left, goal)

    return plan


def _token_called(game: Game, walker: _Walker, name: str) -> Square:
    seen = board.standing(game, seen_only=not walker.agent.is_npc)
    tokens = {agent.codename: at for agent, at in seen if agent is not walker.agent}
    return tokens[pick(name, tokens, "square or token")]


def _budget(walker: _Walker, most: int | None, outside_a_fight: int) -> int:
    if walker.strides:
        return min(most or walker.strides[0], max(walker.strides))
    return min(most or outside_a_fight, _UNKNOWN_COST - 1)


def _exactly(walker: _Walker, goal: Square) -> list[Square]:
    name = walker.agent.codename
    if walker.grid.checked(goal) == walker.at:
        raise Refusal(f"{name} is at {goal} already.")
    if walker.grid[goal].cost is None:
        raise Refusal(f"Nobody can stand at {goal}: {walker.grid[goal].name}.")
    if goal in walker.taken:
        raise Refusal(f"Someone stands at {goal}. Move `towards {goal}` to get next to them.")
    found = walker.routes(max(walker.strides, default=None))
    found = found if goal in found.costs else walker.routes(None)  # which takes far longer
    if goal not in found.costs:
        raise Refusal(f"{name} has no way to {goal}.")
    path = found.to(goal)
    known = [each for each in path if found.costs[each] < _UNKNOWN_COST]
    cost = (found.costs[known[-1]] if known else 0) + (known != path)
    if walker.strides and cost > max(walker.strides):
        raise Refusal(
            f"The way to {goal} takes {count(cost, 'square')}, and {name} can go "
            f"{max(walker.strides)}. `towards {goal}` goes part of it."
        )
    return path


def _onwards(walker: _Walker, direction: tuple[int, int], most: int | None) -> list[Square]:
    budget = _budget(walker, most, _FREE_STRIDE)
    goal = walker.at.shifted(*(budget * each for each in direction))
    return _best(walker, budget, goal.spread, goal)


def _best(
    walker: _Walker, budget: int, way_left: Callable[[Square], int], goal: Square
) -> list[Square]:
    found = walker.routes(budget)
    free = [each for each in found.costs if each == walker.at or each not in walker.taken]
    best = min(free, key=lambda at: (way_left(at), found.costs[at], at.spread(goal), at))
    if best == walker.at:
        raise Refusal(f"{walker.agent.codename} can get no further that way.")
    return found.to(best)


def _walk(game: Game, walker: _Walker, path: list[Square]) -> str:
    """As far as the first thing that they did not know of."""
    agent, is_short = walker.agent, False
    obstacle = encountering.first_on(game, agent, path)
    walked = path[: path.index(obstacle.at)] if obstacle else path
    while walked and not _can_pay(game, walker, walked):
        walked, obstacle, is_short = walked[:-1], None, True
    while walked and walked[-1] in walker.taken:
        walked = walked[:-1]
    if is_short and not walked:
        raise Refusal(f"{agent.codename} has too little of the turn left to get through the door.")
    cost, doors = _price(game, walker, walked)
    price = _pay(game, walker, cost) if cost else ""
    price += "".join(f"{_pay(game, walker, 0, for_door=True)} for a door" for _ in range(doors))
    if not agent.hidden:  # or an open door would show where they went
        _paint(game, [e for e in walked if walker.grid.sign(e) == terrain.DOOR], terrain.OPEN_DOOR)
    end = walked[-1] if walked else walker.at
    board.put(game, agent, end)
    encountering.ask_the_gm(game, agent, obstacle, end, path[-1])
    line = f"{agent.codename} goes from {walker.at} to **{end}**: {count(cost, 'square')}{price}."
    if obstacle:
        who = "You edge towards" if game.campaign.run_by_bot else "The GM rules on"
        return f"{line if walked else ''} {who} what lies at {obstacle.at}.".strip()
    return f"{line} The door takes more than is left of the turn." if is_short else line


def _price(game: Game, walker: _Walker, path: list[Square]) -> tuple[int, int]:
    """Its squares, and the closed doors that are paid for apart."""
    is_apart = walker.place is not None and of(game).doors_cost_extra
    doors = sum(walker.grid.sign(each) == terrain.DOOR for each in path) if is_apart else 0
    return sum(walker.grid[each].cost or 0 for each in path) - doors, doors


def _can_pay(game: Game, walker: _Walker, path: list[Square]) -> bool:
    cost, doors = _price(game, walker, path)
    return not doors or of(game).can_walk(game, walker.agent, cost, doors)


def _pay(game: Game, walker: _Walker, cost: int, *, for_door: bool = False) -> str:
    if walker.place is None:
        return ""
    if for_door:
        price = of(game).pay_for_door(game, walker.agent, walker.place.walked)
    else:
        price = of(game).pay_for_move(game, walker.agent, walker.place.walked, cost)
    walker.place.walked += cost
    return f", {price}" if price else ""


def _paint(game: Game, area: list[Square], sign: str) -> None:
    plan = board.needed(game).plan
    plan.layout = list(plan.grid.painted(area, sign).rows)


def _reply(game: Game, agents: list[Agent], text: str) -> Notice:
    fight, tracker = current(game), of(game)
    game.log(Notice(text))
    listed = [agent for agent in agents if fight and fight.place_of(agent.id)]
    tracker.redraw(game, public=any(not agent.hidden for agent in listed))
    reply = Notice(text, controls=board.buttons(game))
    if fight and fight.round and listed:
        reply = tracker.after_move(game, reply)
    return reply
