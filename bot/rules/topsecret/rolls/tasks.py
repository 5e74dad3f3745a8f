"""Tradecraft tasks: against the Lucky 13, in the open or in secret, or against someone."""

from dataclasses import dataclass, replace

from bot.api import Agent, Form, Game, Notice, Option, Question, Refusal, Reply, button, fold, plain
from bot.api import tracker
from bot.rules.topsecret.combat import attacks, ranges, stance, turns
from bot.rules.topsecret.models import Attempt, Part
from bot.rules.topsecret.rolls import attempts, contests, dice, tension, threads
from bot.rules.topsecret.rolls.attempts import DIFFICULTIES
from bot.rules.topsecret.sheet import sheet_of
from bot.rules.topsecret.tables import TopSecretTables

LONGEST_TASK = 100
RULED_IMPAIRED = "the situation"


@dataclass(frozen=True)
class Request:
    attribute: str | None = None
    tradecraft: str | None = None
    asset: str | None = None
    task: str | None = None
    fortune: bool = False
    impaired: bool = False


def roll(game: Game, request: Request, *, secret: bool = False) -> Reply:
    if secret:
        game.require_gm("roll in secret")
    thread_id = threads.of_roll(game)
    task = (game.confide if secret else game.sign)(request.task or "")
    if game.is_gm and game.agent is None:
        return resolve(game, _bare_dice(game, request), task, secret=secret, thread_id=thread_id)
    if request == Request() and not secret:
        return _roll_form(game)
    attempt = _attempt(game, request)
    if secret or stance.is_unseen(game, game.me):
        return resolve(game, attempt, task, secret=True)
    _pay_for_task(game)
    return turns.go_on(game, resolve(game, attempt, task, thread_id=thread_id))


def opposed(
    game: Game,
    target: str | None,
    request: Request,
    their_attribute: str | None = None,
    their_tradecraft: str | None = None,
) -> Reply:
    if request == Request():
        return _opposed_form(game, target)
    if target is None:
        raise Refusal("Name who opposes you in `target`, or give no options at all for a form.")
    opponent, attack = stance.find_opponent(game, target), _attempt(game, request)
    if stance.in_fight(game, game.me) and ranges.are_far_apart(game, game.me, opponent):
        attack.hindrance = "far range"
    # Without assets, both sides get the same decision die.
    shared = request.asset if fold(request.asset or "") in DIFFICULTIES else None
    defence = attempts.from_sheet(
        game,
        opponent,
        their_attribute or attack.parts[0].label,
        their_tradecraft or attack.parts[1].label,
        attempts.extra_of(game, opponent, shared),
    )
    tools = sheet_of(game, opponent).tools_for(defence.parts[1].label)
    if opponent.is_npc and tools:
        defence.parts[2:] = [attempts.asset_part(tools[0])]
    _pay_for_task(game)
    task = game.sign(request.task or "")
    reply = contests.declare(game, "opposed", attack, defence, task, threads.of_roll(game))
    return turns.go_on(game, reply)


def resolve(
    game: Game,
    attempt: Attempt,
    task: str,
    *,
    secret: bool = False,
    card: str = "",
    thread_id: int | None = None,
) -> Notice:
    agent = game.get(Agent, attempt.agent_id)
    by_player = bool(agent and not agent.is_npc and not secret)
    if agent and not agent.is_npc and secret:
        # Any change to the player's sheet would give the roll away.
        carried = attempts.CARRIED_OVER if sheet_of(game, agent).impaired else ""
        hindrance = attempt.hindrance or carried
        attempt = Attempt(parts=attempt.parts, hindrance=hindrance, modifiers=attempt.modifiers)
    target = tension.level(game) if by_player else dice.LUCKY
    rolled = attempts.roll(game, attempt)
    gauge = tension.move(game, [rolled.result] if by_player else [])
    outcome = "✅ **Success**" if dice.succeeds(rolled.total, target) else "❌ **Failure**"
    verdict = f"{outcome}, {rolled.total} against {target}."

    def report(*, for_gms: bool) -> Notice:
        name = attempts.name_for(game, agent, for_gms=for_gms) if agent else "The Administrator"
        working = "" if agent and agent.is_npc and not for_gms else rolled.working()
        blocks = (plain(task), working, f"{verdict}\n{gauge}".strip())
        title = f"{name} rolls {attempt.skills}" if agent else f"{name} rolls"
        return Notice("\n\n".join(filter(None, blocks)), title + (" in secret" if secret else ""))

    public, whole = report(for_gms=False), report(for_gms=True)
    game.log(whole)
    game.topics.add("task")
    if not secret:
        threads.announce(game, replace(public, card=card), thread_id)
        if agent and thread_id == threads.BY_DM and not game.is_gm:
            game.tell(agent, public, mirrored=False)
            return Notice(f"{verdict} Only you and the GM see this roll.")
        if agent:
            own = Notice(f"{rolled.working()}\n\n{verdict}", public.title, card=card)
            threads.tell_outsider(game, agent, thread_id, own)
    if card:  # whoever was called may not read the room, nor what was typed there
        return Notice(verdict)
    return attempts.shown_to_actor(game, public, whole, verdict, thread_id)


