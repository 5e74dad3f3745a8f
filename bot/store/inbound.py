"""A player's DM, kept so that an edit or a deletion can show what it said."""

from dataclasses import asdict, dataclass
from typing import Protocol, Self

from bot.store import statements
from bot.store.database import Database, Write


class _HasDatabase(Protocol):
    database: Database


@dataclass(frozen=True)
class Inbound:
    message_id: int
    user_id: int
    campaign_id: str
    text: str
    files: str = "[]"

    @classmethod
    async def load(cls, bot: _HasDatabase, message_id: int) -> Self | None:
        rows = await bot.database.read(statements.INBOUND, message_id=message_id)
        return cls(**rows[0]._asdict()) if rows else None

    @staticmethod
    async def ids_since(bot: _HasDatabase, user_id: int, since: int) -> list[int]:
        rows = await bot.database.read(statements.INBOUND_SINCE, user_id=user_id, since=since)
        return [row.message_id for row in rows]

    @property
    def saving(self) -> Write:
        return statements.SAVE_INBOUND, asdict(self)

    @property
    def releasing_files(self) -> Write:
        return statements.DELETE_FILES, {"campaign_id": self.holder}

    @property
    def forgetting(self) -> list[Write]:
        return [(statements.DELETE_INBOUND, {"message_id": self.message_id}), self.releasing_files]

    @property
    def holder(self) -> str:
        """Who owns its files while it waits for a campaign."""
        return f"dm:{self.message_id}"
