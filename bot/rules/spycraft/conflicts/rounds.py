"""Dramatic conflicts: sealed strategies, an opposed check, and the winner's advantages."""

from collections.abc import Sequence
from itertools import combinations
from typing import Annotated, Literal


from bot.api import GM, Agent, Arg, Call, Choice, Game, Living, Notice
from bot.api import (
    Refusal,
    computer,
    declare,
    move,
    plain,
    prompts,
    reading,
    series,
    step,
    tactics,
)
from bot.rules.spycraft.combat import stand_in
from bot.rules.spycraft.conflicts import cards
from bot.rules.spycraft.conflicts.cards import deeds, tell_passenger, track
from bot.rules.spycraft.conflicts.models import PREDATOR, PREY, Conflict, Side
from bot.rules.spycraft.conflicts.rides import Ride
from bot.rules.spycraft.models import IF_AWAY, SpycraftSettings
from bot.rules.spycraft.rolls import pools, running
from bot.rules.spycraft.rolls.actions import SMALL, Action, Ask, stage
from bot.rules.spycraft.rolls.checks import Check
from bot.rules.spycraft.sheet import is_fighting, sheet_of
from bot.rules.spycraft.tables import Strategy, Matrix, SpycraftTables
from bot.rules.spycraft.values import capital, within

__all__ = ["PREDATOR", "PREY", "Conflict", "Side", "deeds", "tell_passenger", "track"]
NPCS_PLAY = declare("spycraft.conflict-npcs-play")
_GAINS = {"chase": ("closes in", "pulls away"), "hack": ("gets deeper in", "pushes back")}
Lead = Annotated[int, Arg.between(0, 20)]


def involving(game: Game, agent_id: str) -> Conflict | None:
    return game.first(Conflict, lambda conflict: agent_id in conflict.rollers)


def carrying(game: Game, agent_id: str) -> Conflict | None:
    """The chase in which they drive or ride."""
    return game.first(
        Conflict, lambda c: c.kind == "chase" and any(agent_id in side.aboard for side in c.sides)
    )


def busy_with(game: Game, agent_id: str) -> Conflict | None:
    return involving(game, agent_id) or carrying(game, agent_id)


def is_free(game: Game) -> bool:
    return not busy_with(game, game.me.id)


def is_at_leisure(game: Game) -> bool:
    """Neither a fight nor a chase keeps them from legwork."""
    return not (is_fighting(game, game.me.id) or carrying(game, game.me.id))


def require_free(game: Game, agent: Agent) -> None:
    if involving(game, agent.id):
        raise Refusal(
            f"{agent.codename} is already in a conflict." + game.with_gm("The GM can call it off.")
        )


def start(
    game: Game,
    action: Action,
    kind: Literal["chase", "hack"],
    checks: Sequence[Check],
    endings: tuple[Call, Call],
    *,
    lead: int,
    escape: int | None = None,
    feet: int = 0,
    riding: Sequence[Ride] = (),
    skill: str = "Drive",
) -> None:
    tables = SpycraftTables.of(game)
    matrix: Matrix = getattr(tables.strategies, kind)
    strategies = (_playable(game, matrix.predator), _playable(game, matrix.prey))
    blank = {"lines": [], "gm_lines": [], "queue": [], "id": "", "job": ""}
    conflict = Conflict(
        kind=kind,
        opening=action.model_copy(update=blank, deep=True),
        sides=[Side(check=c, strategies=s) for c, s in zip(checks, strategies, strict=True)],
        lead=lead,
        escape=escape or tables.conflicts.escape,
        feet=feet,
        endings=endings,
        skill=skill,
    )
    for side, ride in zip(conflict.sides, riding, strict=False):
        side.ride = ride
    action.say(track(conflict))
    action.afterwards.append(_next_round.of(game.add(conflict).id))


@move(
    "control conflict",
    by="gm",
    when=lambda game: game.all(Conflict),
    label="Steer a conflict",
    rank=20,
    asks=("agent", "lead"),
)
def steer(game: Game, agent: Living, lead: Lead | None = None) -> Notice:
    """Move the lead of a chase or a hack, or call it off

    agent: Their codename
    lead: 0 or 10 ends it with a winner. Leave it out to call it off
    """
    conflict = involving(game, agent.id)
    if conflict is None:
        raise Refusal("They are in no chase or hack.")
    return _overruled(game, conflict.id, lead)


