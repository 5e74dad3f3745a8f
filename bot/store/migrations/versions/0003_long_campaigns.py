"""Indexes that keep a long campaign quick, and the tables for searching and for long work."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.drop_index("letter_queue")
    op.drop_index("letter_by_message")
    op.create_index(
        "letter_queue",
        "letter",
        ["destination", sa.text("card = ''"), "id"],
        sqlite_where=sa.text("state = 'waiting'"),
    )
    op.create_index(
        "letter_by_message",
        "letter",
        ["message_id"],
        sqlite_where=sa.text("message_id IS NOT NULL"),
    )
    owner, order = "substr(id, 1, instr(id, ':'))", "json_extract(body, '$.order')"
    op.create_index(
        "entity_shelves",
        "entity",
        ["campaign_id", "kind", sa.text(owner), sa.text(order)],
        sqlite_where=sa.text("is_record AND instr(id, ':')"),
    )
    op.create_table(
        "indexed",
        sa.Column("campaign_id", sa.String, primary_key=True),
        sa.Column("up_to", sa.Integer, nullable=False),
    )
    op.create_table(
        "job",
        sa.Column("id", sa.String, primary_key=True),
        sa.Column("command", sa.String, nullable=False),
        sa.Column("campaign_id", sa.String, nullable=False),
        sa.Column("user_id", sa.BigInteger, nullable=False),
        sa.Column("agents", sa.String, nullable=False),
    )
