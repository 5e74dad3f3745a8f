"""The Administrator's hand on a fight."""

from collections.abc import Sequence
from functools import partial
from typing import Annotated, Literal

from bot.api import Agent, Arg, Game, Notice, Refusal, arguments, board, combatants, effects, move
from bot.api import order, series, tracker
from bot.rules.topsecret.combat import ranges
from bot.rules.topsecret.combat.ranges import Distance
from bot.rules.topsecret.combat.stance import COVER, in_fight, stance_of
from bot.rules.topsecret.sheet import sheet_of


def _combatant(game: Game, typed: str) -> Agent:
    agent = game.find_agent(typed)
    if not (tracker.running(game).place_of(agent.id) or tracker.lurks(game, agent)):
        raise Refusal(f"{agent.codename} is not in this fight.")
    return agent


Combatant = Annotated[Agent, Arg(read=_combatant, suggest=arguments.everyone)]
_steers = partial(move, by="gm", needs=tracker.running, rank=20)


@move(
    "topsecret fight start",
    by="gm",
    when=lambda game: game.roster()[1:] and not tracker.current(game),
    label="Set up a fight",
    rank=35,
    asks=("agents", "name", "range"),
)
def start(
    game: Game,
    agents: combatants.Several | None = None,
    name: Annotated[str, Arg(60)] = "",
    range_: Distance = "close",
) -> Notice:
    """Start a fight, in Reflex order

    agents: Codenames, with commas between; the team and the visible cast if left out
    name: The tracker's title
    range: How far off the NPCs begin
    """
    if agents:
        return start_with(game, agents, name, far=range_ == "far")
    in_sight = [agent for agent in _able(game) if agent.is_npc and not agent.hidden]
    cast = [npc for npc in in_sight if not sheet_of(game, npc).offstage]
    earlier = series(npc.codename for npc in in_sight if npc not in cast)
    if earlier and not cast and len(team(game)) < 2:
        raise Refusal(f"This scene has no NPCs. For {earlier}, name everyone in `agents`.")
    reply = start_with(game, [*team(game), *cast], name, far=range_ == "far")
    return Notice(reply.text + (earlier and f"\nLeft out, as not of this scene: {earlier}."))


def _able(game: Game) -> list[Agent]:
    return [agent for agent in game.roster() if tracker.of(game).can_fight(game, agent)]


def team(game: Game) -> list[Agent]:
    return [agent for agent in _able(game) if not agent.is_npc]


def start_with(
    game: Game, agents: Sequence[Agent], name: str, *, far: bool = False, default: str = "Combat"
) -> Notice:
    if len(agents) < 2:
        raise Refusal("A fight needs two. Bring in an NPC with `/topsecret npc`.")
    tracker.of(game).open(game, name, default=default)
    tracker.of(game).enter(game, agents)
    for agent in [agent for agent in agents if agent.is_npc] or agents:
        ranges.stand_off(game, agent, far=far)
    tracker.of(game).begin(game)
    game.skip_log()
    where = "The tracker is at the table. Yours, with the NPCs' figures, is in the GM channel."
    return Notice(where + _lying_in_wait(game, agents))


@_steers("topsecret fight add", label="Add a fighter", asks=("agents", "range"))
def add(game: Game, agents: combatants.Several, range_: Distance = "close") -> Notice:
    """Bring someone into the fight

    agents: Codenames, with commas between
    range: How far off they are
    """
    if present := [agent.codename for agent in agents if in_fight(game, agent)]:
        raise Refusal(f"Already in the fight: {series(present)}.")
    all_lurk = all(tracker.lurks(game, agent) for agent in agents)
    tracker.of(game).enter(game, agents, lurking=False if all_lurk else None)
    for agent in agents if range_ == "far" else ():
        ranges.stand_off(game, agent)
    tracker.of(game).redraw(game, public=any(in_fight(game, agent) for agent in agents))
    names = series(agent.codename for agent in agents)
    return Notice(f"Now in the fight: {names}.{_lying_in_wait(game, agents)}")


@_steers("topsecret fight remove", label="Remove a fighter")
def remove(game: Game, agent: Combatant) -> Notice:
    """Take someone out of the fight alive

    agent: Who flees or gives up
    """
    if in_fight(game, agent):
        game.announce(Notice(f"**{tracker.public_name(game, agent)}** is out of the fight."))
    tracker.of(game).drop(game, agent)
    return Notice(f"{agent.codename} is out of the fight.")


@_steers(
    "topsecret fight position", label="Set a position", asks=("agent", "cover", "range", "points")
)
def position(
    game: Game,
    agent: Combatant,
    cover: Literal["none", "light cover", "cover"] | None = None,
    range_: Distance | None = None,
    points: Annotated[int, Arg.between(0, 24)] | None = None,
) -> Notice:
    """Set someone's cover, range or action points, overruling any map

    agent: Who
    cover: What they are behind
    range: How far they are from the rest
    points: Action points left this round
    """
    # On a map, cover and range are rulings, which hold until they move.
    stance, on_map = stance_of(game, agent), board.shown(game) is not None
    if cover is not None:
        effects.take(game, agent, COVER)
        stance.cover = "" if on_map or cover == "none" else cover
        stance.ruled_cover = cover if on_map else ""
    if range_ and on_map:
        stance.ruled_range = range_
    elif range_:
        ranges.stand_off(game, agent, far=range_ == "far")
    if points is not None:
        stance.spent = sheet_of(game, agent).reflex - points
    tracker.of(game).redraw(game, public=in_fight(game, agent))
    return Notice(tracker.of(game).gm_line(game, agent), agent.codename)


@_steers("topsecret fight end")
def end(game: Game) -> Notice:
    """End the fight"""
    tracker.of(game).end(game)
    return Notice("The fight is over.")


@move(
    "topsecret fight show",
    needs=tracker.running,
    acting_as=False,
    label="Show the tracker",
    rank=25,
)
def show(game: Game) -> Notice:
    """Show the tracker again"""
    return order.show(game)


def _lying_in_wait(game: Game, agents: Sequence[Agent]) -> str:
    names = series(agent.codename for agent in agents if tracker.lurks(game, agent))
    return names and f"\nLying in wait, until you press **Act now** on your tracker: {names}."
