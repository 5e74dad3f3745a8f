"""The words and bounded values that the tables and the sheets share."""

import re
from typing import Annotated, Literal, NamedTuple, Self, TypeAlias, get_args

from pydantic import AfterValidator, Field

from bot.rules.kernel.chance import Roll
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.reading import fold, tidy
from bot.rules.kernel.text import echo, one_line

Attribute: TypeAlias = Literal[
    "strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma"
]
Save: TypeAlias = Literal["fortitude", "reflex", "will"]
Specialty: TypeAlias = Literal[
    "electronics", "gadget", "resource", "security", "tradecraft", "vehicle", "weapon"
]
Category: TypeAlias = Literal[Specialty, "surveillance", "kit", "common"]
Harm: TypeAlias = Literal["lethal", "subdual", "stress", "explosive", "fire"]
Training: TypeAlias = Literal["none", "proficient", "basics"]
Network: TypeAlias = Literal["business", "government"]
Terrain: TypeAlias = Literal["ground", "water", "air", "mixed"]

ATTRIBUTES: tuple[Attribute, ...] = get_args(Attribute)
SAVES: tuple[Save, ...] = get_args(Save)
SPECIALTIES: tuple[Specialty, ...] = get_args(Specialty)
LONGEST_NAME = 60
MOST_DOLLARS = 10**12
Name = Annotated[str, Field(min_length=1, max_length=LONGEST_NAME)]
Word = Annotated[str, Field(max_length=LONGEST_NAME)]
Names = Annotated[list[Name], Field(max_length=60)]
Bonus = Annotated[int, Field(ge=-99, le=99)]
Count = Annotated[int, Field(ge=0, le=99)]
Positive = Annotated[int, Field(ge=1, le=99)]
Points = Annotated[int, Field(ge=0, le=9999)]
Dollars = Annotated[int, Field(ge=0, le=MOST_DOLLARS)]

CALIBERS = ("I", "II", "III", "IV", "V")
_DICE = re.compile(r"(?:(\d{1,3})\+)?(\d{0,2})d(\d{1,3})([+-]\d{1,3})?")


class Dice(NamedTuple):
    """Dice of one size and a flat number, so that the size can step."""

    number: int
    sides: int
    plus: int = 0

    @classmethod
    def read(cls, typed: str) -> Self:
        text = tidy(typed).lower().replace(" ", "")
        if re.fullmatch(r"[0-9]{1,3}", text):
            return cls(0, 2, int(text))
        match = _DICE.fullmatch(text)
        if not match or int(match[3]) < 2:
            raise Refusal(f"Give a number or dice such as 2d6+1, not {echo(typed)}.")
        return cls(int(match[2] or 1), int(match[3]), int(match[1] or 0) + int(match[4] or 0))

    def total(self, roll: Roll) -> int:
        return sum(roll(self.sides) for _ in range(self.number)) + self.plus

    def __str__(self) -> str:
        if not self.number:
            return str(self.plus)
        return f"{self.number}d{self.sides}{signed(self.plus) if self.plus else ''}"


def _readable_dice(text: str) -> str:
    try:
        Dice.read(text)
    except Refusal as refusal:
        raise ValueError(str(refusal)) from None
    return text


DiceText = Annotated[str, AfterValidator(_readable_dice)]


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


def alike(one: str, other: str) -> bool:
    """The same name, in the singular or the plural."""
    return fold(one).removesuffix("s") == fold(other).removesuffix("s")


def among(name: str, names: list[str]) -> bool:
    return any(alike(name, other) for other in names)


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def within(number: int, lowest: int, highest: int, what: str) -> int:
    if not lowest <= number <= highest:
        raise Refusal(f"{what} must be from {lowest:,} to {highest:,}.")
    return number


def given_name(typed: str, what: str) -> str:
    name = one_line(typed)
    if not fold(name) or len(name) > LONGEST_NAME:
        raise Refusal(f"{what} has 1 to {LONGEST_NAME} characters, with a letter or digit.")
    return name
