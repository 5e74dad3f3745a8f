"""Who is waited for and how long, at each pace and when away, and what the desk shows."""

from datetime import timedelta
from functools import partial

import pytest

from bot.rules.features.people import roster
from bot.rules.features.waiting import away, desk, pace, pending
from bot.rules.harness import Harness
from bot.rules.kernel.campaign import GM
from bot.rules.kernel.prompts import Prompt
from bot.rules.kernel.timers import Timer
from bot.rules.topsecret.agents import creation
from bot.rules.topsecret.combat import attacks, fight, wounds
from bot.rules.topsecret.missions import npcs, scenes
from bot.rules.topsecret.rolls import called
from bot.rules.topsecret.ruleset import RULESET
from bot.rules.topsecret.tables import TopSecretSettings


@pytest.fixture
def table():
    """Heron has 6 HP and one Fortune, and Owl no dice. Mole is hidden."""
    table = Harness(RULESET, "Heron", "Owl")
    table.act("Heron", partial(creation.pick_ready, name="The Ghost"))
    table.act(GM, lambda game: npcs.create(game, "Guard", "Mole", 1, hidden=True))
    return table


def ask_everything(table):
    table.act(GM, lambda game: called.call(game, "Nerve", "TECH", "Heron"))
    table.act("Mole", lambda game: attacks.attack(game, "Heron"))
    table.act(GM, lambda game: wounds.inflict(game, "Heron", 2))


def start_scene(table):
    table.act(GM, lambda game: scenes.start_scene(game, "Docks"))


def time_left(table):
    return [timer.due - table.now for timer in table.all(Timer)]


def notified(table):
    return [each for out in table.last.outgoing for each in out.notifies]


@pytest.mark.parametrize(("chosen", "minutes"), [(None, 7), ("live", 5), ("post", 24 * 60)])
def test_the_pace_sets_every_clock_and_an_old_campaign_keeps_its_own(table, chosen, minutes):
    table.act(GM, lambda game: setattr(game.one(TopSecretSettings), "answer_minutes", 7))
    if chosen:
        table.act(GM, lambda game: pace.apply(game, chosen))
        fields = TopSecretSettings.model_fields
        numbers = {name for name in fields if fields[name].annotation is int} - {"order", "seats"}
        assert set(RULESET.paces[chosen]) == numbers - {"far_squares", "characters"}
    ask_everything(table)
    assert time_left(table) == [timedelta(minutes=minutes)] * 3


def test_away_cuts_every_wait_short_until_they_are_back(table):
    table.act(GM, lambda game: pace.apply(game, "post"))
    table.act("Heron", away.leave)
    ask_everything(table)
    assert time_left(table) == [timedelta(minutes=1)] * 3
    table.press("Heron", "I am back")
    assert time_left(table) == [timedelta(days=1)] * 3


@pytest.mark.parametrize(("damage", "hp", "fortune"), [(5, 1, 1), (6, 6, 0)])
def test_someone_away_spends_fortune_only_to_live(table, damage, hp, fortune):
    table.act("Heron", away.leave)
    table.act(GM, lambda game: wounds.inflict(game, "Heron", damage))
    table.wait(minutes=1)
    assert (table.sheet("Heron").hp, table.sheet("Heron").fortune) == (hp, fortune)


def test_a_scene_waits_for_whoever_has_no_dice_unless_they_are_away(table):
    def awaited():
        return [who for wait in table.act(GM, pending.waits) for who in wait.who]

    assert awaited() == []
    start_scene(table)
    assert awaited() == [table.agent("Owl").id]
    table.act("Owl", away.leave)
    assert awaited() == []
    table.press("Owl", "I am back")
    table.act("Owl", partial(creation.pick_ready, name="The Hammer"))
    assert awaited() == []


def test_a_new_scene_sounds_only_by_post(table):
    start_scene(table)
    assert notified(table) == []
    table.act(GM, lambda game: pace.apply(game, "post"))
    start_scene(table)
    assert notified(table) == [table.agent("Heron").id]


def test_a_death_does_not_sound_for_whoever_chose_it(table):
    table.act(GM, lambda game: wounds.inflict(game, "Heron", 6))
    table.press("Heron", "Take the hit")
    assert table.agent("Heron").status == "dead"
    assert notified(table) == []


def test_the_desk_shows_what_lies_behind_each_roll(table):
    ask_everything(table)
    roll, shot, wound = (
        table.act(GM, lambda game, each=each: RULESET.behind(game, game.need(Prompt, each.id)))
        for each in table.all(Prompt)
    )
    assert "needs 13" in roll
    assert "Mole" in shot and "Reflex d10" in shot
    assert "HP 6/6" in wound and "2 damage" in wound


def test_the_turn_of_someone_away_is_the_administrators_to_play(table):
    table.act("Heron", away.leave)
    table.act(GM, lambda game: fight.start(game, "Heron, Mole"))
    shown = table.act(GM, lambda game: desk.show(game, {}))
    assert "Heron (away)" in shown.title
    assert {"Attack", "End turn", "Nudge"} <= {each.label for each in shown.controls}


def test_someone_who_returns_has_their_sheet_and_is_told_what_went(table):
    table.act(GM, lambda game: wounds.inflict(game, "Heron", 2))
    table.act("Heron", lambda game: roster.retire(game, game.me, "left"))
    user_id = table.agent("Heron").user_id
    welcome = table.act(None, roster.join.of("Heron").run, user_id=user_id, guest=True)
    assert "HP 4/6" in welcome.text and "are gone" in welcome.text
