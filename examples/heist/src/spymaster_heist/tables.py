"""The shape of `heist.toml`, and the campaign's settings."""

from bot.api import Model, Settings, Tables
from pydantic import Field


class Target(Model):
    name: str = Field(min_length=1, max_length=60)
    haul: int = Field(ge=1, le=1_000_000)


class HeistTables(Tables):
    FILE = "heist.toml"
    PACKAGE = "spymaster_heist"
    stake: int = Field(ge=0, le=1_000_000)
    reward: int = Field(ge=0, le=1_000_000)
    targets: list[Target] = Field(min_length=1, max_length=20)


class HeistSettings(Settings):
    KIND = "heist-settings"
    minutes: int = Field(default=1440, ge=1, le=20_160, description="Minutes to choose a move.")
