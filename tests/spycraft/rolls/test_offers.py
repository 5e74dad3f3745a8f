"""Which rolls wait for action dice, and accepting the others in advance."""

from functools import partial

import pytest

from bot.rules.features import overrule
from bot.rules.kernel.campaign import GM
from bot.rules.kernel.prompts import Prompt
from bot.rules.spycraft.combat import attacks
from bot.rules.spycraft.rolls import running
from bot.rules.spycraft.rolls.actions import Action
from bot.rules.spycraft.skills import checking
from bot.rules.spycraft.views import dice_offers
from tests.spycraft.playing import give, last_card, npc, team

OFFERS = ("always", "close calls", "threats", "never")


def choosing(offers, who="Heron"):
    table = team("Heron", "Owl")
    table.act(who, partial(dice_offers.choose, wanted=offers))
    return table


def check(table, *faces, **wanted):
    table.load_dice(*faces)
    table.act("Heron", partial(checking.roll, wanted=checking.Wanted(**wanted)))


def shoot(table, *faces, **shot):
    table.load_dice(*faces)
    table.act("Heron", partial(attacks.attack, shot=attacks.Shot("Viper", **shot)))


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
    for position, offers in enumerate(OFFERS):
        table = choosing(offers)
        check(table, *faces, **wanted)
        assert bool(table.waiting("Heron")) == (position < waits_under), offers


@pytest.mark.parametrize("offers", OFFERS)
@pytest.mark.parametrize(("face", "defenses"), [(9, (10, 13, 14, 60)), (19, (2, 15, 19))])
def test_a_wait_tells_nothing_of_a_secret_defense(offers, face, defenses):
    seen = set()
    for defense in defenses:
        table = choosing(offers)
        npc(table, "Viper", defense=defense, vitality=50)
        shoot(table, face, 3)
        seen.add(str(table.seen_by("Heron")))
    assert len(seen) == 1


def test_a_hit_lands_at_once_unless_every_roll_is_to_wait():
    for offers, accept, left in (
        ("always", False, 50),
        ("always", True, 47),
        ("threats", False, 47),
    ):
        table = choosing(offers)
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
    table.act("Owl", partial(checking.roll, wanted=checking.Wanted("Will", 10)))
    table.act("Heron", lambda game: running.accept(game, game.all(Action)[0]))
    assert table.sheet("Viper").vitality == 46
    assert table.waiting("Owl") and not table.waiting("Heron")
