"""The connection to SQLite. Commits that wait at the same time share one trip to the disk."""

import asyncio
import sqlite3
import sys
from collections import defaultdict, deque
from collections.abc import AsyncIterator, Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import AsyncExitStack, asynccontextmanager, closing, contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from typing import Any, TypeAlias, TypeVar

from sqlalchemy import (
    URL,
    Connection,
    CursorResult,
    Executable,
    NullPool,
    PoolProxiedConnection,
    create_engine,
    event,
    inspect,
    text,
)
from sqlalchemy.exc import DBAPIError
from sqlalchemy.ext.asyncio import create_async_engine
from sqlalchemy.util import greenlet_spawn
from sqlmodel import SQLModel

from bot.store import backup, driver_sql, tables  # noqa: F401  # the tables fill the metadata
from bot.store.backup import RESTORED, TIME_LABEL, Backups
from bot.store.errors import AlreadyStored, StoreError
from bot.store.pacing import paced

T = TypeVar("T")
Write: TypeAlias = tuple[Executable, dict[str, Any]]
REVISION = "0004"  # of the newest migration
_STORED_REVISION = text("SELECT version_num FROM alembic_version")
_TRIAL_WRITE = text("UPDATE alembic_version SET version_num = version_num")
_REVISION_TABLE = text("CREATE TABLE alembic_version (version_num VARCHAR(32) PRIMARY KEY)")
_READERS = 3
_SHRED_MILLISECONDS = 1500  # every commit waits meanwhile
_PRAGMAS = (
    "journal_mode=WAL",
    "synchronous=FULL",
    "fullfsync=ON",  # on macOS an ordinary sync stops at the drive's cache
    "secure_delete=ON",
)
# A commit for 100 campaigns touches about 1,000 pages, which would fill the default cache and log.
_WRITER_PRAGMAS = ("cache_size=1000", "wal_autocheckpoint=8000")
_READER_PRAGMAS = ("cache_size=200",)  # each commit empties a reader's cache anyway


@dataclass
class _Commit:
    writes: Sequence[Write]
    is_over: bool = False
    failure: Exception | None = None


