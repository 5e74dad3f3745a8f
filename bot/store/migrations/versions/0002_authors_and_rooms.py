"""People's preferences.

From here on stored texts may be signed and letters know their readers, which release 1 could not
read. Its own rows stay as they are.
"""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.add_column("person", sa.Column("plain", sa.Boolean, nullable=False, server_default="0"))
    op.add_column("person", sa.Column("pings", sa.Boolean, nullable=False, server_default="1"))
    op.add_column("person", sa.Column("time_zone", sa.String, nullable=False, server_default="UTC"))
