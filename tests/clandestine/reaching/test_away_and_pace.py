"""Being away, being present, and the clocks of each pace."""

from datetime import timedelta

import pytest

from bot.rules.clandestine.attacks import launch
from bot.rules.clandestine.attacks.launch import Plan
from bot.rules.clandestine.captivity import release
from bot.rules.clandestine.contracting import hiring
from bot.rules.clandestine.models import Attempt
from bot.rules.clandestine.protections import duty
from bot.rules.clandestine.ruleset import RULESET
from bot.rules.clandestine.stalking_logs import stakeouts
from bot.rules.clandestine.tables import ClandestineSettings
from bot.rules.features.waiting import away
from bot.rules.kernel.campaign import GM, Agent
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.timers import Timer
from tests.clandestine.cast import ALERT, BLIND
from tests.clandestine.table import Table

DAY, HOUR, MINUTE = timedelta(days=1), timedelta(hours=1), timedelta(minutes=1)


@pytest.mark.parametrize("goes", ["before", "after"])
def test_the_room_cannot_tell_that_an_unseen_assassin_is_away(goes):
    here, gone = Table("post"), Table("post")
    for table in (here, gone):
        if table is gone and goes == "before":
            table.act("Heron", away.leave)
        table.ambush("aa", *BLIND)
        if table is gone and goes == "after":
            table.act("Heron", away.leave)
    assert gone.time_left("Heron") == DAY
    gone.act("Heron", away.back)
    assert [each.text for each in gone.public()] == [each.text for each in here.public()]
    assert "someone unseen" in gone.public()[-1].text


def test_an_away_target_gets_less_time_on_the_card_until_they_are_back():
    table = Table("post")
    table.ambush("aa", *ALERT)
    card = table.public()[-1].text
    table.act("Kestrel", away.leave)
    assert table.time_left("Kestrel") == HOUR
    assert f"<t:{int((table.now + HOUR).timestamp())}:" in table.public()[-1].text
    table.act("Kestrel", away.back)
    assert (table.time_left("Kestrel"), table.public()[-1].text) == (DAY, card)


def test_an_away_fighters_turns_are_rolled():
    table = Table()
    table.ambush("aa", *ALERT)
    table.press("Kestrel", "Fight")
    table.act("Kestrel", away.leave)
    table.roll("Heron", "Attack", 1, 1, 20, 20)
    (attempt,) = table.all(Attempt)
    assert (attempt.match.round, attempt.match.defence) == (2, 4)


def test_an_away_bodyguard_is_passed_over_unnamed():
    table = Table()
    table.ask_guard()
    table.press("Rook", "Accept")
    table.act("Rook", away.leave)
    table.issue("aa")
    table.attempt("aa")
    assert table.waiting("Kestrel") and "Rook" not in str(table.public())


@pytest.mark.parametrize("pace", [None, "live"])
def test_an_away_target_is_safe(pace):
    table = Table(pace)
    table.issue("aa")
    table.act("Kestrel", away.leave)
    with pytest.raises(Refusal, match="Kestrel is away"):
        table.attempt("aa")
    assert "Kestrel, the target of 1 approved" in dict(table.act(GM, RULESET.desk))["Away"]


async def test_without_a_pace_a_target_must_be_present_until_the_minister_says_otherwise(stage):
    heron, _ = await stage.campaign("clandestine", "Heron", "Kestrel")
    await stage.gm.do("gm set", agent="Heron", field="assassin", value="yes")
    mock = {"target": "Kestrel", "contract": "MW"}
    stage.env.inject_error("GET", f"/channels/{stage.table.id}/messages", status=503, times=1)
    assert "Discord did not answer me" in await heron.do("aa attempt", **mock)
    assert "not spoken in this room for 30 minutes" in await heron.do("aa attempt", **mock)
    await stage.gm.do("campaign settings", setting="presence_minutes", value="0")
    await stage.restart()
    assert "has begun" in await heron.do("aa attempt", **mock)


@pytest.mark.parametrize(
    ("speakers", "cause"), [([], "not spoken in this room for 48 hours"), (None, "cannot tell")]
)
def test_a_target_must_have_spoken_in_the_room(speakers, cause):
    table = Table("post")
    table.issue("aa")
    plan = Plan("aa", None, None, None, [], [each.user_id for each in table.all(Agent)], speakers)
    with pytest.raises(Refusal, match=cause):
        table.act("Heron", lambda game: launch.attempt(game, plan))


def clocks(pace):
    """The length of each timer that play starts, by what started it."""
    table, found, known = Table(pace), {}, set()
    for name, start in {
        "offer": lambda: table.act("Owl", lambda game: hiring.hire_to_kill(game, "Rook", "Heron")),
        "bodyguard": table.ask_guard,
        "log": lambda: table.act("Rook", lambda g: stakeouts.command(g, None, "Owl")),
        "shift": lambda: table.act("Owl", lambda game: duty.change(game, "on")),
        "muster": lambda: (table.issue("ka", "Heron", "Rook"), table.attempt("ka")),
        "perception": lambda: table.press("Rook", "Join in"),
        "strike": lambda: table.roll("Kestrel", "Roll perception", *BLIND, *BLIND),
        "next strike": lambda: table.roll("Heron", "Subdue", 45, 45),
        "captivity": lambda: table.roll("Rook", "Subdue", 45, 45),
        "demand": lambda: table.act("Kestrel", release.ask_for_match),
        "turn": lambda: table.press("Heron", "Fight"),
    }.items():
        start()
        (timer,) = (each for each in table.all(Timer) if each.id not in known)
        known.add(timer.id)
        found[name] = timer.due - table.now
    return found


def test_the_pace_sets_every_clock_but_the_rulebooks_own():
    settings = {
        name
        for name in ClandestineSettings.model_fields
        if name.endswith(("_minutes", "_hours", "_days"))
    }
    assert set(RULESET.paces["live"]) == set(RULESET.paces["post"]) == settings
    live, post = clocks("live"), clocks("post")
    assert {name: live[name] for name in live if post[name] <= live[name]} == {"captivity": 3 * DAY}
    assert (live["perception"], post["perception"]) == (5 * MINUTE, DAY)


def test_a_campaign_without_a_pace_keeps_its_clocks():
    old = clocks(None)
    assert [old[name] for name in ("offer", "log", "shift", "perception", "turn", "demand")] == [
        7 * DAY,
        12 * HOUR,
        4 * HOUR,
        5 * MINUTE,
        10 * MINUTE,
        HOUR,
    ]


def test_a_request_for_a_bodyguard_lapses():
    table = Table("live")
    table.ask_guard()
    table.wait(days=7)
    assert table.seen_by("Kestrel")[-1].text == "Rook will not guard Kestrel."
