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
from bot.rules.kernel.notices import Notice, Reply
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
        margin: Range[str, 1, 60] | None = None,
        square: Range[float, 4, 2000] | None = None,
    ) -> None:
        """GM: draw a map as text, lay a grid over your picture, or load a Universal VTT file

        Args:
            name: Players see it
            layout: Rows with spaces between: . floor, # wall, + door, o cover
            picture: To lie under the grid, or a .dd2vtt, .df2vtt or .uvtt file
            columns: How many squares wide the picture is, if you give no layout
            secret: Keep it from the players while you prepare it
            margin: Pixels round the picture's own grid, such as 40, or left and top: 40 25
            square: How many pixels wide a square of the picture is
        """

        async def work(listing: Listing) -> Reply:
            from bot.pictures import backdrops  # Pillow is loaded on first use

            await act(interaction, editing.require, listing)
            rows = layouts.read(layout) if layout else None
            create = partial(editing.new, name=name, rows=rows, secret=secret)
            if (margin or square) and not picture:
                raise Refusal("`margin` and `square` line up a `picture`. Attach one.")
            for upload in (await typed.filled(interaction)).files:
                fit = backdrops.Fit(rows, columns, margin or "", square)
                under = await slowly(partial(backdrops.of, upload, fit))
                create = partial(
                    create,
                    rows=list(under.grid.rows),
                    picture=under.picture,
                    walls=under.grid.walls,
                    remark=under.remark,
                )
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
