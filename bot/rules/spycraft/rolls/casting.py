"""The one place where a check's dice are thrown, and so where its modifiers are complete."""

from bot.rules.kernel.game import Game
from bot.rules.spycraft.rolls.checks import Check


def cast(game: Game, check: Check) -> None:
    """Once for each check: it keeps its faces while it waits, or when it is judged again."""
    if not check.faces:
        check.faces = game.dice.pool(check.dice.number, check.dice.sides)
