"""The rulebook's target is in the room. A campaign can ask for proof of that."""

from collections.abc import Collection
from datetime import datetime, timedelta

from bot.api import Agent, Game, Refusal
from bot.rules.clandestine.models import Voice
from bot.rules.clandestine.protections import rooms
from bot.rules.clandestine.stalking_logs.speakers import Said, is_sole_character
from bot.rules.clandestine.tables import ClandestineSettings, in_words

_STEP = timedelta(minutes=1)
_MOST_POSTS = 5  # that a deletion can fall back on


def counts_from(game: Game) -> datetime | None:
    """Whoever has spoken in a room since then is in it. None if nobody need have."""
    minutes = game.one(ClandestineSettings).presence_minutes
    return game.real_now - timedelta(minutes=minutes) if minutes else None


def unnoted_since(game: Game) -> datetime | None:
    """From when an outage may have hidden who is where. None if history will tell in any case."""
    since = counts_from(game)
    players = (agent for agent in game.peek(Agent) if agent.in_play and not agent.is_npc)
    if since is None or all(is_sole_character(game, agent) for agent in players):
        return None
    return max([since, *(at for voice in game.peek(Voice) for at in voice.spoke.values())])


def check_not_away(game: Game, target: Agent) -> None:
    if target.away and counts_from(game):
        raise Refusal(f"{target.codename} is away, and cannot be targeted until they are back.")


def is_news(game: Game, said: Said) -> bool:
    """Whether to note it. The room's history has the plain posts of someone's only character."""
    agent = game.peek_at(Agent, said.speaker)
    if agent is None or agent.is_npc or said.unconfirmed or not counts_from(game):
        return False
    if not said.name and is_sole_character(game, agent):
        return False
    if rooms.tag_of(game, said.room_id, said.parent_id) in (None, "neither"):
        return False
    last = game.one(Voice, agent.id).spoke.get(_room(game, said))
    return last is None or said.at - last >= _STEP


def note(game: Game, said: Said) -> None:
    voice, since = game.one(Voice, said.speaker), counts_from(game) or said.at
    voice.spoke = {room: at for room, at in voice.spoke.items() if at >= since}
    voice.spoke[_room(game, said)] = said.at
    voice.posts[said.message_id] = _room(game, said), said.at
    voice.posts = dict(list(voice.posts.items())[-_MOST_POSTS:])


def take_back(game: Game, message_id: int) -> None:
    """A deleted post shows nobody in its room."""
    for voice in game.all(Voice, lambda each: message_id in each.posts):
        room, _ = voice.posts.pop(message_id)
        voice.spoke.pop(room, None)
        voice.spoke |= {where: at for where, at in voice.posts.values() if where == room}


def _room(game: Game, said: Said) -> int:
    return rooms.forum_of(game, said.room_id, said.parent_id) or said.room_id


def check(game: Game, target: Agent, speakers: Collection[int] | None) -> None:
    """These accounts are in the room's late history. None if that cannot be read."""
    minutes = game.one(ClandestineSettings).presence_minutes
    if not (since := counts_from(game)) or target.is_npc:
        return
    check_not_away(game, target)
    voice = game.one(Voice, target.id)
    last = voice.spoke.get(rooms.forum_here(game) or rooms.here(game))
    if last and last >= since:
        return
    if speakers is None:
        raise Refusal(
            "I cannot tell who is here. Ask the Minister to let me see this room and read its "
            "message history."
        )
    if target.user_id not in speakers or not is_sole_character(game, target):
        raise Refusal(
            f"{target.codename} is not here: they have not spoken in this room for "
            f"{in_words(minutes)}."
        )
