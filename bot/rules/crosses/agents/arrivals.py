"""NPCs who are made together reach the players' lists one by one, as people would."""

from datetime import datetime, timedelta

from bot.api import Agent, Entity, Game


class Arrival(Entity):
    """When an NPC is listed, in real time, since people join during a pause too."""

    KIND = "crosses-arrival"
    at: datetime


def queue(game: Game, npc: Agent, longest: timedelta, *, announced: bool = False) -> None:
    """Each waits a random time after the last. A lone one does not, unless a post would link it."""
    others = game.all(Arrival, lambda each: each.id != npc.id and each.at + longest > game.real_now)
    at = max([game.real_now, *(each.at for each in others)])
    if others or announced:
        at += timedelta(seconds=game.dice.roll(int(longest.total_seconds())))
    game.add(Arrival(id=npc.id, at=at))


def is_listed(game: Game, agent: Agent) -> bool:
    arrival = game.peek_at(Arrival, agent.id)
    return not (agent.is_npc and arrival and arrival.at > game.real_now)


def meet(game: Game, *agent_ids: str) -> None:
    """A player may learn their names now, and a name that no list holds would be an NPC's."""
    for arrival in game.all(Arrival, lambda each: each.id in agent_ids):
        arrival.at = min(arrival.at, game.real_now)
