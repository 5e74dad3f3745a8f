"""Which rolls wait for action dice, and accepting the others in advance."""

from functools import partial

import pytest

from bot.rules.features.gm import overrule
from bot.rules.kernel.campaign import GM
from bot.rules.kernel.prompts import Prompt
from bot.rules.spycraft.combat import attacks, blasts
from bot.rules.spycraft.gear import inventory
from bot.rules.spycraft.rolls import offers, running
from bot.rules.spycraft.rolls.actions import Action
from bot.rules.spycraft.skills import checking
from tests.spycraft.playing import enter, give, last_card, npc, team

OFFERS = ("always", "close calls", "threats", "never")


def choosing(chosen, who="Heron"):
    table = team("Heron", "Owl")
    table.act(who, partial(offers.choose, offers=chosen))
    return table


def check(table, *faces, **wanted):
    table.load_dice(*faces)
    table.act("Heron", partial(checking.roll, **wanted))


def shoot(table, *faces, **shot):
    table.load_dice(*faces)
    table.act("Heron", partial(attacks.attack, target="Viper", **shot))


@pytest.mark.parametrize(
    ("faces", "wanted", "waits_under"),
    [
        ([12], {"skill": "Will", "dc": 10}, 0),
        ([12], {"skill": "Will"}, 1),
        ([5], {"skill": "Will", "dc": 10}, 1),  # a d4 falls short
        ([6], {"skill": "Will", "dc": 10}, 2),
        ([14], {"skill": "Notice", "dc": 16}, 0),  # untrained, so capped at 15
        ([20], {"skill": "Notice", "dc": 10}, 3),
        ([9, 13], {"skill": "Will", "against": "Owl"}, 2),
        ([8, 13], {"skill": "Will", "against": "Owl"}, 1),
        ([20], {"skill": "Notice", "dc": 10, "accept": True}, 0),
    ],
)
def test_each_choice_waits_for_less_than_the_last(faces, wanted, waits_under):
    for position, chosen in enumerate(OFFERS):
        table = choosing(chosen)
        check(table, *faces, **wanted)
        assert bool(table.waiting("Heron")) == (position < waits_under), offers


@pytest.mark.parametrize("chosen", OFFERS)
@pytest.mark.parametrize(("face", "defenses"), [(9, (10, 13, 14, 60)), (19, (2, 15, 19))])
def test_a_wait_tells_nothing_of_a_secret_defense(chosen, face, defenses):
    seen = set()
    for defense in defenses:
        table = choosing(chosen)
        npc(table, "Viper", defense=defense, vitality=50)
        shoot(table, face, 3)
        seen.add(str(table.seen_by("Heron")))
    assert len(seen) == 1


def test_a_hit_lands_at_once_unless_every_roll_is_to_wait():
    for chosen, accept, left in (
        ("always", False, 50),
        ("always", True, 47),
        ("threats", False, 47),
    ):
        table = choosing(chosen)
        npc(table, "Viper", vitality=50)
        shoot(table, 15, 3, accept=accept)
        assert table.sheet("Viper").vitality == left


def test_the_tables_setting_yields_to_a_persons_own_choice():
    table = choosing("always", "Owl")
    table.act(GM, partial(overrule.settings, name="dice_offers", value="Never"))
    check(table, 1, skill="Notice", dc=10)
    assert not table.all(Prompt)  # nor is the GM asked about the error
    check(table, 13, 9, skill="Will", against="Owl")
    assert table.waiting("Owl")


def test_choosing_from_a_waiting_card_lets_that_roll_go():
    table = team("Heron")
    check(table, 8, skill="Will", dc=10)
    (never,) = (
        each for each in table.press("Heron", "Ask me less").controls if each.label == "Never"
    )
    table.act("Heron", never.call.run)
    assert not table.all(Prompt) and "failure" in last_card(table)


def test_accepting_open_rolls_plays_them_out_and_leaves_other_peoples():
    table = team("Heron", "Owl")
    npc(table, "Viper", vitality=50)
    give(table, "Heron", base_attack=2)
    shoot(table, 20)
    table.load_dice(8, 4)
    table.act("Owl", partial(checking.roll, skill="Will", dc=10))
    table.act("Heron", lambda game: running.accept(game, game.all(Action)[0]))
    assert table.sheet("Viper").vitality == 46
    assert table.waiting("Owl") and not table.waiting("Heron")


@pytest.mark.parametrize("chosen", OFFERS)
@pytest.mark.parametrize(("damage", "face"), [(30, 14), (30, 2), (21, 14)])
def test_a_die_that_could_save_a_life_is_always_offered(chosen, damage, face):
    """At 10 vitality and 10 wounds, 30 kills and 21 leaves them dying. Half does neither."""
    table = choosing(chosen)
    table.load_dice(face)
    table.act(GM, lambda game: blasts.deal(game, "Heron", str(damage), "lethal", 15))
    table.load_dice(*([1] if face == 14 else [4, 4, 4, 1]))
    table.press("Heron", "Boost")
    assert table.sheet("Heron").wounds == 20 - damage // 2


@pytest.mark.parametrize("damage", [20, 60])
def test_never_holds_where_no_life_hangs_on_the_save(damage):
    table = choosing("never")
    table.load_dice(14)
    table.act(GM, lambda game: blasts.deal(game, "Heron", str(damage), "lethal", 15))
    assert not table.all(Prompt)


def own_grenade(table, face):
    table.act(GM, lambda game: inventory.give(game, "Heron", "frag"))
    table.load_dice(face)
    table.act("Heron", lambda game: blasts.throw(game, "Heron"))


def test_accepting_an_attack_does_not_accept_ones_own_save_against_it():
    table = team("Heron")
    give(table, "Heron", vitality=90)
    own_grenade(table, 16)
    table.act("Heron", lambda game: running.accept(game, game.all(Action)[0]))
    table.load_dice(5, 5, 14)
    table.press(GM, "Set off the blast", dc="15")
    assert "Reflex save against 25" in table.waiting("Heron")[0].notice.text


def test_a_pointman_may_save_someone_with_no_dice_from_a_critical_blast():
    table = team("Heron", "Owl")
    enter(table, "Owl", "Pointman")
    give(table, "Heron", action_dice=1)
    own_grenade(table, 20)
    table.press("Heron", "Activate threat")
    table.load_dice(14, 1)
    table.press(GM, "Set off the blast", dc="15")
    table.press("Owl", "Pointman: boost")
    assert "unconscious, stable" in last_card(table)
