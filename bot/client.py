"""Builds the whole bot."""

from pathlib import Path

from bot.app import Spymaster
from bot.rules.kernel.chance import Draw, fair_draw
from bot.store.database import Database
from cogs.registry import COGS


def create_bot(database: Path, *, draw: Draw = fair_draw) -> Spymaster:
    """Not yet logged in. It migrates the database and syncs its commands in `setup_hook`."""
    return Spymaster(Database(Path(database)), draw, COGS)
