"""Letting the event loop in, while a worker thread reads row after row."""

import time
from collections.abc import Iterable, Iterator
from typing import TypeVar

T = TypeVar("T")
_WORK_SECONDS, _REST_SECONDS = 0.01, 0.0002


def paced(rows: Iterable[T]) -> Iterator[T]:
    """With a short rest now and then.

    `sqlite3` lets go of the interpreter at each row, too briefly for the event loop to take it.
    Python counts that as the loop's turn, and so could keep it waiting for a third of a second.
    """
    rested = time.perf_counter()
    for row in rows:
        yield row
        if time.perf_counter() - rested > _WORK_SECONDS:
            time.sleep(_REST_SECONDS)
            rested = time.perf_counter()
