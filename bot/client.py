"""Builds the whole bot."""

import os
from pathlib import Path

from bot.app import Spymaster
from bot.rules import registry
from bot.rules.kernel.chance import Draw, fair_draw
from bot.store.database import Database
from cogs.registry import cogs_for


def create_bot(
    database: Path,
    *,
    draw: Draw = fair_draw,
    games: str | None = None,
    backups: Path | None = None,
    contact: str | None = None,
) -> Spymaster:
    """Not yet logged in. It migrates the database and syncs its commands in `setup_hook`.

    `games` and `contact` are as SPYMASTER_GAMES and SPYMASTER_CONTACT, which are the defaults.
    `backups` is as BACKUP_PATH: by default, a folder beside the database.
    """
    chosen = registry.chosen(os.environ.get("SPYMASTER_GAMES", "") if games is None else games)
    bot = Spymaster(Database(Path(database), backups), draw, cogs_for, chosen)
    bot.contact = os.environ.get("SPYMASTER_CONTACT", "") if contact is None else contact
    return bot
