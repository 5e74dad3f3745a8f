"""The exact distribution of a dice expression."""

from collections import Counter
from collections.abc import Callable
from fractions import Fraction
from functools import cache, partial, reduce
from typing import Any, TypeAlias, cast

from icepool import Die

from bot.rules.dice.effort import explosion_depth, method
from bot.rules.dice.expression import (
    Binary,
    Group,
    Negative,
    Node,
    Operation,
    Pool,
    calculate,
    kept,
)

Hand: TypeAlias = tuple[int, ...]  # the dice that count, sorted
_NO_DICE: Die[Hand] = Die([()])


def distribution(node: Node) -> Die[int]:
    """Check it with `effort.check` first: this takes as long as it takes."""
    return _each_outcome(_of(node), int)


def chance_of_at_least(die: Die[int], target: int) -> Fraction:
    return Fraction(die.quantity(">=", target), die.denominator())


def _of(node: Node) -> Die[Any]:
    match node:
        case Pool():
            return {"each": _each, "ranked": _ranked, "hands": _hands}[method(node)](node)
        case Group():
            lists = reduce(_append, map(_of, node.members), _NO_DICE)
            return _each_outcome(lists, lambda v: sum(v[n] for n in kept(node.operations, v)))
        case Binary():
            return _combine(_of(node.left), _of(node.right), partial(calculate, node.symbol))
        case Negative():
            return _each_outcome(_of(node.operand), lambda value: -value)
    return Die([node])


def _each(pool: Pool) -> Die[int]:
    return pool.count @ _one_die(pool.faces, pool.operations, pool.worth)


def _ranked(pool: Pool) -> Die[int]:
    *before, last = pool.operations
    places = kept([last], range(pool.count))  # among the dice, sorted
    if not places:
        return Die([0])
    chosen = _one_die(pool.faces, tuple(before)).pool(pool.count)[places[0] : places[-1] + 1]
    return cast(Die[int], chosen.sum())


def _one_die(
    faces: range, operations: tuple[Operation, ...], score: Callable[[int], int] = int
) -> Die[int]:
    """What one die adds to the total, with any dice that it brings in."""

    @cache
    def fresh(step: int) -> Die[int]:
        return Die([worth(face, step) for face in faces])

    @cache
    def after_explosion(step: int) -> Die[int]:
        explodes = {faces[n] for n in operations[step].select(faces)}
        chain = fresh(step + 1)
        for _ in range(explosion_depth(operations[step], faces)):
            chain = Die([worth(f, step + 1) + (chain if f in explodes else 0) for f in faces])
        return chain

    @cache
    def rerolled(step: int) -> Die[int]:
        return Die([worth(f, step + 1) for f in faces if not operations[step].select([f])])

    @cache
    def worth(face: int, step: int) -> Any:
        if step == len(operations):
            return score(face)
        operation = operations[step]
        if operation.name in ("mi", "ma"):
            return worth(operation.clamp(face), step + 1)
        if operation.name in ("k", "p"):
            return worth(face, step + 1) if kept([operation], [face]) else 0
        if not operation.select([face]):
            return worth(face, step + 1)
        if operation.name == "e":
            return worth(face, step + 1) + after_explosion(step)
        return fresh(step + 1) if operation.name == "ro" else rerolled(step)

    return fresh(0)


def _hands(pool: Pool) -> Die[int]:
    hands = reduce(_merge, [Die([(face,) for face in pool.faces])] * pool.count, _NO_DICE)
    for operation in pool.operations:
        hands = _operate(hands, operation, pool.faces)
    return _each_outcome(hands, lambda hand: sum(map(pool.worth, hand)))


def _operate(hands: Die[Hand], operation: Operation, faces: range) -> Die[Hand]:
    if operation.name in ("k", "p"):
        return _each_outcome(hands, lambda hand: tuple(hand[n] for n in kept([operation], hand)))
    if operation.name in ("mi", "ma"):
        return _each_outcome(hands, lambda hand: tuple(map(operation.clamp, hand)))
    newcomer = _newcomer(operation, faces)

    @cache
    def newcomers(number: int) -> Die[Hand]:
        return _merge(newcomers(number - 1), newcomer) if number else _NO_DICE

    def after(hand: Hand) -> Die[Hand]:
        chosen = operation.select(hand)
        if operation.name in ("rr", "ro"):
            hand = tuple(face for n, face in enumerate(hand) if n not in chosen)
        return _merge(Die([hand]), newcomers(len(chosen)))

    return Die([after(hand) for hand in hands], times=hands.quantities())


def _newcomer(operation: Operation, faces: range) -> Die[Hand]:
    """The dice that each selected die brings in."""
    again = {faces[n] for n in operation.select(faces)} if operation.name in ("e", "rr") else set()
    if operation.name == "rr":
        return Die([(face,) for face in faces if face not in again])
    chain: Die[Hand] = Die([(face,) for face in faces])
    for _ in range(explosion_depth(operation, faces) if operation.name == "e" else 0):
        chain = Die([_merge(Die([(f,)]), chain) if f in again else (f,) for f in faces])
    return chain


def _merge(one: Die[Hand], other: Die[Hand]) -> Die[Hand]:
    return _combine(one, other, lambda a, b: tuple(sorted(a + b)))


def _append(lists: Die[Any], member: Die[Any]) -> Die[Any]:
    return _combine(lists, member, lambda values, value: (*values, value))


def _each_outcome(die: Die[Any], function: Callable[[Any], Any]) -> Die[Any]:
    return _combine(die, Die([0]), lambda outcome, _: function(outcome))


def _combine(one: Die[Any], other: Die[Any], function: Callable[[Any, Any], Any]) -> Die[Any]:
    """Like `icepool.map`, but results are taken as they are, which is many times faster."""
    weights: Counter[Any] = Counter()
    for a, a_weight in one.items():
        for b, b_weight in other.items():
            weights[function(a, b)] += a_weight * b_weight
    return Die(weights)
