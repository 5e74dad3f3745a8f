"""The one place where a check's dice are thrown, and so where its modifiers are complete."""

from bot.api import GM, Agent, Game, effects
from bot.rules.spycraft.combat import conditions
from bot.rules.spycraft.rolls.checks import Check

_TOUCHED: dict[str, effects.Touch] = {
    "skill": "checks",
    "attack": "attack",
    "save": "saves",
    "damage": "damage",
}


def cast(game: Game, check: Check) -> None:
    """Once for each check: it keeps its faces while it waits, or when it is judged again."""
    if check.faces or check.is_cast:
        return
    if check.roller != GM and not check.machine:
        roller = game.need(Agent, check.roller)
        check.parts += conditions.terms(game, roller, _TOUCHED[check.kind], check.tags, check.cover)
    check.faces, check.is_cast = game.dice.pool(check.dice.number, check.dice.sides), True
