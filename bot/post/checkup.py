"""Tries on a real server what the bot otherwise assumes of Discord.

It works in a private channel of its own, and deleting that takes all its traces away.
"""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from io import BytesIO
from typing import Literal

import aiohttp
import discord
from discord.ext import commands

from bot.engine.directory import Listing
from bot.engine.letters import random_id
from bot.pictures import portraits
from bot.post import gm_channel, references, screens, voices
from bot.post.gm_channel import Unfit
from bot.rules.kernel.calls import Call
from bot.rules.kernel.notices import Button, File, Item, screen

_CHANNEL = "spymaster-checkup"
_TOPIC = "Spymaster's checkup. It deletes this channel when it is done."
_PATIENCE_SECONDS = 15
_IN_THREADS = discord.Permissions(send_messages_in_threads=True)
_UNEXPECTED = "If it fails again, put this report in a bug report."


@dataclass(frozen=True)
class Finding:
    """Its name and detail go into the report, so they hold no name and no ID."""

    name: str
    verdict: Literal["ok", "failed", "not tried"]
    detail: str = ""
    remedy: str = ""


class _Failed(Exception):
    """With what to do about it, where that is more than the usual."""

    def __init__(self, detail: str, remedy: str = "") -> None:
        self.detail, self.remedy = detail, remedy


class _NotTried(Exception):
    """It builds on something that failed."""


