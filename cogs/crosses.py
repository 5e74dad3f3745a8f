"""The commands of Crosses. All but one are declared on their rules."""

from discord import app_commands
from discord.app_commands import Range

from bot.api import ActingAs, Cog, GroupCog, Interaction, answer, play, ready
from bot.rules.crosses.sheet import Kind
from bot.rules.crosses.wagers import contests


class Spy(GroupCog, group_name="spy", group_description="Play Crosses"):
    ruleset = "crosses"

    @app_commands.command()
    async def odds(
        self,
        interaction: Interaction,
        kind: Kind,
        their_skill: Range[int, 0, 99] = 0,
        pair: Range[int, 0, 9] | None = None,
        acting_as: ActingAs = None,
    ) -> None:
        """See what each of your numbers would do in a wager

        Args:
            kind: The kind of wager
            their_skill: Your guess at the other side's skill
            pair: Try another pair than yours, by its low number
            acting_as: Another character of yours or, for the GM, anyone
        """
        own = interaction.client.directory.of_user(interaction.user.id)
        if any(listing.ruleset == self.ruleset for listing in own):
            await play(interaction, lambda game: contests.odds(game, kind, their_skill, pair))
        else:  # anyone may ask, before they join a game
            await answer(interaction, ready(contests.odds(None, kind, their_skill, pair)))


class Handler(GroupCog, group_name="handler", group_description="GM: run Crosses"):
    ruleset = "crosses"


COGS: list[type[Cog]] = [Spy, Handler]
