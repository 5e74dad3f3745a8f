"""A player's work in the seasons that have ended."""

from bot.rules.kernel.authors import Words
from bot.rules.kernel.campaign import Agent
from bot.rules.kernel.entities import Record
from bot.rules.kernel.game import Game
from bot.rules.kernel.notices import Item
from bot.rules.kernel.text import plain, shorten

MOST_MISSIONS = 10  # of one agent in one season
_MOST_SEASONS = 20  # that a casebook shows
_LONGEST = 300
_FATES = {"active": "Came through.", "dead": "Did not survive.", "left": "Left before the end."}


class PastCase(Record):
    """Its id begins with its agent's and a colon."""

    KIND = "past-case"
    season: int
    title: str
    text: Words


def close(game: Game, agent: Agent) -> PastCase:
    """The season as they knew it. It is not stored yet."""
    with game.seen_by(agent):
        work = game.rules.missions(game, agent)[:MOST_MISSIONS]
    fate = _FATES["dead" if agent.died else agent.status]
    lines = [fate, *(f"**{each.name}**\n{shorten(each.text, _LONGEST)}".strip() for each in work)]
    season, name = game.campaign.season, plain(game.campaign.name)
    title = f"Season {season} of {name}, as {agent.codename}"
    return PastCase(id=f"{agent.id}:{season:06}", season=season, title=title, text="\n".join(lines))


def of(game: Game, agent: Agent) -> list[Item]:
    """Newest first. They follow a player from one agent to the next."""
    if game.campaign.season == 1:
        return []
    own = game.all(Agent, lambda a: a is agent or (a.user_id and a.user_id == agent.user_id))
    cases = [case for each in own for case in game.latest(PastCase, each.id, _MOST_SEASONS)]
    cases.sort(key=lambda case: -case.season)
    return [Item(case.title, case.text) for case in cases[:_MOST_SEASONS]]
