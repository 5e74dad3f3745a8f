"""Gear in the field: Request checks, and picks from contacts."""

from typing import Annotated

from bot.api import GM, Arg, Choice, Form, Game, Notice, Question, Refusal, button, count, fold
from bot.api import money, move, plain
from bot.rules.spycraft.gear import funds, inventory
from bot.rules.spycraft.models import Wish
from bot.rules.spycraft.rolls import actions, gm_questions, pools, running
from bot.rules.spycraft.rolls.actions import Action, Ask, stage
from bot.rules.spycraft.rolls.checks import Check
from bot.rules.spycraft.rolls.gm_questions import ask_gm
from bot.rules.spycraft.sheet import AgentSheet, able_sheet, own_sheet, sheet_of
from bot.rules.spycraft.tables import Requests, SpycraftTables, from_tables
from bot.rules.spycraft.values import CALIBERS, LONGEST_NAME, Caliber, Category

MONEY = "Money"
Wanted = Annotated[str, from_tables(lambda t: [MONEY, *t.gear.resources, *t.weapons])]
Contact = Annotated[str, Arg.among(lambda game: list(own_sheet(game).contacts), "contact of yours")]
_GRANTED = "Granted, for an action die."


def difficulty(table: Requests, caliber: int) -> int:
    return table.dc + table.per_caliber * caliber


def _require_a_line(game: Game) -> None:
    sheet = able_sheet(game)
    if sheet.requests_locked:
        raise Refusal("You kept your die after a failed request: no more requests this session.")
    if not sheet.comms:
        raise Refusal("A request needs communications, and you have none.")
    if not pools.left(game, pools.holder(game, sheet.id)):
        raise Refusal("A request takes an action die, and you have none.")


@move("spycraft request", needs=_require_a_line, label="Request", rank=32)
def request(
    game: Game, wanted: Annotated[Wanted, Arg(option="item")] = "", caliber: Caliber | None = None
) -> Notice | Form:
    """Call in gear, a favor or money, for an action die

    item: What you need
    caliber: If the GM has named it
    """
    if not wanted:
        hint = "Gear, a favor, or money. Whoever sees the roll reads it"
        question = Question("item", "What do you need?", hint, limit=LONGEST_NAME)
        return Form("Request check", [question], _request_form.of(caliber))
    item = inventory.named_item(SpycraftTables.of(game), game.sign(wanted), "resource", "request")
    action = actions.begin(game, "request", job="request", topic=Wish.TOPIC)
    action.item = None if fold(wanted) in ("money", "cash") else item
    action.say(f"Calling in for **{plain(item.name)}**.")
    if action.item is None:
        action.then(_call_in.of(None))
    else:
        action.then(_call_in.of(caliber, not game.is_gm) if caliber else _ask_caliber.of())
    return running.run(game, action)


@button("spycraft.request")
def _request_form(game: Game, caliber: int | None) -> Notice | Form:
    return request(game, game.filled.text("item"), caliber)


@stage("request-caliber")
def _ask_caliber(game: Game, action: Action) -> Ask:
    choices = (Choice(name, _call_in.of(n), "primary") for n, name in enumerate(CALIBERS, 1))
    return ask_gm(action, "Name its Caliber.", *choices)


@stage("request-roll")
def _call_in(game: Game, action: Action, caliber: int | None, claimed: bool = False) -> None:
    """A Caliber that the player `claimed` is confirmed by the GM if the roll succeeds."""
    pools.spend(game, pools.holder(game, action.owner))  # at once, so that it cannot also boost
    action.if_called_off = _refund.of()
    check = Check(roller=action.owner, label="Request")
    check.add("", sheet_of(game, action.owner).request)
    if caliber:
        _rate(game, check, caliber)
    action.throw(check, then=_answered.of(caliber if claimed else None))


def _rate(game: Game, check: Check, caliber: int) -> None:
    check.label = f"Request, Caliber {CALIBERS[caliber - 1]}"
    check.dc = difficulty(SpycraftTables.of(game).requests, caliber)


@stage("request-rerated")
def _rerated(game: Game, action: Action, caliber: int) -> None:
    """The same roll, against the new DC."""
    check = action.check
    action.say(f"The GM makes it Caliber {CALIBERS[caliber - 1]}.")
    _rate(game, check, caliber)
    check.stands, check.ruled = False, None
    action.throw(check, then=_answered.of())


