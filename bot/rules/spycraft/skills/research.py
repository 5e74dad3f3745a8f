"""Research: by library, network, computer or contacts."""

from typing import Literal, TypeAlias

from bot.api import GM, Agent, Choice, Game, Notice, Option, Question, Refusal, count, pick, plain
from bot.api import quote, series
from bot.rules.spycraft.models import Mission
from bot.rules.spycraft.rolls import actions, gm_questions, pools, running
from bot.rules.spycraft.rolls.actions import Action, Ask, stage
from bot.rules.spycraft.sheet import sheet_of
from bot.rules.spycraft.skills import checking
from bot.rules.spycraft.tables import Research, SpycraftTables
from bot.rules.spycraft.values import Dice

Method: TypeAlias = Literal["Investigation", "Computers"]
CONTACTS = "contacts"
_UNITS = ("minute", "hour", "day")


def reaching(table: Research, level: str) -> list[str]:
    order = list(table.levels)
    wanted = order.index(level)
    return [name for name, each in table.sources.items() if order.index(each.reaches) >= wanted]


def research(
    game: Game,
    topic: str,
    typed_level: str,
    typed_source: str,
    method: Method | None,
    modifier: int,
) -> Notice:
    tables, sheet = SpycraftTables.of(game), checking.able_sheet(game)
    table = tables.research
    level = pick(typed_level, table.levels, "level of secrecy")
    name = pick(typed_source, [*table.sources, CONTACTS], "source")
    source, enough = table.sources.get(name), reaching(table, level)
    if method == "Computers" and not (source and source.online):
        raise Refusal("Computers can search only the Internet, or a network that you have hacked.")
    if source and enough and name not in enough:
        options = series(map(plain, [*enough, CONTACTS]), "or")
        raise Refusal(f"That source does not reach {plain(level)} information. Try {options}.")
    # Contacts take as long as the usual place to look.
    timed_as = source or (table.sources[enough[0]] if enough else None)
    hours = (timed_as and timed_as.hours) or ""

    action = actions.begin(game, "research", job="research")
    action.say(f"“{plain(game.sign(topic))}”: {plain(level)}. Source: {plain(name)}.")
    terms = table.levels[level], modifier, hours
    better = sheet.bonus(tables, "Computers") > sheet.bonus(tables, "Investigation")
    if method is None and source and source.online and better:
        action.then(_offer_computers.of(*terms))
    else:
        action.then(_search_by.of((method or "Investigation") if source else "Networking", *terms))
    if not enough:
        action.then(_ask_leave.of("No listed source reaches that. May this one?"))
    elif source and source.network and source.network not in game.one(Mission).networks:
        action.then(_ask_leave.of("The team has hacked no such network. Have they a way in?"))
    return running.run(game, action)


@stage("research-leave")
def _ask_leave(game: Game, action: Action, text: str) -> Ask:
    return gm_questions.ask_gm(
        action, text, Choice("Approve", _allowed.of(), "success", verdict="approve")
    )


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
    tables = SpycraftTables.of(game)
    check = checking.skill_check(tables, sheet_of(game, action.owner), skill, "Research", dc=dc)
    check.add("modifier", modifier)
    action.checks = [check]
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
        time = gm_questions.number(
            "time", "Time, from the chart on p. 137", hint="I double it if need be."
        )
        questions[:0] = [time, Question("unit", "Counted in", options=units)]
        text = "Give the time from the chart on p. 137, and what they learn, if anything."
    aloud = Choice("Told them myself", gm_questions.nothing.of())
    choices = [gm_questions.form("Report", _reported.of(0 if hours else times), *questions), aloud]
    return Ask([GM], text, choices, aloud.call, aside=action.title)


@stage("research-reported")
def _reported(game: Game, action: Action, times: int) -> None:
    if times:
        amount = gm_questions.entered(game, "time", "The time", highest=999)
        _say_time(action, amount, pick(game.filled.text("unit"), _UNITS, "unit"), times, "")
    if found := game.confide(game.filled.text("found")):
        game.tell(game.need(Agent, action.owner), Notice(quote(found), "Your research"), sender=GM)
        action.say("The findings have gone by DM.")


def _say_time(action: Action, amount: int, unit: str, times: int, working: str) -> None:
    notes = ", ".join(filter(None, [working, f"× {times} for Computers" if times > 1 else ""]))
    action.say(f"It takes **{count(amount * times, unit)}**{f' ({notes})' if notes else ''}.")
