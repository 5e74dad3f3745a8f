"""Licences, offences, death and resurrection."""

from dataclasses import replace
from typing import Literal, TypeAlias

from bot.api import PRIVATE, Agent, Button, Choice, Game, Living, Notice, Refusal, approvals, button
from bot.api import characters, count, move, plain, roster, shown, step, unsigned
from bot.rules.clandestine.ministry import requests
from bot.rules.clandestine.ministry.requests import LICENCE, OFFENCE, RESURRECTION
from bot.rules.clandestine.models import Contract
from bot.rules.clandestine.sheet import (
    SEALED_QUESTION,
    Character,
    has_walked_out,
    serial,
    sheet_of,
    tell_each,
)
from bot.rules.clandestine.tables import Kind

Ruling: TypeAlias = Literal["register", "suspend", "restore", "revoke"]


def _may_apply(game: Game) -> bool:
    return not (sheet_of(game, game.me.id).licensed or approvals.pending(game, game.me, LICENCE))


@move("aa register", by="agent", when=_may_apply, label="Apply for a licence", rank=22)
def apply(game: Game) -> Notice:
    """Apply for an assassin's licence"""
    me, sheet = game.me, sheet_of(game, game.me.id)
    if sheet.licensed:
        raise Refusal(f"You are already registered, as {plain(sheet.registration)}.")
    wish = "their licence back" if sheet.assassin else "an assassin's licence"
    request = Notice(f"{sheet.figures}.", title=f"{me.codename} asks for {wish}")
    return requests.ask(game, me, LICENCE, request, rule_on_licence.of(me.id, "register"))


@step("clandestine.licence")
def rule_on_licence(game: Game, agent_id: str, ruling: Ruling) -> Notice:
    agent, sheet = game.need(Agent, agent_id), sheet_of(game, agent_id)
    if ruling != "register" and not sheet.assassin:
        raise Refusal(f"{agent.codename} is not a registered assassin.")
    requests.withdraw(game, agent, LICENCE)
    sheet.assassin, sheet.suspended = ruling != "revoke", ruling == "suspend"
    if sheet.licensed:
        game.skip_log()
        return announce_licence(game, sheet)
    title = f"{agent.codename}'s licence is {'suspended' if sheet.suspended else 'revoked'}"
    return requests.answer(game, agent, Notice("Any attempt is now an offence.", title))


def announce_licence(game: Game, sheet: Character) -> Notice:
    taken = {unsigned(each.registration) for each in game.all(Character)}
    sheet.registration = sheet.registration or serial(game, "R", taken)
    agent = game.need(Agent, sheet.id)
    notice = Notice(
        "Every attempt needs an approved contract. To practise without one, use `/play` in a room "
        f"and press **Mock war**.\n-# Registration number: {plain(sheet.registration)}",
        title=f"{agent.codename} is a licensed assassin",
    )
    if not game.campaign.solo:
        game.tell(agent, notice)
    return notice


def report(game: Game, kind: Kind, target: Agent | None, offence: str) -> Notice:
    """An answer and no Refusal, which would take the report back with it."""
    me = game.me
    deed = f"{'an AA' if kind == 'aa' else 'a KA'}{f' on {target.codename}' if target else ''}"
    choices = [Choice("Execute", execute.of(me.id), "danger")]
    if sheet_of(game, me.id).licensed:
        choices.append(Choice("Suspend", rule_on_licence.of(me.id, "suspend")))
    choices.append(Choice("Let it pass", _let_pass.of(me.id)))
    charge = Notice(
        f"**{me.codename}** tried {deed} {offence}. I refused it, and the target knows nothing.",
        title=f"Illegal attempt by {me.codename}",
    )
    _put_offence(game, me, charge, choices)
    game.topics.add(PRIVATE)
    return Notice(
        f"You tried {deed} {offence}. Nothing happened, and the Minister has been told. An "
        "attempt needs a licence (`/aa register`) and an approved contract (`/aa contracts`).",
        title="Refused and reported",
    )


def _put_offence(game: Game, agent: Agent, charge: Notice, verdicts: list[Choice]) -> None:
    charge = replace(charge, cover=SEALED_QUESTION)
    mercy = _let_pass.of(agent.id)  # for a trainee
    approvals.ask(
        game, agent, charge, approve=None, reject=None, more=verdicts, role=OFFENCE, by_bot=mercy
    )
    game.can_flood = True


