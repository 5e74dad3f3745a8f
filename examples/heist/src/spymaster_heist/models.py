"""What is stored while a heist is under way."""

from typing import Literal, TypeAlias

from bot.api import Entity
from pydantic import Field

from spymaster_heist.tables import Target

Move: TypeAlias = Literal["grab", "watch"]


class Job(Entity):
    KIND = "heist-job"
    TOPIC = "job"
    number: int
    target: Target  # a copy, since the GM may change the tables meanwhile
    crew: list[str]  # agents' ids
    moves: dict[str, Move] = Field(default_factory=dict)  # sealed until all are in
