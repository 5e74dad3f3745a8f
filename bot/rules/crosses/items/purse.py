"""Every movement of cash and items, and the ledger that it leaves."""

from dataclasses import replace
from datetime import datetime

from bot.api import Agent, Button, File, Game, Notice, Record, Refusal, Words, button, money, move
from bot.api import plain, timestamp
from bot.rules.crosses.items.goods import Goods, dollars
from bot.rules.crosses.models import Wager
from bot.rules.crosses.sheet import MOST, Line, Several, SpySheet, in_field, own_sheet
from bot.rules.crosses.tables import CrossesSettings, CrossesTables

_LINES_SHOWN = 15
_LINES_IN_A_FILE = 100  # unless the whole is asked for


class LedgerLine(Record):
    KIND = "crosses-ledger"
    TOPIC = "money"
    at: datetime
    reason: Words
    goods: Goods
    sign: int
    balance: int


def spend(game: Game, agent: Agent, goods: Goods, reason: str) -> None:
    """The agent parts with something by choice."""
    check_spend(game, agent, goods)
    lose(game, agent, goods, reason)


def check_spend(game: Game, agent: Agent, goods: Goods) -> None:
    sheet = game.need(SpySheet, agent.id)
    if goods.items or goods.papers:
        check_not_robbed(game, agent)
    if goods.cash > sheet.cash:
        raise Refusal(f"That takes {money(goods.cash)}, and you have {money(sheet.cash)}.")
    if not goods.held_by(sheet):
        needed = Goods(items=goods.items)
        raise Refusal(f"That takes {needed}. Your items: {sheet.items}. `/spy shop` sells more.")


def check_not_robbed(game: Game, agent: Agent) -> None:
    if being_robbed(game, agent):
        raise Refusal("Someone is trying to rob you. Your items stay put until you answer them.")


def lose(game: Game, agent: Agent, goods: Goods, reason: str) -> None:
    _move(game, agent, goods, -1, reason)


def receive(game: Game, agent: Agent, goods: Goods, reason: str) -> None:
    _move(game, agent, goods, 1, reason)


def earn(game: Game, agent: Agent, goods: Goods, reason: str, *, from_gm: bool = False) -> Goods:
    """Receive a gain, which Financial intelligence may raise. Returns what arrived."""
    if from_gm or game.one(CrossesSettings).financial_intelligence_between_players:
        cash = CrossesTables.of(game).gain(game.need(SpySheet, agent.id), goods.cash)
        goods = goods.model_copy(update={"cash": cash})
    receive(game, agent, goods, reason)
    return goods


@move("handler pay", by="gm", when=in_field, label="Pay", rank=16)
def pay(game: Game, agents: Several, amount: int, reason: Line) -> Notice:
    """Pay an agent, or charge them

    agent: Whose cash: codenames, a government, a cell or everyone
    amount: Dollars; below zero to charge
    reason: For their ledger
    """
    paid = [pay_one(game, agent, amount, reason) for agent in agents]
    return Notice("\n".join(each.text for each in paid), "" if paid[1:] else paid[0].title)


def pay_one(game: Game, agent: Agent, amount: int, reason: str) -> Notice:
    sheet, goods = game.need(SpySheet, agent.id), Goods(cash=dollars(abs(amount)))
    if amount > 0:
        title = f"Paid {earn(game, agent, goods, reason, from_gm=True)}"
    elif goods.held_by(sheet):
        lose(game, agent, goods, reason)
        title = f"Charged {goods}"
    else:
        raise Refusal(f"{agent.codename} has only {money(sheet.cash)}.")
    game.tell(agent, Notice(plain(reason), title, [("Cash", money(sheet.cash))]))
    game.skip_log()
    return Notice(f"{agent.codename} now has {money(sheet.cash)}.", title)


def has_ledger(game: Game, agent: Agent) -> bool:
    return bool(game.latest(LedgerLine, agent.id, 1))


@button("crosses.whole-ledger")
def _show_whole_ledger(game: Game) -> Notice:
    return _ledger(game, game.all(LedgerLine, prefix=f"{own_sheet(game).id}:"))


@move("spy ledger", by="agent", needs=own_sheet)
def show_ledger(game: Game) -> Notice:
    """See what came into your pockets and what went out"""
    lines = game.latest(LedgerLine, own_sheet(game).id, _LINES_IN_A_FILE + 1)
    if len(lines) <= _LINES_IN_A_FILE:
        return _ledger(game, lines)
    whole = Button("The whole ledger", _show_whole_ledger.of())
    return replace(_ledger(game, lines[1:], lines[0].balance), controls=[whole])


def _ledger(game: Game, lines: list[LedgerLine], balance: int = 0) -> Notice:
    sheet = own_sheet(game)
    rows: list[tuple[datetime, str, str, int]] = []

    def explain_gap(at: datetime, found: int) -> None:
        if found != balance:  # `/gm set` writes no line
            sign = "+" if found > balance else ""
            rows.append((at, sign + money(found - balance), "Set by the GM", found))

    for line in lines:
        explain_gap(line.at, line.balance - line.sign * line.goods.cash)
        balance = line.balance
        rows.append((line.at, f"{'+' if line.sign > 0 else '−'}{line.goods}", line.reason, balance))
    explain_gap(game.real_now, sheet.cash)
    shown = (
        f"{timestamp(at, 'd')} **{change}** {plain(reason)} → {money(after)}"
        for at, change, reason, after in rows[-_LINES_SHOWN:]
    )
    whole = "\n".join(f"{at:%Y-%m-%d} {c} {reason} → {money(a)}" for at, c, reason, a in rows)
    return Notice(
        "\n".join(shown) or "Nothing has come in or gone out.",
        title=f"{game.me.codename}'s ledger",
        fields=[("Cash", money(sheet.cash)), ("Items", str(sheet.items))],
        files=[File.of_text("ledger.txt", whole)] if len(rows) > _LINES_SHOWN else [],
    )


def _move(game: Game, agent: Agent, goods: Goods, sign: int, reason: str) -> None:
    if goods.empty:
        return
    sheet = game.need(SpySheet, agent.id)
    sheet.cash = min(MOST, sheet.cash + sign * goods.cash)
    for key, number in goods.items.items():
        sheet.items[key] += sign * number
    line = LedgerLine(at=game.real_now, reason=reason, goods=goods, sign=sign, balance=sheet.cash)
    line.id = f"{agent.id}:{game.new_id()}"
    game.add(line)


def being_robbed(game: Game, agent: Agent) -> bool:
    """They were asked for their number, so this is no secret from them."""
    return bool(game.first(Wager, lambda w: w.kind == "theft" and w.defender == agent.id))
