"""Who can open a room, and what was posted in it, its threads and a forum's posts."""

from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime

import discord

from bot.api import rooms, voices
from bot.rules.clandestine.stalking_logs import speakers

_MOST_READ = 2000  # in one channel or post, to see who is there
_UNKNOWN_MESSAGE = 10008


def is_proxied(message: discord.Message) -> bool:
    """Answers to commands come by webhook too, and so does `/say`, which is heard as it is run."""
    if not message.webhook_id or voices.is_own(message):
        return False
    return message.webhook_id != message.application_id and not message.interaction_metadata


def is_plain(message: discord.Message) -> bool:
    return not (message.author.bot or message.webhook_id or message.is_system())


def look_of(message: discord.Message) -> str:
    author = message.author
    return speakers.look_of(author.name, author.avatar.key if author.avatar else "")


async def admitted(room: object, user_ids: Iterable[int]) -> set[int]:
    """Those of these people who can open the room."""
    if not isinstance(room, discord.abc.GuildChannel | discord.Thread):
        return set()
    with suppress(discord.Forbidden, discord.NotFound):
        return await rooms.readers(room, user_ids)
    return set()


async def threads_of(client: discord.Client, room_id: int, since: datetime) -> list[discord.Thread]:
    """Those that may have been posted in since then."""
    found: dict[int, discord.Thread] = {}
    with suppress(discord.Forbidden, discord.NotFound):
        room = await rooms.look_up(client, room_id)
        if isinstance(room, discord.TextChannel | discord.ForumChannel):
            found = {thread.id: thread for thread in room.threads}
            async for thread in room.archived_threads(limit=None):  # the last archived first
                if thread.archive_timestamp < since:
                    break
                found[thread.id] = thread
        if isinstance(room, discord.TextChannel):
            async for thread in room.archived_threads(limit=None, private=True, joined=True):
                if thread.archive_timestamp >= since:
                    found[thread.id] = thread
    return list(found.values())


def stirred(guild: discord.Guild | None, message_id: int) -> list[int]:
    """The channels and open threads that have a later post. It takes no request."""
    places: list[discord.TextChannel | discord.VoiceChannel | discord.Thread]
    places = [*guild.text_channels, *guild.voice_channels, *guild.threads] if guild else []
    return [place.id for place in places if (place.last_message_id or 0) > message_id]


async def is_deleted(client: discord.Client, room_id: int, message_id: int) -> bool:
    try:
        room = await rooms.look_up(client, room_id)
        if isinstance(room, discord.abc.Messageable):
            await room.fetch_message(message_id)
    except (discord.Forbidden, discord.NotFound) as error:
        return error.code == _UNKNOWN_MESSAGE
    return False


async def after(client: discord.Client, room_id: int, message_id: int) -> list[discord.Message]:
    with suppress(discord.Forbidden, discord.NotFound):
        room = await rooms.look_up(client, room_id)
        if isinstance(room, discord.abc.Messageable):
            later = room.history(limit=None, after=discord.Object(message_id))
            return [each async for each in later if is_plain(each) or is_proxied(each)]
    return []


async def posters(
    client: discord.Client, room: object, since: datetime, forum_id: int
) -> set[int] | None:
    """The accounts that have posted there since then, or None if I cannot tell."""
    spoken = discord.TextChannel | discord.Thread | discord.VoiceChannel | discord.StageChannel
    # Without the permission Discord gives an empty history, and no error.
    if not isinstance(room, spoken) or not room.permissions_for(room.guild.me).read_message_history:
        return None
    posts = await threads_of(client, forum_id, since) if forum_id else []
    with suppress(discord.Forbidden, discord.NotFound):
        said = [
            message
            for place in {room, *posts}
            async for message in place.history(limit=_MOST_READ, after=since, oldest_first=False)
        ]
        return {message.author.id for message in filter(is_plain, said)}
    return None
