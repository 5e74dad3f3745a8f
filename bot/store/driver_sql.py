"""Statements as the driver takes them, compiled once."""

import sqlite3
from collections import namedtuple
from functools import lru_cache
from typing import Any

from sqlalchemy.dialects import sqlite

_DIALECT = sqlite.dialect(paramstyle="named")
sqlite3.register_converter("BOOLEAN", lambda stored: stored != b"0")


@lru_cache(maxsize=1000)
def compiled(statement: Any, given: tuple[str, ...]) -> tuple[Any, dict[str, Any]]:
    """For these values, and with the values that it brings itself."""
    found = statement.compile(dialect=_DIALECT, column_keys=given)
    defaults = {column.name: column.default.arg for column in found.prefetch}
    own = {name: value for name, value in found.params.items() if name not in given}
    return found, own | defaults


def bound(statement: Any, values: dict[str, Any]) -> tuple[str, dict[str, Any]]:
    found, own = compiled(statement, tuple(values))
    if found.post_compile_params:  # it takes a list
        expanded = found.construct_expanded_state(values)
        return expanded.statement, expanded.parameters
    return found.string, own | values


def named_row(cursor: sqlite3.Cursor, row: tuple[Any, ...]) -> Any:
    return _row_type(cursor.description)._make(row)


@lru_cache(maxsize=200)
def _row_type(description: Any) -> Any:
    return namedtuple("Row", [column[0] for column in description], rename=True)
