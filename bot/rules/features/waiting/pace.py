"""One setting for every clock: a live evening, or play by post."""

from dataclasses import dataclass
from datetime import timedelta

from bot.rules.kernel.calls import button
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.game import Game
from bot.rules.kernel.moves import command
from bot.rules.kernel.notices import Button, Notice
from bot.rules.kernel.reading import pick
from bot.rules.kernel.ruleset import Pace

__all__ = ["chosen"]
_WORDS: dict[Pace, str] = {"live": "Live", "post": "By post"}
_USUALLY = {
    "live": "Players get minutes to answer.",
    "post": "Players get hours or days to answer.",
}


@dataclass(frozen=True)
class Patience:
    remind: timedelta  # whoever has no deadline
    stall: timedelta  # until such a wait goes on the GM's desk
    quiet: timedelta  # until a player who does nothing does


_PATIENCE: dict[Pace, Patience] = {
    "live": Patience(timedelta(minutes=5), timedelta(minutes=10), timedelta(days=15)),
    "post": Patience(timedelta(days=1), timedelta(days=2), timedelta(days=5)),
}


def chosen(game: Game) -> Pace | None:
    """None until the GM chooses."""
    settings = game.peek(game.rules.settings)
    return settings[0].pace if settings else None


def patience(game: Game) -> Patience:
    return _PATIENCE[chosen(game) or game.rules.usual_pace]


def question() -> Notice:
    return Notice(
        "**Live** gives people minutes to answer, for an evening together. **By post** gives them "
        "hours or days. `/campaign settings` changes it later, or any one clock.",
        "How will you play?",
        controls=[Button(label, _choose.of(pace), "primary") for pace, label in _WORDS.items()],
    )


def apply(game: Game, pace: Pace) -> str:
    """Set every clock. Deadlines that are already running stay as they are."""
    current, clocks = game.one(game.rules.settings), game.rules.paces.get(pace, {})
    game.add(current.model_validate({**current.model_dump(), **clocks, "pace": pace}))
    game.rules.after_edit(game)
    return game.rules.pace_words.get(pace) or _USUALLY[pace]


@button("pace.choose")
def _choose(game: Game, typed: str) -> Notice:
    game.require_lead("set the pace")
    if game.campaign.solo:
        raise Refusal("A solo game moves when you do.")
    pace: Pace = "live" if pick(typed, _WORDS, "pace") == "live" else "post"
    meaning = apply(game, pace)
    first = game.rules.gm_first_step(game) if game.is_gm else game.rules.founder_first_step(game)
    controls = [*first.controls[:4], command("My moves", "play")]
    who = "have your players press" if game.is_gm else "everyone presses"
    text = f"{meaning}\n\nNext, {who} **Join** at the table."
    text += "" if game.is_gm else f" {first.text}"
    return Notice(text, f"You play {_WORDS[pace].lower()}", controls=controls, in_place=True)
