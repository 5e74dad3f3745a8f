"""The Lucky 13 roll: an attribute die that can burst or blow back, plus other dice."""

from collections.abc import Sequence
from typing import Annotated, Literal, NamedTuple, TypeAlias

from pydantic import BeforeValidator, PlainSerializer

from bot.api import Roll, fold

SIDES = (4, 6, 8, 10, 12)
DICE = [f"d{sides}" for sides in SIDES]
LUCKY = 13
HIGHEST_TENSION = 18
LONGEST_CHAIN = 10  # bursts in one roll, where they may repeat
Lean: TypeAlias = Literal["plain", "impaired", "fortune"]
_SPELLINGS = {f"{prefix}{sides}": sides for sides in SIDES for prefix in ("", "d", "1d")}


def sides_of(typed: str) -> int | None:
    """Reads "d8", "1D8" and "8"."""
    return _SPELLINGS.get(fold(typed))


def _read(value: object) -> int:
    sides = sides_of(str(value))
    if sides is None:
        raise ValueError("a die is d4, d6, d8, d10 or d12")
    return sides


# Its sides in code, and "d8" wherever people read or edit it.
Die: TypeAlias = Annotated[int, BeforeValidator(_read), PlainSerializer(lambda n: f"d{n}")]


class Result(NamedTuple):
    tries: list[int]  # of the attribute die: two when it leans
    kept: int
    bursts: list[int]
    others: list[int]

    @property
    def attribute(self) -> int:
        return self.kept + sum(self.bursts)

    @property
    def total(self) -> int:
        return self.attribute + sum(self.others)

    @property
    def blowback(self) -> bool:
        return self.kept == 1


def lean_of(*, impaired: bool, fortune: bool) -> Lean:
    if impaired == fortune:
        return "plain"
    return "impaired" if impaired else "fortune"


def throw(
    roll: Roll, attribute: int, others: Sequence[int], lean: Lean, most_bursts: int
) -> Result:
    tries = [roll(attribute)] if lean == "plain" else [roll(attribute), roll(attribute)]
    face = kept = min(tries) if lean == "impaired" else max(tries)
    bursts: list[int] = []
    while face == attribute and len(bursts) < most_bursts:
        face = roll(attribute)
        bursts.append(face)
    return Result(tries, kept, bursts, [roll(sides) for sides in others])


def succeeds(total: int, target: int) -> bool:
    return total >= target


def step_down(sides: int) -> int:
    return SIDES[max(SIDES.index(sides) - 1, 0)]
