"""`/sheet`."""

from discord import app_commands

from bot.rules.features.people import roster
from cogs.kit.answering import Interaction
from cogs.kit.base import Cog
from cogs.kit.options import ActingAs
from cogs.kit.play import play


class Sheets(Cog):
    @app_commands.command()
    async def sheet(self, interaction: Interaction, agent: ActingAs = None) -> None:
        """Show your agent's sheet

        Args:
            agent: Another character of yours or, for a GM, any agent
        """
        await play(interaction, lambda game: roster.show_sheet(game, agent))
