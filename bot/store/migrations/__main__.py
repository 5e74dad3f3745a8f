"""Migrates the database that is named. `Database.upgrade_apart` runs this."""

import asyncio
import sys
from contextlib import suppress
from pathlib import Path

from bot.store.database import Database, StoreError

with suppress(StoreError):  # the bot meets it again, and explains it
    asyncio.run(Database(Path(sys.argv[1])).open())
