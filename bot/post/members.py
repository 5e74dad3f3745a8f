"""Looking up a server's members by ID. Discord limits the full list, and may never send it."""

from collections.abc import Iterable
from weakref import WeakKeyDictionary

import discord

__all__ = ["find", "load"]
_MOST_AT_ONCE = 100
# Whom each client has asked for in vain. Discord announces a return, which fills the cache.
_absent: WeakKeyDictionary[discord.Client, set[tuple[int, int]]] = WeakKeyDictionary()


async def load(client: discord.Client, guild: discord.Guild, user_ids: Iterable[int]) -> None:
    """Afterwards `get_member` finds those who are in the server. It may raise `TimeoutError`."""
    absent = _absent.setdefault(client, set())
    wanted = [each for each in user_ids if (guild.id, each) not in absent]
    await fetch(guild, wanted)
    absent.update((guild.id, each) for each in wanted if not guild.get_member(each))


async def fetch(guild: discord.Guild, user_ids: Iterable[int]) -> None:
    unknown = sorted({each for each in user_ids if not guild.get_member(each)})
    for some in discord.utils.as_chunks(unknown, _MOST_AT_ONCE):
        try:
            await guild.query_members(user_ids=some, limit=_MOST_AT_ONCE)
        except ConnectionError as error:  # the gateway has just dropped, so no answer will come
            raise TimeoutError from error
        # A new gateway session replaces each server's object, and answers open lookups with nobody.
        if guild._state._get_guild(guild.id) is not guild:
            raise TimeoutError


async def find(client: discord.Client, guild_id: int, user_id: int) -> discord.Member | None:
    guild = client.get_guild(guild_id)
    if guild:
        await load(client, guild, [user_id])
    return guild.get_member(user_id) if guild else None


def is_timed_out(client: discord.Client, guild_id: int, user_id: int) -> bool:
    """A campaign's people are looked up at the start and as they join, so the cache knows."""
    member = (guild := client.get_guild(guild_id)) and guild.get_member(user_id)
    return bool(member and member.is_timed_out())


def doubt(client: discord.Client) -> None:
    """Events may have been missed, so whoever was absent may be back."""
    _absent.pop(client, None)
