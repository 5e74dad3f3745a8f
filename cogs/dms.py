"""Plain DMs to the bot: each reaches the right GM once, with its edits and its deletion."""

import asyncio
import logging
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from typing import Self
from weakref import WeakValueDictionary

import aiohttp
import discord
from pydantic import TypeAdapter

from bot.app import Spymaster
from bot.engine.directory import Listing
from bot.engine.engine import file_writes
from bot.engine.letters import Letter, to_user
from bot.post.render import Address
from bot.rules.core import mail
from bot.rules.core.errors import Refusal
from bot.rules.core.game import Cause
from bot.rules.core.notices import File, Notice, Reply
from bot.rules.core.text import plain, quote, shorten
from bot.store import statements
from bot.store.database import AlreadyStored, StoreError, Write
from cogs.help import STRANGER_HELP
from cogs.kit import typed
from cogs.kit.answering import Interaction, answer
from cogs.kit.base import Cog
from cogs.kit.play import campaign_buttons, handler

log = logging.getLogger(__name__)
_FILES = TypeAdapter(list[File])
_RETRY_SECONDS = 30
_GM_HELP = "You are a GM, so there is nobody to pass this to. Write to an agent with `/mail`."


@dataclass(frozen=True)
class Inbound:
    message_id: int
    user_id: int
    campaign_id: str
    text: str
    files: str = "[]"

    @classmethod
    async def load(cls, bot: Spymaster, message_id: int) -> Self | None:
        rows = await bot.database.read(statements.INBOUND, message_id=message_id)
        return cls(**rows[0]._asdict()) if rows else None

    @property
    def saving(self) -> Write:
        return statements.SAVE_INBOUND, asdict(self)

    @property
    def holder(self) -> str:
        """Who owns its files while it waits for a campaign."""
        return f"dm:{self.message_id}"


class DirectMessages(Cog):
    def __init__(self, bot: Spymaster) -> None:
        super().__init__(bot)
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._behind: set[int] = set()  # people whose DMs may have come while nobody listened
        self._retrying: dict[int, asyncio.Task[None]] = {}

    async def cog_load(self) -> None:
        await self.on_disconnect()

    @Cog.listener()
    async def on_disconnect(self) -> None:
        self._behind.update(
            user for each in self.bot.directory if each.live for user in each.players
        )

    @Cog.listener()
    async def on_resumed(self) -> None:
        self._behind.clear()  # Discord has replayed what was missed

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
            await self._changed(event.channel_id, event.message_id, _text_of(event.message))

    @Cog.listener()
    async def on_raw_message_delete(self, event: discord.RawMessageDeleteEvent) -> None:
        if event.guild_id is None:
            await self._changed(event.channel_id, event.message_id, None)

    def lock(self, channel_id: int) -> asyncio.Lock:
        return self._locks.setdefault(channel_id, asyncio.Lock())

    async def _read(self, user_id: int, newest: discord.Message | None) -> None:
        """Deal with their DMs up to this one. After a failure, history has the rest."""
        try:
            channel = newest.channel if newest else await self.bot.depot.dm_channel(user_id)
            async with self.lock(channel.id):
                missed = await self._missed(user_id, channel) if user_id in self._behind else []
                for message in [*missed, *filter(None, [newest])]:
                    if message.id > self.bot.people[user_id].read_up_to:
                        await self._receive(message)
                self._behind.discard(user_id)
        except (discord.HTTPException, aiohttp.ClientError, OSError, StoreError) as error:
            log.warning("A DM must wait: %s", error)
            retrying = user_id in self._retrying
            self._behind.add(user_id)
            if not retrying and not isinstance(error, discord.Forbidden | discord.NotFound):
                self._retrying[user_id] = asyncio.create_task(self._read_later(user_id))

    async def _read_later(self, user_id: int) -> None:
        await self.bot.depot.sleeper.sleep(f"dms:{user_id}", _RETRY_SECONDS)
        del self._retrying[user_id]
        await self._read(user_id, None)

    async def _missed(
        self, user_id: int, channel: discord.abc.Messageable
    ) -> list[discord.Message]:
        joined = [listing.players[user_id] for listing in self._playing(user_id)]
        if not joined:
            return []
        # What they wrote before agreeing to the notice is not the GM's to read.
        consent = discord.utils.time_snowflake(min(joined))
        after = discord.Object(max(consent, self.bot.people[user_id].read_up_to))
        history = channel.history(limit=None, after=after, oldest_first=False)
        with suppress(discord.Forbidden, discord.NotFound):
            return [message async for message in history if not message.author.bot][::-1]
        return []

    def _playing(self, user_id: int) -> list[Listing]:
        own = self.bot.directory.of_user(user_id)
        return [listing for listing in own if listing.live and user_id in listing.players]

    async def _receive(self, message: discord.Message) -> None:
        user_id = message.author.id
        if message.is_system():
            return
        playing = self._playing(user_id)
        try:
            if not playing:
                is_gm = any(each.live for each in self.bot.directory.of_user(user_id))
                await self._say(user_id, Notice(_GM_HELP if is_gm else STRANGER_HELP))
            else:
                await self._pass_on(message, await self._meant_for(message, playing))
        except Refusal as refusal:
            campaign_id = playing[0].id if len(playing) == 1 else ""
            await self._say(user_id, Notice(str(refusal), "Not passed to the GM"), campaign_id)
        except AlreadyStored:
            pass
        await self.bot.people.update(
            user_id, read_up_to=message.id, dm_channel_id=message.channel.id
        )

    async def _meant_for(self, message: discord.Message, playing: list[Listing]) -> list[Listing]:
        """One campaign only where there is no doubt."""
        if len(playing) == 1:
            return playing
        read, person = self.bot.database.read, self.bot.people[message.author.id]
        destination = to_user(person.user_id)
        wanted = person.focus
        if message.type is discord.MessageType.reply and message.reference:
            replied_to = message.reference.message_id
            rows = await read(
                statements.CAMPAIGN_OF_MESSAGE, destination=destination, message_id=replied_to
            )
            wanted = rows[0].campaign_id if rows else ""
        else:
            for last in await read(statements.LAST_SENT, destination=destination):
                if last.id > person.focus_since and last.campaign_id != wanted:
                    wanted = ""  # another campaign wrote last, and this may be their answer
        return [listing for listing in playing if listing.id == wanted] or playing

    async def _pass_on(self, message: discord.Message, listings: list[Listing]) -> None:
        if message.poll:
            raise Refusal("I cannot pass on a poll. Please write it out.")
        forwarded = [
            each for snapshot in message.message_snapshots for each in snapshot.attachments
        ]
        files = await typed.download([*message.attachments, *forwarded])
        dm = Inbound(message.id, message.author.id, "", _text_of(message))
        if len(listings) == 1:
            await relay(self.bot, dm, listings[0].id, files, late=dm.user_id in self._behind)
        elif await Inbound.load(self.bot, message.id) is None:
            dm = replace(dm, files=_FILES.dump_json(list(files)).decode())
            question = Notice(
                f"{quote(shorten(dm.text, 200))}\n\nNo GM has seen it yet.",
                "Which campaign is this for?",
                controls=campaign_buttons(self.bot, listings, "dm.for", message.id),
            )
            await self._say(dm.user_id, question, also=[dm.saving, *file_writes(dm.holder, files)])

    async def _changed(self, channel_id: int, message_id: int, text: str | None) -> None:
        async with self.lock(channel_id):
            dm = await Inbound.load(self.bot, message_id)
            if dm is None or dm.text == text:  # a link's preview arrives as an edit
                return
            saving = [replace(dm, text=text).saving] if text is not None else _forgetting(dm)
            with suppress(Refusal):  # they have left, and what they edit now is their own affair
                if dm.campaign_id:
                    cause = Cause("Changed a DM", user_id=dm.user_id)
                    await self.bot.engine.act(
                        dm.campaign_id,
                        cause,
                        lambda g: mail.note_dm_change(g, dm.text, text),
                        saving,
                    )
                else:
                    await self.bot.database.commit(saving)

    async def _say(
        self, user_id: int, notice: Notice, campaign_id: str = "", also: Sequence[Write] = ()
    ) -> None:
        letter = Letter(campaign_id, to_user(user_id), notice, self.bot.engine.clock())
        await self.bot.outbox.send(letter, also)


