"""Playing an approach by the house rules, with the mission's figures in place of the book's."""

from bot.api import GM, ONLY, Agent, Game, Refusal, as_list, fold, missions, on, plain, tactics
from bot.rules.spycraft.conflicts import chases, hacking, rounds
from bot.rules.spycraft.operations.script import Approach, Operation
from bot.rules.spycraft.rolls import actions, checks, running
from bot.rules.spycraft.rolls.actions import SMALL, Action, stage
from bot.rules.spycraft.rolls.checks import Check
from bot.rules.spycraft.sheet import sheet_of, team
from bot.rules.spycraft.skills import checking, stakeouts
from bot.rules.spycraft.tables import SpycraftTables

_SKILLS = {"stakeout": "Notice", "hack": "Computers", "chase": "Drive"}


def levels_gained(game: Game) -> int:
    """By the team, on average."""
    levels = [sheet_of(game, agent.id).level for agent in team(game)] or [1]
    return round(sum(levels) / len(levels)) - 1


def _harder(game: Game) -> int:
    return int(levels_gained(game) * SpycraftTables.of(game).seasoning.dc)


def check_for(game: Game, agent: Agent, approach: Approach) -> Check:
    """Their roll, or the first of them. A hack and a chase have no DC."""
    tables, sheet = SpycraftTables.of(game), sheet_of(game, agent.id)
    if approach.kind == "research":
        source = tables.research.sources.get(approach.source)
        ways = ["Investigation", *["Computers"] * source.online] if source else ["Networking"]
        skill = max(ways, key=lambda each: sheet.bonus(tables, each))
        dc = tables.research.levels.get(approach.secrecy, approach.dc)
        return checking.skill_check(tables, sheet, skill, "Research", dc=dc)
    try:
        check = checking.named_check(tables, sheet, approach.skill or _SKILLS[approach.kind])
    except Refusal:  # a draft may name a skill of the GM's own, which nobody has a bonus in
        check = Check(roller=agent.id, label=plain(approach.skill))
    dcs = {"check": approach.dc + _harder(game), "stakeout": tables.stakeout.dc}
    check.dc = dcs.get(approach.kind)
    return check


def begin(game: Game, agent: Agent, approach: Approach, key: str) -> None:
    if approach.kind == "hack":
        game.need(Operation, ONLY).conflicts[agent.id] = key
        power = approach.power + _harder(game) // SpycraftTables.of(game).hacking.terminal
        hacking.begin(
            game, agent, approach.place, power, lead=approach.lead, escape=approach.escape
        )
    elif approach.kind == "chase":
        _chase(game, agent, approach, key)
    else:
        action = actions.begin(game, plain(approach.task), public=True, topic=Operation.TOPIC)
        action.thread_id, action.attempt, action.if_called_off = None, key, _called_off.of()
        if approach.kind == "stakeout":
            _hide(game, action, approach)
        else:
            _throw(game, action, check_for(game, agent, approach))
            action.then(_decided.of())
        running.proceed(game, action)
    game.skip_log()


def _throw(game: Game, action: Action, check: Check) -> None:
    """A script has no criticals, so they are offered only where a GM tells the story."""
    check.error_judged = check.uncritical = game.need(Operation, ONLY).narrated
    action.throw(check)


@stage("attempt-decided")
def _decided(game: Game, action: Action) -> None:
    missions.settle(game, action.attempt, action.check.succeeded)


@stage("attempt-called-off")
def _called_off(game: Game, action: Action) -> None:
    if (operation := missions.current(game)) and operation.narrated:
        missions.settle(game, action.attempt, False)


def _hide(game: Game, action: Action, approach: Approach) -> None:
    """Whether they were noticed stays the GM's secret, as the house rule has it."""
    tables, bonus = SpycraftTables.of(game), approach.lookouts + _harder(game)
    own = checking.skill_check(tables, sheet_of(game, action.owner), "Blend", "Stakeout")
    theirs = Check(roller=GM, machine=approach.place, label="Lookouts", parts=[("", bonus)])
    for check in (own, theirs):
        checks.roll_dice(game, check)
    checks.weigh(own, theirs)
    action.say(
        "", gm="\n".join(actions.describe(game, action, e, for_gm=True) for e in (own, theirs))
    )
    action.say(f"You settle in to watch {plain(approach.place)}, and hope that nobody has noticed.")
    action.then(_watch.of(1, approach.days, None if own.succeeded else bonus))


@stage("attempt-watch")
def _watch(game: Game, action: Action, day: int, days: int, concealment: int | None) -> None:
    tables = SpycraftTables.of(game)
    dc = stakeouts.difficulty(tables.stakeout, day)
    cover = game.dice.roll(20)  # thrown either way, so that the later dice tell nothing
    dc = dc if concealment is None else max(dc, cover + concealment)
    check = checking.skill_check(tables, sheet_of(game, action.owner), "Notice", "Stakeout", dc=dc)
    check.dc_secret = True
    action.say(f"{SMALL}Watch {day} of {days}")
    _throw(game, action, check)
    action.then(_watched.of(day, days, concealment))


@stage("attempt-watched")
def _watched(game: Game, action: Action, day: int, days: int, concealment: int | None) -> None:
    is_over = action.check.succeeded or day == days
    action.then(_decided.of() if is_over else _watch.of(day + 1, days, concealment))


def _chase(game: Game, agent: Agent, approach: Approach, key: str) -> None:
    """The rest of the team rides along."""
    operation, tables = game.need(Operation, ONLY), SpycraftTables.of(game)
    names = (each.name for each in operation.scene.cast)
    cast = [game.need(Agent, each) for each in operation.cast]
    named = (each for each in cast if fold(each.codename).startswith(fold(approach.against)))
    other = next(named, None)
    if other is None:
        known = as_list(map(plain, names)) or "nobody"
        raise Refusal(f"That chase needs {plain(approach.against)}, and the cast has {known}.")
    if not other.in_play or sheet_of(game, other.id).down:
        missions.settle(game, key, True)
        return
    other.hidden = False
    if operation.narrated:
        tactics.take_over(game, other)
    operation.conflicts[agent.id] = key
    skill = approach.skill or _SKILLS["chase"]
    free = (
        e for e in missions.players(game) if e is not agent and not rounds.busy_with(game, e.id)
    )
    aboard = [each.codename for each in free if skill == _SKILLS["chase"]]
    crew = as_list(aboard[: tables.chases.most_passengers])
    track = approach.lead, approach.escape
    action = chases.begin(game, other, approach.fleeing, approach.terrain, skill, "", crew, track)
    running.proceed(game, action)


@on(tactics.Ended)
def _after_a_conflict(game: Game, ended: tactics.Ended) -> None:
    operation = game.get(Operation, ONLY)
    if operation and ended.kind != "fight" and ended.team:
        key = operation.conflicts.pop(ended.team[0], "")
        if ended.winner or operation.narrated:
            missions.settle(game, key, ended.winner == "team")


def is_waiting(game: Game, key: str) -> bool:
    is_rolling = game.first(Action, lambda each: each.attempt == key)
    return bool(is_rolling) or key in game.need(Operation, ONLY).conflicts.values()


def call_off(game: Game) -> None:
    why = "That moment has passed."
    operation = game.get(Operation, ONLY)
    rollers = [*operation.conflicts] if operation else []
    if operation:
        operation.conflicts = {}
    for conflict in filter(None, (rounds.involving(game, each) for each in rollers)):
        rounds.end(game, conflict, why)
    for action in game.all(Action, lambda each: each.attempt):
        running.abandon(game, action, why)
