"""Looks into the database from outside, as a host could."""

import json
import sqlite3
from contextlib import closing


def connected(stage):
    return closing(sqlite3.connect(stage.database))


def rows(stage, query, *values):
    with connected(stage) as connection:
        return connection.execute(query, values).fetchall()


def entities(stage, campaign_id):
    found = rows(stage, "SELECT kind, id, body FROM entity WHERE campaign_id = ?", campaign_id)
    return {(kind, key): json.loads(body) for kind, key, body in found}


def every_byte(stage):
    return b"".join(path.read_bytes() for path in stage.database.parent.glob("spymaster.db*"))


async def downloads(person):
    """The files in the bot's last answer, as (name, bytes)."""
    answers = filter(None, [person.last.response, *person.last.followups])
    return [(file.filename, await file.read()) for each in answers for file in each.attachments]
