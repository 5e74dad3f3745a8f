"""`/spycraft`: sheets, checks and conflicts. Its other commands are inherited."""

from typing import Literal

import discord
from discord import app_commands
from discord.app_commands import Range

from bot.api import ActingAs, Codename, Interaction, Listing, Notice, Reply, act, answer
from bot.api import in_campaign, play, run_rule, slowly, typed
from bot.rules.spycraft.agents import forms, spreadsheet
from bot.rules.spycraft.conflicts import chases, hacking
from bot.rules.spycraft.models import Cover
from bot.rules.spycraft.skills import canvass, checking, ciphers, research, stakeouts, subterfuge
from bot.rules.spycraft.values import Network, Offers, Terrain
from bot.rules.spycraft.views import dice_offers, house_rules
from cogs.spycraft import options as o
from cogs.spycraft.combat import CombatCommands
from cogs.spycraft.gear import GearCommands


class Spycraft(
    CombatCommands, GearCommands, group_name="spycraft", group_description="Play Spycraft"
):
    ruleset = "spycraft"

    @app_commands.command()
    async def sheet(self, interaction: Interaction, acting_as: ActingAs = None) -> None:
        """Enter or edit your agent in a form

        Args:
            acting_as: GM: who acts
        """
        await play(interaction, forms.open_form)

    @app_commands.command()
    async def spreadsheet(
        self,
        interaction: Interaction,
        file: discord.Attachment | None = None,
        acting_as: ActingAs = None,
    ) -> None:
        """Get your sheet as a spreadsheet, or send one in

        Args:
            file: The filled-in CSV or .xlsx
            acting_as: GM: who acts
        """

        async def read(listing: Listing) -> Reply:
            await act(interaction, lambda game: game.me, listing)  # before any work is done
            (upload,) = await typed.download([file] if file else [])
            given = await slowly(lambda: spreadsheet.read(upload.data or b""))
            return await run_rule(interaction, lambda game: forms.load(game, given), listing)

        await (in_campaign(interaction, read) if file else play(interaction, forms.template))

    @app_commands.command()
    async def language(
        self, interaction: Interaction, name: o.Words, acting_as: ActingAs = None
    ) -> None:
        """Choose a language that your Cultures skill left open

        Args:
            name: The language
            acting_as: GM: who acts
        """
        await play(interaction, lambda game: forms.learn(game, name))

    @app_commands.command()
    async def check(
        self,
        interaction: Interaction,
        skill: o.Skill = None,
        dc: o.Dc | None = None,
        modifier: o.Modifier = 0,
        against: o.Someone = None,
        their_skill: o.Skill = None,
        secret: bool = False,
        private: bool = False,
        threat_range: Range[int, 0, 18] = 0,
        error_range: Range[int, -2, 18] = 0,
        acting_as: ActingAs = None,
        accept: bool = False,
    ) -> None:
        """Roll a skill, save or attribute

        Args:
            skill: What you roll
            dc: The DC, if you know it
            modifier: Any other bonus or penalty
            against: Who opposes you
            their_skill: What they roll, if it differs
            secret: Only the GM sees the roll
            private: Only you and the GM see it
            threat_range: Widen it by this much
            error_range: Widen it by this much
            acting_as: GM: who acts
            accept: Take the roll as it falls, with no offer of action dice
        """
        wanted = checking.Wanted(
            skill,
            dc,
            modifier,
            against,
            their_skill,
            secret,
            private,
            threat_range,
            error_range,
            accept,
        )
        await play(interaction, lambda game: checking.roll(game, wanted))

    @app_commands.command()
    async def dice(
        self, interaction: Interaction, offers: Offers | None = None, acting_as: ActingAs = None
    ) -> None:
        """Choose which rolls wait for your action dice, and accept the rest in advance

        Args:
            offers: When you are asked
            acting_as: GM: who acts
        """
        await play(interaction, lambda game: dice_offers.choose(game, offers))

    @app_commands.command()
    async def research(
        self,
        interaction: Interaction,
        topic: o.Words,
        level: o.Secrecy,
        source: o.Source,
        skill: research.Method | None = None,
        modifier: o.Modifier = 0,
        acting_as: ActingAs = None,
    ) -> None:
        """Look something up

        Args:
            topic: What you want to know
            level: How secret and how rare it is
            source: Where you look
            skill: Computers takes twice as long
            modifier: Any other bonus or penalty
            acting_as: GM: who acts
        """
        await play(
            interaction, lambda game: research.research(game, topic, level, source, skill, modifier)
        )

    @app_commands.command()
    async def canvass(
        self,
        interaction: Interaction,
        area: o.Words,
        payments: Range[int, 0, 15] = 0,
        book_dc: o.Dc | None = None,
        modifier: o.Modifier = 0,
        acting_as: ActingAs = None,
    ) -> None:
        """Ask around an area

        Args:
            area: Where, and about what
            payments: Each lowers the DC by 5: $100, then $250, then $1,000 and up
            book_dc: If the GM has given it
            modifier: Any other bonus or penalty
            acting_as: GM: who acts
        """
        await play(
            interaction, lambda game: canvass.canvass(game, area, payments, book_dc, modifier)
        )

    @app_commands.command()
    async def stakeout(
        self,
        interaction: Interaction,
        target: o.Someone = None,
        acting_as: ActingAs = None,
        place: o.Words | None = None,
    ) -> None:
        """Set up a stakeout, or watch for another day

        Args:
            target: Whom you watch
            acting_as: GM: who acts
            place: Or where you watch
        """
        await play(interaction, lambda game: stakeouts.begin(game, target, place))

    @app_commands.command()
    async def subterfuge(
        self,
        interaction: Interaction,
        target: Codename,
        helpers: o.MaybeSeveral = None,
        modifier: o.Modifier = 0,
        acting_as: ActingAs = None,
    ) -> None:
        """Work on an NPC's loyalties

        Args:
            target: Your mark
            helpers: Codenames, up to your Charisma bonus
            modifier: Any other bonus or penalty
            acting_as: GM: who acts
        """
        await play(interaction, lambda game: subterfuge.attempt(game, target, helpers, modifier))

    @app_commands.command()
    async def cipher(
        self,
        interaction: Interaction,
        task: Literal["decipher", "develop"],
        name: o.Words,
        modifier: o.Modifier = 0,
        acting_as: ActingAs = None,
    ) -> None:
        """Develop or decipher a code

        Args:
            task: What you do
            name: What the code is called
            modifier: Any other bonus or penalty
            acting_as: GM: who acts
        """
        work = ciphers.develop if task == "develop" else ciphers.decipher
        await play(interaction, lambda game: work(game, name, modifier))

    @app_commands.command()
    async def chase(
        self,
        interaction: Interaction,
        other: o.Target,
        fleeing: bool = False,
        terrain: Terrain | None = None,
        skill: o.Skill = None,
        acting_as: ActingAs = None,
        vehicle: o.Vehicle = None,
        passengers: o.MaybeSeveral = None,
    ) -> None:
        """Start a chase

        Args:
            other: Whom you chase, or flee
            fleeing: You are the prey
            terrain: Mixed is air against ground or water
            skill: What both roll, if not Drive
            acting_as: GM: who acts
            vehicle: One of yours, or one that you find
            passengers: Who rides with you
        """
        crew = chases.Crew(vehicle, passengers)
        await play(
            interaction,
            lambda game: chases.chase(game, other, fleeing, terrain, skill or "Drive", crew),
        )

    @app_commands.command()
    async def hack(
        self,
        interaction: Interaction,
        system: o.Words,
        cover: Cover,
        terminal: bool = False,
        network: Network | None = None,
        acting_as: ActingAs = None,
    ) -> None:
        """Break into a computer system

        Args:
            system: What it is
            cover: Careful is −4 throughout; cleaning up is a roll at the end
            terminal: You are at one of its terminals
            network: If you want to research on it afterwards
            acting_as: GM: who acts
        """
        await play(interaction, lambda game: hacking.hack(game, system, cover, terminal, network))

    @app_commands.command()
    async def rule(self, interaction: Interaction, topic: o.Topic = None) -> None:
        """Explain a house rule

        Args:
            topic: Which one
        """

        async def explained() -> Notice:
            return house_rules.explain(topic)

        await answer(interaction, explained())
