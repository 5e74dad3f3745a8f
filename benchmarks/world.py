"""Crosses campaigns in a real engine and store, with no Discord in front."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from datetime import UTC, datetime, timedelta
from functools import partial
from itertools import count
from pathlib import Path
from typing import Any

from bot.engine.engine import Engine
from bot.history import recalling
from bot.history.index import Indexer
from bot.rules.crosses.sheet import SpySheet
from bot.rules.features.gm import lifecycle
from bot.rules.features.mail import writing
from bot.rules.features.people import roster
from bot.rules.kernel.campaign import Campaign
from bot.rules.kernel.chance import fair_draw
from bot.rules.kernel.game import Cause, Game
from bot.rules.kernel.memory import Backlog, News, Query, Recall
from bot.store.database import Database

TEXT = "The courier takes the night ferry. Bring the second key, and come alone."
_START = datetime(2026, 1, 1, tzinfo=UTC)
_ids = count(time.time_ns())  # new in each process, since several may share a database


def bare_engine(database: Database, clock: Callable[[], datetime]) -> Engine:
    async def look_up(campaign_id: str, query: Query[Any]) -> Any:
        if isinstance(query, Recall | News):
            return await recalling.answer(engine, campaign_id, query)
        return Backlog()

    engine = Engine(database, clock, fair_draw)
    engine.look_up = look_up
    return engine


class World:
    def __init__(self, database: Database) -> None:
        seconds = count(step=3)  # keeps every sender under the flood limit
        self.engine = bare_engine(database, lambda: _START + timedelta(seconds=next(seconds)))
        self.indexer = Indexer(self.engine)
        self.engine.on_entry = self.indexer.notice
        self.players: dict[str, list[int]] = {}
        self.addressee = "Agent 1"

    @classmethod
    @asynccontextmanager
    async def open(cls, path: Path) -> AsyncIterator["World"]:
        database = Database(path)
        await database.open()
        world = cls(database)
        try:
            yield world
        finally:
            await world.indexer.close()
            await database.close()

    async def found(self, campaigns: int, agents: int) -> list[str]:
        return await asyncio.gather(*(self._found_one(agents) for _ in range(campaigns)))

    async def send_mail(self, campaign_id: str) -> None:
        """What `/mail` does: a mail record, a journal entry, a DM and the GM's copy."""
        cause = Cause("/mail", TEXT, self.players[campaign_id][0], next(_ids), signs=True)
        await self.engine.act(campaign_id, cause, lambda g: writing.write(g, self.addressee, TEXT))

    async def _found_one(self, agents: int) -> str:
        gm, table = next(_ids), next(_ids)
        campaign = Campaign(name="Bench", ruleset="crosses", guild_id=1, table_id=table, gms=[gm])
        begin = partial(lifecycle.begin, gm_channel_id=next(_ids))
        await self.engine.found(campaign, Cause("create", user_id=gm), begin)
        (listing,) = self.engine.directory.in_channel(table)
        self.players[listing.id] = [next(_ids) for _ in range(agents)]
        for number, user_id in enumerate(self.players[listing.id]):
            cause = Cause("join", user_id=user_id, guest=True)
            await self.engine.act(listing.id, cause, partial(_enlist, f"Agent {number}"))
        return listing.id


def _enlist(codename: str, game: Game) -> None:
    roster.join(game, codename)
    sheet = game.one(SpySheet, game.find_agent(codename).id)
    sheet.government, sheet.profession, sheet.approved = "british", "assassin", True
