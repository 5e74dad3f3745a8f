"""Reading dice notation, as users of Avrae and Dice Maiden know it, and as phones mangle it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache, lru_cache
from itertools import accumulate
from typing import Any

from bot.rules.dice import labels
from bot.rules.dice.expression import (
    SCORING,
    Binary,
    Group,
    Negative,
    Node,
    Operation,
    Pool,
    Selector,
)
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.reading import tidy
from bot.rules.kernel.text import echo

__all__ = ["parse"]
LONGEST = 200
DEEPEST = 20
MOST_DICE = 1000
MOST_REPEATS = 30
MOST_ROLLS = 10  # between semicolons
LARGEST_NUMBER = 1_000_000
EXAMPLES = "Try `2d6+3`, `4d6kh3`, `3d6!`, `1d20 adv` or `6x 4d6dl1`."

_GRAMMAR = r"""
?start: sum | sum COMPARE sum -> binary
?sum: signed | product | sum ADD (signed | product) -> binary
product: (signed | product) MULTIPLY signed -> binary
?signed: ADD signed -> sign
    | (NUMBER | DECIMAL) -> number
    | [NUMBER] "d" SIDES OPERATION* -> pool
    | "(" start ("," start)* ","? ")" OPERATION* -> group

OPERATION.2: /(irg?|rg|km|tl|ds|[tfd]) ?\d+|(ie|b)( ?\d+)?/
    | /(rr|ro|ra|mi|ma|d(?= ?[hl])|!(?!=)|[kper](?![gm] ?\d)) ?([hl]( ?\d+)?|([<>]=?|=)? ?\d+)?/
