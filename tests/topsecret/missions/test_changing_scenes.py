"""What a change of scene settles, and controls that are pressed twice or late."""

import pytest

from bot.api import missions
from bot.rules.features.fights import encounters, tracker
from bot.rules.features.grid import board, routes
from bot.rules.features.maps import editing
from bot.rules.kernel.campaign import GM
from bot.rules.kernel.errors import Refusal
from bot.rules.topsecret.agents import creation
from bot.rules.topsecret.combat import fight, turns, wounds
from bot.rules.topsecret.models import CalledRoll, Operation
from bot.rules.topsecret.rolls import called
from bot.rules.topsecret.tables import TopSecretTables

TABLES = TopSecretTables.shipped()


def notes_card(table):
    return [each for each in table.cards("gms") if each.title.startswith("Your notes")][-1]


def control(table, label):
    return next(each for each in notes_card(table).controls if each.label == label)


def hurt_in_a_shared_turn(table, fortune):
    table.scene("Spring Tide", "mission")
    table.make("Assassin")
    table.set("Heron", fortune=fortune)
    table.start("Heron, Assassin")
    table.attack("Assassin", "Heron", 7, 7, 4, 2, 2)
    if fortune:
        table.press("Heron", "Defend")
    assert table.sheet("Heron").hp == 6


@pytest.mark.parametrize("change", ["Next part", "End the mission", "a new scene"])
def test_damage_that_waits_in_a_shared_turn_lands(table, change):
    hurt_in_a_shared_turn(table, 0)
    table.scene("Dock", heal=False) if change == "a new scene" else table.press(GM, change)
    assert table.sheet("Heron").hp == 2


def test_the_next_part_still_offers_the_lucky_escape(table):
    hurt_in_a_shared_turn(table, 1)
    table.press(GM, "Next part")
    table.press("Heron", "Take the hit")
    assert table.sheet("Heron").hp == 2


def test_the_last_missions_hostage_fights_only_if_named(table):
    table.scene("Ransom", "mission")
    table.npc("Hostage")
    table.scene("Spring Tide", "mission")
    table.make("Guard")
    assert "Hostage" in table.start().text
    assert set(table.fighters) == {"Heron", "Kestrel", "Guard", "Neighbour"}
    table.gm(fight.add, "Hostage")
    assert "Hostage" in table.fighters


def test_end_turn_ends_one_turn(table):
    table.make("Guard", 2)
    table.start()
    for who, left in (("Heron", ["Kestrel"]), ("Kestrel", ["Guard", "Guard 2"]), (GM, ["Guard 2"])):
        press = tracker.end_turn_button(table.get(tracker.Fight)).call.run
        table.act(who, press)
        with pytest.raises(Refusal):
            table.act(who, press)
        assert table.acting == left
    assert [each.title for each in table.cards("agent") if each.controls] == ["Your turn, Guard 2"]


def test_the_last_enemys_fall_offers_the_end_and_the_unknown_keep_their_name(table):
    table.scene("Night Train")
    table.start("Kestrel, Waiter, Courier")
    table.set("Waiter", hp=1)
    table.end_turn("Waiter")
    table.attack("Kestrel", "Unknown 1", 7, 7, 4, 2, 2, subdue=True)
    table.end_turn("Kestrel")
    assert table.acting == []
    table.press(GM, "End fight")
    table.set("Escort", hp=0)
    with pytest.raises(Refusal, match="No enemy"):
        table.press(GM, "Start the fight")
    table.act(GM, control(table, "Reveal").call.run, {"": table.agent("Waiter").id})
    assert table.public()[-1].text == "**Waiter**, who was Unknown 1, is seen."
    assert "🪢 Unknown 1 is subdued" in [each.title for each in table.public()]


def test_a_called_roll_shows_its_target_and_follows_the_tension(table):
    table.gm(called.call, "Nerve", "TECH")
    assert "You need **13**" in table.waiting("Kestrel")[0].notice.text
    table.load_dice(1, 2, 2)
    table.press("Heron", "Roll")
    table.effect("Kestrel", "Gloves", -1, "checks")
    assert "d4, Gloves −1\nYou need **14**" in table.cards("channel")[-1].text


