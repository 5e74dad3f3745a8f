"""Faults to plant in the bot, to show that the checks find them."""

import asyncio

from bot.post import posting
from bot.store.database import Database
from cogs.dms import DirectMessages


async def _nothing(*_arguments):
    return []


def resend_unchecked():
    posting.find = _nothing


def skip_missed_dms():
    DirectMessages._missed = _nothing


def answer_before_saving():
    commit = Database.commit

    async def commit_soon(database, writes):
        saving = asyncio.ensure_future(commit(database, writes))
        saving.add_done_callback(asyncio.Future.exception)
        await asyncio.wait([saving], timeout=0.01)

    Database.commit = commit_soon


PLANTS = {
    plant.__name__: plant for plant in (resend_unchecked, skip_missed_dms, answer_before_saving)
}