@step("clandestine.let-pass")
def _let_pass(game: Game, agent_id: str) -> None:
    game.topics.add(PRIVATE)
    game.skip_log()


@move("minister execute", by="gm", when=Game.roster, label="Order an execution", rank=23)
def offer_to_execute(game: Game, agent: Living) -> Notice:
    """Have a character executed

    agent: Who dies
    """
    ended = game.all(Contract, lambda each: agent.id in (each.target, *each.assassins))
    who = "This NPC" if agent.is_npc else f"<@{agent.user_id}>'s character"
    told = "nobody is told" if agent.hidden else "the table is told"
    question = Notice(
        f"{who} dies, and {told}. That ends {count(len(ended), 'contract')}.",
        title=f"Execute {agent.codename}?",
        controls=[Button("Execute", execute.of(agent.id), "danger")],
    )
    return shown.bound(question)


@button("clandestine.execute")
def execute(game: Game, agent_id: str) -> Notice:
    game.require_gm("order an execution")
    agent = game.find_agent(game.name_of(agent_id))
    shown.check(game, offer_to_execute(game, agent))
    notice = Notice(f"**{agent.codename}** is executed by order of the Minister.", "Execution")
    if not agent.hidden:
        game.announce(notice)
    die(game, agent)
    return replace(notice, in_place=True)


def die(game: Game, agent: Agent) -> None:
    if has_walked_out(agent):  # they stay out, and their player gets no way back in
        agent.died = True
        game.rules.on_exit(game, agent)
        return
    roster.retire(game, agent, "dead")
    if game.campaign.solo:  # the training brings them back
        return
    text = "The Minister can resurrect you. You may also start over with `/campaign join`."
    if others := characters.others(game, agent):
        text += (
            "\nFor a while, I take your plain posts for last words. To speak as "
            f"{others[0].codename}, start a post with `{others[0].codename}:`."
        )
    notice = Notice(
        text,
        title=f"{agent.codename} is dead",
        controls=[ask_for_resurrection.button("Ask for resurrection")],
        cover="Your character is dead",
    )
    tell_each(game, [agent.id], notice, [agent.id])


def _may_plead(game: Game) -> bool:
    agent = game.agent
    return bool(agent and not (agent.in_play or approvals.pending(game, agent, RESURRECTION)))


@move("clandestine.ask-resurrection", when=_may_plead, style="primary")
def ask_for_resurrection(game: Game) -> Notice:
    agent = game.agent
    if agent is None or agent.in_play:
        raise Refusal("Only the dead can ask for that.")
    request = Notice(
        "They would return with their sheet.", f"{agent.codename} asks to be resurrected"
    )
    return requests.ask(game, agent, RESURRECTION, request, resurrect.of(agent.id))


@step("clandestine.resurrect")
def resurrect(game: Game, agent_id: str) -> Notice:
    agent = game.need(Agent, agent_id)
    if agent.in_play:
        raise Refusal(f"{agent.codename} is alive.")
    if agent.status == "left" and agent.died and not agent.is_npc:
        agent.died = False
        return Notice(f"**{agent.codename}** lives again, and their player may rejoin as them.")
    roster.revive(game, agent)
    requests.withdraw(game, agent, RESURRECTION)
    notice = requests.answer(
        game, agent, Notice(f"**{agent.codename}** lives again.", "Resurrection")
    )
    if not agent.hidden:
        game.announce(notice)
    return notice


def report_dead_captive(game: Game, captive: Agent, kidnappers: list[str]) -> None:
    """No roll can kill a captive, so this was a ruling. The Minister says whose fault it was."""
    question = Notice(
        "If a kidnapper killed them, the rules grant a resurrection and suspend the licence.",
        title=f"{captive.codename} died in captivity",
    )
    choices = [
        Choice("Resurrect and suspend", _undo_killing.of(captive.id, *kidnappers), "primary"),
        Choice("Let it stand", _let_pass.of(captive.id)),
    ]
    _put_offence(game, captive, question, choices)


@step("clandestine.undo-killing")
def _undo_killing(game: Game, captive: str, *kidnappers: str) -> Notice:
    for kidnapper in kidnappers:
        if sheet_of(game, kidnapper).assassin:
            rule_on_licence(game, kidnapper, "suspend")
    if game.need(Agent, captive).in_play:
        return Notice(f"Suspended. {game.name_of(captive)} was already alive again.")
    return resurrect(game, captive)
