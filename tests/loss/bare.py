"""What the bot is timed against: discord.py alone, with no rules and no store.

It answers each press, and then posts once in each channel that the button's id names.
"""

import asyncio
import sys
from contextlib import asynccontextmanager, suppress

import discord

from tests.loss.campaign import PRESS
from tests.loss.host import environment, until
from tests.loss.launch import keep_to
from tests.loss.stand_in.server import TOKEN, StandIn

ONE_WAY = 0.05  # seconds between a bot and Discord


@asynccontextmanager
async def running():
    """A stand-in of its own, with the bare bot connected to it."""
    async with StandIn.open() as stand_in:
        process = await asyncio.create_subprocess_exec(
            sys.executable, "-m", __name__, str(stand_in.port), env=environment()
        )
        try:
            assert await until(stand_in.gateway.connected.is_set)
            yield stand_in
        finally:
            process.kill()
            await process.wait()


def press(world, account, *channels):
    data = {"component_type": 2, "custom_id": " ".join(each["id"] for each in channels)}
    return world.interact(account, world.dms[account["id"]], PRESS, data)


class Bare(discord.Client):
    async def on_interaction(self, interaction):
        await interaction.response.send_message("Done.", ephemeral=True)
        channels = interaction.data["custom_id"].split()
        await asyncio.gather(*(self._post(int(each), interaction.id) for each in channels))

    async def _post(self, channel_id, words):
        with suppress(discord.HTTPException):  # discord.py gives up after five answers of 429
            await self.get_partial_messageable(channel_id).send(words)


if __name__ == "__main__":
    keep_to(int(sys.argv[1]))
    Bare(intents=discord.Intents(guilds=True)).run(TOKEN, log_level="ERROR")
