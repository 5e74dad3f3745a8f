"""The answer to `/topsecret odds`, which needs no campaign."""

from collections.abc import Callable
from functools import partial

from bot.api import Game, Interaction, Notice, Slow, act, chart, finding
from bot.rules.topsecret.rolls.odds import TRACK, Query


async def work_out(interaction: Interaction, read: Callable[[Game | None], Query]) -> Slow:
    listing = finding.sole_campaign(interaction)
    if listing and interaction.user.id in listing.members:
        return Slow(partial(_with_chart, await act(interaction, read, listing)))
    return Slow(partial(_with_chart, read(None)))


def _with_chart(query: Query) -> Notice:
    picture = chart.chances("odds.png", "Tension", TRACK, query.over_the_track(), query.target)
    title = f"{query.title} against {query.target}"
    return Notice(query.answer(), title, files=[picture], picture=picture.name)