class Checkup:
    def __init__(
        self,
        client: commands.Bot,
        guild: discord.Guild,
        listing: Listing,
        gm_id: int,
        needed: discord.Permissions,
    ) -> None:
        self._client, self._guild, self._listing = client, guild, listing
        self._gm_id, self._needed = gm_id, needed
        self._channel: discord.TextChannel | None = None
        self._hook: discord.Webhook | None = None
        self._message: discord.Message | None = None

    async def run(self) -> list[Finding]:
        private = [("Who reads the GM channel", self._privacy, "")]
        rooms = [("Reading rooms", self._intent, "Turn on the Message Content Intent.")]
        trials = (
            ("Permissions", self._permissions, ""),
            *([] if self._listing.run_by_bot else private),
            *(rooms if self._listing.rules.reads_rooms else []),
            ("Commands and long presses", self._commands, "Restart me, and then reload Discord."),
            ("Looking up the server", self._server, _UNEXPECTED),
            ("Looking up a member", self._member, "Turn on the Server Members Intent."),
            ("Making a channel", self._make_channel, "Give me Manage Channels and Manage Roles."),
            ("Posting", self._post, "Give me Send Messages and Embed Links."),
            ("Editing", self._edit, _UNEXPECTED),
            ("Pinning", self._pin, "Give me Pin Messages, or the desk's count stays unpinned."),
            ("A repeated nonce", self._nonce, "Keep Read Message History, which makes up for it."),
            ("An upload", self._upload, "Give me Attach Files."),
            ("A hidden reference", self._reference, f"A crash may repeat a post. {_UNEXPECTED}"),
            ("A screen", self._screen, "Have everyone choose plain text in `/preferences`."),
            ("The table", self._table, "If it is a private thread, mention me in it."),
            (
                "A webhook",
                self._webhook,
                "Give me Manage Webhooks, or `/say` comes in my own frame.",
            ),
            ("A portrait", self._portrait, _UNEXPECTED),
            ("A DM", self._dm, "Allow DMs from this server's members, in its Privacy Settings."),
        )
        try:
            findings = [await _try(*trial) for trial in trials]
        finally:
            cleaned = await _try("Cleaning up", self._clean_up, f"Delete #{_CHANNEL} yourself.")
        return [*findings, cleaned]

    async def _permissions(self) -> None:
        me, table = self._guild.me, self._guild.get_channel_or_thread(self._listing.table_id)
        lacking = _lacking(self._needed, me.guild_permissions)
        if table:
            here = _lacking(gm_channel.posting_in(table) | _IN_THREADS, table.permissions_for(me))
            lacking += [f"{each} at the table" for each in here if each not in lacking]
        if lacking:
            remedy = "Grant these to my role, in the server's settings or the channel's."
            raise _Failed(f"I lack {', '.join(lacking)}", remedy)

    async def _privacy(self) -> None:
        try:
            await gm_channel.fit_channel(self._client, self._listing)
        except Unfit as unfit:
            raise _Failed("copies are held", f"{unfit.problem} `/gm mirror` mends it.") from unfit

    async def _intent(self) -> None:
        if not self._client.intents.message_content:
            raise _Failed("I may not read what is said")

    async def _commands(self) -> None:
        tree = self._client.tree
        known = {each.name for each in await tree.fetch_commands()}
        if missing := sorted({each.name for each in tree.get_commands()} - known):
            raise _Failed(f"Discord lacks {', '.join(missing)}")

    async def _server(self) -> None:
        await self._client.fetch_guild(self._guild.id, with_counts=False)

    async def _member(self) -> None:
        if not await self._guild.query_members(user_ids=[self._gm_id], cache=False):
            raise _Failed("you were not found")

    async def _make_channel(self) -> None:
        await self._clean_up()  # after a checkup that was cut short
        self._channel = await self._guild.create_text_channel(
            _CHANNEL, topic=_TOPIC, overwrites=gm_channel.private_to(self._guild, [])
        )

    async def _post(self) -> None:
        self._message = await self._room.send("Checkup", embed=discord.Embed(title="Checkup"))
        if not self._message.embeds:
            raise _Failed("its embed was dropped")

    async def _edit(self) -> None:
        await self._posted.edit(content="Edited")
        if (await self._posted.fetch()).content != "Edited":
            raise _Failed("it reads as before")

    async def _pin(self) -> None:
        await self._posted.pin()

    async def _nonce(self) -> None:
        room, nonce = self._posted.channel, random_id()
        first = await room.send("Once", nonce=nonce)
        if (await room.send("Once", nonce=nonce)).id != first.id:
            raise _Failed("it was posted twice")

    async def _upload(self) -> None:
        sent = await self._posted.channel.send(
            file=discord.File(BytesIO(b"checkup"), "checkup.txt")
        )
        if [await each.read() for each in sent.attachments] != [b"checkup"]:
            raise _Failed("it came back different")

    async def _reference(self) -> None:
        """Discord might trim characters that take no room."""
        reference, room = random_id(), self._posted.channel
        text = "Checkup" + references.hidden(reference)
        framed = discord.Embed(title="Checkup").set_footer(text=text)
        for sent in (await room.send(text), await room.send(embed=framed)):
            if references.in_message(await sent.fetch()) != {reference}:
                raise _Failed("it was trimmed")

    async def _screen(self) -> None:
        """With each kind of component that a screen has."""
        picture, paper, nothing = File("picture.png", ""), File("checkup.txt", ""), Call("checkup")
        item = Item("An item", "Beside its button", [Button("One", nothing.of(1))])
        shown = screen(nothing, "Checkup", "A screen", [item])
        shown = replace(shown, files=[picture, paper], picture=picture.name)
        view = screens.layout(screens.page(shown, 0, None), "", 0, "", "")
        assert view
        files = [
            discord.File(portraits.blank(), picture.name),
            discord.File(BytesIO(b"checkup"), paper.name),
        ]
        sent = await self._posted.channel.send(view=view, files=files)
        found = await sent.fetch()
        if not (found.flags.components_v2 and found.components):
            raise _Failed("its layout was dropped")

    async def _table(self) -> None:
        """Permissions do not tell whether the bot is in a private thread."""
        async for _ in self._client.get_partial_messageable(self._listing.table_id).history(
            limit=1
        ):
            pass

    async def _webhook(self) -> None:
        self._hook = await self._room.create_webhook(name="Checkup")
        sent = await self._hook.send("Checkup", username="Checkup (character)", wait=True)
        await sent.edit(content="Edited")

    async def _portrait(self) -> None:
        if self._hook is None:
            raise _NotTried
        shown = discord.Embed().set_image(url="attachment://portrait.png")
        held = await self._posted.channel.send(
            embed=shown, file=discord.File(portraits.blank(), "portrait.png")
        )
        if not (link := voices.picture_link(await held.fetch())):
            raise _Failed("its link was not found")
        await self._hook.send("Checkup", avatar_url=link)

    async def _dm(self) -> None:
        dms = await self._client.create_dm(discord.Object(self._gm_id))
        sent = await dms.send("This is a checkup, and goes away by itself.", silent=True)
        with suppress(discord.NotFound):
            await sent.delete()

    async def _clean_up(self) -> None:
        left = {each for each in self._guild.text_channels if each.topic == _TOPIC}
        for channel in left | set(filter(None, [self._channel])):
            with suppress(discord.NotFound):
                await channel.delete(reason="Spymaster: its checkup is over")

    @property
    def _room(self) -> discord.TextChannel:
        if self._channel is None:
            raise _NotTried
        return self._channel

    @property
    def _posted(self) -> discord.Message:
        if self._message is None:
            raise _NotTried
        return self._message


async def _try(name: str, trial: Callable[[], Awaitable[None]], remedy: str) -> Finding:
    try:
        await asyncio.wait_for(trial(), _PATIENCE_SECONDS)
    except _NotTried:
        return Finding(name, "not tried")
    except _Failed as failure:
        return Finding(name, "failed", failure.detail, failure.remedy or remedy)
    except discord.HTTPException as error:
        is_ours = error.status in (400, 403)
        remedy = remedy if is_ours else f"Discord may be in trouble. {_UNEXPECTED}"
        return Finding(name, "failed", f"HTTP {error.status}, code {error.code}", remedy)
    except (aiohttp.ClientError, OSError) as error:  # a timeout too
        return Finding(name, "failed", type(error).__name__, f"{remedy} {_UNEXPECTED}".strip())
    return Finding(name, "ok")


def _lacking(needed: discord.Permissions, granted: discord.Permissions) -> list[str]:
    missing = (name for name, is_needed in needed & ~granted if is_needed)
    return [
        name.replace("read_messages", "view_channel").replace("_", " ").title() for name in missing
    ]
