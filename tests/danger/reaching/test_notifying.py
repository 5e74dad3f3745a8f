"""A card is edited, which notifies nobody. Whoever's move it is hears of it all the same, once."""

import re

import discord
import pytest

from bot.demo.person import text_of
from bot.rules.danger.ruleset import RULESET
from bot.rules.danger.tables import DangerSettings
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.reading import span
from tests.danger.playing import (
    build,
    card,
    challenge,
    edit,
    event,
    let_stand,
    mission,
    spend,
    thread_for,
)


def window(movers):
    return f"Event 1: {movers} · any challenge?"


def heard(stage):
    """What each phone has shown since the last look, for those that sounded."""
    names = {"gm": "gm", "player1": "heron", "player2": "kestrel", "player3": "owl"}
    lines = {
        names[name]: [re.sub(r"<@\d+> ", "", message.content) for message in person.pings()]
        for name, person in stage.people.items()
    }
    return {name: each for name, each in lines.items() if each}


@pytest.fixture
async def team(stage):
    players = await mission(stage, "Heron", "Kestrel", "Owl")
    heard(stage)
    return players


async def test_a_window_calls_each_challenger_once_and_its_note_goes_with_it(stage, team):
    heron, kestrel, owl = team
    await event(stage, heron, 2, keep=False)
    assert heard(stage) == {}
    await heron.press("Keep the dice")
    assert heard(stage) == {
        name: [window("Kestrel, Owl and the GM")] for name in ("gm", "kestrel", "owl")
    }
    note = kestrel.find("Play waits for you")
    await kestrel.press("Pass", note)
    await owl.press("Pass", note)
    assert heard(stage) == {}  # the GM is left alone in it, and was told already
    await stage.gm.press("Pass", note)
    assert "Heron's event stands" in card(stage)
    assert "Play waits" not in owl.reads() and heard(stage) == {}


async def test_a_challenge_calls_whoever_can_answer_it(stage, team):
    heron, kestrel, _ = team
    await edit(stage, "Owl", action=0, gadgets=0, style=0)
    await event(stage, heron, 2)
    heard(stage)
    await challenge(stage, kestrel, 6, 1)
    assert heard(stage) == {"heron": [window("Heron")]}  # a six costs what Owl and the GM lack
    assert "Kestrel rolled `6`⭐ `1`" in await stage.gm.do("gm desk")


async def test_a_roller_in_dms_gets_the_buttons_and_no_ping(stage, team):
    heron = team[0]
    heron.room = heron.dms
    await event(stage, heron, 2, keep=False)
    await heron.press("Add a die", heron.last.response.message)
    stage.load_dice(6)
    assert "[Keep the dice]" in await heron.fill()
    assert heard(stage) == {}
    assert "1 six" in await heron.press("Keep the dice", heron.last.response.message)


async def test_a_roll_that_the_gm_makes_for_a_player_calls_them_to_spend(stage, team):
    await event(stage, stage.gm, 2, acting_as="Heron")
    assert heard(stage) == {"heron": ["Event 1: Heron · keep the dice?"]}
    await spend(stage, team[0], "Add a die", 6)
    assert heard(stage) == {} and "Play waits" not in team[0].reads()  # the new card called them


async def test_by_post_the_silent_are_reminded_half_way(stage, team):
    heron, kestrel, _ = team
    await stage.gm.press("By post")
    await event(stage, heron, 6)
    await kestrel.press("Pass")
    heard(stage)
    await stage.wait(hours=7)
    assert heard(stage) == {"owl": [f"Reminder: {window('Owl')}"]}
    await stage.wait(hours=4, minutes=59)
    await kestrel.press("Challenge")
    await stage.wait(minutes=29)
    assert "Writing one: Kestrel" in card(stage)
    await stage.wait(minutes=2)
    assert "Heron's event stands" in card(stage)


async def test_an_outsider_is_called_by_dm_and_reads_none_of_a_private_card(stage, team):
    heron, kestrel, owl = team
    await thread_for(stage, discord.ChannelType.private_thread, heron, kestrel)
    await event(stage, heron, 6, text="I whisper xyzzy.")
    (note,) = owl.pings()
    assert note.guild is None
    assert "xyzzy" in await kestrel.do("play")
    assert "Heron rolled `6`" in await owl.do("play")
    assert "You let it stand." in await owl.press("Pass", note)
    assert "xyzzy" not in owl.reads()


