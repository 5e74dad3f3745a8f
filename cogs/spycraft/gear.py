"""The commands of `/spycraft` for gear and money."""

from typing import Literal

from discord import app_commands
from discord.app_commands import Range

from bot.api import ActingAs, GroupCog, Interaction, play
from bot.rules.spycraft.combat import conditions
from bot.rules.spycraft.gear import funds, outfitting, requests
from bot.rules.spycraft.gear.items import Tuning
from bot.rules.spycraft.values import Category
from cogs.spycraft import options as o


class GearCommands(GroupCog):
    gear = app_commands.Group(name="gear", description="Gear up, and handle money")

    @app_commands.command()
    async def request(
        self,
        interaction: Interaction,
        item: o.Requested = None,
        caliber: Range[int, 1, 5] | None = None,
        acting_as: ActingAs = None,
    ) -> None:
        """Call in gear, a favor or money, for an action die

        Args:
            item: What you need
            caliber: If the GM has named it
            acting_as: GM: who acts
        """
        await play(interaction, lambda game: requests.request(game, item, caliber))

    @gear.command()
    async def take(
        self,
        interaction: Interaction,
        item: o.Catalogued,
        category: Category | None = None,
        quantity: Range[int, 1, 99] = 1,
        acting_as: ActingAs = None,
    ) -> None:
        """Take a gadget, grenades, specialty gear or a common item

        Args:
            item: From the list, or anything else
            category: If it is not on the list
            quantity: How many
            acting_as: GM: who acts
        """
        await play(interaction, lambda game: outfitting.take(game, item, category, quantity))

    @gear.command(name="weapon")
    async def take_weapon(
        self,
        interaction: Interaction,
        kind: o.WeaponKind,
        quality: o.Quality = None,
        upgrade: o.Upgrade = None,
        replaces: o.Arm = None,
        acting_as: ActingAs = None,
    ) -> None:
        """Take a weapon, or swap one from your kit

        Args:
            kind: Its category
            quality: One quality
            upgrade: One upgrade
            replaces: The kit weapon that you leave behind
            acting_as: GM: who acts
        """
        await play(
            interaction, lambda game: outfitting.take_weapon(game, kind, quality, upgrade, replaces)
        )

    @gear.command()
    async def computer(
        self,
        interaction: Interaction,
        package: o.Package,
        name: o.Words | None = None,
        acting_as: ActingAs = None,
    ) -> None:
        """Take a computer

        Args:
            package: What it is built for
            name: If not a laptop
            acting_as: GM: who acts
        """
        await play(interaction, lambda game: outfitting.take_computer(game, package, name))

    @gear.command()
    async def vehicle(
        self,
        interaction: Interaction,
        name: o.Words,
        tuning: Tuning | None = None,
        gadgets: o.VehicleGadgets = None,
        acceleration: Range[int, 0, 99] | None = None,
        top_speed: o.Amount | None = None,
        damage_save: o.Modifier | None = None,
        acting_as: ActingAs = None,
        terrain: Literal["ground", "water", "air"] | None = None,
    ) -> None:
        """Take a vehicle

        Args:
            name: What it is, with any free touches. A chase shows this to everyone
            tuning: For a Wheelman
            gadgets: If it is tricked out
            acceleration: From the book
            top_speed: From the book
            damage_save: From the book
            acting_as: GM: who acts
            terrain: If its name does not tell
        """
        base = outfitting.Ratings(acceleration, top_speed, damage_save)
        await play(
            interaction,
            lambda game: outfitting.take_vehicle(game, name, tuning, gadgets, base, terrain),
        )

    @gear.command()
    async def contact(
        self,
        interaction: Interaction,
        contact: o.Contact,
        item: o.Catalogued,
        category: Category | None = None,
        acting_as: ActingAs = None,
    ) -> None:
        """Ask a contact for gear

        Args:
            contact: One from your sheet
            item: What you need
            category: If it is not on the list
            acting_as: GM: who acts
        """
        await play(interaction, lambda game: requests.from_contact(game, contact, item, category))

    @gear.command()
    async def wear(
        self, interaction: Interaction, armor: o.OwnArmor, acting_as: ActingAs = None
    ) -> None:
        """Put on armor that you carry, or take it off

        Args:
            armor: Such as your tactical vest, or Nothing
            acting_as: GM: who acts
        """
        await play(interaction, lambda game: conditions.wear(game, armor))

    @gear.command()
    async def drop(
        self, interaction: Interaction, item: o.Carried, acting_as: ActingAs = None
    ) -> None:
        """Leave something behind, or forget a saved attack

        Args:
            item: What
            acting_as: GM: who acts
        """
        await play(interaction, lambda game: outfitting.drop(game, item))

    @gear.command()
    async def pay(
        self,
        interaction: Interaction,
        amount: o.Words,
        purpose: o.Words | None = None,
        acting_as: ActingAs = None,
    ) -> None:
        """Spend money

        Args:
            amount: In dollars
            purpose: What for
            acting_as: GM: who acts
        """
        await play(interaction, lambda game: funds.spend(game, amount, purpose))

    @gear.command()
    async def liquidate(
        self,
        interaction: Interaction,
        asset: funds.Asset,
        points: Range[int, 1, 9999] = 1,
        acting_as: ActingAs = None,
    ) -> None:
        """Turn Wealth or Reputation into cash, for good

        Args:
            asset: What you give up
            points: How much of it
            acting_as: GM: who acts
        """
        await play(interaction, lambda game: funds.liquidate(game, asset, points))
