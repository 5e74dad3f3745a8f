"""Contests, against tables written out from the rulebook."""

from itertools import product

import pytest

from bot.rules.crosses.sheet import Skills
from bot.rules.crosses.tables import CrossesTables
from bot.rules.crosses.wagers import contests

TABLES = CrossesTables.shipped()
FAIL, WIN = ("failure", 0), ("success", 0)
PAIRS = [(0, 9), (1, 8), (2, 7), (3, 6), (4, 5)]
# By difference, 0 to 15: what happens, and the level of the crossing.
RULEBOOK = {
    "combat": [("file-exposed", 5)] + [("exposed", 5)] * 2 + [FAIL] * 3 + [WIN] * 10,
    "hack": [("exposed", 3)] * 2 + [FAIL] * 3 + [WIN] * 11,
    "confuse": [("exposed", 2)] * 5 + [WIN] * 11,
    "theft": [("exposed", 3)] * 2 + [FAIL] * 3 + [WIN] * 3 + [("clean-sweep", 0)] * 8,
}
OPPOSED = {
    "combat": ("assassin", "defense"),
    "hack": ("hacker", "anti_hack"),
    "confuse": ("mind_power", "mind_power"),
    "theft": ("theft", "anti_theft"),
}


def difference(attack, defence, attack_skill, defence_skill):
    """As the rulebook has it: one number is moved away, then the other is moved after it."""
    attack += attack_skill if attack >= defence else -attack_skill
    for _ in range(defence_skill):
        defence += (attack > defence) - (attack < defence)
    return abs(attack - defence)


@pytest.mark.parametrize("kind", RULEBOOK)
def test_every_pair_and_skill_level(kind):
    attack_skill, defence_skill = OPPOSED[kind]
    for high, low in product(range(7), repeat=2):
        levels = contests.skill_levels(
            kind, Skills(**{attack_skill: high}), Skills(**{defence_skill: low})
        )
        for attack, pair in product(range(10), PAIRS):
            for defence in pair:
                got = TABLES.outcome(kind, contests.margin(attack, defence, *levels))
                expected = RULEBOOK[kind][difference(attack, defence, high, low)]
                assert (got.result, got.crosses) == expected, (attack, defence, high, low)


def test_a_hack_meets_the_closer_number():
    for attack, (low, high) in product(range(10), PAIRS):
        assert contests.closer((low, high), attack) == (low if attack <= 4 else high)
