"""XP, levels and rest, and a sheet's figures in `/roll`."""

from functools import partial

import pytest

from bot.rules.dice import table as dice
from bot.rules.features.gm import overrule
from bot.rules.kernel.campaign import GM
from bot.rules.kernel.errors import Refusal
from bot.rules.spycraft import missions
from bot.rules.spycraft.combat import fights, recovery
from tests.spycraft.playing import enter, give, sounded, team


def award(table, amount, agents=None):
    return table.act(GM, partial(missions.give_xp, amount=amount, agents=agents, reason=None))


def set_field(table, field, value):
    return table.act(GM, partial(overrule.set_field, agent="Heron", field=field, value=value))


def rest(table, vitality=0):
    table.act(GM, partial(recovery.rest_team, agents=None, vitality=vitality, wounds=0, stress=0))


def test_whoever_reaches_a_level_is_told_once_and_copies_it_in():
    table = team("Heron", "Owl")
    enter(table, "Heron", figures="Level: 5\nDefense: 16")
    give(table, "Heron", xp=14_500, action_dice=1)
    assert "with level 2 at 1,000" in award(table, 500).text
    award(table, 100, "heron")
    assert [sounded(table, who) for who in ("Heron", "Owl")] == [1, 0]
    table.press("Heron", "Level up")
    sheet = table.sheet("Heron")
    assert (sheet.xp, sheet.level, sheet.defense, sheet.action_dice) == (15_100, 6, 16, 2)
    with pytest.raises(Refusal, match="level 6 already"):
        table.press("Heron", "Level up")


def test_leftover_dice_can_earn_a_level_and_xp_can_be_taken_back():
    table = team("Heron")
    award(table, 950)
    table.act(GM, partial(missions.session, moment="end"))
    assert sounded(table, "Heron") == 1
    award(table, -5000)
    assert table.sheet("Heron").xp == 0


def test_correcting_a_class_or_a_level_deals_anew_less_what_was_spent():
    table = team("Heron")
    enter(table, "Heron", "Soldier")
    give(table, "Heron", action_dice=2)
    assert enter(table, "Heron", "Pointman").action_dice == 6 - 1
    set_field(table, "level", "11")
    assert table.sheet("Heron").action_dice == 10 - 1
    set_field(table, "class", "hacker")
    assert table.sheet("Heron").action_dice == 5 - 1
    table.act(GM, partial(missions.session, moment="end"))
    assert enter(table, "Heron", "Pointman").action_dice == 0


def test_the_team_rests_but_not_in_a_fight():
    table = team("Heron", "Owl")
    give(table, "Heron", vitality=0, wounds=4, stress=12, shaken=1)
    give(table, "Owl", vitality=8)
    rest(table, vitality=3)
    assert [table.sheet(who).vitality for who in ("Heron", "Owl")] == [3, 10]
    table.act(GM, partial(fights.start))
    with pytest.raises(Refusal, match="in a fight"):
        rest(table)
    table.press(GM, "End fight")
    rest(table)
    sheet = table.sheet("Heron")
    assert (sheet.vitality, sheet.wounds, sheet.stress, sheet.shaken) == (10, 10, 0, 0)


def test_a_figure_that_can_be_negative_is_set_or_changed_as_written():
    table = team("Heron")
    assert set_field(table, "wounds", "=−3").text.endswith("10 → -3")
    assert set_field(table, "wounds", "-=3").text.endswith("-3 → -6")
    assert set_field(table, "vitality", "-3").text.endswith("10 → 7")


@pytest.fixture
def nimble():
    table = team("Heron")
    give(table, "Heron", dexterity=16, strength=8, skills={"blend": 5, "sense motive": 2})
    return table


def roll(table, typed, *faces, save_as=None):
    table.load_dice(*faces)
    return table.act(
        "Heron", partial(dice.roll, typed=typed, label=None, secret=False, save_as=save_as)
    )


@pytest.mark.parametrize(
    ("typed", "total", "label"),
    [
        ("1d20+dex", 13, ""),
        ("D20 + Dexterity + STR", 12, ""),
        ("d20 − str", 11, ""),
        ("d20+2*dex", 16, ""),
        ("stealth", 15, ""),
        ("Sense Motive + 1 at the door", 13, "at the door"),
        ("dex+d20", 13, ""),
        ("1d20+dex climb + str", 13, "climb + str"),
        # Release 1 read these, and they mean what they did.
        ("1d20 dex", 10, "dex"),
        ("1d20+2 stealth", 12, "stealth"),
        ("1d20 attack + dex", 10, "attack + dex"),
        ("1d20[+dex]", 10, ""),
    ],
)
def test_a_roll_names_a_figure(nimble, typed, total, label):
    result = roll(nimble, typed, 10)
    assert result.text.endswith(f"= **{total}**")
    assert result.title.partition(":")[0] == (f"🎲 {label}" if label else result.title)


def test_a_saved_roll_follows_the_sheet_and_comes_before_a_figure(nimble):
    roll(nimble, "1d6+dex", 1, save_as="stealth")
    give(nimble, "Heron", dexterity=20)
    assert roll(nimble, "stealth + str", 1).text.endswith("**5**")


def test_an_unknown_name_is_refused_as_it_was_typed(nimble):
    with pytest.raises(Refusal, match=r"“1d20\+dex\+luck”"):
        roll(nimble, "1d20+dex+luck")
