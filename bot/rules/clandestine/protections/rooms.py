"""Rooms: which attempts each allows, what listens in one, and who is barred from it."""

from collections.abc import Collection
from datetime import datetime, timedelta

from bot.api import PRIVATE, Game, Notice, Refusal, campaign, prompts, step, timers
from bot.rules.clandestine.models import Bar, Room, Tag
from bot.rules.clandestine.tables import ClandestineTables, Kind

_ALLOWS: dict[Tag, str] = {
    "member": "a member room, open to AAs and KAs",
    "private": "a private room, open to AAs but not to KAs",
    "neither": "closed to AAs and KAs",
}
_OPEN_TO: dict[Kind, set[Tag]] = {"aa": {"member", "private"}, "ka": {"member"}}


def here(game: Game) -> int:
    if game.cause.channel_id is None:
        raise Refusal("That cannot be done by DM. Run the command in the room itself.")
    return game.cause.channel_id


def named(game: Game, room_id: int) -> str:
    """A solo game's room is no channel."""
    return "the scene" if game.campaign.solo else f"<#{room_id}>"


def where(game: Game, room_id: int) -> str:
    """Where its players find an attempt's card."""
    seen = game.get(campaign.Room, str(room_id))
    if seen and seen.lost:
        return "your DMs" if seen.private else f"<#{game.campaign.table_id}>"
    return named(game, room_id)


def keep_private(game: Game, room_id: int, admitted: Collection[int] | None = None) -> None:
    """For a step that posts nothing in its room, and so is not known to be about a private one.

    `admitted` are the players who can open it, for a room that has seen no play yet.
    """
    seen = game.get(campaign.Room, str(room_id))
    players = {agent.user_id for agent in game.roster() if not agent.is_npc}
    if seen.private if seen else admitted is not None and not players <= set(admitted):
        game.topics.add(PRIVATE)


def could_see(game: Game, room_id: int) -> bool:
    """Whether this person can know what happened there."""
    seen = game.peek_at(campaign.Room, str(room_id))
    is_shut_out = seen and seen.private and game.cause.user_id not in (seen.readers or ())
    return game.is_gm or bool(room_id and not is_shut_out)


def tag(game: Game, channel_id: int | None, new: Tag, is_forum: bool = False) -> Notice:
    game.require_gm("tag a room")
    channel_id = channel_id or here(game)
    game.topics.add(PRIVATE)
    game.add(Room(id=str(channel_id), tag=new, is_forum=is_forum))
    posts = " Its posts count as one room." if is_forum else ""
    return Notice(f"<#{channel_id}> is {_ALLOWS[new]}.{posts}", title="Room tagged")


def forum_of(game: Game, room_id: int | None, parent_id: int | None) -> int:
    """The tagged forum to which a post belongs, unless the post has a tag of its own. Else 0."""
    parent = game.get(Room, str(parent_id)) if parent_id else None
    return int(parent.id) if parent and parent.is_forum and not game.get(Room, str(room_id)) else 0


def forum_here(game: Game) -> int:
    return forum_of(game, game.cause.channel_id, game.cause.parent_id)


def tags(game: Game) -> dict[int, Tag]:
    """The table is a member room until the Minister says otherwise."""
    tagged: dict[int, Tag] = {game.campaign.table_id: "member"}
    return tagged | {int(room.id): room.tag for room in game.all(Room)}


def allows(game: Game, kind: Kind) -> bool:
    """Whether this person is in a room that is open to such an attempt."""
    return game.cause.channel_id is not None and _tag_here(game) in _OPEN_TO[kind]


def _tag_here(game: Game) -> Tag:
    return tag_of(game, here(game), game.cause.parent_id) or "neither"


def tag_of(game: Game, room_id: int, parent_id: int | None) -> Tag | None:
    """A thread is what its channel is, unless it has a tag of its own."""
    tagged = tags(game)
    return tagged.get(room_id) or tagged.get(parent_id or 0)


def check_allows(game: Game, kind: Kind) -> None:
    found = _tag_here(game)
    if found not in _OPEN_TO[kind]:
        needed = (
            "An AA needs a member or private room" if kind == "aa" else "A KA needs a member room"
        )
        raise Refusal(f"{needed}, and this one is {_ALLOWS[found]}. The Minister tags rooms.")


def bar(game: Game, agent_id: str, room_id: int) -> datetime:
    until = game.now + timedelta(hours=ClandestineTables.of(game).clocks.barred_hours)
    key = f"bar:{agent_id}:{room_id}"
    new = Bar(id=key, agent=agent_id, room_id=room_id, since=game.real_now, until=until)
    game.add(new).read_up_to = game.cause.source or 0
    # As a deadline, it outlasts an outage long enough for the room's history to be read.
    timers.schedule(game, until, lift_bar.of(key), key)
    return until


@step("clandestine.lift-bar")
def lift_bar(game: Game, key: str) -> None:
    timers.cancel(game, key)
    if found := game.get(Bar, key):
        if prompts.about(game, found):
            game.topics.add(PRIVATE)  # the report of a return closes too
        game.remove(found, "The bar is over.")


def bars_on(game: Game, agent_id: str) -> list[Bar]:
    return game.all(Bar, lambda bar: bar.agent == agent_id and bar.until > game.now)


def bar_here(game: Game, agent_id: str) -> Bar | None:
    places = (game.cause.channel_id, game.cause.parent_id)
    return next((bar for bar in bars_on(game, agent_id) if bar.room_id in places), None)


def check_not_barred(game: Game) -> None:
    if found := bar_here(game, game.me.id):
        raise Refusal(f"You fled this room, and may return {game.when(found.until)}.")
