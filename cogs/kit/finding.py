"""Which campaign an interaction is for."""

import asyncio
from contextlib import suppress

import discord

from bot.engine.directory import Listing
from bot.post import members
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.text import plain
from cogs.kit import typed
from cogs.kit.acting import Interaction

__all__ = ["sole_campaign"]
_LOOKUP_SECONDS = 1


def home_channel_id(interaction: Interaction) -> int:
    """A thread belongs to its parent channel's campaign, unless it is a table itself."""
    places = [interaction.channel_id or 0, typed.parent_id(interaction) or 0]
    found = [(each, interaction.client.directory.in_channel(each)) for each in places if each]
    live = (place for place, listings in found if any(each.live for each in listings))
    return next(live, 0) or next((place for place, listings in found if listings), places[0])


def campaign_here(interaction: Interaction) -> Listing | None:
    here = interaction.client.directory.in_channel(home_channel_id(interaction))
    return next((listing for listing in here if listing.live), None)


def candidates(interaction: Interaction) -> list[Listing]:
    """The channel's campaign, or else the person's own: in this server, and for this command."""
    if command := typed.relayed(interaction):
        return [command.listing]
    bot, user_id = interaction.client, interaction.user.id
    ruleset = getattr(getattr(interaction.command, "binding", None), "ruleset", None)
    if here := campaign_here(interaction):
        if ruleset in (None, here.ruleset):
            return [here]
        rules = here.rules
        raise Refusal(f"This channel plays {rules.title}, under `{rules.command}`. See `/help`.")
    own = [e for e in bot.directory.of_user(user_id) if interaction.guild_id in (None, e.guild_id)]
    in_server = bot.directory.in_guild(interaction.guild_id or 0)
    own += [each for each in in_server if each.founder == user_id and each not in own]
    own = own or [each for each in bot.directory.of_user(user_id) if each.solo]
    if not own:
        raise Refusal(
            "You are not in a campaign here. Join one with `/campaign join` in its channel, "
            "start one with `/campaign create`, or play by yourself with `/solo`."
        )
    fitting = [listing for listing in own if ruleset in (None, listing.ruleset)]
    if not fitting:
        rules = own[0].rules
        raise Refusal(f"{plain(own[0].name)} plays {rules.title}, under `{rules.command}`.")
    ended_here = bot.directory.in_channel(home_channel_id(interaction))
    return (
        [listing for listing in fitting if listing in ended_here]
        or [each for each in fitting if each.id == bot.people[user_id].focus and each.live]
        or [listing for listing in fitting if listing.live]
        or fitting
    )


def sole_campaign(interaction: Interaction) -> Listing | None:
    try:
        found = candidates(interaction)
    except Refusal:
        return None
    return found[0] if len(found) == 1 else None


async def look_for(interaction: Interaction) -> None:
    """In a DM Discord does not say which servers a person is in, so `joinable` needs this."""
    bot = interaction.client
    guild_ids = (
        set()
        if interaction.guild_id
        else {e.guild_id for e in bot.directory if e.live and not e.solo}
    )
    lookups = (members.find(bot, guild_id, interaction.user.id) for guild_id in guild_ids)
    with suppress(TimeoutError):
        await asyncio.wait_for(asyncio.gather(*lookups), _LOOKUP_SECONDS)


def joinable(interaction: Interaction) -> list[Listing]:
    """The channel's campaign, or else those whose table this person can see."""
    if here := campaign_here(interaction):
        return [here]
    bot = interaction.client
    found = []
    for guild in [interaction.guild] if interaction.guild else bot.guilds:
        user = interaction.user
        if member := user if isinstance(user, discord.Member) else guild.get_member(user.id):
            for listing in bot.directory.in_guild(guild.id):
                table = guild.get_channel_or_thread(listing.table_id)
                if isinstance(table, discord.Thread) and table.is_private():
                    continue  # its members join from inside it
                if listing.live and table and table.permissions_for(member).view_channel:
                    found.append(listing)
    if not found:
        raise Refusal("There is no campaign here yet. A GM starts one with `/campaign create`.")
    return found


def ever_joined(interaction: Interaction) -> list[Listing]:
    """Like `candidates`, with the campaigns that this person has left."""
    directory, user_id = interaction.client.directory, interaction.user.id
    known = [e for e in directory if user_id in e.everyone]
    if not known:
        raise Refusal("You have not joined a campaign, so I keep nothing of yours.")
    return [
        each for each in known if each in directory.in_channel(home_channel_id(interaction))
    ] or known


def label(bot: discord.Client, listing: Listing) -> str:
    """With its server and table, since two campaigns may share a name."""
    guild = bot.get_guild(listing.guild_id)
    table = guild and guild.get_channel_or_thread(listing.table_id)
    return f"{listing.name} (#{table}, {guild})" if table else listing.name
