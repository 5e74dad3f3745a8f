"""Names that Clandestine Arts released and no longer uses."""

from datetime import datetime, timedelta

from bot.rules.clandestine.attacks.attempts import FORCE_ENDING
from bot.rules.clandestine.captivity.captives import DEMAND_MATCH
from bot.rules.clandestine.models import Attempt, Contract, Line, Stakeout
from bot.rules.clandestine.stalking_logs import stakeouts
from bot.rules.kernel import prompts
from bot.rules.kernel.game import Game

DECIDE = FORCE_ENDING.name
ASK_FOR_MATCH = DEMAND_MATCH.name
USUAL_SHIFT = timedelta(hours=4)
LONGEST_SHIFT = timedelta(hours=12)
LONGEST = timedelta(hours=12)  # of a live log


def drop(game: Game, attempt: Attempt) -> None:
    game.remove(attempt, "It is over.")


def hear(game: Game, stakeout: Stakeout, speaker: str, text: str, at: datetime) -> None:
    line = Line(id=f"{stakeout.id}:{game.new_id()}", at=at, speaker=speaker, text=text)
    stakeouts.take_down(game, stakeout, line)


def close_prompts(game: Game, contract: Contract) -> None:
    prompts.close_about(game, contract, "No longer open.")
