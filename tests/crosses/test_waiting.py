"""Who is waited for, who is told, being away, and the pace."""

from datetime import timedelta

import pytest

from bot.rules.crosses.agents import creation, discipline
from bot.rules.crosses.cases import beginning
from bot.rules.crosses.crossing import reports, tally
from bot.rules.crosses.items import trades
from bot.rules.crosses.missions import claims, offers
from bot.rules.crosses.models import Mission
from bot.rules.crosses.ruleset import RULESET
from bot.rules.crosses.sheet import SpySheet
from bot.rules.crosses.tables import CrossesSettings
from bot.rules.crosses.wagers import attacks, standing_orders
from bot.rules.features.gm import overrule
from bot.rules.features.mail import writing
from bot.rules.features.people import roster
from bot.rules.features.waiting import away, desk, pace, play_screen
from bot.rules.kernel.campaign import GM
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.prompts import Prompt
from bot.rules.kernel.timers import Timer
from tests.crosses.playing import QUEEN, gm_set, send_on_mission


def confuse(table, target="Owl"):
    table.act("Heron", lambda game: attacks.attack(game, "confuse", target, 9))


def employ(table, codename="Owl", **terms):
    table.act(GM, lambda game: offers.assign(game, codename, "Who?", "$1", **terms))
    table.press(codename, "Accept")


def sounds(table, codename):
    """The lock-screen lines of the latest action, beside those of new prompts."""
    heard = (out for out in table.last.outgoing if table.agent(codename).id in out.notifies)
    return [out.notice.cover or out.notice.title for out in heard]


def idle(table):
    return {
        wait.title.removesuffix(" needs a mission"): wait for wait in table.act(GM, RULESET.waits)
    }


def time_left(table, codename):
    (prompt,) = table.waiting(codename)
    return table.get(Timer, f"{prompt.id}:due").due - table.now


def test_each_pace_names_every_clock_and_by_post_is_what_old_campaigns_have():
    clocks = {name for name in CrossesSettings.model_fields if name.endswith(("hours", "minutes"))}
    assert set(RULESET.paces["live"]) == set(RULESET.paces["post"]) == clocks
    post = CrossesSettings(**RULESET.paces["post"])
    assert post == CrossesSettings()
    assert (post.wager_time, post.mission_time) == (timedelta(hours=48), timedelta(weeks=1))


def test_at_the_live_pace_nothing_outlasts_an_evening(table):
    table.act(GM, lambda game: pace.apply(game, "live"))
    employ(table)
    table.act("Heron", lambda game: offers.issue(game, QUEEN, "Who?", "Why", reward="$1"))
    table.press(GM, "Approve")
    table.press(QUEEN, "Accept")
    table.act(GM, lambda game: offers.assign(game, "Heron", "Who?", "$1"))
    table.act("Heron", lambda game: trades.propose(game, "Owl", "$1", "$2"))
    table.act(GM, lambda game: tally.adjust(game, "Owl", "Heron", 1))
    confuse(table, "Sam & Max")
    assert time_left(table, "Sam & Max") == timedelta(minutes=10)
    gm_set(table, "Owl", "confused", "yes")
    table.act("Heron", lambda game: writing.send(game, [table.agent("Owl").id], "Well?"))
    table.wait(hours=3)
    assert table.all(Timer) == table.all(Prompt) == table.all(Mission) == []
    confuse(table, "Sam & Max")
    table.act("Owl", lambda game: reports.report(game, "Heron", 1))


def test_a_defender_always_has_some_time(table):
    with pytest.raises(Refusal, match="needs some time"):
        table.act(GM, lambda game: overrule.settings(game, "wager_hours", "0"))


@pytest.mark.parametrize("leaves_first", [True, False])
def test_whoever_is_back_has_the_full_deadline_and_no_more(table, leaves_first):
    table.load_dice(5, (3600 * 10 - 2) * 1000)
    if leaves_first:
        table.act("Owl", away.leave)
    confuse(table)
    if not leaves_first:
        table.act("Owl", away.leave)
    assert time_left(table, "Owl") == timedelta(hours=10)
    table.wait(hours=8)
    table.press("Owl", "I am back")
    assert time_left(table, "Owl") == timedelta(hours=40)
    table.load_dice(1, 60)
    table.act("Owl", away.leave)
    table.act("Owl", away.back)
    assert time_left(table, "Owl") == timedelta(hours=40)


def test_an_absence_shortens_no_offer_and_shows_to_nobody(table):
    def herons_view():
        return [table.act("Heron", show) for show in (play_screen.show, roster.show)]

    before = herons_view()
    table.act("Owl", away.leave)
    assert herons_view() == before
    table.act("Heron", lambda game: trades.propose(game, "Owl", "$1", "$2"))
    assert time_left(table, "Owl") == timedelta(hours=72)


