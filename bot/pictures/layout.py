"""Where names go in a picture, so that the arrows between them have room and seldom cross."""

import cmath
import math
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from itertools import combinations, repeat, starmap
from random import Random
from typing import NamedTuple

from bot.pictures.canvas import Point

_TRIES = 150  # for each name
_WIDE = 1.7  # names and labels are wider than they are tall
_ROOM = 225  # for an arrow with one label
_FAN = 0.35  # radians between single arrows at one name; a pair of arrows bows out as far again
_CLEARANCE = 85  # around a name or a label


class _Arrow(NamedTuple):
    start: Point
    end: Point
    is_double: bool  # more than one joins those names


def arrange(
    names: Sequence[str], ends: Iterable[tuple[str, str]], width: float, height: float
) -> dict[str, Point]:
    """Swaps names among fixed seats, ever less willing to make things worse."""
    if len(names) <= 2:  # side by side, clear of the legend
        places = (0.16, 0.84) if names[1:] else (0.3,)
        return {n: complex(width * x, height * 0.42) for n, x in zip(names, places, strict=False)}
    seats = _seats(width, height)
    pairs = Counter(tuple(sorted(map(names.index, pair))) for pair in ends if pair[0] != pair[1])
    harm_of = _judge([complex(at.real / _WIDE, at.imag) for at in seats], len(names), pairs)
    random = Random(0)  # the same ties always give the same picture
    order = list(range(len(seats)))  # each name's seat, and then the empty ones
    harm = harm_of(order)
    best = harm, order
    tries = _TRIES * len(names)
    for left in range(tries, 0, -1):
        one, other = random.randrange(len(names)), random.randrange(len(seats))
        swapped = list(order)
        swapped[one], swapped[other] = order[other], order[one]
        new = harm_of(swapped)
        if new - harm < -math.log(1 - random.random()) * 150 * (left / tries) ** 2:
            harm, order = new, swapped
            best = min(best, (harm, order), key=lambda each: each[0])
    return {name: seats[seat] for name, seat in zip(names, best[1], strict=False)}


def _seats(width: float, height: float) -> list[Point]:
    """Three columns. The middle one is half a row out of step, so that fewer seats line up."""
    rows = round(height / 200)
    step = (height - 200) / (rows - 1)
    return [
        complex(width * across, 75 + step * (row + shift))
        for row in range(rows)
        for across, shift in ((0.16, 0), (0.84, 0), (0.5, 0.5))
        if row + shift <= rows - 1
    ]


def _judge(
    places: Sequence[Point], names: int, pairs: Counter[tuple[int, ...]]
) -> Callable[[Sequence[int]], float]:
    """The harm of a seating. The same few arrows recur, so each is numbered and judged once."""
    arrows: list[_Arrow] = []

    @cache
    def numbered(one: int, other: int, is_double: bool) -> int:
        if one > other:
            return numbered(other, one, is_double)
        arrows.append(_Arrow(places[one], places[other], is_double))
        return len(arrows) - 1

    @cache
    def alone(arrow: int, empty: frozenset[int]) -> float:
        return _shape(arrows[arrow]) + sum(e for seat, e in passes(arrow) if seat not in empty)

    @cache
    def passes(arrow: int) -> list[tuple[int, float]]:
        return [(n, e) for n, at in enumerate(places) if (e := _passing(arrows[arrow], at))]

    @cache
    def together(one: int, other: int) -> float:
        return _meeting(arrows[one], arrows[other])

    def harm(order: Sequence[int]) -> float:
        drawn = sorted([numbered(order[a], order[b], n > 1) for (a, b), n in pairs.items()])
        own = sum(map(alone, drawn, repeat(frozenset(order[names:]))))
        return own + sum(starmap(together, combinations(drawn, 2)))

    return harm


def _shape(arrow: _Arrow) -> float:
    span = arrow.end - arrow.start
    cramped = 2 * max(_ROOM + 90 * arrow.is_double - abs(span), 0)
    upright = 150 * (arrow.is_double and not span.real)  # each label would cover both
    return cramped + upright + abs(span) / 25


def _passing(arrow: _Arrow, name: Point) -> float:
    span = arrow.end - arrow.start
    along = (name - arrow.start) / span
    too_near = max(_CLEARANCE + 50 * arrow.is_double - abs(along.imag) * abs(span), 0)
    return 4 * too_near if 0.01 < along.real < 0.99 else 0


def _meeting(first: _Arrow, second: _Arrow) -> float:
    (a, b, _), (c, d, _) = first, second
    harm = 2 * max(_CLEARANCE - abs(a + b - c - d) / 2, 0)  # their labels
    harm += 90 * (_parted(a, b, c, d) and _parted(c, d, a, b))
    for hub in {a, b} & {c, d}:
        angle = abs(cmath.phase(_as_drawn(a + b - 2 * hub) / _as_drawn(c + d - 2 * hub)))
        harm += 600 * max(_FAN * (1 + first.is_double + second.is_double) - angle, 0)
    return harm


def _as_drawn(span: Point) -> Point:
    return complex(span.real * _WIDE, span.imag)


def _parted(start: Point, end: Point, one: Point, other: Point) -> bool:
    """Whether two points lie on opposite sides of a line."""
    return ((one - start) / (end - start)).imag * ((other - start) / (end - start)).imag < -1e-9
