from fractions import Fraction
from math import comb, perm

import pytest

from bot.rules.danger.events import dice


@pytest.mark.parametrize(
    ("pool", "matches", "sixes"),
    [([6, 6, 3], [], 2), ([6, 2, 2], [2], 1), ([1], [], 0), ([5, 1, 5, 1, 1], [1, 5], 0)],
)
def test_sixes_never_match(pool, matches, sixes):
    assert (dice.matches(pool), dice.sixes(pool)) == (matches, sixes)


@pytest.mark.parametrize("number", [1, 2, 3, 4, 5, 6, 9, 20])
def test_the_odds_agree_with_counting_the_clean_rolls(number):
    # Choose which dice are not sixes, and give them different faces from 1 to 5.
    clean = sum(comb(number, others) * perm(5, others) for others in range(6))
    odds = dice.odds(number)
    assert odds.complication == 1 - Fraction(clean, 6**number)
    assert odds.clean_with_six == Fraction(clean - perm(5, number), 6**number)
    assert odds.any_six == 1 - Fraction(5, 6) ** number


async def test_the_rulebooks_odds_need_no_campaign(stage):
    stranger = stage.person("stranger")
    for number, chance in ((1, "0.0%"), (2, "13.9%"), (3, "37.0%")):
        assert f"A complication: **{chance}**" in await stranger.do("danger odds", dice=number)