def _attempt(game: Game, request: Request) -> Attempt:
    if not (request.attribute and request.tradecraft):
        raise Refusal("Give both an attribute and a tradecraft, or no options at all for a form.")
    return attempts.from_sheet(
        game,
        game.me,
        request.attribute,
        request.tradecraft,
        attempts.extra_of(game, game.me, request.asset),
        fortune=request.fortune,
        hindrance=RULED_IMPAIRED if request.impaired else "",
    )


def _bare_dice(game: Game, request: Request) -> Attempt:
    first, second = dice.sides_of(request.attribute or ""), dice.sides_of(request.tradecraft or "")
    if not (first and second):
        raise Refusal(
            "Give the attribute and the tradecraft as dice, such as d8 and d6, "
            "or name whose sheet to use in `acting_as`."
        )
    parts = [Part(label="Attribute", sides=first), Part(label="Tradecraft", sides=second)]
    tables = TopSecretTables.of(game)
    if extra := attempts.read_extra(tables, None, request.asset or "difficult", any_die=True):
        parts.append(extra)
    hindrance = RULED_IMPAIRED if request.impaired else ""
    return Attempt(parts=parts, fortune=request.fortune, hindrance=hindrance)


def _pay_for_task(game: Game) -> None:
    if stance.in_fight(game, game.me):
        stance.spend(game, game.me, TopSecretTables.of(game).costs.task, "A tradecraft task")


def _questions(game: Game) -> list[Question]:
    sheet = sheet_of(game, game.me)
    if stance.in_fight(game, game.me):
        tracker.of(game).require_turn(game, game.me)
    return [
        *attempts.skill_questions(sheet),
        attempts.asset_question(game, sheet, DIFFICULTIES),
        *attempts.fortune_questions(sheet),
    ]


def _task_question(game: Game) -> Question:
    is_unseen = stance.is_unseen(game, game.me)
    hint = threads.readers(threads.BY_DM if is_unseen else threads.current(game))
    return Question("task", "What are you attempting?", hint, required=False, limit=LONGEST_TASK)


def _roll_form(game: Game) -> Form:
    call = stance.bind(game, _roll_from_form.of(), [game.me])
    return Form(f"{game.me.codename} rolls", [*_questions(game), _task_question(game)], call)


def _opposed_form(game: Game, target: str | None) -> Form:
    whom = attacks.target_question(game, fighters_only=False)
    if target:
        opponent = stance.find_opponent(game, target)
        name = attempts.name_for(game, opponent, for_gms=game.is_gm)
        whom = replace(whom, options=[Option(name, name, chosen=True)])
    questions = [whom, *_questions(game), _task_question(game)]  # a form holds five
    return Form(
        "An opposed roll", questions[:5], stance.bind(game, _opposed_from_form.of(), [game.me])
    )


def _filled(game: Game) -> Request:
    attribute, tradecraft, asset, task = (
        game.filled.text(key) for key in ("attribute", "tradecraft", "asset", "task")
    )
    return Request(attribute, tradecraft, asset, task, attempts.spends_fortune(game))


@button(turns.ROLL_FORM)
def _press_roll(game: Game) -> Reply:
    return turns.as_combatant(game, turns.ROLL_FORM, lambda: _roll_form(game))


@button("topsecret.roll")
def _roll_from_form(game: Game, *_: str) -> Reply:
    turns.check(game, [game.me])
    return roll(game, _filled(game))


@button("topsecret.opposed")
def _opposed_from_form(game: Game, *_: str) -> Reply:
    turns.check(game, [game.me])
    return opposed(game, game.filled.text("target"), _filled(game))
