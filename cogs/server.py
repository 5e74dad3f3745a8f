"""Watches servers for what affects a campaign: people leaving, and who can read which channel."""

import asyncio
import logging
from collections.abc import Callable
from functools import partial
from typing import Any

import discord

from bot.engine.destinations import Destination
from bot.engine.directory import Listing
from bot.engine.letters import to_gms
from bot.post import members
from bot.rules.features.gm import succession
from bot.rules.features.mail import delivery
from bot.rules.kernel.game import Cause, Game
from bot.store.errors import StoreError
from cogs import takeover
from cogs.kit.base import Cog

log = logging.getLogger(__name__)
_RETRY_SECONDS = 10


class ServerWatch(Cog):
    async def cog_load(self) -> None:
        self._uncounted: set[int] = set()  # servers

    @Cog.listener()
    async def on_ready(self) -> None:
        await asyncio.gather(
            *(self._take_attendance(g) for g in self.bot.guilds if not g.unavailable)
        )

    @Cog.listener()
    async def on_resumed(self) -> None:
        for guild in filter(None, map(self.bot.get_guild, sorted(self._uncounted))):
            await self._take_attendance(guild)

    @Cog.listener("on_guild_available")
    @Cog.listener("on_guild_join")
    async def _guild_is_back(self, guild: discord.Guild) -> None:
        if guild.unavailable or not self.bot.is_ready():
            return
        members.doubt(self.bot)
        await self._take_attendance(guild)

    async def _take_attendance(self, guild: discord.Guild) -> None:
        campaigns = self._campaigns(guild.id)
        people = {who for e in campaigns for who in (*e.members, *e.spectators, e.absent_gm)}
        try:
            await members.load(self.bot, guild, filter(None, people))
        except TimeoutError:
            log.warning("Discord did not say who is still in a server")
            self._uncounted.add(guild.id)
        else:
            self._uncounted.discard(guild.id)
            await self._drop(guild.id, {e for e in people if e and not guild.get_member(e)})
            for user_id in people:
                if user_id and guild.get_member(user_id):
                    await self._welcome_back(guild.id, user_id)
        self._look_again(guild.id)

    @Cog.listener()
    async def on_member_join(self, member: discord.Member) -> None:
        await self._welcome_back(member.guild.id, member.id)

    @Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self._room_deleted(channel.guild.id)

    @Cog.listener()
    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await self._room_deleted(event.guild_id)

    @Cog.listener("on_thread_join")
    @Cog.listener("on_thread_create")
    async def _let_into(self, thread: discord.Thread) -> None:
        self.bot.outbox.retry_if_stuck(Destination.channel(thread.id))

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
    @Cog.listener("on_guild_role_update")
    @Cog.listener("on_guild_role_delete")
    @Cog.listener("on_member_update")
    async def _access_changed(
        self, changed: discord.abc.GuildChannel | discord.Role | discord.Member, *_after: object
    ) -> None:
        self._look_again(changed.guild.id)

    async def _room_deleted(self, guild_id: int) -> None:
        action = partial(delivery.redraw_rooms, is_gone=lambda room: not self.bot.get_channel(room))
        for listing in self._campaigns(guild_id):
            if listing.live:
                await self._record(listing.id, Cause("Delivery", topic="delivery"), action)
        self._look_again(guild_id)

    async def _welcome_back(self, guild_id: int, user_id: int) -> None:
        for listing in self._campaigns(guild_id):
            if listing.absent_gm == user_id:
                action = partial(succession.welcome_back, user_id=user_id)
                await self._record(listing.id, Cause("Came back"), action)
                await takeover.let_in(self.bot, listing.id)

    def _look_again(self, guild_id: int) -> None:
        for listing in self._campaigns(guild_id):
            self.bot.outbox.retry_if_stuck(Destination.channel(listing.table_id))
            if listing.live:
                self.bot.outbox.retry([to_gms(listing.id)])

    async def _drop(self, guild_id: int, absent: set[int]) -> None:
        for listing in self._campaigns(guild_id):
            if absent & {*(listing.members if listing.live else listing.gms), *listing.spectators}:
                action = partial(succession.drop_absent, user_ids=absent)
                await self._record(listing.id, Cause("Left the server"), action)

    async def _record(self, campaign_id: str, cause: Cause, action: Callable[[Game], Any]) -> None:
        """Discord will not tell of it again, so it waits here until it can be stored."""
        while True:
            try:
                await self.bot.engine.act(campaign_id, cause, action)
                return
            except StoreError as error:
                log.warning("A change in a server must wait: %s", error)
                await self.bot.wakeups.sleep(f"server:{id(action)}", _RETRY_SECONDS)

    def _campaigns(self, guild_id: int) -> list[Listing]:
        return [each for each in self.bot.directory.in_guild(guild_id) if each.is_installed]
