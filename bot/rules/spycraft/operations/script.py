"""What an approach of a mission rolls in Spycraft, and what is stored of one in play."""

from typing import Literal, Self

from pydantic import Field, model_validator

from bot.api import missions, plain
from bot.rules.spycraft.values import Bonus, Positive, Terrain, Word

GIFTS = ("xp", "action dice", "damage")
_NEEDED = {
    "check": (),
    "research": ("source", "secrecy"),
    "stakeout": ("place",),
    "hack": ("place",),
    "chase": ("against",),
}


class Approach(missions.Approach):
    """Its figures are for first-level agents. The tables' `seasoning` raises them."""

    kind: Literal["check", "research", "stakeout", "hack", "chase"] = "check"
    skill: missions.Line = (
        ""  # of a check, which with none needs no roll, or of a chase if not Drive
    )
    dc: Positive = 15  # of a check
    source: Word = ""  # of research
    secrecy: Word = ""
    place: missions.Line = ""  # that is staked out, or the system that is hacked
    lookouts: Bonus = 0  # its bonus to notice a stakeout, and then to hide what goes on
    days: int = Field(default=2, ge=1, le=5)  # that a stakeout can last
    power: int = Field(default=1, ge=1, le=20)  # the system's Power Rating
    against: missions.Line = ""  # in a chase, one of the part's cast
    fleeing: bool = False
    terrain: Terrain = "ground"
    lead: int = Field(default=3, ge=1, le=19)  # at the start of a hack or a chase
    escape: int = Field(default=6, ge=2, le=20)  # the lead at which the prey wins

    @model_validator(mode="after")
    def _is_whole(self) -> Self:
        if missing := [name for name in _NEEDED[self.kind] if not getattr(self, name)]:
            raise ValueError(f"a {self.kind} needs its {missing[0]}")
        if self.lead >= self.escape:
            raise ValueError("a conflict must start below the lead at which the prey escapes")
        return self

    @property
    def terms(self) -> str:
        return plain(self.skill) if self.kind == "check" else self.kind.capitalize()


Script = missions.Mission[Approach]


class Operation(missions.Operation[Approach]):
    KIND = "spycraft-operation"
    conflicts: dict[str, str] = Field(default_factory=dict)  # each attempt's key, by its roller


class Draft(missions.Draft[Approach]):
    KIND = "spycraft-draft"
