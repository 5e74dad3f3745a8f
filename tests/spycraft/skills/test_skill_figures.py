"""Caps and DCs, against values worked from the house rules and our rulings."""

import pytest

from bot.rules.spycraft.conflicts import hacking
from bot.rules.spycraft.gear import requests
from bot.rules.spycraft.skills import checking, research, stakeouts
from tests.spycraft.playing import TABLES, sheet


def test_ranks_cap_a_result_unless_it_is_a_threat():
    ranks = (0, 1, 3, 4, 6, 7, 9, 10, 12, 13, 23)
    assert [checking.cap(TABLES, n) for n in ranks] == [15, 20, 20, 30, 30, 40, 40, 50, 50, 60, 60]
    check = checking.skill_check(TABLES, sheet(wisdom=18), "Notice")
    assert [check.model_copy(update={"faces": [n]}).total for n in (10, 19, 20)] == [14, 15, 24]


def test_a_focus_spares_the_untrained_error_range():
    agents = (sheet(), sheet(focuses={"drive": ["Boats"]}), sheet(skills={"drive": 1}))
    assert [checking.skill_check(TABLES, each, "Drive").error_to for each in agents] == [3, 1, 1]


def test_canvass_has_its_floor_before_payments_which_add_up():
    cases = ((40, 0), (30, 0), (20, 0), (20, 1), (30, 2))
    assert [research.canvass_dc(TABLES.canvass, *case) for case in cases] == [30, 20, 15, 10, 10]
    costs = [research.canvass_cost(TABLES.canvass, n) for n in range(8)]
    assert costs == [0, 100, 350, 1_350, 6_350, 31_350, 131_350, 631_350]


@pytest.mark.parametrize(
    ("level", "dc", "sources"),
    [
        ("public, common", 15, "personal town city national Internet business government"),
        ("public, uncommon", 20, "town city national Internet business government"),
        ("public, rare", 25, "city national Internet business government"),
        ("secret, common", 25, "national business government"),
        ("secret, uncommon", 30, "business government"),
        ("secret, rare", 40, ""),
    ],
)
def test_research_levels(level, dc, sources):
    assert TABLES.research.levels[level] == dc
    assert [
        name.split()[0] for name in research.reaching(TABLES.research, level)
    ] == sources.split()


def test_stakeouts_requests_and_systems():
    assert [stakeouts.difficulty(TABLES.stakeout, day) for day in (1, 2, 5)] == [15, 17, 23]
    assert [requests.difficulty(TABLES.requests, n) for n in range(1, 6)] == [15, 20, 25, 30, 35]
    assert hacking.system_skill(TABLES.hacking, 4, terminal=False) == 12
    assert hacking.system_skill(TABLES.hacking, 4, terminal=True) == 8
