"""Forum dice, and the hits that they score. Play and the odds both use these functions."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from typing import NamedTuple, Self

from bot.api import Refusal, count, echo, tidy
from bot.rules.clandestine.tables import ClandestineTables, Enhancer, Kind

FEWEST_SIDES, MOST_SIDES, MOST_DICE = 20, 100, 5
RANGE = "forum dice run from 1d20 to 5d100, such as 2d50"
BARE = Enhancer()


class ForumDice(NamedTuple):
    number: int
    sides: int

    def __str__(self) -> str:
        return f"{self.number}d{self.sides}"

    @classmethod
    def parse(cls, typed: str) -> Self | None:
        match = re.fullmatch(r"([1-5]) ?d ?(\d{2,3})\.?", tidy(typed).lower())
        if match and FEWEST_SIDES <= int(match[2]) <= MOST_SIDES:
            return cls(int(match[1]), int(match[2]))
        return None

    @classmethod
    def read(cls, typed: str) -> Self:
        if dice := cls.parse(typed):
            return dice
        raise Refusal(f"I cannot read {echo(typed)}: {RANGE}.")

    @property
    def pair(self) -> "ForumDice":
        """What a strike or a dodge rolls."""
        return ForumDice(2, self.sides)

    def enhanced(self, enhancer: Enhancer) -> "ForumDice":
        return ForumDice(self.number, min(self.sides + enhancer.sides, MOST_SIDES))


STANDARD = ForumDice(2, 20)  # perception and fleeing, which no enhancer helps


def hits(tables: ClandestineTables, faces: Sequence[int]) -> int:
    return sum(bisect_right(tables.hit_steps, face) for face in faces)


def damage(scored: int, own: Enhancer = BARE, theirs: Enhancer = BARE) -> int:
    return max(scored + own.hits - theirs.blocks, 0) if scored else 0


def hits_needed(tables: ClandestineTables, kind: Kind, target: ForumDice) -> int:
    """To kill in an AA, or to subdue in a KA."""
    chart = tables.kill if kind == "aa" and tables.kill else tables.subdue
    return chart[target.number - 1][(target.sides - FEWEST_SIDES) // 10]


def is_dodged(tables: ClandestineTables, strike: Sequence[int], dodge: Sequence[int]) -> bool:
    return max(dodge) >= max(strike) + tables.rolls.dodge_margin


def shown(dice: ForumDice, faces: Sequence[int]) -> str:
    return f"{dice}: {' '.join(map(str, faces))}"


def working(scored: int, own: Enhancer = BARE, theirs: Enhancer = BARE) -> str:
    """Such as "15 + 1 − 3 blocked = 13 hits"."""
    total = count(damage(scored, own, theirs), "hit")
    if not (scored and (own.hits or theirs.blocks)):
        return total
    added = f" + {own.hits}" if own.hits else ""
    blocked = f" − {min(theirs.blocks, scored + own.hits)} blocked" if theirs.blocks else ""
    return f"{scored}{added}{blocked} = {total}"
