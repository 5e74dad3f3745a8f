"""The campaign's settings, among them the numbers that only the book has."""

from datetime import timedelta
from typing import Literal, TypeAlias

from pydantic import Field

from bot.api import Pace, Settings
from bot.rules.spycraft.values import Count, Offers

BookNumber: TypeAlias = Literal[
    "package_bonus", "helper_bonus", "synergy_bonus", "range_penalty", "brace_bonus"
]


PACES: dict[Pace, dict[str, int]] = {
    "live": {"roll_minutes": 5, "choice_minutes": 30},
    "post": {"roll_minutes": 12 * 60, "choice_minutes": 24 * 60},
}
IF_AWAY = timedelta(minutes=1)  # time enough for a Pointman or the GM to step in


class SpycraftSettings(Settings):
    KIND = "spycraft-settings"
    roll_minutes: int = Field(
        default=5, ge=1, le=10080, description="Minutes to spend action dice before a roll stands."
    )
    choice_minutes: int = Field(
        default=30,
        ge=1,
        le=10080,
        description="Minutes for a strategy, an advantage or another choice.",
    )
    dice_offers: Offers = Field(
        default="always",
        description="When a roll waits for action dice: always, close calls, threats or never.",
    )
    gm_die: int = Field(
        default=12, ge=2, le=20, description="Sides of the GM's action dice. Check it in the book."
    )
    subterfuge_checks: int = Field(
        default=3, ge=1, le=10, description="Successes that complete a Subterfuge."
    )
    # The GM is asked for each of these when a roll first needs it.
    package_bonus: Count | None = Field(
        default=None, description="From the book: the gear bonus of a computer package."
    )
    helper_bonus: Count | None = Field(
        default=None, description="From the book: what each helper adds to a cooperative check."
    )
    synergy_bonus: Count | None = Field(
        default=None, description="From the book: what each synergy skill adds to a check."
    )
    range_penalty: Count | None = Field(
        default=None, description="From the book: what each range increment after the first costs."
    )
    brace_bonus: Count | None = Field(
        default=None, description="From the book: what bracing a weapon adds to an attack."
    )

    @property
    def roll_time(self) -> timedelta:
        return timedelta(minutes=self.roll_minutes)

    @property
    def choice_time(self) -> timedelta:
        return timedelta(minutes=self.choice_minutes)
