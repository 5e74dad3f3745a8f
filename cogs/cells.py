"""`/cell`. Its mail goes by `/mail`."""

from discord import app_commands
from discord.app_commands import Range, Transform

from bot.rules.features.mail import cells
from cogs.kit.answering import Interaction
from cogs.kit.base import GroupCog
from cogs.kit.options import ActingAs, AnyAgent, Suggest, others
from cogs.kit.play import play

Name = Transform[str, Suggest(lambda game, _: list(cells.known(game)))]
Members = Transform[str, Suggest(others, several=True, longest=1000)]


class Cells(GroupCog, group_name="cell", group_description="Groups who write to each other"):
    @app_commands.command()
    async def create(
        self,
        interaction: Interaction,
        name: Range[str, 1, cells.LONGEST_NAME],
        members: Members,
        acting_as: ActingAs = None,
    ) -> None:
        """Found a cell: mail to its name reaches every member

        Args:
            name: Only its members and the GM see it
            members: Their codenames, with commas
            acting_as: GM: the NPC who founds it
        """
        await play(interaction, lambda game: cells.create(game, name, members))

    @app_commands.command()
    async def add(
        self,
        interaction: Interaction,
        name: Name,
        members: Members,
        unseen: bool = False,
        acting_as: ActingAs = None,
    ) -> None:
        """Bring agents into one of your cells

        Args:
            name: The cell
            members: Their codenames, with commas
            unseen: GM: as moles, who read its mail while no member knows
            acting_as: GM: the member who brings them
        """
        await play(interaction, lambda game: cells.add(game, name, members, unseen))

    @app_commands.command()
    async def leave(self, interaction: Interaction, name: Name, acting_as: ActingAs = None) -> None:
        """Leave a cell

        Args:
            name: The cell
            acting_as: GM: the NPC who leaves
        """
        await play(interaction, lambda game: cells.leave(game, cells.find(game, name).id))

    @app_commands.command()
    async def remove(self, interaction: Interaction, name: Name, agent: AnyAgent) -> None:
        """GM: take a member or a mole out of a cell

        Args:
            name: The cell
            agent: Who goes
        """
        await play(interaction, lambda game: cells.remove(game, name, agent))

    @app_commands.command(name="list")
    async def show(self, interaction: Interaction, acting_as: ActingAs = None) -> None:
        """List your cells, and write or talk to one

        Args:
            acting_as: GM: whose cells; by default, all
        """
        await play(interaction, cells.show)
