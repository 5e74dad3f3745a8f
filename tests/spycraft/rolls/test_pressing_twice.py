"""A button that spends or takes something does so once."""

from functools import partial

import pytest

from bot.rules.kernel.campaign import GM
from bot.rules.kernel.errors import Refusal
from bot.rules.spycraft import missions
from bot.rules.spycraft.agents import forms
from bot.rules.spycraft.gear import outfitting
from bot.rules.spycraft.models import Mission, Stakeout
from bot.rules.spycraft.ruleset import RULESET
from bot.rules.spycraft.skills import checking, stakeouts
from tests.spycraft.playing import attack, enter, give, last_card, npc, team


def test_a_pointmans_boost():
    table = team("Heron", "Owl")
    enter(table, "Owl", "Pointman")
    table.load_dice(2, 1)
    table.act("Heron", partial(checking.roll, skill="Will", dc=20))
    (boost,) = (each for each in table.public()[-1].controls if each.label == "Pointman: boost")
    table.act("Owl", boost.call.run)
    with pytest.raises(Refusal, match="has changed"):
        table.act("Owl", boost.call.run)
    with pytest.raises(Refusal, match="double tap"):
        table.press("Owl", "Pointman: boost")
    table.wait(seconds=2)
    table.press("Owl", "Pointman: boost")
    assert table.sheet("Owl").action_dice == 4


async def test_a_second_tap_that_lands_on_the_redrawn_boost(crew):
    heron = crew.heron
    await crew.roll([2], heron, "spycraft check", skill="Will", dc=20)
    await crew.then([1], heron.press("Boost"))
    assert "double tap" in await heron.press("Boost")
    assert "**2d4**" in await crew.sheet("Heron")
    assert "(1) + action die (2) = **5**" in await crew.then([2], heron.press("Spend another"))
    await crew.stage.wait(seconds=2)
    assert "= **8**" in await crew.then([3], heron.press("Boost"))


@pytest.mark.parametrize(("face", "label"), [(9, "Boost"), (20, "Activate threat")])
def test_a_second_tap_in_the_same_place_spends_nothing_on_the_damage(face, label):
    table = team("Heron")
    npc(table, "Viper", defense=10, vitality=50)
    attack(table, "Heron", "Viper", face, 2, accept=False)
    assert table.waiting("Heron")[0].choices[0].label == label
    table.press("Heron", label)
    assert [each.label for each in table.waiting("Heron")[0].choices] == ["Accept", "Boost"]


def test_a_sheets_form_does_not_write_over_a_later_change():
    table = team("Heron")
    enter(table, "Heron")
    form = table.act("Heron", forms.open_form)
    give(table, "Heron", vitality=1, action_dice=0)
    table.fill("Heron", form)
    give(table, "Heron", defense=17)
    with pytest.raises(Refusal, match="has changed"):
        table.fill("Heron", form)
    assert table.sheet("Heron").defense == 17


def test_the_end_of_one_session_is_not_the_next_ones():
    table = team("Heron")
    table.act(GM, partial(missions.session, moment="start"))
    (old,) = (e for e in table.act(GM, RULESET.gm_moves) if e.label == "End the session")
    assert table.act(GM, old.call.run).title == "Session 1 is over"
    table.act(GM, partial(missions.session, moment="start"))
    with pytest.raises(Refusal, match="has changed"):
        table.act(GM, old.call.run)
    assert table.get(Mission).in_session


def on_the_card(table, label):
    return next(each.call.run for each in table.public()[-1].controls if each.label == label)


def test_a_pointmans_boost_does_not_pass_to_whoever_it_overtakes():
    table = team("Heron", "Kestrel", "Owl")
    enter(table, "Owl", "Pointman")
    table.load_dice(9, 10, 2)
    table.act("Heron", partial(checking.roll, skill="Will", against="Kestrel"))
    boost = on_the_card(table, "Pointman: boost")
    table.act("Owl", boost)
    with pytest.raises(Refusal, match="has changed"):
        table.act("Owl", boost)
    assert table.sheet("Owl").action_dice == 5


def test_a_boost_in_a_called_check_and_not_for_somebody_elses():
    table = team("Heron", "Owl")
    table.load_dice(2, 3, 1, 1, 2)
    table.act(GM, partial(checking.call, skill="Will", dc=20))
    boost = on_the_card(table, "Boost")
    table.act("Heron", boost)
    again = on_the_card(table, "Boost again: Heron")
    for who, press, why in (("Heron", boost, "has had a die"), ("Owl", again, "not yours")):
        with pytest.raises(Refusal, match=why):
            table.act(who, press)
    table.act("Owl", boost)
    table.act("Heron", again)
    with pytest.raises(Refusal, match="has changed"):
        table.act("Heron", again)
    assert [table.sheet(who).action_dice for who in ("Heron", "Owl")] == [1, 2]
    assert "(1) + action die (2) = **5**" in last_card(table)


def test_a_die_on_vitality():
    table = team("Heron")
    give(table, "Heron", vitality=1)
    moves = table.act("Heron", lambda game: RULESET.moves(game, game.me))
    (spend,) = (each for each in moves if each.label == "Spend a die on vitality")
    table.load_dice(2)
    table.act("Heron", spend.call.run)
    with pytest.raises(Refusal, match="has changed"):
        table.act("Heron", spend.call.run)
    assert (table.sheet("Heron").vitality, table.sheet("Heron").action_dice) == (3, 2)


def test_the_end_of_a_mission():
    table, end = team("Heron"), partial(missions.mission, moment="end", caliber=1)
    table.act(GM, end)
    give(table, "Heron", allowance_spent=900)
    with pytest.raises(Refusal, match="No mission"):
        table.act(GM, end)
    assert table.sheet("Heron").allowance_spent == 900


def test_a_day_of_a_stakeout():
    table = team("Heron")
    table.npc("Viper")
    watch = table.act("Heron", partial(stakeouts.begin, target="Viper")).controls[0]
    table.load_dice(10, 10)
    table.act("Heron", watch.call.run)
    with pytest.raises(Refusal, match="has changed") as refused:
        table.act("Heron", watch.call.run)
    again = refused.value.screen
    assert [each.days for each in table.all(Stakeout)] == [1]
    table.act("Heron", again.controls[0].call.run)
    assert [each.days for each in table.all(Stakeout)] == [2]


def test_a_kind_of_weapon():
    table = team("Heron")
    held = len(enter(table, "Heron").gear)
    kind = table.act("Heron", lambda game: outfitting.take(game, "shotgun", None, 1)).controls[0]
    table.act("Heron", kind.call.run)
    with pytest.raises(Refusal, match="has changed"):
        table.act("Heron", kind.call.run)
    assert len(table.sheet("Heron").gear) == held + 1
