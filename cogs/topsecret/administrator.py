"""The Administrator's half of `/topsecret`."""

from typing import Literal

from discord import app_commands
from discord.app_commands import Range

from bot.api import GroupCog, Interaction, order, play, roster
from bot.rules.topsecret.combat import fight, wounds
from bot.rules.topsecret.missions import drafts, npcs, scenes
from bot.rules.topsecret.rolls import called, tension
from bot.rules.topsecret.sheet import MOST_HP
from bot.rules.topsecret.tables import Attribute, Check, Difficulty, Tradecraft
from cogs.topsecret.options import (
    Briefing,
    Level,
    MissionName,
    SceneName,
    Several,
    Someone,
    Task,
    TemplateName,
)

Distance = Literal["close", "far"]


class Administrator(GroupCog):
    fights = app_commands.Group(name="fight", description="The combat tracker")

    @app_commands.command()
    async def scene(
        self,
        interaction: Interaction,
        name: SceneName = None,
        briefing: Briefing | None = None,
        heal: bool = True,
    ) -> None:
        """GM: start a short scene, with fresh Fortune

        Args:
            name: A ready scene, or any name for your own
            briefing: What the table is told
            heal: Restore hit points too (yes unless you say no)
        """
        await play(interaction, lambda game: scenes.start(game, "scene", name, briefing, heal=heal))

    @app_commands.command()
    async def mission(
        self,
        interaction: Interaction,
        name: MissionName = None,
        briefing: Briefing | None = None,
        heal: bool = True,
    ) -> None:
        """GM: start a mission, with one Fortune for the whole of it

        Args:
            name: A ready mission, or any name for your own
            briefing: What the table is told
            heal: Restore hit points too (yes unless you say no)
        """
        await play(interaction, lambda g: scenes.start(g, "mission", name, briefing, heal=heal))

    @app_commands.command(name="drafts")
    async def show_drafts(self, interaction: Interaction) -> None:
        """GM: write scenes and missions of your own, with their cast, checks and map"""
        await play(interaction, drafts.show)

    @app_commands.command()
    async def call(
        self,
        interaction: Interaction,
        attribute: Attribute,
        tradecraft: Tradecraft,
        agents: Several | None = None,
        difficulty: Difficulty = "difficult",
        task: Task | None = None,
        impaired: bool = False,
    ) -> None:
        """GM: call for a roll, which each player makes with a button

        Args:
            attribute: The attribute to roll
            tradecraft: The tradecraft to roll
            agents: Codenames, with commas between; every player if left out
            difficulty: The decision die for anyone who uses no asset
            task: What it is for. It is posted with the roll
            impaired: At far range, or hindered in some other way
        """
        check = Check(
            task=task or "", attribute=attribute, tradecraft=tradecraft, difficulty=difficulty
        )
        await play(interaction, lambda game: called.call(game, agents, check, impaired=impaired))

    @app_commands.command()
    async def npc(
        self,
        interaction: Interaction,
        kind: TemplateName,
        name: Range[str, 1, roster.LONGEST_CODENAME] | None = None,
        number: Range[int, 1, npcs.MOST_AT_ONCE] = 1,
        hidden: bool = False,
        group: bool = False,
    ) -> None:
        """GM: make NPCs with dice and gear

        Args:
            kind: Such as Guard or Mastermind
            name: What they are called
            number: How many
            hidden: Players can neither list nor name them
            group: They move, attack and end their turn as one
        """
        await play(
            interaction, lambda game: npcs.create(game, kind, name, number, hidden, group=group)
        )

    @app_commands.command()
    async def damage(
        self,
        interaction: Interaction,
        agent: Someone,
        amount: Range[int, 1, MOST_HP],
        cause: Task | None = None,
    ) -> None:
        """GM: deal damage, with the lucky escape on offer

        Args:
            agent: Who is hurt
            amount: Hit points lost
            cause: What the table is told
        """
        await play(interaction, lambda game: wounds.inflict(game, agent, amount, cause))

    @app_commands.command(name="tension")
    async def show_tension(self, interaction: Interaction, level: Level | None = None) -> None:
        """Show the tension track

        Args:
            level: GM: move it here
        """
        await play(interaction, lambda game: tension.show_or_set(game, level))

    @fights.command()
    async def start(
        self,
        interaction: Interaction,
        agents: Several | None = None,
        name: Range[str, 1, 60] | None = None,
        range: Distance = "close",
    ) -> None:
        """GM: start a fight, in Reflex order

        Args:
            agents: Codenames, with commas between; the team and the visible cast if left out
            name: The tracker's title
            range: How far off the NPCs begin
        """
        await play(interaction, lambda game: fight.start(game, agents, name, far=range == "far"))

    @fights.command()
    async def add(
        self, interaction: Interaction, agents: Several, range: Distance = "close"
    ) -> None:
        """GM: bring someone into the fight

        Args:
            agents: Codenames, with commas between
            range: How far off they are
        """
        await play(interaction, lambda game: fight.add(game, agents, far=range == "far"))

    @fights.command()
    async def remove(self, interaction: Interaction, agent: Someone) -> None:
        """GM: take someone out of the fight alive

        Args:
            agent: Who flees or gives up
        """
        await play(interaction, lambda game: fight.remove(game, agent))

    @fights.command()
    async def position(
        self,
        interaction: Interaction,
        agent: Someone,
        cover: Literal["none", "light cover", "cover"] | None = None,
        range: Distance | None = None,
        points: Range[int, 0, 24] | None = None,
    ) -> None:
        """GM: set someone's cover, range or action points, overruling any map

        Args:
            agent: Who
            cover: What they are behind
            range: How far they are from the rest
            points: Action points left this round
        """
        far = None if range is None else range == "far"
        await play(interaction, lambda game: fight.position(game, agent, cover, far, points))

    @fights.command()
    async def show(self, interaction: Interaction) -> None:
        """Show the tracker again"""
        await play(interaction, order.show)

    @fights.command()
    async def end(self, interaction: Interaction) -> None:
        """GM: end the fight"""
        await play(interaction, fight.end)
