"""A control acts on what its screen showed, or says what has changed."""

import pytest

from bot.api import missions
from bot.rules.kernel.campaign import GM
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.ruleset import shipped_text
from bot.rules.topsecret import buttons
from bot.rules.topsecret.agents import assets
from bot.rules.topsecret.combat import fight, turns
from bot.rules.topsecret.models import Operation
from bot.rules.topsecret.tables import TopSecretTables


def refused(table, who, control, pick="", **cause):
    with pytest.raises(Refusal, match="has changed") as caught:
        table.act(who, control.call.run, {"": pick}, **cause)
    return caught.value.screen


def test_the_menu_of_one_npcs_turn_does_not_spend_the_next_ones_points(table):
    table.make("Guard")
    table.make("Assassin")
    table.start("Kestrel, Guard, Assassin")
    menu = table.gm(turns.controls)[-1]
    table.end_turn("Assassin", "Kestrel")
    screen = refused(table, GM, menu, "Run")
    assert screen.text == "Round 1: the turn of Guard." and table.points("Guard") == 6
    table.act(GM, screen.controls[2].call.run, {"": "Run"})
    assert table.points("Guard") == 4


@pytest.mark.parametrize("label", ["Guard", "All NPCs together"])
def test_two_taps_for_an_npc_spend_once(table, label):
    table.make("Guard", 2)
    table.start("Heron, Guard, Guard 2")
    table.end_turn("Heron")
    asked = table.act(GM, table.gm(turns.controls)[-1].call.run, {"": "Run"})
    button = next(each for each in asked.controls if each.label == label)
    table.act(GM, button.call.run, acting_as=button.acting_as)
    assert "Guard has 4 AP" in refused(table, GM, button, acting_as=button.acting_as).text
    assert table.points("Guard") == 4


def test_an_old_menu_does_not_drop_an_asset_that_it_never_showed(table):
    menu = table.act("Heron", assets.offer).controls[0]
    table.set("Heron", **{"assets.1.name": "Cipher key"})
    assert "Cipher key" in refused(table, "Heron", menu, "Lock kit").text
    assert len(table.sheet("Heron").assets) == 3


def test_an_old_menu_does_not_end_a_scene_that_has_begun_since(table):
    menu, _ = table.gm(missions.menus)
    table.scene("Dead Air")
    screen = refused(table, GM, menu, "Night Train")
    assert "**Dead Air** is under way" in screen.text
    table.act(GM, screen.controls[0].call.run, {"": "Night Train"})
    assert table.get(Operation).mission.name == "Night Train"


def test_end_fight_ends_only_the_fight_that_it_was_shown_for(table):
    table.start()
    end = next(each for each in table.gm(buttons.of_administrator) if each.label == "End fight")
    table.gm(fight.end)
    table.start()
    with pytest.raises(Refusal):
        table.act(GM, end.call.run)
    assert table.acting == ["Heron"]


async def test_a_ready_agents_button_gives_no_other_after_new_tables(stage):
    (owl,) = await stage.campaign("topsecret", "Owl")
    text = shipped_text(TopSecretTables.FILE).replace("The Ghost", "The Wraith")
    await stage.gm.do("campaign tables", file=("topsecret.toml", text.encode()))
    answer = await owl.press("The Ghost")
    assert "has changed" in answer and "[The Wraith]" in answer
    assert "Lock kit" in await owl.press("The Wraith")
