"""The commands of `/spycraft` for a fight."""

from discord import app_commands
from discord.app_commands import Range

from bot.rules.kernel.notices import Notice
from bot.rules.spycraft.combat import attacks, blasts, explosives, recovery, weapons
from bot.rules.spycraft.tables import SpycraftTables
from bot.rules.spycraft.values import Training
from cogs.kit import finding
from cogs.kit.answering import Interaction, answer
from cogs.kit.base import GroupCog
from cogs.kit.options import ActingAs
from cogs.kit.play import act, play
from cogs.spycraft import options as o


class CombatCommands(GroupCog):
    @app_commands.command()
    async def attack(
        self,
        interaction: Interaction,
        target: o.MaybeTarget = None,
        weapon: o.Arm = None,
        modifier: o.Modifier = 0,
        feet: o.Amount = 0,
        volleys: Range[int, 0, 20] = 0,
        aimed: bool = False,
        braced: bool = False,
        low_light: o.Modifier = 0,
        damage_bonus: o.Modifier = 0,
        damage: o.Words | None = None,
        defense: Range[int, 0, 99] | None = None,
        acting_as: ActingAs = None,
        ranged: bool | None = None,
        accept: bool = False,
    ) -> None:
        """Attack someone

        Args:
            target: Their codename
            weapon: One that you carry
            modifier: Any other bonus or penalty
            feet: The distance
            volleys: For autofire
            aimed: You aimed: add the book's bonus as a modifier
            braced: You braced the weapon
            low_light: The penalty for the dark
            damage_bonus: Such as Strength
            damage: Dice, for fists or a weapon from the book
            defense: Only for a target with no sheet, such as a tyre
            acting_as: GM: who acts
            ranged: For a weapon from the book: whether it shoots
            accept: Take the rolls as they fall, with no offer of action dice
        """
        shot = attacks.Shot(
            target,
            weapon,
            modifier,
            feet,
            volleys,
            aimed=aimed,
            braced=braced,
            low_light=low_light,
            damage_bonus=damage_bonus,
            damage=damage,
            defense=defense,
            ranged=ranged,
            accept=accept,
        )
        await play(interaction, lambda game: attacks.attack(game, shot))

    @app_commands.command()
    async def strafe(
        self,
        interaction: Interaction,
        targets: o.Targets,
        squares: Range[int, 1, 20] | None = None,
        weapon: o.Arm = None,
        modifier: o.Modifier = 0,
        feet: o.Amount = 0,
        low_light: o.Modifier = 0,
        acting_as: ActingAs = None,
    ) -> None:
        """Rake several squares with automatic fire

        Args:
            targets: Codenames, in order
            squares: If more than one for each target
            weapon: One that you carry
            modifier: Any other bonus or penalty
            feet: The distance
            low_light: The penalty for the dark
            acting_as: GM: who acts
        """
        shot = attacks.Shot(
            targets, weapon, modifier, feet, squares=squares or 0, low_light=low_light
        )
        await play(interaction, lambda game: attacks.strafe(game, shot))

    @app_commands.command()
    async def grenade(
        self,
        interaction: Interaction,
        targets: o.MaybeTargets = None,
        kind: o.Grenade = None,
        direct: bool = False,
        modifier: o.Modifier = 0,
        acting_as: ActingAs = None,
    ) -> None:
        """Throw a grenade

        Args:
            targets: Who you hope is in the blast
            kind: One that you carry
            direct: At the first target, not at a square
            modifier: Any other bonus or penalty
            acting_as: GM: who acts
        """
        await play(interaction, lambda game: blasts.throw(game, kind, targets, direct, modifier))

    @app_commands.command()
    async def bomb(
        self,
        interaction: Interaction,
        task: explosives.Task,
        dc: o.Dc | None = None,
        modifier: o.Modifier = 0,
        acting_as: ActingAs = None,
    ) -> None:
        """Build or disarm a bomb

        Args:
            task: What you do
            dc: If the GM has given it
            modifier: Any other bonus or penalty
            acting_as: GM: who acts
        """
        await play(interaction, lambda game: explosives.handle(game, task, dc, modifier))

    @app_commands.command()
    async def reload(
        self, interaction: Interaction, weapon: o.Arm = None, acting_as: ActingAs = None
    ) -> None:
        """Reload a gun

        Args:
            weapon: One that you carry
            acting_as: GM: who acts
        """
        await play(interaction, lambda game: attacks.reload(game, weapon))

    @app_commands.command()
    async def recover(
        self, interaction: Interaction, rest: bool = False, acting_as: ActingAs = None
    ) -> None:
        """Spend an action die for vitality, or rest

        Args:
            rest: Rest instead, outside a fight
            acting_as: GM: who acts
        """
        await play(interaction, lambda game: recovery.recover(game, rest))

    @app_commands.command()
    async def weapon(
        self, interaction: Interaction, name: o.WeaponKind, training: Training = "proficient"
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
