import discord
import pytest

from bot.store.database import Database
from bot.store.errors import StoreError


async def test_closed_dms_hold_up_nobody_and_the_inbox_has_working_buttons(stage, agents, block):
    heron, kestrel, owl = agents
    block(kestrel.dms)
    await heron.do("mail", to="Kestrel, Owl", text="First")
    await heron.do("spy attack", kind="confuse", target="Kestrel", number=9)
    assert "First" in owl.news()
    assert kestrel.news() == ""
    assert (await stage.mirror()).count("cannot DM **Kestrel**") == 1

    assert "> First" in await kestrel.do("inbox")
    await kestrel.press("9")
    assert "**Heron** tried to confuse you" in await kestrel.do("inbox")
    assert "tried" not in await owl.do("inbox")

    block.lift()
    await stage.wait(hours=1)
    dms = kestrel.reads(kestrel.dms)
    assert dms.count("First") == 1
    assert dms.index("First") < dms.index("tried to confuse")


async def test_closed_dms_are_tried_less_and_less_often(stage, trio, block):
    heron, kestrel, _ = trio
    block(kestrel.dms)
    for _ in range(10):
        await heron.do("mail", to="Kestrel", text="Hello?")
    await stage.wait(hours=24)
    path = f"/channels/{kestrel.dms.id}/messages"
    assert len([r for r in stage.env.http_requests if (r.method, r.path) == ("POST", path)]) < 20


async def test_the_inbox_pages_back(stage, trio):
    heron, kestrel, _ = trio
    for number in range(8):
        await heron.do("mail", to="Kestrel", text=f"<{number}>")
    newest = await kestrel.do("inbox")
    assert "<7>" in newest
    assert "<1>" not in newest
    assert "<1>" in await kestrel.press("Older")


async def test_an_outage_is_retried_in_order_with_one_nonce_across_a_restart(stage, trio, block):
    heron, kestrel, _ = trio
    block(kestrel.dms, status=503, code=0)
    for text in ("<1>", "<2>"):
        await heron.do("mail", to="Kestrel", text=text)
    await stage.restart()
    block.lift()
    await stage.wait(minutes=1)
    dms = kestrel.news()
    assert (dms.count("<1>"), dms.count("<2>")) == (1, 1)
    assert dms.index("<1>") < dms.index("<2>")
    path = f"/channels/{kestrel.dms.id}/messages"
    tries = [r.json for r in stage.env.http_requests if r.path == path and "<1>" in str(r.json)]
    assert len(tries) > 2
    assert len({sent["nonce"] for sent in tries}) == 1


async def test_a_send_whose_answer_was_lost_is_not_repeated(stage, trio, monkeypatch):
    heron, kestrel, _ = trio
    send = discord.abc.Messageable.send

    async def send_then_lose_the_connection(*args, **kwargs):
        await send(*args, **kwargs)
        raise ConnectionResetError

    with monkeypatch.context() as patch:
        patch.setattr(discord.abc.Messageable, "send", send_then_lose_the_connection)
        await heron.do("mail", to="Kestrel", text="Once only")
    await heron.do("mail", to="Kestrel", text="And then this")
    await stage.restart()
    for seen in (await stage.mirror(), kestrel.reads()):
        assert (seen.count("Once only"), seen.count("And then this")) == (1, 1)


async def test_refused_content_is_set_aside_and_the_rest_goes_on(stage, trio, block):
    heron, kestrel, _ = trio
    block(kestrel.dms, status=400, code=20009, times=1)
    await heron.do("mail", to="Kestrel", text="Refused")
    await heron.do("mail", to="Kestrel", text="Accepted")
    dms = kestrel.news()
    assert "Accepted" in dms
    assert "Refused" not in dms
    assert "Discord refused the content" in await stage.mirror()
    assert "Refused" in await kestrel.do("inbox")


async def test_a_deleted_gm_channel_is_repaired_with_its_copies_and_requests(stage, trio):
    heron, kestrel, owl = trio
    pairs = dict.fromkeys(("combat", "mind", "hack", "theft"), 0)
    await owl.do("spy create", government="french", profession="thief", **pairs)
    await owl.press("Submit")
    stage.env.backend.delete_channel(stage.gm_channel.id)
    await heron.do("mail", to="Kestrel", text="While it was gone")
    await stage.wait(hours=1)
    assert "While it was gone" in kestrel.news()
    assert stage.gm.reads(stage.gm.dms).count("has been deleted") == 1
    assert "While it was gone" not in stage.gm.reads() + owl.reads()

    await stage.gm.press("Repair")
    assert (await stage.mirror()).count("While it was gone") == 1
    await stage.gm.press("Approve")
    assert "approved" in owl.news()


@pytest.fixture
async def admin_joins(stage, trio):
    admin = await stage.join("Wren", "admin")
    role = stage.guild.create_role("boss", permissions=discord.Permissions(administrator=True))
    await stage.bot.get_guild(stage.guild.id).get_member(admin.id).add_roles(role)
    await trio[0].do("mail", to="Kestrel", text="Not for Wren")
    await stage.restart()
    await stage.wait(minutes=5)
    return admin


