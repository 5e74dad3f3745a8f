"""Whom a GM means: the table, everyone, agents, cells, or a game's own groups.

They are kept as marks, so that a group is read when the message goes out.
"""

from collections.abc import Iterator, Sequence

from bot.rules.features.mail import cells
from bot.rules.features.mail.cells import Cell
from bot.rules.kernel import names
from bot.rules.kernel.campaign import Agent
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.game import Game
from bot.rules.kernel.reading import fold, pick
from bot.rules.kernel.text import echo, plain, series

__all__ = ["TABLE", "named", "suggestions"]
TABLE, EVERYONE = "table", "everyone"
_SPELLINGS = {"thetable": TABLE, "all": EVERYONE, "everybody": EVERYONE, "allplayers": EVERYONE}


def suggestions(game: Game) -> list[str]:
    game.require_gm()
    return [label for label, _ in _options(game)]


def read(game: Game, typed: str) -> list[str]:
    options = list(_options(game))

    def meanings(name: str) -> dict[str, str]:
        keys = (fold(name), _SPELLINGS.get(fold(name)))
        return {mark: label for label, mark in options if fold(label) in keys}

    marks = []
    for name in names.listed(typed, lambda name: name if meanings(name) else None):
        found = list(meanings(name))
        if not found:
            pick(name, (label for label, _ in options), "agent")
        if found[1:] and '"' not in typed:
            raise Refusal(
                f"{echo(name)} is both a group and a codename. For the agent, put it in "
                "quotation marks. For the group, rename the agent with `/gm set`."
            )
        marks.append(found[-1])
    if not marks:
        raise Refusal("Say who it is for: table, everyone, codenames or a cell.")
    return list(dict.fromkeys(marks))


def agents(game: Game, marks: Sequence[str]) -> list[Agent]:
    """Each once. An NPC counts only if named, or in a cell; a dead agent only in everyone."""
    ids: list[str] = []
    for kind, _, key in (mark.partition(":") for mark in marks):
        if kind == EVERYONE:
            playing = game.all(Agent, lambda agent: not agent.is_npc and agent.status != "left")
            living = {agent.user_id for agent in playing if agent.in_play}
            ids += {a.user_id: a.id for a in playing if a.user_id not in living}.values()
            ids += [agent.id for agent in playing if agent.in_play]
        elif kind == "group":
            ids += [a.id for a in game.rules.groups(game).get(key, ()) if not a.is_npc]
        elif kind == "cell" and (cell := game.get(Cell, key)):
            ids += [agent.id for agent in cells.present(game, cell.members + cell.moles)]
        elif kind == "agent":
            ids += [agent.id for agent in cells.present(game, [key])]
    return [game.need(Agent, each) for each in dict.fromkeys(ids)]


def named(game: Game, typed: str) -> list[Agent]:
    """For an award or an edit: one agent, alive or not, or the living of a list or a group."""
    if agent := game.named(typed):
        return [agent]
    found = [agent for agent in agents(game, read(game, typed)) if agent.in_play]
    if not found:
        raise Refusal(f"{echo(typed)} names nobody who is in play.")
    return found


def as_typed(game: Game, marks: Sequence[str]) -> str:
    return names.as_list(_labels(game, marks))


def described(game: Game, marks: Sequence[str]) -> str:
    labels = ("the table" if label == TABLE else plain(label) for label in _labels(game, marks))
    return series(labels) or "nobody who is still in play"


def is_portable(mark: str) -> bool:
    """Whether it means something in another campaign."""
    return mark in (TABLE, EVERYONE) or mark.startswith("group:")


def _labels(game: Game, marks: Sequence[str]) -> list[str]:
    labels = {mark: label for label, mark in _options(game)}
    return [labels[mark] for mark in marks if mark in labels]


def _options(game: Game) -> Iterator[tuple[str, str]]:
    """Each label with its mark. Agents come last."""
    yield from ((TABLE, TABLE), (EVERYONE, EVERYONE))
    yield from ((name, f"group:{name}") for name in game.rules.groups(game))
    yield from ((label, f"cell:{cell.id}") for label, cell in cells.known(game).items())
    yield from ((agent.codename, f"agent:{agent.id}") for agent in game.roster())
