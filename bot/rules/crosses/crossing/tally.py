"""Who has crossed whom, and the grounds to kill: enough crosses, or the GM's licence."""

from collections import Counter
from collections.abc import Sequence
from datetime import timedelta
from typing import Annotated

from bot.api import Agent, Arg, Entity, Game, Notice, Other, Refusal, count, events, fold, listed
from bot.api import move, on, step, timers
from bot.rules.crosses.agents import arrivals
from bot.rules.crosses.happenings import Crossed
from bot.rules.crosses.missions import assignments
from bot.rules.crosses.models import Mission
from bot.rules.crosses.sheet import MOST_TARGETS, Managed, SpySheet, in_field, own_sheet
from bot.rules.crosses.tables import CrossesSettings

GROUNDS_TO_KILL = 5
_MOST_SHOWN = 1000
_WARNING = "Each X is a grudge. At five they may try to have you killed."


class Crosses(Entity):
    KIND = "crosses-tally"
    TOPIC = "cross"
    offender: str = ""
    victim: str = ""
    mission: str = ""  # the offender's, when they earned these
    number: int = 0


def between(game: Game, offender: Agent, victim: Agent) -> list[Crosses]:
    return game.all(Crosses, lambda c: (c.offender, c.victim) == (offender.id, victim.id))


def total(game: Game, offender: Agent, victim: Agent) -> int:
    return sum(crosses.number for crosses in between(game, offender, victim))


def totals(game: Game) -> Counter[tuple[str, str]]:
    """By offender and victim, among those in play."""
    living = {agent.id for agent in game.all(Agent, lambda agent: agent.in_play)}
    found: Counter[tuple[str, str]] = Counter()
    for crosses in game.all(Crosses, lambda c: {c.offender, c.victim} <= living):
        found[crosses.offender, crosses.victim] += crosses.number
    return found


def unpledged(game: Game, offender: Agent, victim: Agent) -> int:
    """Crosses that a contract promises to forgive are in escrow, like its cash."""
    contracts = game.all(Mission, lambda m: (m.holder, m.client) == (offender.id, victim.id))
    return max(0, total(game, offender, victim) - sum(each.forgives for each in contracts))


def threshold(victim: SpySheet) -> int:
    return GROUNDS_TO_KILL - victim.skills.fast_acting + victim.disadvantages.over_cautious


def persuasion(game: Game, offender: Agent) -> int:
    """A draft's has no effect."""
    sheet = game.get(SpySheet, offender.id)
    return sheet.skills.persuasion if sheet and sheet.approved else 0


def is_licensed(game: Game, killer: Agent, target: Agent) -> bool:
    mission = assignments.current(game, killer)
    named = map(fold, game.need(SpySheet, killer.id).targets)
    return bool(mission and mission.target == target.id) or fold(target.codename) in named


def killable(game: Game, killer: Agent) -> list[Agent]:
    """Those whom the agent has grounds to kill."""
    offenders = crossed_enough(game, killer)
    others = (other for other in game.roster() if other is not killer)
    return [other for other in others if other in offenders or is_licensed(game, killer, other)]


def crossed_enough(game: Game, victim: Agent) -> list[Agent]:
    needed = threshold(game.need(SpySheet, victim.id))
    return [other for other in game.roster() if unpledged(game, other, victim) >= needed]


def require_crosses(game: Game, target: Agent, need: str) -> None:
    crosses, needed = unpledged(game, target, game.me), threshold(own_sheet(game))
    if crosses < needed:
        raise Refusal(
            f"{need} {count(needed, 'cross', 'crosses')} from {target.codename}. "
            f"You hold {crosses} against them."
        )


def cross(
    game: Game,
    offender: Agent,
    victim: Agent,
    level: int,
    mission: str,
    *,
    forgiven: int = 0,
    delayed: bool = False,
) -> None:
    if level <= persuasion(game, offender):
        text = f"{offender.codename}'s Persuasion cancels a level {level} cross"
        game.tell_gms(Notice(f"{text} against {victim.codename}."))
    elif level > forgiven:
        _add(game, offender, victim, level - forgiven, mission)
        _let_know(game, offender, victim, delayed=delayed)


def forgive(game: Game, earned: list[Crosses], number: int) -> None:
    """The oldest go first."""
    for crosses in earned:
        gone = min(number, crosses.number)
        crosses.number, number = crosses.number - gone, number - gone
        if not crosses.number:
            game.remove(crosses)


def earned_on(game: Game, mission: Mission) -> list[Crosses]:
    """One for each victim."""
    return game.all(Crosses, lambda crosses: crosses.mission == mission.id)


