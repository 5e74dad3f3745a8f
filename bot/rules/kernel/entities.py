"""The things a campaign is made of. Each is one stored row."""

from collections.abc import Collection
from typing import Any, ClassVar

from pydantic import BaseModel, ConfigDict


class Model(BaseModel):
    """A validated value. Errors never repeat the input, which may be a secret."""

    model_config = ConfigDict(
        extra="forbid",
        hide_input_in_errors=True,
        allow_inf_nan=False,
        defer_build=True,  # until first use: many are only ever parts of others
    )


class Entity(Model):
    """Part of a campaign's state. A new field needs a default, so that old rows still load."""

    KIND: ClassVar[str]  # stored with each row: never rename one
    TOPIC: ClassVar[str] = ""  # what the log and the debrief file a change to it under
    HOUSEKEEPING: ClassVar[bool] = False  # no part of play, so undo leaves it alone
    EXPORTED: ClassVar[bool] = True  # if not, it is the server's affair and not the GM's
    LASTS: ClassVar[bool] = False  # no part of one story, so a new season keeps it
    PROSE: ClassVar[Collection[str]] = ()  # its lists whose entries may hold commas
    IS_RECORD: ClassVar[bool] = False
    id: str = ""
    order: int = 0  # when it was added; it counts hidden actions too, so it is never shown

    @property
    def chapter(self) -> str:
        """For a mission or the like, its title. The debrief begins a chapter where it changes."""
        return ""

    @classmethod
    def __pydantic_init_subclass__(cls, **kwargs: Any) -> None:
        if "KIND" in vars(cls) and KINDS.setdefault(cls.KIND, cls) is not cls:
            raise ValueError(f"two entities have the kind {cls.KIND}")


class Record(Entity):
    """History, such as mail. It is read from the store on demand, so it may pile up."""

    IS_RECORD = True


class Book(Record):
    """A record that its readers search by its words, and by the `text` of its pages."""

    PAGES: ClassVar[type[Record]]  # their ids begin with its own and a colon
    readers: list[str]  # agents' ids

    @property
    def wording(self) -> list[str]:
        return []


KINDS: dict[str, type[Entity]] = {}
