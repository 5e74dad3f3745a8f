"""Reports, pauses and moderators, as each person sees them."""

from datetime import timedelta
from io import BytesIO
from zipfile import ZipFile

import discord
import pytest

from bot.post.moderators import CHANNEL
from bot.rules.registry import RULESETS
from tests import stored


async def report(person, **answers):
    await person.press("Report abuse")
    return await person.fill(**answers)


async def exported(gm):
    await gm.do("campaign export")
    data = (await stored.downloads(gm))[0][1]
    return data, ZipFile(BytesIO(data)).read("campaign.json").decode()


@pytest.fixture
async def without_gm(stage, monkeypatch):
    monkeypatch.setattr(RULESETS["danger"], "plays_without_gm", True)
    heron = stage.person("founder", manage_guild=True)
    await heron.do("campaign create", name="Cold Harbour", ruleset="danger", gm="bot")
    await heron.do("campaign join", codename="Heron")
    await heron.press("I agree")
    return heron, await stage.join("Kestrel"), await stage.join("Owl")


async def test_a_report_reaches_the_gm_at_once_and_can_go_higher(stage, trio, moderator):
    heron, _, owl = trio
    await owl.do("mail", to="Heron", text="Vile", attachment=("vile.txt", b"vile"))
    await stage.gm.do("gm undo")
    owl.news(), stage.gm.pings()
    assert "[Block Owl]" in await report(heron, text="Every night")
    await stage.gm.press("Confirm")
    (told,) = stage.gm.pings()
    assert [each.filename for each in told.attachments] == ["file-1.txt"]
    assert "Every night" in stage.gm.reads() and f"<@{owl.id}> (Owl)" in stage.gm.reads()
    assert "report" not in owl.news().lower()
    assert "No report waits" in await moderator.do("moderate") and not moderator.pings()

    await stage.gm.press("Pass to the moderators")
    assert len(moderator.pings()) == 1 and not moderator.reads(moderator.dms)
    shown = await moderator.do("moderate")
    assert "> Vile" in shown and "Every night" in shown and str(owl.id) not in shown
    assert f"<@{owl.id}>" in await moderator.press("Who sent it")
    assert f"<@{moderator.id}> looked up who sent" in await stage.mirror()
    assert "A report waits" not in owl.reads() + heron.reads()


async def test_a_report_about_the_gm_is_kept_from_the_gm(stage, trio, moderator):
    heron, gm = trio[0], stage.gm
    await gm.do("mail", to="Heron", text="Send me a photo")
    await report(heron, text="Creepy")
    await heron.do("safety report", text="The GM is creepy again")
    assert len(moderator.pings()) == 2 and not gm.pings()
    assert "Send me a photo" in await moderator.do("moderate")
    assert f"<@{gm.id}>" in await moderator.press("Who sent it")

    seen = [await gm.do("moderate"), await gm.do("gm log"), await gm.do("gm see", agent="Heron")]
    seen += [data.decode() for _, data in await stored.downloads(gm)]
    archive, text = await exported(gm)
    assert "creepy" not in "".join([*seen, text, await stage.mirror()]).lower()
    assert "/safety" not in text and "abuse-report" not in text
    await gm.do("campaign end")
    await gm.press("Confirm")
    assert "A report waits" in await gm.do("campaign delete")
    await gm.do_in(
        stage.guild.create_text_channel("annex"), "campaign import", file=("a.zip", archive)
    )
    assert len(list(stage.bot.directory)) == 2


async def test_a_moderator_removes_a_gm(stage, trio, moderator):
    await trio[0].do("safety report", text="Creepy", agent="the gm")
    await moderator.do("moderate")
    await moderator.press("Remove them")
    await moderator.press("Confirm")
    assert "This campaign has no GM" in trio[1].reads()
    assert not stage.gm.reads(stage.gm_channel)
    await stage.gm.do("campaign takeover")
    assert "A moderator has removed you" in await stage.gm.press("Confirm")


async def test_with_no_gm_moderators_mute_and_remove_and_erasing_is_no_way_back(
    stage, moderator, without_gm
):
    _, kestrel, owl = without_gm
    await owl.do("say", text="Vile")
    await kestrel.long_press("Report abuse", kestrel.find("Vile"))
    assert "the server's moderators" in await kestrel.fill()
    assert len(moderator.pings()) == 1
    assert "That is for a server's moderators" in await kestrel.do("moderate")
    await moderator.do("moderate")
    await moderator.press("Mute them")
    assert "muted you" in await owl.do("mail", to="Kestrel", text="Viler")
    assert "muted you" in await owl.do("safety pause")
    await moderator.press("Campaigns")
    await moderator.choose("Campaign", next(iter(stage.bot.directory)).id)
    await moderator.press("Lift 1")
    assert "Sent to Kestrel" in await owl.do("mail", to="Kestrel", text="Viler")

    await owl.do("campaign forget")
    await owl.press("Confirm")
    assert b"Vile" not in stored.every_byte(stage)
    assert str(owl.id).encode() not in stored.every_byte(stage)
    assert "(erased)" in await moderator.do("moderate")
    assert "erased" in await moderator.press("Who sent it")
    await moderator.press("Remove them")
    await moderator.press("Confirm")
    await owl.do("campaign join", codename="Shrike")
    assert "A moderator has removed you" in await owl.press("I agree")
    await moderator.press("Close the report")
    assert "No report waits" in await moderator.do("moderate")