async def test_the_gm_is_asked_for_a_briefing_and_it_calls_the_agents_until_play_starts(stage):
    heron, kestrel = await stage.campaign("danger", "Heron", "Kestrel")
    heard(stage)
    await build(heron)
    (line,) = heard(stage)["gm"]
    assert line.endswith("The agents need a mission")
    await stage.gm.do("danger mission", title="Ice", briefing="Steal the core.")
    assert heard(stage) == {"heron": ["Briefed: Ice"], "kestrel": ["Briefed: Ice"]}
    await heron.press("Insert your agent")
    await heron.fill(insertion="By air.")
    assert "Kestrel: Briefed: Ice" in await kestrel.do("play")
    await event(stage, heron, 6)
    await stage.wait(hours=1)
    assert heard(stage) == {}
    assert "Nothing waits" in await stage.gm.do("gm desk")


async def test_a_death_by_the_clock_reaches_its_player(stage, team):
    heron = team[0]
    await stage.gm.do("campaign settings", setting="opening dice", value="2")
    await edit(stage, "Heron", action=1, gadgets=0, style=0)
    await stage.gm.do("gm set", agent="Heron", field="bonds", value='[{"target":"Q","points":1}]')
    await event(stage, heron, 4, 4, keep=False)
    await spend(stage, heron, "Add a die", 1)
    heard(stage)
    await let_stand(stage)
    assert heard(stage) == {"heron": ["Your agent Heron is dead"]}
    assert "[New agent]" in await heron.do("play")


async def test_the_winner_is_called_again_only_when_the_final_event_fails(stage, team):
    heron, kestrel, owl = team
    await stage.gm.press("By post")
    await edit(stage, "Heron", mission_points=50)
    assert heard(stage) == {"heron": ["Overdrive: Heron wins"]}
    stage.load_dice(2)
    await heron.press("Final event")
    await heron.fill(score=["style"], text="I take it.")
    await heron.press("Keep the dice")
    assert "Heron: nothing waits for you" in await heron.do("play")
    await challenge(stage, kestrel, 1, 2)
    await heron.press("Pass")
    await owl.press("Pass")
    heard(stage)
    await stage.gm.press("Pass")
    assert heard(stage) == {"heron": ["Overdrive: Heron wins"]}


async def test_a_dead_winner_holds_up_the_mission_until_a_successor_is_built(stage, team):
    heron = team[0]
    await edit(stage, "Heron", mission_points=50)
    heard(stage)
    await stage.gm.do("gm set", agent="Heron", field="alive", value="no")
    (note,) = heron.pings()
    assert "[New agent]" in text_of(note)
    await stage.wait(minutes=11)
    assert "Heron (stalled)" in await stage.gm.do("gm desk")
    await heron.press("New agent")
    await heron.fill(codename="Wren")
    assert "a successor must finish" in await heron.do("play")
    await build(heron)
    assert "Overdrive: Wren wins" in await heron.do("play")


async def test_an_away_player_holds_up_no_window_but_may_still_challenge(stage, team):
    heron, kestrel, owl = team
    await stage.gm.press("By post")
    await owl.do("away")
    await event(stage, heron, 6)
    assert heard(stage) == {"kestrel": [window("Kestrel")]}
    await kestrel.press("Pass")
    assert "Heron's event stands" in card(stage)

    await event(stage, heron, 6)
    await owl.press("Challenge")
    await kestrel.press("Pass")
    stage.load_dice(6, 6)
    await owl.fill(score=["style"], text="From the beach.")
    await stage.wait(minutes=31)  # not 12 hours
    assert "Waiting for Heron and Kestrel" in card(stage)
    assert owl.pings() == []


async def test_going_away_passes_and_coming_back_rejoins_the_window(stage, team):
    heron, kestrel, owl = team
    await event(stage, heron, 6)
    await owl.do("away")
    assert "Waiting for Kestrel." in card(stage)
    await owl.press("I am back")
    assert "Waiting for Kestrel and Owl." in card(stage)
    await kestrel.press("Pass")
    await owl.press("Challenge")
    await owl.do("away")
    assert "Heron's event stands" in card(stage)


async def test_going_away_in_a_pause_settles_nothing_until_play_resumes(stage, team):
    heron, kestrel, owl = team
    await stage.gm.press("By post")
    await event(stage, heron, 6)
    await stage.gm.do("campaign pause")
    await kestrel.do("away")
    await owl.do("away")
    assert "Any challenge?" in card(stage)
    await stage.gm.do("campaign resume")
    await stage.wait(seconds=1)
    assert "Heron's event stands" in card(stage)


def test_both_paces_set_every_clock_and_the_usual_one_is_the_default():
    def is_a_clock(value):
        try:
            return isinstance(value, str) and bool(span(value))
        except Refusal:
            return False

    clocks = {name: value for name, value in DangerSettings() if is_a_clock(value)}
    assert clocks == RULESET.paces[RULESET.usual_pace]
    assert clocks.keys() == RULESET.paces["post"].keys() == {"window", "writing_time"}
