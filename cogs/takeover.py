"""`/campaign takeover`: a GM for a campaign whose last one has left, or that the bot runs."""

from contextlib import suppress
from functools import partial

import discord

from bot.app import Spymaster
from bot.engine.directory import Listing
from bot.post import gm_channel
from bot.rules.features.gm import succession
from bot.rules.kernel.campaign import Mirror
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.game import Cause, Game
from bot.rules.kernel.notices import Reply
from cogs import founding
from cogs.kit import finding
from cogs.kit.acting import Interaction, act
from cogs.kit.play import in_its_campaign


def vacant(interaction: Interaction) -> list[Listing]:
    directory = interaction.client.directory
    here = directory.in_channel(finding.home_channel_id(interaction))
    in_server = directory.in_guild(interaction.guild_id or 0)
    found = [e for e in here if not e.gms] or [e for e in in_server if not e.gms]
    if not found:
        raise Refusal("Use this in a server where a campaign has no GM. Each one here has.")
    return found


@in_its_campaign(succession.OFFER)
async def offer(interaction: Interaction, listing: Listing) -> Reply:
    _require_manager(interaction, listing)
    return await act(interaction, succession.offer_to_take_over, listing, guest=True)


@in_its_campaign(succession.CONFIRM)
async def _confirm(interaction: Interaction, listing: Listing, gives_up_agent: bool) -> Reply:
    _require_manager(interaction, listing)
    if not listing.run_by_bot:
        take_over = partial(succession.take_over, gives_up_agent=gives_up_agent)
        reply = await act(interaction, take_over, listing, guest=True)
        await let_in(interaction.client, listing.id)
        return reply
    assert interaction.guild
    async with founding.new_gm_channel(interaction, interaction.guild, listing.name) as private:

        def unseal(game: Game) -> Reply:
            game.one(Mirror).move_to(private.id)
            return succession.take_over(game, gives_up_agent)

        return await act(interaction, unseal, listing, guest=True)


async def let_in(bot: Spymaster, campaign_id: str) -> None:
    """Give the GM channel to the GMs of today. If that fails, the mirror's own check says so."""
    listing = bot.directory[campaign_id]
    guild = bot.get_guild(listing.guild_id)
    with suppress(discord.HTTPException):
        if guild:
            channel = await gm_channel.repair(guild, listing)

            def use(game: Game) -> None:
                game.one(Mirror).channel_id = channel.id

            await bot.engine.act(campaign_id, Cause("Delivery", topic="delivery"), use)


def _require_manager(interaction: Interaction, listing: Listing) -> None:
    if interaction.guild_id != listing.guild_id or not interaction.permissions.manage_guild:
        raise Refusal("Taking over a campaign takes the Manage Server permission in its server.")
