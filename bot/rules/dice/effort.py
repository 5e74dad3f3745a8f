"""Telling in advance whether an expression's odds can be worked out in a moment."""

from dataclasses import dataclass
from math import ceil, comb, log, prod
from typing import Literal

from bot.rules.dice.expression import Binary, Group, Negative, Node, Operation, Pool, kept
from bot.rules.kernel.errors import Refusal

MOST_STEPS = 3_000_000
MOST_SIDES = 1000
MOST_OPERATIONS = 6
NEGLIGIBLE = 1e-9  # explosions are followed until the chance of another is below this
_STEPS_PER_OUTCOME = 15  # storing an outcome, against pairing two
_STEPS_PER_FRACTION = 8


@dataclass
class _Estimate:
    steps: int = 0

    def spend(self, steps: int) -> None:
        self.steps += steps
        if self.steps > MOST_STEPS:
            raise Refusal("That has too many outcomes for exact odds. Use fewer or smaller dice.")

    def outcomes(self, node: Node) -> tuple[int, bool]:
        """How many results it can have at most, and whether they are a run of whole numbers."""
        match node:
            case Pool():
                return self._pool(node), True
            case Group():
                members = [self.outcomes(member) for member in node.members]
                lists = prod(number for number, _ in members)
                self.spend(lists * _STEPS_PER_OUTCOME * (2 + len(node.operations)))
                return members[0] if len(members) == 1 else (lists, False)
            case Binary():
                (left, a_run), (right, b_run) = self.outcomes(node.left), self.outcomes(node.right)
                runs = a_run and b_run
                adds = runs and node.symbol in "+-"
                result = left + right if adds else left * right
                pairing = 1 if runs and node.symbol != "/" else _STEPS_PER_FRACTION
                self.spend((left * right + result * _STEPS_PER_OUTCOME) * pairing)
                return result, adds
            case Negative():
                number, run = self.outcomes(node.operand)
                self.spend(number * _STEPS_PER_OUTCOME)
                return number, run
        return 1, isinstance(node, int)

    def _pool(self, pool: Pool) -> int:
        sides = len(pool.faces)
        if sides > MOST_SIDES or sum(len(op.selectors) for op in pool.operations) > MOST_OPERATIONS:
            raise Refusal(
                f"Odds go up to d{MOST_SIDES}, with {MOST_OPERATIONS} operations on the same dice."
            )
        clamps = [op.selectors[0].number for op in pool.operations if op.name == "mi"]
        spread = max([sides, *clamps]) + 1
        for operation in pool.operations:
            if operation.name == "e":
                depth = explosion_depth(operation, pool.faces)
                self.spend(depth**2 * spread * _STEPS_PER_OUTCOME)
                self.spend(
                    depth * spread**2 * len(operation.select(pool.faces)) * (depth + 1) // sides * 4
                )
                spread *= depth + 2
            self.spend(sides * spread)
        way = method(pool)
        if way == "each":
            self.spend(pool.count**2 * spread**2 // 2 * (pool.count > 1) * (1 + pool.count // 200))
        elif way == "ranked":
            keeps = len(kept(pool.operations[-1:], range(pool.count)))
            self.spend(sides**2 * pool.count * (keeps + 1) ** 2 * 2 + sides * pool.count**2 * 4)
        else:
            self._hands(pool)
        return pool.count * spread + 1

    def _hands(self, pool: Pool) -> None:
        sides, dice = len(pool.faces), pool.count
        hands = comb(dice + sides - 1, dice)
        self.spend(hands * (sides + _STEPS_PER_OUTCOME) * (dice + 1) * 2)
        for operation in pool.operations:
            ranks = sum(each.number if each.by_rank else dice for each in operation.selectors)
            chosen = 1 if operation.name == "ra" else min(ranks, dice)
            if operation.name in ("rr", "ro", "ra", "e"):
                newcomers = comb(chosen + sides - 1, chosen)
                if operation.name == "e":
                    explosions = explosion_depth(operation, pool.faces) * dice
                    lengths = comb(explosions + len(operation.select(pool.faces)), explosions)
                    self.spend(hands * newcomers * lengths * 3)
                    hands, dice = hands * lengths, dice + explosions
                else:
                    self.spend(hands * (newcomers + 10) * _STEPS_PER_OUTCOME)
                    hands, dice = (
                        (hands * sides, dice + 1) if operation.name == "ra" else (hands, dice)
                    )
            self.spend(hands * _STEPS_PER_OUTCOME * 2)


def check(node: Node, *more: Node) -> None:
    estimate = _Estimate()
    for each in (node, *more):
        estimate.outcomes(each)


def method(pool: Pool) -> Literal["each", "ranked", "hands"]:
    """Dice that do not affect each other add up. Otherwise whole hands must be followed."""
    operations = pool.operations
    if not any(operation.by_rank or operation.name == "ra" for operation in operations):
        return "each"
    *before, last = operations
    stays_one_die = all(op.name in ("rr", "ro", "mi", "ma") and not op.by_rank for op in before)
    simple = last.name in ("k", "p") and len(last.selectors) == 1
    return "ranked" if stays_one_die and simple and not pool.scoring else "hands"


def explosion_depth(operation: Operation, faces: range) -> int:
    share = len(operation.select(faces)) / len(faces)
    return ceil(log(NEGLIGIBLE, share)) if share else 0
