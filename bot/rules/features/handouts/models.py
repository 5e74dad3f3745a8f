"""A handout, someone's copy of it, and each step of its way."""

from datetime import datetime
from typing import Annotated, Literal, TypeAlias

from pydantic import Field

from bot.rules.kernel.authors import Words, words
from bot.rules.kernel.entities import Entity, Record
from bot.rules.kernel.notices import File

__all__ = ["Passage", "Way"]
LONGEST_TITLE = 80
LONGEST_TEXT = 4000
Way: TypeAlias = Literal["gift", "tap", "theft", "drop", "forgery", "trade", "mole", "taking"]


class Handout(Entity):
    KIND = "handout"
    TOPIC = "handout"
    title: Annotated[str, words(LONGEST_TITLE)]
    text: Annotated[str, words(LONGEST_TEXT)] = ""
    files: list[File] = Field(default_factory=list, max_length=1)
    unique: bool = False
    forger: str = ""
    forged_from: str = ""  # the GM's handout that it passes for

    @property
    def original_id(self) -> str:
        return self.forged_from or self.id


class Copy(Entity):
    """Players see only its id, so that nothing tells a forgery from its original."""

    KIND = "handout-copy"
    handout_id: str
    holder: str  # an agent's id; none while it lies in a dead drop or in escrow
    unique: bool = False  # the thing itself, which leaves whoever passes it on
    way: Way = "gift"  # how its holder got it
    source: str = "GM"  # from whom, though they may not know that
    left_by: str = ""  # who set it aside
    passphrase: Words = ""  # of its dead drop


class Passage(Record):
    """Its id begins with the original's."""

    KIND = "handout-passage"
    TOPIC = "handout"
    handout_id: str
    source: str  # an agent's id, or GM
    target: str
    way: Way
    at: datetime


class Guesses(Entity):
    """When an agent last tried passphrases. It is under their id."""

    KIND = "handout-guesses"
    at: list[datetime] = Field(default_factory=list)
