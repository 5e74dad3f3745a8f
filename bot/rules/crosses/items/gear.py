"""Buying items, and using them up. No answer depends on anything hidden from their user."""

from collections.abc import Callable
from dataclasses import replace
from typing import Annotated

from bot.api import Agent, Arg, Button, Game, Item, Notice, Other, Refusal, button, characters, fold
from bot.api import money, move, screen, shown
from bot.rules.crosses import happenings
from bot.rules.crosses.crossing import reports, tally
from bot.rules.crosses.crossing.tally import Crosses
from bot.rules.crosses.intelligence import taps
from bot.rules.crosses.items import purse
from bot.rules.crosses.items.goods import Goods
from bot.rules.crosses.missions import assignments, endings
from bot.rules.crosses.sheet import (
    Items,
    SpySheet,
    field_sheet,
    in_field,
    label,
    other_agent,
    own_sheet,
    rivals,
)
from bot.rules.crosses.tables import CrossesTables

ALWAYS_ON = ("computer", "personal_file_bug")
Ware = Annotated[str, Arg(read=lambda _, typed: Items.key(typed, "item"))]
_COPIES = "You get a copy of the mail that they send to other agents"


@move("spy shop", when=lambda game: game.me, call="crosses.shop", label="Shop", rank=24)
def show(game: Game) -> Notice:
    """See what each item does and costs"""
    tables = CrossesTables.of(game)
    sheet = field_sheet(game, game.agent) if game.agent else None
    prices = {key: money(tables.price(sheet or SpySheet(), key)) for key in tables.items}
    items = [
        Item(
            f"{label(key)}, {prices[key]}",
            item.effect
            + (f"\n-# You have {sheet.items[key]:,}" if sheet and sheet.items[key] else ""),
            [Button("Buy", _consider.of(key))] if sheet else [],
        )
        for key, item in tables.items.items()
    ]
    title = "The black market" if sheet and sheet.skills.black_market else "The shop"
    return screen(show.of(), title, f"You have {money(sheet.cash)}." if sheet else "", items)


def _price(game: Game, key: str) -> int:
    return CrossesTables.of(game).price(own_sheet(game), key)


def _affordable(game: Game) -> list[tuple[str, str]]:
    return Items.suggested(game, lambda key: _price(game, key) <= own_sheet(game).cash)


Affordable = Annotated[Ware, Arg(suggest=_affordable)]


@move("spy buy", by="agent", needs=own_sheet, when=_affordable)
def buy(game: Game, item: Affordable, number: Annotated[int, Arg.between(1, 99)] = 1) -> Notice:
    """Buy an item

    item: What you buy
    number: How many
    """
    sheet, bought = own_sheet(game), Goods(items={item: number})
    cost = Goods(cash=_price(game, item) * number)
    purse.spend(game, game.me, cost, f"Shop: {bought}")
    purse.receive(game, game.me, bought, "Bought")
    how = "It works while you own it." if item in ALWAYS_ON else "Put it to work with `/spy use`."
    return Notice(f"You paid {cost}, and have {money(sheet.cash)} left. {how}", f"Bought {bought}")


@button("crosses.consider")
def _consider(game: Game, key: str) -> Notice:
    return replace(offer(game, Items.key(key, "item")), in_place=True)


def offer(game: Game, key: str) -> Notice:
    """It shows their pockets, so a purchase outdates it and a double tap buys one."""
    sheet, tables = own_sheet(game), CrossesTables.of(game)
    price = money(_price(game, key))
    pockets = f"{money(sheet.cash)}, and {sheet.items[key]:,} of these"
    fields = [("Price", price), (f"{game.me.codename} has", pockets)]
    confirm = Button(f"Buy for {price}", _confirm.of(key), "success")
    return shown.bound(Notice(tables.items[key].effect, label(key), fields, [confirm]))


@button("crosses.buy")
def _confirm(game: Game, key: str) -> Notice:
    shown.check(game, offer(game, Items.key(key, "item")))
    return replace(buy(game, key), in_place=True)


def _usable(game: Game) -> list[tuple[str, str]]:
    def fits(key: str) -> object:
        if key in ALWAYS_ON or not own_sheet(game).items[key] or purse.being_robbed(game, game.me):
            return False
        if key in ("bail_out", "stable_contract"):
            mission = assignments.current(game, game.me)
            return mission and not mission.stable
        return key not in ("wire_tap", "free_wire_tap") or _targets(game, key)

    return Items.suggested(game, fits)


