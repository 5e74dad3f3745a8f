"""What is taken, denied or requested ends up as what was meant."""

from functools import partial

import pytest

from bot.rules.kernel.campaign import GM
from bot.rules.spycraft import missions
from bot.rules.spycraft.combat import attacks, blasts
from bot.rules.spycraft.gear import outfitting, requests
from tests.spycraft.playing import enter, give, last_card, npc, team


@pytest.fixture
def table():
    table = team("Heron")
    enter(table, "Heron", "Soldier")
    return table


def take(table, name, quantity=1):
    return table.act("Heron", partial(outfitting.take, name=name, category=None, quantity=quantity))


def carried(table):
    return sorted((item.name, item.loaded) for item in table.sheet("Heron").gear)


@pytest.mark.parametrize("late", [False, True])
def test_denying_a_swap_brings_the_first_gun_back(table, late):
    before = carried(table)
    table.act("Heron", lambda g: outfitting.take_weapon(g, "HMG", None, None, "Service pistol 2"))
    if late:
        table.act(GM, partial(missions.mission, moment="start", caliber=1))
    table.press(GM, "Deny")
    assert carried(table) == before


@pytest.mark.parametrize(("name", "kinds"), [("shotgun", 3), ("Grenades", 3), ("SMG", 2)])
def test_a_family_of_weapons_is_a_choice(table, name, kinds):
    before = carried(table)
    choices = take(table, name, 2).controls
    assert len(choices) == kinds and carried(table) == before
    table.act("Heron", choices[-1].call.run)
    item = table.sheet("Heron").gear[-1]
    assert (item.weapon, item.quantity) == (choices[-1].label.lower(), 2)


@pytest.mark.parametrize(
    ("name", "category"),
    [
        ("C-4", "weapon"),
        ("2 lbs. of c4", "weapon"),
        ("missile launcher", "weapon"),
        ("Car keys", "common"),
    ],
)
def test_what_is_in_no_list_gets_its_category(table, name, category):
    take(table, name)
    assert table.sheet("Heron").gear[-1].category == category


@pytest.mark.parametrize(
    ("weapon", "ranged", "total"),
    [("Rocket launcher", None, 13), ("Chair", None, 9), ("Chair", True, 13), ("Rifle", False, 9)],
)
def test_a_weapon_outside_the_table_has_the_right_bonus(table, weapon, ranged, total):
    give(table, "Heron", dexterity=16, strength=8)
    npc(table, "Viper", defense=30)
    table.load_dice(10)
    shot = {"target": "Viper", "weapon": weapon, "damage": "3d6", "ranged": ranged}
    table.act("Heron", partial(attacks.attack, **shot))
    assert f"= **{total}**" in last_card(table)
    assert ("melee bonus" in last_card(table)) == ((weapon, ranged) == ("Chair", None))


@pytest.mark.parametrize(
    ("presses", "granted", "dice"),
    [
        ([(GM, "At once")], True, 2),
        ([(GM, "Reject")], False, 3),
        ([(GM, "Caliber V"), ("Heron", "Accept"), ("Heron", "Spend the die")], False, 2),
    ],
)
def test_the_gm_confirms_a_caliber_that_a_player_named(table, presses, granted, dice):
    table.load_dice(16)
    table.act("Heron", partial(requests.request, wanted="airstrike", caliber=1))
    assert all(item.origin != "request" for item in table.sheet("Heron").gear)
    for who, label in presses:
        table.press(who, label)
    assert (("Airstrike", 0) in carried(table), "Granted" in last_card(table)) == (granted, granted)
    assert table.sheet("Heron").action_dice == dice


def test_after_a_failed_save_the_loss_leads_the_sentence(table):
    give(table, "Heron", vitality=40, action_dice=0)
    table.act(GM, lambda game: blasts.deal(game, "Heron", "29", "explosive", 99))
    assert "Heron loses **29 vitality**, but takes no wound." in last_card(table)
