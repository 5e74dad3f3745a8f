"""Watches servers for what affects a campaign: people leaving, and who can read which channel."""

from functools import partial

import discord

from bot.engine.letters import to_gms
from bot.post import gm_channel
from bot.rules.features import lifecycle
from bot.rules.kernel.game import Cause
from cogs.kit.base import Cog


class ServerWatch(Cog):
    @Cog.listener()
    async def on_ready(self) -> None:
        for guild in self.bot.guilds:
            await self._guild_is_back(guild)

    @Cog.listener("on_guild_available")
    @Cog.listener("on_guild_join")
    async def _guild_is_back(self, guild: discord.Guild) -> None:
        if guild.unavailable or not self.bot.is_ready():
            return
        campaigns = self.bot.directory.in_guild(guild.id)
        people = [user_id for listing in campaigns for user_id in listing.members]
        await gm_channel.load_members(guild, people)
        if guild.chunked:
            await self._drop(guild.id, {each for each in people if not guild.get_member(each)})
        self._look_again(guild.id)

    @Cog.listener()
    async def on_raw_member_remove(self, event: discord.RawMemberRemoveEvent) -> None:
        await self._drop(event.guild_id, {event.user.id})
        self._look_again(event.guild_id)

    @Cog.listener("on_guild_update")
    @Cog.listener("on_guild_remove")
    async def _guild_changed(self, guild: discord.Guild, *_after: object) -> None:
        self._look_again(guild.id)

    @Cog.listener("on_guild_channel_create")
    @Cog.listener("on_guild_channel_update")
    @Cog.listener("on_guild_channel_delete")
    @Cog.listener("on_guild_role_update")
    @Cog.listener("on_guild_role_delete")
    @Cog.listener("on_member_update")
    async def _access_changed(
        self, changed: discord.abc.GuildChannel | discord.Role | discord.Member, *_after: object
    ) -> None:
        self._look_again(changed.guild.id)

    def _look_again(self, guild_id: int) -> None:
        for listing in self.bot.directory.in_guild(guild_id):
            self.bot.outbox.retry_if_stuck(f"channel:{listing.table_id}")
            if listing.live:
                self.bot.outbox.retry([to_gms(listing.id)])

    async def _drop(self, guild_id: int, absent: set[int]) -> None:
        for listing in self.bot.directory.in_guild(guild_id):
            if listing.live and absent.intersection(listing.members):
                action = partial(lifecycle.drop_absent, user_ids=absent)
                await self.bot.engine.act(listing.id, Cause("Left the server"), action)
