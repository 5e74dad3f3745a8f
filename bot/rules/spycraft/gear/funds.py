"""Spending Cash, payments and liquidation."""

from typing import Annotated, Literal, TypeAlias

from bot.api import Arg, Game, Notice, Refusal, money, move, plain, reading
from bot.rules.spycraft.models import Mission
from bot.rules.spycraft.sheet import AgentSheet, own_sheet
from bot.rules.spycraft.tables import Money, SpycraftTables
from bot.rules.spycraft.values import MOST_DOLLARS, Remark, Text, within

Asset: TypeAlias = Literal["lifestyle", "possessions", "spending cash", "reputation"]


def allowance(table: Money, spending_cash: int, *, on_mission: bool) -> int:
    return table.spending_cash * spending_cash**2 * (table.on_mission if on_mission else 1)


def available(game: Game, sheet: AgentSheet) -> int:
    table, on_mission = SpycraftTables.of(game).money, game.one(Mission).on_mission
    whole = allowance(table, sheet.spending_cash, on_mission=on_mission)
    return max(0, whole - sheet.allowance_spent) + sheet.cash


def require(game: Game, sheet: AgentSheet, dollars: int) -> None:
    if (have := available(game, sheet)) < dollars:
        raise Refusal(
            f"That costs {money(dollars)}, and {game.name_of(sheet.id)} has {money(have)}."
        )


def pay(game: Game, sheet: AgentSheet, dollars: int) -> None:
    """The allowance goes first, since it does not carry over."""
    require(game, sheet, dollars)
    from_allowance = min(dollars, available(game, sheet) - sheet.cash)
    sheet.allowance_spent += from_allowance
    sheet.cash -= dollars - from_allowance


def receive(sheet: AgentSheet, dollars: int) -> None:
    sheet.cash = min(sheet.cash + dollars, MOST_DOLLARS)


@move("spycraft gear pay", by="agent", when=lambda game: available(game, own_sheet(game)))
def spend(game: Game, amount: Text, purpose: Remark = "") -> Notice:
    """Spend money

    amount: In dollars
    purpose: What for
    """
    sheet = own_sheet(game)
    dollars = within(reading.whole_number(amount, "The amount"), 1, MOST_DOLLARS, "The amount")
    pay(game, sheet, dollars)
    on = f" on “{plain(purpose)}”" if purpose else ""
    return Notice(f"Spent {money(dollars)}{on}. You have {money(available(game, sheet))}.")


@move("spycraft gear liquidate", by="agent")
def liquidate(game: Game, asset: Asset, points: Annotated[int, Arg.between(1, 9999)] = 1) -> Notice:
    """Turn Wealth or Reputation into cash, for good

    asset: What you give up
    points: How much of it
    """
    sheet, table = own_sheet(game), SpycraftTables.of(game).money
    field = asset.replace(" ", "_")
    have: int = getattr(sheet, field)
    if points > have:
        raise Refusal(f"Your {asset} is only {have}.")
    if asset == "reputation":
        dollars = table.per_reputation * points
    else:
        dollars = table.per_wealth * sum(range(have, have - points, -1))
    setattr(sheet, field, have - points)
    receive(sheet, dollars)
    return Notice(
        f"Your {asset} falls from {have} to {have - points}, for **{money(dollars)}**. "
        f"You have {money(available(game, sheet))}.",
        "Liquidated",
    )
