"""Putting letters into a Discord channel: as a new message, or as an edit of an old one."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import timedelta
from functools import partial

import discord

from bot.engine import sent
from bot.engine.letters import LETTER, UNSENT, Letter
from bot.post import messages, references, render, voices
from bot.post.messages import Message
from bot.post.services import Services
from bot.store import statements

_CLOCK_SKEW = timedelta(minutes=5)
_GONE = {10003, 10008}  # the channel, or the message
_ARCHIVED = 50083
_ANOTHER_AUTHOR = 50005  # a webhook, or another bot
_CANNOT_EDIT = {*_GONE, _ANOTHER_AUTHOR, _ARCHIVED, 160005}  # or in a locked thread
_DEEPEST_SEARCH = 1000
_MOST_UNARCHIVINGS = 10  # for one edit; a slow request can find its thread archived again


@dataclass(frozen=True)
class Shown:
    """The letters that a message holds, by their references."""

    message_id: int
    references: set[str]


@dataclass
class Unerased(Exception):
    """A message that holds erased words can be neither changed nor deleted."""

    channel_id: int
    message_id: int


async def post(
    services: Services, channel: discord.PartialMessageable, letters: Sequence[Letter]
) -> Shown | None:
    """The message that now shows the first of them, or a later look of its card, if any does."""
    first, read = letters[0], services.engine.database.read
    if first.rewrites:
        await _rewrite(services, first)
        return None
    if first.notice.card:
        for row in await read(
            statements.CARD_MESSAGE, destination=first.destination, card=first.stored_card
        ):
            if row.channel_id != channel.id:
                continue
            if first.deletes:
                with suppress(discord.NotFound, discord.Forbidden):
                    await channel.get_partial_message(row.message_id).delete()
            elif await _redraw(services, channel, row.message_id, letters[-1]):
                return Shown(row.message_id, {letters[-1].reference})
        letters = [first]  # a new message has the look that was meant to notify
    if first.corrects or first.deletes:
        return None
    if first.notice.speaker and (message_id := await voices.post(services, channel.id, first)):
        return Shown(message_id, {first.reference})
    message = _message(services, letters)
    # A retry may pack more letters. It keeps the nonce, and may get the earlier, shorter post back.
    posted = await channel.send(
        files=[
            *await render.uploads(services.engine, first.campaign_id, first.notice),
            *message.overflow,
        ],
        nonce=first.reference,
        silent=not any(letter.sounds for letter in letters),
        **message.shown,
    )
    if first.pins:
        with suppress(discord.Forbidden, discord.NotFound):  # it still keeps the count, unpinned
            await posted.pin()
    return Shown(posted.id, references.in_message(posted) | {first.reference})


async def find(
    services: Services, channel: discord.PartialMessageable, letters: Sequence[Letter]
) -> Shown | None:
    """A message that holds some of these. A nonce lasts only minutes."""
    wanted = {letter.reference for letter in letters}
    since = letters[0].at - _CLOCK_SKEW
    with suppress(discord.Forbidden):  # sending may still be allowed, and a repeat beats a loss
        async for message in channel.history(
            limit=_DEEPEST_SEARCH, after=since, oldest_first=False
        ):
            if message.author == services.client.user and references.in_message(message) & wanted:
                return Shown(message.id, references.in_message(message))
            # It has no footer, and the same words may have been said before.
            if voices.shows(message, letters[0]) and not await sent.in_message(
                services.engine.database, letters[0].to, message.id
            ):
                return Shown(message.id, {letters[0].reference})
    return None


async def _rewrite(services: Services, order: Letter) -> None:
    """Draw a message again from its stored letters. If they are gone or that fails, delete it."""
    read = partial(services.engine.database.read, destination=order.destination)
    message_id = order.rewrites
    if message_id == UNSENT:
        posted = await read(statements.CARD_MESSAGE, card=order.stored_card)
        message_id = posted[0].message_id if posted else UNSENT
    rows = await read(statements.LETTERS_IN_MESSAGE, message_id=message_id)
    if not rows:
        return
    latest = {row.card: LETTER.validate_json(row.body) for row in rows}
    channel = services.client.get_partial_messageable(rows[0].channel_id)
    standing = [letter for letter in latest.values() if not letter.deletes]
    with suppress(discord.Forbidden):
        if standing and await _edit(services, channel, message_id, standing):
            return
    if any(letter.notice.speaker for letter in latest.values()) and await voices.delete(
        services, channel.id, message_id
    ):
        return
    try:
        await channel.get_partial_message(message_id).delete()
    except (discord.Forbidden, discord.NotFound) as error:
        if error.code not in _GONE:
            raise Unerased(channel.id, message_id) from error


async def _redraw(
    services: Services, channel: discord.PartialMessageable, message_id: int, look: Letter
) -> bool:
    """By the answer to a press on it, if there is one to spare."""
    if message_id in services.presses:
        files = await render.uploads(services.engine, look.campaign_id, look.notice)
        message, press = _message(services, [look]), services.presses.pop(message_id, None)
        if press and await press.edit([*files, *message.overflow], message.shown):
            return True
    return await _edit(services, channel, message_id, [look])


async def _edit(
    services: Services,
    channel: discord.PartialMessageable,
    message_id: int,
    letters: Sequence[Letter],
) -> bool:
    for may_unarchive in (*[True] * _MOST_UNARCHIVINGS, False):
        files = await render.uploads(services.engine, letters[0].campaign_id, letters[0].notice)
        message = _message(services, letters)
        try:
            await channel.get_partial_message(message_id).edit(
                attachments=[*files, *message.overflow], **message.shown
            )
        except discord.HTTPException as error:
            if error.code not in _CANNOT_EDIT:
                raise
            if error.code == _ANOTHER_AUTHOR:
                return await voices.edit(services, channel.id, message_id, letters[0])
            if not (
                error.code == _ARCHIVED and may_unarchive and await _unarchive(services, channel)
            ):
                break
        else:
            return True
    return False


async def _unarchive(services: Services, channel: discord.PartialMessageable) -> bool:
    with suppress(discord.Forbidden, discord.NotFound):
        thread = await services.client.fetch_channel(channel.id)
        if isinstance(thread, discord.Thread) and not thread.locked:
            await thread.edit(archived=False)
            return True
    return False


def _message(services: Services, letters: Sequence[Letter]) -> Message:
    return messages.of(
        letters, services.engine.directory.get(letters[0].campaign_id), services.links
    )
