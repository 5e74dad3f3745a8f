"""Faults to plant, with `--plant`, under which every row of a part must miss its target."""

import os
import sys
from collections.abc import Callable, Iterator, Sequence
from importlib import import_module
from typing import Any
from unittest.mock import patch

_PLANTED = "SPYMASTER_PLANTED"  # tells the processes that a part starts
_hoard: list[bytes] = []


def plant(part: str) -> None:
    os.environ[_PLANTED] = part
    plant_in_child()


def plant_in_child() -> None:
    for fault in _FAULTS.get(os.environ.get(_PLANTED, ""), ()):
        fault()


def uproot() -> None:
    os.environ.pop(_PLANTED, None)
    patch.stopall()


def _nothing_is_cached() -> None:
    from bot.engine.engine import Engine

    act = Engine.act

    async def afresh(engine: Engine, campaign_id: str, *others: Any) -> Any:
        sorted(engine.directory, key=lambda listing: listing.members)
        async with engine.paused(campaign_id):
            pass
        return await act(engine, campaign_id, *others)

    patch.object(Engine, "act", afresh).start()


def _every_read_scans_the_journal() -> None:
    from sqlalchemy import text

    from bot.store.database import Database

    read, scan = Database.read, text("SELECT max(changes), max(detail) FROM journal")

    async def scanning(database: Database, statement: Any, **parameters: Any) -> Sequence[Any]:
        await read(database, scan)
        return await read(database, statement, **parameters)

    patch.object(Database, "read", scanning).start()


def _long_work_hoards() -> None:
    """It keeps something of all that it reads, and looks through that again and again."""
    from bot.history import archive
    from bot.history.jobs import Progress

    def hoarding(things: Callable[..., Iterator[Any]], stride: int) -> Any:
        def hoarded(*arguments: Any) -> Iterator[Any]:
            for thing in things(*arguments):
                _hoard.append(b"x" * 20_000)
                sum(map(len, _hoard[::stride]))
                yield thing

        return hoarded

    patch.object(Progress, "through", hoarding(Progress.through, 1)).start()
    patch.object(archive, "contents", hoarding(archive.contents, 8)).start()


def _work_is_done_on_the_loop() -> None:
    from bot.history import jobs
    from cogs.kit import answering

    async def at_once(work: Callable[[], Any], *_: Any) -> Any:
        return work()

    patch.multiple(jobs, in_thread=at_once, _MOST_WRITES=10**9, _MOST_BYTES=10**12).start()
    patch.object(answering, "slowly", at_once).start()


def _limits_are_lifted() -> None:
    patch("bot.rules.dice.rolling.MOST_DICE", sys.maxsize).start()
    patch("bot.rules.spycraft.agents.spreadsheet.LARGEST_UNPACKED", sys.maxsize).start()


def _work_is_repeated() -> None:
    from bot.pictures import maps
    from bot.rules.dice import rolling
    from bot.rules.features.tactics import choices

    def repeated(work: Callable[..., Any], times: int) -> Callable[..., Any]:
        return lambda *arguments: [work(*arguments) for _ in range(times)][-1]

    patch.object(maps, "draw", repeated(maps.draw, 25)).start()
    patch.object(choices, "decide", repeated(choices.decide, 25)).start()
    patch.object(rolling, "roll_all", repeated(rolling.roll_all, 4)).start()


_WASTE: list[bytes] = []


def _memory_is_wasted() -> None:
    _WASTE.append(b"x" * 64 * 2**20)


def _the_start_dawdles() -> None:
    """As if it imported the libraries that play seldom needs."""
    for name in ("alembic.command", "babel.dates", "icepool", "openpyxl", "pypdf"):
        import_module(name)


_FAULTS = {
    "commands": [_nothing_is_cached],
    "size": [_nothing_is_cached],
    "starting": [_the_start_dawdles],
    "footprint": [_memory_is_wasted],
    "limits": [
        _work_is_done_on_the_loop,
        _work_is_repeated,
        _limits_are_lifted,
    ],
    "lookups": [_every_read_scans_the_journal],
    "past": [
        _nothing_is_cached,
        _every_read_scans_the_journal,
        _long_work_hoards,
        _work_is_done_on_the_loop,
    ],
}
