"""How a combatant stands: action points, aim, cover and other effects, and whom they can name."""

from collections.abc import Collection, Sequence
from typing import Annotated, get_args

from bot.api import Agent, Arg, Call, Condition, Game, Notice, Refusal, count, effects, fold, pick
from bot.api import shown, tracker
from bot.rules.topsecret.models import Gait, Modifier, Part, Stance
from bot.rules.topsecret.sheet import has_dice, sheet_of
from bot.rules.topsecret.tables import TopSecretTables

IMPAIRED = Condition(name="Impaired", about="Every roll keeps the lower of two attribute dice")
SUBDUED = Condition(name="Subdued", about="Alive, and out of the fight", lasting=True)
COVER = "cover"  # the family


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


def fighters(game: Game) -> list[Agent]:
    fight = tracker.current(game)
    return [game.need(Agent, each.agent_id) for each in fight.combatants] if fight else []


def acting(game: Game) -> list[Agent]:
    fight = tracker.current(game)
    return [game.need(Agent, agent_id) for agent_id in fight.acting] if fight else []


def has_turn(game: Game) -> bool:
    return game.me in acting(game)


def can_act(game: Game) -> bool:
    """Whether the actor has dice, and either has the turn or is in no fight."""
    return has_dice(game, game.me) and (has_turn(game) or not in_fight(game, game.me))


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
    effects.take(game, agent, COVER)


def set_off(game: Game, agent: Agent, gait: Gait) -> None:
    """They leave their cover, and keep the best gait of this turn."""
    break_cover(game, agent)
    stance = stance_of(game, agent)
    stance.gait = max(stance.gait, gait, key=get_args(Gait).index)


def protections(game: Game, agent: Agent) -> list[str]:
    """Against shots, beside what the map gives."""
    stance = stance_of(game, agent)
    return [stance.cover, stance.gait, *named_effects(game, agent)]


def named_effects(game: Game, agent: Agent) -> list[str]:
    """In lower case, those that work by their name. One with figures does only what they say."""
    return [each.name.lower() for each in effects.placed(game, agent) if not each.figures]


def is_subdued(game: Game, agent: Agent) -> bool:
    return effects.has(game, agent, SUBDUED.name)


def modifiers(
    game: Game, agent: Agent, touch: effects.Touch, tags: Collection[str] = ()
) -> list[Modifier]:
    """A roll's tags are its attribute, its tradecraft and, in an attack, melee or ranged."""
    terms = effects.modifiers(game, agent, touch, tags=[fold(tag) for tag in tags])
    return [Modifier(label=name, amount=amount) for name, amount in terms]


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


def name_for(game: Game, agent: Agent, *, for_gms: bool) -> str:
    return agent.codename if for_gms else tracker.public_name(game, agent)


def opponents(game: Game) -> dict[str, Agent]:
    """Whom the actor can name, hidden ones as the tracker has them.

    The other side comes first: those who stand, and of them those in the fight.
    """
    me = game.agent or next((agent for agent in acting(game) if agent.is_npc), None)

    def unlikeliness(agent: Agent) -> tuple[bool, bool]:
        return agent.is_npc == bool(me and me.is_npc), is_subdued(game, agent)

    known = sorted((*fighters(game), *game.roster()), key=unlikeliness)
    return {name_for(game, e, for_gms=game.is_gm): e for e in known if e is not game.agent}


def find_opponent(game: Game, typed: str) -> Agent:
    named = game.named(typed)
    if named and named is game.agent:
        raise Refusal("Choose someone other than yourself.")
    if named:
        return game.find_agent(typed)
    known = opponents(game)
    return known[pick(typed, known, "opponent")]


Opponent = Annotated[Agent, Arg(read=find_opponent, suggest=opponents)]
Target = Annotated[str, Arg(suggest=opponents)]  # as typed, where a group or the map may be meant
