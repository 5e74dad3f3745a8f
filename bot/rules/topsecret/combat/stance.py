"""Where a combatant stands: action points, aim, cover and range."""

from bot.rules.features import tracker
from bot.rules.kernel.campaign import Agent
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.game import Game
from bot.rules.kernel.reading import pick
from bot.rules.kernel.text import count
from bot.rules.topsecret.models import Part, Stance
from bot.rules.topsecret.sheet import sheet_of
from bot.rules.topsecret.tables import TopSecretTables


def in_fight(game: Game, agent: Agent) -> bool:
    fight = tracker.current(game)
    return bool(fight and fight.place_of(agent.id))


def stance_of(game: Game, agent: Agent) -> Stance:
    """Outside a fight, a blank one that is not kept."""
    return game.one(Stance, agent.id) if in_fight(game, agent) else Stance()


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
    stance_of(game, agent).spent += cost


def are_far_apart(game: Game, one: Agent, other: Agent) -> bool:
    return stance_of(game, one).far or stance_of(game, other).far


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
    """Whether others with the same Reflex have this turn too, even if they have ended it."""
    fight = tracker.current(game)
    combatants = fight.combatants if fight else []
    speeds = {each.initiative for each in combatants if each.turn == "acting"}
    return sum(each.initiative in speeds for each in combatants) > 1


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
