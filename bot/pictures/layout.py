"""Where names go in a picture, so that the arrows between them have room and seldom cross."""

import cmath
import math
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import combinations
from random import Random

from bot.pictures.canvas import Point

_TRIES = 150  # for each name
_WIDE = 1.7  # names and labels are wider than they are tall
_ROOM = 225  # for an arrow with one label
_FAN = 0.35  # radians between single arrows at one name; a pair of arrows bows out as far again
_CLEARANCE = 85  # around a name or a label


def arrange(
    names: Sequence[str], ends: Iterable[tuple[str, str]], width: float, height: float
) -> dict[str, Point]:
    """Swaps names among fixed seats, ever less willing to make things worse."""
    if len(names) <= 2:  # side by side, clear of the legend
        places = (0.16, 0.84) if names[1:] else (0.3,)
        return {n: complex(width * x, height * 0.42) for n, x in zip(names, places, strict=False)}
    seats = _seats(width, height)
    pairs = Counter(tuple(sorted(map(names.index, pair))) for pair in ends if pair[0] != pair[1])
    random = Random(0)  # the same ties always give the same picture
    harm = _harm(seats[: len(names)], pairs)
    best = harm, seats
    tries = _TRIES * len(names)
    for left in range(tries, 0, -1):
        one, other = random.randrange(len(names)), random.randrange(len(seats))
        swapped = list(seats)
        swapped[one], swapped[other] = seats[other], seats[one]
        new = _harm(swapped[: len(names)], pairs)
        if new - harm < -math.log(1 - random.random()) * 150 * (left / tries) ** 2:
            harm, seats = new, swapped
            best = min(best, (harm, seats), key=lambda each: each[0])
    return dict(zip(names, best[1], strict=False))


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


def _harm(seats: Sequence[Point], pairs: Counter[tuple[int, ...]]) -> float:
    places = [complex(at.real / _WIDE, at.imag) for at in seats]
    harm = 0.0
    for (one, other), arrows in pairs.items():
        start, span = places[one], places[other] - places[one]
        length = abs(span)
        harm += 2 * max(_ROOM + 90 * (arrows > 1) - length, 0) + length / 25
        harm += 150 * (arrows > 1 and not span.real)  # upright, each label would cover both
        for place in places:
            along = (place - start) / span
            if 0.01 < along.real < 0.99:
                harm += 4 * max(_CLEARANCE + 50 * (arrows > 1) - abs(along.imag) * length, 0)
    for (a, b), (c, d) in combinations([[places[n] for n in pair] for pair in pairs], 2):
        harm += 90 * (_parted(a, b, c, d) and _parted(c, d, a, b))
        harm += 2 * max(_CLEARANCE - abs(a + b - c - d) / 2, 0)
    for first, second in combinations(pairs, 2):
        for hub in {*first} & {*second}:
            one_way, other_way = (places[sum(pair) - hub] - places[hub] for pair in (first, second))
            angle = abs(cmath.phase(_as_drawn(one_way) / _as_drawn(other_way)))
            needed = _FAN * (1 + (pairs[first] > 1) + (pairs[second] > 1))
            harm += 600 * max(needed - angle, 0)
    return harm


def _as_drawn(span: Point) -> Point:
    return complex(span.real * _WIDE, span.imag)


def _parted(start: Point, end: Point, one: Point, other: Point) -> bool:
    """Whether two points lie on opposite sides of a line."""
    return ((one - start) / (end - start)).imag * ((other - start) / (end - start)).imag < -1e-9
