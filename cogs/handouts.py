"""`/handout`."""

from dataclasses import replace

import discord
from discord import app_commands
from discord.app_commands import Range, Transform

from bot.pictures import ties
from bot.rules.features.handouts import drops, folder, giving, making, trace
from bot.rules.features.handouts.models import LONGEST_TEXT, LONGEST_TITLE, Handout
from bot.rules.features.mail import addressees
from bot.rules.kernel.calls import button
from bot.rules.kernel.game import Game
from bot.rules.kernel.notices import Notice, Reply, Slow
from cogs.kit.answering import Interaction
from cogs.kit.base import GroupCog
from cogs.kit.options import ActingAs, AnyAgent, Suggest
from cogs.kit.play import play
from cogs.mail import agents_and_cells


def _readers(game: Game, typed: app_commands.Namespace) -> list[str]:
    return agents_and_cells(game, typed) if game.agent else addressees.suggestions(game)


Title = Transform[str, Suggest(lambda game, _: giving.titles(game))]
Readers = Transform[str, Suggest(_readers, several=True, longest=1000)]
Passphrase = Range[str, 1, drops.LONGEST_PASSPHRASE]


class Handouts(GroupCog, group_name="handout", group_description="Papers, pictures and things"):
    @app_commands.command()
    async def create(
        self,
        interaction: Interaction,
        title: Range[str, 1, LONGEST_TITLE],
        text: Range[str, 1, LONGEST_TEXT] | None = None,
        attachment: discord.Attachment | None = None,
        unique: bool = False,
    ) -> None:
        """GM: prepare a handout, which nobody sees until you give it

        Args:
            title: What players call it
            text: What it says
            attachment: A picture or a file
            unique: A thing with one holder, which leaves whoever passes it on
        """
        await play(interaction, lambda game: making.create(game, title, text, unique))

    @app_commands.command()
    async def give(
        self,
        interaction: Interaction,
        title: Title,
        to: Readers,
        at: Range[str, 1, 60] | None = None,
        acting_as: ActingAs = None,
    ) -> None:
        """Pass on a handout

        Args:
            title: Which one
            to: Codenames or a cell; the GM can also say everyone or table
            at: GM: later, such as 2 hours or Friday 9:00
            acting_as: GM: the NPC who gives it
        """
        await play(interaction, lambda game: giving.give(game, title, to, at))

    @app_commands.command(name="list")
    async def show(self, interaction: Interaction, acting_as: ActingAs = None) -> None:
        """Open your folder of handouts

        Args:
            acting_as: GM: whose folder; by default, every handout and who holds it
        """
        await play(interaction, giving.show)

    @app_commands.command()
    async def read(
        self, interaction: Interaction, title: Title, acting_as: ActingAs = None
    ) -> None:
        """Read one of your handouts

        Args:
            title: Which one
            acting_as: GM: whose copy
        """
        await play(interaction, lambda game: giving.read(game, title))

    @app_commands.command()
    async def forge(
        self, interaction: Interaction, title: Title, acting_as: ActingAs = None
    ) -> None:
        """Pass on a doctored copy, which only the GM sees through

        Args:
            title: Which one
            acting_as: GM: the NPC who forges it
        """
        await play(interaction, lambda game: giving.forge(game, title))

    @app_commands.command()
    async def drop(
        self,
        interaction: Interaction,
        title: Title,
        passphrase: Passphrase,
        acting_as: ActingAs = None,
    ) -> None:
        """Leave a handout in a dead drop, for whoever knows the passphrase

        Args:
            title: Which one
            passphrase: Four letters or more
            acting_as: GM: the NPC who leaves it
        """
        await play(interaction, lambda g: drops.leave(g, folder.own_copy(g, title), passphrase))

    @app_commands.command()
    async def collect(
        self, interaction: Interaction, passphrase: Passphrase, acting_as: ActingAs = None
    ) -> None:
        """Empty a dead drop

        Args:
            passphrase: Letter case and punctuation do not count
            acting_as: GM: the NPC who tries it
        """
        await play(interaction, lambda game: drops.collect(game, passphrase))

    @app_commands.command()
    async def take(self, interaction: Interaction, title: Title, agent: AnyAgent) -> None:
        """GM: take a handout out of someone's folder

        Args:
            title: Which one
            agent: Who loses it
        """
        await play(interaction, lambda game: making.take(game, title, agent))

    @app_commands.command(name="trace")
    async def draw(self, interaction: Interaction, title: Title) -> None:
        """GM: draw how a handout travelled, and who forged it

        Args:
            title: Which one
        """
        await play(interaction, lambda game: _traced(game, folder.find(game, title).id))


@button(trace.TRACE)
def _traced(game: Game, handout_id: str) -> Reply:
    game.require_gm("trace a handout")
    notice, arrows = trace.show(game, game.need(Handout, handout_id))

    def drawn() -> Notice:
        picture = ties.draw([], arrows)
        return replace(notice, files=[picture], picture=picture.name)

    return Slow(drawn) if arrows else notice
