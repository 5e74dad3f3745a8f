"""Reading a pool of six-sided dice, and its exact odds."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from functools import cache
from itertools import combinations_with_replacement
from math import factorial, prod
from typing import NamedTuple

from bot.api import Notice, count, percent

SIX = 6
MOST_DICE = 20


class Odds(NamedTuple):
    complication: Fraction
    clean_with_six: Fraction
    any_six: Fraction


def sixes(dice: Sequence[int]) -> int:
    return dice.count(SIX)


def matches(dice: Sequence[int]) -> list[int]:
    """The faces that show more than once. Sixes never match."""
    return [face for face in range(1, SIX) if dice.count(face) > 1]


def challenge_pool(challenged: int) -> int:
    return min(challenged + 1, MOST_DICE)


def shown(dice: Sequence[int], *, ignore_matches: bool = False) -> str:
    marks = {SIX: "⭐"} | dict.fromkeys([] if ignore_matches else matches(dice), "💥")
    return " ".join(f"`{face}`{marks.get(face, '')}" for face in sorted(dice, reverse=True))


def pool_of(number: int) -> str:
    return count(number, "die", "dice")


@cache
def odds(number: int) -> Odds:
    complication = clean_with_six = any_six = 0
    for dice in combinations_with_replacement(range(1, SIX + 1), number):
        ways = factorial(number) // prod(map(factorial, Counter(dice).values()))
        any_six += ways * bool(sixes(dice))
        if matches(dice):
            complication += ways
        elif sixes(dice):
            clean_with_six += ways
    return Odds(*(Fraction(n, SIX**number) for n in (complication, clean_with_six, any_six)))


def show_odds(number: int) -> Notice:
    chance, next_pool = odds(number), challenge_pool(number)
    return Notice(
        f"💥 A complication: **{percent(chance.complication)}**\n"
        f"Clean: **{percent(1 - chance.complication)}**\n"
        f"⭐ Clean with a six or more: **{percent(chance.clean_with_six)}**\n"
        f"A six or more under a Signature, which ignores matches: **{percent(chance.any_six)}**\n\n"
        f"Whoever challenges this roll throws {pool_of(next_pool)}, and fails "
        f"**{percent(odds(next_pool).complication)}** of the time. All before any spending.",
        title=f"The odds with {pool_of(number)}",
    )
