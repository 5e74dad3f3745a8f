"""Who can read a room. A letter keeps that answer, so that its audience can never widen."""

import json
from collections import defaultdict
from collections.abc import Awaitable, Callable, Mapping
from typing import Literal, TypeAlias

from bot.engine.destinations import Destination
from bot.engine.directory import Listing
from bot.rules.kernel.campaign import OVERHEARD, PRIVATE, Agent, Campaign, Mirror, Room
from bot.rules.kernel.game import Game
from bot.store import statements
from bot.store.database import Database

ANYONE: Literal["anyone"] = "anyone"
Readers: TypeAlias = tuple[int, ...] | Literal["anyone"]  # players, by Discord ID
# Asks Discord about a campaign's room. None if it is gone, or Discord does not say in time.
Survey: TypeAlias = Callable[[Listing, int], Awaitable[Room | None]]


async def no_survey(_listing: Listing, _channel_id: int) -> None:
    return None


def readers_of(room: Room) -> Readers:
    return ANYONE if room.readers is None else tuple(room.readers)


def includes(readers: Readers, user_id: int) -> bool:
    return readers == ANYONE or user_id in readers


def involves_rooms(game: Game) -> bool:
    return not game.campaign.solo and bool(_spoken_in(game) or _came_from(game))


async def note_rooms(game: Game, listing: Listing, survey: Survey) -> None:
    """Look at the rooms that this action speaks in, and at the one that it came from."""
    cause, spoken_in = game.cause, _spoken_in(game)
    for channel_id in sorted(spoken_in | _came_from(game)):
        room = game.get(Room, str(channel_id))
        in_use = channel_id in (cause.channel_id, game.campaign.table_id)
        if (in_use or not (room and room.lost)) and (seen := await survey(listing, channel_id)):
            seen.id, seen.order = str(channel_id), room.order if room else 0
            room = game.add(seen)
        if room and room.private and channel_id in spoken_in:
            game.topics.add(PRIVATE)


def _spoken_in(game: Game) -> set[int]:
    found = {out.channel_id for out in game.outgoing if out.audience == "channel"}
    if game.cause.channel_id and (game.cause.public or game.cause.topic == OVERHEARD):
        found.add(game.cause.channel_id)
    return found


def _came_from(game: Game) -> set[int]:
    """A rule may keep the room's id, and speak there only after the room has gone."""
    channel_id = game.cause.channel_id
    if channel_id in (None, game.campaign.table_id) or channel_id == game.one(Mirror).channel_id:
        return set()
    return {channel_id or 0}


async def of_unrecorded(database: Database, listing: Listing, survey: Survey) -> Mapping[int, Room]:
    """The rooms of letters that do not say who could read them. Only Discord can tell.

    A table was for everyone. Another room is as it is today or, if it is gone, was for those
    whom its letters concerned.
    """
    concerned: defaultdict[int, set[str]] = defaultdict(set)
    for row in await database.read(statements.UNRECORDED_AUDIENCES, campaign_id=listing.id):
        concerned[Destination(row.destination).id].update(json.loads(row.agents))
    if not concerned:
        return {}
    tables = {
        json.loads(body)["table_id"]
        for row in await database.read(statements.CAMPAIGN_CHANGES, campaign_id=listing.id)
        for kind, _, *versions in json.loads(row.changes)
        for body in versions
        if kind == Campaign.KIND and body
    }
    state = await database.read(statements.STATE, campaign_id=listing.id)
    users = {row.id: json.loads(row.body)["user_id"] for row in state if row.kind == Agent.KIND}
    found = {}
    for channel_id, agents in concerned.items():
        if channel_id in tables:
            found[channel_id] = Room()
        else:
            readers = sorted(filter(None, {users.get(agent_id) for agent_id in agents}))
            today = channel_id not in listing.lost_rooms and await survey(listing, channel_id)
            found[channel_id] = today or Room(readers=readers, private=True)
    return found
