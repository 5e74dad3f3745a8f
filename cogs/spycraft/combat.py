"""The commands of `/spycraft` for a fight."""

from functools import partial

from discord import app_commands
from discord.app_commands import Range

from bot.api import ActingAs, GroupCog, Interaction, Notice, act, answer, finding, play
from bot.rules.spycraft.combat import attacks, blasts, explosives, recovery, weapons
from bot.rules.spycraft.combat.arms import Shot
from bot.rules.spycraft.tables import SpycraftTables
from bot.rules.spycraft.values import Shelter, Training
from cogs.spycraft import options as o


class CombatCommands(GroupCog):
    @app_commands.command()
    async def attack(
        self,
        interaction: Interaction,
        target: o.MaybeTarget = None,
        weapon: o.Attack = None,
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
        nonlethal: bool | None = None,
        cover: Shelter | None = None,
        save_as: o.Words | None = None,
    ) -> None:
        """Attack someone

        Args:
            target: Their codename
            weapon: One that you carry, Unarmed, or a saved attack
            modifier: Any other bonus or penalty
            feet: The distance. On a map only a GM's counts
            volleys: For autofire
            aimed: You aimed: add the book's bonus as a modifier
            braced: You braced the weapon
            low_light: The penalty for the dark
            damage_bonus: Beside Strength, which I add
            damage: The whole dice, for a weapon from the book
            defense: Only for a target with no sheet, such as a tyre
            acting_as: GM: who acts; the NPCs whose turn it is if you leave it out
            ranged: For a weapon from the book: whether it shoots
            accept: Take the rolls as they fall, with no offer of action dice
            nonlethal: To knock out, or with False to kill. Changing a blow's kind is −4
            cover: The target's. On a map only a GM's counts, and it gives a line of fire
            save_as: Keep these options under a name. Everyone sees the weapon's, when you use it
        """
        shot = Shot(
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
            nonlethal=nonlethal,
            cover=cover,
        )
        rule = partial(attacks.save_and_attack, name=save_as) if save_as else attacks.attack
        await play(interaction, lambda game: rule(game, shot))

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
            targets: Codenames, in order. On a map also squares, such as C4-F4
            squares: If more than it needs. A GM's overrules the map
            weapon: One that you carry
            modifier: Any other bonus or penalty
            feet: The distance
            low_light: The penalty for the dark
            acting_as: GM: who acts
        """
        shot = Shot(targets, weapon, modifier, feet, squares=squares or 0, low_light=low_light)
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
        at: Range[str, 1, 10] | None = None,
    ) -> None:
        """Throw a grenade

        Args:
            targets: Who you hope is in the blast. On a map it goes to the first
            kind: One that you carry
            direct: At the first target, not at a square
            modifier: Any other bonus or penalty
            acting_as: GM: who acts
            at: A square of the map, such as C4
        """
        await play(interaction, lambda g: blasts.throw(g, kind, targets, direct, modifier, at))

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
