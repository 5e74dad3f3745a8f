"""Running an action for the person behind an interaction."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeAlias, TypeVar

import discord

from bot.app import Spymaster
from bot.engine.directory import Listing
from bot.post import rooms
from bot.post.render import Address
from bot.rules.kernel.copies import replace
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.game import Cause, Game
from bot.rules.kernel.notices import Form, Notice, Reply, for_agent
from cogs.kit import typed

Interaction: TypeAlias = discord.Interaction[Spymaster]
T = TypeVar("T")
_WORKERS = ThreadPoolExecutor(max_workers=2)


async def slowly(work: Callable[[], T]) -> T:
    """In a worker thread. They are few, so that a rush of heavy requests leaves time for play."""
    return await asyncio.get_running_loop().run_in_executor(_WORKERS, work)


def for_their_agent(action: Callable[[Game], Reply], game: Game) -> Reply:
    """The reply's controls go on acting for the agent who acted."""

    def agent_id() -> str:
        return game.agent.id if game.agent and (game.is_gm or game.plays_several) else ""

    try:
        reply = action(game)
    except Refusal as refusal:
        refusal.screen = refusal.screen and for_agent(refusal.screen, agent_id())
        raise
    if not agent_id():
        return reply
    if isinstance(reply, Form):
        return replace(reply, acting_as=agent_id())
    return for_agent(reply, agent_id()) if isinstance(reply, Notice) else reply


async def act(
    interaction: Interaction, action: Callable[[Game], T], listing: Listing, **cause: Any
) -> T:
    """Run an action for this person, and return whatever it returns."""

    def noting_who_acts(game: Game) -> T:
        try:
            return action(game)
        finally:  # a refusal says it too
            if game.agent and game.plays_several:
                interaction.extras[typed.ACTING] = game.agent.codename

    whole = replace(cause_of(interaction), **_privacy(interaction, listing), **cause)
    return await interaction.client.engine.act(listing.id, whole, noting_who_acts)


def _privacy(interaction: Interaction, listing: Listing) -> dict[str, Any]:
    if listing.solo:  # its table is wherever its player is
        return {"channel_id": listing.table_id, "parent_id": None}
    room = interaction.channel
    is_private = not isinstance(room, rooms.Place) or rooms.is_private(room, listing)
    is_for_play = is_private and isinstance(room, rooms.Place) and rooms.is_for_play(room, listing)
    return {
        "in_private": is_private and bool(interaction.command or typed.relayed(interaction)),
        "private_room": interaction.channel_id if is_for_play else None,
    }


def cause_of(interaction: Interaction) -> Cause:
    command, pressed = typed.relayed(interaction), typed.pressed(interaction)
    name, detail = typed.describe(interaction)
    address = Address.parse(typed.custom_id(interaction))
    return Cause(
        name,
        detail,
        user_id=interaction.user.id,
        source=interaction.extras.get(typed.RETRY, interaction.id),
        agreed=typed.AGREED in interaction.extras,
        meant=interaction.extras.get(typed.MEANT, ()),
        seen=address.call.seen if address else "",
        channel_id=interaction.channel_id if interaction.guild_id else None,
        parent_id=typed.parent_id(interaction),
        signs=True,
        from_letter=bool(pressed and not (interaction.guild_id or pressed.flags.ephemeral)),
        time_zone=interaction.client.people[interaction.user.id].time_zone,
        acting_as=command.acting_as if command else interaction.namespace.acting_as or "",
    )
