"""An older export's rows, converted in a nameless database of their own."""

import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing
from typing import Any, TypeAlias

from sqlalchemy.dialects import sqlite
from sqlalchemy.schema import CreateTable
from sqlmodel import SQLModel

from bot.store import tables, upgrades  # noqa: F401  # the tables fill the metadata

Row: TypeAlias = tuple[str, dict[str, Any]]  # with its table's name
_TABLES = ("journal", "entity", "letter", "file")


def converted(rows: Iterable[Row], campaign_id: str) -> Iterator[Row]:
    with closing(sqlite3.connect("", check_same_thread=False)) as store:
        for name in _TABLES:
            store.execute(
                str(CreateTable(SQLModel.metadata.tables[name]).compile(dialect=sqlite.dialect()))
            )
        for name, row in rows:
            columns, values = ", ".join(row), ", ".join(f":{column}" for column in row)
            store.execute(f"INSERT OR REPLACE INTO {name} ({columns}) VALUES ({values})", row)
        store.execute("CREATE INDEX by_entry ON letter (campaign_id, entry)")
        upgrades.convert(store, campaign_id)
        store.row_factory = sqlite3.Row
        for name in _TABLES:
            yield from ((name, dict(row)) for row in store.execute(f"SELECT * FROM {name}"))