async def test_a_moderator_who_plays_learns_nothing_from_their_own_reports(stage, trio):
    player = stage.person("admin", kick_members=True)
    await player.do("campaign join", codename="Wren")
    await player.press("I agree")
    await stage.gm.do("gm npc", codename="Rook")
    await trio[2].do("mail", to="Wren", text="Hello")
    await report(player)
    await stage.gm.do("mail", to="Wren", text="Hello", acting_as="Rook")
    await report(player)
    assert "(1 of 2)" in await player.do("moderate")
    assert "another moderator must look" in await player.press("Who sent it")


async def test_a_moderators_pause_holds_against_the_gm(stage, trio, moderator):
    await moderator.do("moderate")
    shown = await moderator.choose("Campaign", next(iter(stage.bot.directory)).id)
    assert "Heron" not in shown
    await moderator.press("Pause the campaign")
    assert f"<@{moderator.id}> paused" in await stage.mirror()
    assert "only a moderator" in await stage.gm.do("campaign resume")
    assert "only a moderator" in await trio[2].do("mail", to="Heron", text="Vile")
    await moderator.press("Resume the campaign")
    assert "Resumed" in trio[0].reads()
    assert "Sent to Heron" in await trio[2].do("mail", to="Heron", text="Hello")


async def test_the_timed_out_the_dead_and_the_departed_can_report_at_any_time(stage, trio):
    heron, kestrel, owl = trio
    await owl.do("mail", to="Heron, Kestrel", text="Vile")
    member = stage.bot.get_guild(stage.guild.id).get_member(owl.id)
    with stage.env.time_context():
        await member.timeout(discord.utils.utcnow() + timedelta(hours=1))
    await stage.env.settle()
    owl.room = owl.dms  # a timeout takes their commands away in the server
    assert "timed you out" in await owl.do("mail", to="Heron", text="Viler")
    assert "is sent" in await owl.do("safety report", text="Unfair", agent="Heron")
    await stage.gm.do("gm set", agent="Heron", field="alive", value="no")
    await stage.gm.do("campaign pause")
    assert "is sent" in await heron.do("safety report", text="In a pause", agent="Owl")
    await kestrel.do("campaign leave")
    await kestrel.press("Leave")
    await stage.gm.do("campaign end")
    await stage.gm.press("Confirm")
    assert "is sent" in await report(kestrel, text="After the end")
    assert (await stage.mirror()).count("Mail from Owl: > Vile") == 2


async def test_an_alert_that_a_crash_cut_off_is_raised_at_the_next_start(stage, trio, moderator):
    stage.bot.remove_listener(stage.bot.get_cog("Moderate").on_report)
    await trio[0].do("safety report", text="Help", moderators=True)
    assert CHANNEL not in stage.guild.channels
    await stage.restart()
    assert len(moderator.pings()) == 1


async def test_a_pause_names_nobody_even_to_the_gm(stage, trio):
    heron, gm = trio[0], stage.gm
    _, before = await exported(gm)
    gm.news()
    assert "Play is paused" in await heron.do("safety pause")
    told = gm.news()
    assert "asked for a pause" in told and "Heron" not in told and len(gm.pings()) == 1
    assert "pause" not in await gm.do("gm log", agent="Heron")
    _, after = await exported(gm)
    assert after.count(str(heron.id)) == before.count(str(heron.id))
    assert "[I am ready" not in await trio[1].do("safety pause")
    await heron.press("I am ready to go on")
    for _ in range(2):
        await heron.do("safety pause")
        assert "Resumed" in await gm.press("Resume")
    assert "3 times in a day" in await heron.do("safety pause")


async def test_subjects_to_keep_out_are_shown_before_joining(stage, trio):
    await stage.gm.do("play")
    await stage.gm.press("Safety")
    await stage.gm.press("List subjects")
    await stage.gm.fill(text="Torture")
    assert "> Torture" in trio[0].reads(stage.table)
    assert "> Torture" in await stage.person("new").do("campaign join", codename="Wren")
