"""The tension track: what players must meet, from 13 to 18."""

from collections.abc import Iterable
from typing import Annotated

from bot.api import Arg, Game, Notice, Refusal, move, tracker
from bot.rules.topsecret.models import Track
from bot.rules.topsecret.rolls.dice import HIGHEST_TENSION, LUCKY, Result
from bot.rules.topsecret.tables import TopSecretSettings

Level = Annotated[int, Arg(HIGHEST_TENSION, LUCKY, option="level")]


def is_on(game: Game) -> bool:
    return game.one(TopSecretSettings).tension


def level(game: Game) -> int:
    return game.one(Track).level if is_on(game) else LUCKY


def moved(before: int, results: Iterable[Result]) -> int:
    """Rolls made together move it together, so their order cannot matter at either end."""
    steps = sum(result.blowback - len(result.bursts) for result in results)
    return min(max(before + steps, LUCKY), HIGHEST_TENSION)


def follow(game: Game, results: Iterable[Result]) -> str:
    """Apply players' rolls, and return the gauge."""
    before = level(game)
    if is_on(game):
        game.one(Track).level = moved(before, results)
    return gauge(game, before)


def gauge(game: Game, before: int | None = None) -> str:
    if not is_on(game):
        return ""
    now = level(game)
    bar = "▰" * (now - LUCKY + 1) + "▱" * (HIGHEST_TENSION - now)
    change = (
        f", {'up' if now > before else 'down'} from {before}" if before and before != now else ""
    )
    return f"{LUCKY} {bar} {HIGHEST_TENSION} · Tension **{now}**{change}"


def _require_on(game: Game) -> None:
    if not is_on(game):
        raise Refusal(
            f"This campaign plays without the tension track: every task needs {LUCKY}. "
            "The Administrator turns it on in `/campaign settings`."
        )


@move("topsecret tension", needs=_require_on, acting_as=False, label="Tension", rank=45)
def show(game: Game, wanted: Level | None = None) -> Notice:
    """Show the tension track

    level: GM: move it here
    """
    if wanted is None:
        return Notice(gauge(game), f"A task needs {level(game)}")
    game.require_gm("move the tension track")
    before, game.one(Track).level = level(game), wanted
    notice = Notice(gauge(game, before), title="The Administrator sets the tension")
    game.announce(notice)
    tracker.of(game).redraw(game)
    return notice
