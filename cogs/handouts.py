"""`/handout`, and the picture of a handout's way."""

from dataclasses import replace

from bot.pictures import ties
from bot.rules.features.handouts import folder, trace
from bot.rules.features.handouts.models import Handout
from bot.rules.kernel.calls import button
from bot.rules.kernel.game import Game
from bot.rules.kernel.moves import move
from bot.rules.kernel.notices import Notice, Reply, Slow
from cogs.kit.base import GroupCog


class Handouts(GroupCog, group_name="handout", group_description="Papers, pictures and things"):
    pass


@move("handout trace", by="gm", when=folder.every)
def _trace_by_title(game: Game, handout: folder.Titled) -> Reply:
    """Draw how a handout travelled, and who forged it

    title: Which one
    """
    return _traced(game, handout.id)


@button(trace.TRACE)
def _traced(game: Game, handout_id: str) -> Reply:
    game.require_gm("trace a handout")
    notice, arrows = trace.show(game, game.need(Handout, handout_id))

    def drawn() -> Notice:
        picture = ties.draw([], arrows)
        return replace(notice, files=[picture], picture=picture.name)

    return Slow(drawn) if arrows else notice
