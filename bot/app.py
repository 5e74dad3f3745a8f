"""The bot's parts, joined together."""

import asyncio
import logging
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

import aiohttp
import discord
from cachetools import LRUCache
from discord import app_commands
from discord.ext import commands

from bot import warming
from bot.engine import sent
from bot.engine.alarms import Alarms
from bot.engine.destinations import Destination, Kind
from bot.engine.directory import Listing
from bot.engine.engine import Engine
from bot.engine.letters import Letter, to_gms
from bot.history import index, jobs, recalling
from bot.history.erasing import forgetting
from bot.history.index import Indexer
from bot.post import gm_channel, members, moderators, registering, rooms
from bot.post.gm_channel import POSTING
from bot.post.outbox import Outbox
from bot.post.pacing import Pacer
from bot.post.services import Services
from bot.post.wakeups import Wakeups, backing_off
from bot.post.wording import Links
from bot.rules.features.gm import lifecycle
from bot.rules.kernel.campaign import Campaign
from bot.rules.kernel.chance import Draw
from bot.rules.kernel.game import Cause, Standing
from bot.rules.kernel.memory import Backlog, News, Query, Recall
from bot.rules.registry import RULESETS
from bot.store.database import Database
from bot.store.errors import StoreError
from bot.store.people import People
from bot.upkeep import CANNOT_SAVE, Upkeep

log = logging.getLogger(__name__)
INTENTS = discord.Intents(guilds=True, members=True, guild_messages=True, dm_messages=True)
PERMISSIONS = POSTING | discord.Permissions(
    manage_channels=True,
    manage_roles=True,
    manage_webhooks=True,
    pin_messages=True,
    send_messages_in_threads=True,
)
_SHRED_AGAIN_SECONDS = 30


