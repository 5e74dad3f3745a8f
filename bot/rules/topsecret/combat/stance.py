"""How a combatant stands: action points, aim and cover, and whom they can name."""

from collections.abc import Sequence

from bot.api import Agent, Call, Game, Notice, Refusal, count, effects, pick, shown, tracker
from bot.rules.topsecret.combat import conditions
from bot.rules.topsecret.models import Part, Stance
from bot.rules.topsecret.sheet import has_dice, sheet_of
from bot.rules.topsecret.tables import TopSecretTables


def in_fight(game: Game, agent: Agent) -> bool:
    fight = tracker.current(game)
    return bool(fight and fight.place_of(agent.id))


def is_unseen(game: Game, agent: Agent) -> bool:
    """Hidden, and not even on the tracker."""
    return agent.hidden and not in_fight(game, agent)


def stance_of(game: Game, agent: Agent) -> Stance:
    """Outside a fight, a blank one that is not kept."""
    is_kept = in_fight(game, agent) or tracker.lurks(game, agent)
    return game.one(Stance, agent.id) if is_kept else Stance()


def acting(game: Game) -> list[Agent]:
    fight = tracker.current(game)
    return [game.need(Agent, agent_id) for agent_id in fight.acting] if fight else []


def points_left(game: Game, agent: Agent) -> int:
    return max(sheet_of(game, agent).reflex - stance_of(game, agent).spent, 0)


def spend(game: Game, agent: Agent, cost: int, deed: str) -> None:
    tracker.of(game).require_turn(game, agent)
    left = points_left(game, agent)
    if cost > left:
        raise Refusal(
            f"{deed} takes {count(cost, 'action point')}, and {agent.codename} has {left}. "
            "Do something cheaper, or press **End turn**."
        )
    stance = stance_of(game, agent)
    stance.spent, stance.steps = stance.spent + cost, 0


def means(game: Game, agents: Sequence[Agent]) -> Notice:
    """What they have to spend. Only they and the GM may see it."""
    fight = tracker.current(game)
    lines = [
        f"{agent.codename} has {points_left(game, agent)} AP in round {fight.round}."
        if fight and in_fight(game, agent)
        else f"{agent.codename} is in no fight."
        for agent in agents
    ]
    return Notice("\n".join(lines))


def bind(game: Game, call: Call, agents: Sequence[Agent]) -> Call:
    """For a form or a button that spends their points. `turns.check` is its other half."""
    return shown.bind(call, means(game, agents))


def break_cover(game: Game, agent: Agent) -> None:
    """They move, or go hand to hand."""
    stance = stance_of(game, agent)
    stance.cover, stance.aimed, stance.ruled_cover = "", False, ""
    effects.take(game, agent, conditions.COVER)


def protections(game: Game, agent: Agent) -> list[str]:
    """Against shots, beside what the map gives."""
    stance = stance_of(game, agent)
    return [stance.cover, stance.gait, *conditions.names(game, agent)]


def states(game: Game, agent: Agent) -> list[str]:
    """What the rules have put on them, under the names of the ready effects."""
    stance = stance_of(game, agent)
    is_impaired = has_dice(game, agent) and sheet_of(game, agent).impaired
    found = (stance.cover, stance.gait, stance.aimed and "aiming", is_impaired and "impaired")
    return [name.capitalize() for name in found if name]


def end_state(game: Game, agent: Agent, name: str) -> None:
    stance = stance_of(game, agent)
    match name.lower():
        case "impaired":
            sheet_of(game, agent).impaired = False
        case "aiming":
            stance.aimed = False
        case "cover" | "light cover":
            stance.cover = ""
        case _:
            stance.gait = ""


def defence_die(game: Game, *protections: str) -> Part | None:
    """The best one: they do not add up."""
    sides = dict(TopSecretTables.of(game).defence)
    parts = [
        Part(label=name.capitalize(), sides=sides[key])
        for name in protections
        if (key := name.replace(" ", "_")) in sides
    ]
    return max(parts, key=lambda part: part.sides, default=None)


def is_shared_turn(game: Game) -> bool:
    """Whether others have this turn too, even if they have ended it."""
    fight = tracker.current(game)
    if fight is None:
        return False
    places = (each for each in fight.combatants if each.turn == "acting")
    return any(len(tracker.of(game).sharing_a_turn(fight, each)) > 1 for each in places)


def opponents(game: Game) -> dict[str, Agent]:
    """Whom the actor can name: those in the fight first, hidden ones as the tracker has them."""
    fight = tracker.current(game)
    fighting = [game.need(Agent, each.agent_id) for each in fight.combatants] if fight else []
    return {
        agent.codename if game.is_gm else tracker.public_name(game, agent): agent
        for agent in (*fighting, *game.roster())
        if agent is not game.agent
    }


def find_opponent(game: Game, typed: str) -> Agent:
    named = game.named(typed)
    if named and named is game.agent:
        raise Refusal("Choose someone other than yourself.")
    if named:
        return game.find_agent(typed)
    known = opponents(game)
    return known[pick(typed, known, "opponent")]
