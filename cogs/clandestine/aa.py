"""`/aa`: characters, contracts, logs and assassination attempts."""

from functools import partial
from typing import Literal

import discord
from discord import app_commands
from discord.app_commands import Range, Transform

from bot.api import ActingAs, GroupCog, Interaction, Listing, Reply, Suggest, act, in_campaign
from bot.api import members, play, run_rule, slowly, typed
from bot.rules.clandestine.contracting import hiring, submission
from bot.rules.clandestine.ministry import characters, justice, registry
from bot.rules.clandestine.protections import duty, guards
from bot.rules.clandestine.rolls import enhancers
from bot.rules.clandestine.sheet import sheet_of
from bot.rules.clandestine.stalking_logs import reckoning, speakers, stakeouts, uploads
from bot.rules.clandestine.stalking_logs.uploads import Upload
from cogs.clandestine import shared, transcripts
from cogs.clandestine.shared import (
    AnyEnhancer,
    Assassin,
    Page,
    Sides,
    Someone,
    Statement,
    Terms,
    Words,
    given,
)

Number = Transform[str | None, shared.numbers("aa")]
OwnEnhancer = Transform[
    str | None,
    Suggest(lambda game, _: [*enhancers.owned(game, sheet_of(game, game.me.id)), enhancers.NONE]),
]


