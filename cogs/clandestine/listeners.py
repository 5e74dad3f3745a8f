"""Passes what players say in a room to the rules: in order, once, and through outages."""

import asyncio
import logging
from collections import defaultdict
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from functools import partial
from typing import TypeVar

import aiohttp
import discord
from discord.utils import time_snowflake

from bot.api import Cause, Cog, Game, Listing, Refusal, Spymaster, StoreError, campaign
from bot.rules.clandestine.ruleset import RULESET
from bot.rules.clandestine.stalking_logs import listening, proxies
from bot.rules.clandestine.stalking_logs.proxies import Copies, Originals
from bot.rules.clandestine.stalking_logs.speakers import Said
from cogs.clandestine import history

log = logging.getLogger(__name__)
T = TypeVar("T")
_CAUSE = Cause("Heard in a room", topic=campaign.OVERHEARD)
_RETRY_SECONDS = 30
# A line can be taken out of a log again, but a report cannot. It waits for any proxy bot.
SETTLE_SECONDS = 5
_OVERLAP = timedelta(minutes=1)  # rooms' messages do not arrive strictly in order


@dataclass
class _Feed:
    """How far one campaign's rooms have been heard."""

    lock: asyncio.Lock = field(default_factory=asyncio.Lock)
    originals: Originals = field(default_factory=Originals)
    copies: Copies = field(default_factory=Copies)
    unsettled: dict[int, list[Said]] = field(default_factory=dict)
    is_behind: bool = False  # its rooms may hold lines that nobody heard
    is_retrying: bool = False
    heard_until: datetime | None = None


