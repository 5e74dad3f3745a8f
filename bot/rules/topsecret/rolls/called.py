"""Rolls that the Administrator calls for, which a player makes with one button."""

from collections.abc import Sequence

from bot.api import Agent, Choice, Game, Notice, Refusal, combatants, plain, series, step, tracker
from bot.rules.topsecret.combat.stance import is_unseen
from bot.rules.topsecret.models import CalledRoll
from bot.rules.topsecret.rolls import attempts, dice, tasks, tension, threads
from bot.rules.topsecret.sheet import asset_label, players, sheet_of
from bot.rules.topsecret.tables import Check


def call(game: Game, codenames: str | None, check: Check, *, impaired: bool = False) -> Notice:
    game.require_gm("call for a roll")
    agents = combatants.named(game, codenames) if codenames else players(game)
    check = check.model_copy(update={"task": game.sign(check.task)})
    return call_on(game, agents, check, impaired=impaired)


def call_on(game: Game, agents: Sequence[Agent], check: Check, *, impaired: bool = False) -> Notice:
    if not agents:
        raise Refusal("No player has an agent yet. They pick one with `/topsecret agent`.")
    for agent in agents:
        called = CalledRoll(
            agent_id=agent.id, check=check, impaired=impaired, thread_id=threads.current(game)
        )
        _ask(game, agent, game.add(called))
    game.skip_log()
    names = series(agent.codename for agent in agents)
    return Notice(f"Called for {check.attribute} + {check.tradecraft} from {names}.")


def cancel(game: Game, agent: Agent | None = None) -> None:
    for called in game.all(CalledRoll, lambda each: not agent or each.agent_id == agent.id):
        game.remove(called, "Called off.")


def redraw(game: Game) -> None:
    """Those that wait follow the tension, and their agents' effects."""
    for called in game.all(CalledRoll):
        agent = game.need(Agent, called.agent_id)
        notice, bare = _cards(game, agent, called)
        threads.reword(game, agent, called, notice, thread_id=called.thread_id, for_outsider=bare)


def _cards(game: Game, agent: Agent, called: CalledRoll) -> tuple[Notice, Notice]:
    """The second holds nothing that was typed."""
    sheet, check = sheet_of(game, agent), called.check
    extra = attempts.extra_of(game, agent, check.difficulty)
    attempt = attempts.from_sheet(game, agent, check.attribute, check.tradecraft, extra)
    lines = [
        attempt.formula,
        f"You need **{dice.LUCKY if agent.is_npc else tension.level(game)}**.",
    ]
    if called.impaired or sheet.impaired or attempt.hindrance:
        lines.append("⚠️ You are impaired for this roll.")
    if sheet.assets:
        lines.append("An asset that helps takes the third die's place.")
    title = f"{agent.codename}, roll {check.attribute} + {check.tradecraft}"
    whole = Notice("\n".join([plain(check.task), *lines]).strip(), title, card=called.id)
    return whole, Notice("\n".join(lines), title)


def _ask(game: Game, agent: Agent, called: CalledRoll) -> None:
    sheet, check = sheet_of(game, agent), called.check
    choices = [Choice("Roll", _roll.of(called.id, check.difficulty, False), "primary")]
    choices += [
        Choice(f"Use {asset_label(tool)}", _roll.of(called.id, tool.name, False), "primary")
        for tool in sheet.tools_for(check.tradecraft)
    ]
    if sheet.fortune:
        with_fortune = _roll.of(called.id, check.difficulty, True)
        choices.append(Choice("Roll with Fortune", with_fortune, "success"))
    if sheet.assets:
        questions = [
            attempts.asset_question(game, sheet, (check.difficulty,)),
            *attempts.fortune_questions(sheet),
        ]
        choices.append(Choice("More options", _roll_by_form.of(called.id), questions=questions))
    notice, bare = _cards(game, agent, called)
    threads.ask(
        game,
        agent,
        called,
        notice,
        choices,
        thread_id=called.thread_id,
        for_outsider=bare,
        on_timeout=choices[0].call,
        overrules=[
            Choice("It succeeds", _rule.of(called.id, "✅ **Success**")),
            Choice("It fails", _rule.of(called.id, "❌ **Failure**")),
            Choice("Call it off", _rule.of(called.id, "Called off")),
        ],
    )


@step("topsecret.called-roll")
def _roll(game: Game, called_id: str, asset: str, fortune: bool) -> Notice:
    called = game.need(CalledRoll, called_id)
    game.remove(called)
    agent, check = game.need(Agent, called.agent_id), called.check
    attempt = attempts.from_sheet(
        game,
        agent,
        check.attribute,
        check.tradecraft,
        attempts.extra_of(game, agent, asset),
        fortune=fortune,
        hindrance=tasks.RULED_IMPAIRED if called.impaired else "",
    )
    secret = is_unseen(game, agent)
    verdict = tasks.resolve(
        game, attempt, check.task, secret=secret, card=called.id, thread_id=called.thread_id
    )
    tracker.of(game).redraw(game, public=not secret)
    return verdict


@step("topsecret.rule-roll")
def _rule(game: Game, called_id: str, verdict: str) -> None:
    called = game.need(CalledRoll, called_id)
    game.remove(called)
    agent, check = game.need(Agent, called.agent_id), called.check
    secret = is_unseen(game, agent)
    title = (
        f"{attempts.name_for(game, agent, for_gms=secret)}: {check.attribute} + {check.tradecraft}"
    )
    ruling = f"{verdict}, by the Administrator's ruling."
    text = f"{plain(check.task)}\n\n{ruling}".strip()
    if secret:
        game.log(Notice(text, title))
    else:
        game.announce(Notice(text, title, card=called.id), called.thread_id)
    threads.tell_outsider(game, agent, called.thread_id, Notice(ruling, title, card=called.id))


@step("topsecret.called-roll-form")
def _roll_by_form(game: Game, called_id: str) -> Notice:
    return _roll(game, called_id, game.filled.text("asset"), attempts.spends_fortune(game))
