"""`/control call`: one check for several agents, on one card."""

from collections.abc import Callable
from dataclasses import dataclass

from bot.api import GM, Agent, Game, Notice, Refusal, plain, prompts
from bot.rules.spycraft.agents import parties
from bot.rules.spycraft.rolls import actions, running
from bot.rules.spycraft.rolls.actions import Action, stage
from bot.rules.spycraft.rolls.checks import Check
from bot.rules.spycraft.sheet import AgentSheet, sheet_of
from bot.rules.spycraft.skills import checking
from bot.rules.spycraft.tables import SpycraftTables

MOST_CALLED = 25


@dataclass(frozen=True)
class Called:
    """What the GM asks for."""

    skill: str
    agents: str | None = None  # the team, unless some are named
    dc: int | None = None
    against: str | None = None
    their_skill: str | None = None
    their_bonus: int | None = None  # in place of a sheet's
    secret: bool = False
    hide_dc: bool = False
    modifier: int = 0
    reason: str | None = None

    def signer(self, game: Game) -> Callable[[str], str]:
        return game.confide if self.secret else game.sign


def call(game: Game, called: Called) -> Notice:
    game.require_gm("call for a check")
    opposition = _opposition(game, called)
    checks = _checks(game, called, opposition.roller if opposition else "")
    title = f"The GM calls for {checks[0].label}"
    action = actions.begin(game, title, public=True, secret=called.secret)
    action.called, action.opposed = True, bool(opposition)
    if called.reason:
        action.say(f"“{plain(called.signer(game)(called.reason))}”")
    action.throw(*filter(None, [opposition]), *checks, then=_tallied.of())
    running.proceed(game, action)
    game.skip_log()
    if action.public:
        _tell_those_not_asked(game, action, checks)
    where = (
        "Only the GM channel has this."
        if action.secret
        else f"See the card {running.place(game, action)}."
    )
    text = actions.card(game, action, for_gm=True).text
    return Notice(f"{text}\n*{where}*".strip(), action.title)


def _opposition(game: Game, called: Called) -> Check | None:
    if not called.against and called.their_bonus is None:
        if called.their_skill:
            raise Refusal("Say whose skill that is, in the `against` option.")
        return None
    if called.dc is not None:
        raise Refusal("An opposed check has no DC. Give `dc` or an opposing roll, not both.")
    roller = game.find_agent(called.against).id if called.against else GM
    tables, skill = SpycraftTables.of(game), called.their_skill or called.skill
    sheet = sheet_of(game, roller) if called.against else AgentSheet()
    check = checking.named_check(tables, sheet, skill, called.signer(game))
    if called.their_bonus is not None:
        machine = "" if called.against else "The opposition"
        check = Check(
            roller=roller, label=check.label, kind=check.kind, tags=check.tags, machine=machine
        )
        check.add("", called.their_bonus)
    check.stands = check.error_judged = True  # it is the mark that all the others aim at
    return check


def _checks(game: Game, called: Called, opponent_id: str) -> list[Check]:
    tables, checks = SpycraftTables.of(game), []
    for agent in parties.named(game, called.agents):
        sheet = sheet_of(game, agent.id)
        check = checking.named_check(tables, sheet, called.skill, called.signer(game))
        check.add("modifier", called.modifier)
        check.dc, check.dc_secret, check.stands = called.dc, called.hide_dc, agent.is_npc
        if agent.id != opponent_id and (check.kind == "save" or not sheet.down):
            checks.append(check)
    if not checks:
        raise Refusal("Nobody is left to roll that. Someone who is down rolls only saves.")
    if len(checks) > MOST_CALLED:
        raise Refusal(f"Call on {MOST_CALLED} at most, in the `agents` option.")
    return checks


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
