"""Migrates the database that is named. `Database.upgrade_apart` runs this."""

import asyncio
import sys
from contextlib import suppress
from pathlib import Path

from bot.store.database import Database
from bot.store.errors import StoreError

with suppress(StoreError):  # the bot meets it again, and explains it
    asyncio.run(Database(*map(Path, sys.argv[1:3])).open())
