"""`/mail` and `/inbox`."""

import discord
from discord import app_commands
from discord.app_commands import Range, Transform

from bot.engine import sent
from bot.engine.letters import to_gms, to_user
from bot.post.render import Address
from bot.rules.features.mail import cells, writing
from bot.rules.kernel.campaign import GM
from bot.rules.kernel.game import Game
from bot.rules.kernel.notices import Button, Notice
from cogs.kit import finding
from cogs.kit.answering import Interaction, show
from cogs.kit.base import Cog
from cogs.kit.options import ActingAs, Suggest, others
from cogs.kit.play import handler, play

INBOX_PAGE = 6


def agents_and_cells(game: Game, typed: app_commands.Namespace) -> list[str]:
    is_dead = game.agent and not game.agent.in_play
    return [*([] if is_dead else cells.known(game)), *others(game, typed)]


def _recipients(game: Game, typed: app_commands.Namespace) -> list[str]:
    return [*([GM] if game.agent else []), *agents_and_cells(game, typed)]


Recipients = Transform[str, Suggest(_recipients, several=True, longest=1000)]


class Mailbox(Cog):
    @app_commands.command(name="mail")
    async def send(
        self,
        interaction: Interaction,
        to: Recipients,
        text: Range[str, 1, writing.LONGEST_MAIL] | None = None,
        attachment: discord.Attachment | None = None,
        acting_as: ActingAs = None,
    ) -> None:
        """Send secret mail

        Args:
            to: One or more codenames, one of your cells, or GM
            text: Your message; leave it out for a form with room to write
            attachment: A file to send with it
            acting_as: Who writes: another character of yours, or a GM's NPC
        """
        await play(interaction, lambda game: writing.write(game, to, text))

    @app_commands.command()
    async def inbox(self, interaction: Interaction) -> None:
        """Read your latest messages here, even with your DMs closed"""
        await _show_inbox(interaction, 0)


@handler("inbox")
async def _older_pressed(interaction: Interaction, address: Address) -> None:
    await _show_inbox(interaction, int(address.call.args[0] or 0))


async def _show_inbox(interaction: Interaction, skip: int) -> None:
    """Pages go by position, since a letter's id would tell how much others are sent."""
    bot, user_id = interaction.client, interaction.user.id
    await interaction.response.defer(ephemeral=True, thinking=True)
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
