"""Dramatic conflicts: sealed strategies, an opposed check, and the winner's advantages."""

from collections.abc import Sequence
from itertools import combinations
from typing import Annotated, Literal

from pydantic import Field

from bot.api import GM, Agent, Arg, Button, Call, Choice, Entity, Game, Living, Model, Notice
from bot.api import Refusal, Words, computer, declare, move, plain, prompts, series, step, tactics
from bot.rules.spycraft.combat import stand_in
from bot.rules.spycraft.conflicts import rides
from bot.rules.spycraft.conflicts.rides import Ride
from bot.rules.spycraft.models import IF_AWAY, SpycraftSettings
from bot.rules.spycraft.rolls import pools, running
from bot.rules.spycraft.rolls.actions import Action, Ask, stage
from bot.rules.spycraft.rolls.checks import Check
from bot.rules.spycraft.sheet import is_fighting, sheet_of
from bot.rules.spycraft.tables import Advantage, Matrix, SpycraftTables, Strategy
from bot.rules.spycraft.values import signed, within

PREDATOR, PREY = 0, 1
NPCS_PLAY = declare("spycraft.conflict-npcs-play")
Lead = Annotated[int, Arg.between(0, 20)]
_CHOOSE = "Now each side chooses a strategy, in secret."


class Side(Model):
    check: Check  # rolled afresh each round
    strategies: dict[str, Strategy]
    sealed: str = ""
    edge: int = 0
    lapsed: bool = False  # their last strategy was drawn for them
    ride: Ride = Field(default_factory=Ride)  # in a chase

    @property
    def aboard(self) -> list[str]:
        return [self.check.roller, *self.ride.passengers]


class Conflict(Entity):
    KIND = "spycraft-conflict"
    TOPIC = "conflict"
    kind: Literal["chase", "hack"]
    opening: Action  # each round is told to the same audience
    sides: list[Side]
    lead: int
    escape: int
    feet: int = 0  # for each point of lead
    skill: Words = "Drive"  # of a chase
    round: int = 0
    endings: tuple[Call, Call]  # the stage that follows the predator's win, and the prey's
    action_id: str = ""  # the round that is being rolled

    @property
    def rollers(self) -> list[str]:
        return [side.check.roller for side in self.sides]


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
        raise Refusal(f"{agent.codename} is already in a conflict. The GM can call it off.")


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
    strategies = (matrix.predator, matrix.prey)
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
    action.say(f"{track(conflict)}\n{_CHOOSE}")
    _next_round(game, game.add(conflict))


def track(conflict: Conflict) -> str:
    marks = "".join("◆" if n == conflict.lead else "·" for n in range(conflict.escape + 1))
    distance = f", {conflict.lead * conflict.feet:,} ft." if conflict.feet else ""
    return f"`0 {marks} {conflict.escape}` **Lead {conflict.lead}**{distance}"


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
        card = _strategy_card(game, conflict, conflict.rollers.index(prompt.who[0]))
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
    action.then(*_ending(game, conflict, winner))


def end(game: Game, conflict: Conflict, why: str, winner: int | None = None) -> None:
    _close(game, conflict)
    tell(game, conflict, why, *_ending(game, conflict, winner))


def _ending(game: Game, conflict: Conflict, winner: int | None) -> list[Call]:
    """Its last stages. The team is the side with a player aboard, or else the predator."""
    has_players = [any(pools.holder(game, e) != GM for e in side.aboard) for side in conflict.sides]
    ours = PREY if has_players == [False, True] else PREDATOR
    team, enemies = (
        ",".join(e for e in conflict.sides[n].aboard if e != GM) for n in (ours, 1 - ours)
    )
    who: tactics.Winner = "" if winner is None else "team" if winner == ours else "enemy"
    heard = _ended.of(conflict.kind, who, team, enemies, conflict.round)
    return [heard] if winner is None else [conflict.endings[winner], heard]


@stage("conflict-ended")
def _ended(
    game: Game,
    action: Action,
    kind: Literal["chase", "hack"],
    winner: tactics.Winner,
    team: str,
    enemies: str,
    rounds: int,
) -> None:
    """Told in an action of its own, so that whatever follows comes after this card."""
    computer.later(game, _make_known.of(kind, winner, team, enemies, rounds))


@step("spycraft.conflict-made-known")
def _make_known(
    game: Game,
    kind: Literal["chase", "hack"],
    winner: tactics.Winner,
    team: str,
    enemies: str,
    rounds: int,
) -> None:
    sides = (tuple(filter(None, each.split(","))) for each in (team, enemies))
    game.emit(tactics.Ended(kind, winner, next(sides), next(sides), rounds=rounds))


def _close(game: Game, conflict: Conflict) -> None:
    _remove(game, conflict)
    if rolling := game.get(Action, conflict.action_id):
        running.abandon(game, rolling, "The round is cut short.")


def tell(game: Game, conflict: Conflict, line: str, *then: Call) -> None:
    action = _new_action(game, conflict)
    action.title = conflict.opening.title
    action.say(line)
    action.then(*then)
    running.proceed(game, action)


def _new_action(game: Game, conflict: Conflict) -> Action:
    title = f"{conflict.opening.title}, round {conflict.round}"
    fresh = {"title": title, "order": 0, "checks": [], "unposted": True}
    return game.add(conflict.opening.model_copy(update=fresh, deep=True))