DECIMAL.2: /\d*\.\d+/
SIDES: /\d+|%|f/
NUMBER: /\d+/
COMPARE: /[<>=!]=|[<>=]/
ADD: /[+-]/
MULTIPLY: /\/\/|[*x\/%]/
%ignore " "
%ignore /\[[^\]]*\]/
"""
_OPERATION = re.compile(r"(rr|ro|ra|mi|ma|[dkper!])([hl]|[<>]=?|=)?(\d*)")
_MAIDEN = re.compile(r"(irg?|rg|km|tl|ds|ie|[tfdb])(\d*)")
# Dice Maiden's operators, as an operation and the kind of its selector.
_MAIDEN_MEANS = {
    "ie": ("e", ">="),
    "ir": ("rr", "<="),
    "irg": ("rr", ">="),
    "rg": ("ro", ">="),
    "km": ("k", "m"),
    "d": ("p", "l"),
    "t": ("t", ">="),
    "tl": ("t", "<="),
    "ds": ("ds", ">="),
    "f": ("f", "<="),
    "b": ("b", "<="),
}
# What reads otherwise in other bots: a pattern, and the line that says so.
_FALSE_FRIENDS = {
    r"[\d!el%] ?k ?(\d+)": "`k{0}` keeps only dice that show {0}. For the highest, write `kh{0}`.",
    r"^([2-9]|\d\d+) ?d ?(\d+) ?>= ?(\d+)$": (
        "`>={2}` tests the total. To count the dice that reach {2}, write `{0}d{1} t{2}`."
    ),
    r"d(\d+)x(\d+)(?![\d ]*d)": "`x{1}` multiplies. To explode on {1}, write `e{1}`.",
    r"(?<![ir])r ?(\d+)": "`r{0}` rerolls every {0}. For {0} or less, once, write `ro<={0}`.",
    r"(?<!i)e ?(\d+)": "`e{0}` explodes only on {0}. For {0} or more, write `ie{0}`.",
    r"! ?!": "`!!` adds each explosion to its die in other bots. Here each is a die of its own.",
    r"\d !$": "`!` makes the dice explode. For a comment, write `#`.",
}
_SYNONYMS = {"d": "p", "!": "e", "r": "rr", "x": "*", "=": "=="}
_SPOKEN = {"plus": "+", "minus": "-", "times": "*"}
_SPOKEN_SIGN = re.compile(r" (plus|minus|times) (?=[\dd(])", re.IGNORECASE)
_PATTERNS = {re.compile(pattern): line for pattern, line in _FALSE_FRIENDS.items()}
_COMMAND = re.compile(r"^[/!.]?r(oll)? (?=[\d(d])", re.IGNORECASE)
_REPEATS = re.compile(r"(\d+)(?: ?[x#] ?(?=.*d ?[\d%f])| (?=\d+ ?d ?[\d%f]))")
_ADVANTAGE = re.compile(r" (adv|dis)(?:antage|advantage)?\b", re.IGNORECASE)


@dataclass(frozen=True)
class Notation:
    tree: Node
    text: str
    repeats: int
    label: str
    notes: tuple[str, ...] = ()  # on what it might have been meant to do
    more: tuple["Notation", ...] = ()  # the rolls after a semicolon

    @property
    def rolls(self) -> tuple["Notation", ...]:
        return (self, *self.more)


@lru_cache(maxsize=256)  # a table rolls the same few again and again
def parse(typed: str) -> Notation:
    if len(typed) > LONGEST:
        raise Refusal(f"Dice notation can be {LONGEST} characters long at most.")
    text = _COMMAND.sub("", tidy(typed).strip("`\"'.,; "))
    text = _SPOKEN_SIGN.sub(lambda found: _SPOKEN[found[1].lower()], text)
    first, *more = map(_parse_one, labels.rolls(text))
    if len(more) >= MOST_ROLLS:
        raise Refusal(f"Semicolons can part {MOST_ROLLS} rolls at most.")
    if sum(each.repeats * _dice_in(each.tree) for each in (first, *more)) > MOST_DICE:
        raise Refusal(f"That is more than {MOST_DICE:,} dice.")
    return replace(first, more=tuple(more)) if more else first


def _parse_one(text: str) -> Notation:
    advantage = _ADVANTAGE.search(text)
    text, label = labels.split(_ADVANTAGE.sub("", text, count=1) if advantage else text)
    text = text.lower()
    if advantage:
        pair = "2d20kh1" if advantage[1].lower() == "adv" else "2d20kl1"
        text, found = re.subn(r"(?<!\d)(?<!\d )(1 ?)?d ?20(?!\d)", pair, text, count=1)
        if not found:
            raise Refusal("Advantage and disadvantage need a single d20, as in `1d20+5 adv`.")
    repeats = _REPEATS.match(text)
    times = int(repeats[1]) if repeats else 1
    if not 1 <= times <= MOST_REPEATS:
        raise Refusal(f"A roll can be repeated 1 to {MOST_REPEATS} times.")
    tree = _parse_tree(text[repeats.end() :] if repeats else text)
    return Notation(tree, text, times, label, tuple(_notes(text, label)))


def _notes(text: str, label: str) -> Iterator[str]:
    for pattern, line in _PATTERNS.items():
        if found := pattern.search(text):
            is_a_total = "total" in line and int(found[3]) > int(found[2])
            is_the_top = "explodes only" in line and re.search(rf"d ?{found[1]}(?!\d)", text)
            if not (is_a_total or is_the_top):
                yield line.format(*found.groups())
    if label and labels.unrolled(label):
        yield "The label's numbers are not rolled or added. Put them before its words for that."


def _parse_tree(text: str) -> Node:
    from lark import UnexpectedInput

    steps = ((char == "(") - (char == ")") for char in text)
    if text.count("(") > DEEPEST and max(accumulate(steps)) > DEEPEST:
        raise Refusal(f"Brackets can go {DEEPEST} deep at most.")
    try:
        tree: Node = _parser().parse(text)
    except UnexpectedInput as error:
        ended = getattr(getattr(error, "token", None), "type", "") == "$END"
        where = "it stops short" if ended else f"I got stuck at {echo(text[error.pos_in_stream :])}"
        raise Refusal(f"I cannot read {echo(text)} as dice: {where}. {EXAMPLES}") from error
    return tree


def _dice_in(node: Node) -> int:
    match node:
        case int():
            return 0
        case Pool():
            return node.count
        case Group():
            return sum(map(_dice_in, node.members))
        case Binary():
            return _dice_in(node.left) + _dice_in(node.right)
        case Negative():
            return _dice_in(node.operand)
    return 0


def _number(digits: str) -> int:
    if int(digits) > LARGEST_NUMBER:
        raise Refusal(f"Numbers in a roll go up to {LARGEST_NUMBER:,}.")
    return int(digits)


def _operations(tokens: list[str], faces: range) -> tuple[Operation, ...]:
    found: list[Operation] = []
    for token in tokens:
        operation = _operation(token.replace(" ", ""), faces)
        if _MAIDEN.fullmatch(token.replace(" ", "")):
            _place_as_maiden_does(operation, found)
            _check_that_it_ends(token, operation, faces)
            continue
        # As in Avrae, kh1kl1 is one operation that keeps both.
        if found and found[-1].name == operation.name and operation.name not in ("mi", "ma"):
            operation = replace(operation, selectors=found.pop().selectors + operation.selectors)
        found.append(operation)
        _check_that_it_ends(token, operation, faces)
    return tuple(found)


def _place_as_maiden_does(operation: Operation, found: list[Operation]) -> None:
    """There, dice explode and are rerolled before any is dropped, wherever that is written."""
    drops = [position for position, each in enumerate(found) if each.name in ("k", "p")]
    comes_first = drops and operation.name in ("e", "rr", "ro")
    found.insert(drops[0] if comes_first else len(found), operation)


def _check_that_it_ends(token: str, operation: Operation, faces: range) -> None:
    if operation.name in ("e", "rr") and _is_endless(operation, faces):
        raise Refusal(f"{echo(token)} would go on for ever: every face sets it off again.")


def _scoring(operations: Sequence[Operation]) -> tuple[Operation, ...]:
    found = {each.name: each for each in operations if each.name in SCORING}
    if len(found) < sum(each.name in SCORING for each in operations):
        raise Refusal("Give a pool one target, as in `5d10 t8 f1`.")
    if found and "t" not in found:
        raise Refusal("Counting successes needs a target, as in `5d10 t8 f1`.")
    if "ds" in found:  # a double lies the same way as the target
        double = replace(found["ds"].selectors[0], kind=found["t"].selectors[0].kind)
        found["ds"] = Operation("ds", (double,))
    return tuple(found.values())


def _operation(token: str, faces: range) -> Operation:
    if maiden := _MAIDEN.fullmatch(token):
        name, kind = _MAIDEN_MEANS[maiden[1]]
        usual = faces[-1] if name == "e" else 1
        return Operation(name, (Selector(kind, _number(maiden[2]) if maiden[2] else usual),))
    match = _OPERATION.fullmatch(token)
    assert match is not None  # the grammar has the same pattern
    name, kind, digits = _SYNONYMS.get(match[1], match[1]), match[2] or "=", match[3]
    if name in ("mi", "ma") and (kind != "=" or not digits):
        raise Refusal(f"`{name}` takes a plain number, as in `4d6{name}2`.")
    if not digits and kind == "=" and name != "e":
        raise Refusal(f"{echo(token)} needs to know which dice, as in `kh3`, `rr1` or `ro<3`.")
    number = _number(digits) if digits else faces[-1] if kind == "=" else 1
    return Operation(name, (Selector(_SYNONYMS.get(kind, kind), number),))


def _is_endless(operation: Operation, faces: range) -> bool:
    """Only a face beside one of its numbers, or at either end, can differ from its neighbour."""
    edges = {each.number + step for each in operation.selectors for step in (-1, 0, 1)}
    probes = [face for face in {faces[0], faces[-1], *edges} if face in faces]
    return operation.by_rank or len(operation.select(probes)) == len(probes)


class _Builder:
    """The parser calls the method that is named after each rule of the grammar."""

    def number(self, parts: list[str]) -> Node:
        (digits,) = parts
        whole, point, _ = digits.partition(".")
        number = _number(whole or "0")
        return Fraction(digits) if point else number

    def binary(self, parts: tuple[Node, str, Node]) -> Node:
        left, symbol, right = parts
        return Binary(_SYNONYMS.get(symbol, str(symbol)), left, right)

    def sign(self, parts: tuple[str, Node]) -> Node:
        symbol, operand = parts
        return Negative(operand) if symbol == "-" else operand

    def pool(self, parts: list[str]) -> Node:
        count, sides, *tokens = parts
        faces = range(-1, 2) if sides == "f" else range(1, _number(sides.replace("%", "100")) + 1)
        if not faces:
            raise Refusal("A die needs at least one side.")
        text = f"{count or 1}d{sides}{''.join(tokens)}".replace(" ", "")
        dice = _number(count or "1")
        if not tokens:
            return Pool(dice, faces, (), text)
        operations = _operations(tokens, faces)
        for token in tokens:
            if (dropped := re.fullmatch(r"d ?(\d+)", token)) and int(dropped[1]) >= dice:
                raise Refusal(
                    f"{echo(token)} would drop every die. To add a die, write `+{token}`."
                )
        changing = tuple(each for each in operations if each.name not in SCORING)
        return Pool(dice, faces, changing, text, _scoring(operations))

    def group(self, parts: list[Node | str]) -> Node:
        members = tuple(part for part in parts if not isinstance(part, str))
        tokens = [part for part in parts if isinstance(part, str)]
        if tokens and (len(members) == 1 or any(token[0] not in "kpd" for token in tokens)):
            raise Refusal("After brackets you can only keep or drop from a list: `(1d6, 1d8)kh1`.")
        return Group(members, _operations(tokens, range(1)))


@cache
def _parser() -> Any:
    from lark import Lark  # only when first needed

    return Lark(_GRAMMAR, parser="lalr", transformer=_Builder())
