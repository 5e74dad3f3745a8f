"""Building a check from a sheet, and rolling one: for oneself, or at the GM's call."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Annotated

from bot.api import GM, Agent, Arg, Form, Game, Notice, Other, Refusal, arguments, button, fold
from bot.api import listed, move, moves, pick, plain, prompts, tidy, tracker
from bot.rules.spycraft.rolls import actions, running
from bot.rules.spycraft.rolls.actions import Action, stage
from bot.rules.spycraft.rolls.checks import Check
from bot.rules.spycraft.sheet import AgentSheet, Party, able_sheet, own_sheet, party, sheet_of
from bot.rules.spycraft.skills import attitudes
from bot.rules.spycraft.tables import SpycraftTables, from_tables
from bot.rules.spycraft.values import ATTRIBUTES, SAVES, Dc, Modifier, Save, Text, among

# Checks that the house rules name, and the skill that each belongs to.
USES = {"Stealth": "Blend", "Perception": "Search", "Awareness": "Notice", "Hacking": "Computers"}
MOST_CALLED = 25
_ASKED_OF_A_CALL = ("skill", "agents", "dc", "secret", "reason")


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
    modifier: int = 0,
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
    check.add("modifier", modifier)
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
    label = f"{save.capitalize()} save"
    check = Check(roller=sheet.id, label=label, kind="save", dc=dc, tags=[save])
    check.add("", getattr(sheet, save))
    return check


def names(tables: SpycraftTables) -> list[str]:
    others = ("knowledge", *SAVES, *ATTRIBUTES)
    return [*tables.skills, *(name.capitalize() for name in others)]


def read_skill(tables: SpycraftTables, typed: str) -> tuple[str, str]:
    """A skill, save, attribute or Knowledge, with any use: "Computers/Research" has both."""
    first, _, use = tidy(typed).partition("/")
    if not among(first, names(tables)):
        uses = ((skill, each) for each, skill in USES.items() if fold(each) == fold(first))
        first, use = next(uses, (first, use))
    return pick(first, names(tables), "skill, save or attribute"), use.strip()


def named_check(
    tables: SpycraftTables, sheet: AgentSheet, typed: str, sign: Callable[[str], str] = str
) -> Check:
    name, use = read_skill(tables, typed)
    if name in tables.skills:
        return skill_check(tables, sheet, name, sign(use))
    for save in SAVES:
        if fold(name) == save:
            return save_check(sheet, save, None)
    check = Check(roller=sheet.id, label=name)
    attribute = next((each for each in ATTRIBUTES if each == fold(name)), None)
    check.tags = [(attribute or "intelligence")[:3]]
    check.add("", sheet.modifier(attribute) if attribute else sheet.knowledge)
    add_package(tables, sheet, check, name)
    return check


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


Skill = Annotated[str, from_tables(names), Arg(free=True)]
Rival = Annotated[Agent, Arg(read=other_agent, suggest=arguments.others)]
Codenames = Annotated[str, Arg(500, suggest=arguments.others, several=True)]
_ASKED = ("skill", "dc", "modifier")


@move("spycraft check", by="agent", label="Check", rank=12, asks=(*_ASKED, "secret", "private"))
def roll(
    game: Game,
    skill: Skill = "",
    dc: Dc | None = None,
    modifier: Modifier = 0,
    against: Rival | None = None,
    their_skill: Skill = "",
    secret: bool = False,
    private: bool = False,
    threat_range: Annotated[int, Arg.between(0, 18)] = 0,
    error_range: Annotated[int, Arg.between(-2, 18)] = 0,
    accept: bool = False,
) -> Notice | Form:
    """Roll a skill, save or attribute

    skill (Skill, save or attribute): What you roll
    dc (DC): The DC, if you know it
    modifier: Any other bonus or penalty
    against: Who opposes you
    their_skill: What they roll, if it differs
    secret: Only the GM sees the roll
    private: Only you and the GM see it
    threat_range: Widen it by this much
    error_range: Widen it by this much
    accept: Take the roll as it falls, with no offer of action dice
    """
    if not skill:
        if against or their_skill or threat_range or error_range or accept:
            raise Refusal("Say what you roll, in the `skill` option.")
        given = {"dc": dc, "modifier": modifier}
        first, *rest = moves.questions(game, roll.parameters, _ASKED, given)
        questions = [replace(first, required=True), *rest]
        return Form("Make a check", questions, _roll_form.of(secret, private))
    tables, sign = SpycraftTables.of(game), game.confide if secret or private else game.sign
    check = named_check(tables, own_sheet(game), skill, sign)
    if check.kind != "save":
        able_sheet(game)
    check.add("modifier", modifier)
    check.threat_from -= threat_range
    check.error_to += error_range
    check.dc = dc
    checks = [check]
    if against:
        if dc is not None:
            raise Refusal("An opposed check has no DC. Give `dc` or `against`, not both.")
        checks.append(named_check(tables, sheet_of(game, against.id), their_skill or skill, sign))
        attitudes.weigh_history(game, check, against, read_skill(tables, skill)[0])
    elif their_skill:
        raise Refusal("Say whose skill that is, in the `against` option.")
    what, rivals = ("opposed check", [against]) if against else (_titled(check), [])
    public = False if private else None
    action = actions.begin(game, what, *rivals, public=public, secret=secret)
    action.accepted = accept
    action.throw(*checks)
    return running.run(game, action)


def _titled(check: Check) -> str:
    return check.label if check.kind == "save" else f"{check.label} check"


@button("spycraft.check-form")
def open_form(game: Game) -> Notice | Form:
    return roll(game)


@button("spycraft.check")
def _roll_form(game: Game, secret: bool, private: bool) -> Notice | Form:
    return roll(game, secret=secret, private=private, **moves.answers(game.filled, _ASKED))


@move("control call", by="gm", label="Call a check", rank=30, asks=_ASKED_OF_A_CALL)
def call(
    game: Game,
    skill: Skill,
    agents: Party | None = None,
    dc: Dc | None = None,
    against: Other | None = None,
    their_skill: Skill = "",
    their_bonus: Modifier | None = None,
    secret: bool = False,
    hide_dc: bool = False,
    modifier: Modifier = 0,
    reason: Text = "",
) -> Notice:
    """Call a check or a save for the team, or for some

    skill: What they roll
    agents: If not the whole team
    dc: The DC
    against: Who makes the one opposing roll
    their_skill: What the opposition rolls, if it differs
    their_bonus: For an opposing roll that uses no sheet
    secret: Players learn nothing of it
    hide_dc: They see the outcome, but not the DC
    modifier: Any other bonus or penalty, for each of them
    reason: What it is for. Whoever sees the roll reads it
    """
    tables, sign = SpycraftTables.of(game), game.confide if secret else game.sign
    opposition, checks = [], []
    if against or their_bonus is not None:
        if dc is not None:
            raise Refusal("An opposed check has no DC. Give `dc` or an opposing roll, not both.")
        sheet = sheet_of(game, against.id) if against else AgentSheet(id=GM)
        theirs = named_check(tables, sheet, their_skill or skill, sign)
        opposition = [_as_the_mark(theirs, their_bonus)]
    elif their_skill:
        raise Refusal("Say whose skill that is, in the `against` option.")
    for agent in agents or party(game):
        sheet = sheet_of(game, agent.id)
        check = named_check(tables, sheet, skill, sign)
        check.add("modifier", modifier)
        check.dc, check.dc_secret, check.stands = dc, hide_dc, agent.is_npc
        if agent is not against and (check.kind == "save" or not sheet.down):
            checks.append(check)
    if not checks:
        raise Refusal("Nobody is left to roll that. Someone who is down rolls only saves.")
    if len(checks) > MOST_CALLED:
        raise Refusal(f"Call on {MOST_CALLED} at most, in the `agents` option.")
    action = actions.begin(game, f"The GM calls for {checks[0].label}", public=True, secret=secret)
    action.called, action.opposed = True, bool(opposition)
    if reason:
        action.say(f"“{plain(sign(reason))}”")
    action.throw(*opposition, *checks, then=_tallied.of())
    reply = running.run_for_gm(game, action)
    if action.public:
        _tell_those_not_asked(game, action, checks)
    return reply


def _as_the_mark(check: Check, bonus: int | None) -> Check:
    """The one roll that all the others aim at. A `bonus` stands in for a sheet."""
    if bonus is not None:
        check = Check(roller=check.roller, label=check.label, kind=check.kind, tags=check.tags)
        check.machine = "The opposition" if check.roller == GM else ""
        check.add("", bonus)
    check.stands = check.error_judged = True
    return check


def _tell_those_not_asked(game: Game, action: Action, checks: list[Check]) -> None:
    """The card itself notifies those whose dice it waits for."""
    asked = {each for prompt in prompts.about(game, action) for each in prompt.who}
    for check in checks:
        agent = game.need(Agent, check.roller)
        if not (agent.is_npc or agent.id in asked):
            line = actions.describe(game, action, check, for_gm=False) if check.faces else ""
            text = f"{line}\nSee the card in <#{action.thread_id or game.campaign.table_id}>."
            game.tell(agent, Notice(text.strip(), action.title), mirrored=False, sounds=True)


@stage("call-tallied")
def _tallied(game: Game, action: Action) -> None:
    checks = action.checks[action.opposed :]
    if len(checks) > 1 and (action.opposed or checks[0].dc is not None):
        action.say(f"Successes: **{sum(check.succeeded for check in checks)} of {len(checks)}**.")
