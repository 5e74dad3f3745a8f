"""The GM channel: making it, and checking before each post that it is still private."""

import re
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial

import discord

from bot.engine.directory import Listing
from bot.post import members

POSTING = discord.Permissions(
    view_channel=True,
    send_messages=True,
    embed_links=True,
    attach_files=True,
    read_message_history=True,
)
_TWO_FACTOR = 60003
_REASON = "Spymaster: the GM channel is for the campaign's GMs"
_Overwrites = dict[discord.Role | discord.Member | discord.Object, discord.PermissionOverwrite]


def posting_in(room: object) -> discord.Permissions:
    """A thread has its own permission to send, and ignores the channel's."""
    needed = discord.Permissions(POSTING.value)
    if isinstance(room, discord.Thread):
        needed.update(send_messages=False, send_messages_in_threads=True)
    return needed


@dataclass
class Unfit(Exception):
    """Copies may not go to the GM channel. Without a problem to name, Discord itself is away."""

    problem: str = ""
    readers: list[int] = field(default_factory=list)


async def fit_channel(client: discord.Client, listing: Listing) -> discord.TextChannel:
    guild = client.get_guild(listing.guild_id)
    if guild is None and client.is_ready():
        raise Unfit("I am no longer in the campaign's server.")
    if guild is None or guild.unavailable:
        raise Unfit
    await members.load(client, guild, [*listing.members, *_outsiders(listing)])
    channel = guild.get_channel(listing.mirror.channel_id)
    if not isinstance(channel, discord.TextChannel):
        raise Unfit("The GM channel has been deleted.")
    # A channel that the bot cannot see may look private, so its own access comes first.
    if not channel.permissions_for(guild.me) >= POSTING:
        raise Unfit(f"I am not allowed to post in {channel.mention}.")
    if channel.permissions_for(guild.default_role).view_channel:
        raise Unfit(f"{channel.mention} is open to everyone in the server.")
    if readers := outside_readers(channel, listing):
        raise Unfit(
            f"{channel.mention} is not private from a player, past or present, or a former GM. "
            "(The server's owner and every Administrator can read all channels.)",
            readers,
        )
    return channel


def outside_readers(channel: discord.TextChannel, listing: Listing) -> list[int]:
    """Look them up first: a person who is missing from the cache would seem harmless."""
    present = filter(None, map(channel.guild.get_member, _outsiders(listing)))
    return [member.id for member in present if channel.permissions_for(member).view_channel]


def is_open_to(client: discord.Client, listing: Listing, user_id: int) -> bool:
    """Whether this person could read copies there that the GM has not allowed them."""
    channel, mirror = client.get_channel(listing.mirror.channel_id), listing.mirror
    if mirror.is_empty or user_id in (*listing.gms, *mirror.accepted_readers):
        return False
    if not isinstance(channel, discord.TextChannel):
        return False
    member = channel.guild.get_member(user_id)
    return bool(member and channel.permissions_for(member).view_channel)


async def hide_past(client: discord.Client, listing: Listing) -> int | None:
    """While the copies go by DM: if a player can read the old ones, replace their channel.

    Returns the id of the empty channel, or 0 if none could be made.
    """
    channel = client.get_channel(listing.mirror.channel_id)
    if listing.mirror.is_empty or not isinstance(channel, discord.TextChannel):
        return None
    await members.load(client, channel.guild, _outsiders(listing))
    if not (readers := outside_readers(channel, listing)):
        return None
    if not listing.mirror.may_be_emptied:
        raise Unfit(f"{channel.mention} still holds the earlier copies.", readers)
    try:
        await channel.delete(reason=_REASON)
    except discord.Forbidden as error:
        problem = f"I could not empty {channel.mention}: delete it, or give me Manage Channels."
        raise Unfit(problem, readers) from error
    with suppress(discord.HTTPException):
        return (await create(channel.guild, listing.name, listing.gms, channel.category)).id
    return 0


def _outsiders(listing: Listing) -> list[int]:
    """Whoever has played may come back, so it stays shut to them."""
    known = {*listing.players, *listing.have_played, *listing.former_gms}
    return sorted(known - {*listing.gms, *listing.mirror.accepted_readers})


async def create(
    guild: discord.Guild, name: str, gms: list[int], category: discord.CategoryChannel | None
) -> discord.TextChannel:
    slug = "-".join(re.findall(r"\w+", name.lower())) or "campaign"
    make = partial(
        guild.create_text_channel,
        f"gm-{slug}",
        overwrites=private_to(guild, gms),
        topic="Every private message of the campaign. For its GMs only.",
        reason=_REASON,
    )
    if category:
        # The bot's rights are checked in the category, which may be private or full.
        try:
            return await make(category=category)
        except discord.HTTPException as error:
            if error.status not in (400, 403):
                raise
    return await make()


def explained(error: discord.HTTPException) -> str:
    """Why the bot could not make or change a channel."""
    if error.code == _TWO_FACTOR:
        return (
            "This server requires two-factor authentication for that, so whoever owns me must "
            "turn it on for their Discord account."
        )
    return "I need Manage Channels and Manage Roles, and room for one more channel."


async def repair(guild: discord.Guild, listing: Listing) -> discord.TextChannel:
    """Reset who can see the channel or, where that cannot be done, make a new one."""
    channel = guild.get_channel(listing.mirror.channel_id)
    if isinstance(channel, discord.TextChannel):
        try:
            return await channel.edit(overwrites=private_to(guild, listing.gms), reason=_REASON)
        except (discord.Forbidden, discord.NotFound):
            pass
    return await create(guild, listing.name, listing.gms, None)


async def set_access(guild: discord.Guild, listing: Listing, member: discord.Member) -> None:
    """Let a person in if they are a GM, and out if they are not."""
    channel = guild.get_channel(listing.mirror.channel_id)
    if isinstance(channel, discord.TextChannel):
        overwrite = _allowed() if member.id in listing.gms else None
        await channel.set_permissions(member, overwrite=overwrite, reason=_REASON)


def _allowed() -> discord.PermissionOverwrite:
    return discord.PermissionOverwrite.from_pair(POSTING, discord.Permissions.none())


def private_to(guild: discord.Guild, gms: list[int]) -> _Overwrites:
    insiders = [discord.Object(each, type=discord.Member) for each in (guild.me.id, *gms)]
    return {
        guild.default_role: discord.PermissionOverwrite(view_channel=False),
        **{member: _allowed() for member in insiders},
    }
