"""`/map`: the grid, in every game that has a tracker."""

from functools import partial

import discord
from discord import app_commands
from discord.app_commands import Range

from bot.engine.directory import Listing
from bot.rules.features.grid import board, layouts
from bot.rules.features.grid.squares import LONGEST_SIDE
from bot.rules.features.maps import editing, views
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.game import Game
from bot.rules.kernel.notices import File, Notice, Reply
from cogs.kit import typed
from cogs.kit.acting import Interaction, act, slowly
from cogs.kit.base import FightCog
from cogs.kit.play import in_campaign, pictured


class Maps(FightCog, name="map", description="A grid for a fight"):
    @app_commands.command()
    async def new(
        self,
        interaction: Interaction,
        name: Range[str, 1, board.LONGEST_NAME],
        layout: Range[str, 1, editing.LONGEST_LAYOUT] | None = None,
        picture: discord.Attachment | None = None,
        columns: Range[int, 1, LONGEST_SIDE] | None = None,
        secret: bool = False,
    ) -> None:
        """GM: draw a map as text, or lay a grid over your picture

        Args:
            name: Players see it
            layout: Rows with spaces between: . floor, # wall, + door, o cover
            picture: To lie under the grid
            columns: How many squares wide the picture is, if you give no layout
            secret: Keep it from the players while you prepare it
        """

        async def work(listing: Listing) -> Reply:
            await act(interaction, editing.require, listing)
            rows, under = layouts.read(layout) if layout else None, None
            for upload in (await typed.filled(interaction)).files:
                rows, under = await slowly(partial(_backdrop, upload, rows, columns))
            create = partial(editing.new, name=name, rows=rows, picture=under, secret=secret)
            return await pictured(interaction, listing, await act(interaction, create, listing))

        await in_campaign(interaction, work)

    @app_commands.command()
    async def post(self, interaction: Interaction) -> None:
        """GM: post the players' view of the map at the table"""

        def as_anyone_sees_it(game: Game) -> Notice:
            editing.require(game)
            if board.needed(game) is not board.shown(game):
                raise Refusal("Players do not see this map yet. `/map use` puts it on the table.")
            with game.seen_by(None):
                return views.show(game, views.WHOLE)

        async def work(listing: Listing) -> Reply:
            seen = await act(interaction, as_anyone_sees_it, listing)
            drawn = await pictured(interaction, listing, seen)
            return await act(interaction, partial(editing.post, drawn=drawn), listing)

        await in_campaign(interaction, work)


def _backdrop(upload: File, rows: list[str] | None, columns: int | None) -> tuple[list[str], File]:
    from bot.pictures import maps  # Pillow is loaded on first use

    return maps.backdrop(upload, rows, columns)
