"""A campaign outlives its GM, and its host's mistakes."""

import shutil
import sqlite3
import threading
from contextlib import closing
from datetime import timedelta

import pytest
from sqlalchemy import event

from bot.history.verify import Verdict, verify
from bot.store import backup
from bot.store.database import Database
from bot.store.errors import StoreError
from tests import exports, stored


async def gm_leaves(stage):
    stage.guild.remove_member(stage.gm.member)
    await stage.wait(seconds=1)


async def test_when_the_only_gm_leaves_the_clocks_stop_and_their_access_ends(stage, agents):
    heron, kestrel, _ = agents
    await heron.do("spy attack", kind="confuse", target="Kestrel", number=9)
    await gm_leaves(stage)
    assert "This campaign has no GM" in heron.reads(stage.table)
    await heron.do("mail", to="Owl", text="While the cat is away")
    for command in ("gm log", "inbox", "campaign export", "gm desk"):
        assert "cat is away" not in await stage.gm.do_in(stage.gm.dms, command)
    assert "not in a campaign" in await stage.gm.do_in(stage.gm.dms, "gm log")
    await stage.wait(hours=100)
    assert "[9]" in kestrel.reads(kestrel.dms)
    assert "Manage Server" in await heron.press("Take over")

    heir = stage.person("heir", manage_guild=True)
    await heir.press("Take over")
    assert "You are the GM" in await heir.press("Confirm")
    assert f"<@{heir.id}> has taken over" in kestrel.reads(stage.table)
    assert "cat is away" in heir.reads(stage.gm_channel)
    assert "has a GM" in await stage.person("late", manage_guild=True).press("Take over")
    assert "Resumed" in await heir.do("campaign resume")
    assert "You played" in await kestrel.press("9")


async def test_a_player_takes_over_only_by_giving_up_their_agent(stage, trio):
    boss = stage.person("boss", manage_guild=True)
    await boss.do("campaign join", codename="Wren")
    await boss.press("I agree")
    await gm_leaves(stage)
    offer = await boss.do("campaign takeover")
    assert "You give up Wren for good" in offer and "[Confirm]" not in offer
    await boss.press("Give up my agent")
    assert "**Wren**: NPC" in await boss.do("campaign agents")
    public = trio[0].reads(stage.table)
    assert "given up their agent" in public and "Wren" not in public


@pytest.mark.parametrize("seen", [True, False], ids=["online", "offline"])
async def test_a_gm_who_comes_back_has_the_seat_again(stage, trio, seen):
    await gm_leaves(stage)
    if seen:
        stage.guild.add_member(stage.gm.user)
    else:
        async with stage.downtime():
            stage.guild.add_member(stage.gm.user)
    await stage.wait(seconds=1)
    assert "is the GM again" in trio[0].reads(stage.table)
    assert "Resumed" in await stage.gm.do("campaign resume")


async def test_a_gm_who_leaves_after_the_end_loses_access_too(stage, trio):
    await stage.gm.do("campaign end")
    await stage.gm.press("Confirm")
    await gm_leaves(stage)
    assert "not in a campaign" in await stage.gm.do_in(stage.gm.dms, "campaign export")
    heir = stage.person("heir", manage_guild=True)
    await heir.do("campaign takeover")
    await heir.press("Confirm")
    assert "every secret" in await heir.do("campaign export")


@pytest.mark.parametrize("how", ["restore", "copy"])
async def test_a_restored_campaign_rolls_new_dice_and_still_verifies(stage, trio, tmp_path, how):
    heron, saved = trio[0], tmp_path / "saved.db"
    await heron.do("roll", dice="3d1000")
    backup.copy(stage.database, saved)
    first = await heron.do("roll", dice="10d1000")
    async with stage.downtime():
        if how == "restore":
            backup.restore(saved, stage.database, "test")
        else:
            shutil.copy(saved, stage.database)
    assert await heron.do("roll", dice="10d1000") != first
    await stage.restart()
    table = heron.reads(stage.table)
    assert table.count("The dice have a new seed") == 1
    await stage.gm.do("campaign end")
    await stage.gm.press("Confirm")
    await heron.do("campaign export")
    record = exports.unpack([data for _, data in await stored.downloads(heron)])
    assert verify(record) == Verdict(checked=13, unchecked=0, problems=[])
    assert [seal.fingerprint in table for seal in record.seals] == [True, True]


