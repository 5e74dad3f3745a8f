"""Where a letter goes."""

from enum import StrEnum
from typing import Annotated, Self, TypeAlias

from pydantic import AfterValidator


class Kind(StrEnum):
    USER = "user"
    CHANNEL = "channel"
    GMS = "gm"


class Destination(str):
    """A person, a channel or a campaign's GMs. It is stored as text, such as `user:<id>`."""

    @classmethod
    def user(cls, user_id: int | None) -> Self:
        return cls(f"{Kind.USER}:{user_id}")

    @classmethod
    def channel(cls, channel_id: int) -> Self:
        return cls(f"{Kind.CHANNEL}:{channel_id}")

    @classmethod
    def gms(cls, campaign_id: str) -> Self:
        return cls(f"{Kind.GMS}:{campaign_id}")

    @classmethod
    def checked(cls, text: str) -> Self:
        found = cls(text)
        if found.kind is not Kind.GMS and not 0 < found.id < 2**63:
            raise ValueError("a destination's id is out of range")
        return found

    @property
    def kind(self) -> Kind:
        return Kind(self.partition(":")[0])

    @property
    def target(self) -> str:
        return self.partition(":")[2]

    @property
    def id(self) -> int:
        """Of the person or the channel."""
        return int(self.target)


DestinationText: TypeAlias = Annotated[str, AfterValidator(Destination.checked)]
