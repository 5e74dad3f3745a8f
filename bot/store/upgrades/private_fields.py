"""What was typed with a field that promised privacy is marked as confided, wherever it stands."""

import json
import re
from sqlite3 import Connection

from bot.rules.kernel.authors import PASSAGE, entries_in, signed, unsigned
from bot.rules.kernel.campaign import CONFIDED

_FIELD = re.compile("^(reason|trigger):", re.MULTILINE)
_TEXTS = (("journal", "detail"), ("journal", "changes"), ("letter", "body"), ("entity", "body"))


def convert(store: Connection, campaign_id: str) -> None:
    entries = "SELECT number, detail, topics FROM journal WHERE campaign_id = ?"
    private = {
        number: json.dumps(sorted({*json.loads(topics), CONFIDED}))
        for number, detail, topics in store.execute(entries, (campaign_id,))
        if _FIELD.search(unsigned(detail))
    }
    store.executemany(
        "UPDATE journal SET topics = ? WHERE campaign_id = ? AND number = ?",
        ((topics, campaign_id, number) for number, topics in private.items()),
    )

    def marked(passage: re.Match[str]) -> str:
        (entry,) = entries_in(passage[0])
        return signed(passage[2], entry, confided=True) if entry in private else passage[0]

    store.create_function("confide", 1, lambda text: PASSAGE.sub(marked, text))
    for table, column in _TEXTS if private else ():
        changed = f"campaign_id = ? AND {column} != confide({column})"
        store.execute(
            f"UPDATE {table} SET {column} = confide({column}) WHERE {changed}", (campaign_id,)
        )
