"""The shape of `data/crosses.toml`, and the campaign's settings."""

from typing import Literal, TypeAlias

from pydantic import Field

from bot.rules.core.entities import Model
from bot.rules.core.ruleset import Settings, Tables

Kind: TypeAlias = Literal["combat", "confuse", "hack", "theft"]
Result: TypeAlias = Literal["file-exposed", "exposed", "failure", "success", "clean-sweep"]


class Profession(Model):
    skills: dict[str, int]
    items: list[str] = Field(default_factory=list)


class Outcome(Model):
    margin: int = Field(ge=0)
    result: Result
    crosses: int = Field(default=0, ge=0, le=5)


class CrossesTables(Tables):
    FILE = "crosses.toml"
    points: int = Field(ge=0)
    governments: list[str]
    professions: dict[str, Profession]
    contests: dict[Kind, list[Outcome]]


class CrossesSettings(Settings):
    KIND = "crosses-settings"
    wager_hours: int = Field(
        default=48, ge=1, le=720, description="Hours that a defender has to answer a wager."
    )
    attack_cooldown_hours: int = Field(
        default=24,
        ge=0,
        le=720,
        description="Hours before an agent can try the same kind of attack on the same target.",
    )
