"""`/minister`: the GM's side of Clandestine Arts."""

from collections.abc import Callable

import discord
from discord import app_commands
from discord.app_commands import Range, Transform

from bot.api import AnyAgent, Game, GroupCog, Interaction, Reply, play
from bot.rules.clandestine.captivity import release
from bot.rules.clandestine.ministry import justice, rulings
from bot.rules.clandestine.ministry.justice import Ruling
from bot.rules.clandestine.models import Tag
from bot.rules.clandestine.protections import rooms
from bot.rules.clandestine.rolls import enhancers
from bot.rules.clandestine.tables import Enhancer, Kind
from cogs.clandestine import shared
from cogs.clandestine.ka import Captive
from cogs.clandestine.shared import Assassin, Someone, Words, given

EnhancerName = Transform[str, shared.ENHANCERS]


async def _rule(interaction: Interaction, ruling: Callable[[Game], Reply]) -> None:
    def as_minister(game: Game) -> Reply:
        game.require_gm("act as the Minister")
        return ruling(game)

    await play(interaction, as_minister)


class Minister(GroupCog, group_name="minister", group_description="GM: rule on Clandestine Arts"):
    ruleset = shared.KEY

    @app_commands.command()
    async def room(
        self,
        interaction: Interaction,
        tag: Tag,
        channel: discord.TextChannel | discord.Thread | discord.ForumChannel | None = None,
    ) -> None:
        """GM: say which attempts a channel allows

        Args:
            tag: A member room allows AAs and KAs, a private room only AAs
            channel: The channel, thread or whole forum, if not this one
        """
        is_forum = isinstance(channel, discord.ForumChannel)
        await _rule(
            interaction,
            lambda game: rooms.tag(
                game, channel.id if channel else rooms.here(game), tag, is_forum
            ),
        )

    @app_commands.command()
    async def licence(self, interaction: Interaction, agent: AnyAgent, ruling: Ruling) -> None:
        """GM: register an assassin, or suspend, restore or revoke a licence

        Args:
            agent: Whose licence
            ruling: What becomes of it
        """
        await _rule(
            interaction,
            lambda game: justice.rule_on_licence(game, game.find_agent(agent).id, ruling),
        )

    @app_commands.command()
    async def execute(self, interaction: Interaction, agent: AnyAgent) -> None:
        """GM: have a character executed

        Args:
            agent: Who dies
        """
        await _rule(interaction, lambda game: justice.offer_to_execute(game, agent))

    @app_commands.command()
    async def resurrect(self, interaction: Interaction, agent: AnyAgent) -> None:
        """GM: bring a dead character back

        Args:
            agent: Who returns
        """
        await _rule(
            interaction,
            lambda game: justice.resurrect(game, game.find_agent(agent, anyone=True).id),
        )

    @app_commands.command()
    async def enhancer(
        self,
        interaction: Interaction,
        name: EnhancerName,
        give_to: Someone = None,
        hits: Range[int, 0, 25] | None = None,
        sides: Range[int, 0, 80] | None = None,
        blocks: Range[int, 0, 25] | None = None,
    ) -> None:
        """GM: define an enhancer, give one to a character, or both

        Args:
            name: A known enhancer, or a new one with its effect
            give_to: Who gets it
            hits: Hits that it adds to a roll that hit
            sides: Sides that it adds to its bearer's dice
            blocks: Hits that it takes off each roll against its bearer
        """
        effect = None
        if (hits, sides, blocks) != (None, None, None):
            effect = Enhancer(hits=hits or 0, sides=sides or 0, blocks=blocks or 0)
        await _rule(interaction, lambda game: enhancers.define(game, name, effect, give_to))

    @app_commands.command()
    async def contract(
        self,
        interaction: Interaction,
        kind: Kind,
        employer: AnyAgent,
        target: AnyAgent,
        assassin: AnyAgent,
        partner: Assassin = None,
        second_partner: Assassin = None,
    ) -> None:
        """GM: issue an approved contract, without reason or logs

        Args:
            kind: An assassination (aa) or a kidnapping (ka)
            employer: Who hires. It may be the assassin
            target: Whom it is on
            assassin: Who carries it out
            partner: A second assassin
            second_partner: A third
        """
        team = given(assassin, partner, second_partner)
        await _rule(interaction, lambda game: rulings.issue(game, kind, employer, target, team))

    @app_commands.command()
    async def stop(self, interaction: Interaction, agent: AnyAgent) -> None:
        """GM: call off an attempt or a match, with no winner

        Args:
            agent: Anyone who is in it
        """
        await _rule(interaction, lambda game: rulings.stop(game, agent))

    @app_commands.command()
    async def lift(self, interaction: Interaction, agent: AnyAgent) -> None:
        """GM: clear a character's cooldowns, immunity and barred rooms

        Args:
            agent: As a target and as an assassin
        """
        await _rule(interaction, lambda game: rulings.lift(game, agent))

    @app_commands.command()
    async def free(self, interaction: Interaction, captive: Captive = None) -> None:
        """GM: set a captive free

        Args:
            captive: Which one, if there are several
        """
        await _rule(interaction, lambda game: release.let_go(game, captive))

    @app_commands.command()
    async def extend(
        self, interaction: Interaction, length: Words, captive: Captive = None
    ) -> None:
        """GM: extend a captivity

        Args:
            length: By how much, such as 2 days
            captive: Which one, if there are several
        """
        await _rule(interaction, lambda game: release.extend(game, captive, length, ""))
