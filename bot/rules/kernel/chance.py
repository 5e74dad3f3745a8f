"""Dice: every roll of a campaign derives from its secret seed."""

import hashlib
import hmac
from collections.abc import Callable, Sequence
from itertools import count
from typing import NamedTuple, TypeAlias, TypeVar

from pydantic import Field

from bot.rules.kernel.entities import Model

T = TypeVar("T")
Roll: TypeAlias = Callable[[int], int]  # sides to face; all that a rule needs of a die
Draw: TypeAlias = Callable[[str, int, int], int]  # seed, position and sides to face
_SPACE = 2**256


class Throw(NamedTuple):
    position: int
    sides: int
    face: int


class Seal(Model):
    """A seed, and the first die that it gives. An imported campaign has one for each home."""

    first_position: int = Field(ge=0)
    fingerprint: str = Field(pattern="^[0-9a-f]{64}$")  # published before any roll
    seed: str = Field(default="", pattern="^[0-9a-f]{0,64}$")  # blank where it is still secret


def fingerprint(seed: str) -> str:
    return hashlib.sha256(seed.encode()).hexdigest()


def fair_draw(seed: str, position: int, sides: int) -> int:
    """HMAC-SHA256 of the position. A value in the uneven remainder is drawn again."""
    digests = (hmac.digest(seed.encode(), f"{position}:{n}".encode(), "sha256") for n in count())
    values = (int.from_bytes(digest) for digest in digests)
    return next(value for value in values if value < _SPACE - _SPACE % sides) % sides + 1


class Dice:
    """One action's dice. The journal keeps every throw."""

    def __init__(self, seed: str, position: int, draw: Draw = fair_draw) -> None:
        self.thrown: list[Throw] = []
        self.position = position
        self.seed = seed
        self._draw = draw

    def roll(self, sides: int) -> int:
        face = self._draw(self.seed, self.position, sides)
        self.thrown.append(Throw(self.position, sides, face))
        self.position += 1
        return face

    def pool(self, number: int, sides: int) -> list[int]:
        return [self.roll(sides) for _ in range(number)]

    def choice(self, options: Sequence[T]) -> T:
        return options[self.roll(len(options)) - 1]
