"""Finding things out: research by library, network, computer or contacts, and canvassing."""

from typing import Annotated, Literal, TypeAlias

from bot.api import GM, Agent, Arg, Choice, Game, Notice, Option, Question, Refusal, count, money
from bot.api import move, pick, plain, series
from bot.rules.spycraft.conflicts import rounds
from bot.rules.spycraft.gear import funds
from bot.rules.spycraft.models import Mission
from bot.rules.spycraft.rolls import actions, gm_questions, pools, running
from bot.rules.spycraft.rolls.actions import SMALL, Action, Ask, stage
from bot.rules.spycraft.rolls.gm_questions import ask_gm, entered, number
from bot.rules.spycraft.sheet import able_sheet, own_sheet, sheet_of
from bot.rules.spycraft.skills import findings
from bot.rules.spycraft.skills.checking import skill_check
from bot.rules.spycraft.tables import Canvass, Research, SpycraftTables, from_tables
from bot.rules.spycraft.values import Dc, Dice, Modifier, Remark

Method: TypeAlias = Literal["Investigation", "Computers"]
CONTACTS = "contacts"
_UNITS = ("minute", "hour", "day")
Secrecy = Annotated[str, from_tables(lambda t: t.research.levels, "level of secrecy")]
Source = Annotated[str, from_tables(lambda t: [*t.research.sources, CONTACTS], "source")]


def reaching(table: Research, level: str) -> list[str]:
    order = list(table.levels)
    wanted = order.index(level)
    return [name for name, each in table.sources.items() if order.index(each.reaches) >= wanted]


@move(
    "spycraft research",
    needs=able_sheet,
    when=rounds.is_at_leisure,
    label="Research",
    rank=15,
    asks=("topic", "level", "source", "skill", "modifier"),
)
def research(
    game: Game,
    topic: Remark,
    level: Secrecy,
    name: Annotated[Source, Arg(option="source")],
    skill: Method | None = None,
    modifier: Modifier = 0,
) -> Notice:
    """Look something up

    topic: What you want to know
    level: How secret and how rare it is
    source: Where you look
    skill: Computers takes twice as long
    modifier: Any other bonus or penalty
    """
    tables, sheet = SpycraftTables.of(game), own_sheet(game)
    table = tables.research
    source, enough = table.sources.get(name), reaching(table, level)
    if skill == "Computers" and not (source and source.online):
        raise Refusal("Computers can search only the Internet, or a network that you have hacked.")
    if source and enough and name not in enough:
        options = series(map(plain, [*enough, CONTACTS]), "or")
        raise Refusal(f"That source does not reach {plain(level)} information. Try {options}.")
    # Contacts take as long as the usual place to look.
    timed_as = source or (table.sources[enough[0]] if enough else None)
    hours = (timed_as and timed_as.hours) or ""

    action = actions.begin(game, "research", job="research")
    action.subject = topic
    action.say(f"Looking into “{plain(topic)}”.\n{SMALL}Source: {plain(name)} · {plain(level)}")
    terms = table.levels[level], modifier, hours
    better = sheet.bonus(tables, "Computers") > sheet.bonus(tables, "Investigation")
    if skill is None and source and source.online and better:
        action.then(_offer_computers.of(*terms))
    else:
        action.then(_search_by.of((skill or "Investigation") if source else "Networking", *terms))
    if not enough:
        action.then(_ask_leave.of("No listed source reaches that. May this one?"))
    elif source and source.network and source.network not in game.one(Mission).networks:
        action.then(_ask_leave.of("The team has hacked no such network. Have they a way in?"))
    return running.run(game, action)


@stage("research-leave")
def _ask_leave(game: Game, action: Action, text: str) -> Ask:
    approve = Choice("Approve", _allowed.of(), "success", verdict="approve")
    return ask_gm(action, text, approve)


@stage("research-allowed")
def _allowed(game: Game, action: Action) -> None:
    action.say("The GM allows it.")


@stage("research-offer-computers")
def _offer_computers(game: Game, action: Action, dc: int, modifier: int, hours: str) -> Ask:
    times = SpycraftTables.of(game).research.computers_time
    choices = [
        Choice("Computers", _search_by.of("Computers", dc, modifier, hours), "primary"),
        Choice("Investigation", _search_by.of("Investigation", dc, modifier, hours)),
    ]
    text = f"Computers is the better skill here, but takes {times} times as long. Which is it?"
    return Ask([pools.holder(game, action.owner)], text, choices, choices[0].call)


@stage("research-search-by")
def _search_by(game: Game, action: Action, skill: str, dc: int, modifier: int, hours: str) -> None:
    tables, sheet = SpycraftTables.of(game), sheet_of(game, action.owner)
    action.checks = [skill_check(tables, sheet, skill, "Research", dc=dc, modifier=modifier)]
    times = tables.research.computers_time if skill == "Computers" else 1
    action.then(_search.of(), _report.of(hours, times))


