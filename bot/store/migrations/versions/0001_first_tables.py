"""The first tables."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def _key(name: str, kind: Any = sa.String) -> sa.Column[Any]:
    return sa.Column(name, kind, primary_key=True)


def _required(name: str, kind: Any = sa.String) -> sa.Column[Any]:
    return sa.Column(name, kind, nullable=False)


def upgrade() -> None:
    op.create_table("campaign", _key("id"), _required("seals"), _required("listing"))
    op.create_table(
        "entity",
        _key("campaign_id"),
        _key("is_record", sa.Boolean),
        _key("kind"),
        _key("id"),
        _required("body"),
    )
    op.create_table(
        "journal",
        _key("campaign_id"),
        _key("number", sa.Integer),
        _required("at", sa.Float),
        sa.Column("source", sa.BigInteger, unique=True),
        sa.Column("user_id", sa.BigInteger),
        sa.Column("agent_id", sa.String),
        _required("name"),
        _required("detail"),
        _required("changes"),
        _required("dice"),
        _required("next_position", sa.Integer),
        _required("consulted"),
        _required("agents"),
        _required("topics"),
        _required("words"),
        _required("files"),
        _required("undone", sa.Boolean),
    )
    op.create_table(
        "letter",
        _key("id", sa.Integer),
        _required("campaign_id"),
        _required("entry", sa.Integer),
        _required("destination"),
        _required("card"),
        _required("body"),
        _required("state"),
        _required("void", sa.Boolean),
        sa.Column("channel_id", sa.BigInteger),
        sa.Column("message_id", sa.BigInteger),
        sqlite_autoincrement=True,
    )
    op.create_index("letter_queue", "letter", ["state", "destination", "id"])
    op.create_index("letter_cards", "letter", ["destination", "card", "id"])
    op.create_index("letter_inbox", "letter", ["destination", "id"])
    op.create_index("letter_by_message", "letter", ["message_id"])
    op.create_index("letter_by_entry", "letter", ["campaign_id", "entry"])
    op.create_table("file", _key("campaign_id"), _key("digest"), _required("data", sa.LargeBinary))
    op.create_table(
        "person",
        _key("user_id", sa.BigInteger),
        sa.Column("dm_channel_id", sa.BigInteger),
        _required("read_up_to", sa.BigInteger),
        _required("focus"),
        _required("focus_since", sa.Integer),
    )
    op.create_table(
        "inbound",
        _key("message_id", sa.BigInteger),
        _required("user_id", sa.BigInteger),
        _required("campaign_id"),
        _required("text"),
        _required("files"),
    )
    op.create_index("ix_inbound_user_id", "inbound", ["user_id"])
