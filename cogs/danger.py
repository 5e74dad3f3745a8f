"""`/danger`: the game's moves, and the one command that needs no campaign."""

from typing import ClassVar

from discord import app_commands

from bot.api import GroupCog, Interaction, answer, ready
from bot.rules.danger.dice import MOST_DICE, show_odds


class Danger(GroupCog, group_name="danger", group_description="Play Danger Agents"):
    ruleset = "danger"
    subgroups: ClassVar = {"overrule": "GM: have the last word"}

    @app_commands.command(description="Work out the exact chance of a complication, and of sixes")
    @app_commands.describe(dice="How many are rolled")
    async def odds(
        self, interaction: Interaction, dice: app_commands.Range[int, 1, MOST_DICE]
    ) -> None:
        await answer(interaction, ready(show_odds(dice)))


COGS = [Danger]