def test_the_lucky_escape_follows_the_hit_points_and_what_else_waits(table):
    table.gm(wounds.inflict, "Heron", 4)
    table.set("Heron", hp=4)
    assert "4 damage would kill you" in table.public()[-1].text
    table.gm(wounds.inflict, "Heron", 2)
    assert "Still to land on you: 2." in table.waiting("Heron")[0].notice.text


def test_a_ready_agent_who_is_taken_is_marked(table):
    headings = [name for name, _ in table.act("Heron", creation.offer).fields]
    assert [each for each in headings if "taken" in each] == [
        "The Ghost (taken by Heron)",
        "The Hammer (taken by Kestrel)",
    ]


@pytest.mark.parametrize(
    "label", ["Lay the map", "Start the fight", "Reveal", "Next part", "End the mission"]
)
def test_a_second_press_is_refused_and_the_card_drops_the_button(table, label):
    table.scene("Spring Tide", "mission")
    pressed, answers = control(table, label), {"": table.agent("Watcher").id}
    table.act(GM, pressed.call.run, answers)
    with pytest.raises(Refusal):
        table.act(GM, pressed.call.run, answers)
    assert pressed not in [each for card in table.cards("gms") for each in card.controls]


def test_a_scene_is_started_and_a_roll_called_once(table):
    (menu, _) = table.gm(missions.menus)
    table.act(GM, menu.call.run, {"": "Night Train"})
    with pytest.raises(Refusal, match="under way"):
        table.act(GM, menu.call.run, {"": "Night Train"})
    form = table.act(GM, control(table, "Call for a roll").call.run, {"": "0"})
    table.fill(GM, form, agents=["Heron"])
    table.fill(GM, form, agents=["Heron", "Kestrel"])
    assert len(table.all(CalledRoll)) == 2


@pytest.mark.parametrize("meanwhile", ["sent", "ended", "next round"])
def test_an_attack_form_is_good_for_one_moment(table, meanwhile):
    table.make("Guard")
    table.start()
    form = table.act("Heron", turns.ATTACK_FORM.run)
    if meanwhile == "sent":
        table.load_dice(2, 2, 2, 5, 5)
        table.fill("Heron", form)
    elif meanwhile == "ended":
        table.gm(fight.end)
    else:
        table.end_turn("Heron", "Kestrel", "Guard")
    with pytest.raises(Refusal, match="has changed"):
        table.fill("Heron", form)


def test_a_scenes_map_is_optional_fresh_each_time_and_goes_with_it(table):
    for _ in range(2):
        table.scene("Night Train")
        assert table.gm(board.laid) is None
        table.press(GM, "Lay the map")
        assert table.gm(board.laid).plan == TABLES.scenes[0].map
        table.gm(editing.reveal, "all")
    table.press(GM, "End the scene")
    assert not table.all(board.Map) and not table.get(Operation)


def test_a_map_that_the_gm_prepared_is_used_and_kept(table):
    table.gm(editing.use, "Night Train", secret=True)
    table.gm(editing.draw, "wall", "J5")
    table.scene("Night Train")
    table.press(GM, "Lay the map")
    table.press(GM, "End the scene")
    assert [each.plan.layout[4][9] for each in table.all(board.Map)] == ["#"]


@pytest.mark.parametrize("part", [*TABLES.parts, *TABLES.encounters], ids=lambda part: part.name)
def test_every_ready_map_seats_six_agents_who_can_reach_its_cast(part):
    grid = part.map.grid
    starts = grid.having("@")
    reached = set(map(str, routes.survey(grid, starts[0]).costs))
    places = [
        at for each in part.cast for at in ([each.at] if isinstance(each.at, str) else each.at)
    ]
    assert len(starts) == 6 and max(grid.last) < 15
    assert len(set(places)) == sum(getattr(each, "number", 1) for each in part.cast)
    assert set(places) <= reached


@pytest.mark.parametrize("encounter", TABLES.encounters, ids=lambda each: each.name)
def test_an_encounter_starts_without_a_player_who_has_no_dice(table, encounter):
    table.join("Owl")
    table.gm(encounters.start, encounter.name)
    assert table.acting == ["Heron"] and "Owl" not in table.fighters
    assert not any(each.name in table.read() for each in encounter.cast if each.hidden)
