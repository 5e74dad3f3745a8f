"""The `/spy` commands for cash and items."""

from discord import app_commands
from discord.app_commands import Range

from bot.api import ActingAs, Codename, Cog, Interaction, play
from bot.rules.crosses.items import gear, purse, shop, trades
from cogs.crosses.options import Item, Line, Target


class Money(Cog):
    @app_commands.command()
    async def shop(self, interaction: Interaction, acting_as: ActingAs = None) -> None:
        """See what each item does and costs

        Args:
            acting_as: Another character of yours or, for the GM, anyone
        """
        await play(interaction, shop.show)

    @app_commands.command()
    async def buy(
        self,
        interaction: Interaction,
        item: Item,
        number: Range[int, 1, 99] = 1,
        acting_as: ActingAs = None,
    ) -> None:
        """Buy an item

        Args:
            item: What you buy
            number: How many
            acting_as: Another character of yours or, for the GM, anyone
        """
        await play(interaction, lambda game: shop.buy(game, item, number))

    @app_commands.command()
    async def use(
        self,
        interaction: Interaction,
        item: Item,
        target: Target = None,
        acting_as: ActingAs = None,
    ) -> None:
        """Use an item up

        Args:
            item: What you use
            target: Whom to tap, or whom to de-bug if not yourself
            acting_as: Another character of yours or, for the GM, anyone
        """
        await play(interaction, lambda game: gear.use(game, item, target))

    @app_commands.command()
    async def give(
        self, interaction: Interaction, agent: Codename, what: Line, acting_as: ActingAs = None
    ) -> None:
        """Give cash or items to another agent

        Args:
            agent: Who gets it
            what: Such as $2,000, a wire tap or a unique handout
            acting_as: Another character of yours or, for the GM, anyone
        """
        await play(interaction, lambda game: trades.give(game, agent, what))

    @app_commands.command()
    async def trade(
        self,
        interaction: Interaction,
        agent: Codename,
        give: Line,
        get: Line,
        acting_as: ActingAs = None,
    ) -> None:
        """Offer a swap that happens whole or not at all

        Args:
            agent: Who you deal with
            give: Such as $2,000, a wire tap or a unique handout
            get: What you want for it
            acting_as: Another character of yours or, for the GM, anyone
        """
        await play(interaction, lambda game: trades.propose(game, agent, give, get))

    @app_commands.command()
    async def ledger(self, interaction: Interaction, acting_as: ActingAs = None) -> None:
        """See what came into your pockets and what went out

        Args:
            acting_as: Another character of yours or, for the GM, anyone
        """
        await play(interaction, purse.show_ledger)
