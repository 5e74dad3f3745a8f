"""Canvassing an area, with payments to loosen tongues."""

from bot.api import Game, Notice, Refusal, count, money, plain
from bot.rules.spycraft.gear import funds
from bot.rules.spycraft.rolls import actions, gm_questions, running
from bot.rules.spycraft.rolls.actions import Action, Ask, stage
from bot.rules.spycraft.sheet import sheet_of
from bot.rules.spycraft.skills import checking
from bot.rules.spycraft.tables import Canvass, SpycraftTables


def difficulty(table: Canvass, book_dc: int, payments: int) -> int:
    return max(book_dc - table.easier_by, table.lowest_dc) - table.per_payment * payments


def cost(table: Canvass, payments: int) -> int:
    return sum(table.payments[:payments])


def canvass(game: Game, area: str, payments: int, book_dc: int | None, modifier: int) -> Notice:
    table = SpycraftTables.of(game).canvass
    if payments > len(table.payments):
        raise Refusal(f"You can pay {len(table.payments)} times at most.")
    funds.require(game, checking.able_sheet(game), cost(table, payments))
    action = actions.begin(game, "canvass", job="canvass")
    action.say(f"Asking around “{plain(game.sign(area))}”.")
    action.then(_ask_around.of(payments, modifier, book_dc))
    return running.run(game, action)


@stage("canvass")
def _ask_around(
    game: Game, action: Action, payments: int, modifier: int, book_dc: int | None
) -> Ask | None:
    if book_dc is None:
        entry = gm_questions.form(
            "Enter the DC", _given.of(payments, modifier), gm_questions.number("dc", "DC")
        )
        return gm_questions.ask_gm(
            action, "Give the book's DC for this area (p. 136), unreduced.", entry
        )
    tables, sheet = SpycraftTables.of(game), sheet_of(game, action.owner)
    dc = difficulty(tables.canvass, book_dc, payments)
    check = checking.skill_check(tables, sheet, "Investigation", "Canvass", dc=dc)
    check.add("modifier", modifier)
    check.threat_from -= payments
    funds.pay(game, sheet, paid := cost(tables.canvass, payments))
    bought = f", and {count(payments, 'payment')} ({money(paid)} in all)" if payments else ""
    action.say(f"The book's DC {book_dc}{bought}: DC {dc}.")
    action.throw(check)
    return None


@stage("canvass-dc")
def _given(game: Game, action: Action, payments: int, modifier: int) -> None:
    action.then(_ask_around.of(payments, modifier, gm_questions.entered(game, "dc", "The DC")))
