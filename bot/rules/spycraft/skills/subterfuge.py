"""Subterfuge: a complex Manipulate check that moves an NPC's dispositions."""

from bot.api import Choice, Game, Notice, Question, Refusal, count, move, plain
from bot.rules.spycraft.conflicts import rounds
from bot.rules.spycraft.models import Disposition, SpycraftSettings
from bot.rules.spycraft.rolls import actions, pools, running
from bot.rules.spycraft.rolls.actions import Action, Ask, stage
from bot.rules.spycraft.sheet import AgentSheet, able_sheet, own_sheet, sheet_of
from bot.rules.spycraft.skills import attitudes, checking
from bot.rules.spycraft.skills.attitudes import con_between
from bot.rules.spycraft.skills.checking import Codenames, Rival, skill_check
from bot.rules.spycraft.tables import SpycraftTables, Subterfuge
from bot.rules.spycraft.values import LONGEST_NAME, Modifier, given_name


def difficulty(table: Subterfuge, mark: AgentSheet) -> int:
    return mark.subterfuge_dc or table.dc + mark.modifier("wisdom") + mark.ranks("Resolve")


@move(
    "spycraft subterfuge",
    needs=able_sheet,
    when=rounds.is_at_leisure,
    label="Subterfuge",
    rank=18,
    asks=("target", "helpers", "modifier"),
)
def attempt(game: Game, target: Rival, helpers: Codenames = "", modifier: Modifier = 0) -> Notice:
    """Work on an NPC's loyalties

    target: Your mark
    helpers: Codenames, up to your Charisma bonus
    modifier: Any other bonus or penalty
    """
    tables, sheet = SpycraftTables.of(game), own_sheet(game)
    table, mark = tables.subterfuge, target
    if not mark.is_npc:
        raise Refusal("Subterfuge works on NPCs. Players make up their own minds.")
    named = checking.codenames(game, helpers)
    helping = {checking.other_agent(game, name).id for name in named} - {mark.id}
    if len(helping) > (most := max(0, sheet.modifier("charisma"))):
        raise Refusal(f"Your Charisma bonus allows {count(most, 'helper')}.")
    dc = difficulty(table, sheet_of(game, mark.id))
    check = skill_check(tables, sheet, "Manipulate", "Subterfuge", dc=dc, modifier=modifier)
    check.dc_secret = True
    check.add_from_book("helpers", "helper_bonus", len(helping))
    synergies = sum(sheet.ranks(skill) >= table.synergy_ranks for skill in table.synergy_skills)
    check.add_from_book("synergy", "synergy_bonus", synergies)
    check.error_to += table.retry_error * con_between(game, sheet.id, mark.id).failures
    attitudes.weigh_history(game, check, mark, "Manipulate")
    action = actions.begin(game, "subterfuge", job="subterfuge", topic=Disposition.TOPIC)
    action.title += f" on {action.name(game, mark.id)}"
    action.throw(check, then=_judged.of(mark.id))
    return running.run(game, action)


@stage("subterfuge-judged")
def _judged(game: Game, action: Action, mark_id: str) -> Ask | None:
    check, con = action.check, con_between(game, action.owner, mark_id)
    if check.error:
        con.offended = True
        _move(game, action, mark_id, game.name_of(action.owner), -1)
        action.say("Charisma checks against them err more often for the rest of the mission.")
    if check.fumble:
        con.barred = True
        action.say("No more Manipulate checks against them on this mission.")
    if not check.succeeded:
        con.failures += 1
        action.say("" if check.fumble else "A retry has a wider error range.")
        return None
    con.successes += 1
    con.threat, con.critical = con.threat or check.threat, con.critical or check.critical
    needed = game.one(SpycraftSettings).subterfuge_checks
    action.say(f"Successes: **{con.successes} of {needed}**.")
    if con.successes < needed:
        return None
    grades, both = 2 if con.critical else 1, con.threat and not con.critical
    con.successes = con.failures = 0
    con.threat = con.critical = False
    label, hint = "Against which person or organization?", "Whoever sees the roll reads it"
    whom = [Question("against", label, hint, limit=LONGEST_NAME)]
    choices = [
        Choice("Win them over", _turned.of(mark_id, grades, 0), "primary"),
        Choice("Turn them", _turned.of(mark_id, 0, grades), "primary", whom),
    ]
    if both:
        choices.append(Choice("Both", _turned.of(mark_id, 1, 1), "success", whom))
    text = f"They believe it. Move them {count(grades, 'grade')}: towards you, or against another."
    return Ask([pools.holder(game, action.owner)], text, choices, choices[0].call)


@stage("subterfuge-turned")
def _turned(game: Game, action: Action, mark_id: str, warmer: int, colder: int) -> None:
    if warmer:
        _move(game, action, mark_id, game.name_of(action.owner), warmer)
    if colder:
        against = game.sign(given_name(game.filled.text("against"), "The name"))
        _move(game, action, mark_id, against, -colder)


def _move(game: Game, action: Action, mark_id: str, towards: str, steps: int) -> None:
    change = f"{'warms' if steps > 0 else 'cools'} by {count(abs(steps), 'grade')}"
    action.say(
        f"{action.name(game, mark_id)} {change} towards {plain(towards)}.",
        gm=attitudes.shift(game, mark_id, towards, steps),
    )
