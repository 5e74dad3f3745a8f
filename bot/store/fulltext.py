"""A campaign's own full-text tables. Erasing drops them whole, which leaves no trace of a word."""

from collections.abc import Iterable
from functools import lru_cache

from sqlalchemy import text

_TRIGRAMS = "tokenize='trigram case_sensitive 1'"


class FullText:
    """`log` only knows which trigrams an entry has. `books` finds any piece of a text exactly."""

    def __init__(self, campaign_id: str) -> None:
        log, books = (f"{name}_{campaign_id.encode().hex()}" for name in ("log", "books"))
        self.create = (
            text(
                f"CREATE VIRTUAL TABLE {log} USING "
                f"fts5(words, content='', detail=none, columnsize=0, {_TRIGRAMS})"
            ),
            text(f"CREATE VIRTUAL TABLE {books} USING fts5(words, id UNINDEXED, {_TRIGRAMS})"),
        )
        self.drop = tuple(text(f"DROP TABLE IF EXISTS {name}") for name in (log, books))
        self.add_entry = text(f"INSERT INTO {log} (rowid, words) VALUES (:number, :words)")
        self.entries = text(
            f"SELECT rowid FROM {log} WHERE {log} MATCH :query AND rowid < :before "
            "ORDER BY rowid DESC LIMIT :most"
        )
        self.save_book = text(
            f"INSERT OR REPLACE INTO {books} (rowid, words, id) VALUES (:order, :words, :id)"
        )
        self.count_books = text(f"SELECT count(*) FROM {books} WHERE {books} MATCH :query")
        self.books = text(
            f"SELECT id FROM {books} WHERE {books} MATCH :query "
            "ORDER BY rowid DESC LIMIT :most OFFSET :skip"
        )


@lru_cache(maxsize=200)
def of(campaign_id: str) -> FullText:
    return FullText(campaign_id)


def having(every: Iterable[str], *one_of_each: Iterable[str]) -> str:
    """A query for texts with all of the first pieces, and one at least from each other group."""
    groups = [*([piece] for piece in every), *one_of_each]
    return " AND ".join(f"({' OR '.join(map(_quoted, group))})" for group in groups)


def _quoted(piece: str) -> str:
    return '"' + piece.replace('"', '""') + '"'
