"""Weapons and damage, against values worked from the house rules and our rulings."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.rules.spycraft.combat import blasts, harm, weapons
from tests.spycraft.playing import TABLES, sheet


def look_up(name, training="proficient"):
    notice = weapons.look_up(TABLES, name, training)
    return notice.text, dict(notice.fields)


@pytest.mark.parametrize(
    ("name", "dice", "shots", "feet", "more"),
    [
        ("Service Pistols", "1d6 1d8 1d10", 12, 20, {"Concealment": "+2"}),
        ("Holdout Pistols", "1d3 1d4 1d6", 6, 10, {"Concealment": "+3"}),
        ("Service Revolvers", "2d3 2d4 2d6", 6, 25, {"Concealment": "+2"}),
        ("Backup Revolvers", "1d3 1d4 1d6", 6, 15, {"Concealment": "+3"}),
        ("Light Submachine Guns", "1d6 1d8 1d10", 20, 25, {"Autofire": "yes", "Concealment": "+1"}),
        ("Heavy Submachine Guns", "1d8 1d10 1d12", 30, 30, {"Autofire": "yes"}),
        ("Bolt-Action Rifles", "2d8 2d10 2d12", 5, 250, {}),
        ("Semi-Automatic Rifles", "1d10 1d12 1d12", 20, 150, {"Threat": "19–20"}),
        ("Assault Rifles", "3d3 3d4 3d6", 30, 75, {"Autofire": "yes"}),
        ("Break-Action Shotgun", "4d3 4d4 4d6", 2, 25, {}),
        ("Pump Action Shotguns", "4d3 4d4 4d6", 6, 15, {}),
        ("Semi-Automatic Shotguns", "4d3 4d4 4d6", 6, 30, {"Error": "1–2", "Autofire": "yes"}),
        ("General Purpose Machine Guns", "1d10 1d12 1d12", 100, 200, {"Error": "1–2"}),
        ("Heavy Machine Guns", "1d10 1d12 1d12", 100, 300, {"Error": "1–3"}),
    ],
)
def test_firearms(name, dice, shots, feet, more):
    for training, expected in zip(("none", "proficient", "basics"), dice.split(), strict=True):
        assert look_up(name, training)[0].startswith(f"**{expected}** lethal")
    if "Machine Gun" in name:
        more = {**more, "Autofire": "yes", "Concealment": "not concealable"}
    reach = f"{feet} ft., 3 increments at most" if "Shotgun" in name else f"{feet} ft."
    fields = look_up(name)[1]
    del fields["Proficiency"]
    assert fields == {"Shots": str(shots), "Range": reach, **more}


@pytest.mark.parametrize(
    ("name", "damage"),
    [
        ("Blunt", "**1d6** subdual"),
        ("Exotic Blunt", "**1d8** subdual"),
        ("Edged", "**1d6** lethal"),
        ("Exotic Edged", "**1d8** lethal"),
        ("Hurled", "**1d6** lethal"),
        ("Exotic Hurled", "**1d8** lethal"),
        ("Tasers", "**1d4** stress"),
        ("Fragmentation Grenade", "explosive damage (17–35)"),
        ("Thermite Grenade", "fire damage (12–30)"),
        ("White Phosphorous Grenade", "fire damage (8–18)"),
    ],
)
def test_other_weapons(name, damage):
    assert damage in look_up(name)[0]


def test_autofire_hits_are_the_least_of_margin_volleys_and_base_attack():
    cases = ((13, 4, 3), (13, 2, 9), (7, 9, 9), (3, 9, 9), (13, 4, 0))
    assert [weapons.volley_hits(TABLES.combat, *case) for case in cases] == [3, 2, 2, 1, 1]


def test_a_strafe_adds_one_defense_a_target_up_to_its_cap():
    def bonuses(base_attack, supremacy=False):
        return [
            weapons.strafe_bonus(TABLES.combat, n, base_attack, supremacy=supremacy)
            for n in range(1, 6)
        ]

    assert bonuses(3) == [1, 2, 3, 4, 5]
    assert bonuses(17) == [1, 2, 3, 3, 3]
    assert bonuses(3, supremacy=True) == [2] * 5


def test_stress_thresholds_are_multiples_of_wisdom():
    stress = (1, 12, 13, 24, 25, 37, 49, 60, 61, 500)
    assert [harm.grade_at_stake(n, 12) for n in stress] == [1, 1, 1, 1, 2, 3, 4, 4, 5, 5]
    assert TABLES.combat.stress_saves == [12, 16, 20, 24, 28]


@given(st.integers(0, 60), st.integers(1, 20), st.integers(1, 90), st.booleans())
def test_no_damage_is_lost_and_wounds_wait_for_vitality(vitality, wounds, amount, critical):
    agent = sheet(vitality=vitality, wounds=wounds)
    harm.lose_points(agent, amount, critical=critical, subdual=False)
    assert agent.vitality + agent.wounds == vitality + wounds - amount
    assert agent.vitality == (vitality if critical else max(0, vitality - amount))


@pytest.mark.parametrize(
    ("task", "figures", "bonus", "error_to"),
    [
        ("build", {}, 2, 3),
        ("build", {"proficiencies": ["explosives"]}, 4, 1),
        ("build", {"proficiencies": ["explosives"], "skills": {"science": 3}}, 7, 1),
        ("disarm", {"skills": {"security": 2}}, 4, 1),
        ("disarm", {"proficiencies": ["explosives"], "skills": {"security": 2}}, 10, 1),
        ("disarm", {"proficiencies": ["explosives"], "skills": {"security": 9}}, 13, 1),
    ],
)
def test_bombs_at_level_6_and_intelligence_14(task, figures, bonus, error_to):
    check = blasts.bomb_check(TABLES, sheet(level=6, intelligence=14, **figures), task)
    assert (check.bonus, check.error_to) == (bonus, error_to)
