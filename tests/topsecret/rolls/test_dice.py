"""The roll, its odds and the tension track, with no Discord."""

from collections import Counter
from fractions import Fraction
from functools import partial
from itertools import pairwise, product
from math import prod

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.pictures.chart import label_heights
from bot.rules.topsecret.rolls import dice, odds, tension


def thrown(*faces, lean="plain", most_bursts=1):
    """A d8 attribute and a d6."""
    left = list(faces)
    result = dice.throw(lambda _: left.pop(0), 8, [6], lean, most_bursts)
    assert not left
    return result


@pytest.mark.parametrize(
    ("faces", "lean", "total", "bursts", "blowback"),
    [
        ((5, 6), "plain", 11, 0, False),  # only the attribute die bursts
        ((5, 1), "plain", 6, 0, False),  # or blows back
        ((8, 8, 2), "plain", 18, 1, False),
        ((8, 1, 2), "plain", 11, 1, False),
        ((1, 2), "plain", 3, 0, True),
        ((8, 3, 2), "impaired", 5, 0, False),
        ((8, 1, 2), "impaired", 3, 0, True),
        ((8, 8, 4, 2), "impaired", 14, 1, False),
        ((1, 8, 4, 2), "fortune", 14, 1, False),
        ((1, 1, 2), "fortune", 3, 0, True),
    ],
)
def test_burst_and_blowback_are_judged_on_the_kept_die(faces, lean, total, bursts, blowback):
    result = thrown(*faces, lean=lean)
    assert (result.total, len(result.bursts), result.blowback) == (total, bursts, blowback)


def test_bursts_can_chain_by_a_setting():
    assert thrown(8, 8, 3, 2, most_bursts=10).total == 21
    # A d4 reaches 13 only as 4 + 4 + 4 + anything.
    assert odds.chance(4, (), "plain", 13, most_bursts=10) == Fraction(1, 64)


def test_an_unaimed_die_steps_down_to_d4_at_least():
    assert [dice.step_down(sides) for sides in (4, 6, 8, 10, 12)] == [4, 4, 6, 8, 10]


@pytest.mark.parametrize(
    ("sides", "target", "plain", "impaired", "fortune"),
    [
        ((4, 4, 4), 13, Fraction(5, 64), 1.95, 13.67),
        ((8, 8, 6), 13, Fraction(395, 768), 35.47, 67.40),
        ((8, 8, 6), 18, Fraction(461, 3072), 4.15, 25.86),
    ],
)
def test_the_worked_values(sides, target, plain, impaired, fortune):
    found = [odds.chance(sides[0], sides[1:], lean, target) for lean in odds.LEANS]
    assert found[0] == plain
    assert [round(float(100 * chance), 2) for chance in found[1:]] == [impaired, fortune]


def every_attribute_throw(sides, lean):
    for tries in product(range(1, sides + 1), repeat=1 if lean == "plain" else 2):
        if (min if lean == "impaired" else max)(tries) == sides:
            yield from (((*tries, again), 1) for again in range(1, sides + 1))
        else:
            yield tries, sides


@pytest.mark.parametrize("lean", odds.LEANS)
@pytest.mark.parametrize("attribute", dice.SIDES)
def test_the_odds_match_every_way_the_dice_can_fall(attribute, lean):
    """Every face of every die goes through the roll that play uses, at every tension."""
    firsts = list(every_attribute_throw(attribute, lean))
    for others in (*product(dice.SIDES), *product(dice.SIDES, repeat=2)):
        totals = Counter()
        for rest in product(*(range(1, sides + 1) for sides in others)):
            for first, weight in firsts:
                # Each call of next(faces, sides) gives the next face.
                roll = partial(next, iter(first + rest))
                totals[dice.throw(roll, attribute, others, lean, 1).total] += weight
        assert totals.total() == attribute ** (2 if lean == "plain" else 3) * prod(others)
        for target in range(13, 19):
            wins = sum(ways for total, ways in totals.items() if total >= target)
            assert odds.chance(attribute, others, lean, target) == Fraction(wins, totals.total())


def test_tension_stays_on_its_track():
    burst, blowback = thrown(8, 2, 2), thrown(1, 2)
    assert [tension.moved(level, [blowback]) for level in (13, 17, 18)] == [14, 18, 18]
    assert [tension.moved(level, [burst]) for level in (13, 14, 18)] == [13, 13, 17]
    assert tension.moved(13, [burst, blowback]) == tension.moved(13, [blowback, burst]) == 13


@given(st.lists(st.floats(0, 100), min_size=2, max_size=6))
def test_a_charts_figures_never_overlap(chances):
    heights = sorted(label_heights(chances))
    assert all(above - below > 6.99 for below, above in pairwise(heights))
