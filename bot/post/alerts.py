"""A DM about the bot itself. It is no letter, since the store may be what has failed."""

import logging

import aiohttp
import discord

log = logging.getLogger(__name__)


async def send(client: discord.Client, user_id: int | None, text: str) -> bool:
    """With no ID it goes to the application's owner. False if it is worth trying again."""
    try:
        dms = await client.create_dm(discord.Object(user_id or await _owner_id(client)))
        await dms.send(f"⚠️ {text}")
    except (discord.HTTPException, aiohttp.ClientError, OSError) as error:
        log.warning("An alert could not be sent: %s", error)
        return isinstance(error, discord.Forbidden | discord.NotFound)
    return True


async def _owner_id(client: discord.Client) -> int:
    application = client.application or await client.application_info()
    return (application.team and application.team.owner_id) or application.owner.id
