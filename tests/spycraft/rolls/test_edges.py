"""The edges of a roll's arithmetic, and of a Pointman's help."""

from functools import partial

import pytest

from bot.rules.spycraft.gear.items import new_weapon
from bot.rules.spycraft.rolls import pools
from bot.rules.spycraft.rolls.actions import Action
from bot.rules.spycraft.rolls.checks import Check, weigh
from bot.rules.spycraft.skills import checking
from tests.spycraft.playing import TABLES, attack, enter, give, npc, team


def rolled(face, bonus=0, **more):
    return Check(roller="a", label="Roll", faces=[face], parts=[("", bonus)], **more)


def test_a_full_tie_goes_to_the_second():
    first, second = rolled(10, 2), rolled(10, 2)
    weigh(first, second)
    assert (first.won, second.won) == (False, True)


def test_a_hit_deals_one_point_at_least():
    assert rolled(1, -3, kind="damage").total == 1


def test_a_threat_breaks_the_cap():
    assert [rolled(face, 4, cap=15).total for face in (19, 20)] == [15, 24]


@pytest.fixture
def table():
    table = team("Heron", "Owl")
    enter(table, "Owl", "Pointman")
    return table


@pytest.mark.parametrize(
    ("figures", "can_help"), [({}, True), ({"comms": False}, False), ({"wounds": 0}, False)]
)
def test_a_pointman_helps_only_while_awake_and_in_contact(table, figures, can_help):
    give(table, "Owl", **figures)
    helpers = table.act("Heron", lambda game: pools.pointmen_for(game, game.me.id))
    assert helpers == [table.agent("Owl").id] * can_help


def test_a_pointmans_die_is_not_doubled_by_the_rollers_class(table):
    enter(table, "Heron", "Soldier", skills="Notice 4 class")
    table.load_dice(5, 1)
    table.act("Heron", partial(checking.roll, skill="Notice", dc=19))
    table.press("Owl", "Pointman: boost")
    (action,) = table.all(Action)
    assert action.check.doubled and [each.faces for each in action.check.boosts] == [[1]]


def test_only_the_first_hit_of_a_critical_volley_goes_to_wounds(table):
    npc(table, "Viper", defense=5, vitality=90, wounds=90)
    rifle = new_weapon(TABLES, "assault rifle")
    give(table, "Heron", gear=[rifle], base_attack=5, dice_offers="threats")
    attack(table, "Heron", "Viper", 20, weapon=rifle.name, volleys=2, damage="7", accept=False)
    table.press("Heron", "Activate threat")
    assert (table.sheet("Viper").wounds, table.sheet("Viper").vitality) == (83, 83)
