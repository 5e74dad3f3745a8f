"""Stored texts may be signed, and letters know their readers.

The rows of release 1 stay as they are. The new revision keeps release 1, which could not read
the new rows, from opening the file.
"""

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    """No table changes."""
