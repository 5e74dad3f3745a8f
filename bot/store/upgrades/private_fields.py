"""Entries in which someone filled in a field that promised privacy get the topic that says so."""

import json
import re
from sqlite3 import Connection

from bot.rules.kernel.authors import unsigned
from bot.rules.kernel.campaign import CONFIDED

_FIELD = re.compile("^(reason|trigger):", re.MULTILINE)


def convert(store: Connection, campaign_id: str) -> None:
    entries = "SELECT number, detail, topics FROM journal WHERE campaign_id = ?"
    marked = [
        (json.dumps(sorted({*json.loads(topics), CONFIDED})), campaign_id, number)
        for number, detail, topics in store.execute(entries, (campaign_id,))
        if _FIELD.search(unsigned(detail))
    ]
    store.executemany("UPDATE journal SET topics = ? WHERE campaign_id = ? AND number = ?", marked)
