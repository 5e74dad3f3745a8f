"""Rolls made in a DM or a private channel, of which a bystander learns nothing."""

import pytest

from bot.rules.topsecret.combat import attacks
from tests import rooms
from tests.stored import downloads

SKILLS = {"attribute": "Nerve", "tradecraft": "TECH"}


@pytest.fixture(params=["DM", "private channel"])
async def room(stage, team, request):
    gm, heron, kestrel = team
    await gm.do("topsecret npc", kind="Guard")
    kestrel.news()
    return heron.dms if request.param == "DM" else rooms.private_channel(stage, "cellar", gm, heron)


async def debrief(gm):
    await gm.do("campaign end")
    await gm.press("Confirm")
    await gm.do("campaign debrief")
    return (await downloads(gm))[0][1].decode()


async def test_commands_and_forms_stay_where_they_were_typed(stage, team, room):
    gm, heron, kestrel = team
    stage.load_dice(3, 3, 3)
    await heron.do_in(room, "topsecret roll", **SKILLS, task="Vienna one")
    await heron.do_in(room, "topsecret roll")
    hint = "Only you and the GM" if room.guild is None else "Everyone here"
    assert hint in str(heron.last.modal)
    stage.load_dice(3, 3, 2)
    await heron.fill(attribute=["Nerve"], tradecraft=["TECH"], task="Vienna two")
    stage.load_dice(*[2] * 6)
    await heron.do_in(room, "topsecret opposed", target="Guard", **SKILLS, task="Vienna three")
    stage.load_dice(5, 5, 8, 2, 2)
    await heron.do_in(room, "topsecret attack", target="Guard")
    seen, mirror = heron.reads(room), await stage.mirror()
    for said in ("Vienna one", "9 against 13", "Vienna two", "Vienna three", "takes 8"):
        assert said in seen and said in mirror
    assert "Guard is dead" in seen
    assert kestrel.news() == ""
    assert "Vienna" not in await debrief(gm)


async def test_an_opponent_plays_by_dm_and_reads_nothing_typed(stage, team, room):
    _, heron, kestrel = team
    kestrel.news(stage.table)
    await heron.do_in(room, "topsecret opposed", target="Kestrel", **SKILLS, task="Vienna")
    await stage.restart()
    stage.load_dice(3, 3, 3, 2, 2, 2)
    await kestrel.press("Defend")
    await heron.do_in(room, "topsecret attack", target="Kestrel")
    stage.load_dice(5, 5, 4, 2, 2)
    await kestrel.press("Defend")
    await kestrel.press("Take the hit")
    for seen in (heron.reads(room), kestrel.reads(kestrel.dms)):
        assert "9 against 6" in seen and "14 against 4" in seen and "HP 6/10" in seen
    assert "Vienna" not in kestrel.reads() and "[Defend]" not in kestrel.reads()
    assert kestrel.news(stage.table) == ""


async def test_the_table_learns_of_a_fight_only_what_its_tracker_must_show(stage, team, room):
    gm, heron, kestrel = team
    await gm.do("topsecret fight start")
    await heron.do_in(room, "topsecret act", action="Something else")
    await heron.fill(deed="Vienna")
    stage.load_dice(5, 5, 8, 2, 2)
    await heron.do_in(room, "topsecret attack", target="Guard", aim=True)
    assert "Vienna" in heron.reads(room) and "Vienna" in await stage.mirror()
    assert "fires at" in heron.reads(room)
    seen = kestrel.reads()
    assert "Guard is dead" in seen and "Vienna" not in seen and "fires at" not in seen


async def test_a_gm_rolls_to_the_table_from_their_channel_but_not_from_a_dm(stage, team):
    gm, _, kestrel = team
    dice = {"attribute": "d8", "tradecraft": "d8"}
    assert "does not see" in await gm.do_in(gm.dms, "topsecret roll", **dice, task="Vienna")
    await gm.do_in(stage.gm_channel, "topsecret roll", **dice, task="Lisbon")
    assert "Lisbon" in kestrel.reads() and "Vienna" not in kestrel.reads()


async def test_secret_tasks_and_notes_stay_out_of_the_debrief(stage, team):
    gm, *_ = team
    await gm.do("topsecret drafts")
    await gm.press("Draft a scene")
    await gm.fill(name="Dock", briefing="Thick fog.", notes="Vienna is a trap.")
    await gm.press("Start it")
    await gm.do("topsecret roll", acting_as="Heron", **SKILLS, task="Vienna tail", secret=True)
    assert "Your secret notes: Dock\n> Vienna is a trap." in await stage.mirror()
    assert "Vienna is a trap." in await gm.do("topsecret scene")
    page = await debrief(gm)
    assert "Thick fog." in page and "in secret" in page and "Vienna" not in page


def test_an_offer_of_escape_by_dm_never_gains_the_attackers_dice(table):
    table.act("Heron", lambda game: attacks.attack(game, "Kestrel"), channel_id=None)
    table.load_dice(5, 5, 4, 2, 2)
    table.press("Kestrel", "Defend")
    table.set("Kestrel", hp=9)
    assert "5 HP" in table.waiting("Kestrel")[0].notice.text
    assert "Suppressed pistol" in table.logged()
    assert not any("Suppressed pistol" in each.text for each in table.seen_by("Kestrel"))
