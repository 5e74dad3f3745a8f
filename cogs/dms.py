"""Listens for DMs, and hands each person's on once and in order, through downtime too."""

import asyncio
import logging
from datetime import timedelta
from weakref import WeakValueDictionary

import aiohttp
import discord

from bot.app import Spymaster
from bot.engine.letters import to_user
from bot.store.errors import StoreError
from bot.store.inbound import Inbound
from cogs import relay
from cogs.kit.base import Cog

log = logging.getLogger(__name__)
_RETRY_SECONDS = 30
_WATCHED = timedelta(days=7)  # of DMs, for changes made during an outage


class DirectMessages(Cog):
    def __init__(self, bot: Spymaster) -> None:
        super().__init__(bot)
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._behind: set[int] = set()  # people whose DMs may have come while nobody listened
        self._fetched_up_to: dict[int, int] = {}  # the newest DM of each that history brought
        self._retrying: dict[int, asyncio.Task[None]] = {}

    @Cog.listener()
    async def on_connect(self) -> None:
        """A new connection, unlike a resumed one, replays nothing."""
        live = [listing for listing in self.bot.directory if listing.live]
        self._behind.update(user_id for listing in live for user_id in listing.players)

    @Cog.listener()
    async def on_ready(self) -> None:
        for user_id in sorted(self._behind):
            await self._read(user_id, None)

    @Cog.listener()
    async def on_message(self, message: discord.Message) -> None:
        if message.guild is None and not message.author.bot:
            self.bot.outbox.retry_if_stuck(to_user(message.author.id))
            await self._read(message.author.id, message)

    @Cog.listener()
    async def on_raw_message_edit(self, event: discord.RawMessageUpdateEvent) -> None:
        if event.guild_id is None and not event.message.author.bot:
            text = relay.text_of(event.message)
            await self._note_change(event.channel_id, event.message_id, text)

    @Cog.listener()
    async def on_raw_message_delete(self, event: discord.RawMessageDeleteEvent) -> None:
        if event.guild_id is None:
            await self._note_change(event.channel_id, event.message_id, None)

    async def _note_change(self, channel_id: int, message_id: int, text: str | None) -> None:
        """History will not tell of it again, so it waits here until it can be stored."""
        async with self._lock(channel_id):
            while True:
                try:
                    return await relay.note_change(self.bot, message_id, text)
                except StoreError as error:
                    log.warning("A change to a DM must wait: %s", error)
                    await self.bot.wakeups.sleep(f"edit:{message_id}", _RETRY_SECONDS)

    def _lock(self, channel_id: int) -> asyncio.Lock:
        return self._locks.setdefault(channel_id, asyncio.Lock())

    async def _read(self, user_id: int, newest: discord.Message | None) -> None:
        """Deal with their DMs up to this one. After a failure, history has the rest."""
        try:
            channel = newest.channel if newest else await self.bot.services.dm_channel(user_id)
            async with self._lock(channel.id):
                unread = await self._unread(user_id, channel, newest)
                for message in unread:
                    await relay.receive(self.bot, message, late=message is not unread[-1])
                    read_up_to = max(message.id, self.bot.people[user_id].read_up_to)
                    await self.bot.people.update(
                        user_id, read_up_to=read_up_to, dm_channel_id=channel.id
                    )
        except (discord.HTTPException, aiohttp.ClientError, OSError, StoreError) as error:
            log.warning("A DM must wait: %s", error)
            self._behind.add(user_id)
            if newest and isinstance(error, StoreError):
                self.bot.upkeep.say_cannot_save(user_id)
            hopeless = isinstance(error, discord.Forbidden | discord.NotFound)
            if user_id not in self._retrying and not hopeless:
                self._retrying[user_id] = asyncio.create_task(self._read_later(user_id))

    async def _read_later(self, user_id: int) -> None:
        await self.bot.wakeups.sleep(f"dms:{user_id}", _RETRY_SECONDS)
        del self._retrying[user_id]
        await self._read(user_id, None)

    async def _unread(
        self, user_id: int, channel: discord.abc.Messageable, newest: discord.Message | None
    ) -> list[discord.Message]:
        """The gateway may repeat itself, trail behind history, or bring DMs out of order."""
        by_id = {}
        if user_id in self._behind:
            self._behind.remove(user_id)  # first, since the connection may be lost again meanwhile
            by_id = {message.id: message for message in await self._missed(user_id, channel)}
        fetched_up_to = max([self._fetched_up_to.get(user_id, 0), *by_id])
        if by_id:
            self._fetched_up_to[user_id] = fetched_up_to
        if newest and fetched_up_to < newest.id != self.bot.people[user_id].read_up_to:
            by_id[newest.id] = newest
        return [by_id[message_id] for message_id in sorted(by_id)]

    async def _missed(
        self, user_id: int, channel: discord.abc.Messageable
    ) -> list[discord.Message]:
        joined = [listing.players[user_id] for listing in relay.playing(self.bot, user_id)]
        if not joined:
            return []
        # What they wrote before agreeing to the notice is not the GM's to read.
        consent = discord.utils.time_snowflake(min(joined))
        after = max(consent, self.bot.people[user_id].read_up_to)
        since = discord.utils.time_snowflake(self.bot.engine.clock() - _WATCHED)
        known = await Inbound.ids_since(self.bot, user_id, since)
        first = discord.Object(min([after, *(each - 1 for each in known)]))
        history = channel.history(limit=None, after=first, oldest_first=False)
        try:
            found = {each.id: each async for each in history if not each.author.bot}
        except (discord.Forbidden, discord.NotFound):
            return []
        for message_id in known:  # it may have been edited or deleted meanwhile
            now = found.get(message_id)
            await relay.note_change(self.bot, message_id, relay.text_of(now) if now else None)
        return [message for message in found.values() if message.id > after]
