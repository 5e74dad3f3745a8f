"""Reading a pool of six-sided dice, and its exact odds."""

from collections.abc import Sequence
from fractions import Fraction
from math import comb, perm

from bot.api import Notice, count, percent

SIX = 6
MOST_DICE = 20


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


def complication(pool: int) -> Fraction:
    """Its chance. In a clean roll, the dice that are not sixes show different faces."""
    clean = sum(comb(pool, others) * perm(SIX - 1, others) for others in range(SIX))
    return 1 - Fraction(clean, SIX**pool)


def show_odds(pool: int) -> Notice:
    clean, next_pool = 1 - complication(pool), challenge_pool(pool)
    clean_with_six = clean - Fraction(perm(SIX - 1, pool), SIX**pool)
    any_six = 1 - Fraction(SIX - 1, SIX) ** pool
    return Notice(
        f"💥 A complication: **{percent(1 - clean)}**\n"
        f"Clean: **{percent(clean)}**\n"
        f"⭐ Clean with a six or more: **{percent(clean_with_six)}**\n"
        f"A six or more under a Signature, which ignores matches: **{percent(any_six)}**\n\n"
        f"Whoever challenges this roll throws {pool_of(next_pool)}, and fails "
        f"**{percent(complication(next_pool))}** of the time. All before any spending.",
        title=f"The odds with {pool_of(pool)}",
    )
