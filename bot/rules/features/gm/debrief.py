"""The GM's choices for the debrief: what to leave out, and which mail was a lie."""

from collections.abc import Collection

from pydantic import Field

from bot.rules.kernel import names
from bot.rules.kernel.campaign import PRIVATE, Agent, Campaign
from bot.rules.kernel.entities import Entity
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.game import Game
from bot.rules.kernel.reading import fold
from bot.rules.kernel.text import echo


class Debrief(Entity):
    KIND = "debrief"
    # References, topics and agents' ids.
    # Talk with the GM and housekeeping are no part of the story.
    left_out: list[str] = Field(default_factory=lambda: [PRIVATE, Campaign.TOPIC])
    lies: list[str] = Field(default_factory=list)
    editions: int = 0  # that have been published whole
    first_entry: int = 0  # of the journal: it tells of this season alone


def choices(game: Game) -> Debrief:
    game.require_gm("publish the debrief")
    game.allow("ended")
    if game.campaign.status != "ended":
        raise Refusal("The debrief tells every secret, so it waits for `/campaign end`.")
    return game.one(Debrief)


def check_unpublished(game: Game, editions: int) -> None:
    """`editions` is how many there were when the button was shown."""
    if choices(game).editions != editions:
        raise Refusal("That has been published. `/campaign debrief` can make another edition.")


def as_typed(game: Game, marks: list[str]) -> str:
    agents = {agent.id: agent.codename for agent in game.all(Agent)}
    return names.as_list(agents.get(mark, mark) for mark in marks)


def read_marks(game: Game, typed: str, known: Collection[str]) -> list[str]:
    """A slip here would publish a secret, so every word must name something."""

    def spelling_of(name: str) -> str | None:
        agent = game.named(name)
        return agent.codename if agent else fold(name) if fold(name) in known else None

    found = []
    for name in names.listed(typed, spelling_of):
        if spelling_of(name) is None:
            raise Refusal(f"{echo(name)} is no reference, topic or codename of this campaign.")
        agent = game.named(name)
        found.append(agent.id if agent else name)
    return list(dict.fromkeys(found))