@pytest.mark.parametrize("allowed", [timedelta(minutes=10), timedelta(hours=48)])
@pytest.mark.parametrize("who", ["Viper", "Owl"])
def test_a_stand_in_answers_at_any_moment_at_which_a_person_could(table, who, allowed):
    table.npc("Viper")
    table.act("Owl", away.leave)
    times = [
        table.act(GM, lambda game: standing_orders.time_to_answer(game, table.agent(who), allowed))
        for _ in range(400)
    ]
    assert timedelta(seconds=2) < min(times) < timedelta(seconds=5) and max(times) == allowed
    answers = [time for time in times if time < allowed]
    assert {time * 12 // allowed for time in answers} == set(range(12))
    assert sum(bool(time.microseconds) for time in answers) > 300


def test_of_100_npcs_some_answer_at_once_some_on_the_second_day_and_some_never(table):
    times = []
    for number in range(100):
        table.add(SpySheet(id=table.npc(name := f"Viper {number}").id, approved=True))
        confuse(table, name)
        times.append(time_left(table, name))
    assert sum(time < timedelta(minutes=2) for time in times) >= 5
    assert sum(timedelta(hours=24) < time < timedelta(hours=48) for time in times) >= 15
    assert max(times) == timedelta(hours=48)


def test_an_answer_in_time_is_with_the_gm_and_reminds_nobody(table):
    employ(table, time="2 days")
    table.act("Owl", lambda game: claims.answer(game, "The pilot"))
    seen = table.seen_by("Owl")
    assert "With the GM" in seen[-1].text and table.waiting("Owl") == []
    table.wait(hours=60)
    assert table.seen_by("Owl") == seen
    table.press(GM, "Approve")
    assert table.sheet("Owl").cash == 1001


def test_a_rejected_answer_leaves_the_time_that_was_left(table):
    employ(table, time="2 days")
    table.act("Owl", lambda game: claims.answer(game, "The butler"))
    table.wait(hours=30)
    table.press(GM, "Reject")
    assert sounds(table, "Owl") == []  # the card that comes back does
    assert time_left(table, "Owl") == timedelta(hours=18)
    table.wait(hours=18)
    assert table.all(Mission) == [] and sounds(table, "Owl") == ["Your job is over"]


def test_the_desk_shows_what_lies_behind_a_wager(table):
    gm_set(table, "Heron", "theft", "2")
    table.act("Heron", lambda game: attacks.attack(game, "theft", "Owl", 9, "computer"))
    key = f"{table.waiting('Owl')[0].id}:{table.agent('Owl').id}"
    context = table.act(GM, lambda game: desk.show(game, key)).text
    assert all(each in context for each in ("Heron", "**9**", "Theft 2", "Computer"))
    assert "Heron" not in str(table.act("Owl", play_screen.show))


def test_a_player_without_work_waits_for_the_gm(table):
    def press(codename, label):
        (button,) = (each for each in idle(table)[codename].controls if each.label == label)
        return table.act(GM, button.call.run)

    assert idle(table) == {}
    table.act(GM, beginning.load_starter)
    table.act(QUEEN, away.leave)
    assert set(idle(table)) == {"Heron", "Owl", "Sam & Max"}
    press("Heron", "Deal a briefing and a mission")
    table.fill(GM, press("Owl", "Write a mission"), question="Who?", reward="$1", target="heron")
    assert table.all(Mission)[-1].target == table.agent("Heron").id
    press("Sam & Max", "No work for now")
    assert idle(table) == {}
    employ(table, "Sam & Max", time="1 hour")
    table.press("Heron", "Decline")
    table.wait(hours=1)
    assert set(idle(table)) == {"Heron", "Sam & Max"}
    press("Heron", "Offer the next mission")
    assert set(idle(table)) == {"Sam & Max"}


def test_news_sounds_for_whoever_was_not_there_and_names_nobody(table):
    gm_set(table, "Owl", "motive", "Revenge")
    gm_set(table, "Heron", "computer", "1")
    table.act("Heron", lambda game: attacks.attack(game, "hack", "Owl", 9))
    assert sounds(table, "Heron") == sounds(table, "Owl") == []
    table.press(GM, "Release all")
    assert sounds(table, "Heron") == ["New intelligence"]
    confuse(table)
    table.press("Owl", "0")
    assert (sounds(table, "Heron"), sounds(table, "Owl")) == (["Your wager is settled"], [])
    table.act(GM, lambda game: discipline.warn(game, "Owl", "Hush"))
    assert sounds(table, "Owl") == ["Warning 1 from the GM"]
    table.act(GM, lambda game: discipline.kill(game, game.find_agent("Owl"), ""))
    assert sounds(table, "Owl") == ["Your agent is dead"]
    table.join("Wren")
    gm_set(table, "Wren", "profession", "thief")
    table.act("Wren", creation.submit)
    table.press(GM, "Approve")
    lines = [notice.cover or notice.title for notice in table.seen_by("Wren")]
    assert len(lines) == 3 and not any("Wren" in line for line in lines)


async def test_whoever_comes_back_is_told_what_they_lost(stage, gm, heron, kestrel):
    await send_on_mission(stage, kestrel, "Kestrel")
    await heron.do("spy contract", agent="Kestrel", job="Who?", reason="Why", reward="$1")
    await heron.do("spy cross", offender="Kestrel", level=1)
    await kestrel.do("spy orders")
    await kestrel.choose("Against a theft", "low")
    await heron.do("spy attack", kind="theft", target="Kestrel", number=9, item="computer")
    await kestrel.do("campaign leave")
    await kestrel.press("Leave")
    await kestrel.do("campaign join", codename="Kestrel")
    welcome = await kestrel.press("I agree")
    assert [line[2:] for line in welcome.splitlines() if line.startswith("•")] == [
        "your mission",
        "your say in 1 wager: your standing orders played",
        "Computer, stolen",
    ]
    assert kestrel.last.response.message.components == []
    assert not any(each in kestrel.reads(kestrel.dms) for each in ("[Answer]", "[1] [8]"))
