"""The options and the work that `/aa`, `/ka` and `/minister` have in common."""

from collections.abc import Iterable
from contextlib import suppress
from functools import partial
from typing import TypeAlias

import discord
from discord.app_commands import Range, Transform

from bot.api import Interaction, Listing, Reply, Suggest, act, answer, arguments, finding
from bot.api import in_campaign, rooms, run_rule
from bot.rules.clandestine.attacks import launch
from bot.rules.clandestine.attacks.launch import Plan
from bot.rules.clandestine.contracting import hiring
from bot.rules.clandestine.protections import presence
from bot.rules.clandestine.protections.rooms import forum_here
from bot.rules.clandestine.rolls import enhancers, odds
from bot.rules.clandestine.tables import ClandestineTables, Kind
from cogs.clandestine import history

KEY = "clandestine"
Someone: TypeAlias = Transform[str | None, Suggest(lambda game, _: arguments.others(game))]
Assassin: TypeAlias = Transform[str | None, Suggest(lambda game, _: hiring.for_hire(game))]
ENHANCERS = Suggest(
    lambda game, _: enhancers.known(game), outside=lambda: ClandestineTables.shipped().enhancers
)
AnyEnhancer: TypeAlias = Transform[str | None, ENHANCERS]
Statement: TypeAlias = Range[str, 1, 1000]
Terms: TypeAlias = Range[str, 1, 900]
Sides: TypeAlias = Range[int, 20, 100]
Page: TypeAlias = Range[int, 1, 9999]
Words: TypeAlias = Range[str, 1, 100]


def numbers(kind: Kind) -> Suggest:
    mock = [("MW: a mock war", "MW")] if kind == "aa" else []
    return Suggest(
        lambda game, _: [
            *(
                (f"{c.number} on {game.name_of(c.target)}", c.number)
                for c in launch.approved(game, kind)
            ),
            *mock,
        ]
    )


def given(*codenames: str | None) -> list[str]:
    return [codename for codename in codenames if codename]


async def admitted(room: object, user_ids: Iterable[int]) -> set[int]:
    """Those of these people who can open the room."""
    if not isinstance(room, discord.abc.GuildChannel | discord.Thread):
        return set()
    with suppress(discord.Forbidden, discord.NotFound):
        return await rooms.readers(room, user_ids)
    return set()


async def attempt(
    interaction: Interaction,
    kind: Kind,
    target: str | None,
    number: str | None,
    statement: str | None,
    partners: list[str],
) -> None:
    async def work(listing: Listing) -> Reply:
        players = await admitted(interaction.channel, listing.players)
        since, forum_id = await act(
            interaction, lambda game: (presence.counts_from(game), forum_here(game)), listing
        )
        speakers = None
        if since:
            speakers = await history.posters(
                interaction.client, interaction.channel, since, forum_id
            )
        plan = Plan(kind, target, number, statement, partners, players, speakers)
        return await run_rule(interaction, partial(launch.attempt, plan=plan), listing)

    await in_campaign(interaction, work)


async def show_odds(
    interaction: Interaction,
    kind: Kind,
    sides: int,
    target: str,
    own: str | None,
    theirs: str | None,
) -> None:
    """By the campaign's tables for its members, and by the shipped ones for anyone else."""
    show = partial(odds.show, kind=kind, sides=sides, target=target, own=own, theirs=theirs)

    async def work() -> Reply:
        listing = finding.sole_campaign(interaction)
        if listing and interaction.user.id in listing.members:
            return await act(interaction, show, listing)
        return show(None)

    await answer(interaction, work())
