"""Private stays private: the GM channel, a timeout, private fields, and what a button showed."""

from datetime import timedelta

import discord
import pytest

from bot.demo.person import text_of
from bot.post.render import Address
from tests import rooms
from tests.stored import downloads


@pytest.fixture
async def pair(stage):
    return await stage.campaign("crosses", "Heron", "Kestrel")


async def ask_to_join(stage, codename="Owl"):
    admin = stage.people.get("admin") or stage.person("admin", administrator=True)
    await admin.do("campaign join", codename=codename)
    assert "the GM decides" in await admin.press("I agree")
    return admin


async def test_an_administrator_plays_only_once_the_channel_is_emptied(stage, pair):
    heron, kestrel = pair
    await heron.do("mail", to="Kestrel", text="Earlier secret")
    admin = await ask_to_join(stage)
    assert "Earlier secret" in admin.reads()
    assert "Owl" not in await kestrel.do("campaign agents")
    assert stage.gm.pings()
    await stage.gm.press("Mirror by DM")
    await heron.do("mail", to="Kestrel", text="Later secret")
    assert "Sent to Heron" in await admin.do("mail", to="Heron", text="Hello")
    await stage.mirror()
    assert "secret" not in admin.reads(*admin.rooms()[2:])
    assert "Later secret" in stage.gm.reads(stage.gm.dms)
    assert "Earlier secret" in await stage.gm.do("gm log", text="earlier")


async def test_the_gm_can_let_an_administrator_read_or_turn_them_away(stage, pair):
    admin = await ask_to_join(stage)
    await stage.gm.press("Reject")
    await pair[0].do("mail", to="Kestrel", text="Flows on")
    assert "Flows on" in await stage.mirror()
    await ask_to_join(stage)
    await stage.gm.press("Accept reader")
    assert "Sent to Heron" in await admin.do("mail", to="Heron", text="I see all")
    assert "I see all" in await stage.mirror()


async def test_a_player_who_gains_access_waits_and_leaving_opens_nothing(stage, pair):
    heron, kestrel = pair
    role = stage.guild.create_role("boss", permissions=discord.Permissions(administrator=True))
    await stage.bot.get_guild(stage.guild.id).get_member(heron.id).add_roles(role)
    await stage.wait(seconds=1)
    assert "wait for the GM" in await heron.do("mail", to="Kestrel", text="Knowing all")
    assert "Sent to the GM" in await heron.do("mail", to="GM", text="What now?")
    await kestrel.do("mail", to="GM", text="Held back")
    await heron.do("campaign leave")
    await heron.press("Leave")
    assert "Held back" not in await stage.mirror()
    await heron.do("campaign join", codename="Heron")
    assert "the GM decides" in await heron.press("I agree")
    await stage.gm.press("Mirror by DM", stage.gm.find("The GM channel needs you"))
    await stage.mirror()
    await stage.gm.press("Mirror by DM", stage.gm.find("Heron asks to join"))
    assert "Sent to Kestrel" in await heron.do("mail", to="Kestrel", text="Back")
    assert "Held back" in stage.gm.reads(stage.gm.dms) and "Held back" not in heron.reads()


async def test_a_timeout_holds_inside_the_game(stage, pair):
    heron, kestrel = pair
    with stage.env.time_context():
        await stage.bot.get_guild(stage.guild.id).get_member(heron.id).timeout(timedelta(hours=1))
    await stage.wait(seconds=1)
    for command, options in (
        ("say", {}),
        ("mail", {"to": "Kestrel"}),
        ("mail", {"to": "Kestrel, GM"}),
    ):
        assert "timed you out" in await heron.do_in(heron.dms, command, text="Abuse", **options)
    await heron.user.send_dm("I appeal")
    assert "Sent to the GM" in await heron.do_in(heron.dms, "mail", to="GM", text="Sorry")
    assert "Abuse" not in kestrel.reads() and "I appeal" in await stage.mirror()
    await stage.wait(hours=1)
    assert "Sent to Kestrel" in await heron.do_in(heron.dms, "mail", to="Kestrel", text="Peace")


