"""What the bot knows of a person apart from any campaign: their DMs and their preferences."""

from dataclasses import asdict, dataclass, replace
from typing import Any

from bot.store import statements
from bot.store.database import Database, Write


@dataclass(frozen=True)
class Person:
    user_id: int
    dm_channel_id: int | None = None
    read_up_to: int = 0
    focus: str = ""
    focus_since: int = 0
    plain: bool = False
    pings: bool = True
    time_zone: str = "UTC"


class People:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._known: dict[int, Person] = {}

    async def load(self) -> None:
        rows = await self._database.read(statements.PEOPLE)
        self._known = {row.user_id: Person(**row._asdict()) for row in rows}

    def __getitem__(self, user_id: int) -> Person:
        return self._known.get(user_id) or Person(user_id)

    def bookmarking(self, user_id: int, message_id: int) -> Write:
        """To commit with whatever answers that DM."""
        person = self[user_id]
        return statements.SAVE_PERSON, asdict(
            replace(person, read_up_to=max(message_id, person.read_up_to))
        )

    async def erase(self, user_id: int) -> None:
        self._known.pop(user_id, None)
        await self._database.commit([(statements.DELETE_PERSON, {"user_id": user_id})])

    async def update(self, user_id: int, **changes: Any) -> None:
        self._known[user_id] = person = replace(self[user_id], **changes)
        await self._database.commit([(statements.SAVE_PERSON, asdict(person))])
