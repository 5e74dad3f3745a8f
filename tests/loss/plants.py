"""Faults to plant in the bot, to show that the checks find them."""

import asyncio
import time

from bot.engine.engine import Engine
from bot.post import posting
from bot.store.database import Database
from cogs.dms import DirectMessages


async def _nothing(*_arguments):
    return []


def resend_unchecked():
    posting.find = _nothing


def slow_actions():
    act = Engine.act

    async def after_a_while(engine, campaign_id, cause, *rest):
        await asyncio.sleep(2.5 if cause.name == "/roll" else 0)
        return await act(engine, campaign_id, cause, *rest)

    Engine.act = after_a_while


def skip_missed_dms():
    DirectMessages._missed = _nothing


def answer_before_saving():
    commit = Database.commit

    async def commit_soon(database, writes):
        saving = asyncio.ensure_future(commit(database, writes))
        saving.add_done_callback(asyncio.Future.exception)
        await asyncio.wait([saving], timeout=0.01)

    Database.commit = commit_soon


def act_all_at_once():
    """Each action reads the campaign afresh, takes no lock, and writes over the others."""

    async def act(engine, campaign_id, cause, action, also=()):
        loaded = await engine._load(campaign_id)
        loaded.entries = time.monotonic_ns()  # or the journal's key would refuse the second
        return await engine._act(campaign_id, loaded, cause, action, also)

    Engine.act = act


PLANTS = {
    plant.__name__: plant
    for plant in (
        resend_unchecked,
        slow_actions,
        skip_missed_dms,
        answer_before_saving,
        act_all_at_once,
    )
}
