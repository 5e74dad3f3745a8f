from fractions import Fraction
from itertools import product
from math import comb, perm

import pytest
from pydantic import ValidationError

from bot.rules.danger import dice
from bot.rules.danger.creation import read_scores
from bot.rules.danger.tables import DangerTables
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.ruleset import shipped_text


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


@pytest.mark.parametrize(
    "typed",
    ["5 2 3", "5/2/3", " 5,2，3. ", "523", "5–2–3", "Style 3, action: 5 and GADGETS 2", "a5 g2 s3"],
)
def test_scores_are_read_as_people_type_them(typed):
    levels = read_scores(typed, DangerTables.shipped())
    assert (levels.action, levels.gadgets, levels.style) == (5, 2, 3)


@pytest.mark.parametrize("typed", ["5 5", "4 3 3 0", "style 4 3 3", "a4 a3 s3", "", "4.5 2.5 3"])
def test_unclear_scores_are_refused(typed):
    with pytest.raises(Refusal, match="three numbers"):
        read_scores(typed, DangerTables.shipped())


def test_exactly_fifteen_ways_share_ten_points():
    accepted = []
    for levels in product(range(11), repeat=3):
        try:
            read_scores(" ".join(map(str, levels)), DangerTables.shipped())
        except Refusal:
            continue
        accepted.append(levels)
    assert len(accepted) == 15
    assert all(sum(levels) == 10 and min(levels) >= 2 for levels in accepted)


def test_house_tables_must_leave_a_legal_agent():
    with pytest.raises(ValidationError, match="three times"):
        DangerTables.read(shipped_text("danger.toml").replace("score = 2", "score = 4"))


async def test_the_rulebooks_odds_need_no_campaign(stage):
    stranger = stage.person("stranger")
    for number, chance in ((1, "0.0%"), (2, "13.9%"), (3, "37.0%")):
        assert f"A complication: **{chance}**" in await stranger.do("danger odds", dice=number)
