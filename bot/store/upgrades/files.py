"""Stored files are cleaned as new ones are, and the messages that carry them are drawn again.

A file keeps its digest as its key, so that nothing which mentions it has to change.
"""

import base64
import json
import re
import secrets
from sqlite3 import Connection

from bot import cleaning

_INLINE_PICTURE = re.compile(rb"(data:image/\w+;base64,)([\w+/=]+)")


def convert(store: Connection, campaign_id: str) -> None:
    which, changed = "campaign_id = ? AND digest = ?", set()
    keys = store.execute(
        "SELECT campaign_id, digest FROM file WHERE campaign_id = ?", (campaign_id,)
    )
    for key in keys.fetchall():
        ((data,),) = store.execute(f"SELECT data FROM file WHERE {which}", key)
        if (clean := _cleaned(data)) != data:
            store.execute(f"UPDATE file SET data = ? WHERE {which}", (clean, *key))
            changed.add(key[1])
    if changed:
        _redraw(store, campaign_id, changed)


def _cleaned(data: bytes) -> bytes:
    def inline(found: re.Match[bytes]) -> bytes:
        picture = base64.b64decode(found[2])
        return found[1] + base64.b64encode(cleaning.cleaned(picture) or picture)

    is_page = data[:15].lower() == b"<!doctype html>"  # a published debrief
    return _INLINE_PICTURE.sub(inline, data) if is_page else cleaning.cleaned(data) or data


def _redraw(store: Connection, campaign_id: str, digests: set[str]) -> None:
    posted = store.execute(
        "SELECT destination, message_id, body FROM letter "
        "WHERE campaign_id = ? AND message_id AND instr(body, '\"digest\"')",
        (campaign_id,),
    )
    orders = {}
    for destination, message_id, body in posted:
        letter = json.loads(body)
        if any(file["digest"] in digests for file in letter["notice"]["files"]):
            order = {key: letter[key] for key in ("campaign_id", "destination", "at")}
            order |= {"notice": {}, "reference": secrets.token_hex(4), "rewrites": message_id}
            orders[destination, message_id] = campaign_id, destination, json.dumps(order)
    store.executemany(
        "INSERT INTO letter (campaign_id, entry, destination, card, body, state, void) "
        "VALUES (?, 0, ?, '', ?, 'waiting', 1)",
        orders.values(),
    )
