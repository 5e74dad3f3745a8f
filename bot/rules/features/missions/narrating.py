"""Following a mission's branches. Narration takes each at once, and a GM is asked first."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from bot.rules.features.casebook import entries as casebook
from bot.rules.features.fights import fight
from bot.rules.features.fights.outcomes import Ended
from bot.rules.features.missions import endings, spotlight, staging
from bot.rules.features.missions.hooks import at_card, current, of, players
from bot.rules.features.missions.operation import Operation
from bot.rules.features.missions.script import END, NEXT, Approach, Mission, Outcome, Scene
from bot.rules.features.people import computer
from bot.rules.kernel import prompts, timers
from bot.rules.kernel.calls import step
from bot.rules.kernel.campaign import GM, Agent
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.events import on
from bot.rules.kernel.game import Game
from bot.rules.kernel.notices import Notice
from bot.rules.kernel.prompts import Choice, Prompt
from bot.rules.kernel.reading import fold
from bot.rules.kernel.state import ONLY
from bot.rules.kernel.text import plain, quote, series

CHOICE = "choice"  # the role of the team's prompt
_WHILE_GATHERING = 6  # times the usual patience, for a mission's first choice
_WATCH, _ONWARDS = "mission-watch", "mission-onwards"  # timers
_NOTHING = Notice()
_ASK = "What do you do?"


def begin(
    game: Game, mission: Mission[Any], kind: str = "mission", *, heals: bool = True
) -> Operation[Any]:
    """It takes the place of any that is under way."""
    narrated = game.campaign.run_by_bot
    if narrated and not game.first(Agent, lambda agent: agent.in_play and not agent.is_npc):
        raise Refusal(f"A {kind} needs an agent. Press **Join** first.")
    hooks, last = of(game), current(game)
    new = hooks.operation(id=ONLY, kind=kind, mission=mission.model_copy(deep=True))
    new.narrated, new.heals = narrated, heals
    with game.seen_by(None, is_gm=True):
        # Added first, since the debrief files a step under the first thing that it changed.
        operation = game.add(new)
        staging.clear_away(game, last)
        opening = hooks.on_begin(game, operation)
        carry_on(game, operation, staging.set_the_part(game, operation, opening))
    game.skip_log()
    return operation


def enter(game: Game, operation: Operation[Any], part: int) -> None:
    staging.clear_away(game, operation)
    operation.part = part
    carry_on(game, operation, staging.set_the_part(game, operation))


def carry_on(game: Game, operation: Operation[Any], told: Notice = _NOTHING) -> None:
    """Tell the table that much. Under narration, the team's next choice comes with it."""
    staging.redraw(game)
    if operation.narrated and players(game) and operation.on_offer:
        _offer(game, operation, told)
        return
    _say(game, told)
    if not operation.narrated:
        return
    if not players(game):
        endings.finish(game, operation, endings.worst(operation))
    elif operation.key("otherwise") in operation.tried:
        _go(game, operation, NEXT, _NOTHING)
    else:
        _follow(game, operation.card, "otherwise", "")


def key_of(operation: Operation[Any], position: int, agent: Agent) -> str:
    return f"{operation.card}:{position}:{agent.id}"


def settle(game: Game, key: str, succeeded: bool) -> None:
    """An attempt is decided. One that comes late, or twice, changes nothing."""
    card, _, rest = key.partition(":")
    operation = at_card(game, card) if key else None
    if operation is None or (operation.narrated and operation.attempt != key):
        return
    position, _, agent_id = rest.partition(":")
    if not operation.narrated:  # several may be called on, and one success is enough
        is_decided = prompts.about(game, operation, f"success:{position}")
        if is_decided or (operation.key(position) in operation.tried and not operation.attempt):
            return
        prompts.close_about(game, operation, "Another has rolled since.", f"failure:{position}")
    operation.attempt = ""
    timers.cancel(game, _WATCH)
    _come_to(game, operation, f"{'success' if succeeded else 'failure'}:{position}", agent_id)


def admit(game: Game, agent: Agent) -> list[Prompt]:
    """A newcomer, or a new sheet, shares in the team's choice. Returns it, if one is open."""
    operation = current(game)
    if operation is None or agent.is_npc:
        return []
    if operation.narrated and operation.fighting:
        staging.reinforce(game, operation, agent)
    for prompt in prompts.about(game, operation, CHOICE):
        prompt.who += [] if agent.id in prompt.who else [agent.id]
    return ask_afresh(game, operation)


def ask_afresh(game: Game, operation: Operation[Any]) -> list[Prompt]:
    """The odds of the team's choice have changed, or whose go it is."""
    found = prompts.about(game, operation, CHOICE)
    for prompt in found:
        told = prompt.notice.text.rpartition("\n\n" + _ASK)[0]
        prompt.notice = _question(game, operation, Notice(told, prompt.notice.title))
        prompts.redraw(game, prompt)
    return found


