"""A button that spends or takes something does so once."""

from functools import partial

import pytest

from bot.rules.kernel.errors import Refusal
from bot.rules.spycraft.gear import outfitting
from bot.rules.spycraft.models import Stakeout
from bot.rules.spycraft.skills import checking, stakeouts
from tests.spycraft.playing import enter, team


def test_a_pointmans_boost():
    table = team("Heron", "Owl")
    enter(table, "Owl", "Pointman")
    table.load_dice(2, 1)
    table.act("Heron", partial(checking.roll, wanted=checking.Wanted("Will", 20)))
    (boost,) = (each for each in table.public()[-1].controls if each.label == "Pointman: boost")
    table.act("Owl", boost.call.run)
    with pytest.raises(Refusal, match="has changed"):
        table.act("Owl", boost.call.run)
    table.press("Owl", "Pointman: boost")
    assert table.sheet("Owl").action_dice == 4


def test_a_day_of_a_stakeout():
    table = team("Heron")
    table.npc("Viper")
    watch = table.act("Heron", partial(stakeouts.stake_out, codename="Viper")).controls[0]
    table.load_dice(10, 10)
    table.act("Heron", watch.call.run)
    again = table.act("Heron", watch.call.run)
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
