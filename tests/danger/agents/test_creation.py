from itertools import product

import pytest
from pydantic import ValidationError

from bot.rules.danger.agents import read_scores
from bot.rules.danger.tables import DangerTables
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.ruleset import shipped_text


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