@stage("research-search")
def _search(game: Game, action: Action) -> None:
    action.throw(action.check)


@stage("research-report")
def _report(game: Game, action: Action, hours: str, times: int) -> Ask | None:
    questions = [
        Question("found", "What they learn", "Only they read it", required=False, long=True)
    ]
    text = "Tell them what they learn."
    if hours:
        dice = Dice.read(hours)
        rolled = dice.total(game.dice.roll)
        _say_time(action, rolled, "hour", times, f"{dice}: {rolled}")
        if not action.check.succeeded:
            return None
    else:
        units = [Option(unit, f"{unit}s", chosen=unit == "hour") for unit in _UNITS]
        time = number("time", "Time, from the chart on p. 137", hint="I double it if need be.")
        questions[:0] = [time, Question("unit", "Counted in", options=units)]
        text = "Give the time from the chart on p. 137, and what they learn, if anything."
    aloud = Choice("Told them myself", gm_questions.nothing.of())
    choices = [gm_questions.form("Report", _reported.of(0 if hours else times), *questions), aloud]
    return Ask([GM], text, choices, aloud.call, aside=action.title)


@stage("research-reported")
def _reported(game: Game, action: Action, times: int) -> None:
    if times:
        amount = entered(game, "time", "The time", highest=999)
        _say_time(action, amount, pick(game.filled.text("unit"), _UNITS, "unit"), times, "")
    if found := game.confide(game.filled.text("found")):
        findings.tell(game, game.need(Agent, action.owner), "research", found, action.subject)
        action.say("The findings have gone by DM.")


def _say_time(action: Action, amount: int, unit: str, times: int, working: str) -> None:
    notes = ", ".join(filter(None, [working, f"× {times} for Computers" if times > 1 else ""]))
    action.say(f"It takes **{count(amount * times, unit)}**{f' ({notes})' if notes else ''}.")


def canvass_dc(table: Canvass, book_dc: int, payments: int) -> int:
    return max(book_dc - table.easier_by, table.lowest_dc) - table.per_payment * payments


def canvass_cost(table: Canvass, payments: int) -> int:
    return sum(table.payments[:payments])


@move(
    "spycraft canvass",
    needs=able_sheet,
    when=rounds.is_at_leisure,
    label="Canvass",
    rank=16,
    asks=("area", "payments", "book_dc", "modifier"),
)
def canvass(
    game: Game,
    area: Remark,
    payments: Annotated[int, Arg.between(0, 15)] = 0,
    book_dc: Dc | None = None,
    modifier: Modifier = 0,
) -> Notice:
    """Ask around an area

    area: Where, and about what
    payments: Each lowers the DC by 5: $100, then $250, then $1,000 and up
    book_dc: If the GM has given it
    modifier: Any other bonus or penalty
    """
    table = SpycraftTables.of(game).canvass
    if payments > len(table.payments):
        raise Refusal(f"You can pay {len(table.payments)} times at most.")
    funds.require(game, own_sheet(game), canvass_cost(table, payments))
    action = actions.begin(game, "canvass", job="canvass")
    action.say(f"Asking around “{plain(area)}”.")
    action.then(_ask_around.of(payments, modifier, book_dc))
    return running.run(game, action)


@stage("canvass")
def _ask_around(
    game: Game, action: Action, payments: int, modifier: int, book_dc: int | None
) -> Ask | None:
    if book_dc is None:
        hint = "Give the book's DC for this area (p. 136), unreduced."
        return gm_questions.ask_for_dc(action, hint, _given.of(payments, modifier))
    tables, sheet = SpycraftTables.of(game), sheet_of(game, action.owner)
    dc = canvass_dc(tables.canvass, book_dc, payments)
    check = skill_check(tables, sheet, "Investigation", "Canvass", dc=dc, modifier=modifier)
    check.threat_from -= payments
    funds.pay(game, sheet, paid := canvass_cost(tables.canvass, payments))
    if payments:
        action.say(f"{money(paid)} loosens tongues.")
    bought = f", and {count(payments, 'payment')} ({money(paid)} in all)" if payments else ""
    action.say(f"{SMALL}The book's DC {book_dc}{bought}: DC {dc}.")
    action.throw(check, then=_canvassed.of())
    return None


@stage("canvassed")
def _canvassed(game: Game, action: Action) -> None:
    if action.check.succeeded:
        findings.ask(game, action, "canvass")


@stage("canvass-dc")
def _given(game: Game, action: Action, payments: int, modifier: int) -> None:
    action.then(_ask_around.of(payments, modifier, entered(game, "dc", "The DC")))
