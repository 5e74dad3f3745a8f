"""What a chase asks of any deed by someone in it: one in each round, at the lead's distance."""

from dataclasses import replace

from bot.api import Agent, Game, Refusal, tracker
from bot.rules.spycraft.combat.arms import Shot
from bot.rules.spycraft.conflicts import rounds
from bot.rules.spycraft.conflicts.rounds import Conflict, Side
from bot.rules.spycraft.rolls import actions
from bot.rules.spycraft.rolls.actions import Action
from bot.rules.spycraft.tables import SpycraftTables
from bot.rules.spycraft.values import SQUARE_FEET


def sides(conflict: Conflict, agent_id: str) -> tuple[Side, Side]:
    """Their own, and the other."""
    first, second = conflict.sides
    return (first, second) if agent_id in first.aboard else (second, first)


def require_round(game: Game, side: Side) -> None:
    if game.me.id in side.ride.acted:
        raise Refusal("You have acted in this round. The next begins when the drivers have rolled.")


def use_round(game: Game) -> None:
    if chase := rounds.carrying(game, game.me.id):
        side, _ = sides(chase, game.me.id)
        side.ride.acted.append(game.me.id)
        side.edge -= penalty(game, side, game.me.id)


def take_back(game: Game, chase: Conflict, agent_id: str) -> None:
    side, _ = sides(chase, agent_id)
    if agent_id in side.ride.acted:
        side.ride.acted.remove(agent_id)
        side.edge += penalty(game, side, agent_id)


def penalty(game: Game, side: Side, agent_id: str) -> int:
    is_free = agent_id != side.check.roller or side.ride.free or side.ride.has("Voice activation")
    return 0 if is_free else SpycraftTables.of(game).chases.busy_driver


def measured(game: Game, shot: Shot, targets: list[Agent], *, carries: bool) -> Shot:
    """With the chase's distance in place of any map's. `carries` is false for a blow."""
    chase = rounds.carrying(game, game.me.id)
    if chase is None:
        return replace(shot, off_map=any(rounds.carrying(game, each.id) for each in targets))
    side, other = sides(chase, game.me.id)
    require_round(game, side)
    if game.is_gm and shot.feet:
        return replace(shot, off_map=True)
    if targets and all(each.id in side.aboard for each in targets):
        return replace(shot, feet=SQUARE_FEET, off_map=True)
    feet = chase.lead * chase.feet
    if not carries:
        raise Refusal(f"The other side is {feet:,} ft. away. Use a gun, or press **Shoot**.")
    for driver in (each for each in targets if each.id == other.check.roller):
        if other.ride.has("Remote control"):
            name = tracker.public_name(game, driver)
            raise Refusal(f"{name} steers from afar. Press **Shoot** to aim at their vehicle.")
    return replace(shot, feet=feet, off_map=True)


def begin(game: Game, what: str, topic: str, job: str = "") -> Action:
    """A public deed, told where its chase or its fight is, wherever it was typed."""
    action, fight = (
        actions.begin(game, what, public=True, job=job, topic=topic),
        tracker.current(game),
    )
    if chase := rounds.carrying(game, game.me.id):
        action.thread_id = chase.opening.thread_id
    elif fight and fight.place_of(game.me.id) and not actions.is_at_the_table(game):
        action.thread_id = None
    return action