@move("handler crosses", by="gm", when=lambda game: in_field(game) and game.roster()[1:])
def adjust(
    game: Game,
    offender: Other,
    victim: Managed,
    change: Annotated[int, Arg.between(-99, 99)],
    tell: bool | None = None,
) -> Notice:
    """Add or remove crosses by your own ruling

    offender: Who crossed
    victim: Who was crossed
    change: How many to add; below zero to remove
    tell: Tell the offender; if left out, they hear of more crosses and not of fewer
    """
    if offender is victim or not change:
        raise Refusal("Name two different agents, and a number of crosses to add or take away.")
    if change > 0:  # Persuasion does not soften a ruling
        _add(game, offender, victim, change, assignments.current_id(game, offender))
        if tell is not False:
            _let_know(game, offender, victim, delayed=True)
    else:
        gone = min(-change, total(game, offender, victim))
        forgive(game, between(game, offender, victim), gone)
        if tell and gone:
            text = f"The GM has wiped {count(gone, 'cross', 'crosses')} that you had earned."
            game.tell(offender, Notice(text, fields=_crossed(game, victim)))
    game.tell(victim, Notice(standing(game, offender, victim), "The GM changed your tally"))
    number = count(total(game, offender, victim), "cross", "crosses")
    return Notice(f"{victim.codename} now holds {number} against {offender.codename}.")


def standing(game: Game, offender: Agent, victim: Agent) -> str:
    """For the victim's eyes."""
    number, free = total(game, offender, victim), unpledged(game, offender, victim)
    needed = threshold(game.need(SpySheet, victim.id))
    line = f"**{offender.codename}**: {count(number, 'cross', 'crosses')} against you"
    if free < number:
        line += f", {number - free} in escrow"
    if free >= needed:
        return f"{line}. **You may strike.**"
    return f"{line}. {needed - free} more and you may strike."


def held_by(game: Game, victim: Agent) -> str:
    offenders = [offender for offender, crossed in totals(game) if crossed == victim.id]
    lines = sorted(standing(game, game.need(Agent, each), victim) for each in offenders)
    return "\n".join(lines) or "Nobody has crossed you."


@move("spy tally", by="agent", needs=own_sheet, label="Tally", rank=27)
def show(game: Game) -> Notice:
    """See who has crossed you, and when you may strike"""
    needed = count(threshold(own_sheet(game)), "cross", "crosses")
    text = f"One cross lets you use a Wire tap on them, and {needed} let you kill them."
    return Notice(f"{held_by(game, game.me)}\n\n{text}", "Who has crossed you")


def _add(game: Game, offender: Agent, victim: Agent, number: int, mission: str) -> None:
    crosses = game.one(Crosses, f"{offender.id}:{victim.id}:{mission}")
    crosses.offender, crosses.victim, crosses.mission = offender.id, victim.id, mission
    crosses.number += number
    arrivals.meet(game, offender.id, victim.id)
    game.emit(Crossed(offender, victim))


def _let_know(game: Game, offender: Agent, victim: Agent, *, delayed: bool) -> None:
    is_hidden = delayed and not game.campaign.solo
    longest = game.one(CrossesSettings).cross_delay_minutes * 60 if is_hidden else 0
    if longest:
        due = game.now + timedelta(seconds=game.dice.roll(longest))
        timers.schedule(game, due, _send_xs.of(offender.id, victim.id), deadline=False)
    else:
        _send_xs(game, offender.id, victim.id)


@step("crosses.send-xs")
def _send_xs(game: Game, offender_id: str, victim_id: str) -> None:
    """The total is counted on sending, so that a late message never understates it."""
    game.topics.add(Crosses.TOPIC)
    offender, victim = game.need(Agent, offender_id), game.need(Agent, victim_id)
    number = min(total(game, offender, victim), _MOST_SHOWN)
    if number and offender.in_play:
        hint = [("You have crossed someone", _WARNING)] if game.campaign.solo else []
        game.tell(offender, Notice("X" * number, fields=[*_crossed(game, victim), *hint]))


def _crossed(game: Game, victim: Agent) -> list[tuple[str, str]]:
    is_brash = game.need(SpySheet, victim.id).disadvantages.brash
    return [("You crossed", victim.codename)] if is_brash else []


def read_targets(game: Game, typed: Sequence[str], before: Sequence[str]) -> list[str]:
    """Each entry that is new holds one or more codenames."""

    def spelling_of(name: str) -> str | None:
        return agent.codename if (agent := game.named(name)) else None

    def codenames(entry: str) -> list[str]:
        return [game.find_agent(each, anyone=True).codename for each in listed(entry, spelling_of)]

    found = (name for each in typed for name in ([each] if each in before else codenames(each)))
    targets = list(dict.fromkeys(found))
    if len(targets) > MOST_TARGETS:
        raise Refusal(f"An agent has {MOST_TARGETS} targets at most.")
    return targets


@on(events.Renamed)
def _follow(game: Game, renamed: events.Renamed) -> None:
    def is_former(name: str) -> bool:
        return fold(name) == fold(renamed.former)

    for sheet in game.all(SpySheet, lambda sheet: any(map(is_former, sheet.targets))):
        sheet.targets = [renamed.agent.codename if is_former(e) else e for e in sheet.targets]