def on_exit(game: Game, agent: Agent) -> None:
    operation = current(game)
    if operation and operation.attempt.endswith(f":{agent.id}"):
        settle(game, operation.attempt, False)


def give_up(game: Game) -> None:
    """The attempt that narration waits for fails."""
    if (operation := current(game)) and (key := operation.attempt):
        settle(game, key, False)
        of(game).call_off(game)


def is_busy(game: Game, operation: Operation[Any]) -> bool:
    return bool(operation.attempt or operation.fighting or game.get(timers.Timer, _ONWARDS))


@on(Ended)
def _after_a_fight(game: Game, ended: Ended) -> None:
    operation = current(game) if ended.kind == "fight" else None
    if operation is None or not operation.fighting:
        return
    operation.fighting = False
    staging.release_npcs(game, operation)
    if operation.narrated:
        operation.hostile = []  # whoever ran, or kept out of it, does not come back for more
    elif not ended.winner:  # the GM called it off
        return
    _come_to(game, operation, "won" if ended.winner == "team" else "lost", "")


# The team's choice


def _question(game: Game, operation: Operation[Any], told: Notice) -> Notice:
    hooks = of(game)
    lines = [_ASK + (" Whoever presses tries it." if players(game)[1:] else "")]
    if operation.goes and (due := spotlight.due(game, operation)):
        lines[0] += f" Yet to have a go: {series(each.codename for each in due)}."
    for check in operation.on_offer.values():
        best = _best(game, operation, check) if check.terms else None
        advice = hooks.advice(game, best, check) if best else ""
        terms = " · ".join(filter(None, (plain(check.terms) or "No roll", advice)))
        lines.append(f"**{plain(check.task)}**\n-# {terms}")
    text = "\n\n".join(filter(None, (told.text, "\n".join(lines))))
    extras = hooks.extras(game) if any(each.terms for each in operation.on_offer.values()) else ()
    return Notice(text, told.title or operation.title, controls=extras)


def _offer(game: Game, operation: Operation[Any], told: Notice) -> None:
    hooks, offered = of(game), operation.on_offer
    prompts.ask(
        game,
        [agent.id for agent in players(game)],
        _question(game, operation, told),
        [Choice(e.task, _choose.of(operation.card, n), "primary") for n, e in offered.items()],
        within=hooks.patience(game) * (1 if operation.tried else _WHILE_GATHERING),
        on_timeout=_choose_for_them.of(operation.card),
        channel_id=game.campaign.table_id,
        about=operation,
        role=CHOICE,
    )


def _best(game: Game, operation: Operation[Any], check: Approach) -> Agent | None:
    """Of those whose go it is."""
    hooks, due = of(game), spotlight.due(game, operation)
    team = [each for each in hooks.team(game) if each in due] or hooks.team(game)
    return max(team, key=lambda each: hooks.fitness(game, each, check), default=None)


@step("mission.choose")
def _choose(game: Game, card: str, position: int) -> Notice | None:
    hooks, operation, agent = of(game), at_card(game, card), game.me
    if operation is None or position not in operation.on_offer:
        raise Refusal("That moment has passed.")
    check = operation.scene.checks[position]
    if agent not in hooks.team(game):
        hooks.make_ready(game, agent, check)
    if agent not in hooks.team(game):
        raise Refusal(f"{agent.codename} is not fit to try that. `/play` shows what you can do.")
    if check.terms:
        spotlight.take(game, operation, agent)
    staging.enrol(game, operation)
    operation.tried.append(operation.key(position))
    operation.attempt = key = key_of(operation, position, agent)
    reply = None
    if check.terms:
        _watch_later(game, key)
        reply = hooks.attempt(game, agent, check, key)
    else:
        game.announce(Notice(f"**{agent.codename}** decides: {plain(check.task)}."))
        settle(game, key, True)
    if decided := game.get(timers.Timer, _ONWARDS):  # so the pressed screen has the next choice
        game.remove(decided)
        decided.call.run(game)
    return reply


@step("mission.choose-for-them")
def _choose_for_them(game: Game, card: str) -> None:
    operation = at_card(game, card)
    if operation is None:
        return
    for position, check in operation.on_offer.items():
        if agent := _best(game, operation, check):
            text = f"Nobody has chosen, so **{agent.codename}** takes the lead."
            game.announce(Notice(text))
            game.agreed = True  # the others have had their time
            if not computer.make(game, agent, _choose.of(card, position).run):
                operation = game.need(of(game).operation, ONLY)
                operation.tried.append(operation.key(position))
                _come_to(game, operation, f"failure:{position}", agent.id)
            return
    with game.seen_by(None, is_gm=True):
        endings.finish(game, operation, endings.worst(operation))


def _watch_later(game: Game, key: str) -> None:
    computer.later(game, _watch.of(key), _WATCH, of(game).patience(game) * 2)


@step("mission.watch")
def _watch(game: Game, key: str) -> None:
    """An attempt that was called off, or that nobody goes on with, has failed."""
    operation = current(game)
    if operation and operation.attempt == key:
        if game.first(Prompt, lambda each: prompts.deadline_of(game, each)) or fight.current(game):
            _watch_later(game, key)
        else:
            give_up(game)


