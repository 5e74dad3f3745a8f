"""What players are not shown. Each case is paired with one in which the same thing shows."""

from functools import partial

import pytest

from bot.rules.kernel.campaign import GM
from bot.rules.spycraft.combat import attacks, blasts
from bot.rules.spycraft.conflicts import hacking
from bot.rules.spycraft.models import Stakeout
from bot.rules.spycraft.rolls.checks import Check
from bot.rules.spycraft.skills import checking, ciphers, stakeouts
from tests.spycraft.playing import attack, effect, give, npc, team


@pytest.fixture
def table():
    table = team("Heron", "Owl")
    npc(table, "Viper", vitality=50)
    return table


def sees(table, who, value):
    return value in str(table.seen_by(who))


def test_a_secret_dc_above_the_cap_does_not_show_in_the_offer():
    def is_offered(dc, secret):
        check = Check(roller="a", label="Notice", faces=[8], cap=15, dc=dc, dc_secret=secret)
        return check.worth_boosting

    assert [is_offered(dc, True) for dc in (12, 30)] == [True, True]
    assert [is_offered(dc, False) for dc in (12, 30)] == [True, False]


@pytest.mark.parametrize("secret", [False, True])
def test_only_those_who_see_an_npcs_error_are_asked_about_it(table, secret):
    table.load_dice(1)
    table.act("Viper", partial(checking.roll, skill="Notice", dc=10, secret=secret, accept=True))
    assert bool(table.waiting("Owl")) is not secret


@pytest.mark.parametrize("hidden", [False, True])
def test_a_hidden_npcs_roll_stays_off_the_table(table, hidden):
    npc(table, "Nightjar", hidden=hidden)
    before = table.public()
    table.load_dice(10)
    table.act("Nightjar", partial(checking.roll, skill="Will", accept=True))
    assert (table.public() == before) is hidden


def test_a_watcher_who_rolls_openly_is_not_shown_the_targets_concealment(table):
    give(table, "Heron", dice_offers="never")
    give(table, "Viper", skills={"blend": 10})
    heron, viper = table.agent("Heron").id, table.agent("Viper").id
    table.add(
        Stakeout(id=f"{heron}:{viper}", watcher=heron, target=viper, noticed=True, aware=True)
    )
    table.load_dice(17, 10)
    table.act("Heron", partial(stakeouts.begin, target="Viper"))
    assert sees(table, "Heron", "d20 (10)")
    assert [sees(table, who, "DC 27") for who in (GM, "Heron")] == [True, False]


def test_a_codes_dc_is_the_gms(table):
    give(table, "Heron", dice_offers="never")
    table.act("Heron", partial(ciphers.cipher, task="decipher", name="Venona"))
    table.load_dice(10)
    table.press(GM, "Enter the numbers", dc="43", needed="2")
    assert [sees(table, who, "DC 43") for who in (GM, "Heron")] == [True, False]


@pytest.mark.parametrize(("victim", "shows"), [("Heron", True), ("Viper", False)])
def test_the_dc_of_an_npcs_stress_save_would_tell_their_wisdom(table, victim, shows):
    table.load_dice(19)
    table.act(GM, partial(blasts.deal, targets=victim, amount="3", kind="stress"))
    assert sees(table, GM, "vs DC") and sees(table, "Owl", "vs DC") is shows


@pytest.mark.parametrize(("target", "shows"), [("Owl", True), ("Viper", False)])
def test_what_an_effect_adds_to_an_npcs_defense_is_not_shown(table, target, shows):
    effect(table, target, "Smoke", 7, "defense")
    card = attack(table, "Heron", target, 5)
    assert "Smoke" in card and ("+7" in card) is shows


@pytest.mark.parametrize(("shooter", "shows"), [("Heron", True), ("Viper", False)])
def test_an_npcs_ammunition_is_not_shown(table, shooter, shows):
    table.load_dice(5)
    table.act(shooter, partial(attacks.attack, target="Owl", accept=True))
    assert sees(table, "Owl", f"{table.sheet(shooter).gear[0].loaded} left") is shows


def test_whoever_monitors_a_system_does_not_read_the_hackers_plan(table):
    hack = partial(hacking.hack, system="HQ", cover="careful", terminal=True)
    table.act("Heron", hack, channel_id=None)
    plan = table.seen_by("Heron")[-1].text.splitlines()[0]
    table.press(GM, "Describe the system", power="3", watcher="Owl")
    assert sees(table, "Owl", "HQ") and plan and not sees(table, "Owl", plan)
