"""The map as one viewer may see it: what is drawn, and the same in words."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import count
from typing import Annotated, Literal

from bot.rules.features.fights.fight import current, of
from bot.rules.features.grid import board, sight, squares, terrain
from bot.rules.features.grid.squares import Square
from bot.rules.features.grid.terrain import Grid
from bot.rules.kernel.arguments import Arg
from bot.rules.kernel.calls import button
from bot.rules.kernel.campaign import Agent
from bot.rules.kernel.game import Game
from bot.rules.kernel.moves import command, move
from bot.rules.kernel.notices import Button, File, Notice
from bot.rules.kernel.text import plain

CLOSE_UP = 15  # squares a side: as many as can be read on a phone
WHOLE = "all"
Look = Literal["you", "agent", "npc", "hidden", "down"]


@dataclass(frozen=True)
class Token:
    label: str
    at: Square
    look: Look
    is_acting: bool = False


@dataclass(frozen=True)
class View:
    """All that the picture is made from, so that it can show nothing more."""

    grid: Grid
    corners: tuple[Square, Square]  # of the part to draw
    tokens: Sequence[Token] = ()
    veiled: frozenset[Square] = frozenset()  # for the GM: what players do not see
    backdrop: File | None = None


@dataclass(frozen=True)
class Illustrated(Notice):
    """A reply to which the cogs add the picture of a view."""

    view: View | None = field(default=None, repr=False)


def sees_all(game: Game) -> bool:
    """A GM who acts as a player's agent sees what that player does."""
    return game.is_gm and (game.agent is None or game.agent.is_npc)


def needs_a_map(game: Game) -> None:
    of(game)
    board.needed(game)


@move("map show", call=board.SHOW, needs=needs_a_map)
def show(game: Game, around: Annotated[str, Arg(10)] = "") -> Notice:
    """See the map as you know it, as a picture and in words

    around: A square to see close up, such as C4
    acting_as: GM: see it as this agent does
    """
    return illustrated(
        game, Notice(controls=board.buttons(game)[:1], in_place=bool(around)), around
    )


def illustrated(game: Game, notice: Notice, around: str = "") -> Illustrated:
    plan, is_gms = board.needed(game).plan, sees_all(game)
    grid = plan.grid if is_gms else plan.known
    standing = board.standing(game, seen_only=not is_gms)
    own = next((at for agent, at in standing if agent is game.agent), None)
    centre = None if around == WHOLE else grid.checked(squares.read(around)) if around else own
    corners = _window(grid, centre)
    labels = _labels([agent for agent, _ in standing])
    acting = fight.acting if (fight := current(game)) else []
    tokens = [
        Token(labels[agent.id], at, _look(game, agent), agent.id in acting)
        for agent, at in standing
    ]
    lines = [
        f"`{token.label}` {_in_words(game, grid, own, agent, token)}"
        for (agent, _), token in zip(standing, tokens, strict=True)
    ]
    controls = [*notice.controls, Button("Terrain in words", _describe.of())]
    if corners != (Square(0, 0), grid.last):
        controls.append(Button("Whole map", board.SHOW.of(WHOLE)))
    elif max(grid.last) >= CLOSE_UP:
        controls.append(command("Close up", "map show", "around"))
    if is_gms and board.shown(game) is None:
        lines.append("Players do not see this map until `/map use`.")
    return Illustrated(
        "\n\n".join(filter(None, (notice.text, "\n".join(lines) or "Nobody is on it yet."))),
        notice.title or plain(plan.name),
        notice.fields,
        controls,
        in_place=notice.in_place,
        view=View(
            grid,
            corners,
            tokens,
            plan.fog if is_gms else frozenset(),
            plan.picture[0] if plan.picture else None,
        ),
    )


@button("map.describe")
def _describe(game: Game) -> Notice:
    plan = board.needed(game).plan
    grid = plan.grid if sees_all(game) else plan.known
    areas = {
        kind.name.capitalize(): grid.having(sign)
        for sign, kind in terrain.TERRAIN.items()
        if sign != terrain.FLOOR
    }
    areas["A wall to the east of"] = [one for one, other in grid.walls if one.row == other.row]
    areas["A wall to the south of"] = [one for one, other in grid.walls if one.row != other.row]
    areas["Unrevealed"] = list(plan.fog)
    fields = [(name, ", ".join(squares.as_areas(area))) for name, area in areas.items() if area]
    text = f"From A1 in the north-west to {grid.last} in the south-east. The rest is floor."
    return Notice(text, plain(plan.name), fields)


def _window(grid: Grid, centre: Square | None) -> tuple[Square, Square]:
    if centre is None:
        return Square(0, 0), grid.last
    first = Square(
        *(
            max(0, min(middle - CLOSE_UP // 2, last + 1 - CLOSE_UP))
            for middle, last in zip(centre, grid.last, strict=True)
        )
    )
    last = (min(each + CLOSE_UP - 1, edge) for each, edge in zip(first, grid.last, strict=True))
    return first, Square(*last)


def _look(game: Game, agent: Agent) -> Look:
    if agent is game.agent:
        return "you"
    if of(game).is_down(game, agent):
        return "down"
    if agent.hidden:
        return "hidden"
    return "npc" if agent.is_npc else "agent"


def _in_words(game: Game, grid: Grid, own: Square | None, agent: Agent, token: Token) -> str:
    notes = [f"at {token.at}"]
    if token.look == "you":
        here = grid[token.at]
        notes += [f"in {here.name}"] if here.cover else []
    elif own:
        bearing = sight.look(grid, own, token.at)
        notes += [of(game).range_words(game, bearing), bearing.note]
    notes += [token.look if token.look in ("hidden", "down") else ""]
    you = " (you)" if token.look == "you" else ""
    return f"**{agent.codename}**{you} {', '.join(filter(None, notes))}"


def _labels(agents: Sequence[Agent]) -> dict[str, str]:
    """Two signs that any font has. Those whom all can see choose first, and so keep theirs."""
    found: dict[str, str] = {}
    for agent in sorted(agents, key=lambda agent: agent.hidden):
        free = (each for each in _candidates(agent.codename) if each not in found.values())
        found[agent.id] = next(free)
    return found


def _candidates(codename: str) -> Iterator[str]:
    """Never a capital and a number, which would read as a square."""
    ascii_name = unicodedata.normalize("NFKD", codename).encode("ascii", "ignore").decode()
    letters = re.sub("[^a-z]", "", ascii_name.lower())
    if number := re.search(r" (\d{1,2})$", ascii_name):
        yield number[1]
        yield from [letters[:1] + number[1]] if len(number[1]) == 1 else []
    yield from (letters[0].upper() + second for second in letters[1:] or [""] if letters)
    yield from map(str, count(1))
