"""Asking the GM for what only the book has. With a GM to ask, the bot makes none up."""

from bot.api import GM, Call, Choice, Game, Question, missions
from bot.rules.spycraft.models import SpycraftSettings
from bot.rules.spycraft.rolls.actions import Action, Ask, stage
from bot.rules.spycraft.tables import SpycraftTables
from bot.rules.spycraft.values import within


def ask_gm(action: Action, text: str, *choices: Choice) -> Ask:
    """The action ends where it is if the GM refuses.

    An errand is its agent's request. A shot only waits for a number, and outlives whoever fired.
    """
    refuse = Choice("Reject", _rejected.of(), "danger", verdict="reject")
    return Ask(
        [GM], text, [*choices, refuse], refuse.call, aside=action.title, verdict=bool(action.job)
    )


def form(label: str, then: Call, *questions: Question) -> Choice:
    return Choice(label, then, "primary", questions)


def number(key: str, label: str, default: int | None = None, hint: str = "") -> Question:
    return Question(key, label, hint, "" if default is None else str(default), limit=10)


def entered(game: Game, key: str, what: str, lowest: int = 1, highest: int = 99) -> int:
    return within(game.filled.number(key, what), lowest, highest, what)


def ask_for_dc(action: Action, hint: str, then: Call) -> Ask:
    return ask_gm(action, hint, form("Enter the DC", then, number("dc", "DC")))


@stage("need-dc")
def need_dc(game: Game, action: Action, hint: str) -> Ask | None:
    """Throw its check, once the GM has given the DC if it has none."""
    if action.check.dc is None:
        return ask_for_dc(action, hint, _given_dc.of())
    action.throw(action.check)
    return None


@stage("given-dc")
def _given_dc(game: Game, action: Action) -> None:
    action.check.dc = entered(game, "dc", "The DC")
    action.throw(action.check)


def needs_no_book(game: Game) -> bool:
    return game.campaign.run_by_bot or missions.current(game) is not None


def fill_in(game: Game, action: Action) -> Ask | None:
    """Put the book's numbers into the checks. The GM gives each once for the campaign."""
    settings = game.one(SpycraftSettings)
    for check in action.checks:
        while check.from_book:
            label, key, times = check.from_book[0]
            amount = getattr(settings, key)
            if amount is None and needs_no_book(game):
                amount = getattr(SpycraftTables.of(game).stand_ins, key)
            if amount is None:
                text = f"{SpycraftSettings.model_fields[key].description} I will remember it."
                entry = number("number", key.replace("_", " ").capitalize())
                return ask_gm(action, text, form("Enter the number", _remember.of(key), entry))
            check.add(label, amount * times)
            del check.from_book[0]
    return None


@stage("remember-number")
def _remember(game: Game, action: Action, key: str) -> None:
    # People write a penalty with its minus sign or without.
    amount = abs(entered(game, "number", "The number", -99 if key == "range_penalty" else 0))
    setattr(game.one(SpycraftSettings), key, amount)


@stage("call-off")
def call_off(game: Game, action: Action, why: str = "The GM has called it off.") -> None:
    action.say(why)
    action.queue = [action.if_called_off] if action.if_called_off else []
    action.checks, action.settled = [], True


@stage("rejected")
def _rejected(game: Game, action: Action) -> None:
    unruled = "Only a GM can rule on that, and this game has none. The mission offers your choices."
    action.then(call_off.of(unruled if game.campaign.run_by_bot else "The GM says no."))
    action.settled = True


@stage("nothing")
def nothing(game: Game, action: Action) -> None:
    """For a choice that only lets the action go on."""