@pytest.mark.parametrize("importer", ["gm", "someone else"])
async def test_an_import_beside_its_original_warns_and_offers_a_pause(stage, agents, importer):
    await agents[0].do("spy attack", kind="confuse", target="Kestrel", number=9)
    await stage.gm.do("campaign export")
    (export,) = await stored.downloads(stage.gm)
    original, mirror = next(iter(stage.bot.directory)).id, stage.gm_channel
    person = stage.gm if importer == "gm" else stage.person("other", manage_guild=True)
    annex = stage.guild.create_text_channel("annex")
    assert "The original is still running" in await person.do_in(
        annex, "campaign import", file=export
    )
    if person is not stage.gm:
        assert "Only the original's GM" in await person.press("Pause the original")
    assert "has been imported" in stage.gm.reads(mirror)
    assert "Paused" in await stage.gm.press("Pause the original", mirror.last_message)
    assert sorted(each.status for each in stage.bot.directory) == ["paused", "running"]
    assert stage.bot.directory[original].status == "paused"


async def test_mail_flows_after_the_hosts_clock_steps_back(stage, trio):
    heron, kestrel, _ = trio
    for number in range(10):
        await heron.do("mail", to="Kestrel", text=f"Before {number}")
    clock = stage.bot.engine.clock
    stage.bot.engine.clock = lambda: clock() - timedelta(minutes=10)
    assert "Sent to" in await heron.do("mail", to="Kestrel", text="After the step")
    assert "After the step" in kestrel.news()
    assert "After the step" in await stage.mirror()


async def test_a_database_that_can_only_be_read_is_refused_at_the_start(tmp_path):
    path = tmp_path / "spymaster.db"
    database = Database(path)
    await database.open()
    await database.close()
    database = Database(path)

    # Permissions do not bind root, so the connection is made as SQLite makes it without them.
    def read_only(*_):
        return sqlite3.connect(f"{path.as_uri()}?mode=ro", uri=True, check_same_thread=False)

    event.listen(database._writes, "do_connect", read_only)
    with pytest.raises(StoreError, match="cannot be written"):
        await database.open()
    await database.close()


async def test_only_the_writers_thread_checkpoints(tmp_path):
    database, threads = Database(tmp_path / "spymaster.db"), {}

    def note(_connection, _cursor, statement, *_):
        threads[statement] = threading.get_ident()

    for engine in (database._writes, database._reads.sync_engine):
        event.listen(engine, "before_cursor_execute", note)
    await database.open()
    assert await database.shred()
    await database.close()
    assert threads["PRAGMA wal_checkpoint(TRUNCATE)"] == threads["BEGIN IMMEDIATE"]
    with closing(sqlite3.connect(database.path)) as connection:
        assert connection.execute("PRAGMA user_version").fetchone() == (0,)


async def test_an_unlisted_400_is_set_aside_and_reported(stage, trio, block):
    heron, kestrel, _ = trio
    block(kestrel.dms, status=400, code=50046, times=1)
    await heron.do("mail", to="Kestrel", text="Poisoned")
    await heron.do("mail", to="Kestrel", text="Behind it")
    assert "Behind it" in kestrel.news()
    assert "A message was refused" in await stage.mirror()
    assert "Poisoned" in await kestrel.do("inbox")


async def test_a_queue_that_stalls_is_reported_once(stage, trio, block):
    block(trio[1].dms, status=503, code=0)
    await trio[0].do("mail", to="Kestrel", text="Held up")
    await stage.wait(minutes=9)
    assert "Delayed messages" not in await stage.mirror()
    await stage.wait(minutes=60)
    assert (await stage.mirror()).count("Delayed messages") == 1


async def test_a_stalled_mirror_is_reported_by_dm_or_else_at_the_table(stage, trio, block):
    block(stage.gm_channel, status=503, code=0)
    block(stage.gm.dms)
    await trio[0].do("mail", to="Kestrel", text="Held up")
    await stage.wait(minutes=16)
    assert "I cannot reach you" in stage.gm.reads(stage.table)
    assert "not been able to post the copies" in await stage.gm.do("inbox")
