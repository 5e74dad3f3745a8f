"""`/gm desk`."""

from dataclasses import replace
from functools import partial

from bot.engine import sent
from bot.engine.directory import Listing
from bot.pictures import ties
from bot.rules.features import desk
from bot.rules.kernel.game import Game
from bot.rules.kernel.notices import Notice, Reply, Slow
from bot.rules.kernel.ruleset import Tie
from cogs.kit import typed
from cogs.kit.answering import Interaction
from cogs.kit.play import act, in_its_campaign


@in_its_campaign(desk.REFRESH)
@in_its_campaign(desk.FOCUS)
async def show(interaction: Interaction, listing: Listing) -> Reply:
    counts = await sent.undelivered(interaction.client.database, listing.id)
    focus = (await typed.filled(interaction)).text()

    def look(game: Game) -> Reply:
        screen = desk.show(game, counts, focus)
        arrows = game.rules.ties(game)
        return Slow(partial(_with_picture, screen, arrows)) if arrows else screen

    return await act(interaction, look, listing)


def _with_picture(screen: Notice, arrows: list[Tie]) -> Notice:
    picture = ties.draw([], arrows)
    return replace(screen, files=[picture], picture=picture.name)
