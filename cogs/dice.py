"""`/roll` and `/odds`. They work outside a campaign too."""

import secrets
from functools import partial

from discord import app_commands
from discord.app_commands import Range, Transform

from bot.engine.directory import Listing
from bot.rules.dice import table
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.notices import Reply
from cogs.kit import finding
from cogs.kit.acting import Interaction, act
from cogs.kit.answering import answer
from cogs.kit.base import Cog
from cogs.kit.options import Suggest
from cogs.kit.play import in_campaign, run_rule

_NAMED = Suggest(
    lambda game, _: [*table.saved(game), *table.figures_of(game).by_name()], longest=6000
)
DiceText = Transform[str, _NAMED]


class Dice(Cog):
    @app_commands.command()
    async def roll(
        self,
        interaction: Interaction,
        dice: DiceText,
        label: Range[str, 1, 100] | None = None,
        secret: bool = False,
        save_as: Range[str, 1, 100] | None = None,
    ) -> None:
        """Roll dice

        Args:
            dice: Such as 2d6+3, 4d6kh3, 3d6! or 6x 4d6dl1, a saved roll, or a figure of your sheet
            label: What the roll is for
            secret: Only you and the GM see it
            save_as: A name to roll these dice by from now on
        """

        async def without_campaign() -> Reply:
            if save_as:
                raise Refusal("Saved rolls belong to a campaign. Join one first.")
            return table.show_roll(dice, label, lambda sides: secrets.randbelow(sides) + 1)

        public = not secret
        if campaigns := _own_campaigns(interaction):
            work = partial(
                run_rule,
                interaction,
                lambda g: table.roll(g, dice, label, secret, save_as),
                public=public,
            )
            await in_campaign(interaction, work, among=lambda _: campaigns, public=public)
        else:
            await answer(interaction, without_campaign(), public=public)

    @app_commands.command()
    async def odds(
        self, interaction: Interaction, dice: DiceText, at_least: int | None = None
    ) -> None:
        """Work out the exact odds of a roll

        Args:
            dice: The same notation as /roll
            at_least: The total that you need
        """

        async def work() -> Reply:
            campaigns = _own_campaigns(interaction)
            meant = dice
            if len(campaigns) == 1:
                meant = await act(interaction, lambda game: table.as_dice(game, dice), campaigns[0])
            return table.show_odds(meant, at_least)

        await answer(interaction, work())


def _own_campaigns(interaction: Interaction) -> list[Listing]:
    try:
        found = finding.candidates(interaction)
    except Refusal:
        return []
    return [each for each in found if each.live and interaction.user.id in each.members]