@step("spycraft.conflict-overruled")
def _overruled(game: Game, conflict_id: str, lead: int | None) -> Notice:
    conflict = game.need(Conflict, conflict_id)
    if lead is None:
        end(game, conflict, "The GM has called it off.")
        return Notice("Called off.")
    move_lead(game, conflict, within(lead, 0, conflict.escape, "The lead"))
    ruling = f"By the GM's ruling: {track(conflict)}"
    if lead in (0, conflict.escape):
        end(game, conflict, ruling, PREY if lead else PREDATOR)
    else:
        tell(game, conflict, ruling)
    return Notice(ruling)


def move_lead(game: Game, conflict: Conflict, lead: int) -> None:
    """In the middle of a round."""
    before, conflict.lead = conflict.lead, max(0, min(lead, conflict.escape))
    redraw(game, conflict)
    for side in conflict.sides if conflict.lead != before else []:
        for passenger in side.ride.passengers:
            tell_passenger(game, conflict, passenger, boards=False)


def redraw(game: Game, conflict: Conflict) -> None:
    for prompt in prompts.about(game, conflict):
        card = cards.strategy_card(game, conflict, conflict.rollers.index(prompt.who[0]))
        # An edit that changed nothing would tell of the other side's hidden doings.
        if (card.text, [*card.controls]) != (prompt.notice.text, [*prompt.notice.controls]):
            prompt.notice = card
            prompts.redraw(game, prompt)


def stop_fallen_drivers(game: Game) -> None:
    for conflict in game.all(Conflict, lambda each: each.kind == "chase"):
        for place, driver in enumerate(conflict.rollers):
            if sheet_of(game, driver).down:
                line = f"{conflict.opening.name(game, driver)} is down, and can go no further."
                end(game, conflict, line, 1 - place)
                break


def win(game: Game, action: Action, conflict: Conflict, winner: int) -> None:
    """It ends between rounds, on the card of the deed that decided it."""
    _close(game, conflict)
    _conclude(game, action, conflict, winner)


def end(game: Game, conflict: Conflict, why: str, winner: int | None = None) -> None:
    _close(game, conflict)
    action = _remark(game, conflict, why)
    _conclude(game, action, conflict, winner)
    running.proceed(game, action)


def _conclude(game: Game, action: Action, conflict: Conflict, winner: int | None) -> None:
    """The team is the side with a player aboard, or else the predator."""
    has_players = [any(pools.holder(game, e) != GM for e in side.aboard) for side in conflict.sides]
    ours = PREY if has_players == [False, True] else PREDATOR
    team, enemies = (
        ",".join(each for each in conflict.sides[place].aboard if each != GM)
        for place in (ours, 1 - ours)
    )
    who: tactics.Winner = "" if winner is None else "team" if winner == ours else "enemy"
    action.afterwards.append(_make_known.of(conflict.kind, who, team, enemies, conflict.round))
    if winner is not None:
        action.then(conflict.endings[winner])


@step("spycraft.conflict-ended")
def _make_known(
    game: Game,
    kind: Literal["chase", "hack"],
    winner: tactics.Winner,
    team: str,
    enemies: str,
    rounds: int,
) -> None:
    sides = tuple(reading.items(team)), tuple(reading.items(enemies))
    game.emit(tactics.Ended(kind, winner, *sides, rounds=rounds))


def _close(game: Game, conflict: Conflict) -> None:
    _remove(game, conflict)
    if rolling := game.get(Action, conflict.action_id):
        running.abandon(game, rolling, "The round is cut short.")


def tell(game: Game, conflict: Conflict, line: str) -> None:
    running.proceed(game, _remark(game, conflict, line))


def _remark(game: Game, conflict: Conflict, line: str) -> Action:
    action = _new_action(game, conflict)
    action.title = conflict.opening.title
    action.say(line)
    return action


