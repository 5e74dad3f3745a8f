"""Posting under a character's name and portrait, by webhook.

Where that cannot be done, the caller posts the letter in the bot's own frame. So it does in a
thread, whose webhook belongs to a channel that more people may read.
"""

from contextlib import suppress
from dataclasses import dataclass
from typing import Any, cast

import aiohttp
import discord

from bot.engine.destinations import Destination
from bot.engine.letters import Letter
from bot.post.messages import LONGEST_CONTENT
from bot.post.services import Services
from bot.rules.features.mail import speech
from bot.rules.kernel.authors import unsigned
from bot.rules.kernel.notices import File
from bot.rules.kernel.text import unquoted
from bot.store import statements

__all__ = ["is_own"]
_NAME = "Spymaster"
_MARK = " (character)"  # after every name, so that none can pass for a member's


@dataclass(frozen=True)
class _WithoutRetries:
    """discord.py sends again after a 5xx, and a webhook has no nonce. The courier looks first."""

    session: aiohttp.ClientSession

    def request(self, *arguments: Any, **options: Any) -> Any:
        async def check(response: aiohttp.ClientResponse) -> None:
            if response.status >= 500:
                response.release()
                raise discord.DiscordServerError(response, "")  # aiohttp's error shows the token

        return self.session.request(*arguments, raise_for_status=check, **options)


async def post(services: Services, channel_id: int, letter: Letter) -> int | None:
    """The message's id, or None if the letter is still to be posted."""
    notice = letter.notice
    try:
        hook = await _webhook(services, channel_id, create=True)
        portraits = [await _link(services, letter, file) for file in notice.files]
        if hook is None or None in portraits or len(content(letter)) > LONGEST_CONTENT:
            return None
        posted = await hook.send(
            content(letter),
            username=notice.speaker + _MARK,
            avatar_url=next(iter(portraits), None) or discord.utils.MISSING,
            allowed_mentions=discord.AllowedMentions.none(),
            suppress_embeds=True,
            silent=True,
            wait=True,
        )
    except discord.HTTPException as error:
        services.webhooks.pop(channel_id, None)
        if error.status >= 500 or error.status == 429:
            raise
        return None  # it is gone, the channel has too many, or Discord bars the name
    return posted.id


async def edit(services: Services, channel_id: int, message_id: int, letter: Letter) -> bool:
    """One whose portrait has been erased or withdrawn is deleted, since no edit changes that."""
    with suppress(discord.Forbidden, discord.NotFound):
        if hook := await _webhook(services, channel_id, create=False):
            message = await hook.fetch_message(message_id)
            if message.author.avatar and not letter.notice.files:
                await message.delete()
            else:
                none = discord.AllowedMentions.none()
                await message.edit(content=content(letter), allowed_mentions=none)
            return True
    services.webhooks.pop(channel_id, None)
    return False


async def delete(services: Services, channel_id: int, message_id: int) -> bool:
    """The bot itself would need Manage Messages."""
    with suppress(discord.Forbidden, discord.NotFound):
        if hook := await _webhook(services, channel_id, create=False):
            await hook.delete_message(message_id)
            return True
    return False


def picture_link(message: discord.Message) -> str | None:
    """A file that an embed shows is not among the message's attachments."""
    links = [*(each.image.url for each in message.embeds), *(e.url for e in message.attachments)]
    return next((link for link in links if link and not link.startswith("attachment:")), None)


def is_own(message: discord.Message) -> bool:
    return bool(message.webhook_id) and message.author.name.endswith(_MARK)


def shows(message: discord.Message, letter: Letter) -> bool:
    is_named = message.author.name == letter.notice.speaker + _MARK
    return bool(message.webhook_id) and is_named and message.content == content(letter)


def content(letter: Letter) -> str:
    return unsigned(unquoted(letter.notice.text)).strip()


async def _webhook(services: Services, channel_id: int, *, create: bool) -> discord.Webhook | None:
    channel = services.client.get_channel(channel_id)
    if not isinstance(channel, discord.TextChannel):
        return None
    if channel_id not in services.webhooks:
        if not channel.permissions_for(channel.guild.me).manage_webhooks:
            return None
        own = [e for e in await channel.webhooks() if e.token and e.user == services.client.user]
        if not (own or create):
            return None
        hook = own[0] if own else await channel.create_webhook(name=_NAME)
        hook.session = cast(aiohttp.ClientSession, _WithoutRetries(hook.session))
        services.webhooks[channel_id] = hook
    return services.webhooks[channel_id]


async def _link(services: Services, letter: Letter, portrait: File) -> str | None:
    """Links to attachments expire, so the message that holds it is fetched each time."""
    for row in await services.engine.database.read(
        statements.CARD_MESSAGE,
        destination=Destination.gms(letter.campaign_id),
        card=f"{letter.campaign_id}/{speech.card_of(portrait)}#0",
    ):
        holder = services.client.get_partial_messageable(row.channel_id)
        return picture_link(await holder.fetch_message(row.message_id))
    return None
