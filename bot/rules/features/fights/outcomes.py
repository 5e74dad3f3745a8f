"""The two sides of a fight, leaving one alive, and how it ends."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from bot.rules.features.fights.fight import Exit, Fight, of, public_name, running
from bot.rules.features.grid import board
from bot.rules.kernel.campaign import Agent
from bot.rules.kernel.game import Game
from bot.rules.kernel.notices import Notice
from bot.rules.kernel.text import series

Winner: TypeAlias = Literal["team", "enemy", ""]


@dataclass(frozen=True)
class Ended:
    """A fight, a chase or a hack is over. Nobody wins one that is called off."""

    kind: Literal["fight", "chase", "hack"]
    winner: Winner
    team: tuple[str, ...] = ()  # the ids of all who took part, the fallen too
    enemies: tuple[str, ...] = ()
    fled: tuple[str, ...] = ()  # of either side
    gave_up: tuple[str, ...] = ()
    rounds: int = 0


def standing(game: Game, fight: Fight, *, enemies: bool) -> list[Agent]:
    """Of one side, in their order. Those who lie in wait are not among them."""
    tracker, agents = of(game), (game.need(Agent, each.agent_id) for each in fight.combatants)
    side = (agent for agent in agents if tracker.is_enemy(game, agent) == enemies)
    return [agent for agent in side if not tracker.is_down(game, agent)]


def took_part(game: Game, fight: Fight, *, enemies: bool) -> list[Agent]:
    ids = dict.fromkeys([*fight.took_part, *(each.agent_id for each in fight.combatants)])
    agents = (game.need(Agent, each) for each in ids)
    return [agent for agent in agents if of(game).is_enemy(game, agent) == enemies]


def is_one_sided(game: Game, fight: Fight) -> bool:
    """A duel among players has no enemy to lose, and goes on."""
    has_enemies = bool(fight.lurkers or took_part(game, fight, enemies=True))
    has_team = bool(took_part(game, fight, enemies=False))
    is_whole = standing(game, fight, enemies=True) and standing(game, fight, enemies=False)
    return has_enemies and has_team and not is_whole


def of_fight(game: Game, fight: Fight) -> Ended:
    team, enemies = (took_part(game, fight, enemies=each) for each in (False, True))
    winner: Winner = ""
    if fight.round and is_one_sided(game, fight):
        winner = "team" if standing(game, fight, enemies=False) else "enemy"
    return Ended(
        "fight",
        winner,
        tuple(agent.id for agent in team),
        tuple(agent.id for agent in enemies),
        tuple(each for each, how in fight.gone.items() if how == "fled"),
        tuple(each for each, how in fight.gone.items() if how == "gave up"),
        fight.round,
    )


def leave(game: Game, agents: list[Agent], how: Exit) -> None:
    """They are out of the fight, alive, and stay in play."""
    fight, ending = running(game), "" if agents[1:] else "s"
    names = series(f"**{public_name(game, agent)}**" for agent in agents)
    deed = f"🏃 {names} get{ending} away." if how == "fled" else f"🏳️ {names} give{ending} up."
    game.announce(Notice(deed))
    fight.gone |= dict.fromkeys((agent.id for agent in agents), how)
    for agent in agents:
        board.lift(game, agent)
        of(game).drop(game, agent)


def told(game: Game, ended: Ended) -> Notice:
    """For the table."""

    def names(ids: tuple[str, ...]) -> str:
        return series(public_name(game, game.need(Agent, each)) for each in ids)

    def has_fallen(agent: Agent) -> bool:
        is_out = not agent.in_play or of(game).is_down(game, agent)
        return is_out and agent.id not in (*ended.fled, *ended.gave_up)

    everyone = (*ended.team, *ended.enemies)
    fallen = tuple(each for each in everyone if has_fallen(game.need(Agent, each)))
    fates = {"Down": fallen, "Gave up": ended.gave_up, "Got away": ended.fled}
    titles = {"team": "The team wins the fight", "enemy": "The team has lost the fight"}
    return Notice(
        "\n".join(f"{fate}: {names(ids)}." for fate, ids in fates.items() if ids),
        titles.get(ended.winner, "Neither side can win, and the fight breaks off"),
    )
