"""Release 1's names in Top Secret that play no longer uses."""

from bot.rules.features.fights import casting
from bot.rules.kernel.campaign import Agent
from bot.rules.kernel.game import Game


def named_agents(game: Game, codenames: str) -> list[Agent]:
    return casting.named(game, codenames)
