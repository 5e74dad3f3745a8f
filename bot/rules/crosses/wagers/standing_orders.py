"""Standing orders, and answering for an NPC or an absent player without giving them away."""

from dataclasses import replace
from datetime import datetime, timedelta

from bot.api import Agent, Button, Game, Menu, Notice, Option, Prompt, away as absence, button
from bot.api import events, move, on, pick, prompts, shown
from bot.rules.crosses.models import NAMES, Wager
from bot.rules.crosses.sheet import Kind, Order, SpySheet, own_sheet
from bot.rules.crosses.tables import CrossesSettings

_ANSWERED: tuple[Kind, ...] = ("combat", "confuse", "theft")
_ORDERS: tuple[Order, ...] = ("random", "low", "high")
_QUICKEST = timedelta(seconds=2)  # in which a person could press
_TICK = timedelta(milliseconds=1)  # whole seconds would give a stand-in away
_HABITS = (*["when asked"] * 4, *["whenever"] * 4, "when reminded", "never")


def time_to_answer(game: Game, defender: Agent, allowed: timedelta) -> timedelta:
    """A stand-in may answer at any moment at which a person could, or let the time run out."""
    is_stand_in = defender.is_npc or defender.away
    habit = game.dice.choice(_HABITS) if is_stand_in else "never"
    if habit == "never":
        return allowed
    start = allowed / 2 if habit == "when reminded" else timedelta()
    ticks = (allowed - start - _QUICKEST) // _TICK
    drawn = game.dice.roll(ticks)
    if habit == "whenever":
        return _QUICKEST + drawn * _TICK
    # Seconds, minutes and hours are about as likely as each other.
    return start + _QUICKEST * float(((allowed - start) / _QUICKEST) ** (drawn / ticks))


def stand_in(game: Game, agent: Agent) -> None:
    """Their player has gone, so their orders answer the wagers that are open too."""
    for wager, prompt, deadline in _open_against(game, agent):
        wager.due = max(deadline, wager.due or deadline)
        time = time_to_answer(game, agent, game.one(CrossesSettings).wager_time)
        if game.now + time < deadline:
            _move_deadline(game, prompt, time)


@on(events.Back)
def _stand_down(game: Game, back: events.Back) -> None:
    """Each wager has the deadline that it would have had."""
    for wager, prompt, deadline in _open_against(game, back.agent):
        if wager.due and deadline < wager.due:
            _move_deadline(game, prompt, wager.due - game.now)


def _open_against(game: Game, agent: Agent) -> list[tuple[Wager, Prompt, datetime]]:
    return [
        (wager, prompt, timer.due)
        for wager in game.all(Wager, lambda wager: wager.defender == agent.id)
        for prompt in prompts.about(game, wager)
        if (timer := prompts.deadline_of(game, prompt))
    ]


def _move_deadline(game: Game, prompt: Prompt, within: timedelta) -> None:
    prompts.set_deadline(game, prompt, within)
    prompts.redraw(game, prompt)


def standing_number(game: Game, wager: Wager) -> int:
    order = game.need(SpySheet, wager.defender).standing_order(wager.kind)
    return game.dice.choice(wager.pair) if order == "random" else wager.pair[order == "high"]


@move("spy orders", by="agent", needs=own_sheet, call="crosses.orders")
def show(game: Game) -> Notice:
    """Choose the numbers that defend you when you do not answer"""
    agent, sheet = game.me, own_sheet(game)
    menus, fields = [], []
    for kind in _ANSWERED:
        low, high = sheet.pair(kind)
        plays = dict(zip(_ORDERS, (f"{low} or {high} at random", low, high), strict=True))
        title = f"Against a {NAMES[kind]}"
        options = [Option(order, f"Play {number}") for order, number in plays.items()]
        menus.append(Menu(title, shown.bind(_set_order.of(kind), _numbers(game, sheet)), options))
        fields.append((title, f"Play {plays[sheet.standing_order(kind)]}"))
    if agent.away:
        text = "**You are away.** These answer each wager after a random delay, as you might."
    else:
        text = "These play when a wager's deadline passes. While you are away, they play sooner."
    toggle = Button("I am back" if agent.away else "I am away", _set_away.of(not agent.away))
    return Notice(text, "Standing orders", fields, menus if agent.is_npc else [*menus, toggle])


@button("crosses.set-order")
def _set_order(game: Game, kind: str) -> Notice:
    game.allow("paused")
    sheet = own_sheet(game)
    shown.check(game, show(game), _numbers(game, sheet))
    order = pick(game.filled.text(), _ORDERS, "order")
    setattr(sheet, f"{pick(kind, _ANSWERED, 'wager')}_order", order)
    return replace(show(game), in_place=True)


@button("crosses.set-away")
def _set_away(game: Game, away: bool) -> Notice:
    game.allow("paused")
    own_sheet(game)
    if away and not game.me.away:
        absence.leave(game)
    elif game.me.away and not away:
        absence.back(game)
    return replace(show(game), in_place=True)


def _numbers(game: Game, sheet: SpySheet) -> Notice:
    """What the menus offer, and to whom. One order does not outdate the menu of another."""
    return Notice(str([sheet.pair(kind) for kind in _ANSWERED]), game.me.codename)
