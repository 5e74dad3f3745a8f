"""A player's attack that the GM must allow."""

from functools import partial

import pytest

from bot.rules.features.grid import board
from bot.rules.features.maps import moving
from bot.rules.kernel.campaign import GM
from bot.rules.kernel.errors import Refusal
from bot.rules.spycraft.combat import attacks, blasts
from bot.rules.spycraft.gear import inventory
from tests.spycraft.playing import attack, card_titled, fight, give, lay, npc, team


@pytest.fixture
def table():
    table = team("Heron")
    give(table, "Heron", dice_offers="never")
    npc(table, "Viper", defense=10, vitality=90)
    return table


def out_of_turn(table):
    fight(table, "Viper", 1, 20)


def off_the_map(table):
    lay(table, "....", Viper="D1")
    table.act(GM, lambda game: board.lift(game, table.agent("Heron")))


def at_someone_off_the_map(table):
    lay(table, "....", Heron="A1")


def a_third_half_action(table):
    lay(table, ".....", Heron="A1", Viper="E1")
    fight(table, "Viper", 20, 1)
    table.act("Heron", partial(moving.go, to="C1"))
    assert "**miss**" in attack(table, "Heron", "Viper", 5)


@pytest.mark.parametrize(
    "scene", [out_of_turn, off_the_map, at_someone_off_the_map, a_third_half_action]
)
def test_nothing_is_rolled_until_the_gm_allows_it(table, scene):
    scene(table)
    before = table.sheet("Heron").model_copy(deep=True)
    assert "so the GM is asked" in attack(table, "Heron", "Viper")
    assert not table.last.dice.thrown
    with pytest.raises(Refusal, match="still waits"):
        attack(table, "Heron", "Viper")
    table.press(GM, "Reject")
    after = table.sheet("Heron")
    assert (after.gear, after.halves_spent) == (before.gear, before.halves_spent)
    attack(table, "Heron", "Viper", 15, 4)
    table.press(GM, "Allow it")
    assert "The GM allows it" in card_titled(table, "attack")
    assert table.sheet("Viper").vitality == 86


def test_a_grenade_that_is_withdrawn_is_theirs_again(table):
    out_of_turn(table)
    table.act(GM, lambda game: inventory.give(game, "Heron", "frag"))
    gear = table.sheet("Heron").model_copy(deep=True).gear
    reply = table.act("Heron", lambda game: blasts.throw(game, "Viper"))
    assert table.sheet("Heron").gear != gear
    table.act("Heron", reply.controls[0].call.run)
    assert table.sheet("Heron").gear == gear and not table.waiting(GM)


def test_the_gm_needs_no_leave_and_a_reload_waits_for_its_turn(table):
    out_of_turn(table)
    table.load_dice(15, 4)
    table.act(GM, partial(attacks.attack, target="Viper"), acting_as="Heron")
    assert table.sheet("Viper").vitality == 86
    with pytest.raises(Refusal, match="not Heron's turn"):
        table.act("Heron", partial(attacks.reload))
