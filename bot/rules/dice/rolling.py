"""Rolling a dice expression and showing the working."""

from collections.abc import Callable
from dataclasses import dataclass

from bot.rules.dice.expression import (
    Binary,
    Group,
    Negative,
    Node,
    Operation,
    Pool,
    Value,
    calculate,
    kept,
)
from bot.rules.dice.notation import MOST_DICE, Notation
from bot.rules.kernel.chance import Roll
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.text import count

_SCORE_MARKS = {-1: "✗", 0: "", 1: "✓", 2: "✓✓"}
_SHOWN_SYMBOLS = {"*": "×", "/": "÷", "-": "−"}


@dataclass(frozen=True)
class Result:
    total: int
    working: str


@dataclass
class _Die:
    value: int
    counts: bool = True
    shown: str = "{}"

    def __str__(self) -> str:
        text = self.shown.format(self.value)
        return text if self.counts else f"~~{text}~~"


def roll_all(notation: Notation, roll: Roll) -> list[Result]:
    """One result for each repeat. A fraction left at the end is dropped."""
    thrown = 0

    def limited(sides: int) -> int:
        nonlocal thrown
        thrown += 1
        if thrown > MOST_DICE:
            raise Refusal(f"That ran to more than {MOST_DICE:,} dice, so I stopped.")
        return roll(sides)

    results = (_evaluate(notation.tree, limited) for _ in range(notation.repeats))
    return [Result(int(value), working) for value, working in results]


def _evaluate(node: Node, roll: Roll) -> tuple[Value, str]:
    match node:
        case int():
            return node, str(node)
        case Binary():
            (a, first), (b, second) = _evaluate(node.left, roll), _evaluate(node.right, roll)
            symbol = _SHOWN_SYMBOLS.get(node.symbol, node.symbol)
            return calculate(node.symbol, a, b), f"{first} {symbol} {second}"
        case Pool() if not (node.operations or node.scoring):
            faces = [node.faces[roll(len(node.faces)) - 1] for _ in range(node.count)]
            return sum(faces), f"{node.text} ({', '.join(map(str, faces))})"
        case Pool():
            dice = _throw(node, roll)
            faces = [die.value for die in dice if die.counts]
            for die in dice:
                if node.scoring and die.counts:
                    die.shown += _SCORE_MARKS[node.worth(die.value)]
            botched = node.botches(faces)
            note = f"; {count(botched, 'botch', 'botches')}" if botched else ""
            return sum(map(node.worth, faces)), f"{node.text} ({', '.join(map(str, dice))}{note})"
        case Group():
            values, texts = zip(*(_evaluate(member, roll) for member in node.members), strict=True)
            left = kept(node.operations, values)
            shown = [t if n in left else f"~~{t.replace('~~', '')}~~" for n, t in enumerate(texts)]
            return sum(values[n] for n in left), f"({', '.join(shown)})"
        case Negative():
            value, text = _evaluate(node.operand, roll)
            return -value, f"−{text}"
    return node, str(float(node))


def _throw(pool: Pool, roll: Roll) -> list[_Die]:
    def fresh() -> _Die:
        return _Die(pool.faces[roll(len(pool.faces)) - 1])

    dice = [fresh() for _ in range(pool.count)]
    for operation in pool.operations:
        dice += _apply(operation, [die for die in dice if die.counts], fresh)
    return dice


def _apply(operation: Operation, dice: list[_Die], fresh: Callable[[], _Die]) -> list[_Die]:
    """Change the dice in place, and return those that the operation adds."""
    if operation.name in ("k", "p"):
        left = set(kept([operation], [die.value for die in dice]))
        for position, die in enumerate(dice):
            die.counts = position in left
        return []
    if operation.name in ("mi", "ma"):
        for die in dice:
            if (clamped := operation.clamp(die.value)) != die.value:
                die.shown, die.value = f"{die}→{{}}", clamped
        return []
    added: list[_Die] = []
    while chosen := [dice[n] for n in operation.select([die.value for die in dice])]:
        for die in chosen:
            if operation.name in ("e", "ra"):
                die.shown += "!"
            else:
                die.counts = False
        dice = [fresh() for _ in chosen]
        added += dice
        if operation.name in ("ro", "ra"):
            break
    return added
