"""Building a check from a sheet, and `/spycraft check`."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

from bot.api import Agent, Form, Game, Notice, Question, Refusal, button, fold, listed, pick, plain
from bot.api import tidy, tracker
from bot.rules.spycraft.rolls import actions, running
from bot.rules.spycraft.rolls.checks import Check
from bot.rules.spycraft.sheet import AgentSheet, sheet_of
from bot.rules.spycraft.skills import attitudes
from bot.rules.spycraft.tables import SpycraftTables
from bot.rules.spycraft.values import ATTRIBUTES, SAVES, Save, among, within

# Checks that the house rules name, and the skill that each belongs to.
USES = {"Stealth": "Blend", "Perception": "Search", "Awareness": "Notice", "Hacking": "Computers"}


def cap(tables: SpycraftTables, ranks: int) -> int | None:
    return max((row.result for row in tables.checks.caps if row.ranks <= ranks), default=None)


def skill_check(
    tables: SpycraftTables,
    sheet: AgentSheet,
    skill: str,
    use: str = "",
    *,
    dc: int | None = None,
    ranks: int | None = None,
) -> Check:
    """`use` is the check within the skill. `ranks` stand in for the sheet's own."""
    own = sheet.ranks(skill)
    ranks = own if ranks is None else ranks
    doubles = sheet.agent_class(tables).core in ("skills", "skills and attacks")
    check = Check(
        roller=sheet.id,
        label=plain(f"{skill}/{use}" if use else skill),
        dc=dc,
        cap=cap(tables, ranks),
        doubled=doubles and among(skill, sheet.class_skills),
        tags=[tables.skills[skill][:3]],
    )
    check.add("", sheet.bonus(tables, skill) + ranks - own)
    if not ranks and not sheet.focuses_in(skill):
        check.untrained = True
        check.error_to += tables.checks.untrained_error
    # An Information Systems package helps research by Computers, and no other.
    add_package(tables, sheet, check, skill, use if skill == "Computers" else "")
    return check


def add_package(tables: SpycraftTables, sheet: AgentSheet, check: Check, *uses: str) -> None:
    for item in sheet.gear:
        if any(among(use, tables.gear.packages.get(item.package, [])) for use in uses):
            check.add_from_book(f"{item.package} package", "package_bonus")
            return


def save_check(sheet: AgentSheet, save: Save, dc: int | None) -> Check:
    check = Check(
        roller=sheet.id, label=f"{save.capitalize()} save", kind="save", dc=dc, tags=[save]
    )
    check.add("", getattr(sheet, save))
    return check


def names(tables: SpycraftTables) -> list[str]:
    others = ("knowledge", *SAVES, *ATTRIBUTES)
    return [*tables.skills, *(name.capitalize() for name in others)]


def named_check(
    tables: SpycraftTables, sheet: AgentSheet, typed: str, sign: Callable[[str], str] = str
) -> Check:
    """A skill, as "Computers" or "Computers/Research", a save, an attribute or Knowledge."""
    first, _, use = tidy(typed).partition("/")
    if not among(first, names(tables)):
        uses = ((skill, each) for each, skill in USES.items() if fold(each) == fold(first))
        first, use = next(uses, (first, use))
    name = pick(first, names(tables), "skill, save or attribute")
    if name in tables.skills:
        return skill_check(tables, sheet, name, sign(use.strip()))
    for save in SAVES:
        if fold(name) == save:
            return save_check(sheet, save, None)
    check = Check(roller=sheet.id, label=name)
    attribute = next((each for each in ATTRIBUTES if each == fold(name)), None)
    check.tags = [(attribute or "intelligence")[:3]]
    check.add("", sheet.modifier(attribute) if attribute else sheet.knowledge)
    add_package(tables, sheet, check, name)
    return check


def able_sheet(game: Game) -> AgentSheet:
    """The sheet of whoever acts, if they can."""
    sheet = sheet_of(game, game.me.id)
    if sheet.down:
        raise Refusal(f"{game.me.codename} is {sheet.conditions()[0]}, and needs healing first.")
    return sheet


def other_agent(game: Game, codename: str, *, unseen_too: bool = False) -> Agent:
    agent = tracker.find_target(game, codename) if unseen_too else game.find_agent(codename)
    if agent is game.me:
        raise Refusal("Name someone other than yourself.")
    return agent


def spelling_of(game: Game, typed: str) -> str | None:
    """A codename that this person may know, or what the tracker calls a hidden NPC."""
    unseen = (name for name in tracker.strangers(game) if fold(name) == fold(typed))
    agent = game.named(typed)
    return next(unseen, agent.codename if agent else None)


def codenames(game: Game, typed: str | None) -> list[str]:
    return listed(typed or "", partial(spelling_of, game))


@dataclass(frozen=True)
class Wanted:
    skill: str | None
    dc: int | None = None
    modifier: int = 0
    against: str | None = None
    their_skill: str | None = None
    secret: bool = False
    private: bool = False
    threat_range: int = 0
    error_range: int = 0
    accept: bool = False


def roll(game: Game, wanted: Wanted) -> Notice | Form:
    sheet = sheet_of(game, game.me.id)
    if wanted.skill is None:
        return _form(wanted)
    tables = SpycraftTables.of(game)
    sign = game.confide if wanted.secret or wanted.private else game.sign
    check = named_check(tables, sheet, wanted.skill, sign)
    if check.kind != "save":
        able_sheet(game)
    check.add("modifier", wanted.modifier)
    check.threat_from -= wanted.threat_range
    check.error_to += wanted.error_range
    check.dc = wanted.dc
    checks, rivals = [check], []
    if wanted.against:
        if wanted.dc is not None:
            raise Refusal("An opposed check has no DC. Give `dc` or `against`, not both.")
        rivals = [other_agent(game, wanted.against)]
        theirs = sheet_of(game, rivals[0].id)
        checks.append(named_check(tables, theirs, wanted.their_skill or wanted.skill, sign))
        attitudes.weigh_history(game, check, rivals[0], check.label.partition("/")[0])
    elif wanted.their_skill:
        raise Refusal("Say whose skill that is, in the `against` option.")
    action = actions.begin(
        game,
        "opposed check" if rivals else "check",
        *rivals,
        public=False if wanted.private else None,
        secret=wanted.secret,
    )
    action.accepted = wanted.accept
    action.throw(*checks)
    return running.run(game, action)


def _form(wanted: Wanted) -> Form:
    if replace(wanted, dc=None, modifier=0, secret=False, private=False) != Wanted(None):
        raise Refusal("Say what you roll, in the `skill` option.")
    questions = [
        Question("skill", "Skill, save or attribute", "Such as Notice or Will", limit=60),
        Question("dc", "DC, if you know it", default=str(wanted.dc or ""), required=False, limit=4),
        Question("modifier", "Modifier", default=str(wanted.modifier), required=False, limit=4),
    ]
    return Form("Make a check", questions, _roll_form.of(wanted.secret, wanted.private))


@button("spycraft.check-form")
def open_form(game: Game) -> Notice | Form:
    return roll(game, Wanted(None))


@button("spycraft.check")
def _roll_form(game: Game, secret: bool, private: bool) -> Notice | Form:
    filled = game.filled
    dc = within(filled.number("dc", "The DC"), 0, 99, "The DC") or None
    modifier = within(filled.number("modifier", "The modifier"), -99, 99, "The modifier")
    return roll(game, Wanted(filled.text("skill"), dc, modifier, secret=secret, private=private))
