"""Copying the database whole, with SQLite's own online backup."""

import sqlite3
from contextlib import closing
from pathlib import Path

from bot.store.database import RESTORED, StoreError


def copy(source: Path, target: Path) -> None:
    """A consistent copy in a new private file, even while the bot writes to the source."""
    if not source.is_file():
        raise StoreError(f"There is no database at {source}.")
    try:
        target.touch(mode=0o600, exist_ok=False)
    except OSError as error:
        raise StoreError(f"{target} cannot be created: {error.strerror}.") from error
    try:
        with closing(sqlite3.connect(source)) as original, closing(sqlite3.connect(target)) as new:
            original.backup(new)
            new.execute("SELECT version_num FROM alembic_version")
            new.execute(f"PRAGMA user_version = {RESTORED}")  # however it is later put in place
            if new.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
                raise sqlite3.DatabaseError("it is damaged")
    except sqlite3.Error as error:
        target.unlink()
        raise StoreError(f"{source} cannot be copied as a Spymaster database: {error}.") from error


def restore(backup: Path, database: Path, label: str) -> Path | None:
    """Put a backup in the database's place. Returns where the old database went, if any."""
    incoming = database.with_name(f"{database.name}.incoming-{label}")
    copy(backup, incoming)
    aside = database.with_name(f"{database.name}.before-{label}")
    for suffix in ("", "-wal", "-shm"):  # a stale log would be replayed into the restored file
        if (old := Path(f"{database}{suffix}")).exists():
            old.rename(f"{aside}{suffix}")
    incoming.rename(database)
    return aside if aside.exists() else None
