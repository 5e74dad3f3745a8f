"""The shape of `data/clandestine.toml`, and the campaign's settings."""

from datetime import timedelta
from functools import cache
from typing import Annotated, Literal, Self, TypeAlias
from zoneinfo import ZoneInfo, available_timezones

from pydantic import Field, field_validator, model_validator

from bot.api import Game, Model, Pace, Settings, Tables, count, fold, tidy, words

Kind: TypeAlias = Literal["aa", "ka"]
Amount: TypeAlias = Annotated[int, Field(ge=1, le=1000)]
Reward: TypeAlias = Annotated[int, Field(ge=0, le=10_000)]
Row: TypeAlias = Annotated[list[Amount], Field(min_length=9, max_length=9)]
Chart: TypeAlias = Annotated[list[Row], Field(min_length=5, max_length=5)]
EnhancerName: TypeAlias = Annotated[str, words(40, least=1)]
MOST_ENHANCERS = 100
_WEEK = 7 * 24 * 60
Minutes: TypeAlias = Annotated[int, Field(ge=1, le=_WEEK)]
Hours: TypeAlias = Annotated[int, Field(ge=1, le=7 * 24)]


class Enhancer(Model):
    hits: int = Field(default=0, ge=0, le=25)
    sides: int = Field(default=0, ge=0, le=80)
    blocks: int = Field(default=0, ge=0, le=25)

    def __str__(self) -> str:
        effects = (
            self.hits and f"+{self.hits} to a roll that hits",
            self.sides and f"+{self.sides} sides",
            self.blocks and f"blocks {self.blocks} of each roll's hits",
        )
        return ", ".join(effect for effect in effects if effect) or "no effect"


class Rolls(Model):
    kidnap_perception_hits: Amount
    flee_hits: Amount
    dodge_margin: int = Field(ge=0, le=100)
    death_match_hits: Amount
    sequestor_rounds: int = Field(ge=1, le=100)


class Experience(Model):
    death_match: Reward
    sequestor_match: Reward
    mass_attempt: Reward


class Logs(Model):
    days: int = Field(ge=0, le=7)
    target_lines: int = Field(ge=1, le=200)
    assassin_lines: int = Field(ge=0, le=200)
    line_characters: int = Field(default=100, ge=20, le=2000)


class Clocks(Model):
    perception_minutes: Amount
    retry_hours: Amount
    barred_hours: Amount
    immunity_days: Amount
    captivity_hours: Amount
    release_match_hours: Amount


class ClandestineTables(Tables):
    FILE = "clandestine.toml"
    hit_steps: list[Annotated[int, Field(ge=1, le=100)]] = Field(min_length=1, max_length=100)
    subdue: Chart
    kill: Chart | None = None
    rolls: Rolls
    xp: Experience
    logs: Logs
    clocks: Clocks
    enhancers: dict[EnhancerName, Enhancer] = Field(max_length=MOST_ENHANCERS)

    @model_validator(mode="after")
    def _check(self) -> Self:
        if self.hit_steps != sorted(self.hit_steps):
            raise ValueError("hit_steps must go from low to high")
        names = {fold(name) for name in self.enhancers} - {"", "none"}
        if len(names) != len(self.enhancers):
            raise ValueError("each enhancer needs a name of its own, other than “none”")
        return self


@cache
def _zones() -> dict[str, str]:
    return {name.lower(): name for name in available_timezones()}


class ClandestineSettings(Settings):
    KIND = "clandestine-settings"
    perception_hits: int = Field(
        default=1, ge=1, le=4, description="Hits on 2d20 that notice an assassin in an AA."
    )
    solo_kill_xp: int = Field(
        default=0, ge=0, le=100_000, description="XP for a lone assassin whose strike kills."
    )
    time_zone: str = Field(
        default="UTC", description="Whose calendar dates the logs, such as Europe/Paris."
    )
    count_paragraphs: bool = Field(
        default=False, description="In a log, each 100 characters of a paragraph count as a line."
    )
    turn_minutes: Minutes = Field(
        default=10, description="Minutes for a choice, a strike or a turn, before the bot makes it."
    )
    release_match_minutes: Minutes = Field(
        default=60,
        description="Minutes for a kidnapper to answer a captive, before the Release Match starts.",
    )
    perception_minutes: int | None = Field(
        default=None,
        ge=1,
        le=_WEEK,
        description="Minutes to roll perception. With none, the campaign's tables say: 5.",
    )
    presence_minutes: int = Field(
        default=30,
        ge=0,
        le=_WEEK,
        description="A target must have spoken in the room within so many minutes, and not be "
        "away. 0 turns that off.",
    )
    away_minutes: Minutes = Field(
        default=5, description="The most that an attempt waits for an away player."
    )
    offer_days: int = Field(
        default=7, ge=1, le=365, description="Days to accept a contract, or to agree to guard."
    )
    log_hours: Hours = Field(default=12, description="Hours that a live log runs.")
    shift_hours: Hours = Field(
        default=4, description="Hours on duty, for someone who names no length."
    )
    longest_shift_hours: Hours = Field(default=12, description="Hours that one shift may last.")

    @field_validator("time_zone")
    @classmethod
    def _known_zone(cls, typed: str) -> str:
        if zone := _zones().get(tidy(typed).lower().replace(" ", "_")):
            return zone
        raise ValueError("give a zone such as UTC, Europe/Paris or America/New_York")


_BY_POST = {
    "presence_minutes": 48 * 60,
    "perception_minutes": 24 * 60,
    "turn_minutes": 24 * 60,
    "release_match_minutes": 12 * 60,
    "away_minutes": 60,
    "offer_days": 14,
    "log_hours": 72,
    "shift_hours": 12,
    "longest_shift_hours": 24,
}
_LIVE = ClandestineSettings(perception_minutes=5).model_dump(include={*_BY_POST})
PACES: dict[Pace, dict[str, int]] = {"live": _LIVE, "post": _BY_POST}


def in_words(minutes: int) -> str:
    hours, rest = divmod(minutes, 60)
    return count(minutes, "minute") if rest else count(hours, "hour")


def away_time(game: Game) -> timedelta:
    return timedelta(minutes=game.one(ClandestineSettings).away_minutes)


def zone_of(game: Game) -> ZoneInfo:
    return ZoneInfo(game.one(ClandestineSettings).time_zone)
