"""Asking Discord who can read a channel or a thread."""

import asyncio
import logging
from collections.abc import Iterable
from typing import TypeAlias

import aiohttp
import discord

from bot.engine.directory import Listing
from bot.post import members
from bot.post.gm_channel import posting_in
from bot.rules.kernel.campaign import Room

__all__ = ["look_up", "readers"]
log = logging.getLogger(__name__)
Place: TypeAlias = discord.abc.GuildChannel | discord.Thread
_PATIENCE_SECONDS = 1.5  # the campaign's next action waits meanwhile


async def survey(client: discord.Client, listing: Listing, channel_id: int) -> Room | None:
    try:
        async with asyncio.timeout(_PATIENCE_SECONDS):
            place = await look_up(client, channel_id) if client.is_ready() else None
            if place is None or place.guild.id != listing.guild_id or _is_hidden(place):
                return None
            if _is_open(place):
                return Room()
            found = sorted(await readers(place, listing.players))
            return Room(readers=found, private=is_private(place, listing))
    except (discord.DiscordException, aiohttp.ClientError, OSError) as error:
        log.info("A room keeps the readers that it last had: %s", error)
        return None


async def look_up(client: discord.Client, channel_id: int) -> Place | None:
    """An archived thread is not in the cache, so only Discord can say that a room is gone."""
    found = client.get_channel(channel_id) or await client.fetch_channel(channel_id)
    return found if isinstance(found, discord.abc.GuildChannel | discord.Thread) else None


async def readers(place: Place, user_ids: Iterable[int]) -> set[int]:
    """Those of these people who can open the room."""
    user_ids = list(user_ids)
    await members.fetch(place.guild, user_ids)
    rights = {
        member.id: place.permissions_for(member)
        for member in filter(None, map(place.guild.get_member, user_ids))
    }
    found = {user_id for user_id, granted in rights.items() if granted.view_channel}
    if isinstance(place, discord.Thread) and place.is_private():
        found &= {member.id for member in await place.fetch_members()}
    return found


def is_private(place: Place, listing: Listing) -> bool:
    """Whether it shuts out someone whom the table lets in."""
    if place.id == listing.table_id or _is_open(place):
        return False
    return _is_narrower(place, place.guild.get_channel_or_thread(listing.table_id))


def is_for_play(place: Place, listing: Listing) -> bool:
    """The bot can post there and a player can read it, unlike a GM's own room."""
    if listing.mirror.channel_id in (place.id, getattr(place, "parent_id", None)):
        return False
    if _is_hidden(place) or not place.permissions_for(place.guild.me) >= posting_in(place):
        return False
    players = filter(None, map(place.guild.get_member, listing.players))
    return any(place.permissions_for(member).view_channel for member in players)


def _is_hidden(place: Place) -> bool:
    """Discord does not tell the bot who really reads a channel that it cannot see."""
    channel = place.parent if isinstance(place, discord.Thread) else place
    return channel is None or not channel.permissions_for(channel.guild.me).view_channel


def _is_open(place: Place) -> bool:
    channel = _whose_settings_count(place)
    if channel is None or not channel.permissions_for(channel.guild.default_role).view_channel:
        return False
    return not _with_view(channel, False)


def _is_narrower(place: Place, table_room: Place | None) -> bool:
    channel = _whose_settings_count(place)
    table = _whose_settings_count(table_room) if table_room else None
    if channel is None or table is None:
        return True
    shuts_out_more = _with_view(channel, False) - _with_view(table, False)
    lets_in_fewer = _with_view(table, True) - _with_view(channel, True)
    return bool(shuts_out_more or lets_in_fewer)


def _whose_settings_count(place: Place) -> discord.abc.GuildChannel | None:
    """None for a private thread, which has members of its own."""
    if isinstance(place, discord.Thread):
        return None if place.is_private() else place.parent
    return place


def _with_view(channel: discord.abc.GuildChannel, allowed: bool) -> set[int]:
    overwrites = channel.overwrites.items()
    return {target.id for target, rights in overwrites if rights.view_channel is allowed}