@stage("request-answered")
def _answered(game: Game, action: Action, claimed: int | None = None) -> Ask | None:
    check = action.check
    if not check.succeeded:
        keep = Choice("Keep the die", _keep_die.of(), "danger")
        text = "Spend the die all the same, or keep it and make no more requests this session."
        spend = Choice("Spend the die", _spend_die.of(), "primary")
        return Ask([pools.holder(game, action.owner)], text, [spend, keep], keep.call)
    if action.item is None:
        dollars = max(0, check.total) * SpycraftTables.of(game).money.per_request_point
        funds.receive(sheet_of(game, action.owner), dollars)
        action.say(f"The agency sends **{money(dollars)}**, for an action die.")
        return None
    hint = "From the book, p. 214. Whoever sees the roll reads it"
    time = Question("time", "Delivery time", hint, limit=LONGEST_NAME)
    now = Choice("At once", _delivered.of(bool(claimed)))
    choices = [gm_questions.form("Enter the time", now.call, time), now]
    if claimed:
        higher = list(enumerate(CALIBERS, 1))[claimed:]
        choices += [Choice(f"Caliber {name}", _rerated.of(n)) for n, name in higher]
        text = (
            f"They say that it is Caliber {CALIBERS[claimed - 1]}. To confirm that, give the "
            "delivery time. A higher Caliber judges the same roll again."
        )
        return ask_gm(action, text, *choices)
    action.say(_GRANTED)
    return Ask([GM], "Give the delivery time.", choices, now.call, aside=action.title)


@stage("request-delivered")
def _delivered(game: Game, action: Action, confirms: bool = False) -> None:
    if confirms:
        action.say(_GRANTED)
    time = plain(game.sign(game.filled.text("time"))) or "at once"
    action.say(f"{_hand_over(game, action)}. Delivery: {time}.")


def _hand_over(game: Game, action: Action) -> str:
    assert action.item
    return inventory.hand_over(game, sheet_of(game, action.owner), action.item)


@stage("request-refund")
def _refund(game: Game, action: Action) -> None:
    pools.gain(game, pools.holder(game, action.owner))
    action.say("The action die is returned.")


@stage("request-spend")
def _spend_die(game: Game, action: Action) -> None:
    action.say("The die is spent, and the line stays open.")


@stage("request-keep")
def _keep_die(game: Game, action: Action) -> None:
    pools.gain(game, pools.holder(game, action.owner))
    sheet_of(game, action.owner).requests_locked = True
    action.say("The die is kept. No more requests this session.")


def _require_contacts(game: Game) -> None:
    if not able_sheet(game).contacts:
        raise Refusal("Your sheet lists no contacts. Add them with `/spycraft sheet`.")


@move("spycraft gear contact", needs=_require_contacts)
def from_contact(
    game: Game, contact: Contact, wanted: inventory.ItemName, category: Category | None = None
) -> Notice:
    """Ask a contact for gear

    contact: One from your sheet
    item: What you need
    category: If it is not on the list
    """
    sheet = own_sheet(game)
    grade = sheet.contacts[contact]
    item = inventory.named_item(SpycraftTables.of(game), wanted, category or "kit", "contact")
    if item.category == "gadget":
        raise Refusal("A contact never provides gadgets.")
    if sheet.contact_picks.get(_as_counted(sheet, contact), 0) >= grade:
        raise Refusal(f"{plain(contact)} has given their {count(grade, 'pick')} for this mission.")
    action = actions.begin(
        game, "a favor from a contact", public=False, job="favor", topic=Wish.TOPIC
    )
    action.item = item
    action.say(f"Asking {plain(contact)} (grade {grade}) for **{plain(item.name)}**.")
    action.then(_ask_contact.of(contact, grade))
    return running.run(game, action)


def _as_counted(sheet: AgentSheet, contact: str) -> str:
    """A contact who is typed in again is the same contact."""
    return next((name for name in sheet.contact_picks if fold(name) == fold(contact)), contact)


@stage("contact-caliber")
def _ask_contact(game: Game, action: Action, contact: str, grade: int) -> Ask:
    choices = (Choice(name, _provided.of(contact, name), "primary") for name in CALIBERS[:grade])
    text = "Name its Caliber. Reject it if that is higher, or if they could not get it."
    return ask_gm(action, text, *choices)


@stage("contact-provided")
def _provided(game: Game, action: Action, contact: str, caliber: str) -> None:
    sheet = sheet_of(game, action.owner)
    contact = _as_counted(sheet, contact)
    sheet.contact_picks[contact] = min(sheet.contact_picks.get(contact, 0) + 1, 99)
    action.say(f"They provide {_hand_over(game, action)}, Caliber {caliber}.")
