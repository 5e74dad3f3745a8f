"""Passes what players say in a room to the rules: in order, once, and through outages."""

import asyncio
import logging
from contextlib import suppress
from dataclasses import replace
from weakref import WeakValueDictionary

import aiohttp
import discord

from bot.app import Spymaster
from bot.engine.directory import Listing
from bot.rules.clandestine.stalking_logs import listening
from bot.rules.clandestine.stalking_logs.listening import Said
from bot.rules.kernel.campaign import OVERHEARD
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.game import Cause
from bot.store.database import StoreError
from cogs.clandestine import shared
from cogs.kit.base import Cog

log = logging.getLogger(__name__)
_CAUSE = Cause("Heard in a room", topic=OVERHEARD)
_RETRY_SECONDS = 30


class Ears(Cog):
    def __init__(self, bot: Spymaster) -> None:
        super().__init__(bot)
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._behind: set[str] = set()  # campaigns whose rooms may hold lines that nobody heard
        self._retrying: dict[str, asyncio.Task[None]] = {}

    async def cog_load(self) -> None:
        await self.on_disconnect()

    @Cog.listener()
    async def on_disconnect(self) -> None:
        self._behind.update(each.id for each in self.bot.directory if _listens(each))

    @Cog.listener()
    async def on_ready(self) -> None:
        for listing in filter(None, map(self.bot.directory.get, sorted(self._behind))):
            await self._read(listing, None)

    @Cog.listener()
    async def on_message(self, message: discord.Message) -> None:
        if message.guild and not message.author.bot:
            for listing in self.bot.directory.in_guild(message.guild.id):
                if _listens(listing) and _has_consent(listing, message):
                    await self._read(listing, message)

    async def _read(self, listing: Listing, newest: discord.Message | None) -> None:
        """After a failure, history has the rest."""
        async with self._locks.setdefault(listing.id, asyncio.Lock()):
            try:
                if listing.id in self._behind:
                    await self._catch_up(listing)
                    self._behind.discard(listing.id)
                if newest:
                    await self._hear(listing, newest)
            except (discord.HTTPException, aiohttp.ClientError, OSError, StoreError) as error:
                log.warning("A room's lines must wait: %s", error)
                self._behind.add(listing.id)
                if listing.id not in self._retrying:
                    self._retrying[listing.id] = asyncio.create_task(self._read_later(listing.id))
            except Refusal:  # the campaign was deleted meanwhile
                self._behind.discard(listing.id)

    async def _read_later(self, campaign_id: str) -> None:
        await self.bot.wakeups.sleep(f"rooms:{campaign_id}", _RETRY_SECONDS)
        del self._retrying[campaign_id]
        if listing := self.bot.directory.get(campaign_id):
            await self._read(listing, None)

    async def _catch_up(self, listing: Listing) -> None:
        starts: dict[int, int] = {}
        watched = await self.bot.engine.act(listing.id, _CAUSE, listening.unread)
        for room_id, since, heard in watched:
            start = heard or discord.utils.time_snowflake(since)
            starts[room_id] = min(start, starts.get(room_id, start))
        for room_id, start in starts.items():
            with suppress(discord.Forbidden, discord.NotFound):
                room = self.bot.get_channel(room_id) or await self.bot.fetch_channel(room_id)
                if isinstance(room, discord.abc.Messageable):
                    async for message in room.history(limit=None, after=discord.Object(start)):
                        if _has_consent(listing, message):
                            await self._hear(listing, message)

    async def _hear(self, listing: Listing, message: discord.Message) -> None:
        room = message.channel
        parent_id = room.parent_id if isinstance(room, discord.Thread) else None
        watched = await self.bot.engine.act(listing.id, _CAUSE, listening.unread)
        if message.is_system() or all(each not in (room.id, parent_id) for each, _, _ in watched):
            return
        said = Said(
            message.id, message.author.id, room.id, parent_id, message.created_at, message.content
        )
        players = await shared.admitted(room, listing.players)
        # In its speaker's name, so that forgetting them finds it.
        cause = replace(_CAUSE, user_id=said.user_id, channel_id=room.id, signs=True, guest=True)
        await self.bot.engine.act(listing.id, cause, lambda g: listening.hear(g, said, players))


def _has_consent(listing: Listing, message: discord.Message) -> bool:
    """What a player said before agreeing to the notice is not for any log."""
    if agreed := listing.players.get(message.author.id):
        return message.id >= discord.utils.time_snowflake(agreed)
    return message.author.id in listing.gms


def _listens(listing: Listing) -> bool:
    return listing.live and listing.ruleset == shared.KEY
