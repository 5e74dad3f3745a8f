"""`/spy`."""

from discord import app_commands
from discord.app_commands import Range, Transform

from bot.rules.crosses import creation, wagers
from bot.rules.crosses.tables import CrossesTables, Kind
from cogs.kit.answering import Interaction
from cogs.kit.base import GroupCog
from cogs.kit.options import ActingAs, Codename, Suggest
from cogs.kit.play import play

Government = Transform[str, Suggest(lambda game, _: CrossesTables.of(game).governments)]
Profession = Transform[str, Suggest(lambda game, _: CrossesTables.of(game).professions)]
Item = Transform[str | None, Suggest(lambda game, _: wagers.CATALOGUE)]
Number = Range[int, 0, 9]


class Spy(GroupCog, group_name="spy", group_description="Play Crosses"):
    ruleset = "crosses"

    @app_commands.command()
    async def create(
        self,
        interaction: Interaction,
        government: Government,
        profession: Profession,
        combat: Number,
        mind: Number,
        hack: Number,
        theft: Number,
        acting_as: ActingAs = None,
    ) -> None:
        """Build your agent

        Args:
            government: Who gives you missions
            profession: What you are good at
            combat: Your combat pair by its low number, 0 to 4: 2 gives 2 and 7
            mind: Your pair for confusion, 0 to 4
            hack: Your pair for hacking, 0 to 4
            theft: Your pair for theft, 0 to 4
            acting_as: GM: the NPC to build
        """
        numbers = (combat, mind, hack, theft)
        await play(interaction, lambda game: creation.create(game, government, profession, numbers))

    @app_commands.command()
    async def attack(
        self,
        interaction: Interaction,
        kind: Kind,
        target: Codename,
        number: Number,
        item: Item = None,
        acting_as: ActingAs = None,
    ) -> None:
        """Seal a wager against another agent

        Args:
            kind: What you attempt
            target: Their codename
            number: One of your two numbers for that kind
            item: For a theft: what you want
            acting_as: GM: the NPC who attacks
        """
        await play(interaction, lambda game: wagers.attack(game, kind, target, number, item))
