"""What happens in the rules that a case, or an NPC who plays, must hear of."""

from dataclasses import dataclass

from bot.api import Agent, Game, Mail, without_gm
from bot.rules.crosses.models import Mission


@dataclass(frozen=True)
class Approved:
    agent: Agent


@dataclass(frozen=True)
class Changed:
    """The case has started, or a GM has changed something: whoever is idle may have work."""


@dataclass(frozen=True)
class Read:
    """An agent has come by a text, which may hold evidence."""

    reader: Agent
    text: str
    writer: Agent | None = None  # who could have doctored it
    is_filed: bool = False  # their casebook has it already


@dataclass(frozen=True)
class Searched:
    query: str


@dataclass(frozen=True)
class Mailed:
    mail: Mail


@dataclass(frozen=True)
class Paid:
    giver: Agent
    taker: Agent
    dollars: int


@dataclass(frozen=True)
class Crossed:
    offender: Agent
    victim: Agent


@dataclass(frozen=True)
class Missed:
    """Its holder has given a wrong answer."""

    mission: Mission


@dataclass(frozen=True)
class JobOver:
    mission: Mission
    winner: Agent | None = None


@dataclass(frozen=True)
class Moved:
    """A solo game's player has done something that counts."""


def spend_move(game: Game) -> None:
    if game.campaign.solo and game.agent and not game.agent.is_npc:
        without_gm.spend_move(game)
        game.emit(Moved())
