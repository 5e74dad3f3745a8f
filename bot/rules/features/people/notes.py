"""The GM's private notes on anyone."""

from collections.abc import Iterable
from typing import Annotated

from bot.rules.kernel.arguments import Anyone, Arg, ById
from bot.rules.kernel.authors import unsigned, words
from bot.rules.kernel.campaign import PREPARATION, Agent
from bot.rules.kernel.entities import Entity
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.game import Game
from bot.rules.kernel.moves import move
from bot.rules.kernel.notices import Button, Notice
from bot.rules.kernel.text import quote, shorten

LONGEST = 4000
_ON_THE_DESK = 400


class Note(Entity):
    """It is under its agent's id."""

    KIND = "note"
    text: Annotated[str, words(LONGEST)] = ""


Text = Annotated[str, Arg.prose(LONGEST)]


@move("gm note", by="gm")
def note(game: Game, agent: Anyone, text: Text = "") -> Notice:
    """Read your private notes on someone, or add to them

    agent: Whom they are about
    text: A line to add
    """
    if text:
        add(game, agent, text)
    return _screen(game, agent)


def add(game: Game, agent: Agent, signed: str) -> None:
    _write(game, agent, "\n".join(filter(None, (game.one(Note, agent.id).text, signed))))


def beside(game: Game, agent_ids: Iterable[str]) -> list[tuple[str, str]]:
    """For the desk."""
    kept = filter(None, (game.get(Note, each) for each in agent_ids))
    return [
        (f"Your notes on {game.name_of(each.id)}", quote(shorten(each.text, _ON_THE_DESK)))
        for each in kept
        if each.text
    ]


@move(
    "note.edit",
    by="gm",
    title=lambda _, agent: f"Notes on {agent.codename}",
    shows=lambda game, agent: vars(game.one(Note, agent.id)),
)
def _edit(game: Game, agent: ById, text: Text = "") -> Notice:
    """Keep notes

    text: Only GMs read this
    """
    _write(game, agent, text)
    return _screen(game, agent)


def _write(game: Game, agent: Agent, text: str) -> None:
    if len(unsigned(text)) > LONGEST:
        raise Refusal(f"Notes on one agent hold {LONGEST:,} characters. **Edit** makes room.")
    game.allow("ended")
    game.topics.add(PREPARATION)
    game.one(Note, agent.id).text = text


def _screen(game: Game, agent: Agent) -> Notice:
    text = quote(game.one(Note, agent.id).text) or "None yet."
    controls = [Button("Edit", _edit.of(agent.id))]
    return Notice(text, f"Your notes on {agent.codename}", controls=controls)
