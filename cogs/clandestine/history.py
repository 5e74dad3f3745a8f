"""Reading what was posted in a room, its threads and a forum's posts, archived or not."""

from contextlib import suppress
from datetime import datetime

import discord

from bot.post import rooms, voices
from bot.rules.clandestine.stalking_logs import speakers

_MOST_READ = 2000  # in one channel or post, to see who is there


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


async def threads_of(client: discord.Client, room_id: int, since: datetime) -> list[discord.Thread]:
    """Those that may have been posted in since then. Archived private ones cannot be listed."""
    found: dict[int, discord.Thread] = {}
    with suppress(discord.Forbidden, discord.NotFound):
        room = await rooms.look_up(client, room_id)
        if isinstance(room, discord.TextChannel | discord.ForumChannel):
            found = {thread.id: thread for thread in room.threads}
            async for thread in room.archived_threads(limit=None):  # the last archived first
                if thread.archive_timestamp < since:
                    break
                found[thread.id] = thread
    return list(found.values())


async def after(client: discord.Client, room_id: int, message_id: int) -> list[discord.Message]:
    with suppress(discord.Forbidden, discord.NotFound):
        room = await rooms.look_up(client, room_id)
        if isinstance(room, discord.abc.Messageable):
            later = room.history(limit=None, after=discord.Object(message_id))
            return [each async for each in later if is_plain(each) or is_proxied(each)]
    return []


async def posters(
    client: discord.Client, room: object, since: datetime, forum_id: int
) -> tuple[set[int] | None, set[str]]:
    """The accounts that have posted there since then, or None if I cannot tell, and the looks."""
    spoken = discord.TextChannel | discord.Thread | discord.VoiceChannel | discord.StageChannel
    # Without the permission Discord gives an empty history, and no error.
    if not isinstance(room, spoken) or not room.permissions_for(room.guild.me).read_message_history:
        return None, set()
    posts = await threads_of(client, forum_id, since) if forum_id else []
    with suppress(discord.Forbidden, discord.NotFound):
        said = [
            message
            for place in {room, *posts}
            async for message in place.history(limit=_MOST_READ, after=since, oldest_first=False)
        ]
        accounts = {message.author.id for message in filter(is_plain, said)}
        return accounts, set(map(look_of, filter(is_proxied, said)))
    return None, set()
