"""The parts of a dice expression, and what its operators mean."""

import operator
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, TypeAlias

from bot.rules.kernel.errors import Refusal

__all__ = ["Binary", "Node", "Pool"]
Value: TypeAlias = int | Fraction
_POINTS = {"t": 1, "ds": 1, "f": -1, "b": 0}
SCORING = _POINTS.keys()
_ARITHMETIC: dict[str, Callable[[Any, Any], Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": Fraction,
    "//": operator.floordiv,
    "%": operator.mod,
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}


@dataclass(frozen=True)
class Selector:
    kind: (
        str  # h, l or m: so many highest, lowest or middle; otherwise a comparison with the number
    )
    number: int

    @property
    def by_rank(self) -> bool:
        return self.kind in ("h", "l", "m")


@dataclass(frozen=True)
class Operation:
    name: str  # k, p, rr, ro, ra, e, mi or ma; for scoring, t, ds, f or b
    selectors: tuple[Selector, ...]

    @property
    def by_rank(self) -> bool:
        return any(selector.by_rank for selector in self.selectors)

    def select(self, values: Sequence[Value]) -> list[int]:
        """The positions of the values that it applies to."""
        chosen: set[int] = set()
        for each in self.selectors:
            if each.by_rank:
                ranked = sorted(
                    range(len(values)), key=values.__getitem__, reverse=each.kind == "h"
                )
                first = max(len(values) - each.number, 0) // 2 if each.kind == "m" else 0
                chosen.update(ranked[first : first + each.number])
            else:
                fits = _ARITHMETIC[each.kind]
                chosen.update([n for n, value in enumerate(values) if fits(value, each.number)])
        return sorted(chosen)[: 1 if self.name == "ra" else None]

    def clamp(self, value: int) -> int:
        return (max if self.name == "mi" else min)(value, self.selectors[0].number)


@dataclass(frozen=True)
class Pool:
    count: int
    faces: range
    operations: tuple[Operation, ...]
    text: str
    scoring: tuple[Operation, ...] = ()  # with any, it counts successes and not pips

    def worth(self, face: int) -> int:
        if not self.scoring:
            return face
        return sum(_POINTS[each.name] for each in self.scoring if each.select([face]))

    def botches(self, faces: Sequence[int]) -> int:
        return sum(len(each.select(faces)) for each in self.scoring if each.name == "b")


@dataclass(frozen=True)
class Group:
    members: tuple["Node", ...]
    operations: tuple[Operation, ...] = ()


@dataclass(frozen=True)
class Binary:
    symbol: str
    left: "Node"
    right: "Node"


@dataclass(frozen=True)
class Negative:
    operand: "Node"


Node: TypeAlias = int | Fraction | Pool | Group | Binary | Negative


def calculate(symbol: str, left: Value, right: Value) -> Value:
    if symbol in ("/", "//", "%") and right == 0:
        raise Refusal("That divides by zero.")
    result: Value = _ARITHMETIC[symbol](left, right)
    return int(result) if isinstance(result, bool) else result


def kept(operations: Sequence[Operation], values: Sequence[Value]) -> list[int]:
    """The positions left after keeping and dropping."""
    left = list(range(len(values)))
    for operation in operations:
        chosen = set(operation.select([values[position] for position in left]))
        left = [p for n, p in enumerate(left) if (n in chosen) == (operation.name == "k")]
    return left
