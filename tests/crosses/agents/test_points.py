"""Costs and bonuses, against the rulebook."""

import pytest

from bot.rules.crosses.agents import points
from bot.rules.crosses.sheet import Disadvantages, Items, Skills, SpySheet
from bot.rules.crosses.tables import CrossesTables

TABLES = CrossesTables.shipped()


@pytest.mark.parametrize(
    ("profession", "cost"),
    [("assassin", 9), ("hacker", 7), ("merchant", 6), ("informant", 9), ("thief", 10)],
)
def test_required_points(profession, cost):
    assert points.spent(TABLES, TABLES.professions[profession].required) == cost


def test_costs_and_bonuses():
    prices = {key: item.price // 1000 for key, item in TABLES.items.items()}
    assert list(prices.values()) == [4, 10, 1, 10, 3, 2, 5, 2]
    assert list(prices) == list(Items.model_fields)
    assert points.spent(TABLES, SpySheet(skills=Skills(mafia_connection=True, anti_theft=2))) == 7
    bonuses = {"brash": 3, "bad_cover": 2, "loud_mouth": 4, "too_slow": 3, "over_cautious": 1}
    for key, bonus in bonuses.items():
        assert (
            points.budget(TABLES, SpySheet(disadvantages=Disadvantages(**{key: 1}))) == 25 + bonus
        )
    merchant = SpySheet(skills=TABLES.professions["merchant"].required.skills)
    assert points.price(TABLES, merchant, "wire_tap") == 3000
    assert points.gain(TABLES, merchant, 8000) == 10000
