"""Costs and bonuses, against the rulebook."""

import pytest

from bot.rules.crosses.sheet import Disadvantages, Items, Skills, SpySheet
from bot.rules.crosses.tables import CrossesTables

TABLES = CrossesTables.shipped()


@pytest.mark.parametrize(
    ("profession", "cost"),
    [("assassin", 9), ("hacker", 7), ("merchant", 6), ("informant", 9), ("thief", 10)],
)
def test_required_points(profession, cost):
    assert TABLES.spent(TABLES.professions[profession].required) == cost


def test_costs_and_bonuses():
    prices = {key: item.price // 1000 for key, item in TABLES.items.items()}
    assert list(prices.values()) == [4, 10, 1, 10, 3, 2, 5, 2]
    assert list(prices) == list(Items.model_fields)
    assert TABLES.spent(SpySheet(skills=Skills(mafia_connection=True, anti_theft=2))) == 7
    bonuses = {"brash": 3, "bad_cover": 2, "loud_mouth": 4, "too_slow": 3, "over_cautious": 1}
    for key, bonus in bonuses.items():
        assert TABLES.budget(SpySheet(disadvantages=Disadvantages(**{key: 1}))) == 25 + bonus
    merchant = SpySheet(skills=TABLES.professions["merchant"].required.skills)
    assert TABLES.price(merchant, "wire_tap") == 3000
    assert TABLES.gain(merchant, 8000) == 10000
