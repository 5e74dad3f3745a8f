"""Rolls that the Administrator calls for, which a player makes with one button."""

from collections.abc import Sequence
from functools import partial

from bot.api import Agent, Choice, Game, Notice, Refusal, combatants, move, plain, series, step
from bot.api import missions, tracker
from bot.rules.topsecret.combat import stance
from bot.rules.topsecret.models import Attempt, CalledRoll
from bot.rules.topsecret.rolls import attempts, dice, tasks, tension, threads
from bot.rules.topsecret.sheet import players, sheet_of
from bot.rules.topsecret.tables import Attribute, Check, Difficulty, Tradecraft

NOBODY_HAS_DICE = "No player has an agent yet. They pick one with `/topsecret agent`."
ASKS = ("attribute", "tradecraft", "agents", "difficulty", "task")


@move("topsecret call", by="gm", when=players, label="Call any roll", rank=30, asks=ASKS)
def call(
    game: Game,
    attribute: Attribute,
    tradecraft: Tradecraft,
    agents: combatants.Several | None = None,
    difficulty: Difficulty = "difficult",
    task: tasks.Task = "",
    impaired: bool = False,
) -> Notice:
    """Call for a roll, which each player makes with a button

    attribute: The attribute to roll
    tradecraft: The tradecraft to roll
    agents: Codenames, with commas between; every player if left out
    difficulty: The decision die for anyone who uses no asset
    task: What it is for. It is posted with the roll
    impaired: At far range, or hindered in some other way
    """
    check = Check(task=task, attribute=attribute, tradecraft=tradecraft, difficulty=difficulty)
    return call_on(game, agents or players(game), check, impaired=impaired)


def call_on(
    game: Game, agents: Sequence[Agent], check: Check, *, impaired: bool = False, key: str = ""
) -> Notice:
    if not agents:
        raise Refusal(NOBODY_HAS_DICE)
    thread_id = threads.current(game)
    for agent in agents:
        called = CalledRoll(agent_id=agent.id, check=check, impaired=impaired, thread_id=thread_id)
        called.key = key
        _ask(game, agent, game.add(called))
    game.skip_log()
    return Notice(f"Called for {check.skills} from {series(agent.codename for agent in agents)}.")


def cancel(game: Game, agent: Agent | None = None) -> None:
    for called in game.all(CalledRoll, lambda each: not agent or each.agent_id == agent.id):
        game.remove(called, "Called off.")


def redraw(game: Game) -> None:
    """Those that wait follow the tension, and their agents' effects."""
    for called in game.all(CalledRoll):
        agent = game.need(Agent, called.agent_id)
        threads.reword(game, agent, called, _cards(game, agent, called))


def _attempt(game: Game, called: CalledRoll, asset: str, fortune: bool) -> Attempt:
    agent, skills = (
        game.need(Agent, called.agent_id),
        (called.check.attribute, called.check.tradecraft),
    )
    extra = attempts.extra_of(game, agent, asset)
    hindrance = attempts.RULED_IMPAIRED if called.impaired else ""
    return attempts.from_sheet(game, agent, skills, extra, fortune, hindrance)


def _cards(game: Game, agent: Agent, called: CalledRoll) -> threads.Cards:
    sheet, check = sheet_of(game, agent), called.check
    attempt = _attempt(game, called, check.difficulty, False)
    target = dice.LUCKY if agent.is_npc else tension.level(game)
    lines = [attempt.formula, f"You need **{target}**."]
    if sheet.impaired or attempt.hindrance:
        lines.append("⚠️ You are impaired for this roll.")
    if sheet.assets:
        lines.append("An asset that helps takes the third die's place.")
    title = f"{agent.codename}, roll {check.skills}"
    whole = Notice("\n".join([plain(check.task), *lines]).strip(), title, card=called.id)
    return whole, Notice("\n".join(lines), title)


def _ask(game: Game, agent: Agent, called: CalledRoll) -> None:
    sheet, check = sheet_of(game, agent), called.check
    choices = [Choice("Roll", _roll.of(called.id, check.difficulty, False), "primary")]
    choices += [
        Choice(f"Use {tool.label}", _roll.of(called.id, tool.name, False), "primary")
        for tool in sheet.tools_for(check.tradecraft)
    ]
    if sheet.fortune:
        with_fortune = _roll.of(called.id, check.difficulty, True)
        choices.append(Choice("Roll with Fortune", with_fortune, "success"))
    if sheet.assets:
        questions = attempts.extra_questions(game, sheet, [check.difficulty])
        choices.append(Choice("More options", _roll_by_form.of(called.id), questions=questions))
    overrules = [
        Choice("It succeeds", _rule.of(called.id, tasks.SUCCESS)),
        Choice("It fails", _rule.of(called.id, tasks.FAILURE)),
        Choice("Call it off", _rule.of(called.id, "Called off")),
    ]
    threads.ask(game, agent, called, _cards(game, agent, called), choices, overrules)


@step("topsecret.called-roll")
def _roll(game: Game, called_id: str, asset: str, fortune: bool) -> Notice:
    called = game.need(CalledRoll, called_id)
    game.remove(called)
    attempt = _attempt(game, called, asset, fortune)
    secret = stance.is_unseen(game, game.need(Agent, called.agent_id))
    task, thread_id = called.check.task, called.thread_id
    settle = partial(missions.settle, game, called.key)
    verdict = tasks.resolve(game, attempt, task, thread_id, secret, called.id, settle)
    tracker.of(game).redraw(game, public=not secret)
    return verdict


@step("topsecret.rule-roll")
def _rule(game: Game, called_id: str, verdict: str) -> None:
    called = game.need(CalledRoll, called_id)
    game.remove(called)
    agent, check = game.need(Agent, called.agent_id), called.check
    secret = stance.is_unseen(game, agent)
    title = f"{stance.name_for(game, agent, for_gms=secret)}: {check.skills}"
    ruling = f"{verdict}, by the Administrator's ruling."
    text = f"{plain(check.task)}\n\n{ruling}".strip()
    if secret:
        game.log(Notice(text, title))
    else:
        game.announce(Notice(text, title, card=called.id), called.thread_id)
    threads.tell_outsider(game, agent, called.thread_id, Notice(ruling, title, card=called.id))
    if verdict in (tasks.SUCCESS, tasks.FAILURE):
        missions.settle(game, called.key, verdict == tasks.SUCCESS)


@step("topsecret.called-roll-form")
def _roll_by_form(game: Game, called_id: str) -> Notice:
    return _roll(game, called_id, game.filled.text("asset"), attempts.spends_fortune(game))
