"""Who moderates a server, and where they hear of a report. They have not agreed to DMs."""

from collections.abc import Collection
from contextlib import suppress

import discord

from bot.post.gm_channel import POSTING, private_to

CHANNEL = "spymaster-reports"
# Manage Messages is left out: one channel can grant it.
_POWERS = discord.Permissions(
    administrator=True,
    manage_guild=True,
    moderate_members=True,
    kick_members=True,
    ban_members=True,
)
_READING = discord.PermissionOverwrite(view_channel=True, read_message_history=True)
_MOST_SEARCHED, _MOST_MENTIONED = 1000, 10  # members. One request lists that many.
_REASON = "Spymaster: a player has made a report"


def moderates(permissions: discord.Permissions) -> bool:
    return bool(permissions.value & _POWERS.value)


def includes(client: discord.Client, guild_id: int, user_id: int) -> bool:
    member = (guild := client.get_guild(guild_id)) and guild.get_member(user_id)
    return bool(member and moderates(member.guild_permissions))


async def to_mention(guild: discord.Guild, but: Collection[int]) -> tuple[int, ...]:
    """By name, since a role can be mentioned only with a permission that the bot lacks."""
    known = list(guild.members)
    with suppress(discord.HTTPException):
        known += [each async for each in guild.fetch_members(limit=_MOST_SEARCHED)]
    found = [each.id for each in known if not each.bot and moderates(each.guild_permissions)]
    everyone = dict.fromkeys([*found, guild.owner_id])
    return tuple(each for each in everyone if each and each not in but)[:_MOST_MENTIONED]


async def room(guild: discord.Guild) -> int | None:
    """A channel that only they read: the bot's own, a Community's for updates, or a new one."""
    roles = [
        e for e in guild.roles if moderates(e.permissions) and not (e.managed or e.is_default())
    ]
    own = discord.utils.get(guild.text_channels, name=CHANNEL)
    for channel in filter(None, (own, guild.public_updates_channel)):
        is_shut = not channel.permissions_for(guild.default_role).view_channel
        if is_shut and channel.permissions_for(guild.me) >= POSTING:
            with suppress(discord.HTTPException):
                for role in (
                    each for each in roles if own is channel and each not in own.overwrites
                ):
                    await channel.set_permissions(role, overwrite=_READING, reason=_REASON)
            return channel.id
    if own:  # someone has opened it up, or shut the bot out
        return None
    with suppress(discord.HTTPException):
        made = await guild.create_text_channel(
            CHANNEL,
            overwrites={**private_to(guild, []), **dict.fromkeys(roles, _READING)},
            topic="Spymaster says here when a report waits in /moderate. For moderators only.",
            reason=_REASON,
        )
        return made.id
    return None
