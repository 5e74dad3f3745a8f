"""What a roll does to the sheet and the tension. Heron's Nerve + TECH is d8 + d10 + d4."""

import pytest

from bot.rules.kernel.campaign import GM
from bot.rules.kernel.errors import Refusal
from bot.rules.topsecret.rolls import called, tasks, tension
from bot.rules.topsecret.tables import Asset


def oppose(table, who, target, *dice, **options):
    """The sides of the dice that it threw."""
    table.load_dice(*dice)
    table.act(who, lambda game: tasks.opposed(game, target, "Nerve", "TECH", **options))
    return [each.sides for each in table.last.dice.thrown]


def test_a_blowback_raises_tension_and_impairs_one_roll(table):
    assert table.roll("Heron", 1, 8, 4) == (13, 13)
    assert (table.tension, table.sheet("Heron").impaired) == (14, True)
    assert table.roll("Heron", 8, 3, 6, 4) == (13, 14)
    assert (table.tension, table.sheet("Heron").impaired) == (14, False)
    assert table.roll("Heron", 8, 2, 2, 2) == (14, 14)
    assert table.tension == 13


def test_each_burst_of_a_chain_lowers_the_tension(table):
    table.configure(burst_once=False)
    table.gm(tension.show, 18)
    assert table.roll("Heron", 8, 8, 8, 1, 1, 1) == (27, 18)
    assert table.tension == 15


def test_with_the_track_off_every_task_needs_13(table):
    table.gm(tension.show, 16)
    table.configure(tension=False)
    table.said.clear()
    assert table.roll("Heron", 1, 1, 1) == (3, 13)
    assert "▱" not in table.read()
    table.configure(tension=True)
    assert table.roll("Kestrel", 2, 2, 2) == (6, 16) and "▱" in table.read()


def test_the_gm_can_choose_how_an_npc_resists(table):
    table.configure(npcs_ask=True)
    table.npc("Porter")
    assert oppose(table, "Heron", "Porter") == []
    table.load_dice(2, 2, 2, 1, 3, 1, 1)
    table.press("Porter", "Defend with Fortune")
    assert "6 against 5" in table.logged() and table.sheet("Porter").fortune == 0


def test_fortune_and_an_impairment_leave_one_die_and_are_both_used_up(table):
    table.set("Heron", impaired="yes")
    assert table.roll("Heron", 4, 4, 4, fortune=True) == (12, 13)
    assert (table.sheet("Heron").fortune, table.sheet("Heron").impaired) == (0, False)
    with pytest.raises(Refusal, match="no Fortune"):
        table.roll("Heron", fortune=True)


def test_fortune_that_is_gone_before_the_dice_fall_does_not_help(table):
    oppose(table, "Heron", "Kestrel", fortune=True)
    table.set("Heron", fortune=0)
    table.load_dice(*[2] * 6)
    table.press("Kestrel", "Defend")
    assert (len(table.last.dice.thrown), table.sheet("Heron").fortune) == (6, 0)


def test_a_secret_roll_is_impaired_as_the_sheet_is_and_leaves_it_so(table):
    table.set("Heron", impaired="yes")
    table.load_dice(7, 2, 3, 3)
    table.act(GM, lambda game: tasks.roll(game, "Nerve", "TECH", secret=True), acting_as="Heron")
    assert "8 against 13" in table.logged() and table.sheet("Heron").impaired


def test_a_roll_that_is_called_impaired_keeps_the_lower_die(table):
    table.gm(called.call, "Nerve", "TECH", "Heron", impaired=True)
    table.load_dice(7, 2, 3, 3)
    assert "8 against 13" in table.press("Heron", "Roll").text


def test_an_opposed_roll_shares_its_decision_die_and_may_meet_other_skills(table):
    table.npc("Porter")
    table.set("Porter", suave="d12", humint="d4")
    theirs = {"their_attribute": "Suave", "their_tradecraft": "HUMINT"}
    sides = oppose(table, "Heron", "Porter", *[2] * 6, asset="easy", **theirs)
    assert sides == [8, 10, 6, 12, 4, 6]


def test_an_opposed_npc_uses_their_best_fitting_asset(table):
    table.npc("Porter")
    kit = [
        Asset(name="Pin", die=8),
        Asset(name="Pick", die=10),
        Asset(name="Gin", die=12, suits=["HUMINT"]),
    ]
    table.add(table.sheet("Porter").model_copy(update={"assets": kit}))
    assert oppose(table, "Heron", "Porter", *[2] * 6) == [8, 10, 4, 6, 6, 10]


def test_far_range_impairs_whoever_starts_an_opposed_roll(table):
    table.npc("Porter")
    table.start(far=True)
    assert oppose(table, "Heron", "Porter", *[2] * 7) == [8, 8, 10, 4, 6, 6, 4]
