"""Whose phone sounds, where, and what its lock screen shows."""

import re

from bot.rules.clandestine.captivity import ransom
from bot.rules.clandestine.contracting import hiring
from bot.rules.clandestine.stalking_logs import stakeouts
from bot.rules.kernel.campaign import GM
from tests.clandestine.cast import BLIND
from tests.clandestine.table import Table


def lines(person):
    return [re.sub(r"<@\d+> ", "", message.content) for message in person.pings()]


def test_no_lock_screen_of_a_plotter_names_anyone_or_any_plot():
    table = Table()
    table.act("Owl", lambda game: hiring.hire_to_kill(game, "Kestrel", "Rook"))
    table.press("Rook", "Accept")
    table.act("Rook", lambda game: stakeouts.command(game, None, "Kestrel"))
    table.wait(hours=12)
    table.capture()
    table.act("Kestrel", lambda game: ransom.negotiate(game, "Let me go", None, None, None))
    table.press("Kestrel", "Demand a Release Match")
    table.press("Heron", "Refuse")
    for name in ("Heron", "Owl", "Rook"):
        own = [out.notice for out in table.said if out.agent and out.agent.codename == name]
        shown = {notice.cover or notice.title for notice in own}
        assert shown and all("sealed" in line.lower() for line in shown), name


def test_a_captive_hears_that_they_are_free():
    table = Table()
    table.capture()
    table.said.clear()
    table.wait(hours=72)
    assert [out.agent.codename for out in table.said if out.notifies] == ["Kestrel"]


def test_an_assassin_hears_that_their_partner_stays_out_and_the_target_hears_nothing():
    table = Table()
    table.issue("aa", "Heron", "Rook")
    table.attempt("aa")
    table.press("Rook", "Stay out")
    assert [out.agent.codename for out in table.last.outgoing if out.notifies] == ["Heron"]
    assert table.seen_by("Kestrel") == []


async def test_an_assassin_is_mentioned_only_once_the_room_knows_them(cast, stage):
    gm, heron, kestrel, owl = cast.gm, cast.heron, cast.kestrel, cast.owl
    await cast.issue("aa")
    assert (lines(heron), lines(owl)) == (["Sealed news that you should read"], [])
    await heron.do("aa attempt")
    await cast.roll(kestrel, "Roll perception", *BLIND)
    assert lines(heron) == ["A sealed question waits for your answer"]
    assert "Heron (unseen)" in await gm.do("gm desk")
    await gm.press("Nudge")
    assert lines(heron) == ["A sealed question waits for your answer"]
    assert not any(f"<@{heron.id}>" in each.content for each in owl.messages(stage.table))

    await cast.roll(heron, "Strike", 1, 1)
    await kestrel.press("Fight")
    (turn,) = heron.pings()
    assert turn.channel.id == stage.table.id
    assert owl.pings() == gm.pings() == []


async def test_a_return_to_a_barred_room_is_on_the_desk_until_it_is_done(cast, stage):
    await cast.ambush("aa", *BLIND, 1, 1)
    await cast.kestrel.press("Flee")
    for _ in range(2):
        await cast.kestrel.member.send(stage.table, "*peers in*")
    await stage.wait(seconds=10)
    (line,) = lines(cast.gm)
    assert line.startswith("🔔 Needs you: Returned to a barred room")
    assert "Returned to a barred room: Kestrel" in await cast.gm.do("gm desk")
    await cast.gm.press("Done")
    assert "Nothing waits" in await cast.gm.do("gm desk")
    assert cast.choices(GM) == []