async def replace_heron(stage):
    heir = stage.person("heir")
    await stage.gm.do("gm substitute", agent="Heron", person=heir.user)
    await heir.press("Join")
    await heir.press("I agree")
    return heir


async def test_the_gms_answer_does_not_go_to_a_substitute(stage, pair):
    await pair[0].do("mail", to="GM", text="Between us")
    await stage.mirror()
    gm = stage.gm
    await gm.do("gm desk")
    await gm.press("Reply to Heron")
    open_form = gm.last
    heir = await replace_heron(stage)
    gm.last = open_form
    assert "has gone" in await gm.fill(text="For your eyes")
    assert "has gone" in (redrawn := text_of(gm.find("The GM's desk"))) and "[Reply]" not in redrawn
    assert "has gone" in await gm.press("Reply to Heron")
    desk = await gm.do("gm desk")
    assert "who has gone" in desk and "[Reply]" not in desk
    assert "For your eyes" not in heir.reads()


async def test_a_substitute_does_not_read_the_gms_reason(stage, pair):
    pairs = dict.fromkeys(("combat", "mind", "hack", "theft"), 0)
    await pair[0].do("spy create", government="french", profession="thief", **pairs)
    await pair[0].press("Submit")
    await stage.gm.press("With a reason")
    await stage.gm.fill(verdict=["0"], reason="Xyzzy")
    assert "Xyzzy" in pair[0].reads()
    heir = await replace_heron(stage)
    inbox = await heir.do("inbox")
    await heir.do("campaign dossier", format="text")
    dossier = (await downloads(heir))[0][1].decode()
    assert "(private)" in dossier and "Xyzzy" not in inbox + dossier


async def test_reply_on_the_desk_clears_only_what_it_showed(stage, pair):
    await pair[0].do("mail", to="GM", text="First question")
    await stage.gm.do("gm desk")
    desk = stage.gm.find("The GM's desk")
    await pair[0].do("mail", to="GM", text="Second question")
    await stage.gm.press("Reply", desk)
    await stage.gm.fill(text="An answer")
    left = await stage.gm.do("gm desk")
    assert left.index("Second question") < left.index("Before that") < left.index("First question")


async def test_leave_means_the_character_that_it_showed(stage):
    (heron,) = await stage.campaign("danger", "Heron")
    await stage.gm.do("campaign settings", setting="characters", value="2")
    await heron.do("campaign leave")
    question = heron.find("[Leave]")
    await heron.do("campaign join", codename="Owl")
    await heron.press("I agree")
    answer = await heron.press("Leave", question)
    assert "has changed" in answer and "go too" in answer
    assert "You have left" in await heron.press("Leave")


async def test_publish_means_the_debrief_that_it_showed(stage, pair):
    gm = stage.gm
    await gm.do("campaign end")
    await gm.press("Confirm")
    await gm.do("campaign debrief")
    first = gm.find("[Publish]")
    await gm.do("campaign debrief")
    await gm.press("Edit")
    await gm.fill(left_out="")
    assert "has changed" in await gm.press("Publish", first)
    assert "declassified" not in pair[0].reads()


async def test_each_opening_of_a_form_has_its_own_id(stage, pair):
    ids = []
    for _ in range(2):
        await pair[0].do("mail", to="Kestrel")
        ids.append(pair[0].last.modal["custom_id"])
    assert ids[0] != ids[1] and Address.parse(ids[0]) == Address.parse(ids[1])


async def test_a_room_that_the_bot_cannot_see_has_its_readers_settled_later(stage):
    heron, kestrel = await stage.campaign("danger", "Heron", "Kestrel")
    cellar = rooms.private_channel(stage, "cellar", heron)
    await stage.wait(seconds=1)
    channel = stage.bot.get_channel(cellar.id)
    real, channel._overwrites = channel._overwrites, channel._overwrites[:1]  # as Discord sends it
    await heron.do_in(cellar, "roll", dice="1d6", label="Xyzzy")
    channel._overwrites = real
    for person, has_it in ((heron, True), (kestrel, False)):
        await person.do("campaign dossier", format="text")
        assert (b"Xyzzy: 1d6" in (await downloads(person))[0][1]) is has_it
