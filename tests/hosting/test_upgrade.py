"""A long database of release 1 is upgraded by a process that keeps being killed."""

import os
import shutil
import signal
import sqlite3
import subprocess
import sys
import time
from contextlib import closing

import pytest

from bot import hosting
from bot.history import index, search, steps
from bot.store.database import REVISION, Database
from tests.leaks.length import LONG
from tests.releases import server

ENTRIES = 110_000 if LONG else 2000
UPGRADE = """
import asyncio, pathlib, sys
from bot import hosting
hosting._PROGRESS_SECONDS = 0.05
asyncio.run(hosting.make_ready(pathlib.Path(sys.argv[1])))
"""


def lengthen(store):
    """Its own play, over and over."""
    for table in ("journal", "letter"):
        store.execute(f"CREATE TEMP TABLE more_{table} AS SELECT * FROM {table}")
    ((length,),) = store.execute("SELECT max(number) FROM journal")
    for _ in range(ENTRIES // length):
        store.execute("UPDATE more_journal SET number = number + ?, source = NULL", (length,))
        store.execute("UPDATE more_letter SET entry = entry + ?, id = NULL", (length,))
        for table in ("journal", "letter"):
            store.execute(f"INSERT INTO {table} SELECT * FROM more_{table}")


def contents(path):
    with closing(sqlite3.connect(path)) as store:
        assert store.execute("PRAGMA quick_check").fetchall() == [("ok",)]
        tables = ("campaign", "entity", "journal", "letter", "file")
        return [hash(tuple(map(hash, store.execute(f"SELECT * FROM {each}")))) for each in tables]


def killed(path, when):
    """With all that it has started, as a power cut would."""
    command = [sys.executable, "-c", UPGRADE, str(path)]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, text=True, start_new_session=True
    ) as run:
        when(run.stdout)
        os.killpg(run.pid, signal.SIGKILL)


def is_being_written(path):
    with closing(sqlite3.connect(path, timeout=0)) as store:
        try:
            store.execute("BEGIN IMMEDIATE")
        except sqlite3.OperationalError:
            return True
    return False


@pytest.mark.long
async def test_an_upgrade_shows_progress_and_survives_being_killed(tmp_path):
    path = tmp_path / "spymaster.db"
    path.write_bytes(server.stored("1", "crosses-random", "spymaster.db"))
    with closing(sqlite3.connect(path)) as store, store:
        store.execute("PRAGMA journal_mode=WAL")
        lengthen(store)
        ((campaign_id,),) = store.execute("SELECT id FROM campaign")
    undisturbed = shutil.copy(path, tmp_path / "undisturbed.db")
    await hosting.make_ready(undisturbed)
    before = contents(undisturbed)

    def in_the_migration(output):
        assert "Upgrading the database" in output.readline()
        while not is_being_written(path):
            time.sleep(0.002)

    def in_the_indexing(output):
        assert any("search: " in line and int(line[:-2].split()[-1]) > 30 for line in output)

    database = Database(path)
    killed(path, in_the_migration)
    assert await database.is_outdated()
    killed(path, in_the_indexing)
    half_way = await index.reach(database, campaign_id)
    subprocess.run([sys.executable, "-c", UPGRADE, str(path)], check=True, capture_output=True)  # noqa: ASYNC221
    assert 0 < half_way < ENTRIES <= await index.reach(database, campaign_id)
    assert not await database.is_outdated(), REVISION
    assert contents(path) == before
    query = search.Query(text="joined as Heron")
    assert len(await search.find(database, campaign_id, query, steps.NEWEST)) > search.PAGE
    await database.close()