def _new_action(game: Game, conflict: Conflict) -> Action:
    title = f"{conflict.opening.title}, round {conflict.round}"
    fresh = {"title": title, "order": 0, "checks": [], "unposted": True}
    return game.add(conflict.opening.model_copy(update=fresh, deep=True))


def set_down(game: Game, conflict: Conflict, agent_id: str, why: str) -> None:
    """They are no longer aboard, and their card as a passenger loses its buttons."""
    for ride in (side.ride for side in conflict.sides):
        ride.passengers = [each for each in ride.passengers if each != agent_id]
    cards.close_card(game, conflict, agent_id, why)


def _remove(game: Game, conflict: Conflict) -> None:
    game.remove(conflict, "It is over.")
    if not all(side.sealed for side in conflict.sides):
        cards.show_sealed(game, conflict, is_open=False)
    for passenger in [each for side in conflict.sides for each in side.ride.passengers]:
        cards.close_card(game, conflict, passenger, "The chase is over.")


@step("spycraft.conflict-next-round")
def _next_round(game: Game, conflict_id: str) -> None:
    conflict = game.need(Conflict, conflict_id)
    conflict.round += 1
    for place, side in enumerate(conflict.sides):
        side.sealed, side.ride.acted = "", []
        for passenger in side.ride.passengers:
            tell_passenger(game, conflict, passenger, boards=conflict.round == 1)
        if side.check.roller == GM:
            side.sealed = game.dice.choice(list(side.strategies))
        elif not stand_in.plays(game, side.check.roller):
            ask_for_strategy(game, conflict, place)
    if any(stand_in.plays(game, each) for side in conflict.sides for each in side.aboard):
        computer.later(game, NPCS_PLAY.of(conflict.id), f"{conflict.id}:npcs")


def ask_for_strategy(game: Game, conflict: Conflict, place: int) -> None:
    side = conflict.sides[place]
    prompts.ask(
        game,
        [side.check.roller],
        cards.strategy_card(game, conflict, place),
        [Choice(name, seal.of(conflict.id, place, name), "primary") for name in side.strategies],
        within=game.one(SpycraftSettings).choice_time,
        on_timeout=_lapse.of(conflict.id, place),
        overrules=[
            Choice("Predator wins", _overruled.of(conflict.id, 0)),
            Choice("Prey wins", _overruled.of(conflict.id, conflict.escape)),
            Choice("Call it off", _overruled.of(conflict.id, None)),
        ],
        channel_id=cards.room_of(game, conflict, side),
        about=conflict,
        if_away=IF_AWAY,
        new_card=True,
    )


@step("spycraft.seal-strategy")
def seal(game: Game, conflict_id: str, place: int, name: str) -> Notice:
    conflict = game.need(Conflict, conflict_id)
    conflict.sides[place].sealed, conflict.sides[place].lapsed = name, False
    # The GM often plays the other side, and may prefer not to look.
    game.log(Notice(f"Sealed a strategy: ||{plain(name)}||", conflict.opening.title))
    round_, driver = conflict.round, conflict.sides[place].check.roller
    _clash(game, conflict)
    is_waiting = conflict.round == round_ and not all(side.sealed for side in conflict.sides)
    controls = deeds(conflict, driver) if is_waiting else []
    return Notice(f"Sealed: **{plain(name)}**.", "Your strategy is in", controls=controls)


@step("spycraft.strategy-lapsed")
def _lapse(game: Game, conflict_id: str, place: int) -> None:
    conflict = game.need(Conflict, conflict_id)
    side, other = conflict.sides[place], conflict.sides[1 - place]
    nobody_else = (
        other.check.roller == GM or other.lapsed or stand_in.plays(game, other.check.roller)
    )
    if side.lapsed and nobody_else:
        end(game, conflict, "Nobody has chosen for two rounds, so it is called off.")
        return
    side.sealed, side.lapsed = game.dice.choice(list(side.strategies)), True
    _clash(game, conflict)


