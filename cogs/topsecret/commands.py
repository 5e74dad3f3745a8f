"""`/topsecret`: the players' half, on top of the Administrator's."""

from typing import Literal

from discord import app_commands
from discord.app_commands import Range, Transform

from bot.api import ActingAs, Interaction, Suggest, answer, play
from bot.rules.topsecret.agents import assets, creation
from bot.rules.topsecret.combat import attacks, turns, volleys
from bot.rules.topsecret.rolls import odds, tasks
from bot.rules.topsecret.tables import Attribute, Tradecraft
from cogs.topsecret.administrator import Administrator, Distance
from cogs.topsecret.odds import work_out
from cogs.topsecret.options import (
    AssetDie,
    AttributeDie,
    Cards,
    Level,
    Opponent,
    OwnAttribute,
    OwnTradecraft,
    ReadyName,
    Task,
    ThirdDie,
    TradecraftDie,
    Weapon,
)

Action = Transform[str, Suggest(lambda game, _: turns.ACTIONS)]


class TopSecret(Administrator, group_name="topsecret", group_description="Play Top Secret"):
    ruleset = "topsecret"

    @app_commands.command()
    async def agent(
        self, interaction: Interaction, name: ReadyName = None, acting_as: ActingAs = None
    ) -> None:
        """Pick a ready agent, or build your own

        Args:
            name: A ready agent; leave it out to see them all
            acting_as: GM: whom it is for
        """
        await play(
            interaction, lambda g: creation.pick_ready(g, name) if name else creation.offer(g)
        )

    @app_commands.command()
    async def build(self, interaction: Interaction, acting_as: ActingAs = None) -> None:
        """Choose your agent's dice yourself

        Args:
            acting_as: GM: whom it is for
        """
        await play(interaction, creation.build)

    @app_commands.command(name="assets")
    async def choose_assets(
        self, interaction: Interaction, cards: Cards = None, acting_as: ActingAs = None
    ) -> None:
        """Choose your three assets, or describe a new one

        Args:
            cards: Their names, with commas between; leave it out for a menu
            acting_as: GM: whom they are for
        """
        await play(
            interaction,
            lambda g: assets.choose(g, assets.named(g, cards)) if cards else assets.offer(g),
        )

    @app_commands.command()
    async def roll(
        self,
        interaction: Interaction,
        attribute: OwnAttribute = None,
        tradecraft: OwnTradecraft = None,
        asset: ThirdDie = None,
        task: Task | None = None,
        fortune: bool = False,
        impaired: bool = False,
        secret: bool = False,
        acting_as: ActingAs = None,
    ) -> None:
        """Attempt a task: reach 13, or the tension. With no options, a form

        Args:
            attribute: Nerve, Suave, Pulse, Intellect or Reflex
            tradecraft: SIGINT, HUMINT, TECH or COMBAT
            asset: One of yours, or the decision die: easy, or difficult if left out
            task: What you are attempting
            fortune: Spend Fortune to keep the higher of two attribute dice
            impaired: At far range, or hindered in some other way
            secret: GM: only you see it
            acting_as: GM: whose sheet to roll from
        """
        request = tasks.Request(attribute, tradecraft, asset, task, fortune, impaired)
        await play(interaction, lambda game: tasks.roll(game, request, secret=secret))

    @app_commands.command()
    async def opposed(
        self,
        interaction: Interaction,
        target: Opponent = None,
        attribute: OwnAttribute = None,
        tradecraft: OwnTradecraft = None,
        asset: ThirdDie = None,
        task: Task | None = None,
        fortune: bool = False,
        impaired: bool = False,
        their_attribute: Attribute | None = None,
        their_tradecraft: Tradecraft | None = None,
        acting_as: ActingAs = None,
    ) -> None:
        """Roll against someone: the higher total wins. With no options, a form

        Args:
            target: Who opposes you
            attribute: Nerve, Suave, Pulse, Intellect or Reflex
            tradecraft: SIGINT, HUMINT, TECH or COMBAT
            asset: One of yours, or the decision die: easy, or difficult if left out
            task: What is at stake
            fortune: Spend Fortune to keep the higher of two attribute dice
            impaired: At far range, or hindered in some other way
            their_attribute: If they resist with a different one
            their_tradecraft: If they resist with a different one
            acting_as: GM: who starts it
        """
        request = tasks.Request(attribute, tradecraft, asset, task, fortune, impaired)
        theirs = their_attribute, their_tradecraft
        await play(interaction, lambda game: tasks.opposed(game, target, request, *theirs))

    @app_commands.command()
    async def attack(
        self,
        interaction: Interaction,
        target: Opponent = None,
        weapon: Weapon = None,
        aim: bool | None = None,
        fortune: bool = False,
        range: Distance | None = None,
        cover: Literal["none", "light cover", "cover", "running", "evading"] | None = None,
        free: bool = False,
        acting_as: ActingAs = None,
        subdue: bool | None = None,
    ) -> None:
        """Shoot or strike someone. With no options, a form

        Args:
            target: Whom you attack
            weapon: One of yours, or Unarmed; your best if left out
            aim: Aim first. An unaimed gun rolls one die size lower
            fortune: Spend Fortune to keep the higher of two attribute dice
            range: If the tracker or the map does not already say
            cover: What protects the target. From the GM, it overrules the map's walls too
            free: GM: out of turn, and for no action points
            acting_as: GM: who attacks; the NPC or group whose turn it is if left out
            subdue: Hand to hand, leave the loser alive. Your sheet remembers it
        """
        order = attacks.Order(weapon, aim, fortune, range, cover, free, subdue)
        await play(interaction, lambda game: volleys.command(game, target, order))

    @app_commands.command()
    async def act(
        self,
        interaction: Interaction,
        action: Action,
        describe: Range[str, 1, turns.LONGEST_DEED] | None = None,
        acting_as: ActingAs = None,
        target: Opponent = None,
    ) -> None:
        """In a fight: aim, move, run, evade, take cover or do something else

        Args:
            action: What you spend action points on
            describe: What you are seen to do. From a DM, only the GM reads it
            acting_as: GM: who acts
            target: On whom you close in
        """
        await play(interaction, lambda game: turns.act(game, action, describe, target))

    @app_commands.command(name="odds")
    async def show_odds(
        self,
        interaction: Interaction,
        attribute: AttributeDie,
        tradecraft: TradecraftDie,
        asset: AssetDie,
        tension: Level | None = None,
    ) -> None:
        """Work out the exact odds of a task: plain, impaired and with Fortune

        Args:
            attribute: A die such as d8, or one of your attributes
            tradecraft: A die such as d8, or one of your tradecrafts
            asset: A die such as d6, one of your assets, easy, difficult or none
            tension: The number to reach; the table's own if left out
        """
        typed = attribute, tradecraft, asset, tension
        await answer(interaction, work_out(interaction, lambda game: odds.query(game, *typed)))