class Spymaster(commands.Bot):
    def __init__(
        self,
        database: Database,
        draw: Draw,
        cogs_for: Callable[[Collection[str]], Sequence[Any]],
        games: Collection[str] = (),
    ) -> None:
        """`games` fixes those whose commands it registers. By default they are those in play."""
        self.wanted = INTENTS | discord.Intents(message_content=True)  # hosting may narrow it
        super().__init__(
            command_prefix=(),
            help_command=None,
            intents=self.wanted,
            max_messages=None,
            http_trace=Pacer(),
            chunk_guilds_at_startup=False,  # members are looked up by ID, as they are needed
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
        )
        self.database = database
        self.contact = ""  # how people reach its host
        self.people = People(database)
        self.engine = Engine(database, discord.utils.utcnow, draw)
        self.directory = self.engine.directory
        self.links = Links(self._name_of)
        self.wakeups = Wakeups(self)
        self.services = Services(self, self.engine, self.people, self.wakeups, self.links)
        self.outbox = Outbox(self.services)
        self.alarms = Alarms(self.engine, self.wakeups)
        self.upkeep = Upkeep(self.services)
        self.indexer = Indexer(self.engine)
        self.engine.on_entry = self.indexer.notice
        self.engine.on_letters = self.outbox.notify
        self.engine.on_told = self._told
        self.engine.on_listing = self._listing_changed
        self.engine.people = self.people.__getitem__
        self.engine.survey = partial(rooms.survey, self)
        self.engine.standing = self._standing
        self.engine.look_up = self.look_up
        self.unfinished: list[jobs.Job] = []  # by the last process
        self._shredding: asyncio.Task[None] | None = None
        self._syncing: asyncio.Task[None] | None = None
        self.claiming_a_table = asyncio.Lock()  # a channel serves one campaign
        self.games = [key for key in RULESETS if key in games or not games]  # it offers these
        self.in_play: list[str] = list(self.games) if games else []  # and has these commands
        self.open_screens: LRUCache[int, Any] = LRUCache(2000)  # by person
        self._cogs_for = cogs_for

    async def setup_hook(self) -> None:
        await self.prepare()
        await self._register()

    async def bring_into_play(self, key: str) -> None:
        """A campaign of that game has been made. Its commands follow in a moment."""
        if key not in self.in_play:
            await self.add_cogs()
            self._syncing = asyncio.create_task(self._register())
            warming.begin(self.in_play)

    async def look_up(self, campaign_id: str, query: Query[Any]) -> Any:
        if isinstance(query, Recall | News):
            return await recalling.answer(self.engine, campaign_id, query)
        waiting = await sent.undelivered(self.database, campaign_id)
        stuck = {place: n for place, n in waiting.items() if self.outbox.is_failing(place)}
        return Backlog(stuck, f"⚠️ {CANNOT_SAVE}" if self.database.failure else "")

    async def prepare(self) -> None:
        """All of starting that needs no Discord."""
        await self.database.open()
        await self.engine.load()
        await self.people.load()
        await self.outbox.load()
        await forgetting.repeat_after_restore(self.engine, self.people)
        self.unfinished = await jobs.unfinished(self.database)
        if await self.database.is_restored():
            await self._reseal()
        await self.shred()  # the last process may have stopped before it could
        await self.add_cogs()
        for campaign_id in await index.far_behind(self.database):
            self.indexer.notice(campaign_id)

    async def shred(self) -> bool:
        """Whether erased text has left the disk. If not, it will as soon as it can."""
        is_gone = await self.database.shred()
        if not is_gone and (self._shredding is None or self._shredding.done()):
            self._shredding = asyncio.create_task(self._shred_later())
        return is_gone

    async def add_cogs(self) -> None:
        played = {listing.ruleset for listing in self.directory}
        self.in_play = [key for key in self.games if key in played or key in self.in_play]
        for kind in self._cogs_for({*played, *self.in_play}):
            if kind.is_needed(self.in_play):
                cog: Any = self.get_cog(kind.__cog_name__)
                if cog is None:
                    await self.add_cog(cog := kind(self))
                for key in self.in_play:
                    cog.add_game(RULESETS[key])
        found = self.tree.walk_commands()
        self.links.commands = {
            e.qualified_name for e in found if isinstance(e, app_commands.Command)
        }
        for listing in self.directory:
            if listing.live and listing.is_installed and listing.ruleset not in self.games:
                log.warning(
                    "A campaign plays %s, which SPYMASTER_GAMES leaves out", listing.ruleset
                )

    async def on_message(self, message: discord.Message, /) -> None:
        """There are no prefix commands to look for."""

    async def on_connect(self) -> None:
        members.doubt(self)

    async def on_ready(self) -> None:
        self.outbox.start()
        self.alarms.start()
        self.upkeep.start()
        warming.begin(self.in_play)

    async def on_resumed(self) -> None:
        await self.on_ready()

    async def on_disconnect(self) -> None:
        self.alarms.stop()

    async def stop_work(self) -> None:
        for task in filter(None, (self._shredding, self._syncing)):
            task.cancel()
        await self.upkeep.close()
        await self.indexer.close()
        await self.alarms.close()
        await self.outbox.close()

    async def close(self) -> None:
        await self.stop_work()
        await super().close()
        await self.database.close()

    def _name_of(self, user_id: int) -> str | None:
        user = self.get_user(user_id)
        return user.display_name if user else None

    def _standing(self, listing: Listing, user_id: int) -> Standing:
        is_timed_out = members.is_timed_out(self, listing.guild_id, user_id)
        moderates = partial(moderators.includes, self, listing.guild_id, user_id)
        return Standing(is_timed_out, gm_channel.is_open_to(self, listing, user_id), moderates)

    async def _reseal(self) -> None:
        for listing in self.directory:
            if listing.live and listing.is_installed:
                cause = Cause("Restored from a backup", topic=Campaign.TOPIC)
                await self.engine.reseal(listing.id, cause, lifecycle.announce_restore)
        await self.database.settle_restore()

    async def _register(self) -> None:
        if not await self._sync():  # play goes on with the commands that Discord has
            self._syncing = asyncio.create_task(self._sync_later())

    async def _sync(self) -> bool:
        try:
            self.links.command_ids = await registering.sync(self.tree)
        except (discord.HTTPException, aiohttp.ClientError, OSError) as error:
            log.warning("The commands will be registered later: %s", error)
            return False
        return True

    async def _sync_later(self) -> None:
        for seconds in backing_off():
            await self.wakeups.sleep("sync", seconds)
            if await self._sync():
                return

    async def _shred_later(self) -> None:
        while True:
            await self.wakeups.sleep("shred", _SHRED_AGAIN_SECONDS)
            with suppress(StoreError):
                if await self.database.shred():
                    return

    def _told(self, campaign_id: str, cause: Cause, letters: Sequence[Letter]) -> None:
        """By a DM or a mention in a room, and alike whether a person or the clock caused it."""
        told = {each.to.id for each in letters if each.to.kind is Kind.USER}
        told.update(*(each.pings for each in letters if each.to.kind is Kind.CHANNEL))
        for user_id in told - {cause.user_id}:
            self.dispatch("told", user_id, campaign_id)

    def _listing_changed(self, old: Listing | None, new: Listing) -> None:
        self.alarms.notice(new)
        if new.closing and not (old and old.closing):
            self.dispatch("campaign_end", new.id)
        if new.unraised:
            self.dispatch("report", new.id)
        if new.stranded == "expired" and not (old and old.stranded == "expired"):
            self.dispatch("campaign_expired", new.id)
        if old and (old.mirror, old.members) != (new.mirror, new.members):
            self.outbox.retry([to_gms(new.id)])
        if old and old.table_id != new.table_id:
            self.outbox.retry_if_stuck(Destination.channel(old.table_id))
        for channel_id in set(new.lost_rooms) - set(old.lost_rooms if old else ()):
            self.outbox.retry([Destination.channel(channel_id)])