async def relay(
    bot: Spymaster, dm: Inbound, campaign_id: str, files: Sequence[File], *, late: bool = False
) -> None:
    cause = Cause("DM", user_id=dm.user_id, source=dm.message_id, late=late)
    saving = [
        replace(dm, campaign_id=campaign_id, files="[]").saving,
        (statements.DELETE_FILES, {"campaign_id": dm.holder}),
    ]
    await bot.engine.act(campaign_id, cause, lambda g: mail.relay_dm(g, dm.text, files), saving)


@handler("dm.for")
async def _campaign_chosen(interaction: Interaction, address: Address) -> None:
    bot = interaction.client
    listing = bot.directory.get(str(address.call.args[0]))

    async def work() -> Reply:
        dm = await Inbound.load(bot, int(address.call.args[1] or 0))
        if not (dm and listing) or dm.campaign_id or dm.user_id != interaction.user.id:
            raise Refusal("That message has already been passed on, or was deleted.")
        if dm.user_id not in listing.players:
            raise Refusal(f"You no longer play in {plain(listing.name)}.")
        held = _FILES.validate_json(dm.files)
        files = [File.of(each.name, await bot.engine.read_file(dm.holder, each)) for each in held]
        await relay(bot, dm, listing.id, files)
        return None

    await answer(interaction, work(), listing)


def _forgetting(dm: Inbound) -> list[Write]:
    return [
        (statements.DELETE_INBOUND, {"message_id": dm.message_id}),
        (statements.DELETE_FILES, {"campaign_id": dm.holder}),
    ]


def _text_of(message: discord.Message) -> str:
    parts = [message.content]
    stickers = list(message.stickers)
    for snapshot in message.message_snapshots:
        embedded = [text for e in snapshot.embeds for text in _texts_in(e)]
        parts += ["[Forwarded]", snapshot.content, *embedded]
        stickers += snapshot.stickers
    parts += [f"[Sticker: {sticker.name}]" for sticker in stickers]
    parts += ["[Voice note]"] if message.flags.voice else []
    return "\n".join(filter(None, parts))


def _texts_in(embed: discord.Embed) -> list[str]:
    fields = [f"{field.name}: {field.value}" for field in embed.fields]
    return [embed.title or "", embed.description or "", *fields]
