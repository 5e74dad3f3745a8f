"""The rules' arithmetic, against values worked from the house rules and our rulings."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.rules.spycraft import (
    canvass,
    explosives,
    funds,
    gear,
    hacking,
    handbook,
    harm,
    outfitting,
    pools,
    requests,
    research,
    skills,
    stakeouts,
    weapons,
)
from bot.rules.spycraft.checks import Check, weigh
from bot.rules.spycraft.items import Item
from bot.rules.spycraft.sheet import AgentSheet
from bot.rules.spycraft.tables import SpycraftTables

TABLES = SpycraftTables.shipped()


def sheet(agent_class="", **figures):
    return AgentSheet(class_name=agent_class, **figures)


def look_up(name, training="proficient"):
    notice = weapons.look_up(TABLES, name, training)
    return notice.text, dict(notice.fields)


def test_action_dice_grow_with_level_and_a_pointman_has_twice_as_many():
    levels = (1, 5, 6, 10, 11, 15, 16, 20)
    dealt = [str(pools.starting_dice(TABLES, sheet("Scout", level=n))) for n in levels]
    assert dealt == ["3d4", "3d4", "4d6", "4d6", "5d8", "5d8", "6d10", "6d10"]
    assert str(pools.starting_dice(TABLES, sheet("Pointman", level=6))) == "8d6"


def test_every_class_but_the_pointman_doubles_dice_on_its_class_skills_only():
    assert len(TABLES.classes) == 12
    for name in TABLES.classes:
        agent = sheet(name, class_skills=["notice"])
        assert skills.skill_check(TABLES, agent, "Notice").doubled == (name != "Pointman")
        assert not skills.skill_check(TABLES, agent, "Drive").doubled


def test_each_class_has_its_specialties():
    found = {name: " ".join(sorted(row.specialties)) for name, row in TABLES.classes.items()}
    assert found == {
        "Advocate": "resource tradecraft",
        "Explorer": "security",
        "Faceman": "tradecraft",
        "Hacker": "electronics",
        "Intruder": "gadget",
        "Pointman": "electronics gadget resource security tradecraft vehicle weapon",
        "Scientist": "electronics gadget",
        "Scout": "security weapon",
        "Sleuth": "resource",
        "Snoop": "electronics tradecraft",
        "Soldier": "weapon",
        "Wheelman": "vehicle",
    }


def test_ranks_cap_a_result_unless_it_is_a_threat():
    ranks = (0, 1, 3, 4, 6, 7, 9, 10, 12, 13, 23)
    assert [skills.cap(TABLES, n) for n in ranks] == [15, 20, 20, 30, 30, 40, 40, 50, 50, 60, 60]
    check = skills.skill_check(TABLES, sheet(wisdom=18), "Notice")
    assert [check.model_copy(update={"faces": [n]}).total for n in (10, 19, 20)] == [14, 15, 24]


def test_a_focus_spares_the_untrained_error_range():
    agents = (sheet(), sheet(focuses={"drive": ["Boats"]}), sheet(skills={"drive": 1}))
    assert [skills.skill_check(TABLES, each, "Drive").error_to for each in agents] == [3, 1, 1]


def test_a_threat_must_succeed_and_saves_have_neither_threats_nor_errors():
    assert Check(roller="", label="", dc=20, faces=[20]).threat
    assert not Check(roller="", label="", dc=21, faces=[20]).threat
    assert not Check(roller="", label="", kind="save", dc=5, faces=[20]).threat
    assert not Check(roller="", label="", kind="save", dc=5, faces=[1]).error


@given(*[st.integers(1, 20), st.integers(-5, 20)] * 2)
def test_an_opposed_check_has_one_winner_and_it_is_never_the_lower(face, bonus, other, theirs):
    first = Check(roller="", label="", faces=[face], parts=[("", bonus)])
    second = Check(roller="", label="", faces=[other], parts=[("", theirs)])
    weigh(first, second)
    assert first.won != second.won
    assert face + bonus >= other + theirs if first.won else face + bonus <= other + theirs


def test_canvass_has_its_floor_before_payments_which_add_up():
    cases = ((40, 0), (30, 0), (20, 0), (20, 1), (30, 2))
    assert [canvass.difficulty(TABLES.canvass, *case) for case in cases] == [30, 20, 15, 10, 10]
    costs = [canvass.cost(TABLES.canvass, n) for n in range(8)]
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


def test_spending_cash_is_tenfold_on_a_mission():
    assert funds.allowance(TABLES.money, 3, on_mission=False) == 900
    assert funds.allowance(TABLES.money, 3, on_mission=True) == 9_000


def test_power_ratings_are_half_a_level_or_a_third():
    bug = Item(name="Bug", category="surveillance")
    assert gear.power_rating(TABLES, sheet("Hacker", level=11), bug) == 5
    assert gear.power_rating(TABLES, sheet("Faceman", level=11), bug) == 3
    laptop = Item(name="Laptop", category="electronics", package="intrusion")
    assert gear.computer_power(TABLES, sheet("Hacker", level=5, gear=[laptop]), "intrusion") == 3


def test_tuning_a_vehicle():
    base = outfitting.Ratings(acceleration=4, top_speed=150, damage_save=7)
    assert [outfitting.tuned(TABLES.vehicles, how, base) for how in ("fast", "tough")] == [
        "fast, Acceleration 5, Top Speed 180, Damage Save +7",
        "tough, Acceleration 4, Top Speed 150, Damage Save +11",
    ]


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
    check = explosives.bomb_check(TABLES, sheet(level=6, intelligence=14, **figures), task)
    assert (check.bonus, check.error_to) == (bonus, error_to)


def test_every_numbered_house_rule_is_explained():
    chapters = {1: (1, 3, 4), 2: range(1, 11), 3: [1], 4: range(1, 13), 5: range(1, 6)}
    numbers = [f"{c}.{n}" for c, rules in {**chapters, 6: range(1, 5)}.items() for n in rules]
    assert [rule.number for rule in handbook.rules().values()] == numbers
    assert [handbook.explain(number).title.split()[0] for number in numbers] == numbers


def test_each_strategy_is_countered_by_just_one_of_the_other_side():
    for matrix in (TABLES.strategies.chase, TABLES.strategies.hack):
        assert sorted(each.counters for each in matrix.predator.values()) == sorted(matrix.prey)
        assert sorted(each.counters for each in matrix.prey.values()) == sorted(matrix.predator)
