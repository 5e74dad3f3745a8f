"""`/inbox`."""

from discord import app_commands

from bot.engine import sent
from bot.engine.letters import to_gms, to_user
from bot.post.render import Address
from bot.rules.kernel.notices import Button, Notice
from cogs.kit import finding
from cogs.kit.acting import Interaction
from cogs.kit.answering import defer, show
from cogs.kit.base import Cog
from cogs.kit.play import handler

INBOX_PAGE = 6


class Mailbox(Cog):
    @app_commands.command()
    async def inbox(self, interaction: Interaction) -> None:
        """Read your latest messages here, even with your DMs closed"""
        await _show_inbox(interaction, 0)


@handler("inbox")
async def _older_pressed(interaction: Interaction, _: Address, skip: int) -> None:
    await _show_inbox(interaction, skip)


async def _show_inbox(interaction: Interaction, skip: int) -> None:
    """Pages go by position, since a letter's id would tell how much others are sent."""
    bot, user_id = interaction.client, interaction.user.id
    await defer(interaction, public=False)
    own = bot.directory.of_user(user_id)
    here = finding.campaign_here(interaction)
    listings = [here] if here and here in own else own
    found = await sent.latest(
        bot.database,
        [to_user(user_id), *(to_gms(e.id) for e in listings if user_id in e.gms)],
        ["", *(listing.id for listing in listings)],
        skip=skip,
        most=INBOX_PAGE + 1,
    )
    for letter in reversed(found[:INBOX_PAGE]):
        listing = bot.directory.get(letter.campaign_id)
        frame = {"heading": letter.heading, "reference": letter.reference, "at": letter.at}
        await show(interaction, letter.notice, listing, public=False, **frame)
    if len(found) > INBOX_PAGE:
        older = Button("Older", _older_pressed.of(skip + INBOX_PAGE))
        await show(interaction, Notice("There are older messages.", controls=[older]))
    elif not found:
        await show(interaction, Notice("Your inbox is empty."))
    bot.outbox.retry_if_stuck(to_user(user_id))