def _clash(game: Game, conflict: Conflict) -> None:
    is_open = not all(side.sealed for side in conflict.sides)
    cards.show_sealed(game, conflict, is_open=is_open)
    if is_open:
        return
    action, checks = _new_action(game, conflict), []
    conflict.action_id, action.if_called_off = action.id, _dropped.of(conflict.id)
    for side, other in zip(conflict.sides, reversed(conflict.sides), strict=True):
        check, strategy = side.check.model_copy(deep=True), side.strategies[side.sealed]
        check.add("counter", strategy.bonus if strategy.counters == other.sealed else 0)
        check.add("edge", side.edge)
        side.edge, side.ride.free = 0, False
        checks.append(check)
    action.say(" against ".join(f"**{plain(side.sealed)}**" for side in conflict.sides) + ".")
    action.throw(*checks, then=_decided.of(conflict.id))
    running.proceed(game, action)


@stage("conflict-dropped")
def _dropped(game: Game, action: Action, conflict_id: str) -> None:
    if conflict := game.get(Conflict, conflict_id):
        _remove(game, conflict)
        _conclude(game, action, conflict, None)


@stage("conflict-decided")
def _decided(game: Game, action: Action, conflict_id: str) -> Ask | None:
    conflict = game.need(Conflict, conflict_id)
    winner = next((n for n, check in enumerate(action.checks) if check.succeeded), None)
    if winner is None:
        action.say("Neither side gains.")
        action.afterwards.append(_next_round.of(conflict_id))
        return None
    side = conflict.sides[winner]
    advantages = side.strategies[side.sealed].advantages
    places = range(len(advantages))
    choices = [
        Choice(
            " + ".join(advantages[n].name for n in chosen),
            _advanced.of(conflict_id, winner, "".join(map(str, chosen))),
            "primary",
        )
        for size in places
        for chosen in combinations(places, size + 1)
    ]
    if side.check.roller == GM or len(choices) == 1:
        action.then(choices[0].call)
        return None
    if stand_in.plays(game, side.check.roller):  # all that costs them nothing
        free = "".join(str(n) for n in places if advantages[n].edge >= 0)
        action.then(_advanced.of(conflict_id, winner, free or "0"))
        return None
    name = action.name(game, side.check.roller)
    text = f"**{name}** takes one or more: {series(map(cards.effect, advantages))}."
    return Ask([pools.holder(game, side.check.roller)], text, choices, choices[0].call)


@stage("conflict-advanced")
def _advanced(game: Game, action: Action, conflict_id: str, winner: int, chosen: str) -> None:
    conflict = game.need(Conflict, conflict_id)
    side = conflict.sides[winner]
    taken = [side.strategies[side.sealed].advantages[int(n)] for n in chosen]
    swings = action.checks[winner].critical + action.checks[1 - winner].fumble
    extra = swings * SpycraftTables.of(game).conflicts.critical_lead
    gain = sum(each.lead for each in taken) + extra
    side.edge += sum(each.edge for each in taken)
    side.ride.free = any(each.free for each in taken)
    lead = conflict.lead + (gain if winner == PREY else -gain)
    conflict.lead = max(0, min(lead, conflict.escape))
    more = f", and {extra} more lead for the critical (our rule)" if extra else ""
    name = plain(side.check.machine) or action.name(game, side.check.roller)
    action.say(f"{capital(name)} {_GAINS[conflict.kind][winner] if gain else 'bides their time'}.")
    action.say(f"{track(conflict)}\n{SMALL}Taken: {series(map(cards.effect, taken))}{more}.")
    if 0 < conflict.lead < conflict.escape:
        action.afterwards.append(_next_round.of(conflict_id))
    else:
        _remove(game, conflict)
        _conclude(game, action, conflict, PREY if conflict.lead else PREDATOR)


def _playable(game: Game, strategies: dict[str, Strategy]) -> dict[str, Strategy]:
    """An advantage that is only words needs a GM to make something of it."""
    if not game.campaign.run_by_bot:
        return strategies
    found = {name: each.model_copy() for name, each in strategies.items()}
    for each in found.values():
        each.advantages = [
            a for a in each.advantages if a.lead or a.edge or a.free
        ] or each.advantages
    return found
