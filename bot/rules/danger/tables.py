"""The shape of `data/danger.toml`, and the campaign's settings."""

from datetime import timedelta
from typing import Annotated, Self

from pydantic import Field, field_validator, model_validator

from bot.api import Pace, Settings, Tables, reading, tidy

LONGEST_NAME = 40  # of an agency, an NPC or a type of Bond
LONGEST_TITLE = 80
LONGEST_BRIEFING = 1500
HIGHEST_GOAL = 1000
_SHORTEST_WINDOW = timedelta(seconds=10)
_LONGEST_WINDOW = timedelta(days=14)

_Name = Annotated[str, Field(min_length=1, max_length=LONGEST_NAME)]
_Title = Annotated[str, Field(min_length=1, max_length=LONGEST_TITLE)]
_Briefing = Annotated[str, Field(min_length=1, max_length=LONGEST_BRIEFING)]


class DangerTables(Tables):
    FILE = "danger.toml"
    points: int = Field(ge=3, le=60)
    lowest_score: int = Field(ge=1)
    insertion_words: int = Field(ge=1, le=150)
    signature_points: int = Field(ge=0, le=HIGHEST_GOAL)
    buy_back_cost: int = Field(ge=1, le=HIGHEST_GOAL)
    bond_types: list[_Name] = Field(max_length=200)
    missions: dict[_Title, _Briefing] = Field(max_length=200)

    @model_validator(mode="after")
    def _points_suffice(self) -> Self:
        if self.points < 3 * self.lowest_score:
            raise ValueError("points must be at least three times lowest_score")
        return self


class DangerSettings(Settings):
    KIND = "danger-settings"
    opening_dice: int = Field(
        default=1, ge=1, le=2, description="Dice that open an event or a Bond: 1 or 2."
    )
    window: str = Field(
        default="60 seconds",
        max_length=40,
        description="Time to spend on a roll, and then to challenge it.",
    )
    writing_time: str = Field(
        default="2 minutes",
        max_length=40,
        description="The least time left to someone who opens a form to challenge or spend.",
    )
    goal: int = Field(
        default=15,
        ge=1,
        le=HIGHEST_GOAL,
        description="Mission points that end a mission, unless its briefing says otherwise.",
    )
    bond_limit: int = Field(
        default=10,
        ge=1,
        le=100,
        description="An agent who holds this many Bond points cannot form or refill a Bond.",
    )

    @field_validator("window", "writing_time")
    @classmethod
    def _is_a_length_of_time(cls, typed: str) -> str:
        if not _SHORTEST_WINDOW <= reading.span(typed) <= _LONGEST_WINDOW:
            raise ValueError("it runs from 10 seconds to 14 days")
        return tidy(typed).lower()


PACES: dict[Pace, dict[str, str]] = {
    "live": {"window": "60 seconds", "writing_time": "2 minutes"},
    "post": {"window": "12 hours", "writing_time": "30 minutes"},
}
