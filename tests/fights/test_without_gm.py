"""A fight with no GM, by the buttons that a newcomer presses, and played badly."""

from functools import partial

import pytest

from bot.api import GM, Harness, Refusal, missions, prompts, roster, tracker
from bot.demo.person import controls_of, entries_of, text_of
from bot.rules.features.fights import deadline
from bot.rules.features.missions import narrating, staging
from bot.rules.registry import RULESETS
from bot.rules.spycraft.agents import ready
from bot.rules.topsecret.agents import creation

ONWARDS = ("Fight for me", "Accept", "Defend", "Lucky escape", "Take the hit", "Let it pass")


def equip(key, table, name):
    pick = {
        "topsecret": partial(creation.pick_ready, name="The Ghost"),
        "spycraft": partial(ready.take, name="Soldier"),
    }
    table.act(name, pick[key])


def start_a_fight(game):
    """In the first part that has one, with agents who will outlast the test."""
    mission = missions.shelf(game, "mission")[0]
    part = next(n for n, each in enumerate(mission.parts) if each.won.text)
    operation = missions.begin(game, mission)
    with game.seen_by(None, is_gm=True):
        narrating.enter(game, operation, part)
        prompts.close_about(game, operation)
        staging.start_fight(game, operation)


def fighting(key, *names):
    table = Harness(RULESETS[key], *names, gm="bot")
    for name in names:
        equip(key, table, name)
    table.act(None, start_a_fight)
    tough = {"hp": 99, "fortune": 0} if key == "topsecret" else {"vitality": 900, "action_dice": 0}
    table.add(*(table.sheet(name).model_copy(update=tough) for name in names))
    table.wait()
    return table


def acting(table, *names):
    return [name for name in names if table.agent(name).id in table.get(tracker.Fight).acting]


def test_one_press_plays_a_turn_and_a_second_plays_no_other(key):
    table = fighting(key, "Heron", "Owl")
    name, before = acting(table, "Heron", "Owl")[0], len(table.public())
    button = next(e for n in table.public()[::-1] for e in n.controls if e.label == "Fight for me")
    table.act(name, button.call.run)
    assert name not in acting(table, name) and len(table.public()) > before
    table.wait()
    with pytest.raises(Refusal, match=r"turn"):
        table.act(name, button.call.run)


def test_someone_who_comes_late_joins_the_fight_once_they_have_an_agent(key):
    table = fighting(key, "Heron")
    owl = table.join("Owl")
    assert not table.get(tracker.Fight).place_of(owl.id)
    with pytest.raises(Refusal, match=r"Owl is not in this fight\.$"):
        table.act("Owl", lambda game: tracker.of(game).require_turn(game, game.me))
    equip(key, table, "Owl")
    assert table.get(tracker.Fight).place_of(owl.id)
    assert any("**Owl** arrives" in each.text for each in table.public())


def test_whoever_comes_back_to_a_silent_table_can_move_it_on(key):
    table = fighting(key, "Heron", "Owl")
    table.wait(hours=2)
    while len(acting(table, "Heron", "Owl")) != 1 or table.act(None, deadline.due):
        table.press(acting(table, "Heron", "Owl")[0], "End turn")
        table.wait(hours=2)
    (gone,) = acting(table, "Heron", "Owl")
    (back,) = {"Heron", "Owl"} - {gone}
    assert "starts their clock" in next(e.text for e in table.public()[::-1] if "acting" in e.text)
    assert f"still with {gone}" in table.press(back, "End turn").text
    table.wait(minutes=4)
    assert acting(table, gone)
    table.wait(minutes=2)
    assert acting(table, back) and not table.waiting(GM)


def test_a_fight_goes_on_when_whoever_acts_leaves(key):
    table = fighting(key, "Heron", "Owl")
    gone = acting(table, "Heron", "Owl")[0]
    table.act(gone, roster.leave.of().run, agreed=True)
    table.wait()
    assert acting(table, *{"Heron", "Owl"} - {gone})


def test_cover_in_spycraft_takes_one_half_action():
    table = fighting("spycraft", "Heron")
    assert "a half action left" in table.press("Heron", "Take cover").text
    with pytest.raises(Refusal, match="in cover already"):
        table.press("Heron", "Take cover")
    assert table.sheet("Heron").halves_spent == 1


async def in_a_solo_fight(stage, key):
    ann = stage.person("ann")
    await ann.do_in(ann.dms, "solo", ruleset=key)
    stage.load_dice(1, 1, 1)
    await ann.press("A scene" if key == "topsecret" else "Dead Air")
    stage.dice.waiting.clear()
    ways = {
        "topsecret": [("Knock, as the ticket inspector", 2, 1, 1)],
        "spycraft": [
            ("Trace the station's old staff", 19),
            ("The mountain: stop the call",),
            ("Take it by storm", 20),
        ],
    }
    for label, *dice in ways[key]:
        stage.load_dice(*dice)
        await ann.press(label)
    return ann


async def test_a_solo_fight_is_played_to_its_end_with_no_word_of_a_gm(stage, key):
    ann = await in_a_solo_fight(stage, key)
    for _ in range(80):
        await stage.wait(seconds=1)
        recent = ann.messages(ann.dms)[-8:]
        if any("The team " in text_of(each) and "the fight" in text_of(each) for each in recent):
            break
        open_ = [(m, e.label) for m in recent for e in controls_of(m) if hasattr(e, "label")]
        message, label = next(each for each in open_[::-1] if each[1] in ONWARDS)
        await ann.press(label, message)
    else:
        pytest.fail("the fight did not end")
    assert not any(each in ann.reads(ann.dms) for each in ("GM", "Administrator"))


async def test_spycrafts_attack_can_be_sent_as_it_opens(stage):
    ann = await in_a_solo_fight(stage, "spycraft")
    assert "vitality 41/41" in text_of(ann.find("Now acting"))
    await ann.press("Attack")
    assert [e["custom_id"] for e in entries_of(ann.last.modal)] == ["target", "weapon", "volleys"]
    stage.load_dice(15, 1, 19)
    assert "a half action left" in await ann.fill()


async def test_a_solo_agent_who_dies_can_play_again(stage):
    ann = await in_a_solo_fight(stage, "topsecret")
    for _ in range(80):
        await stage.wait(seconds=1)
        recent = ann.messages(ann.dms)[-8:]
        if any("is over" in text_of(each) for each in recent):
            break
        open_ = [(m, e.label) for m in recent for e in controls_of(m) if hasattr(e, "label")]
        idle = ("End turn", "Defend", "Take the hit")
        message, label = next(each for each in open_[::-1] if each[1] in idle)
        await ann.press(label, message)
    await stage.wait(seconds=5)  # while the end takes the other cards' buttons away
    assert "[A scene]" in await ann.press("Play again", ann.find("Nobody came home"))
