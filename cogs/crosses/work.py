"""The `/spy` commands for missions and contracts."""

from discord import app_commands
from discord.app_commands import Range

from bot.api import ActingAs, Codename, Cog, Interaction, play
from bot.rules.crosses.intelligence import database
from bot.rules.crosses.missions import claims, contracts, offers
from cogs.crosses.options import Answer, Line, Paragraph, Target


class Work(Cog):
    @app_commands.command()
    async def mission(self, interaction: Interaction, acting_as: ActingAs = None) -> None:
        """See your mission, and the contracts you have put out

        Args:
            acting_as: Another character of yours or, for the GM, anyone
        """
        await play(interaction, contracts.show_work)

    @app_commands.command()
    async def search(
        self, interaction: Interaction, query: Line, acting_as: ActingAs = None
    ) -> None:
        """Search the database with your computer

        Args:
            query: A name, a place or a thing
            acting_as: Another character of yours or, for the GM, anyone
        """
        await play(interaction, lambda game: database.search(game, query))

    @app_commands.command()
    async def expense(
        self, interaction: Interaction, amount: int, what: Line, acting_as: ActingAs = None
    ) -> None:
        """Pay a cost of your mission from your own pocket

        Args:
            amount: Dollars
            what: Such as a hotel or a bribe
            acting_as: Another character of yours or, for the GM, anyone
        """
        await play(interaction, lambda game: offers.expense(game, amount, what))

    @app_commands.command()
    async def answer(
        self, interaction: Interaction, text: Answer, acting_as: ActingAs = None
    ) -> None:
        """Give the GM the answer to your mission

        Args:
            text: What you found out, or did; a contract's client reads it too
            acting_as: Another character of yours or, for the GM, anyone
        """
        await play(interaction, lambda game: claims.answer(game, text))

    @app_commands.command()
    async def steal(
        self, interaction: Interaction, agent: Codename, answer: Answer, acting_as: ActingAs = None
    ) -> None:
        """Take another agent's reward by answering their mission first

        Args:
            agent: Whose mission
            answer: Its answer; a contract's client reads it too
            acting_as: Another character of yours or, for the GM, anyone
        """
        await play(interaction, lambda game: claims.steal(game, agent, answer))

    @app_commands.command()
    async def contract(
        self,
        interaction: Interaction,
        agent: Codename,
        job: Paragraph,
        reason: Paragraph,
        reward: Line | None = None,
        forgive: Range[int, 0, 99] = 0,
        target: Target = None,
        anonymous: bool = False,
        time: Line | None = None,
        acting_as: ActingAs = None,
    ) -> None:
        """Hire another agent, through the GM

        Args:
            agent: Whom you hire
            job: The question to answer, or the deed to do
            reason: Why, for the GM alone
            reward: Such as $2,000, a wire tap, a handout or a promise
            forgive: How many of their crosses you will forgive
            target: Someone they may kill for you
            anonymous: Keep your name out of it
            time: Such as 3 days; the campaign's usual time if left out
            acting_as: Another character of yours or, for the GM, anyone
        """
        await play(
            interaction,
            lambda game: contracts.issue(
                game,
                agent,
                job,
                reason,
                reward=reward,
                forgive=forgive,
                target=target,
                anonymous=anonymous,
                time=time,
            ),
        )