class Assassination(GroupCog, group_name="aa", group_description="Play Clandestine Arts"):
    ruleset = shared.KEY

    @app_commands.command()
    async def character(
        self,
        interaction: Interaction,
        dice: Words | None = None,
        supernatural: bool | None = None,
        acting_as: ActingAs = None,
    ) -> None:
        """Ask the Minister for your forum dice

        Args:
            dice: From 1d20 to 5d100
            supernatural: Whether you are more than mortal
            acting_as: Another character of yours or, for the GM, anyone
        """
        await play(interaction, lambda game: characters.ask_for_dice(game, dice, supernatural))

    @app_commands.command()
    async def register(self, interaction: Interaction, acting_as: ActingAs = None) -> None:
        """Apply for an assassin's licence

        Args:
            acting_as: Another character of yours or, for the GM, anyone
        """
        await play(interaction, justice.apply_for_licence)

    @app_commands.command()
    async def names(
        self,
        interaction: Interaction,
        name: Range[str, 1, speakers.LONGEST_NAME] | None = None,
        acting_as: ActingAs = None,
    ) -> None:
        """See, add or remove the names that you post under with Tupperbox or PluralKit

        Args:
            name: One to add, as it shows above your posts. Everyone can see it in the registry
            acting_as: Another character of yours or, for the GM, anyone
        """
        await play(interaction, lambda game: speakers.command(game, name))

    @app_commands.command(name="registry")
    async def show_registry(
        self, interaction: Interaction, search: Words | None = None, page: Page = 1
    ) -> None:
        """See everyone's dice, the licensed assassins, who is on duty, and the rooms

        Args:
            search: Part of a name, or a word such as assassin, supernatural, duty or 2d50
            page: Where to start
        """

        async def work(listing: Listing) -> Reply:
            member = await members.find(self.bot, listing.guild_id, interaction.user.id)
            guild = self.bot.get_guild(listing.guild_id)
            threads = [each for each in guild.threads if not each.is_private()] if guild else []
            rooms = [*guild.channels, *threads] if guild else []
            visible = {r.id for r in rooms if member and r.permissions_for(member).view_channel}
            return await run_rule(
                interaction, lambda game: registry.show(game, visible, search or "", page), listing
            )

        await in_campaign(interaction, work)

    @app_commands.command()
    async def standings(self, interaction: Interaction, page: Page = 1) -> None:
        """See who has the most XP

        Args:
            page: Where to start
        """
        await play(interaction, lambda game: registry.standings(game, page))

    @app_commands.command()
    async def contract(
        self,
        interaction: Interaction,
        target: Someone = None,
        assassin: Assassin = None,
        message: Terms | None = None,
        partner: Assassin = None,
        second_partner: Assassin = None,
        acting_as: ActingAs = None,
    ) -> None:
        """Sign a contract for an assassination

        Args:
            target: Who is to die
            assassin: Whom you hire
            message: Your grievance and your terms
            partner: A second assassin, against a supernatural
            second_partner: A third, against a supernatural with 5 dice
            acting_as: Another character of yours or, for the GM, anyone
        """
        team = given(assassin, partner, second_partner)
        await play(interaction, lambda game: hiring.offer(game, "aa", target, team, message))

    @app_commands.command()
    async def contracts(self, interaction: Interaction, acting_as: ActingAs = None) -> None:
        """List your AA and KA contracts, to complete, submit or withdraw one

        Args:
            acting_as: Another character of yours or, for the GM, anyone
        """
        await play(interaction, submission.listing)

    @app_commands.command()
    async def log(
        self,
        interaction: Interaction,
        target: Someone = None,
        action: Literal["start", "stop", "status", "upload"] | None = None,
        file: discord.Attachment | None = None,
        day: Words | None = None,
        own_name: Words | None = None,
        target_name: Words | None = None,
        acting_as: ActingAs = None,
    ) -> None:
        """Secretly log a target in this room, upload a saved log, or see what is missing

        Args:
            target: Whom you stalk. With no other option, this starts a log here
            action: What to do with the log
            file: An export (TXT, CSV, JSON), text copied from Discord, or lines of "Name: text"
            day: When the file was logged, such as 2026-03-14 or yesterday
            own_name: Your name in the file, if it is not your codename or Discord name
            target_name: The target's name in the file, likewise
            acting_as: Another character of yours or, for the GM, anyone
        """

        async def work(listing: Listing) -> Reply:
            if file is None:
                return await run_rule(
                    interaction, lambda game: stakeouts.command(game, action, target), listing
                )
            upload = Upload(target, day, own_name, target_name, await self._screen_names(listing))
            brief = await act(interaction, partial(uploads.brief, given=upload), listing)
            (saved,) = await typed.download([file])
            counted = await slowly(partial(reckoning.reckon, saved.data or b"", brief))
            return await run_rule(interaction, partial(uploads.offer, counted=counted), listing)

        await in_campaign(interaction, work)

    @app_commands.command()
    async def attempt(
        self,
        interaction: Interaction,
        target: Someone = None,
        contract: Number = None,
        statement: Statement | None = None,
        partner: Assassin = None,
        second_partner: Assassin = None,
        acting_as: ActingAs = None,
    ) -> None:
        """Attempt an assassination in this room

        Args:
            target: Who is to die
            contract: Its number, or MW for a mock war
            statement: How you strike. Without it, I ask when the moment comes
            partner: In a mock war: a second assassin
            second_partner: In a mock war: a third
            acting_as: Another character of yours or, for the GM, anyone
        """
        partners = given(partner, second_partner)
        await shared.attempt(interaction, "aa", target, contract, statement, partners)

    @app_commands.command()
    async def odds(
        self,
        interaction: Interaction,
        sides: Sides,
        target: Words,
        enhancer: AnyEnhancer = None,
        target_enhancer: AnyEnhancer = None,
    ) -> None:
        """Work out the chances that a strike kills, is noticed and is dodged

        Args:
            sides: The sides of the assassin's dice, such as 50
            target: The target's forum dice, such as 2d90, or their codename
            enhancer: The assassin's enhancer
            target_enhancer: The target's enhancer
        """
        await shared.show_odds(interaction, "aa", sides, target, enhancer, target_enhancer)

    @app_commands.command()
    async def bodyguard(
        self, interaction: Interaction, guard: Someone = None, acting_as: ActingAs = None
    ) -> None:
        """Ask someone to guard you, or see and end such arrangements

        Args:
            guard: Whom you ask
            acting_as: Another character of yours or, for the GM, anyone
        """
        await play(interaction, lambda game: guards.command(game, guard))

    @app_commands.command()
    async def enhancer(
        self, interaction: Interaction, name: OwnEnhancer = None, acting_as: ActingAs = None
    ) -> None:
        """See your enhancers, and choose the one that you keep ready

        Args:
            name: The one to use from now on, or "none"
            acting_as: Another character of yours or, for the GM, anyone
        """
        await play(interaction, lambda game: enhancers.make_ready(game, name))

    @app_commands.command(name="duty")
    async def change_duty(
        self,
        interaction: Interaction,
        status: Literal["on", "off"],
        work: Words | None = None,
        length: Words | None = None,
        acting_as: ActingAs = None,
    ) -> None:
        """Start or end a shift as a proctor or worker, during which you cannot be targeted

        Args:
            status: On or off duty
            work: What you are doing, for the Minister's record
            length: Such as 90 minutes. Leave it out for the usual shift
            acting_as: Another character of yours or, for the GM, anyone
        """
        await play(interaction, lambda game: duty.change(game, status == "on", work, length))

    @app_commands.command(name="transcripts")
    async def find_transcripts(
        self, interaction: Interaction, search: Words | None = None, page: Page = 1
    ) -> None:
        """List, search and download the transcripts of your attempts, matches and captivities

        Args:
            search: Words, names or a contract number that it must hold
            page: For older ones
        """
        await transcripts.find(interaction, search, page)

    async def _screen_names(self, listing: Listing) -> dict[int, list[str]]:
        guild = self.bot.get_guild(listing.guild_id)
        if guild is None:
            return {}
        await members.load(self.bot, guild, listing.players)
        found = filter(None, map(guild.get_member, listing.players))
        return {each.id: given(each.name, each.global_name, each.nick) for each in found}
