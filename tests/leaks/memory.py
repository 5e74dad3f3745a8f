"""The real tables and statements on SQLite in memory, so that a game is quick to copy."""

import sqlite3
from contextlib import nullcontext
from itertools import count
from types import SimpleNamespace

from sqlalchemy import StaticPool, create_engine
from sqlmodel import SQLModel

from bot.engine.letters import LETTER
from bot.store import driver_sql, statements
from bot.store.database import Snapshot

_SCHEMAS = count(1000, 100)


class MemoryDatabase:
    def __init__(self):
        engine = create_engine(
            "sqlite://",
            isolation_level="AUTOCOMMIT",
            poolclass=StaticPool,
            # Any thread may collect it.
            connect_args={"check_same_thread": False, "detect_types": sqlite3.PARSE_DECLTYPES},
        )
        self._connection = engine.connect()
        self._sqlite = self._connection.connection.driver_connection
        SQLModel.metadata.create_all(self._connection)
        self._unwritten = []  # most games end before anything reads these
        self.on_letter = lambda letter: None
        self.commits, self.failure = 0, None
        self.backups = SimpleNamespace(note=lambda erasing: None)

    async def read(self, statement, **parameters):
        self._write()
        cursor = self._sqlite.cursor()
        cursor.row_factory = driver_sql.named_row
        return cursor.execute(*driver_sql.bound(statement, parameters)).fetchall()

    async def commit(self, writes):
        self.commits += 1
        self._unwritten += sorted(writes, key=lambda w: (w[0].is_delete, w[0].is_update))
        for statement, values in writes:
            if statement is statements.ADD_LETTER and values["state"] == "waiting":
                self.on_letter(LETTER.validate_json(values["body"]))

    def snapshot(self):
        self._write()
        return nullcontext(Snapshot(self._connection))

    async def shred(self):
        return True

    def save(self):
        self._write()
        return self._sqlite.serialize()

    def restore(self, saved):
        self._unwritten.clear()
        self._sqlite.deserialize(saved)
        # Or a cached statement would take this copy's tables for the last one's.
        self._sqlite.execute(f"PRAGMA schema_version = {next(_SCHEMAS)}")

    def _write(self):
        for statement, values in self._unwritten:
            self._sqlite.execute(*driver_sql.bound(statement, values))
        self._unwritten.clear()
