"""Names that Clandestine Arts released and no longer uses."""

from bot.rules.clandestine.attempts import FORCE_ENDING, Attempt
from bot.rules.clandestine.captives import DEMAND_MATCH
from bot.rules.clandestine.contracts import Contract
from bot.rules.kernel import prompts
from bot.rules.kernel.game import Game

DECIDE = FORCE_ENDING.name
ASK_FOR_MATCH = DEMAND_MATCH.name


def drop(game: Game, attempt: Attempt) -> None:
    game.remove(attempt, "It is over.")


def close_prompts(game: Game, contract: Contract) -> None:
    prompts.close_about(game, contract, "No longer open.")