def _targets(game: Game, item: str = "") -> list[str]:
    item = fold(item or game.filled.text("item"))
    if item == fold("wire_tap"):
        return rivals(game, lambda other: tally.total(game, other, game.me))
    return [] if item in map(fold, _ON_ONESELF) else in_field(game)


Usable = Annotated[Ware, Arg(suggest=_usable, option="item")]
Target = Annotated[Other, Arg(suggest=_targets)]


@move(
    "spy use",
    by="agent",
    needs=own_sheet,
    when=_usable,
    label="Use an item",
    rank=21,
    asks=("item", "target"),
)
def use(game: Game, key: Usable, target: Target | None = None) -> Notice:
    """Use an item up

    item: What you use
    target: Whom to tap, or whom to de-bug if not yourself
    """
    if key in ALWAYS_ON:
        raise Refusal(f"A {label(key)} works by itself for as long as you own one.")
    target = target or game.me
    if key in _ON_ONESELF and target is not game.me:
        raise Refusal(f"A {label(key)} is for you alone. Leave `target` out.")
    on_whom = "" if target is game.me else f" on {target.codename}"
    used = Goods(items={key: 1})
    purse.check_spend(game, game.me, used)
    # The effect comes first, since the debrief files a step under the first thing that it changes.
    text = _ON_ONESELF[key](game) if key in _ON_ONESELF else _ON_AN_AGENT[key](game, target)
    purse.lose(game, game.me, used, f"Used{on_whom}")
    characters.flag(game, [game.me, target], f"A {label(key)}")
    assignments.note_own_deed(game, f"used a {label(key)}{on_whom}")
    happenings.spend_move(game)
    return Notice(text, f"{label(key)} used{on_whom}")


def _tap(game: Game, target: Agent, *, free: bool) -> None:
    if target is game.me:
        raise Refusal("Name the agent to tap, in the `target` option.")
    taps.plant(game, game.me, other_agent(game, target.codename), free=free)


def _wire_tap(game: Game, target: Agent) -> str:
    _tap(game, target, free=False)
    if not tally.total(game, target, game.me):
        raise Refusal(f"{target.codename} has not crossed you. Only a Free wire tap would do.")
    return f"{_COPIES}, until they next complete a mission. You will not be told when."


def _free_wire_tap(game: Game, target: Agent) -> str:
    _tap(game, target, free=True)
    return f"{_COPIES}. You will not be told if the tap is destroyed."


def _de_bugger(game: Game, target: Agent) -> str:
    taps.destroy_on(game, target)
    return f"If there were taps on {target.codename}, there are none now."


def _safe_haven(game: Game) -> str:
    agent = game.me
    if mission := assignments.current(game, agent):
        endings.drop(game, mission, "You went to ground.")
    for crosses in game.all(Crosses, lambda crosses: crosses.offender == agent.id):
        game.remove(crosses)
    reports.forgive_waiting(game, agent)
    taps.destroy_on(game, agent)
    for tap in taps.planted_by(game, agent):
        game.remove(tap)
    return "Your crosses are all forgotten. Your mission, your taps and all taps on you are gone."


def _bail_out(game: Game) -> str:
    mission = assignments.own_mission(game)
    if mission.stable:
        raise Refusal("You made this one stable, so you cannot bail out of it.")
    for crosses in tally.earned_on(game, mission):
        game.remove(crosses)
    reports.forgive_waiting(game, game.me, mission)
    endings.drop(game, mission, "You bailed out.")
    return f"You are out of the {mission.noun}, and any crosses that you earned on it are gone."


def _stable_contract(game: Game) -> str:
    mission = assignments.own_mission(game)
    if mission.stable:
        raise Refusal(f"Your {mission.noun} is already stable.")
    mission.stable = True
    return f"From now on nobody can steal your {mission.noun}, and you cannot bail out of it."


_ON_AN_AGENT: dict[str, Callable[[Game, Agent], str]] = {
    "wire_tap": _wire_tap,
    "free_wire_tap": _free_wire_tap,
    "de_bugger": _de_bugger,
}
_ON_ONESELF: dict[str, Callable[[Game], str]] = {
    "safe_haven": _safe_haven,
    "bail_out": _bail_out,
    "stable_contract": _stable_contract,
}
