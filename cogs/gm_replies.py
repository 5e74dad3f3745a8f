"""A GM's Discord reply to a copy: the bot offers to send it to the player."""

import logging
from contextlib import suppress
from functools import partial

import discord

from bot.app import Spymaster
from bot.engine import sent
from bot.engine.destinations import Destination
from bot.engine.directory import Listing
from bot.rules.features.mail import replies
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.game import Cause
from bot.rules.kernel.notices import Notice
from bot.store.errors import AlreadyStored
from cogs.kit import typed
from cogs.kit.base import Cog

log = logging.getLogger(__name__)


class GmReplies(Cog):
    @Cog.listener()
    async def on_message(self, message: discord.Message) -> None:
        if message.guild and message.reference and not message.author.bot:
            for listing in self.bot.directory.in_channel(message.channel.id):
                await offer(self.bot, listing, message)


async def offer(bot: Spymaster, listing: Listing, message: discord.Message) -> bool:
    """Whether the message is a GM's reply to one of this campaign's copies."""
    is_reply = message.type is discord.MessageType.reply and message.reference
    if not (is_reply and listing.live and message.author.id in listing.gms):
        return False
    assert message.reference
    copies = await sent.in_message(
        bot.database, Destination.gms(listing.id), message.reference.message_id
    )
    people = [pair for copy in copies for pair in copy.people]
    if not people:
        return False
    cause = Cause("Replied to a copy", user_id=message.author.id, source=message.id, signs=True)
    with suppress(AlreadyStored):
        try:
            if not (message.content or message.attachments or bot.intents.message_content):
                raise Refusal(
                    "I can read a reply only if it mentions me. Send it again with **@ On**."
                )
            files = await typed.download(message.attachments)
            draft = partial(
                replies.offer,
                text=message.content,
                files=files,
                people=people,
                written_at=copies[0].at,
            )
            await bot.engine.act(listing.id, cause, draft)
        except Refusal as refusal:
            problem = Notice(str(refusal), "That reply cannot be sent")
            await bot.engine.act(listing.id, Cause("Delivery"), lambda game: game.tell_gms(problem))
    return True