class Snapshot:
    """The store as it was at the first read. For a worker thread: it blocks."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._results: list[CursorResult[Any]] = []

    def rows(self, statement: Executable, **parameters: Any) -> Iterator[Any]:
        """One at a time, however many there are."""
        self._results.append(result := self._connection.execute(statement, parameters))
        return paced(result)

    def close(self) -> None:
        """A query that is left half read would keep the snapshot open."""
        for result in self._results:
            result.close()


class Database:
    def __init__(self, path: Path, backups: Path | None = None) -> None:
        self.path = path
        self.backups = Backups(path, backups)
        self.failure: StoreError | None = None  # of the latest commit
        self.on_commit: Callable[[Sequence[Write]], None] = lambda writes: None
        self.on_rescue: Callable[[], None] = lambda: None
        self._file_id: int | None = None  # of the file that is open
        # Parameters hold secrets, so they stay out of tracebacks.
        options: dict[str, Any] = {"hide_parameters": True, "max_overflow": 0}
        self._reads = create_async_engine(
            URL.create("sqlite+aiosqlite", database=str(path)),
            pool_size=_READERS,
            pool_reset_on_return=None,
            connect_args={"detect_types": sqlite3.PARSE_DECLTYPES},
            **options,
        )
        # A whole transaction runs in one thread: a trip there for each statement costs more.
        self._writes = create_engine(
            URL.create("sqlite", database=str(path)), pool_size=1, **options
        )
        self._thread = ThreadPoolExecutor(max_workers=1)
        self._snapshots = create_engine(
            self._writes.url,
            poolclass=NullPool,
            hide_parameters=True,
            connect_args={"check_same_thread": False},
        )
        event.listen(self._writes, "connect", partial(_configure, _WRITER_PRAGMAS))
        for engine in (self._reads.sync_engine, self._snapshots):
            event.listen(engine, "connect", partial(_configure, _READER_PRAGMAS))
        self._may_read = asyncio.Semaphore(_READERS)
        self._idle: list[PoolProxiedConnection] = []  # lending one for each read costs too much
        self._waiting: deque[_Commit] = deque()
        self._may_write = asyncio.Lock()

    async def open(self) -> None:
        """Create the file if need be, for its owner alone, or back it up and migrate it."""
        await self._in_thread(self.backups.check_not_lost)
        if await self.is_outdated():
            await self._in_thread(partial(self.backups.make, datetime.now(UTC), "upgrade"))
        try:
            self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            if not self.path.exists():
                self.path.touch(mode=0o600)
            await self._transact(self._migrate)
            self._file_id = self.path.stat().st_ino
        except OSError as error:
            raise StoreError(
                f"The database {self.path} cannot be created: {error.strerror}."
            ) from error
        except DBAPIError as error:
            raise self._explained(error) from error

    async def is_outdated(self) -> bool:
        def stored() -> Any:
            with self._writes.connect() as connection:
                return connection.scalar(_STORED_REVISION)

        try:
            return self.path.exists() and bool(await self._in_thread(stored) < REVISION)
        except (DBAPIError, TypeError):  # opening it says what is wrong
            return False

    async def upgrade_apart(self) -> None:
        """In a process of its own, which takes Alembic's memory with it. It is all or nothing."""
        command = (sys.executable, "-m", "bot.store.migrations", self.path, self.backups.folder)
        await (await asyncio.create_subprocess_exec(*command)).wait()

    async def check(self) -> None:
        """Read the whole file, to find damage before play does."""
        ((verdict,),) = await self.read(text("PRAGMA quick_check(1)"))
        if verdict != "ok":
            raise StoreError(f"The database {self.path} is damaged: restore it from a backup.")

    async def shred(self) -> bool:
        """Deleted rows are zeroed in the file. This clears them from the write-ahead log too.

        It returns False if another program is reading, and so keeps the old pages alive.
        """

        def checkpoint() -> bool:
            with self._writes.connect() as connection:
                run = connection.exec_driver_sql
                usual = run("PRAGMA busy_timeout").scalar()
                run(f"PRAGMA busy_timeout={_SHRED_MILLISECONDS}")
                try:
                    return not run("PRAGMA wal_checkpoint(TRUNCATE)").scalar()
                finally:
                    run(f"PRAGMA busy_timeout={usual}")

        # In the writer's thread: before SQLite 3.51.3, a second one could corrupt the log.
        try:
            return await self._in_thread(checkpoint)
        except DBAPIError as error:
            raise self._explained(error) from error

    async def checkpoint(self) -> bool:
        """Make the file whole without its log. False if a reader has kept a part of it back."""

        def run() -> bool:
            with self._writes.connect() as connection:
                _, pages, moved = connection.exec_driver_sql("PRAGMA wal_checkpoint").one()
            return bool(pages == moved)

        try:
            return await self._in_thread(run)
        except DBAPIError as error:
            raise self._explained(error) from error

    async def keep_in_place(self) -> None:
        """A file that is deleted or moved lives on only while it is open, so it is written anew."""
        if not self._is_gone():
            return
        async with self._may_write, self._no_readers():
            if self._is_gone():
                saved = await self._in_thread(self._save_anew)
                await self._disconnect()  # first, or closing would delete the new file's log
                backup.put_in_place(saved, self.path, f"{datetime.now(UTC):{TIME_LABEL}}")
                await self._transact(self._migrate)
                self._file_id = self.path.stat().st_ino
                self.on_rescue()

    async def is_restored(self) -> bool:
        ((version,),) = await self.read(text("PRAGMA user_version"))
        return bool(version == RESTORED)

    async def settle_restore(self) -> None:
        await self.commit([(text("PRAGMA user_version = 0"), {})])

    async def close(self) -> None:
        async with self._may_write:
            await self._in_thread(self._write_waiting)
        await self.keep_in_place()
        async with self._no_readers():
            await self._disconnect()
        self._file_id = None

    async def read(self, statement: Executable, **parameters: Any) -> Sequence[Any]:
        """Its rows are named tuples."""
        sql, values = driver_sql.bound(statement, parameters)
        if not self._idle:  # a new connection goes by the file's name
            await self.keep_in_place()
        try:
            async with self._may_read:
                lent = self._idle.pop() if self._idle else await self._reads.raw_connection()
                try:
                    driver: Any = lent.driver_connection
                    driver.row_factory = driver_sql.named_row
                    return list(await driver.execute_fetchall(sql, values))
                finally:
                    self._idle.append(lent)
        except (DBAPIError, sqlite3.Error) as error:
            raise self._explained(error) from error

    @contextmanager
    def snapshot(self) -> Iterator[Snapshot]:
        """For long reading. Play goes on meanwhile."""
        try:
            with self._snapshots.connect() as connection:
                connection.exec_driver_sql("BEGIN")
                with closing(Snapshot(connection)) as snapshot:
                    yield snapshot
        except DBAPIError as error:
            raise self._explained(error) from error

    async def commit(self, writes: Sequence[Write]) -> None:
        """All or nothing, on disk before it returns. Inserts run first, and deletes last."""
        await self.keep_in_place()
        self._waiting.append(commit := _Commit(writes))
        try:
            async with self._may_write:
                if not commit.is_over:  # it may have gone with the one before
                    await self._in_thread(self._write_waiting)
        except asyncio.CancelledError:
            self._thread.submit(self._write_waiting)  # or it would wait for the next commit
            raise
        if not isinstance(commit.failure, AlreadyStored):
            self.failure = commit.failure if isinstance(commit.failure, StoreError) else None
            self.on_commit(writes)
        if commit.failure:
            raise commit.failure

    def _is_gone(self) -> bool:
        try:
            return self._file_id not in (None, self.path.stat().st_ino)
        except FileNotFoundError:
            return self._file_id is not None

    def _save_anew(self) -> Path:
        saved = self.path.with_name(f"{self.path.name}.rescued")
        try:
            saved.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            saved.touch(mode=0o600)
            with (
                closing(self._writes.raw_connection()) as lent,
                closing(sqlite3.connect(saved)) as new,
            ):
                driver: Any = lent.driver_connection
                driver.backup(new)
        except (OSError, sqlite3.Error) as error:
            raise StoreError(
                f"The database {self.path} is gone, and cannot be saved: {error}."
            ) from error
        return saved

    @asynccontextmanager
    async def _no_readers(self) -> AsyncIterator[None]:
        """Reads that are under way end first."""
        async with AsyncExitStack() as held:
            for _ in range(_READERS):
                await held.enter_async_context(self._may_read)
            yield

    async def _disconnect(self) -> None:
        while self._idle:
            await greenlet_spawn(self._idle.pop().close)
        await self._reads.dispose()
        self._writes.dispose()

    def _migrate(self, connection: Connection) -> None:
        is_new = not inspect(connection).has_table("alembic_version")
        if not is_new and connection.scalar(_STORED_REVISION) == REVISION:
            connection.execute(_TRIAL_WRITE)  # a file that can only be read passes all else
            return
        if is_new:
            SQLModel.metadata.create_all(connection)
            connection.execute(_REVISION_TABLE)
            connection.execute(text("INSERT INTO alembic_version VALUES (:new)"), {"new": REVISION})
            return
        # Alembic takes 12 MiB, so it is loaded only when it has work.
        from alembic import command, config, util

        settings = config.Config(attributes={"connection": connection})
        settings.set_main_option("script_location", "bot.store:migrations")
        try:
            command.upgrade(settings, "head")
        except util.CommandError as error:
            raise StoreError(
                f"The database {self.path} comes from a newer Spymaster: upgrade this one."
            ) from error

    def _write_waiting(self) -> None:
        if group := [self._waiting.popleft() for _ in range(len(self._waiting))]:
            self._write_group(group)
        for commit in group:
            commit.is_over = True

    def _write_group(self, group: list[_Commit]) -> None:
        try:
            self._write([write for commit in group for write in commit.writes])
        except Exception as error:
            if len(group) > 1:  # one bad commit must not take the others with it
                for commit in group:
                    self._write_group([commit])
            elif isinstance(error, sqlite3.Error):
                group[0].failure = self._explained(error)
            else:
                group[0].failure = error

    def _write(self, writes: list[Write]) -> None:
        """Straight to the driver: SQLAlchemy's way there costs more than SQLite's work."""
        batches: defaultdict[tuple[Executable, tuple[str, ...]], list[Any]] = defaultdict(list)
        for statement, values in writes:
            batches[statement, tuple(values)].append(values)
        with closing(self._writes.raw_connection()) as lent:
            driver: Any = lent.driver_connection
            with driver:
                driver.execute("BEGIN IMMEDIATE")
                for key in sorted(batches, key=lambda key: (key[0].is_delete, key[0].is_update)):
                    compiled, fixed = driver_sql.compiled(*key)
                    sql = compiled.string
                    rows = batches[key]
                    driver.executemany(sql, [fixed | row for row in rows] if fixed else rows)

    async def _transact(self, work: Callable[[Connection], None]) -> None:
        def in_thread() -> None:
            with self._writes.begin() as connection:
                connection.exec_driver_sql("BEGIN IMMEDIATE")
                work(connection)

        await self._in_thread(in_thread)

    async def _in_thread(self, work: Callable[[], T]) -> T:
        return await asyncio.get_running_loop().run_in_executor(self._thread, work)

    def _explained(self, error: DBAPIError | sqlite3.Error) -> StoreError:
        cause = getattr(error, "orig", error)
        if isinstance(cause, sqlite3.IntegrityError):
            return AlreadyStored(str(cause))
        code = getattr(cause, "sqlite_errorname", "")
        if code.startswith(("SQLITE_BUSY", "SQLITE_LOCKED")):
            problem = "is locked by another program: close that program and try again"
        elif code.startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB")):
            problem = "is damaged: restore it from a backup"
        elif code.startswith("SQLITE_READONLY"):
            problem = "cannot be written: let this account write to it and to its folder"
        else:
            problem = f"cannot be used: {cause}"
        return StoreError(f"The database {self.path} {problem}.")


def _configure(own_pragmas: Sequence[str], connection: Any, _record: Any) -> None:
    # The driver's own transactions begin too late to keep a read-modify-write whole.
    connection.isolation_level = None
    cursor = connection.cursor()
    for pragma in (*_PRAGMAS, *own_pragmas):
        cursor.execute(f"PRAGMA {pragma}")
    cursor.close()
