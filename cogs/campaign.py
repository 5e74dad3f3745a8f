"""`/campaign`: starting, joining, pausing and ending."""

from dataclasses import replace
from functools import partial
from typing import Any, Literal

import discord
from discord import app_commands
from discord.app_commands import Choice, Range

from bot.engine import sent
from bot.engine.directory import Listing
from bot.post.render import Address
from bot.rules.features.gm import lifecycle, watching
from bot.rules.features.people import roster
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.notices import Notice, Reply
from bot.rules.kernel.reading import pick
from bot.rules.kernel.text import plain
from bot.rules.registry import RULESETS
from cogs import debrief, files, founding, leaving, seasons, takeover  # noqa: F401  # seasons has a control
from cogs.kit import finding
from cogs.kit.acting import Interaction
from cogs.kit.answering import answer
from cogs.kit.base import GroupCog
from cogs.kit.options import ActingAs
from cogs.kit.play import campaign_buttons, handler, in_campaign, play, run_rule


class Campaigns(
    GroupCog, group_name="campaign", group_description="Start, join and run a campaign"
):
    async def cog_load(self) -> None:
        """Offer only the games whose commands are registered."""
        options = self.create._params  # discord.py has no public way to set choices at start-up
        offered = [Choice[Any](name=RULESETS.titles[key], value=key) for key in self.bot.games]
        self.create._params = {**options, "ruleset": replace(options["ruleset"], choices=offered)}

    @app_commands.command()
    async def create(
        self,
        interaction: Interaction,
        name: Range[str, 1, lifecycle.LONGEST_NAME],
        ruleset: str,
        gm: Literal["me", "bot"] = "me",
    ) -> None:
        """Start a campaign in this channel, run by you or by the bot (needs Manage Server)

        Args:
            name: What the campaign is called
            ruleset: Which game it plays
            gm: Who runs it: you, or the bot, so that you play too
        """
        await answer(interaction, founding.create(interaction, name, ruleset, gm == "bot"))

    @app_commands.command()
    async def join(self, interaction: Interaction, codename: Range[str, 1, 100]) -> None:
        """Join this channel's campaign

        Args:
            codename: Your agent's name
        """
        offer = partial(
            run_rule, interaction, lambda game: roster.offer(game, codename), guest=True
        )
        await finding.look_for(interaction)
        await in_campaign(interaction, offer, among=finding.joinable)

    @app_commands.command()
    async def watch(self, interaction: Interaction) -> None:
        """Follow a campaign as a spectator, or stop. A GM sees who watches"""
        show = partial(run_rule, interaction, watching.show, guest=True)
        await finding.look_for(interaction)
        await in_campaign(interaction, show, among=_watchable)

    @app_commands.command()
    async def switch(
        self, interaction: Interaction, name: Range[str, 1, 100] | None = None
    ) -> None:
        """Choose which of your campaigns your DMs are for

        Args:
            name: The campaign; leave it out to pick from a list
        """
        await answer(interaction, self._switch(interaction, name))

    @app_commands.command()
    async def table(self, interaction: Interaction) -> None:
        """GM: move the campaign's public posts to this channel"""

        async def move(listing: Listing) -> Reply:
            async with self.bot.claiming_a_table:
                table_id = founding.free_table(interaction, listing).id
                return await run_rule(
                    interaction, lambda game: lifecycle.move_table(game, table_id), listing
                )

        await in_campaign(interaction, move)

    @app_commands.command()
    async def tables(
        self, interaction: Interaction, file: discord.Attachment | None = None
    ) -> None:
        """GM: download the game's tables and content, or upload your own version

        Args:
            file: Your edited copy
        """
        await in_campaign(interaction, partial(files.tables, interaction))

    @app_commands.command()
    async def dossier(
        self, interaction: Interaction, format: Literal["html", "text"] = "html"
    ) -> None:
        """Download all that you have seen and done in the campaign

        Args:
            format: A page for your browser, or plain text
        """
        await in_campaign(interaction, partial(files.own_view, interaction, format))

    @app_commands.command()
    async def debrief(self, interaction: Interaction, draft: bool | None = None) -> None:
        """GM: after the end, declassify the campaign as pages to read

        Args:
            draft: Whether to draw it before you edit; by default, unless the campaign is long
        """
        await in_campaign(interaction, partial(debrief.preview, interaction, draft=draft))

    @app_commands.command()
    async def export(self, interaction: Interaction) -> None:
        """Download the whole campaign as its GM, or its dice as a player once it has ended"""
        await files.export(interaction)

    @app_commands.command(name="import")
    async def import_campaign(self, interaction: Interaction, file: discord.Attachment) -> None:
        """Continue an exported campaign in this channel, as its GM (needs Manage Server)

        Args:
            file: The export; if it has several parts, run this once for each
        """
        await answer(interaction, founding.import_campaign(interaction))

    @app_commands.command()
    async def forget(
        self, interaction: Interaction, agent: ActingAs = None, person: discord.User | None = None
    ) -> None:
        """Erase your text, files and identity from the campaign

        Args:
            agent: GM: erase this agent's player instead
            person: GM: erase this person instead, such as a player who was replaced
        """
        work = partial(leaving.offer_to_forget, interaction, agent, person.id if person else None)
        await in_campaign(interaction, work, among=finding.ever_joined)

    @app_commands.command()
    async def delete(self, interaction: Interaction) -> None:
        """GM: delete an ended campaign and its GM channel"""
        await play(interaction, leaving.offer_to_delete)

    @app_commands.command()
    async def takeover(self, interaction: Interaction) -> None:
        """Become the GM of a campaign that has none, giving up your agent (needs Manage Server)"""
        await in_campaign(interaction, partial(takeover.offer, interaction), among=takeover.vacant)

    async def _switch(self, interaction: Interaction, name: str | None) -> Reply:
        own = [each for each in self.bot.directory.of_user(interaction.user.id) if each.live]
        if not own:
            raise Refusal("You are not in a campaign. Join one with `/campaign join`.")
        if name:
            chosen = pick(name, (listing.name for listing in own), "campaign of yours")
            own = [listing for listing in own if listing.name == chosen]
        if len(own) == 1:
            return await _focus(interaction, own[0].id)
        buttons = campaign_buttons(self.bot, own, _switch_pressed.name)
        return Notice(title="Which campaign are your DMs for?", controls=buttons)


def _watchable(interaction: Interaction) -> list[Listing]:
    """A spectator can stop from anywhere, even if the table is closed to them."""
    watched = [e for e in interaction.client.directory if interaction.user.id in e.spectators]
    if watched and not finding.campaign_here(interaction):
        return watched
    return finding.joinable(interaction)


@handler("switch")
async def _switch_pressed(interaction: Interaction, _: Address, campaign_id: str) -> None:
    await answer(interaction, _focus(interaction, campaign_id))


async def _focus(interaction: Interaction, campaign_id: str) -> Reply:
    bot = interaction.client
    listing = bot.directory.get(campaign_id)
    if listing is None or interaction.user.id not in listing.members:
        raise Refusal("You are no longer in that campaign.")
    newest = await sent.newest_id(bot.database)
    await bot.people.update(interaction.user.id, focus=campaign_id, focus_since=newest)
    return Notice(f"Your DMs are now for **{plain(listing.name)}**.", in_place=True)
