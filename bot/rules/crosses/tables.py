"""The shape of `data/crosses.toml` with what its figures come to, and the campaign's settings."""

from datetime import timedelta
from typing import Annotated, Literal, Self, TypeAlias, get_args

from pydantic import Field, model_validator

from bot.api import Model, Pace, Settings, Tables, fold
from bot.rules.crosses.cases.shape import Checked
from bot.rules.crosses.sheet import DOUBLE_AGENT, Disadvantages, Items, Kind, Skills, SpySheet

Result: TypeAlias = Literal["file-exposed", "exposed", "failure", "success", "clean-sweep"]
Title = Annotated[str, Field(min_length=1, max_length=60)]
Effect = Annotated[str, Field(min_length=1, max_length=100)]
Dollars = Annotated[int, Field(ge=1, le=10**9)]


class Build(Model):
    skills: Skills = Field(default_factory=Skills)
    items: Items = Field(default_factory=Items)


class Profession(Model):
    about: Effect
    required: Build = Field(default_factory=Build)
    recommended: Build = Field(default_factory=Build)


class Trait(Model):
    points: int = Field(ge=1, le=100)
    effect: Effect


class Ware(Model):
    price: Dollars
    effect: Effect


class Outcome(Model):
    margin: int = Field(ge=0)
    result: Result
    crosses: int = Field(default=0, ge=0, le=5)

    @property
    def succeeds(self) -> bool:
        return self.result in ("success", "clean-sweep")


class CrossesTables(Tables):
    FILE = "crosses.toml"
    points: int = Field(ge=0, le=1000)
    dollars_per_point: Dollars
    black_market_percent: int = Field(ge=0, le=99)
    financial_intelligence_percent: int = Field(ge=0, le=100)
    mafia_fee: Dollars
    mafia_assassin: int = Field(ge=0, le=99)
    governments: list[Title] = Field(min_length=2, max_length=25)
    professions: dict[Title, Profession] = Field(max_length=25)
    skills: dict[str, Trait]
    disadvantages: dict[str, Trait]
    items: dict[str, Ware]
    contests: dict[Kind, list[Outcome]]
    starter: Checked | None = None

    @property
    def jobs(self) -> list[str]:
        return [name for name in self.professions if name != DOUBLE_AGENT]

    def skill_cost(self, key: str, level: int) -> int:
        """Of that one level, on top of those below it."""
        return self.skills[key].points * level

    def item_points(self, key: str) -> int:
        return -(-self.items[key].price // self.dollars_per_point)

    def spent(self, build: Build | SpySheet) -> int:
        skills = sum(
            self.skill_cost(key, level)
            for key, top in build.skills.held().items()
            for level in range(1, top + 1)
        )
        return skills + sum(self.item_points(key) * n for key, n in build.items.held().items())

    def budget(self, sheet: SpySheet) -> int:
        taken = sheet.disadvantages.held().items()
        return self.points + sum(self.disadvantages[key].points * level for key, level in taken)

    def points_left(self, sheet: SpySheet) -> int:
        return self.budget(sheet) - self.spent(sheet)

    def starting_cash(self, sheet: SpySheet) -> int:
        return max(0, self.points_left(sheet)) * self.dollars_per_point

    def price(self, sheet: SpySheet, key: str) -> int:
        discount = self.black_market_percent if sheet.skills.black_market else 0
        return -(-self.items[key].price * (100 - discount) // 100)

    def gain(self, sheet: SpySheet, dollars: int) -> int:
        bonus = self.financial_intelligence_percent if sheet.skills.financial_intelligence else 0
        return dollars * (100 + bonus) // 100

    def outcome(self, kind: Kind, margin: int) -> Outcome:
        reached = [row for row in self.contests[kind] if row.margin <= margin]
        return max(reached, key=lambda row: row.margin)

    @model_validator(mode="after")
    def _check(self) -> Self:
        for name, given, needed in (
            ("skills", set(self.skills), Skills.model_fields),
            ("disadvantages", set(self.disadvantages), Disadvantages.model_fields),
            ("items", set(self.items), Items.model_fields),
            ("contests", set(self.contests), get_args(Kind)),
        ):
            if given != set(needed):
                raise ValueError(f"{name} must be exactly these: {', '.join(needed)}")
        for kind, rows in self.contests.items():
            margins = [row.margin for row in rows]
            if 0 not in margins or len(set(margins)) < len(margins):
                raise ValueError(f"contests.{kind} needs a row for margin 0, and no margin twice")
        for names in (self.governments, list(self.professions)):
            if len(set(map(fold, names)) - {""}) < len(names):
                raise ValueError("each government and profession needs a name of its own")
        if not self.jobs:
            raise ValueError("there must be a profession other than double agent")
        return self


def _clock(usual: int, least: int, most: int, description: str) -> int:
    return Field(default=usual, ge=least, le=most, description=description)


class CrossesSettings(Settings):
    KIND = "crosses-settings"
    wager_hours: int = _clock(48, 0, 720, "Hours that a defender has to answer a wager.")
    wager_minutes: int = _clock(0, 0, 1440, "Minutes that are added to those hours.")
    attack_cooldown_hours: int = _clock(
        24, 0, 720, "Hours before an agent can try the same kind of attack on the same target."
    )
    cross_delay_minutes: int = _clock(
        30, 0, 1440, "The longest random wait before a reported cross reaches the offender."
    )
    offer_hours: int = _clock(
        72, 1, 720, "Hours that the offer of a mission, a contract or a trade stays open."
    )
    mission_hours: int = _clock(
        168, 1, 8760, "Hours for a mission or a contract that names no time of its own."
    )
    truce_hours: int = _clock(
        24, 1, 720, "Hours for which the sender of a mail to a confused agent cannot be reported."
    )
    financial_intelligence_between_players: bool = Field(
        default=False,
        description="Whether it also raises what agents pay each other. Two holders could then "
        "mint money.",
    )

    @property
    def wager_time(self) -> timedelta:
        return timedelta(hours=self.wager_hours, minutes=self.wager_minutes)

    @property
    def mission_time(self) -> timedelta:
        return timedelta(hours=self.mission_hours)

    @property
    def arrival_gap(self) -> timedelta:
        """The longest between two NPCs who were made together."""
        return timedelta(hours=self.offer_hours) / 12

    @model_validator(mode="after")
    def _check(self) -> Self:
        if not self.wager_time:
            raise ValueError("a defender needs some time, in wager_hours or wager_minutes")
        return self


_LIVE = {
    "wager_hours": 0,
    "wager_minutes": 10,
    "attack_cooldown_hours": 1,
    "cross_delay_minutes": 3,
    "offer_hours": 1,
    "mission_hours": 3,
    "truce_hours": 1,
}
PACES: dict[Pace, dict[str, int]] = {
    "live": _LIVE,
    "post": {clock: CrossesSettings.model_fields[clock].default for clock in _LIVE},
}
