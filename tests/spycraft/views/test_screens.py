"""What a player reads: rolls told as a story, screens with buttons in place, and the casebook."""

from functools import partial

import pytest

from bot.rules.features.casebook import pages
from bot.rules.features.waiting import play_screen
from bot.rules.kernel.campaign import GM
from bot.rules.kernel.memory import Clue
from bot.rules.spycraft.agents import ready
from bot.rules.spycraft.combat import recovery
from bot.rules.spycraft.gear import shop
from bot.rules.spycraft.ruleset import RULESET
from bot.rules.spycraft.skills import checking, research, stakeouts
from tests.spycraft.playing import fight, give, last_card, team


@pytest.mark.parametrize(
    ("face", "dc", "story"),
    [
        (2, 12, "**Heron failed badly.** 2, needed 12."),
        (11, 12, "**Heron failed.** 11, needed 12."),
        (12, 12, "**Heron succeeded.** 12, needed 12."),
        (9, None, "**Heron rolled 9.**"),
    ],
)
def test_a_roll_tells_its_story_and_then_its_arithmetic(face, dc, story):
    table = team("Heron")
    table.load_dice(face)
    table.act("Heron", partial(checking.roll, skill="Notice", dc=dc))
    first, second = last_card(table).splitlines()[:2]
    assert first == story
    assert second.startswith(f"-# Notice (untrained, error 1–3): d20 ({face})")


@pytest.mark.parametrize("is_called", [False, True])
def test_a_waiting_roll_counts_the_dice_that_are_spent_elsewhere(is_called):
    table = team("Heron")
    give(table, "Heron", action_dice=2, vitality=1)
    table.load_dice(8, 1, 1)
    who, roll = (GM, checking.call) if is_called else ("Heron", checking.roll)
    table.act(who, partial(roll, skill="Notice", dc=12))
    assert "Heron has 2 action dice." in last_card(table)
    table.act("Heron", recovery.recover)
    assert "Heron has 1 action die." in last_card(table)
    table.act("Heron", recovery.recover)
    assert "Heron has no action dice left." in last_card(table)
    assert [each.label for each in table.waiting("Heron")[0].choices] == ["Accept"]
    table.press("Heron", "Accept")
    assert not table.waiting("Heron") and not table.public()[-1].controls


def lead(table, who):
    shown = table.act(who, play_screen.show)
    return shown.title, [each.label for each in shown.controls if each.beside == shown.title]


def test_play_leads_with_the_likeliest_move():
    table = team("Heron", "Owl")
    assert lead(table, "Heron") == ("Heron: choose your agent", ["Choose an agent"])
    for who in ("Heron", "Owl"):
        table.act(who, partial(ready.take, name="Soldier"))
    assert lead(table, "Heron")[1] == ["Check"]
    table.npc("Viper")
    fight(table, "Viper", 20, 2, 1)
    assert lead(table, "Heron")[1][0] == "Attack"
    assert lead(table, "Owl") == ("Owl: wait for your turn", [])


def test_each_button_of_the_gear_screen_is_beside_what_it_adds_to():
    table = team("Heron")
    table.act("Heron", partial(ready.take, name="Hacker"))
    shown = table.act("Heron", shop.show)
    beside = {each.label: dict(shown.fields).get(each.beside) for each in shown.controls}
    assert "Laptop" in beside["Take a computer"] and "worn" in beside["Wear armor"]
    assert (beside["Pay"], beside["Take a vehicle"]) == ("$4,000", "None.")


async def test_a_gadget_is_taken_from_its_shelf_and_only_once(crew):
    heron = crew.heron
    await heron.do("spycraft agent", name="Intruder", level=5)
    await heron.do("play")
    await heron.press("Gear")
    assert "used 1 of your 5" in await heron.press("Pick a gadget")
    shelf = heron.last.response.message
    assert "used 2 of your 5" in await heron.press("Take", shelf, beside="Mimic lozenge")
    assert "Mimic lozenge" in await heron.do("sheet")


def clues(table, who):
    own = (each for each in table.all(Clue) if each.id.startswith(table.agent(who).id))
    return [(each.title, each.text) for each in own]


def test_research_goes_to_the_casebook_of_whoever_did_it():
    table = team("Heron", "Owl")
    table.load_dice(15, 3)
    table.act(
        "Heron", lambda game: research.research(game, "Pier 9", "public, common", "city library")
    )
    table.press(GM, "Report", found="It was sold in May.")
    assert clues(table, "Heron") == [("Pier 9", "> It was sold in May.")]
    assert not clues(table, "Owl")
    assert "Pier 9" in str(table.act("Heron", partial(pages.show, search="sold")).fields)


@pytest.mark.parametrize("faces", [(19, 2), (2, 19)])
def test_a_stakeout_is_in_the_casebook_as_its_watcher_knows_it(faces):
    table = team("Heron")
    give(table, "Heron", skills={"notice": 8})
    table.npc("Viper")
    table.load_dice(*faces)
    table.act("Heron", partial(stakeouts.begin, target="Viper"))
    table.load_dice(*([1] if faces[0] == 2 else []), 15)
    table.act("Heron", partial(stakeouts.begin, target="Viper"))
    (item,) = table.act("Heron", lambda game: RULESET.missions(game, game.me))
    assert item.text == "Your next watch is day 2. You do not know if they have noticed you."
    assert not clues(table, "Heron")
    table.press(GM, "Tell them what", found="She meets a priest.")
    assert clues(table, "Heron") == [("Watching Viper", "> She meets a priest.")]
