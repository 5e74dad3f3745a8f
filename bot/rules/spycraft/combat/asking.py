"""The questions of a form for an attack: someone's own, a group's, or a passenger's."""

from typing import get_args

from bot.api import MOST_OPTIONS, Game, Option, Question, Refusal
from bot.rules.spycraft.combat.weapons import Shot
from bot.rules.spycraft.rolls.gm_questions import entered
from bot.rules.spycraft.values import Shelter

_MOST_QUESTIONS = 5


def likeliest(*questions: tuple[Question, object]) -> list[Question]:
    """The first that fit the case, as many as a form holds."""
    return [question for question, fits in questions if fits][:_MOST_QUESTIONS]


def require_room(shot: Shot) -> None:
    """No option that was typed may be lost on the way to a form."""
    if shot != Shot(None, shot.weapon, shot.modifier, shot.feet, shot.volleys):
        raise Refusal("Say whom you attack, in the `target` option.")


def first_chosen(names: list[str]) -> list[Option]:
    return [Option(name, name, chosen=not n) for n, name in enumerate(names[:MOST_OPTIONS])]


def weapon(names: list[str]) -> Question:
    return Question("weapon", "Weapon", options=first_chosen(names))


def feet(shot: Shot, is_on_map: bool, *, required: bool = False) -> Question:
    hint = "Only to overrule the map" if is_on_map else "For range, and for a laser sight"
    return Question("feet", "Distance in feet", hint, str(shot.feet or ""), required, limit=4)


def modifier(shot: Shot) -> Question:
    hint = "I add effects, cover and range myself"
    return Question("modifier", "Modifier", hint, str(shot.modifier or ""), False, limit=4)


def volleys(shot: Shot) -> Question:
    hint = "Leave it empty for one shot"
    return Question("volleys", "Volleys of autofire", hint, str(shot.volleys or ""), False, limit=2)


def cover() -> Question:
    options = [Option(each, each.capitalize()) for each in get_args(Shelter)]
    hint = "Only to overrule the map, and its line of fire"
    return Question("cover", "Cover", hint, required=False, options=options)


def defense(*, required: bool) -> Question:
    hint = "Only for a target that is not listed: ask the GM"
    return Question("defense", "Defense", hint, required=required, limit=2)


def shot(game: Game, target: str | None) -> Shot:
    """As the form was filled in."""
    return Shot(
        target,
        game.filled.text("weapon") or None,
        entered(game, "modifier", "The modifier", -99),
        entered(game, "feet", "The distance", 0, 9999),
        entered(game, "volleys", "Volleys", 0),
        cover=next((e for e in get_args(Shelter) if e == game.filled.text("cover")), None),
    )
