"""`/safety`, and **Report abuse** on a message."""

from collections.abc import Sequence
from functools import partial

import discord
from discord import app_commands

from bot.engine import sent
from bot.engine.destinations import Destination
from bot.engine.directory import Listing
from bot.rules.features.safety import reports, table  # noqa: F401  # it declares moves
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.notices import Notice, Reply
from bot.rules.kernel.safety import REPORT_ABUSE, Author
from bot.rules.kernel.veil import entries_of
from cogs.kit import typed
from cogs.kit.acting import Interaction
from cogs.kit.answering import answer, refused
from cogs.kit.base import GroupCog
from cogs.kit.play import in_its_campaign, run_rule

_NOT_OURS = (
    "I can report only what I have passed on in a campaign of yours. For any other message, tell a "
    "moderator, or use Discord's own **Report Message**."
)


class Safety(GroupCog, group_name="safety", group_description="Pause, block or report"):
    async def cog_load(self) -> None:
        self.bot.tree.add_command(app_commands.ContextMenu(name="Report abuse", callback=_pressed))


async def _pressed(interaction: Interaction, message: discord.Message) -> None:
    """A long press reaches what has no button, such as a `/say` or a closed offer."""
    bot, room = interaction.client, message.channel.id if interaction.guild_id else 0
    interaction.extras[typed.TARGET] = message
    letters = await sent.in_message(bot.database, _place(interaction, room), message.id)
    listing = bot.directory.get(letters[-1].campaign_id) if letters else None
    if listing:
        await answer(interaction, _ask(interaction, listing, letters[-1].reference, room), listing)
    else:
        await answer(interaction, refused(Refusal(_NOT_OURS)))


@in_its_campaign(REPORT_ABUSE)
async def _ask(interaction: Interaction, listing: Listing, key: str, room: int = 0) -> Reply:
    await _letter(interaction, listing, key, room)
    form = partial(reports.form, send=_send.of(key, room))
    return await run_rule(interaction, form, listing, guest=True)


@in_its_campaign("safety.flagged")
async def _send(interaction: Interaction, listing: Listing, key: str, room: int) -> Reply:
    entry, pages = await _letter(interaction, listing, key, room)
    sender = await _sender(interaction, listing, entry, pages)
    report = partial(reports.from_form, pages=pages, sender=sender)
    return await run_rule(interaction, report, listing, guest=True)


def _place(interaction: Interaction, room: int) -> Destination:
    return Destination.channel(room) if room else Destination.user(interaction.user.id)


async def _letter(
    interaction: Interaction, listing: Listing, key: str, room: int
) -> tuple[int, list[Notice]]:
    """Someone who has left can still report what they were sent."""
    database, place = interaction.client.database, _place(interaction, room)
    entry, letters = await sent.holding(database, listing.id, place, key)
    is_known = interaction.user.id in listing.everyone and room in (0, interaction.channel_id)
    if not (letters and is_known):
        raise Refusal(_NOT_OURS)
    return entry, [each.notice for each in letters]


async def _sender(
    interaction: Interaction, listing: Listing, entry: int, pages: Sequence[Notice]
) -> Author:
    """Whoever typed it as it was sent. Else, of those whom it quotes or who caused it, a player."""
    quoted = entries_of(pages)
    authors = await sent.authors(interaction.client.database, listing.id, {entry, *quoted})
    others = [number for number, each in authors.items() if each.user_id != interaction.user.id]

    def rank(number: int) -> tuple[bool, bool, bool, int]:
        is_player = bool(authors[number].user_id) and not authors[number].is_gm
        return number == entry and entry in quoted, is_player, number in quoted, number

    return authors[max(others, key=rank)] if others else Author(None, None, is_gm=False)
