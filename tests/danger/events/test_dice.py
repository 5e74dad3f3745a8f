from fractions import Fraction
from itertools import product

import pytest

from bot.rules.danger import dice
from bot.rules.danger.models import Link
from bot.rules.kernel.text import percent


@pytest.mark.parametrize(
    ("pool", "matches", "sixes"),
    [([6, 6, 3], [], 2), ([6, 2, 2], [2], 1), ([1], [], 0), ([5, 1, 5, 1, 1], [1, 5], 0)],
)
def test_sixes_never_match(pool, matches, sixes):
    assert (dice.matches(pool), Link(who="", text="", dice=pool).sixes) == (matches, sixes)


@pytest.mark.parametrize("number", [1, 2, 3, 4, 5, 6])
def test_the_odds_agree_with_counting_every_roll(number):
    rolls = list(product(range(1, 7), repeat=number))
    clean = [roll for roll in rolls if len({*roll} - {6}) + roll.count(6) == number]
    with_six = [sum(6 in roll for roll in each) for each in (clean, rolls)]
    counts = (len(rolls) - len(clean), len(clean), *with_six)
    assert dice.complication(number) == Fraction(counts[0], len(rolls))
    figures = dice.show_odds(number).text.split("**")[1::2]
    assert figures[:4] == [percent(Fraction(each, len(rolls))) for each in counts]


def test_a_challenge_adds_one_die_up_to_twenty():
    assert [dice.challenge_pool(each) for each in (1, 19, 20)] == [2, 20, 20]


async def test_the_rulebooks_odds_need_no_campaign(stage):
    stage.games = "danger"
    await stage.restart()
    stranger = stage.person("stranger")
    for number, chance in ((1, "0.0%"), (2, "13.9%"), (3, "37.0%")):
        assert f"A complication: **{chance}**" in await stranger.do("danger odds", dice=number)
