"""Missions that the bot narrates: every branch leads somewhere, and nobody can stall one."""

import re
from functools import partial

import pytest

from bot.api import GM, Agent, Harness, Refusal, prompts, roster, tracker
from bot.rules.features.fights.autopilot import Autopilot
from bot.rules.kernel.campaign import Campaign
from bot.rules.kernel.memory import Clue
from bot.rules.topsecret.agents import creation
from bot.rules.topsecret.missions import scenes
from bot.rules.topsecret.models import Operation
from bot.rules.topsecret.ruleset import RULESET
from bot.rules.topsecret.tables import GIFTS, Mission
from tests.topsecret.missions.simulating import READY, Table, dealt

TRAIN = READY[0]
DEALT = [dealt(seed, kind) for seed in range(3) for kind in ("scene", "mission")]
SPOT, KNOCK = "Spot who is watching compartment 9", "Knock, as the ticket inspector"


def by_name(mission):
    return mission.name


def tries(table, who, label, *dice):
    table.load_dice(*dice)
    table.press(who, label)
    table.wait()


def read(table):
    return "\n".join(f"{each.title}\n{each.text}" for each in table.public())


@pytest.mark.long
@pytest.mark.parametrize("mission", [*READY, *DEALT[:2]], ids=by_name)
def test_it_is_played_to_one_of_its_endings(mission):
    table = Table(mission, len(mission.name) % 3 + 1, mission.name)
    ending = mission.ending_called(table.play_out())
    assert ending.epilogue in table.public()[-1].text
    assert not (table.get(Operation) or table.get(tracker.Fight) or table.choice)


@pytest.mark.parametrize("mission", [*READY, *DEALT], ids=by_name)
def test_each_has_maps_three_endings_and_no_loose_end(mission):
    mission.check_links(GIFTS)
    assert [each.result for each in mission.endings] == ["success", "partial", "failure"]
    assert all(part.map and part.cast for part in mission.parts)
    checks = [check for part in mission.parts for check in part.checks]
    assert all(each.success.text and (each.failure.text or not each.terms) for each in checks)
    assert "{" not in mission.briefing + "".join(each.epilogue for each in mission.endings)


def test_a_seed_deals_the_same_and_others_differ():
    assert dealt("owl", "mission") == dealt("owl", "mission")
    assert len({dealt(seed, "scene").model_dump_json() for seed in range(20)}) >= 18


def test_success_files_its_clue_and_moves_on_and_failure_costs():
    table = Table(TRAIN, 2, 0)
    tries(table, "Heron", SPOT, 3, 4, 6)
    assert {clue.id.partition(":")[0] for clue in table.all(Clue)} == {
        table.agent(name).id for name in table.names
    }
    assert "Talk the courier round" in [choice.label for choice in table.choice.choices]
    assert "guilty" not in read(table)
    tries(table, "Kestrel", "Talk the courier round", 2, 1, 1)
    assert "a task needs **14**" in table.choice.notice.text
    assert [each.label for each in table.choice.choices] == ["Open the case without marking it"]
    tries(table, "Heron", "Open the case without marking it", 3, 4, 4)
    tries(table, "Heron", "Jump as the train slows for the bridge", 5, 4, 6)
    assert table.ending.name == "Most of the names"
    (past,) = table.act("Heron", lambda game: RULESET.missions(game, game.me))
    assert "twenty-six informants" in past.text


def test_a_second_press_tries_nothing_more():
    table = Table(TRAIN, 2, 0)
    first, *others = table.public()[-1].controls
    table.act("Heron", first.call.run)
    for who, button in (("Heron", first), ("Kestrel", others[0])):
        with pytest.raises(Refusal, match="settled"):
            table.act(who, button.call.run)


