"""Whom a GM's command is for."""

from bot.api import Agent, Game, Refusal, addressees, combatants, fold
from bot.rules.spycraft.sheet import team
from bot.rules.spycraft.values import alike

_TEAM = ("", "team", "theteam", "all", "everyone")


def group(game: Game, typed: str) -> list[Agent]:
    """All the members of the NPCs' group of that name, in the fight or not."""
    return next((each for name, each in combatants.groups(game).items() if alike(name, typed)), [])


def named(game: Game, typed: str | None) -> list[Agent]:
    """By codename or by group, or else the whole team."""
    if typed and not game.named(typed) and (npcs := group(game, typed)):
        return npcs
    if typed and (game.named(typed) or fold(typed) not in _TEAM):
        agents = [agent for agent in addressees.named(game, typed) if agent.in_play]
    else:
        agents = team(game)
    if not agents:
        raise Refusal("None of them is in play." if typed else "Nobody has joined yet.")
    return agents
