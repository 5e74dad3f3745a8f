"""`/portrait`."""

from functools import partial

import discord
from discord import app_commands

from bot.engine.directory import Listing
from bot.pictures import portraits
from bot.rules.features.mail import speech
from bot.rules.kernel.notices import File, Reply
from cogs.kit import typed
from cogs.kit.acting import Interaction, act, slowly
from cogs.kit.base import Cog
from cogs.kit.options import ActingAs
from cogs.kit.play import in_campaign


class Speaking(Cog):
    @app_commands.command()
    async def portrait(
        self,
        interaction: Interaction,
        picture: discord.Attachment | None = None,
        acting_as: ActingAs = None,
    ) -> None:
        """Give your agent a portrait, for /say

        Args:
            picture: Leave it out to have none
            acting_as: GM: whose portrait
        """

        async def work(listing: Listing) -> Reply:
            await act(interaction, lambda game: game.me, listing)
            small = await attached_portrait(interaction)
            return await act(interaction, lambda g: speech.set_portrait(g, g.me, small), listing)

        await in_campaign(interaction, work)


async def attached_portrait(interaction: Interaction) -> File | None:
    for upload in (await typed.filled(interaction)).files:
        return await slowly(partial(portraits.squared, upload))
    return None
