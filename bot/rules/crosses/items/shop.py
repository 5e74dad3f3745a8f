"""Buying items."""

from dataclasses import replace

from bot.api import Button, Game, Menu, Notice, Option, Refusal, button, money, shown
from bot.rules.crosses.agents import points
from bot.rules.crosses.items import purse
from bot.rules.crosses.items.goods import Goods
from bot.rules.crosses.sheet import Items, SpySheet, field_sheet, label, own_sheet
from bot.rules.crosses.tables import CrossesTables

ALWAYS_ON = ("computer", "personal_file_bug")


@button("crosses.shop")
def show(game: Game) -> Notice:
    """Anyone may look."""
    tables = CrossesTables.of(game)
    sheet = field_sheet(game, game.agent) if game.agent else None
    prices = {key: money(points.price(tables, sheet or SpySheet(), key)) for key in tables.items}
    lines = (
        f"**{label(key)}**, {prices[key]}\n{item.effect}" for key, item in tables.items.items()
    )
    if sheet is None:
        return Notice("\n".join(lines), "The shop")
    options = [Option(key, label(key), price) for key, price in prices.items()]
    return Notice(
        "\n".join(lines),
        "The black market" if sheet.skills.black_market else "The shop",
        [("Cash", money(sheet.cash)), ("Items", str(sheet.items))],
        [Menu("Buy an item", _consider.of(), options)],
    )


OPEN = Button("Shop", show.of())


def buy(game: Game, item: str, number: int = 1) -> Notice:
    sheet, key = own_sheet(game), Items.key(item, "item")
    bought = Goods(items={key: number})
    cost = Goods(cash=points.price(CrossesTables.of(game), sheet, key) * number)
    purse.spend(game, game.me, cost, f"Shop: {bought}")
    purse.receive(game, game.me, bought, "Bought")
    how = "It works while you own it." if key in ALWAYS_ON else "Put it to work with `/spy use`."
    return Notice(f"You paid {cost}, and have {money(sheet.cash)} left. {how}", f"Bought {bought}")


@button("crosses.consider")
def _consider(game: Game) -> Notice:
    return _offer(game, Items.key(game.filled.text(), "item"))


def _offer(game: Game, key: str) -> Notice:
    """It shows their pockets, so a purchase outdates it and a double tap buys one."""
    sheet, tables = own_sheet(game), CrossesTables.of(game)
    price = money(points.price(tables, sheet, key))
    pockets = f"{money(sheet.cash)}, and {sheet.items[key]:,} of these"
    fields = [("Price", price), (f"{game.me.codename} has", pockets)]
    confirm = Button(f"Buy for {price}", _confirm.of(key, sheet.cash), "success")
    return shown.bound(Notice(tables.items[key].effect, label(key), fields, [confirm]))


@button("crosses.buy")
def _confirm(game: Game, key: str, cash_before: int) -> Notice:
    offer = _offer(game, Items.key(key, "item"))
    shown.check(game, offer)
    if own_sheet(game).cash != cash_before:  # all that an earlier release's button is bound to
        raise Refusal(shown.CHANGED).showing(offer)
    return replace(buy(game, key), in_place=True)
