"""The commands of Spycraft: its moves, and those that read a file or need no campaign."""

from typing import ClassVar

import discord
from discord import app_commands
from discord.app_commands import Transform

from bot.api import (
    ActingAs,
    Cog,
    GroupCog,
    Interaction,
    Listing,
    Notice,
    Reply,
    Suggest,
    act,
    answer,
    finding,
    in_campaign,
    play,
    run_rule,
    slowly,
    typed,
)
from bot.rules.spycraft import house_rules
from bot.rules.spycraft.agents import forms, spreadsheet
from bot.rules.spycraft.combat import weapons
from bot.rules.spycraft.tables import SpycraftTables
from bot.rules.spycraft.values import Training

_WEAPONS = Suggest(
    lambda game, _: SpycraftTables.of(game).weapons,
    outside=lambda: SpycraftTables.shipped().weapons,
)
WeaponKind = Transform[str, _WEAPONS]
Topic = Transform[str | None, Suggest(lambda *_: house_rules.rules(), outside=house_rules.rules)]


class Spycraft(GroupCog, group_name="spycraft", group_description="Play Spycraft"):
    ruleset = "spycraft"
    subgroups: ClassVar = {"gear": "Gear up, and handle money"}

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
    async def weapon(
        self, interaction: Interaction, name: WeaponKind, training: Training = "proficient"
    ) -> None:
        """Look up a weapon

        Args:
            name: Its category
            training: It changes the damage die
        """

        async def looked_up() -> Notice:
            tables, listing = SpycraftTables.shipped(), finding.sole_campaign(interaction)
            if listing and interaction.user.id in listing.members:
                tables = await act(interaction, SpycraftTables.of, listing)
            return weapons.look_up(tables, name, training)

        await answer(interaction, looked_up())

    @app_commands.command()
    async def rule(self, interaction: Interaction, topic: Topic = None) -> None:
        """Explain a house rule

        Args:
            topic: Which one
        """

        async def explained() -> Notice:
            return house_rules.explain(topic)

        await answer(interaction, explained())


class Control(GroupCog, group_name="control", group_description="GM: run Spycraft"):
    ruleset = "spycraft"


COGS: list[type[Cog]] = [Spycraft, Control]
