"""Quotas of files, erasings that outlast a restore, and the conversion of older data."""

from typing import Any

import sqlalchemy as sa
from alembic import op

from bot.rules.kernel import zones
from bot.store import upgrades
from bot.store.upgrades import files

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.create_index(
        "journal_uploads",
        "journal",
        ["campaign_id", "user_id"],
        sqlite_where=sa.text("files != '[]'"),
    )
    op.create_table("erasing", sa.Column("id", sa.String, primary_key=True))
    op.add_column("job", sa.Column("keeps_names", sa.Boolean, nullable=False, server_default="1"))
    store: Any = op.get_bind().connection.driver_connection
    store.executemany("UPDATE person SET time_zone = ?2 WHERE time_zone = ?1", zones.PLACES.items())
    for (owner,) in store.execute("SELECT id FROM campaign").fetchall():
        upgrades.convert(store, owner)
    for (message_id,) in store.execute("SELECT message_id FROM inbound WHERE files != '[]'"):
        files.convert(store, f"dm:{message_id}")
