"""Copies of the database: making and checking one, restoring one, and those that the bot keeps."""

import glob
import json
import os
import shutil
import sqlite3
from collections.abc import Sequence
from contextlib import closing, suppress
from dataclasses import asdict, dataclass
from datetime import UTC, datetime
from pathlib import Path

from bot.store.errors import StoreError

KEPT = 7
RESTORED = 1  # SQLite's `user_version` in a backup, until a bot has started on it
TIME_LABEL = "%Y%m%d-%H%M%S"
ANY_TIME = f"{'[0-9]' * 8}-{'[0-9]' * 6}"
_SPARE_BYTES = 50 * 2**20  # a backup leaves play this much of the disk


@dataclass(frozen=True)
class Erasing:
    id: str
    campaign_id: str
    person: str = ""  # a keyed hash of their ID; none if the whole campaign was deleted
    keeps_names: bool = False


class Backups:
    """The bot's own, and the list of erasings, which no restore may take back."""

    def __init__(self, database: Path, folder: Path | None = None) -> None:
        self._database = database
        self.folder = folder or database.parent / "backups"
        name = f"{database.name}.erasings"
        self._lists = (database.with_name(name), self.folder / name)  # either may be lost

    def all(self) -> list[Path]:
        """Newest first."""
        pattern = f"{glob.escape(self._database.stem)}-{ANY_TIME}-*.db"
        return sorted(self.folder.glob(pattern), reverse=True)

    def last_made(self) -> datetime | None:
        for path in self.all():
            label = path.stem.removeprefix(f"{self._database.stem}-").rpartition("-")[0]
            return datetime.strptime(label, TIME_LABEL).replace(tzinfo=UTC)
        return None

    def check_not_lost(self, backups: Sequence[Path] | None = None) -> None:
        """Refuse a database with no campaign, while a backup has one that nobody deleted."""
        if _campaigns_in(self._database):
            return
        deleted = {each.campaign_id for each in self.erasings() if not each.person}
        for path in self.all() if backups is None else backups:
            if _campaigns_in(path) - deleted:
                raise StoreError(
                    f"The database {self._database} is missing, empty or damaged, and a backup "
                    f'has its campaigns: run spymaster restore "{path}", or move the backups '
                    "away to start afresh."
                )

    def make(self, now: datetime, why: str) -> Path:
        """The oldest goes only once the new one has been opened and checked."""
        self.check_not_lost()
        target = self.folder / f"{self._database.stem}-{now:{TIME_LABEL}}-{why}.db"
        unchecked = self.folder / f"{self._database.name}.partial"
        try:
            self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            _remove(unchecked)
            if shutil.disk_usage(self.folder).free < self._database.stat().st_size + _SPARE_BYTES:
                raise StoreError(f"There is no room for a backup in {self.folder}.")
            copy(self._database, unchecked)
            unchecked.replace(target)
            for old in [each for each in self.all() if each != target][KEPT - 1 :]:
                _remove(old)
        except OSError as error:
            raise StoreError(
                f"No backup can be made in {self.folder}: {error.strerror}."
            ) from error
        return target

    def erasings(self) -> list[Erasing]:
        found: dict[Erasing, None] = {}
        for path in filter(Path.is_file, self._lists):
            for line in path.read_bytes().splitlines():
                with suppress(ValueError, TypeError):  # a crash may have cut a line short
                    found[Erasing(**json.loads(line))] = None
        return list(found)

    def note(self, erasing: Erasing) -> None:
        """On disk before it returns. The backups' folder may be away, and a backup will say so."""
        beside_database, beside_backups = self._lists
        try:
            _append(beside_database, erasing)
        except OSError as error:
            raise StoreError(f"{beside_database} cannot be written: {error.strerror}.") from error
        with suppress(OSError):
            _append(beside_backups, erasing)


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
            new.execute("PRAGMA journal_mode = DELETE")  # so that it is one file
            new.execute(f"PRAGMA user_version = {RESTORED}")  # however it is later put in place
        with closing(sqlite3.connect(target)) as new:
            new.execute("SELECT version_num FROM alembic_version")
            if new.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
                raise sqlite3.DatabaseError("it is damaged")
    except sqlite3.Error as error:
        _remove(target)
        raise StoreError(f"{source} cannot be copied as a Spymaster database: {error}.") from error


def restore(backup: Path, database: Path, label: str) -> Path | None:
    """Put a backup in the database's place. Returns where the old database went, if any."""
    incoming = database.with_name(f"{database.name}.incoming-{label}")
    copy(backup, incoming)
    return put_in_place(incoming, database, label)


def put_in_place(incoming: Path, database: Path, label: str) -> Path | None:
    aside = database.with_name(f"{database.name}.before-{label}")
    for suffix in ("", "-wal", "-shm"):  # a stale log would be replayed into the new file
        if (old := Path(f"{database}{suffix}")).exists():
            old.rename(f"{aside}{suffix}")
    incoming.rename(database)
    return aside if aside.exists() else None


def _campaigns_in(path: Path) -> set[str]:
    if not (path.is_file() and path.stat().st_size):  # opening an empty one would delete its log
        return set()
    try:
        with closing(sqlite3.connect(path)) as store:
            return {key for (key,) in store.execute("SELECT id FROM campaign")}
    except sqlite3.Error as error:
        if error.sqlite_errorname.startswith(("SQLITE_BUSY", "SQLITE_LOCKED")):
            return {"unknown"}  # another program has it, which opening it will say
        return set()


def _append(path: Path, erasing: Erasing) -> None:
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    path.touch(mode=0o600)
    with path.open("a", encoding="utf-8") as file:
        file.write(f"\n{json.dumps(asdict(erasing))}")
        file.flush()
        os.fsync(file.fileno())


def _remove(database: Path) -> None:
    for suffix in ("", "-wal", "-shm", "-journal"):
        Path(f"{database}{suffix}").unlink(missing_ok=True)
