"""Grounds to kill, against the rulebook."""

import pytest

from bot.rules.crosses.crossing import tally
from bot.rules.crosses.sheet import Disadvantages, Skills, SpySheet


@pytest.mark.parametrize(
    ("fast", "cautious", "needed"), [(0, 0, 5), (4, 0, 1), (0, 3, 8), (2, 1, 4)]
)
def test_crosses_needed_to_strike(fast, cautious, needed):
    flaws = Disadvantages(over_cautious=cautious)
    assert tally.threshold(SpySheet(skills=Skills(fast_acting=fast), disadvantages=flaws)) == needed
