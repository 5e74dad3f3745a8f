"""The words and bounded values that the tables and the sheets share."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Annotated, Literal, NamedTuple, Self, TypeAlias, get_args

from pydantic import AfterValidator, Field

from bot.api import Arg, Refusal, Roll, echo, expression, fold, notation, one_line, unsigned, words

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
Offers: TypeAlias = Literal["always", "close calls", "threats", "never"]  # of action dice
Shelter: TypeAlias = Literal["none", "quarter", "half", "three-quarters"]  # of cover
Terrain: TypeAlias = Literal["ground", "water", "air", "mixed"]

ATTRIBUTES: tuple[Attribute, ...] = get_args(Attribute)
SAVES: tuple[Save, ...] = get_args(Save)
SPECIALTIES: tuple[Specialty, ...] = get_args(Specialty)
LONGEST_NAME = 60
MOST_DOLLARS = 10**12
Name = Annotated[str, Field(min_length=1, max_length=LONGEST_NAME)]
Word = Annotated[str, Field(max_length=LONGEST_NAME)]
Names = Annotated[list[Name], Field(max_length=60)]
GivenName = Annotated[str, words(LONGEST_NAME, 1)]  # a person's own words, not a table's
GivenNames = Annotated[list[GivenName], Field(max_length=60)]
Bonus = Annotated[int, Field(ge=-99, le=99)]
Count = Annotated[int, Field(ge=0, le=99)]
Positive = Annotated[int, Field(ge=1, le=99)]
Points = Annotated[int, Field(ge=0, le=9999)]
Dollars = Annotated[int, Field(ge=0, le=MOST_DOLLARS)]

# The same kinds of value, as arguments of moves.
Modifier = Annotated[int, Arg.between(-99, 99)]
Dc = Annotated[int, Arg.between(1, 99)]
Figure = Annotated[int, Arg.between(0, 99)]
Amount = Annotated[int, Arg.between(0, 9999)]
Caliber = Annotated[int, Arg.between(1, 5)]
Text = Annotated[str, Arg(100)]  # to be parsed, or signed by its rule
Remark = Annotated[str, Arg.line(100)]
NewName = Annotated[str, Arg.line(100, read=lambda _, typed: given_name(typed))]

SQUARE_FEET = 5
CALIBERS = ("I", "II", "III", "IV", "V")


class Dice(NamedTuple):
    """Dice of one size and a flat number, so that the size can step."""

    number: int
    sides: int
    plus: int = 0

    @classmethod
    def read(cls, typed: str) -> Self:
        return cls(*_summed(typed))

    def total(self, roll: Roll) -> int:
        return sum(roll(self.sides) for _ in range(self.number)) + self.plus

    def __str__(self) -> str:
        if not self.number:
            return str(self.plus)
        return f"{self.number}d{self.sides}{signed(self.plus) if self.plus else ''}"


@lru_cache(maxsize=256)
def _summed(typed: str) -> tuple[int, int, int]:
    example = f"Give a number, or dice of one size such as 2d6+1, not {echo(typed)}."
    try:
        roll = notation.parse(typed)
    except Refusal:
        raise Refusal(example) from None
    number, sizes, plus = 0, set(), 0
    for sign, term in _terms(roll.tree):
        if isinstance(term, int):
            plus += sign * term
        elif (
            isinstance(term, expression.Pool) and sign > 0 and not (term.operations or term.scoring)
        ):
            number += term.count
            sizes.add(term.faces[-1])
        else:
            raise Refusal(example)
    sides = max(sizes, default=2)
    if roll.more or roll.repeats > 1 or roll.notes or len(sizes) > 1 or not 2 <= sides <= 999:
        raise Refusal(example)
    within(number, 0, 99, "The number of dice")
    return number, sides, within(plus, -999 if number else 0, 1998, "The flat amount")


def _terms(node: expression.Node, sign: int = 1) -> Iterator[tuple[int, expression.Node]]:
    if isinstance(node, expression.Binary) and node.symbol in ("+", "-"):
        yield from _terms(node.left, sign)
        yield from _terms(node.right, sign if node.symbol == "+" else -sign)
    else:
        yield sign, node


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


def endings(name: str) -> list[str]:
    """Its last word, its last two, and so on."""
    parts = unsigned(name).split()
    return [" ".join(parts[start:]) for start in range(len(parts))]


def ends_in(name: str, nouns: list[str]) -> bool:
    return any(among(ending, nouns) for ending in endings(name))


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def within(number: int, lowest: int, highest: int, what: str) -> int:
    if not lowest <= number <= highest:
        raise Refusal(f"{what} must be from {lowest:,} to {highest:,}.")
    return number


def given_name(typed: str, what: str = "A name") -> str:
    name = one_line(typed)
    if not fold(name) or len(unsigned(name)) > LONGEST_NAME:
        raise Refusal(f"{what} has 1 to {LONGEST_NAME} characters, with a letter or digit.")
    return name
