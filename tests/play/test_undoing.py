"""After an undo, everyone whom it touches reads what is now so."""

import re

from tests import rooms, stored


async def undo(stage, steps=1):
    await stage.gm.do("gm undo", steps=steps)
    return await stage.gm.press("Confirm")


async def test_a_wager_that_timed_out_is_open_again_with_its_full_time(stage, agents):
    heron, kestrel, _ = agents
    await heron.do("spy attack", kind="confuse", target="Kestrel", number=9)
    await stage.wait(hours=48, seconds=1)
    seen = {message.id for message in kestrel.messages()}
    await undo(stage)
    again = kestrel.find("It is open again")
    assert again.id not in seen
    assert f"<t:{int(stage.env.now().timestamp()) + 48 * 3600}:f>" in again.embeds[0].description
    assert not re.search("stands.*: • Someone attempts", kestrel.reads())
    await stage.wait(hours=47)
    assert "You played" in await kestrel.press("9", again)
    assert "[9]" not in kestrel.reads(kestrel.dms)


async def test_undoing_the_attack_too_takes_the_new_messages_buttons(stage, agents):
    heron, kestrel, _ = agents
    await heron.do("spy attack", kind="confuse", target="Kestrel", number=9)
    await kestrel.press("9")
    await undo(stage)
    assert "It is open again" in kestrel.news()
    await undo(stage)
    assert "[9]" not in kestrel.reads(kestrel.dms)
    await stage.wait(hours=100)
    assert (await stage.mirror()).count("**Margin") == 1


async def test_whoever_acted_is_told_what_is_now_so(stage, agents):
    heron, kestrel, owl = agents
    await stage.gm.do("gm set", agent="Heron", field="cash", value="5000")
    await heron.do("spy buy", item="computer")
    await heron.do("mail", to="Kestrel", text="Regretted")
    await heron.do("spy attack", kind="confuse", target="Kestrel", number=9)
    heron.news()
    await undo(stage, 3)
    told = heron.news(heron.dms)
    for line in ("• /spy buy", "• /mail", "• /spy attack", "Your sheet now reads", "Cash: $5,000"):
        assert line in told
    assert "No longer stands: • Mail from Heron" in kestrel.news()
    assert owl.news() == ""


async def test_a_public_roll_is_marked_where_it_stands(stage, trio):
    heron, kestrel, _ = trio
    await heron.do("roll", dice="1d1+6")
    await undo(stage)
    roll = kestrel.reads(stage.table).rpartition("🎲")[2]
    assert "~~1d1 (1) + 6 = **7**~~" in roll and "Undone by the GM" in roll
    assert "Cold Harbour" not in roll
    assert "• /roll" in heron.news(heron.dms)


async def test_mail_neither_buries_a_ruling_nor_rests_on_it(stage, agents, monkeypatch):
    monkeypatch.setattr("bot.history.undo.DEEPEST", 5)
    await stage.gm.do("gm set", agent="Heron", field="xp", value="7")
    for number in range(26):
        await agents[0].do("mail", to="Owl", text=f"Chatter {number}")
    await stage.gm.do("gm undo")
    (menu,) = stage.gm.find("earlier step").components[-1].children
    ruling = next(option for option in menu.options if "/gm set" in option.label)
    await stage.gm.choose("Undo an earlier step instead", ruling.value)
    assert "Undid 1 step" in await stage.gm.press("Confirm")
    assert "**xp**: 0 →" in await stage.gm.do("gm set", agent="Heron", field="xp", value="1")
    assert "Chatter 25" in agents[2].reads()


async def test_what_was_noted_of_a_room_does_not_stand_in_the_way(stage, agents):
    den = rooms.private_channel(stage, "den", agents[0])
    await stage.gm.do("gm set", agent="Heron", field="cash", value="5000")
    await agents[0].do_in(den, "spy buy", item="computer")
    assert "Room" not in await stage.gm.do("gm undo")
    await stage.gm.press("Confirm")
    (campaign,) = stage.bot.directory
    assert stored.entities(stage, campaign.id)["room", str(den.id)]["readers"] == [agents[0].id]