async def test_copies_wait_while_a_player_can_read_the_channel(stage, admin_joins):
    assert "Not for Wren" not in admin_joins.reads() + stage.gm.reads()
    assert stage.gm.reads(stage.gm.dms).count(f"can be read by <@{admin_joins.id}>") == 1
    assert "no setting keeps out" in await stage.gm.press("Repair")
    assert "Not for Wren" not in await stage.mirror()
    await stage.gm.press("Accept reader")
    assert "Not for Wren" in await stage.mirror()


async def test_the_gm_can_take_the_mirror_by_dm(stage, trio, admin_joins):
    await stage.gm.press("Mirror by DM")
    await trio[0].user.send_dm("Later")
    await stage.mirror()
    assert stage.gm.reads(stage.gm.dms).count("Not for Wren") == 1
    assert "Not for Wren" not in admin_joins.reads()
    await stage.gm.press("Reply to Heron")
    await stage.gm.fill(text="Heard")
    assert "Heard" in trio[0].news()


async def test_a_player_who_gains_and_loses_a_role_stops_and_restarts_the_copies(stage, trio):
    heron, _, owl = trio
    role = stage.guild.create_role("boss", permissions=discord.Permissions(administrator=True))
    stage.env.backend.add_member_role(stage.guild.id, owl.id, role.id)
    await heron.do("mail", to="Kestrel", text="Behind Owl's back")
    await stage.mirror()
    assert "Behind" not in owl.reads()
    assert f"<@{owl.id}>" in await stage.gm.do("gm mirror")
    stage.env.backend.remove_member_role(stage.guild.id, owl.id, role.id)
    assert "Behind" in await stage.mirror()


async def test_a_channel_opened_to_everyone_is_closed_by_repair(stage, trio):
    stage.env.backend.delete_overwrite(stage.gm_channel.id, stage.guild.id)
    await trio[0].user.send_dm("Private")
    assert "Private" not in await stage.mirror()
    await stage.gm.press("Repair")
    assert "Private" in await stage.mirror()
    assert "Private" not in trio[1].reads()


async def test_an_unreachable_gm_channel_is_reported_once_and_catches_up(stage, trio, block):
    block(stage.gm_channel, code=50001)
    await trio[0].user.send_dm("Waiting")
    await stage.wait(minutes=10)
    assert stage.gm.reads(stage.gm.dms).count("does not let me post") == 1
    assert "Waiting" in await stage.gm.do_in(stage.gm.dms, "inbox")
    block.lift()
    await stage.wait(minutes=20)
    assert (await stage.mirror()).count("Waiting") == 1


async def test_a_deleted_table_is_reported_and_can_be_moved(stage, trio):
    stage.gm.room = annex = stage.guild.create_text_channel("annex")
    stage.env.backend.delete_channel(stage.table.id)
    await stage.gm.do("campaign pause")
    assert "/campaign table" in await stage.mirror()
    await stage.gm.do("campaign table")
    await stage.wait(minutes=1)
    assert "Paused" in trio[0].reads(annex)


async def test_a_deadline_missed_in_downtime_fires_once_after_the_grace(stage, agents):
    heron, kestrel, owl = agents
    await heron.do("spy attack", kind="confuse", target="Kestrel", number=9)
    await heron.do("spy attack", kind="confuse", target="Owl", number=9)
    async with stage.downtime():
        await stage.wait(hours=72)
    await stage.wait(minutes=9)
    assert "Margin" not in await stage.mirror()
    await kestrel.press("9")
    await stage.wait(minutes=2)
    await stage.restart()
    await stage.wait(hours=1)
    assert (await stage.mirror()).count("Margin") == 2
    assert "[9]" not in owl.reads()


async def test_a_failed_commit_changes_nothing_and_says_so(stage, trio, monkeypatch, expect_errors):
    heron, kestrel, _ = trio

    def full_disk(*_):
        raise StoreError("The disk is full.")

    with monkeypatch.context() as patch:
        patch.setattr(Database, "_write", full_disk)
        assert "nothing happened" in await stage.gm.do(
            "gm set", agent="Heron", field="cash", value="9"
        )
        await heron.user.send_dm("Sent to a full disk")
    assert "$9" not in await stage.gm.do("sheet", agent="Heron")
    await stage.wait(minutes=1)
    assert (await stage.mirror()).count("Sent to a full disk") == 1
    assert kestrel.news() == ""


async def test_an_interaction_or_dm_that_arrives_twice_acts_once(stage, trio):
    heron, kestrel, _ = trio
    await heron.user.send_dm("One DM")
    await heron.do("mail", to="Kestrel", text="One mail")
    for kind, event, payload in list(stage.env.backend.transcript):
        if kind == "GATEWAY" and ("One DM" in str(payload) or "One mail" in str(payload)):
            stage.env.backend.emit(event, payload)
    mirror = await stage.mirror()
    assert (mirror.count("One DM"), mirror.count("One mail")) == (1, 1)
    assert kestrel.reads().count("One mail") == 1
