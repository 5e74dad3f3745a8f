"""Notices that the bot has left a server, and deletes its campaigns once their time is up."""

import logging

import aiohttp
import discord

from bot.engine.directory import Listing
from bot.history.erasing import forgetting, removal
from bot.rules.features.gm import stranded
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.game import Cause
from bot.rules.kernel.text import count
from bot.store.errors import StoreError
from cogs.kit.base import Cog

log = logging.getLogger(__name__)
_CAUSE = Cause("The bot and its server", topic="final")
_NOT_A_MEMBER = {10004, 50001}  # Unknown Guild, Missing Access


class Stranded(Cog):
    @Cog.listener("on_ready")
    @Cog.listener("on_guild_join")
    @Cog.listener("on_guild_available")
    @Cog.listener("on_guild_remove")
    async def _look(self, guild: discord.Guild | None = None) -> None:
        """A server in an outage stays in Discord's list, as unavailable."""
        bot, lost = self.bot, 0
        if guild and not bot.is_ready():
            return
        for listing in bot.directory.in_guild(guild.id) if guild else bot.directory:
            try:
                lost += listing.is_installed and not listing.solo and await self._is_news(listing)
            except (StoreError, Refusal) as error:  # the next start looks again
                log.warning("A server that I have left or joined must wait: %s", error)
        if lost:
            bot.upkeep.tell_host(
                f"server:{guild and guild.id}",
                f"I am no longer in the server of {count(lost, 'campaign')}, which I delete in "
                f"{stranded.KEPT.days} days unless I am invited back. If my token is another "
                "bot's than before, put the old one back.",
            )

    async def _is_news(self, listing: Listing) -> bool:
        if self.bot.get_guild(listing.guild_id):
            if listing.stranded:
                await self.bot.engine.act(listing.id, _CAUSE, stranded.end)
        elif listing.stranded == "expired":
            await self.on_campaign_expired(listing.id)
        elif not listing.stranded:
            return await self.bot.engine.act(listing.id, _CAUSE, stranded.begin)
        return False

    @Cog.listener()
    async def on_campaign_expired(self, campaign_id: str) -> None:
        """Nothing but Discord's own word deletes a campaign."""
        bot = self.bot
        async with bot.engine.lock(f"expiring:{campaign_id}"):
            listing = bot.directory.get(campaign_id)
            if not (listing and listing.stranded == "expired"):
                return
            try:
                await bot.fetch_guild(listing.guild_id, with_counts=False)
            except (discord.HTTPException, aiohttp.ClientError, OSError) as error:
                if getattr(error, "code", None) not in _NOT_A_MEMBER:
                    return await bot.engine.act(campaign_id, _CAUSE, stranded.put_off)
                await removal.delete_campaign(bot.engine, campaign_id)
                await forgetting.drop_strangers(bot.engine, bot.people, listing.everyone)
                await bot.shred()
            else:
                await bot.engine.act(campaign_id, _CAUSE, stranded.end)