def _effect(advantage: Advantage) -> str:
    parts = [
        f"{advantage.lead} lead" if advantage.lead else "",
        f"{signed(advantage.edge)} next round" if advantage.edge else "",
        plain(advantage.text).rstrip("."),
    ]
    return f"{plain(advantage.name)} ({', '.join(filter(None, parts))})"


def _strategy_card(game: Game, conflict: Conflict, place: int) -> Notice:
    side = conflict.sides[place]
    text = f"{track(conflict)}\nYou win at lead {0 if place == PREDATOR else conflict.escape}."
    fields = [
        (
            plain(name),
            f"{signed(each.bonus)} if they choose {plain(each.counters)}.\n"
            f"A win offers {series(map(_effect, each.advantages))}.",
        )
        for name, each in side.strategies.items()
    ]
    controls = deeds(conflict, side.check.roller)
    if controls and side.check.untrained and pools.holder(game, side.check.roller) == GM:
        cap = f", and capped at {side.check.cap}" if side.check.cap else ""
        text += f"\n**{game.name_of(side.check.roller)} is untrained in {side.check.label}{cap}.**"
        controls.insert(0, Button("Give a skill", rides.SKILL.of(conflict.id), "danger"))
    title = f"{conflict.opening.title}, round {conflict.round}: your strategy"
    cover = "" if conflict.opening.public else "Choose your strategy"
    return Notice(text, title, fields, controls, cover=cover)


def deeds(conflict: Conflict, agent_id: str) -> list[Button]:
    for place, side in enumerate(conflict.sides):
        if conflict.kind == "chase" and agent_id in side.aboard:
            driving = agent_id == side.check.roller
            return rides.deeds(side.ride, conflict.id, driving=driving, fleeing=place == PREY)
    return []


def tell_passenger(game: Game, conflict: Conflict, agent_id: str, *, boards: bool) -> None:
    """The round does not wait for them, so only getting aboard makes a sound."""
    text = f"{track(conflict)}\nYou can do one thing in each round."
    title = f"You are a passenger: {conflict.opening.title}, round {conflict.round}"
    controls = deeds(conflict, agent_id)
    notice = Notice(text, title, controls=controls, card=f"{conflict.id}:{agent_id}")
    game.tell(game.need(Agent, agent_id), notice, sounds=boards)


def set_down(game: Game, conflict: Conflict, agent_id: str, why: str) -> None:
    """They are no longer aboard, and their card as a passenger loses its buttons."""
    for ride in (side.ride for side in conflict.sides):
        ride.passengers = [each for each in ride.passengers if each != agent_id]
    _close_card(game, conflict, agent_id, why)


def _close_card(game: Game, conflict: Conflict, agent_id: str, why: str) -> None:
    notice = Notice(why, conflict.opening.title, card=f"{conflict.id}:{agent_id}")
    game.tell(game.need(Agent, agent_id), notice, mirrored=False)


def _remove(game: Game, conflict: Conflict) -> None:
    game.remove(conflict, "It is over.")
    for passenger in [each for side in conflict.sides for each in side.ride.passengers]:
        _close_card(game, conflict, passenger, "The chase is over.")


def _next_round(game: Game, conflict: Conflict) -> None:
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
        _strategy_card(game, conflict, place),
        [Choice(name, seal.of(conflict.id, place, name), "primary") for name in side.strategies],
        within=game.one(SpycraftSettings).choice_time,
        on_timeout=_lapse.of(conflict.id, place),
        overrules=[
            Choice("Predator wins", _overruled.of(conflict.id, 0)),
            Choice("Prey wins", _overruled.of(conflict.id, conflict.escape)),
            Choice("Call it off", _overruled.of(conflict.id, None)),
        ],
        about=conflict,
        if_away=IF_AWAY,
    )


@step("spycraft.seal-strategy")
def seal(game: Game, conflict_id: str, place: int, name: str) -> Notice:
    conflict = game.need(Conflict, conflict_id)
    conflict.sides[place].sealed, conflict.sides[place].lapsed = name, False
    # The GM often plays the other side, and may prefer not to look.
    game.log(Notice(f"Sealed a strategy: ||{plain(name)}||", conflict.opening.title))
    _clash(game, conflict)
    return Notice(f"Sealed: **{plain(name)}**.", "Your strategy is in")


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
    if not all(side.sealed for side in conflict.sides):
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
        action.then(*_ending(game, conflict, None))


@stage("conflict-decided")
def _decided(game: Game, action: Action, conflict_id: str) -> Ask | None:
    conflict = game.need(Conflict, conflict_id)
    winner = next((n for n, check in enumerate(action.checks) if check.succeeded), None)
    if winner is None:
        action.say(f"Neither side gains.\n{_CHOOSE}")
        _next_round(game, conflict)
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
    text = f"**{name}** takes one or more: {series(map(_effect, advantages))}."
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
    action.say(f"Taken: {series(map(_effect, taken))}{more}.\n{track(conflict)}")
    if 0 < conflict.lead < conflict.escape:
        action.say(_CHOOSE)
        _next_round(game, conflict)
    else:
        _remove(game, conflict)
        action.then(*_ending(game, conflict, PREY if conflict.lead else PREDATOR))
