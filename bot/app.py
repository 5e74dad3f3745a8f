"""The bot's parts, joined together."""

import asyncio

import discord
from discord import app_commands
from discord.ext import commands

from bot.engine.alarms import Alarms
from bot.engine.directory import Listing
from bot.engine.engine import Engine
from bot.engine.letters import to_gms
from bot.post.gm_channel import POSTING
from bot.post.outbox import Outbox
from bot.post.services import Services
from bot.post.wakeups import Wakeups
from bot.rules.kernel.chance import Draw
from bot.store.database import Database
from bot.store.people import People

INTENTS = discord.Intents(
    guilds=True, members=True, guild_messages=True, dm_messages=True, message_content=True
)
PERMISSIONS = POSTING | discord.Permissions(
    manage_channels=True, manage_roles=True, send_messages_in_threads=True
)


class Spymaster(commands.Bot):
    def __init__(self, database: Database, draw: Draw, cogs: list[type[commands.Cog]]) -> None:
        super().__init__(
            command_prefix=(),
            help_command=None,
            intents=INTENTS,
            max_messages=None,
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
        )
        self.database = database
        self.people = People(database)
        self.engine = Engine(database, discord.utils.utcnow, draw)
        self.directory = self.engine.directory
        self.wakeups = Wakeups(self)
        self.services = Services(self, self.engine, self.people, self.wakeups)
        self.depot = self.services  # its name in release 1
        self.outbox = Outbox(self.services)
        self.alarms = Alarms(self.engine, self.wakeups)
        self.engine.on_letters = self.outbox.notify
        self.engine.on_listing = self._listing_changed
        self.claiming_a_table = asyncio.Lock()  # a channel serves one campaign
        self._cog_types = cogs

    async def setup_hook(self) -> None:
        await self.prepare()
        await self.tree.sync()

    async def prepare(self) -> None:
        """All of starting that needs no Discord."""
        await self.database.open()
        await self.engine.load()
        await self.people.load()
        await self.outbox.load()
        await self.add_cogs()

    async def add_cogs(self) -> None:
        for cog in self._cog_types:
            await self.add_cog(cog(self))

    async def on_message(self, message: discord.Message, /) -> None:
        """There are no prefix commands to look for."""

    async def on_ready(self) -> None:
        self.outbox.start()
        self.alarms.start()

    async def on_resumed(self) -> None:
        await self.on_ready()

    async def on_disconnect(self) -> None:
        self.alarms.stop()

    async def stop_work(self) -> None:
        await self.alarms.close()
        await self.outbox.close()

    async def close(self) -> None:
        await self.stop_work()
        await super().close()
        await self.database.close()

    def _listing_changed(self, old: Listing | None, new: Listing) -> None:
        self.alarms.notice(new)
        if old and (old.mirror, old.members) != (new.mirror, new.members):
            self.outbox.retry([to_gms(new.id)])