# Outcomes


def _come_to(game: Game, operation: Operation[Any], which: str, agent_id: str) -> None:
    """As an action of its own, so that whatever decided it can finish first."""
    call, outcome = _follow.of(operation.card, which, agent_id), operation.scene.outcomes[which]
    if operation.narrated:
        computer.later(game, call, _ONWARDS)
    elif outcome != Outcome():
        choices = [Choice("Tell it", call, "primary"), Choice("Leave it", _leave.of())]
        notice = Notice(summary(operation.scene, outcome), heading(operation.scene.checks, which))
        prompts.ask(game, [GM], notice, choices, about=operation, role=which)


def heading(checks: Sequence[Approach], which: str) -> str:
    verdict, _, position = which.partition(":")
    if position:
        return f"{verdict.capitalize()}: {plain(checks[int(position)].task)}"
    return "Nothing is left to try" if which == "otherwise" else f"The fight is {which}"


def summary(scene: Scene[Any], outcome: Outcome) -> str:
    """For the GM."""
    to = {NEXT: "the next part", END: "the end"}.get(fold(outcome.to), plain(outcome.to))
    to = f"the approaches at “{to}”" if scene.has_beat(outcome.to) else to
    then = [
        *(f"{name} {amount:+}" for name, amount in outcome.gives.items()),
        *(["the fight"] if outcome.fight else []),
        *([f"on to {to}"] if to else []),
    ]
    clue = outcome.clue and f"🔎 {plain(outcome.clue)}"
    after = f"Then: {', '.join(then)}." if then else ""
    return "\n".join(filter(None, (quote(outcome.text), clue, after)))


@step("mission.leave")
def _leave(game: Game) -> Notice:
    return Notice("Nothing is told. The story is yours.")


@step("mission.follow")
def _follow(game: Game, card: str, which: str, agent_id: str) -> None:
    if operation := at_card(game, card):
        with game.seen_by(None, is_gm=True):
            _take(game, operation, which, game.get(Agent, agent_id))


def _take(game: Game, operation: Operation[Any], which: str, agent: Agent | None) -> None:
    scene, (verdict, _, position) = operation.scene, which.partition(":")
    outcome = scene.outcomes[which]
    if which == "lost" and operation.narrated and _goes_on(operation.mission, outcome.to):
        for each in game.all(Agent, lambda each: each.in_play and each.id in operation.team):
            of(game).come_round(game, each)
    team = of(game).team(game)
    if operation.key(position or which) not in operation.tried:
        operation.tried.append(operation.key(position or which))
    operation.score += {"success": 1, "won": 1, "failure": -1, "lost": -1}.get(verdict, 0)
    operation.marks += outcome.marks
    game.topics.add(Operation.TOPIC)
    lines = [f"🔎 {plain(outcome.clue)}"] if outcome.clue else []
    title = scene.checks[int(position)].task if position else scene.name
    for each in players(game) if outcome.clue else ():
        casebook.learn(game, each, title, quote(outcome.clue), operation.mission.name, [scene.name])
    lines += endings.give(game, [e for e in team if agent in (None, e)], outcome.gives)
    told = Notice("\n\n".join(filter(None, (quote(outcome.text), "\n".join(lines)))))
    to = outcome.to
    if which == "won":
        to, operation.after_fight = operation.after_fight or to, ""
    elif which == "lost":
        operation.after_fight = ""
        if not to:
            _say(game, told)
            endings.finish(game, operation, endings.worst(operation))
            return
    elif outcome.fight and team and staging.enemies(game, operation):
        _say(game, told)
        operation.after_fight, operation.fighting = to, True
        if not fight.current(game):
            staging.start_fight(game, operation)
        return
    elif outcome.fight:
        to = to or scene.won.to
    _go(game, operation, to or (NEXT if which == "otherwise" else ""), told)


def _goes_on(mission: Mission[Any], to: str) -> bool:
    return fold(to) not in ("", END) and not mission.ending_called(to)


def _go(game: Game, operation: Operation[Any], to: str, told: Notice) -> None:
    mission = operation.mission
    part = operation.part + 1 if fold(to) == NEXT else mission.part_called(to)
    ending = mission.ending_called(to)
    if fold(to) == END or part == len(mission.parts):
        ending = endings.earned(operation)
    if operation.narrated and not players(game) and not (ending and ending.result == "failure"):
        ending = endings.worst(operation)
    if ending:
        _say(game, told)
        endings.finish(game, operation, ending)
    elif part is not None and not operation.scene.has_beat(to):
        _say(game, told)
        enter(game, operation, part)
    else:
        operation.beat = to if operation.scene.has_beat(to) else operation.beat
        carry_on(game, operation, told)


def _say(game: Game, told: Notice) -> None:
    if told.text or told.title:
        game.announce(told)
