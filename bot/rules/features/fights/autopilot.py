"""Which NPCs play by themselves, and when the bot has something to do. `tactics` does it."""

from pydantic import Field

from bot.rules.features.fights import outcomes
from bot.rules.features.fights.fight import Fight, of
from bot.rules.features.people import computer
from bot.rules.kernel.calls import declare
from bot.rules.kernel.campaign import Agent
from bot.rules.kernel.entities import Entity
from bot.rules.kernel.game import Game
from bot.rules.kernel.state import ONLY
from bot.rules.kernel.timers import Timer

PLAY, SWITCH = declare("tactics.play"), declare("tactics.switch")
TIMER = "tactics"
LAST_ROUND = 30  # after which the bot calls a fight a stalemate


class Autopilot(Entity):
    KIND = "autopilot"
    TOPIC = "combat"
    everyone: bool = False
    but: list[str] = Field(default_factory=list)  # the NPCs for whom it is the other way


class Rehearsal(Game):
    """A fight on a copy of the campaign, which nobody watches."""


def plays(game: Game, agent: Agent) -> bool:
    """Whether this is an NPC who plays by itself."""
    chosen = game.peek_at(Autopilot, ONLY)
    is_on = game.campaign.run_by_bot or bool(chosen and chosen.everyone != (agent.id in chosen.but))
    return agent.is_npc and is_on


def runs_all(game: Game) -> bool:
    """Whether the bot also makes a fight's routine rulings, and ends it."""
    chosen = game.peek_at(Autopilot, ONLY)
    if game.campaign.run_by_bot or not (chosen and chosen.everyone):
        return game.campaign.run_by_bot
    return not any((npc := game.peek_at(Agent, each)) and npc.in_play for each in chosen.but)


def take_over(game: Game, npc: Agent) -> None:
    """From now on, this one plays by itself."""
    if not plays(game, npc):
        chosen = game.one(Autopilot)
        chosen.but = sorted({*chosen.but} ^ {npc.id})


def forget(game: Game, npc: Agent) -> None:
    if chosen := game.get(Autopilot, ONLY):
        chosen.but = [each for each in chosen.but if each != npc.id]


def takes_turn(game: Game, fight: Fight, agent: Agent) -> bool:
    """Whether their turn needs no person. A player's does not while they flee, or are down."""
    if plays(game, agent) or agent.id in fight.fleeing:
        return True
    return runs_all(game) and of(game).is_down(game, agent)


def is_decided(game: Game, fight: Fight) -> bool:
    """Whether it is for the bot to end this fight, before any other turn starts."""
    if not (fight.round and runs_all(game)):
        return False
    return fight.round > LAST_ROUND or outcomes.is_one_sided(game, fight)


def wake(game: Game, fight: Fight) -> None:
    """A timer that is set stays as it is: after an undo, it gives the GM time to step in."""
    if game.peek_at(Timer, TIMER):
        return
    acting = (game.need(Agent, each) for each in fight.acting)
    if any(takes_turn(game, fight, each) for each in acting) or is_decided(game, fight):
        computer.later(game, PLAY, TIMER)
