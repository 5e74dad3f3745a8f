"""The fight that `/fight start` suggests first. `benchmarks.tactics` plays it more often."""

import pytest

from benchmarks.tactics import first_fight_wins


@pytest.mark.long
@pytest.mark.parametrize("with_classes", [True, False])
def test_it_is_fair_for_four_new_agents(with_classes):
    """65 to 85%, give or take the seven points by which chance may move a sample of this size."""
    assert 0.58 <= first_fight_wins(80, "test", with_classes=with_classes) / 80 <= 0.92
