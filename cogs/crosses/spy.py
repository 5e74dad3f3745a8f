"""`/spy`: agents, wagers and crosses, joined by the commands for work and money."""

from discord import app_commands
from discord.app_commands import Range

from bot.api import ActingAs, Codename, GroupCog, Interaction, answer, play, ready
from bot.rules.crosses.agents import builder, experience
from bot.rules.crosses.crossing import reports, tally
from bot.rules.crosses.sheet import Kind
from bot.rules.crosses.wagers import advice, attacks, standing_orders
from cogs.crosses.money import Money
from cogs.crosses.options import (
    CoverGovernment,
    Disadvantage,
    Government,
    Number,
    OptionalItem,
    Paragraph,
    Profession,
    SecondProfession,
    Skill,
)
from cogs.crosses.work import Work


class Spy(Work, Money, GroupCog, group_name="spy", group_description="Play Crosses"):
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
        cover_government: CoverGovernment = None,
        second_profession: SecondProfession = None,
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
            cover_government: Double agent: the government you deceive
            second_profession: Double agent: the job you are seen to do
            acting_as: Another character of yours or, for the GM, anyone
        """
        numbers, cover = (combat, mind, hack, theft), (cover_government, second_profession)
        await play(
            interaction, lambda game: builder.create(game, government, profession, numbers, *cover)
        )

    @app_commands.command()
    async def attack(
        self,
        interaction: Interaction,
        kind: Kind,
        target: Codename,
        number: Number,
        item: OptionalItem = None,
        acting_as: ActingAs = None,
    ) -> None:
        """Seal a wager against another agent

        Args:
            kind: What you attempt
            target: Their codename
            number: One of your two numbers for that kind
            item: For a theft: an item, or a unique handout's title in quotation marks
            acting_as: Another character of yours or, for the GM, anyone
        """
        await play(interaction, lambda game: attacks.attack(game, kind, target, number, item))

    @app_commands.command()
    async def odds(
        self,
        interaction: Interaction,
        kind: Kind,
        their_skill: Range[int, 0, 99] = 0,
        pair: Number | None = None,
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
            await play(interaction, lambda game: advice.odds(game, kind, their_skill, pair))
        else:
            await answer(interaction, ready(advice.odds_without_campaign(kind, their_skill, pair)))

    @app_commands.command()
    async def orders(self, interaction: Interaction, acting_as: ActingAs = None) -> None:
        """Choose the numbers that defend you when you do not answer

        Args:
            acting_as: Another character of yours or, for the GM, anyone
        """
        await play(interaction, standing_orders.show)

    @app_commands.command()
    async def mafia(
        self,
        interaction: Interaction,
        target: Codename,
        fee: int | None = None,
        acting_as: ActingAs = None,
    ) -> None:
        """Pay the Mafia to kill someone who has crossed you enough

        Args:
            target: Who is to die
            fee: Dollars, spent win or lose; their minimum if left out
            acting_as: Another character of yours or, for the GM, anyone
        """
        await play(interaction, lambda game: attacks.hire_mafia(game, target, fee))

    @app_commands.command()
    async def cross(
        self,
        interaction: Interaction,
        offender: Codename,
        level: Range[int, 1, 5],
        reason: Paragraph | None = None,
        acting_as: ActingAs = None,
    ) -> None:
        """Report someone who pried into your secrets

        Args:
            offender: Who crossed you
            level: How sensitive it was, from 1 to 5
            reason: What they did, for the GM alone
            acting_as: Another character of yours or, for the GM, anyone
        """
        await play(interaction, lambda game: reports.report(game, offender, level, reason))

    @app_commands.command()
    async def tally(self, interaction: Interaction, acting_as: ActingAs = None) -> None:
        """See who has crossed you, and when you may strike

        Args:
            acting_as: Another character of yours or, for the GM, anyone
        """
        await play(interaction, tally.show)

    @app_commands.command()
    async def learn(
        self, interaction: Interaction, skill: Skill = None, acting_as: ActingAs = None
    ) -> None:
        """Spend XP on a skill's next level

        Args:
            skill: Leave it out to see the costs
            acting_as: Another character of yours or, for the GM, anyone
        """
        await play(interaction, lambda game: experience.learn(game, skill))

    @app_commands.command()
    async def overcome(
        self, interaction: Interaction, disadvantage: Disadvantage, acting_as: ActingAs = None
    ) -> None:
        """Spend XP to lose a disadvantage

        Args:
            disadvantage: The one to buy off
            acting_as: Another character of yours or, for the GM, anyone
        """
        await play(interaction, lambda game: experience.overcome(game, disadvantage))
