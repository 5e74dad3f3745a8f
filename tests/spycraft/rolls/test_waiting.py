"""Who hears of a roll that waits, and how long it waits."""

from datetime import timedelta
from functools import partial

import pytest

from bot.demo.person import text_of
from bot.rules.features.waiting import away, pace
from bot.rules.kernel.campaign import GM
from bot.rules.kernel.timers import Timer
from bot.rules.spycraft import missions
from bot.rules.spycraft.combat import attacks, blasts
from bot.rules.spycraft.conflicts import chases
from bot.rules.spycraft.conflicts.rounds import Conflict
from bot.rules.spycraft.gear import requests
from bot.rules.spycraft.rolls import pools
from bot.rules.spycraft.ruleset import RULESET
from bot.rules.spycraft.skills import checking
from tests.spycraft.playing import enter, give, sounded, team


def fail_a_save(table, who):
    table.load_dice(8)
    table.act(who, lambda game: checking.roll(game, "Will", 10))


def chase(table):
    table.act("Heron", lambda game: chases.chase(game, "Owl", False, "ground", "Drive"))


async def test_a_roll_made_for_a_player_reaches_their_phone_once_with_its_buttons(crew):
    gm, heron, kestrel = crew.gm, crew.heron, crew.kestrel
    heron.pings(), kestrel.pings()
    await crew.roll([8], gm, "spycraft check", skill="Will", dc=10, acting_as="Heron")
    (card,) = heron.pings()
    assert "d20 (8)" in text_of(card) and "[Boost]" in text_of(card)
    assert "Time ran out" in await crew.then([], crew.stage.wait(minutes=6))
    assert heron.pings() == kestrel.pings() == []

    # This time the card is already there, and an edit would be silent.
    await crew.roll([9, 10], kestrel, "spycraft check", skill="Sneak", against="Heron")
    assert heron.pings() == []
    await crew.then([3], kestrel.press("Boost"))
    (note,) = heron.pings()
    assert "[Boost]" in text_of(note) and kestrel.pings() == []

    options = {"skill": "Bluff", "against": "Heron", "private": True}
    await crew.roll([15, 10], kestrel, "spycraft check", **options)
    (private,) = heron.pings()
    assert private.guild is None and "Kestrel" not in private.content


@pytest.mark.parametrize(
    ("chosen", "minutes"), [(None, [5, 30]), ("live", [5, 30]), ("post", [720, 1440])]
)
def test_the_pace_sets_every_clock(chosen, minutes):
    table = team("Heron", "Owl")
    if chosen:
        table.act(GM, lambda game: pace.apply(game, chosen))
        clocks = {name for name in RULESET.settings.model_fields if name.endswith("_minutes")}
        assert set(RULESET.paces[chosen]) == clocks
    fail_a_save(table, "Heron")
    chase(table)
    lengths = {(timer.due - table.now) / timedelta(minutes=1) for timer in table.all(Timer)}
    assert sorted(lengths) == minutes


def test_an_away_player_keeps_their_dice_and_has_a_strategy_drawn():
    table = team("Heron", "Owl")
    fail_a_save(table, "Owl")
    table.act("Owl", away.leave)
    chase(table)
    table.wait(minutes=1)
    assert not table.waiting("Owl") and table.waiting("Heron")
    assert table.sheet("Owl").action_dice == 3
    assert [bool(side.sealed) for side in table.all(Conflict)[0].sides] == [False, True]


@pytest.mark.parametrize("verdict", ["I", "Reject"])
def test_whoever_waited_for_the_gm_hears_the_answer_once(verdict):
    table = team("Heron", "Owl")
    enter(table, "Heron", training="Contacts: Marta 2")
    table.act("Heron", lambda game: requests.from_contact(game, "Marta", "Rope", None))
    table.press(GM, verdict)
    assert (sounded(table, "Heron"), sounded(table, "Owl")) == (1, 0)


def test_a_death_sounds_and_a_scratch_does_not():
    table = team("Heron")
    for amount, sounds in (("1", 0), ("99", 1)):
        table.act(GM, lambda game, n=amount: blasts.deal(game, "Heron", n, "lethal", None))
        assert sounded(table, "Heron") == sounds


def test_the_desk_adds_the_defense_that_the_attacker_cannot_see():
    table = team("Heron")
    table.add(RULESET.sheet(id=table.npc("Viper").id, defense=17))
    table.load_dice(9)
    table.act("Heron", lambda game: attacks.attack(game, "Viper"))
    (prompt,) = table.waiting("Heron")
    assert "17" in table.act(GM, lambda game: RULESET.behind(game, prompt))
    assert "17" not in prompt.notice.text


async def test_a_roll_that_the_gms_press_in_their_channel_leaves_at_the_table(crew):
    gm, heron = crew.gm, crew.heron
    await heron.do("spycraft chase", other="Viper")
    await heron.press("Run them down")
    await crew.then([14, 5], gm.press("Break away"))
    await crew.stage.mirror()
    (note,) = (m for m in gm.messages(crew.stage.gm_channel) if "[Boost]" in text_of(m))
    assert "**Viper lost.** 5." in text_of(note)
    assert "Heron** takes one or more" in await crew.then([], gm.press("Accept", note))


async def test_the_gm_gets_the_buttons_of_a_roll_that_their_press_leaves_on_an_older_card(crew):
    gm = crew.gm
    await crew.roll([5], gm, "spycraft check", skill="Will", dc=15, acting_as="Viper")
    assert "[Boost]" not in await crew.stage.mirror()  # its card is new, and before their eyes
    await crew.then([1], gm.press("Boost"))
    note = await crew.stage.mirror()
    assert "**6** vs DC 15" in note and "[Boost] [Accept]" in note


@pytest.mark.parametrize(
    ("change", "left"),
    [
        (lambda game: pools.gain(game, game.find_agent("Heron").id, -1), "1 action die"),
        (missions.deal_dice, "3 action dice"),
    ],
)
def test_a_roll_that_waits_shows_the_dice_that_its_agent_has_now(change, left):
    table = team("Heron")
    give(table, "Heron", action_dice=2)
    table.load_dice(12)
    table.act("Heron", partial(checking.roll, skill="Notice", dc=14))
    assert "Heron has 2 action dice" in table.public()[-1].text
    table.act(GM, change)
    assert f"Heron has {left}" in table.public()[-1].text
