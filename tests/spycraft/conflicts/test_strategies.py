"""The maneuver matrix."""

from tests.spycraft.playing import TABLES


def test_each_strategy_is_countered_by_just_one_of_the_other_side():
    for matrix in (TABLES.strategies.chase, TABLES.strategies.hack):
        assert sorted(each.counters for each in matrix.predator.values()) == sorted(matrix.prey)
        assert sorted(each.counters for each in matrix.prey.values()) == sorted(matrix.predator)