class RoomListener(Cog):
    def __init__(self, bot: Spymaster) -> None:
        super().__init__(bot)
        self._feeds = defaultdict[str, _Feed](_Feed)  # by campaign
        self.pending: set[asyncio.Task[None]] = set()

    async def cog_load(self) -> None:
        await self.on_disconnect()

    @Cog.listener()
    async def on_disconnect(self) -> None:
        for listing in filter(_listens, self.bot.directory):
            self._feeds[listing.id].is_behind = True

    @Cog.listener()
    async def on_ready(self) -> None:
        for listing in filter(_listens, self.bot.directory):
            await self._in_turn(listing)

    @Cog.listener()
    async def on_message(self, message: discord.Message) -> None:
        if message.guild and (history.is_plain(message) or history.is_proxied(message)):
            for listing in filter(_listens, self.bot.directory.in_guild(message.guild.id)):
                await self._in_turn(listing, partial(self._hear_live, listing, message))

    @Cog.listener()
    async def on_raw_message_delete(self, event: discord.RawMessageDeleteEvent) -> None:
        for listing in filter(_listens, self.bot.directory.in_guild(event.guild_id or 0)):
            await self._in_turn(listing, partial(self._unhear, listing, event.message_id))

    async def _in_turn(
        self, listing: Listing, work: Callable[[], Awaitable[None]] | None = None
    ) -> None:
        """After a failure, history has the rest."""
        feed = self._feeds[listing.id]
        async with feed.lock:
            try:
                if feed.is_behind:
                    await self._catch_up(listing)
                    feed.is_behind = False
                if work:
                    await work()
            except (discord.HTTPException, aiohttp.ClientError, OSError, StoreError) as error:
                log.warning("A room's lines must wait: %s", error)
                feed.is_behind = True
                if not feed.is_retrying:
                    feed.is_retrying = True
                    self._after(_RETRY_SECONDS, listing, partial(self._retry, listing))
            except Refusal:  # the campaign was deleted meanwhile
                self._feeds.pop(listing.id, None)

    def _after(self, seconds: int, listing: Listing, work: Callable[[], Awaitable[None]]) -> None:
        async def wait() -> None:
            await self.bot.wakeups.sleep(f"rooms:{listing.id}", seconds)
            if (current := self.bot.directory.get(listing.id)) and _listens(current):
                await work()

        self.pending.add(task := asyncio.create_task(wait()))
        task.add_done_callback(self.pending.discard)

    async def _retry(self, listing: Listing) -> None:
        self._feeds[listing.id].is_retrying = False
        await self._in_turn(listing)

    async def _catch_up(self, listing: Listing) -> None:
        feed, starts = self._feeds[listing.id], dict[int, int]()
        for room_id, since, heard in await self._act(listing, listening.unread):
            start = heard or time_snowflake(since)
            starts[room_id] = min(start, starts.get(room_id, start))
        floor = feed.heard_until - _OVERLAP if feed.heard_until else None
        with_threads = await self._act(listing, listening.unread_with_threads)
        for room_id, since in dict(sorted(with_threads, reverse=True)).items():  # the earliest
            threads = await history.threads_of(self.bot, room_id, max(since, floor or since))
            for key in (room_id, *(thread.id for thread in threads)):
                starts[key] = min(time_snowflake(since), starts.get(key, time_snowflake(since)))
        if held_since := await self._act(listing, listening.captives_since):
            start = max(time_snowflake(held_since), _snowflake(floor))
            for key in history.stirred(self.bot.get_guild(listing.guild_id), start):
                starts[key] = min(start, starts.get(key, start))
        for room_id, message_id in await self._act(listing, listening.last_copies):
            if await history.is_deleted(self.bot, room_id, message_id):
                await self._unhear(listing, message_id)
        missed = []
        for room_id, start in starts.items():
            missed += await history.after(self.bot, room_id, max(start, _snowflake(floor)))
        originals = Originals()
        for message in sorted(missed, key=lambda message: message.id):
            await self._hear(listing, message, originals)
        for message in missed:
            await self._settle(listing, message.id)
        await self._act(listing, listening.put_to_minister)

    async def _hear_live(self, listing: Listing, message: discord.Message) -> None:
        feed = self._feeds[listing.id]
        if (await self._hear(listing, message, feed.originals)).unconfirmed:
            await self._act(listing, listening.put_to_minister)
        feed.heard_until = message.created_at
        if message.id in feed.unsettled:
            settle = partial(self._settle, listing, message.id)
            self._after(SETTLE_SECONDS, listing, partial(self._in_turn, listing, settle))

    async def _hear(self, listing: Listing, message: discord.Message, originals: Originals) -> Said:
        listing, room = self.bot.directory.get(listing.id) or listing, message.channel
        parent_id = room.parent_id if isinstance(room, discord.Thread) else None
        at, text = message.created_at, message.content
        said = Said(message.id, message.author.id, room.id, parent_id, at, text)
        if history.is_plain(message):
            originals.add(said.message_id, said.user_id, room.id, at, text)
            said = replace(said, is_sighting=False)
        else:
            said = await self._unmask(listing, message, said, originals)
        if not _has_consent(listing, said) or (said.name and not said.speaker):
            return said
        post, is_kept, matters = await self._act(
            listing, partial(listening.look_at, said=said), said
        )
        if is_kept or (matters and said.is_sighting):
            players = await history.admitted(room, listing.players) if is_kept else set()
            await self._act(listing, partial(listening.hear, post=post, admitted=players), said)
        if matters and not said.name:
            self._feeds[listing.id].unsettled[said.message_id] = post
        return said

    async def _unmask(
        self, listing: Listing, message: discord.Message, said: Said, originals: Originals
    ) -> Said:
        feed, text = self._feeds[listing.id], proxies.without_reply(said.text)
        replaced = writer = 0
        if original := originals.copied_by(said.room_id, said.at, text):
            replaced, writer = original.message_id, original.user_id
        elif originals is feed.originals:  # it is live. In an outage, anyone may have written it.
            replaced, writer = feed.copies.repeated_by(said.room_id, text)
        said = replace(
            said,
            user_id=writer,
            text=text,
            name=message.author.name,
            look=history.look_of(message),
            unconfirmed=not writer,
        )
        if not text.strip():
            return said
        if writer:
            feed.copies.add(said.message_id, writer, said.room_id, text)
        feed.unsettled.pop(replaced, None)
        return await self._act(listing, lambda game: listening.hear_copy(game, said, replaced))

    async def _unhear(self, listing: Listing, message_id: int) -> None:
        feed = self._feeds[listing.id]
        is_fresh = bool(feed.originals.get(message_id, discord.utils.utcnow()))
        feed.unsettled.pop(message_id, None)
        await self._act(
            listing, lambda game: listening.hear_deletion(game, message_id, is_fresh=is_fresh)
        )

    async def _settle(self, listing: Listing, message_id: int) -> None:
        if post := self._feeds[listing.id].unsettled.pop(message_id, None):
            await self._act(listing, partial(listening.sight, post=post), post[0])

    async def _act(
        self, listing: Listing, action: Callable[[Game], T], said: Said | None = None
    ) -> T:
        """In its speaker's name, so that forgetting them finds it."""
        cause = _CAUSE
        if said:
            cause = replace(
                cause, user_id=said.user_id, channel_id=said.room_id, signs=True, guest=True
            )
        return await self.bot.engine.act(listing.id, cause, action)


def _snowflake(moment: datetime | None) -> int:
    return time_snowflake(moment) if moment else 0


def _has_consent(listing: Listing, said: Said) -> bool:
    """What a player said before agreeing to the notice is not for any log."""
    if agreed := listing.players.get(said.user_id):
        return said.message_id >= time_snowflake(agreed)
    return said.user_id in listing.gms


def _listens(listing: Listing) -> bool:
    return listing.live and listing.ruleset == RULESET.key
