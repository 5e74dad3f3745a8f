"""A roll's arithmetic, against values worked from the house rules and our rulings."""

from hypothesis import given
from hypothesis import strategies as st

from bot.rules.spycraft.rolls import pools
from bot.rules.spycraft.rolls.checks import Check, weigh
from bot.rules.spycraft.skills import checking
from tests.spycraft.playing import TABLES, sheet


def test_action_dice_grow_with_level_and_a_pointman_has_twice_as_many():
    levels = (1, 5, 6, 10, 11, 15, 16, 20)
    dealt = [str(pools.starting_dice(TABLES, sheet("Scout", level=n))) for n in levels]
    assert dealt == ["3d4", "3d4", "4d6", "4d6", "5d8", "5d8", "6d10", "6d10"]
    assert str(pools.starting_dice(TABLES, sheet("Pointman", level=6))) == "8d6"


def test_every_class_but_the_pointman_doubles_dice_on_its_class_skills_only():
    assert len(TABLES.classes) == 12
    for name in TABLES.classes:
        agent = sheet(name, class_skills=["notice"])
        assert checking.skill_check(TABLES, agent, "Notice").doubled == (name != "Pointman")
        assert not checking.skill_check(TABLES, agent, "Drive").doubled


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
