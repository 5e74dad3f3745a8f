"""`/map`: the grid, in every game that has a tracker."""

from functools import partial

import discord
from discord import app_commands
from discord.app_commands import Choice, Range, Transform

from bot.engine.directory import Listing
from bot.rules.features.grid import board, layouts, terrain
from bot.rules.features.grid.squares import LONGEST_SIDE
from bot.rules.features.maps import editing, moving, views
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.game import Game
from bot.rules.kernel.notices import File, Notice, Reply
from cogs.fights import Targets
from cogs.kit import typed
from cogs.kit.answering import Interaction, slowly
from cogs.kit.base import GroupCog
from cogs.kit.options import ActingAs, Suggest
from cogs.kit.play import act, in_campaign, pictured, play

Destination = Transform[str, Suggest(lambda game, _: moving.suggestions(game))]
MapName = Transform[str | None, Suggest(lambda game, _: editing.known(game))]
Hidden = Transform[str, Suggest(lambda game, _: editing.hidden_npcs(game), longest=500)]
Area = Range[str, 1, 500]
SquareName = Range[str, 1, 10]


class Maps(GroupCog, name="map", description="A grid for a fight"):
    @app_commands.command()
    async def show(
        self, interaction: Interaction, around: SquareName | None = None, acting_as: ActingAs = None
    ) -> None:
        """See the map as you know it, as a picture and in words

        Args:
            around: A square to see close up, such as C4
            acting_as: GM: see it as this agent does
        """
        await play(interaction, lambda game: views.show(game, around or ""))

    @app_commands.command()
    async def move(
        self,
        interaction: Interaction,
        to: Destination,
        squares: Range[int, 1, 99] | None = None,
        acting_as: ActingAs = None,
    ) -> None:
        """Walk to a square, towards someone, away from them or in a direction

        Args:
            to: Such as C4, a codename, away from Guard 1, or north
            squares: The most that you walk
            acting_as: GM: who walks; the NPCs whose turn it is if you leave it out
        """
        await play(interaction, lambda game: moving.move(game, to, squares))

    @app_commands.command()
    async def door(
        self, interaction: Interaction, at: SquareName | None = None, acting_as: ActingAs = None
    ) -> None:
        """Open or close a door next to you

        Args:
            at: Its square, if there are several
            acting_as: GM: who does it
        """
        await play(interaction, lambda game: moving.use_door(game, at))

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
            layout: Rows with spaces between: . floor, # wall, + door, o cover. Leave out for a form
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
    async def use(
        self, interaction: Interaction, name: MapName = None, secret: bool = False
    ) -> None:
        """GM: put a ready map or one of yours on the table

        Args:
            name: Which; the one that you are preparing if you leave it out
            secret: Keep it from the players while you prepare it
        """
        await play(interaction, lambda game: editing.use(game, name, secret=secret))

    @app_commands.command()
    async def place(self, interaction: Interaction, agent: Targets, at: Area) -> None:
        """GM: put tokens anywhere, at no cost

        Args:
            agent: Codenames, a group, agents or NPCs
            at: A square such as C4, several, an area such as C4-E4, or off
        """
        await play(interaction, lambda game: editing.place(game, agent, at))

    @app_commands.command()
    @app_commands.rename(kind="terrain")
    @app_commands.choices(kind=[Choice(name=name, value=name) for name in terrain.DRAWABLE])
    async def draw(self, interaction: Interaction, kind: str, area: Area) -> None:
        """GM: change the terrain, such as a wall, a door or cover

        Args:
            kind: What stands there now
            area: Squares such as C4, or areas such as C4-F9
        """
        await play(interaction, lambda game: editing.draw(game, kind, area))

    @app_commands.command()
    async def hide(self, interaction: Interaction, area: Area) -> None:
        """GM: keep part of the map from the players

        Args:
            area: Such as C4-F9, or all
        """
        await play(interaction, lambda game: editing.hide(game, area))

    @app_commands.command()
    async def reveal(self, interaction: Interaction, what: Hidden) -> None:
        """GM: show the players part of the map, or a hidden NPC

        Args:
            what: An area such as C4-F9, all, or codenames
        """
        await play(interaction, lambda game: editing.reveal(game, what))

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

    @app_commands.command()
    async def off(self, interaction: Interaction) -> None:
        """GM: put the map away, and play on without it"""
        await play(interaction, editing.put_away)


def _backdrop(upload: File, rows: list[str] | None, columns: int | None) -> tuple[list[str], File]:
    from bot.pictures import maps  # Pillow is loaded on first use

    return maps.backdrop(upload, rows, columns)
