"""Reading dice notation, as Avrae's users know it and as phones mangle it."""

import re
from dataclasses import dataclass, replace
from itertools import accumulate

from lark import Lark, Token, Transformer, UnexpectedInput, v_args

from bot.rules.dice.expression import Binary, Group, Negative, Node, Operation, Pool, Selector
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.reading import tidy
from bot.rules.kernel.text import echo

LONGEST = 200
DEEPEST = 20
MOST_DICE = 1000
MOST_REPEATS = 30
LARGEST_NUMBER = 1_000_000
EXAMPLES = "Try `2d6+3`, `4d6kh3`, `3d6!`, `1d20 adv` or `6x 4d6dl1`."

_GRAMMAR = r"""
?start: sum | sum COMPARE sum -> binary
?sum: product | sum ADD product -> binary
?product: signed | product MULTIPLY signed -> binary
?signed: atom | ADD signed -> sign
?atom: number | pool | group
number: NUMBER
pool: [NUMBER] "d" SIDES OPERATION*
group: "(" start ("," start)* ")" OPERATION*

OPERATION.2: /(rr|ro|ra|mi|ma|d(?= ?[hl])|!(?!=)|[kper]) ?([hl]( ?\d+)?|([<>]=?|=)? ?\d+)?/
SIDES: /\d+|%|f/
NUMBER: /\d+/
COMPARE: /[<>=!]=|[<>=]/
ADD: /[+-]/
MULTIPLY: /\/\/|[*x\/%]/
%ignore " "
%ignore /\[[^\]]*\]/
"""
_OPERATION = re.compile(r"(rr|ro|ra|mi|ma|[dkper!])([hl]|[<>]=?|=)?(\d*)")
_SYNONYMS = {"d": "p", "!": "e", "r": "rr", "x": "*", "=": "=="}
_SPOKEN = {"plus": "+", "minus": "-", "times": "*"}
_COMMAND = re.compile(r"^[/!.]?r(oll)? (?=[\d(d])", re.IGNORECASE)
_REPEATS = re.compile(r"(\d+) ?[x#] ?(?=.*d ?[\d%f])")
_ADVANTAGE = re.compile(r" (adv|dis)(?:antage|advantage)?\b", re.IGNORECASE)
# A label is the first word that is no operator and follows a finished expression.
_LABEL = re.compile(
    r"(?<=[\w)\]%!]) (?![^\[]*\])(?:# ?|(?!(?:[kpd][hl]|r[roa]|m[ia]|df|xd)(?![^\W\d_]))"
    r"(?=[^\W\d_]{2}))",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Notation:
    tree: Node
    text: str
    repeats: int
    label: str


def parse(typed: str) -> Notation:
    if len(typed) > LONGEST:
        raise Refusal(f"Dice notation can be {LONGEST} characters long at most.")
    text = _COMMAND.sub("", tidy(typed).strip("`\"'.,; "))
    text = re.sub(r"(?i) (plus|minus|times) (?=[\dd(])", lambda m: _SPOKEN[m[1].lower()], text)
    advantage = _ADVANTAGE.search(text)
    text, *label = _LABEL.split(_ADVANTAGE.sub("", text, count=1), maxsplit=1)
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
    if times * _dice_in(tree) > MOST_DICE:
        raise Refusal(f"That is more than {MOST_DICE:,} dice.")
    return Notation(tree, text, times, "".join(label))


def _parse_tree(text: str) -> Node:
    if max(accumulate((char == "(") - (char == ")") for char in text), default=0) > DEEPEST:
        raise Refusal(f"Brackets can go {DEEPEST} deep at most.")
    try:
        tree: Node = _PARSER.parse(text)  # type: ignore[assignment]  # its transformer builds nodes
    except UnexpectedInput as error:
        ended = getattr(getattr(error, "token", None), "type", "") == "$END"
        where = "it stops short" if ended else f"I got stuck at {echo(text[error.pos_in_stream :])}"
        raise Refusal(f"I cannot read {echo(text)} as dice: {where}. {EXAMPLES}") from error
    return tree


def _dice_in(node: Node) -> int:
    match node:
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
        # As in Avrae, kh1kl1 is one operation that keeps both.
        if found and found[-1].name == operation.name and operation.name not in ("mi", "ma"):
            operation = replace(operation, selectors=found.pop().selectors + operation.selectors)
        found.append(operation)
        if operation.name in ("e", "rr") and _is_endless(operation, faces):
            raise Refusal(f"{echo(token)} would go on for ever: every face sets it off again.")
    return tuple(found)


def _operation(token: str, faces: range) -> Operation:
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


@v_args(inline=True)
class _Builder(Transformer[Token, Node]):
    def number(self, digits: str) -> Node:
        return _number(digits)

    def binary(self, left: Node, symbol: str, right: Node) -> Node:
        return Binary(_SYNONYMS.get(symbol, str(symbol)), left, right)

    def sign(self, symbol: str, operand: Node) -> Node:
        return Negative(operand) if symbol == "-" else operand

    def pool(self, count: str | None, sides: str, *tokens: str) -> Node:
        faces = range(-1, 2) if sides == "f" else range(1, _number(sides.replace("%", "100")) + 1)
        if not faces:
            raise Refusal("A die needs at least one side.")
        text = f"{count or 1}d{sides}{''.join(tokens)}".replace(" ", "")
        return Pool(_number(count or "1"), faces, _operations(list(tokens), faces), text)

    def group(self, *parts: Node | str) -> Node:
        members = tuple(part for part in parts if not isinstance(part, str))
        tokens = [part for part in parts if isinstance(part, str)]
        if tokens and (len(members) == 1 or any(token[0] not in "kpd" for token in tokens)):
            raise Refusal("After brackets you can only keep or drop from a list: `(1d6, 1d8)kh1`.")
        return Group(members, _operations(tokens, range(1)))


_PARSER = Lark(_GRAMMAR, parser="lalr", transformer=_Builder())
