"""`/heist`."""

from bot.api import ActingAs, GroupCog, Interaction, play
from discord import app_commands

from spymaster_heist import alibis, jobs
from spymaster_heist.sheet import LONGEST_ALIBI


class HeistCommands(GroupCog, group_name="heist", group_description="Play Heist"):
    ruleset = "heist"

    @app_commands.command()
    async def start(self, interaction: Interaction) -> None:
        """GM: pick the informer and open the first job"""
        await play(interaction, jobs.start)

    @app_commands.command()
    @app_commands.describe(story="Where you say you were", acting_as="GM: whose alibi it is")
    async def alibi(
        self,
        interaction: Interaction,
        story: app_commands.Range[str, 1, LONGEST_ALIBI],
        acting_as: ActingAs = None,
    ) -> None:
        """Offer the GM a story that saves you from one alarm"""
        await play(interaction, lambda game: alibis.offer(game, story))


COGS = [HeistCommands]
