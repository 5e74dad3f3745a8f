"""What releases 1 and 2 stored, converted once. Nothing else knows that it was ever different.

The migration of a database and the import of an older export both run `convert`. It works on
the rows as plain JSON, until today's models can load them.
"""

from sqlite3 import Connection

from bot.rules.registry import RULESETS
from bot.store.upgrades import authors, files, private_fields, shapes


def convert(store: Connection, campaign_id: str) -> None:
    RULESETS.load_all()
    shapes.convert(store, campaign_id)
    authors.convert(store, campaign_id)
    private_fields.convert(store, campaign_id)
    files.convert(store, campaign_id)
