"""Standing orders, and answering for an NPC or an absent player without giving them away."""

from datetime import timedelta

from bot.rules.crosses.models import NAMES, Wager
from bot.rules.crosses.sheet import Kind, Order, SpySheet, own_sheet
from bot.rules.kernel.calls import button
from bot.rules.kernel.campaign import Agent
from bot.rules.kernel.game import Game
from bot.rules.kernel.notices import Button, Menu, Notice, Option
from bot.rules.kernel.reading import pick

_ANSWERED: tuple[Kind, ...] = ("combat", "confuse", "theft")
_ORDERS: tuple[Order, ...] = ("random", "low", "high")
_SOONEST_SECONDS = 120
# The most that a stand-in takes, in parts of the time allowed. Like a player, they mostly answer
# the same day, and now and then (None) let the deadline pass.
_HABITS = (48, 48, 48, 12, 12, 12, 4, 4, 2, None)


def time_to_answer(game: Game, defender: Agent, allowed: timedelta) -> timedelta:
    stand_in = defender.is_npc or game.need(SpySheet, defender.id).away
    part = game.dice.choice(_HABITS) if stand_in else None
    if part is None:
        return allowed
    return timedelta(
        seconds=_SOONEST_SECONDS + game.dice.roll(int(allowed.total_seconds()) // part)
    )


def standing_number(game: Game, wager: Wager) -> int:
    order = game.need(SpySheet, wager.defender).standing_order(wager.kind)
    return game.dice.choice(wager.pair) if order == "random" else wager.pair[order == "high"]


@button("crosses.orders")
def show(game: Game) -> Notice:
    return _screen(own_sheet(game), in_place=False)


@button("crosses.set-order")
def _set_order(game: Game, kind: str) -> Notice:
    game.allow("paused")
    sheet = own_sheet(game)
    order = pick(game.filled.text(), _ORDERS, "order")
    setattr(sheet, f"{pick(kind, _ANSWERED, 'wager')}_order", order)
    return _screen(sheet, in_place=True)


@button("crosses.set-away")
def _set_away(game: Game, away: bool) -> Notice:
    game.allow("paused")
    sheet = own_sheet(game)
    sheet.away = bool(away)
    return _screen(sheet, in_place=True)


def _screen(sheet: SpySheet, *, in_place: bool) -> Notice:
    menus, fields = [], []
    for kind in _ANSWERED:
        low, high = sheet.pair(kind)
        plays = dict(zip(_ORDERS, (f"{low} or {high} at random", low, high), strict=True))
        title = f"Against a {NAMES[kind]}"
        options = [Option(order, f"Play {number}") for order, number in plays.items()]
        menus.append(Menu(title, _set_order.of(kind), options))
        fields.append((title, f"Play {plays[sheet.standing_order(kind)]}"))
    if sheet.away:
        text = "**You are away.** These answer each new wager after a random delay, as you might."
    else:
        text = "These play when a wager's deadline passes. While you are away, they play sooner."
    toggle = Button("I am back" if sheet.away else "I am away", _set_away.of(not sheet.away))
    return Notice(text, "Standing orders", fields, [*menus, toggle], in_place=in_place)
