"""The GM's private notes on anyone."""

from collections.abc import Iterable
from typing import Annotated

from bot.rules.kernel.authors import unsigned, words
from bot.rules.kernel.calls import button
from bot.rules.kernel.campaign import PREPARATION, Agent
from bot.rules.kernel.entities import Entity
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.game import Game
from bot.rules.kernel.notices import Button, Form, Notice, Question
from bot.rules.kernel.text import quote, shorten

LONGEST = 4000
_ON_THE_DESK = 400


class Note(Entity):
    """It is under its agent's id."""

    KIND = "note"
    text: Annotated[str, words(LONGEST)] = ""


def note(game: Game, codename: str, text: str | None = None) -> Notice:
    game.require_gm("keep notes")
    agent = game.find_agent(codename, anyone=True)
    if text:
        add(game, agent, game.sign(text))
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


@button("note.edit")
def _edit(game: Game, agent_id: str) -> Form:
    game.require_gm("keep notes")
    text = game.one(Note, agent_id).text
    question = Question("text", "Only GMs read this", default=text, required=False, long=True)
    return Form(f"Notes on {game.name_of(agent_id)}", [question], _save.of(agent_id))


@button("note.save")
def _save(game: Game, agent_id: str) -> Notice:
    game.require_gm("keep notes")
    agent = game.need(Agent, agent_id)
    _write(game, agent, game.sign(game.filled.text("text"), game.one(Note, agent.id).text))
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