def test_fortune_is_spent_only_by_whoever_asked():
    table = Table(TRAIN, 2, 0)
    table.press("Heron", "Use Fortune")
    tries(table, "Kestrel", SPOT, 3, 4, 6)
    assert (table.sheet("Heron").fortune, table.sheet("Kestrel").fortune) == (1, 1)
    tries(table, "Heron", "Talk the courier round", 2, 3, 4, 4)
    assert table.sheet("Heron").fortune == 0


def test_a_silent_team_comes_to_an_ending():
    table = Table(TRAIN, 2, 0)
    table.load_dice(3, 4, 6)
    table.wait(minutes=29)
    assert not table.get(Operation).tried
    table.wait(hours=1)
    assert table.ending and "takes the lead" in read(table)


def test_a_team_that_leaves_has_failed():
    table = Table(TRAIN, 2, 0)
    for name in table.names:
        table.act(name, lambda game: roster.retire(game, game.me, "left"))
    assert table.ending.result == "failure" and "Nobody came home" in read(table)


def test_a_lost_fight_ends_a_solo_game():
    table = Harness(RULESET, gm="solo")
    name = table.start_solo("A scene", "a")
    table.act(name, partial(scenes.start_scene, name="Night Train"))
    tries(table, name, KNOCK, 2, 1, 1)
    assert table.get(tracker.Fight)
    table.act(name, lambda game: roster.retire(game, game.me, "dead"))
    table.wait()
    assert "End of the line" in table.public()[-1].text
    assert [each.label for each in table.public()[-1].controls] == ["Play again"]
    assert table.get(Campaign).status == "ended"


def test_someone_with_no_dice_is_dealt_the_agent_for_the_job():
    table = Table(TRAIN, 1, 0)
    table.join("Owl")
    table.press("Owl", KNOCK)
    assert table.sheet("Owl").humint == 10 and "Owl rolls Suave + HUMINT" in read(table)


def test_an_agent_in_the_field_is_not_swapped():
    table = Table(TRAIN, 1, 0)
    tries(table, "Heron", SPOT, 3, 4, 6)
    with pytest.raises(Refusal, match="in the field"):
        table.act("Heron", partial(creation.pick_ready, name="The Hammer"))


def test_a_bigger_team_meets_more():
    def enemies(size):
        table = Table(TRAIN, size, 0)
        tries(table, "Heron", KNOCK, 2, 1, 1)
        return [each for each in table.all(Agent) if each.is_npc]

    assert len(enemies(4)) > len(enemies(1))


def test_branches_that_go_round_still_end():
    parts = [{"name": a, "otherwise": {"to": b}} for a, b in (("One", "Two"), ("Two", "One"))]
    table = Table(Mission.model_validate({"name": "Maze", "parts": parts}), 1, 0)
    assert table.ending.result == "failure"


def test_tables_name_a_link_that_leads_nowhere():
    parts = [{"name": "One", "won": {"to": "Twoo"}}]
    with pytest.raises(ValueError, match="Maze goes to Twoo"):
        Mission.model_validate({"name": "Maze", "parts": parts}).check_links(GIFTS)


def test_tables_refuse_a_beat_that_an_ending_would_hide():
    parts = [{"name": "One", "checks": [{"task": "Bow", "beat": "curtain"}]}]
    mission = Mission.model_validate(
        {"name": "Act", "parts": parts, "endings": [{"name": "Curtain"}]}
    )
    with pytest.raises(ValueError, match="a beat called curtain"):
        mission.check_links(GIFTS)


def test_a_gm_is_asked_before_anything_is_told(table):
    table.scene("Night Train")
    card = table.cards("gms")[-1]
    form = table.act(GM, card.controls[0].call.run, {"": "0"})
    table.fill(GM, form, agents=["Heron", "Kestrel"])
    tries(table, "Heron", "Roll", 2, 1, 1)
    tries(table, "Kestrel", "Roll", 5, 6, 6)
    (asked,) = table.waiting(GM)
    assert asked.notice.title == f"Success: {SPOT}" and "second gun" not in table.read()
    table.press(GM, "Tell it")
    assert "second gun" in table.read()
    (card,) = (each for each in table.cards("gms") if each.card == card.card)
    assert "Talk the courier round" in dict(card.fields)["They could try"]


