from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.rules.features.fights import deadline, encounters, order
from bot.rules.features.gm import lifecycle
from bot.rules.features.maps import editing
from bot.rules.kernel.campaign import GM, Agent
from bot.rules.kernel.errors import Refusal
from tests.fights.skirmish import TOY, Skirmish, ToySheet


def test_setting_a_place_gives_nobody_a_second_turn(table):
    table.start("Ann", "Ben", "Cy")
    table.turns(1)
    table.do(GM, order.set_position, "ann", 3)
    assert table.turns(4) == [(1, "Cy"), (2, "Ben"), (2, "Cy"), (2, "Ann")]


def test_whoever_delays_keeps_the_later_place(table):
    table.start("Ann", "Ben", "Cy")
    table.do("Ann", order.delay, "Ben")
    assert table.now_acting() == (1, "Ben")
    assert table.turns(4) == [(1, "Ann"), (1, "Cy"), (2, "Ben"), (2, "Ann")]


def test_a_readied_action_interrupts_once_and_its_trigger_is_private(table):
    table.start("Ann", "Ben", "Cy")
    table.do("Ann", order.ready, "the door opens")
    table.turns(1)
    table.press("Ann", "Act now")
    assert table.now_acting() == (1, "Ann")
    with pytest.raises(Refusal, match="No action is held"):
        table.act("Ann", order.act_now)
    assert table.turns(3) == [(1, "Cy"), (2, "Ben"), (2, "Ann")]
    assert "door" not in table.said_in_public()


def test_stepping_back_crosses_the_top_of_the_round(table):
    table.start("Ann", "Ben")
    with pytest.raises(Refusal, match="first turn"):
        table.act(GM, order.step_back)
    table.turns(2)
    table.act(GM, order.step_back)
    assert table.now_acting() == (1, "Ben")
    assert table.turns(2) == [(2, "Ann"), (2, "Ben")]


def test_a_players_turn_runs_out_and_an_npcs_does_not(table):
    table.npc("Boss")
    table.do(GM, deadline.choose, "2 minutes")
    table.start("Ann", "Boss")
    table.wait(seconds=119)
    assert table.now_acting() == (1, "Ann")
    table.wait(hours=1)
    assert table.now_acting() == (1, "Boss")


def test_a_group_shares_one_turn(table):
    table.start("Ann")
    table.load_dice(3)
    table.do(GM, encounters.add, "guard", 3, None)
    assert table.turns(2) == [(1, "Guard 1", "Guard 2", "Guard 3"), (2, "Ann")]


def test_the_gm_is_offered_the_end_when_the_last_enemy_falls(table):
    boss = table.npc("Boss")
    table.start("Ann", "Boss")
    table.add(ToySheet(id=boss.id, health=0))
    assert table.turns(1) == [(1,)]
    table.press(GM, "End fight")
    assert table.fight is None


def test_a_saved_encounter_comes_back_fresh_on_its_map_with_no_more_npcs(table):
    table.lay("@.... ..... .....")
    table.do(GM, encounters.add, "Guard", 2, None)
    table.do(GM, encounters.add, "Guard", 1, "Sniper", hidden=True)
    table.do(GM, editing.place, "guards", "D1, D2")
    table.do(GM, editing.place, "Sniper", "E3")
    table.do(GM, encounters.save, "Ambush")
    for _ in range(2):
        table.do(GM, encounters.start, "ambush")
        assert [table.at(name) for name in ("Guard 1", "Guard 2", "Sniper")] == ["D1", "D2", "E3"]
        assert table.sheet("Guard 1").health == 5
        assert len(table.fight.combatants) == 5
        table.add(ToySheet(id=table.agent("Guard 1").id, health=0))
        table.act(GM, TOY.end)
    assert len(table.all(Agent)) == 6
    assert "Sniper" not in table.said_in_public()
    assert "Unknown" not in table.said_in_public()


def test_a_lurker_springs_ahead_of_whoever_is_acting(table):
    table.start("Ann", "Ben")
    table.do(GM, encounters.add, "Guard", 1, "Sniper", hidden=True)
    table.act(GM, order.act_now)
    assert table.now_acting() == (1, "Sniper")
    assert table.turns(3) == [(1, "Ann"), (1, "Ben"), (2, "Sniper")]
    assert "Unknown 1" in table.said_in_public()


DEEDS = [
    (TOY.end_turn,),
    (order.delay,),
    (order.ready, "a noise"),
    (order.act_now,),
    (order.step_back,),
    *((order.set_position, name, place) for name in ("Ann", "Guard") for place in (1, 3, 9)),
]


@given(st.lists(st.tuples(st.sampled_from([GM, "Ann", "Ben"]), st.sampled_from(DEEDS))))
def test_whatever_is_done_to_the_order_one_side_acts_and_a_round_has_everyone(deeds):
    table = Skirmish()
    table.start("Ann", "Ben")
    table.do(GM, encounters.add, "Guard", 2, None)
    for who, deed in deeds:
        with suppress(Refusal):
            table.do(who, *deed)
        assert table.now_acting()[1:] in [("Ann",), ("Ben",), ("Guard 1", "Guard 2")]
    next_round = table.fight.round + 1
    acted = sorted(names[0] for round_, *names in table.turns(7) if round_ == next_round)
    assert acted == ["Ann", "Ben", "Guard 1"]


def test_a_held_action_is_taken_by_whichever_of_ones_characters_holds_it(table):
    table.start("Ann", "Ben", "Cy")
    table.do("Ann", order.ready, "the door opens")
    table.add(
        table.agent("Cy").model_copy(update={"user_id": table.agent("Ann").user_id, "seat": 1})
    )
    table.act("Cy", order.act_now)
    assert table.now_acting() == (1, "Ann")


def test_the_tracker_shows_a_deadline_that_a_pause_has_moved(table):
    table.do(GM, deadline.choose, "10 minutes")
    table.start("Ann", "Ben")
    table.act(GM, lifecycle.pause)
    table.wait(hours=1)
    table.act(GM, lifecycle.resume)
    card = [notice for notice in table.public() if notice.card.startswith("fight:")][-1]
    assert f"<t:{int(table.now.timestamp()) + 600}:f>" in card.text
