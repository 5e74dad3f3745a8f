"""Names that Clandestine Arts released and no longer uses."""

from datetime import datetime, timedelta

from bot.rules.clandestine.attacks import transcripts
from bot.rules.clandestine.attacks.attempts import FORCE_ENDING
from bot.rules.clandestine.captivity.captives import DEMAND_MATCH
from bot.rules.clandestine.models import Attempt, Contract, Line, Stakeout, Transcript
from bot.rules.clandestine.stalking_logs import stakeouts
from bot.rules.kernel import prompts
from bot.rules.kernel.game import Game
from bot.rules.kernel.notices import Notice
from bot.rules.kernel.reading import fold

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


def search(game: Game, words: str | None, page: int) -> Notice:
    """Without the index: it reads every line."""
    wanted, found = [fold(word) for word in (words or "").split()], []
    for each in game.all(Transcript, lambda each: transcripts.may_read(game, each))[::-1]:
        lines = transcripts.lines_of(game, each.id) if wanted else []
        text = " ".join([*each.wording, *(line.text for line in lines)])
        if all(word in " ".join(map(fold, text.split())) for word in wanted):
            found.append(each.id)
    first = min(page - 1, max(len(found) - 1, 0) // transcripts.PAGE) * transcripts.PAGE
    shown = found[first : first + transcripts.PAGE]
    return transcripts.listed(game, shown, len(found), page, searched=bool(wanted))
