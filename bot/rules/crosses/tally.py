"""Crosses: who has crossed whom, and when that is grounds to kill."""

from bot.rules.core.campaign import Agent
from bot.rules.core.entities import Entity
from bot.rules.core.game import Game
from bot.rules.core.notices import Notice
from bot.rules.crosses.sheet import SpySheet

GROUNDS_TO_KILL = 5


class Crosses(Entity):
    KIND = "crosses-tally"
    offender: str = ""
    victim: str = ""
    number: int = 0


def total(game: Game, offender: Agent, victim: Agent) -> int:
    between = game.all(Crosses, lambda c: (c.offender, c.victim) == (offender.id, victim.id))
    return sum(crosses.number for crosses in between)


def threshold(victim: SpySheet) -> int:
    return GROUNDS_TO_KILL - victim.skills.fast_acting + victim.disadvantages.over_cautious


def cross(game: Game, offender: Agent, victim: Agent, level: int) -> None:
    if level <= game.need(SpySheet, offender.id).skills.persuasion:
        return
    game.add(Crosses(offender=offender.id, victim=victim.id, number=level))
    brash = game.need(SpySheet, victim.id).disadvantages.brash
    fields = [("You crossed", victim.codename)] if brash else []
    game.tell(offender, Notice("X" * total(game, offender, victim), fields=fields))
