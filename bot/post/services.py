"""What all couriers share."""

from dataclasses import dataclass, field

import discord
from cachetools import LRUCache

from bot.engine.engine import Engine
from bot.post.presses import Press
from bot.post.wakeups import Wakeups
from bot.post.wording import Links
from bot.store.people import People


@dataclass(frozen=True)
class Services:
    client: discord.Client
    engine: Engine
    people: People
    wakeups: Wakeups
    links: Links = field(default_factory=Links)
    webhooks: dict[int, discord.Webhook] = field(default_factory=dict)  # by channel
    presses: LRUCache[int, Press] = field(default_factory=lambda: LRUCache(500))  # by message

    async def dm_channel(self, user_id: int) -> discord.PartialMessageable:
        channel_id = self.people[user_id].dm_channel_id
        if channel_id is None:
            channel_id = (await self.client.create_dm(discord.Object(user_id))).id
            await self.people.update(user_id, dm_channel_id=channel_id)
        return self.client.get_partial_messageable(channel_id, type=discord.ChannelType.private)
