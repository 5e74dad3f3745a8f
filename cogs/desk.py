"""`/gm desk`."""

from dataclasses import replace
from functools import partial

from bot.engine import sent
from bot.engine.directory import Listing
from bot.history.steps import text_of
from bot.pictures import ties
from bot.post.render import Address
from bot.rules.features.waiting import desk
from bot.rules.kernel.game import Game
from bot.rules.kernel.notices import Notice, Reply, Slow
from bot.rules.kernel.text import shorten
from bot.upkeep import CANNOT_SAVE
from cogs.kit import typed
from cogs.kit.answering import Interaction
from cogs.kit.play import act, in_its_campaign

_LONGEST_RECEIPT = 500


@in_its_campaign(desk.REFRESH)
@in_its_campaign(desk.FOCUS)
async def show(interaction: Interaction, listing: Listing) -> Reply:
    return await _screen(interaction, listing, (await typed.filled(interaction)).text())


@in_its_campaign(desk.OPEN)
async def _open(interaction: Interaction, listing: Listing, focus: str) -> Reply:
    return await _screen(interaction, listing, focus)


async def moved_on(interaction: Interaction, listing: Listing, reply: Reply) -> Reply:
    """A press on the desk turns it to the next item, unless its answer asks for something."""
    rows = interaction.message.components if interaction.message else []
    ids = (getattr(each, "custom_id", "") for row in rows for each in getattr(row, "children", ()))
    is_on_desk = str(Address(listing.id, "", desk.REFRESH)) in ids
    is_finished = reply is None or (
        isinstance(reply, Notice) and not (reply.controls or reply.files)
    )
    if not (is_on_desk and is_finished):
        return reply
    done = text_of(reply) if isinstance(reply, Notice) else "Done."
    return await _screen(interaction, listing, "", f"✔️ {shorten(done, _LONGEST_RECEIPT)}")


async def _screen(interaction: Interaction, listing: Listing, focus: str, done: str = "") -> Reply:
    bot = interaction.client
    counts = await sent.undelivered(bot.database, listing.id)
    if done:  # that press's own messages are only just setting out
        counts = {place: n for place, n in counts.items() if bot.outbox.is_failing(place)}

    def look(game: Game) -> Reply:
        screen = desk.show(game, counts, focus)
        if bot.database.failure:
            screen = replace(screen, text=f"⚠️ {CANNOT_SAVE}")
        screen = replace(screen, text=f"{done}\n\n{screen.text}".strip())
        arrows = game.rules.ties(game)
        return Slow(partial(ties.illustrate, screen, arrows)) if arrows else screen

    return await act(interaction, look, listing)
