"""`/handler`: the GM's side of Crosses."""

from typing import Literal

from discord import app_commands
from discord.app_commands import Range, Transform

from bot.api import AnyAgent, GroupCog, Interaction, Suggest, addressees, play
from bot.rules.crosses.agents import briefing, discipline, experience
from bot.rules.crosses.crossing import tally
from bot.rules.crosses.intelligence import database, taps
from bot.rules.crosses.items import purse
from bot.rules.crosses.missions import endings, offers
from bot.rules.crosses.scenario import dealing, drafts, starter
from cogs.crosses.options import EntryTitle, Line, Paragraph, Prose, StarterMission, Target

AnyAgents = Transform[
    str, Suggest(lambda game, _: addressees.suggestions(game)[:0:-1], several=True, longest=1000)
]


class Handler(GroupCog, group_name="handler", group_description="GM: run Crosses"):
    ruleset = "crosses"

    @app_commands.command()
    async def starter(self, interaction: Interaction) -> None:
        """GM: load the starter campaign, or read its guide again"""
        await play(interaction, starter.load)

    @app_commands.command()
    async def deal(self, interaction: Interaction, agent: AnyAgent) -> None:
        """GM: send an agent the next briefing, of your drafts or the starter's

        Args:
            agent: Who gets it
        """
        await play(interaction, lambda game: dealing.deal(game, agent))

    @app_commands.command()
    async def offer(
        self, interaction: Interaction, agent: AnyAgent, mission: StarterMission = None
    ) -> None:
        """GM: offer an agent a mission of your drafts or the starter's

        Args:
            agent: Who gets the offer
            mission: The next in the story if left out
        """
        await play(interaction, lambda game: dealing.offer(game, agent, mission))

    @app_commands.command()
    async def brief(
        self,
        interaction: Interaction,
        agent: AnyAgent,
        knows: Prose | None = None,
        motive: Prose | None = None,
        sensitive: Prose | None = None,
    ) -> None:
        """GM: write what an agent knows, wants and hides

        Args:
            agent: Whom you brief; with nothing else, a form opens
            knows: What they know
            motive: Their ulterior motive
            sensitive: An entry to add to their sensitive file
        """
        await play(interaction, lambda game: briefing.brief(game, agent, knows, motive, sensitive))

    @app_commands.command(name="drafts")
    async def show_drafts(self, interaction: Interaction) -> None:
        """GM: write missions and briefings ahead, and hand them out"""
        await play(interaction, drafts.show)

    @app_commands.command()
    async def mission(
        self,
        interaction: Interaction,
        agent: AnyAgent,
        question: Paragraph,
        reward: Line,
        answer: Paragraph | None = None,
        time: Line | None = None,
        target: Target = None,
        employer: Line | None = None,
    ) -> None:
        """GM: offer an agent a mission of your own

        Args:
            agent: Who gets the offer
            question: What they must find out
            reward: Such as $2,000, a wire tap, a handout or a promise
            answer: The solution, shown only to you when you judge
            time: Such as 3 days; the campaign's usual time if left out
            target: Someone they may kill for it
            employer: Who it comes from; their true government if left out
        """
        await play(
            interaction,
            lambda game: offers.assign(
                game,
                agent,
                question,
                reward,
                answer=answer,
                time=time,
                target=target,
                employer=employer,
            ),
        )

    @app_commands.command()
    async def close(
        self,
        interaction: Interaction,
        agent: AnyAgent,
        ending: Literal["complete", "fail", "cancel"],
    ) -> None:
        """GM: end an agent's mission by your own ruling

        Args:
            agent: Whose mission
            ending: Complete pays; cancel also withdraws their open offers
        """
        await play(interaction, lambda game: endings.overrule(game, agent, ending))

    @app_commands.command()
    async def database(
        self,
        interaction: Interaction,
        title: EntryTitle = None,
        text: Prose | None = None,
        keywords: Line | None = None,
    ) -> None:
        """GM: list, add, edit or delete database entries

        Args:
            title: The entry to open, or to write
            text: What a searcher reads
            keywords: With commas between; they find it, as the words of its title do
        """
        if text or keywords:
            await play(interaction, lambda game: database.write(game, title, text, keywords))
        else:
            await play(interaction, lambda game: database.browse(game, title))

    @app_commands.command()
    async def xp(
        self,
        interaction: Interaction,
        agent: AnyAgents,
        points: Range[int, 1, 100],
        reason: Line | None = None,
    ) -> None:
        """GM: award experience for good play

        Args:
            agent: Who earned it: codenames, a government, a cell or everyone
            points: How much
            reason: What for
        """
        await play(interaction, lambda game: experience.award(game, agent, points, reason))

    @app_commands.command()
    async def pay(
        self, interaction: Interaction, agent: AnyAgents, amount: int, reason: Line
    ) -> None:
        """GM: pay an agent, or charge them

        Args:
            agent: Whose cash: codenames, a government, a cell or everyone
            amount: Dollars; below zero to charge
            reason: For their ledger
        """
        await play(interaction, lambda game: purse.pay(game, agent, amount, reason))

    @app_commands.command()
    async def crosses(
        self,
        interaction: Interaction,
        offender: AnyAgent,
        victim: AnyAgent,
        change: Range[int, -99, 99],
        tell: bool | None = None,
    ) -> None:
        """GM: add or remove crosses by your own ruling

        Args:
            offender: Who crossed
            victim: Who was crossed
            change: How many to add; below zero to remove
            tell: Tell the offender; if left out, they hear of more crosses and not of fewer
        """
        await play(interaction, lambda game: tally.adjust(game, offender, victim, change, tell))

    @app_commands.command()
    async def untap(self, interaction: Interaction, tapper: AnyAgent, target: AnyAgent) -> None:
        """GM: end a wire tap without telling anyone

        Args:
            tapper: Who listens
            target: Who is tapped
        """
        await play(interaction, lambda game: taps.cut(game, tapper, target))

    @app_commands.command()
    async def warn(self, interaction: Interaction, agent: AnyAgent, reason: Paragraph) -> None:
        """GM: warn a player, such as for talking outside the bot

        Args:
            agent: Who is warned
            reason: What they did
        """
        await play(interaction, lambda game: discipline.warn(game, agent, reason))
