"""Several characters for one person: how many, which is in hand, and their dealings."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from itertools import count

from bot.rules.kernel.campaign import Agent
from bot.rules.kernel.entities import Entity
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.game import Game
from bot.rules.kernel.notices import Notice
from bot.rules.kernel.state import Change
from bot.rules.kernel.text import series

__all__ = ["check_room", "flag", "has_room", "others"]
_BETWEEN_MENTIONS = timedelta(days=1)


class Flagged(Entity):
    """When the GM was last mentioned over these characters, whose ids make its own."""

    KIND = "same-player"
    HOUSEKEEPING = True
    at: datetime


def of(game: Game, user_id: int | None) -> list[Agent]:
    """A person's living characters, oldest first."""
    return game.all(Agent, lambda a: a.in_play and not a.is_npc and a.user_id == user_id)


def others(game: Game, agent: Agent) -> list[Agent]:
    """The other living characters of this one's player."""
    return [each for each in of(game, agent.user_id) if each is not agent]


def has_room(game: Game, user_id: int | None) -> bool:
    return len(of(game, user_id)) < game.one(game.rules.settings).characters


def check_room(game: Game, user_id: int | None, plays: str = "You already play") -> None:
    if not has_room(game, user_id):
        names = series(agent.codename for agent in of(game, user_id))
        raise Refusal(f"{plays} {names} here. The setting `characters` allows no more.")


def seat(game: Game, agent: Agent) -> None:
    """They have come into play, or changed hands."""
    taken = {each.seat for each in others(game, agent)}
    agent.seat = next(number for number in count() if number not in taken)


def flag(game: Game, agents: Sequence[Agent], what: str) -> None:
    """Tell the GMs if one person plays two of these. `what` is the deed, such as "A ransom"."""
    for user_id in dict.fromkeys(agent.user_id for agent in agents if not agent.is_npc):
        own = {agent.id: agent.codename for agent in agents if agent.user_id == user_id}
        if len(own) < 2:
            continue
        key = "-".join(sorted(own))
        last = game.get(Flagged, key)
        if is_news := last is None or game.now - last.at >= _BETWEEN_MENTIONS:
            game.add(Flagged(id=key, at=game.now))
        text = f"{what}: <@{user_id}> plays {series(own.values())}. `/gm undo` takes it back."
        warning = Notice(text, "One player on both sides", confidential=True)
        game.tell_gms(warning, needs_them=is_news)


def watch(game: Game, changes: Sequence[Change]) -> bool:
    """After a player's action: flag it if it reached another character of theirs."""
    if not (game.agent and game.plays_several):
        return False
    if any(out.notice.confidential for out in game.outgoing):
        return False
    reached = {change.id for change in changes if change.kind == game.rules.sheet.KIND}
    reached |= {out.agent.id for out in game.outgoing if out.agent and out.sender}
    own = [each for each in game.own if each.id in reached and each.in_play]
    flag(game, [game.agent, *own], game.deed)
    return bool(own)
