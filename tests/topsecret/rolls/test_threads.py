"""Rolls made in a private thread of the table, which Heron can read and Kestrel cannot."""

import discord
import pytest

SKILLS = {"attribute": "Nerve", "tradecraft": "TECH"}


@pytest.fixture
async def cellar(stage, team):
    gm, heron, kestrel = team
    await gm.do("topsecret npc", kind="Guard")
    table = stage.bot.get_channel(stage.table.id)
    thread = await table.create_thread(name="cellar", type=discord.ChannelType.private_thread)
    for person in (gm, heron):
        await thread.add_user(discord.Object(person.id))
    await stage.wait(seconds=1)
    kestrel.news(stage.table, kestrel.dms)
    kestrel.pings()
    heron.news(heron.dms)
    (room,) = stage.table.threads
    return room


async def test_every_kind_of_roll_stays_in_its_thread(stage, team, cellar):
    gm, heron, kestrel = team
    stage.load_dice(5, 5, 3)
    await heron.do_in(cellar, "topsecret roll", **SKILLS, task="Crack the safe")
    await heron.do_in(cellar, "topsecret opposed", target="Guard", **SKILLS, task="Bar the door")
    await gm.do_in(cellar, "topsecret call", **SKILLS, agents="Heron", task="Cut the wire")
    await gm.do_in(cellar, "topsecret damage", agent="Heron", amount=1, cause="A live wire")
    await stage.restart()
    await stage.wait(minutes=5, seconds=1)
    await gm.do("gm set", agent="Heron", field="impaired", value="no")
    stage.load_dice(5, 5, 8, 2, 2)
    await heron.do_in(cellar, "topsecret attack", target="Guard")
    seen = heron.reads(cellar)
    for said in ("Crack the safe", "Bar the door", "Cut the wire", "A live wire", "Guard is dead"):
        assert said in seen
    assert "13 against 13" in seen
    assert "HP 5/6" in seen
    assert heron.news(heron.dms) == ""
    assert kestrel.news(stage.table, kestrel.dms) == ""


async def test_a_defender_outside_the_thread_plays_by_dm(stage, team, cellar):
    _, heron, kestrel = team
    await heron.do_in(cellar, "topsecret attack", target="Kestrel")
    stage.load_dice(5, 5, 4, 2, 2)
    await kestrel.press("Defend", on=kestrel.messages(kestrel.dms)[-1])
    await kestrel.press("Take the hit", on=kestrel.messages(kestrel.dms)[-1])
    assert "HP 6/10" in heron.reads(cellar)
    own = kestrel.news(kestrel.dms)
    assert "14 against 4" in own
    assert "HP 6/10" in own
    assert "[Defend]" not in own
    assert kestrel.news(stage.table) == ""


async def test_an_outsider_is_told_nothing_that_was_typed_there(stage, team, cellar):
    gm, heron, kestrel = team
    await heron.do_in(cellar, "topsecret opposed", target="Kestrel", **SKILLS, task="Vienna one")
    await gm.do_in(cellar, "topsecret call", **SKILLS, task="Vienna two")
    await gm.do_in(cellar, "topsecret damage", agent="Kestrel", amount=1, cause="Vienna three")
    asked = kestrel.news(stage.table, kestrel.dms)
    for button in ("[Defend]", "[Roll]", "[Lucky escape]"):
        assert button in asked
    assert [note.guild for note in kestrel.pings()] == [None] * 3
    asked += await kestrel.do_in(kestrel.dms, "play") + await kestrel.press("Roll")
    await stage.wait(minutes=5, seconds=1)
    settled = kestrel.news(stage.table, kestrel.dms)
    assert "HP 9/10" in settled
    assert "Vienna" not in asked + settled
    assert heron.reads(cellar).count("Vienna") == 4


async def test_a_death_in_a_fight_is_told_to_the_table_without_its_cause(stage, team, cellar):
    gm, heron, kestrel = team
    await gm.do("topsecret fight start")
    await heron.do_in(cellar, "topsecret act", action="Move", describe="Slip behind the vats")
    await gm.do_in(cellar, "topsecret damage", agent="Guard", amount=9, cause="The vats burst")
    seen = kestrel.news(stage.table, kestrel.dms)
    assert "Guard is dead" in seen
    assert "vats" not in seen
    assert heron.reads(cellar).count("vats") == 2


async def test_a_groups_attack_stays_in_its_thread(stage, team, cellar):
    gm, heron, kestrel = team
    await gm.do("topsecret npc", kind="Guard", name="Thug", number=2, group=True)
    await gm.do("topsecret fight start", agents="agents, Thug")
    await heron.press("End turn")
    await kestrel.press("End turn")
    kestrel.news(stage.table, kestrel.dms)
    await gm.do_in(cellar, "topsecret attack", target="agents")
    assert "**Heron** faces 1 attack" in heron.reads(cellar)
    await heron.do_in(cellar, "play")
    await heron.press("Defend")
    stage.load_dice(2, 2, 2, 5, 5, 5, 5, 4, 2, 2)
    own = await kestrel.press("Defend", on=kestrel.messages(kestrel.dms)[-1])
    await kestrel.press("Take the hit", on=kestrel.messages(kestrel.dms)[-1])
    own += kestrel.news(kestrel.dms)
    assert "Thug 2 fires at Kestrel: 🎯 **Hit**, 14 against 4" in own and "HP 6/10" in own
    assert "Heron" not in own and "Thug 1 fires at Heron" in heron.reads(cellar)
    assert not any(each in kestrel.reads(stage.table) for each in ("fires at", "faces", "takes"))
