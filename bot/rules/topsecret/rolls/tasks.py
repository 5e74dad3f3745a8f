"""Tradecraft tasks: against the Lucky 13, in the open or in secret, or against someone."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Annotated

from bot.api import Agent, Arg, Form, Game, Notice, Option, Question, Refusal, Reply, button, fold
from bot.api import move, moves, plain, tracker
from bot.rules.topsecret import tables
from bot.rules.topsecret.combat import attacks, ranges, stance, turns
from bot.rules.topsecret.models import Attempt, Contest, Part
from bot.rules.topsecret.rolls import attempts, contests, dice, tension, threads
from bot.rules.topsecret.sheet import sheet_of
from bot.rules.topsecret.tables import ATTRIBUTES, DIFFICULTIES, TRADECRAFTS, TopSecretTables

Task = Annotated[str, Arg.line(tables.LONGEST_LINE)]
OwnAttribute = Annotated[str, Arg(suggest=attempts.attributes)]
OwnTradecraft = Annotated[str, Arg(suggest=attempts.tradecrafts)]
ThirdDie = Annotated[str, Arg(suggest=attempts.third_dice)]
SUCCESS, FAILURE = "✅ **Success**", "❌ **Failure**"
_ASKED = ("attribute", "tradecraft", "asset", "task", "fortune")


@move(
    "topsecret roll",
    call=turns.ROLL_FORM,
    when=stance.can_act,
    label="Roll a task",
    rank=10,
    style="primary",
)
def roll(
    game: Game,
    attribute: OwnAttribute = "",
    tradecraft: OwnTradecraft = "",
    asset: ThirdDie = "",
    task: Task = "",
    fortune: bool = False,
    impaired: bool = False,
    secret: bool = False,
) -> Reply:
    """Attempt a task: reach 13, or the tension. With no options, a form

    attribute: Nerve, Suave, Pulse, Intellect or Reflex
    tradecraft: SIGINT, HUMINT, TECH or COMBAT
    asset: One of yours, or the decision die: easy, or difficult if left out
    task: What you are attempting
    fortune: Spend Fortune to keep the higher of two attribute dice
    impaired: At far range, or hindered in some other way
    secret: GM: only you see it
    """
    if secret:
        game.require_gm("roll in secret")
        task = game.confide(task)
    elif not any((attribute, tradecraft, asset, task, fortune, impaired)):
        return turns.as_combatant(game, turns.ROLL_FORM, _roll_form)
    attempt = _attempt(game, (attribute, tradecraft), asset, fortune, impaired)
    if game.agent is None:
        return resolve(game, attempt, task, threads.of_roll(game), secret=secret)
    if secret or stance.is_unseen(game, game.me):
        return resolve(game, attempt, task, None, secret=True)
    _pay_for_task(game)
    return turns.go_on(game, resolve(game, attempt, task, threads.of_roll(game)))


@move("topsecret opposed", by="agent", when=attacks.can_oppose, label="Opposed roll", rank=11)
def opposed(
    game: Game,
    target: stance.Opponent | None = None,
    attribute: OwnAttribute = "",
    tradecraft: OwnTradecraft = "",
    asset: ThirdDie = "",
    task: Task = "",
    fortune: bool = False,
    impaired: bool = False,
    their_attribute: tables.Attribute | None = None,
    their_tradecraft: tables.Tradecraft | None = None,
) -> Reply:
    """Roll against someone: the higher total wins. With no options, a form

    target: Who opposes you
    attribute: Nerve, Suave, Pulse, Intellect or Reflex
    tradecraft: SIGINT, HUMINT, TECH or COMBAT
    asset: One of yours, or the decision die: easy, or difficult if left out
    task: What is at stake
    fortune: Spend Fortune to keep the higher of two attribute dice
    impaired: At far range, or hindered in some other way
    their_attribute: If they resist with a different one
    their_tradecraft: If they resist with a different one
    """
    if not any((attribute, tradecraft, asset, task, fortune, impaired)):
        return _opposed_form(game, target)
    if target is None:
        raise Refusal("Name who opposes you in `target`, or give no options at all for a form.")
    attack = _attempt(game, (attribute, tradecraft), asset, fortune, impaired)
    if stance.in_fight(game, game.me) and ranges.are_far_apart(game, game.me, target):
        attack.hindrance = "far range"
    # Without assets, both sides get the same decision die.
    shared = attempts.extra_of(game, target, asset if fold(asset) in DIFFICULTIES else None)
    skills = their_attribute or attribute, their_tradecraft or tradecraft
    defence = attempts.from_sheet(game, target, skills, shared)
    tools = sheet_of(game, target).tools_for(defence.parts[1].label)
    if target.is_npc and tools:
        defence.parts[2:] = [attempts.asset_part(tools[0])]
    _pay_for_task(game)
    contest = Contest(kind="opposed", attack=attack, defence=defence, task=task)
    return turns.go_on(game, contests.declare(game, contest, threads.of_roll(game)))


def resolve(
    game: Game,
    attempt: Attempt,
    task: str,
    thread_id: int | None,
    secret: bool = False,
    card: str = "",
    then: Callable[[bool], None] | None = None,
) -> Notice:
    """`then` is told whether it succeeded."""
    agent = game.get(Agent, attempt.agent_id)
    by_player = bool(agent and not agent.is_npc and not secret)
    if agent and not agent.is_npc and secret:
        # Any change to the player's sheet would give the roll away.
        carried = attempts.CARRIED_OVER if sheet_of(game, agent).impaired else ""
        hindrance = attempt.hindrance or carried
        attempt = Attempt(parts=attempt.parts, hindrance=hindrance, modifiers=attempt.modifiers)
    target = tension.level(game) if by_player else dice.LUCKY
    rolled = attempts.roll(game, attempt)
    gauge = tension.follow(game, [rolled.result] if by_player else [])
    succeeded = dice.succeeds(rolled.total, target)
    verdict = f"{SUCCESS if succeeded else FAILURE}, {rolled.total} against {target}."

    def report(*, for_gms: bool) -> Notice:
        name = stance.name_for(game, agent, for_gms=for_gms) if agent else "The Administrator"
        working = "" if agent and agent.is_npc and not for_gms else rolled.told()
        blocks = (plain(task), verdict, working, attempts.small(gauge))
        title = f"{name} rolls {attempt.skills}" if agent else f"{name} rolls"
        return Notice("\n".join(filter(None, blocks)), title + (" in secret" if secret else ""))

    public, whole = report(for_gms=False), report(for_gms=True)
    game.log(whole)
    game.topics.add("task")
    if then:
        then(succeeded)
    if not secret:
        threads.announce(game, replace(public, card=card), thread_id)
        if agent and thread_id == threads.BY_DM and not game.is_gm:
            game.tell(agent, public, mirrored=False)
            return Notice(f"{verdict} Only you and the GM see this roll.")
        if agent:
            own = Notice(f"{verdict}\n{rolled.told()}", public.title, card=card)
            threads.tell_outsider(game, agent, thread_id, own)
    if card:  # whoever was called may not read the room, nor what was typed there
        return Notice(verdict)
    return attempts.shown_to_actor(game, public, whole, verdict, thread_id)


def _attempt(
    game: Game, skills: Sequence[str], asset: str, fortune: bool, impaired: bool
) -> Attempt:
    hindrance = attempts.RULED_IMPAIRED if impaired else ""
    if game.agent is None:
        return Attempt(parts=_bare_dice(game, skills, asset), fortune=fortune, hindrance=hindrance)
    if not all(skills):
        raise Refusal("Give both an attribute and a tradecraft, or no options at all for a form.")
    extra = attempts.extra_of(game, game.me, asset)
    return attempts.from_sheet(game, game.me, skills, extra, fortune, hindrance)


def _bare_dice(game: Game, skills: Sequence[str], asset: str) -> list[Part]:
    first, second = map(dice.sides_of, skills)
    if not (first and second):
        raise Refusal(
            "Give the attribute and the tradecraft as dice, such as d8 and d6, "
            "or name whose sheet to use in `acting_as`."
        )
    parts = [Part(label="Attribute", sides=first), Part(label="Tradecraft", sides=second)]
    extra = attempts.read_extra(TopSecretTables.of(game), None, asset or "difficult", any_die=True)
    return [*parts, extra] if extra else parts


def _pay_for_task(game: Game) -> None:
    if stance.in_fight(game, game.me):
        stance.spend(game, game.me, TopSecretTables.of(game).costs.task, "A tradecraft task")


def _questions(game: Game) -> list[Question]:
    sheet = sheet_of(game, game.me)
    if stance.in_fight(game, game.me):
        tracker.of(game).require_turn(game, game.me)
    skills = [
        Question(key, key.title(), options=[Option(n, f"{n} d{sheet.die(n)}") for n in names])
        for key, names in (("attribute", ATTRIBUTES), ("tradecraft", TRADECRAFTS))
    ]
    hint = threads.readers(
        threads.BY_DM if stance.is_unseen(game, game.me) else threads.current(game)
    )
    task = Question(
        "task", "What are you attempting?", hint, required=False, limit=tables.LONGEST_LINE
    )
    return [*skills, *attempts.extra_questions(game, sheet, DIFFICULTIES), task]


def _roll_form(game: Game) -> Form:
    call = stance.bind(game, _roll_from_form.of(), [game.me])
    return Form(f"{game.me.codename} rolls", _questions(game), call)


def _opposed_form(game: Game, target: Agent | None) -> Form:
    whom = attacks.target_question(game, fighters_only=False)
    if target:
        name = stance.name_for(game, target, for_gms=game.is_gm)
        whom = replace(whom, options=[Option(name, name, chosen=True)])
    call = stance.bind(game, _opposed_from_form.of(), [game.me])
    return Form("An opposed roll", [whom, *_questions(game)][:5], call)  # a form holds five


@button("topsecret.roll")
def _roll_from_form(game: Game) -> Reply:
    turns.check(game, [game.me])
    return roll(game, **moves.answers(game.filled, _ASKED))


@button("topsecret.opposed")
def _opposed_from_form(game: Game) -> Reply:
    turns.check(game, [game.me])
    return opposed(game, **moves.answers(game.filled, ("target", *_ASKED)))