def test_a_gm_hands_it_over_and_takes_it_back(table):
    table.scene("Night Train")
    table.press(GM, "Narrate it for me")
    tries(table, "Heron", KNOCK, 2, 1, 1)
    assert table.get(tracker.Fight) and table.get(Autopilot).everyone
    table.press(GM, "Take over")
    assert not table.get(Autopilot).everyone and table.get(tracker.Fight)


def test_a_mission_that_is_cut_short_gets_its_outcome_and_epilogue(table):
    table.scene("Spring Tide", "mission")
    asked = table.press(GM, "End the mission")
    assert "HP" not in table.public()[-1].text and "umbrella" not in table.read()
    choose = next(each for each in asked.controls if each.label == "High water")
    table.act(GM, choose.call.run)
    told = table.public()[-1].text
    assert "Success, at a price" in told and "umbrella" in told and "Heron and Kestrel" in told
    with pytest.raises(Refusal, match="told already"):
        table.act(GM, choose.call.run)


async def test_from_join_to_a_first_roll_in_four_presses(stage):
    ann = stage.person("ann", manage_guild=True)
    await ann.do("campaign create", name="Tonight", ruleset="topsecret", gm="bot")
    await ann.press("Join")
    await ann.fill(codename="Heron")
    await ann.press("I agree")
    stage.load_dice(1)
    await ann.press("The Ghost", ann.last.response.message)
    assert "against 13" in await ann.press(SPOT)
    assert "Heron rolls" in ann.reads(stage.table) and "Waiter" not in ann.reads()


async def test_a_solo_scene_from_start_to_epilogue(stage):
    ann = stage.person("ann")
    await ann.do_in(ann.dms, "solo", ruleset="topsecret")
    stage.load_dice(1, 1, 1)
    assert "The Face" in await ann.press("A scene")
    for label in (KNOCK, "Talk the courier round", "Radio customs to search the wrong car"):
        stage.load_dice(5, 5, 6)
        await ann.press(label)
    assert "Clean across the border" in ann.reads(ann.dms)
    await ann.press("Play a mission")
    assert "What do you do?" in ann.news(ann.dms)


def test_the_rolls_go_round_a_team():
    table = Table(TRAIN, 3, 0)
    tries(table, "Heron", SPOT, 3, 4, 6)
    offer = table.choice.notice.text
    assert "Yet to have a go: Kestrel and Owl." in offer
    assert set(re.findall(r"best: (\w+)", offer)) in ({"Kestrel"}, {"Owl"}, {"Kestrel", "Owl"})
    with pytest.raises(Refusal, match="You have had a go"):
        table.press("Heron", "Talk the courier round")
    table.act("Heron", prompts.buttons(table.choice)[0].call.run, agreed=True)
    assert len(table.get(Operation).tried) == 2


def test_all_six_roll_in_a_scene_of_three_approaches():
    table = Table(TRAIN, 6, 0)
    tries(table, "Heron", SPOT, 3, 4, 6)
    tries(table, "Kestrel", "Open the case without marking it", 5, 4, 4)
    with pytest.raises(Refusal, match=r"last roll.*Wren, Swift and Rook"):
        table.press("Owl", "Jump as the train slows for the bridge")
    for name, dice in (("Wren", (5, 6, 6)), ("Swift", (2, 1, 1)), ("Rook", (5, 6, 6))):
        tries(table, name, "Lend a hand", *dice)
        with pytest.raises(Refusal, match="have not rolled yet"):
            table.press(name, "Lend a hand")
    tries(table, "Owl", "Jump as the train slows for the bridge", 3, 4, 4)
    assert "13 against 13" in read(table) and table.ending.result == "success"
    assert all(f"{name} rolls" in read(table) for name in table.names)
