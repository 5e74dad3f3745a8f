"""What long work cannot keep in memory. Its file has no name, and goes when it is closed."""

import pickle
import sqlite3
from _thread import start_new_thread
from collections import OrderedDict
from collections.abc import Callable, Iterator
from typing import Generic, TypeVar
from weakref import finalize

from bot.store.pacing import paced

K = TypeVar("K")
V = TypeVar("V")


def close_with(owner: object, close: Callable[[], None]) -> None:
    """In a thread: the event loop may be the last to let go, and a large file is slow to delete."""
    # Not `threading`, whose locks may be held when the collector runs.
    finalize(owner, start_new_thread, close, ()).atexit = False


class _Scratch:
    def __init__(self, columns: str) -> None:
        self._file = sqlite3.connect("", check_same_thread=False)
        self._file.executescript(f"PRAGMA journal_mode=OFF; CREATE TABLE kept ({columns})")
        close_with(self, self._file.close)


class Spool(_Scratch, Generic[V]):
    """A list that is only added to, and read from either end."""

    def __init__(self) -> None:
        super().__init__("value")
        self._length = 0

    def append(self, value: V) -> None:
        self._file.execute("INSERT INTO kept VALUES (?)", (pickle.dumps(value),))
        self._length += 1

    def __len__(self) -> int:
        return self._length

    def __iter__(self) -> Iterator[V]:
        return self._read("ASC")

    def __reversed__(self) -> Iterator[V]:
        return self._read("DESC")

    def _read(self, direction: str) -> Iterator[V]:
        found = self._file.execute(f"SELECT value FROM kept ORDER BY rowid {direction}")
        for (value,) in paced(found):
            yield pickle.loads(value)


class Shelf(_Scratch, Generic[K, V]):
    """A dictionary with only its latest values in memory. Those may be changed in place."""

    def __init__(self, in_memory: int = 2000) -> None:
        super().__init__("key PRIMARY KEY, value")
        self._latest: OrderedDict[K, V] = OrderedDict()
        self._in_memory, self._has_spilt = in_memory, False

    def get(self, key: K) -> V | None:
        if key in self._latest:
            self._latest.move_to_end(key)
            return self._latest[key]
        wanted = "SELECT value FROM kept WHERE key = ?"
        for (value,) in self._file.execute(wanted, (repr(key),)) if self._has_spilt else ():
            self[key] = pickle.loads(value)
            return self._latest[key]
        return None

    def setdefault(self, key: K, default: V) -> V:
        if (found := self.get(key)) is None:
            self[key] = found = default
        return found

    def __setitem__(self, key: K, value: V) -> None:
        self._latest[key] = value
        if len(self._latest) > self._in_memory:
            oldest, kept = self._latest.popitem(last=False)
            saved = repr(oldest), pickle.dumps(kept)
            self._file.execute("INSERT OR REPLACE INTO kept VALUES (?, ?)", saved)
            self._has_spilt = True
