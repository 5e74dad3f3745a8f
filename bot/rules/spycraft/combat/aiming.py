"""Whom an attack is on, and what the map says of it. A player is told only what players know."""

from dataclasses import dataclass
from itertools import pairwise
from typing import Annotated

from bot.api import MOST_OPTIONS, Agent, Arg, Bearing, Game, Option, Refusal, Square, board, sight
from bot.api import squares, tracker
from bot.rules.spycraft.combat import conditions
from bot.rules.spycraft.combat.weapons import Shot
from bot.rules.spycraft.conflicts import rounds
from bot.rules.spycraft.sheet import is_fighting, sheet_of
from bot.rules.spycraft.skills import checking
from bot.rules.spycraft.tables import SpycraftTables
from bot.rules.spycraft.values import SQUARE_FEET, capital


class NoShot(Refusal):
    """From where they stand."""


@dataclass(frozen=True)
class Aim:
    target: Agent
    feet: int
    cover: str  # the name of an effect, for this attack alone
    on_map: bool
    is_blind: bool = False  # the feet are the table's, and not the map's
    is_walled_off: bool = False  # which only the GM may learn


@dataclass(frozen=True)
class Sweep:
    """Whom an attack is on, in order, and for a strafe the squares that it covers."""

    targets: list[Agent]
    squares: int = 0
    unseen: tuple[tuple[Agent, Square], ...] = ()  # who stands in it unknown to players


def take(game: Game, target: Agent, shot: Shot, *, ranged: bool) -> Aim:
    """On a map, only a GM's `feet` and `cover` count."""
    cover = f"{'No' if shot.cover == 'none' else capital(shot.cover)} cover" if shot.cover else ""
    bearing = None if shot.off_map else sight.bearing(game, game.me, target)
    if bearing is None and (shot.off_map or not is_blind(game, target)):
        return Aim(target, shot.feet, cover, on_map=False)
    feet, cover = (shot.feet, cover) if game.is_gm else (0, "")
    overrule = "Give `{}` to overrule the map." if game.is_gm else "The GM can overrule the map."
    overrule = "**Move** first." if game.campaign.run_by_bot else overrule
    if bearing is None:  # it is the same wherever they stand, so that no attack feels them out
        if not (ranged or feet):
            name = tracker.public_name(game, target)
            raise NoShot(f"A blow cannot reach {name}, who is unseen. {overrule.format('feet')}")
        usual = SpycraftTables.of(game).fighting.unseen_feet
        is_overruled = bool(cover) or not ranged
        walled = sight.is_walled_off(game, game.me, target) and not is_overruled
        return Aim(target, feet or usual, cover, True, is_blind=not feet, is_walled_off=walled)
    feet = feet or bearing.squares * SQUARE_FEET
    if not (ranged or feet <= SQUARE_FEET):
        remedy = f"Move next to them, or use a ranged weapon. {overrule.format('feet')}"
        raise NoShot(f"{target.codename} is {feet} ft. away. {remedy}")
    if not (bearing.is_clear or cover):
        raise NoShot(f"There is no line of fire to {target.codename}. {overrule.format('cover')}")
    return Aim(target, feet, cover or conditions.cover_on_map(game, target, bearing), on_map=True)


def goes_by_map(game: Game) -> bool:
    """Whoever is in a chase has left their token behind."""
    return sight.is_on_map(game, game.me) and not rounds.carrying(game, game.me.id)


def is_blind(game: Game, target: Agent) -> bool:
    """Of a target to whom there is no bearing: a player's agent on the map does not see them."""
    is_npc_in_fight = target.is_npc and is_fighting(game, target.id)
    return is_npc_in_fight and not game.me.is_npc and sight.is_on_map(game, game.me)


def targets(game: Game, shot: Shot) -> Sweep:
    if shot.defense is not None:
        return Sweep([], shot.squares)
    only = None if shot.squares else checking.spelling_of(game, shot.target or "")
    names = [only] if only else checking.codenames(game, shot.target)
    agents = list({agent.id: agent for agent in (_target(game, name) for name in names)}.values())
    if not agents or len(agents) > max(1, shot.squares):
        raise Refusal("Name one target. `/spycraft strafe` takes one for each square.")
    return Sweep(agents, shot.squares)


def strafed(game: Game, shot: Shot) -> Sweep | None:
    """On a map: the squares from each target or named square to the next, and all who are there.

    A GM who gives `squares` overrules it.
    """
    names = checking.codenames(game, shot.target)
    if not goes_by_map(game) or (game.is_gm and shot.squares):
        return None
    points: list[Square] = []
    for name in names:
        if squares.is_area(name) and not checking.spelling_of(game, name):
            grid = board.needed(game).plan.grid
            points += [grid.checked(end) for pair in squares.corners(name) for end in pair]
            continue
        target = _target(game, name)
        if not (sight.bearing(game, game.me, target) and (at := board.square_of(game, target))):
            return None
        take(game, target, shot, ranged=True)
        points.append(at)
    legs = (sight.swept(*leg) for leg in pairwise([*points[:1], *points]))
    lane = list(dict.fromkeys(square for leg in legs for square in leg))
    exposed = [at for at in lane if (b := sight.bearing_to(game, game.me, at)) and b.is_clear]
    there = [
        (agent, at)
        for agent, at in sight.standing_in(game, exposed)
        if agent is not game.me and not sheet_of(game, agent.id).down
    ]
    seen = [agent for agent, _ in there if board.is_seen(game, agent)]
    if not seen:
        raise Refusal("You have a line of fire to nobody in those squares.")
    unseen = tuple((agent, at) for agent, at in there if agent not in seen)
    return Sweep(seen, max(len(lane), shot.squares), unseen)


def _target(game: Game, name: str) -> Agent:
    agent = checking.other_agent(game, name, unseen_too=True)
    if sheet_of(game, agent.id).beaten:
        raise Refusal(f"{tracker.public_name(game, agent)} is out of the fight.")
    return agent


def candidates(game: Game) -> list[tuple[str, Agent, Bearing | None]]:
    """Whom this person may aim at: those of the other side, in the fight, and in sight first."""
    fight, me = tracker.current(game), game.agent
    if fight and me is None:  # a GM aims for the NPC whose turn it is
        me = next((npc for e in fight.acting if (npc := game.need(Agent, e)).is_npc), None)
    named = {agent.codename: agent for agent in game.roster()}
    named |= {} if game.is_gm else tracker.strangers(game)
    found = [
        (name, agent, sight.bearing(game, me, agent) if me else None)
        for name, agent in named.items()
        if agent is not me and not sheet_of(game, agent.id).beaten
    ]

    def rank(candidate: tuple[str, Agent, Bearing | None]) -> tuple[int, ...]:
        _, agent, bearing = candidate
        return (
            agent.is_npc == bool(me and me.is_npc),
            not (fight and fight.place_of(agent.id)),
            sheet_of(game, agent.id).down,
            *((not bearing.is_clear, bearing.squares) if bearing else (2, 0)),
        )

    return sorted(found, key=rank)


def target_names(game: Game) -> list[str]:
    return [name for name, _, _ in candidates(game)]


Target = Annotated[str, Arg(suggest=target_names)]
Targets = Annotated[Target, Arg(500, several=True)]


def options(game: Game) -> list[Option]:
    """Each with what the map says of it."""

    def note(bearing: Bearing | None) -> str:
        words = [tracker.of(game).range_words(game, bearing), bearing.note] if bearing else []
        return ", ".join(filter(None, words))

    return [Option(name, name, note(b)) for name, _, b in candidates(game)[:MOST_OPTIONS]]
