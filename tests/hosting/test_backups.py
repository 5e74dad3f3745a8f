"""The bot's own backups, and a database that goes missing."""

import shutil
import sqlite3
from contextlib import closing
from types import SimpleNamespace

import pytest

from bot import hosting
from bot.config import Config, HostingError
from bot.post import alerts
from bot.store import backup
from bot.store.errors import StoreError
from tests.releases import server
from tests.stored import every_byte, rows


def backups(stage):
    return stage.bot.database.backups.all()


def query(path, sql):
    with closing(sqlite3.connect(path)) as store:
        return store.execute(sql).fetchall()


def mails(path):
    return query(path, "SELECT count(*) FROM entity WHERE kind = 'mail'")[0][0]


def lose(database):
    for each in database.parent.glob(f"{database.name}*"):
        each.unlink()


@pytest.fixture
def told_the_host(monkeypatch):
    """The stand-in's tests show that these reach the application's owner."""

    async def send(_client, user_id, text):
        told.extend([] if user_id else [text])
        return True

    told = []
    monkeypatch.setattr(alerts, "send", send)
    return told


async def test_it_keeps_the_last_seven_days(stage):
    (heron,) = await stage.campaign("danger", "Heron")
    assert len(backups(stage)) == 1
    for _ in range(9):
        await heron.do("mail", to="GM", text="Daily report")
        await stage.wait(hours=24)
    assert [mails(each) for each in backups(stage)] == [9, 8, 7, 6, 5, 4, 3]
    assert {each.stat().st_mode & 0o777 for each in backups(stage)} == {0o600}
    await stage.restart()
    assert mails(backups(stage)[-1]) == 3


async def test_the_file_alone_is_whole_soon_after_play_stops(stage, tmp_path):
    (heron,) = await stage.campaign("danger", "Heron")
    await heron.do("mail", to="GM", text="Last words")
    await stage.wait(seconds=20)
    assert mails(shutil.copy(stage.database, tmp_path / "copy.db")) == 1


@pytest.mark.parametrize("how", ["deleted", "emptied"])
async def test_a_lost_database_stops_the_start_and_spares_the_backups(stage, tmp_path, how):
    await stage.campaign("danger", "Heron")
    config, (kept,), own = Config("", stage.database), backups(stage), tmp_path / "own"
    own.mkdir()
    hosting.back_up(config, own)
    async with stage.downtime():
        lose(stage.database)
        if how == "emptied":
            stage.database.touch()
        with pytest.raises(StoreError, match=f'spymaster restore "{kept}"'):
            await hosting.make_ready(stage.database)
        await hosting.make_ready(empty := tmp_path / "elsewhere" / "spymaster.db")
        with pytest.raises(StoreError, match="spymaster restore"):
            hosting.back_up(Config("", empty), own, keep=1)
        assert [query(e, "SELECT count(*) FROM campaign") for e in own.iterdir()] == [[(1,)]]
        hosting.restore(config, kept)
    assert "gone back in time" in stage.gm.reads(stage.table)


async def test_deleting_the_last_campaign_is_no_loss_and_outlasts_a_restore(stage):
    await stage.campaign("danger", "Heron")
    for command in ("campaign end", "campaign delete"):
        await stage.gm.do(command)
        await stage.gm.press("Confirm")
    await stage.restart()
    async with stage.downtime():
        hosting.restore(Config("", stage.database), backups(stage)[-1])
    assert rows(stage, "SELECT count(*) FROM journal") == [(0,)]


async def test_a_database_that_is_deleted_in_play_is_saved(stage, told_the_host):
    heron, kestrel = await stage.campaign("danger", "Heron", "Kestrel")
    await heron.do("mail", to="Kestrel", text="Before")
    lose(stage.database)
    assert "Sent to Kestrel" in await heron.do("mail", to="Kestrel", text="After")
    assert ["was deleted" in each for each in told_the_host] == [True]
    await stage.restart()
    inbox = await kestrel.do("inbox")
    assert "Before" in inbox and "After" in inbox


async def test_the_host_hears_of_a_failed_backup_and_of_a_short_disk(
    stage, told_the_host, monkeypatch
):
    await stage.campaign("danger", "Heron")
    kept = backups(stage)
    with monkeypatch.context() as patch:
        patch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=9 * 2**20))
        await stage.wait(hours=27)
    assert sum("backup failed" in each for each in told_the_host) == 1
    assert sum("9 MiB left" in each for each in told_the_host) == 2  # 24 hours apart
    assert backups(stage) == kept
    await stage.wait(hours=1)
    assert len(backups(stage)) == 2


async def test_an_upgrade_is_backed_up_first(tmp_path):
    path = tmp_path / "spymaster.db"
    path.write_bytes(server.stored("2", "danger", "spymaster.db"))
    await hosting.make_ready(path, tmp_path / "elsewhere")
    (kept,) = backup.Backups(path, tmp_path / "elsewhere").all()
    revision = "SELECT version_num FROM alembic_version"
    assert query(kept, revision) == [("0003",)] != query(path, revision)


@pytest.mark.parametrize("is_folder_lost", [False, True])
async def test_an_erasing_outlasts_a_restore(stage, is_folder_lost):
    heron, kestrel = await stage.campaign("danger", "Heron", "Kestrel")
    await heron.do("mail", to="Kestrel", text="Xyzzy")
    await stage.wait(hours=24)
    await heron.do("campaign forget")
    await heron.press("Confirm")
    async with stage.downtime():
        if is_folder_lost:
            lose(stage.database)
        hosting.restore(Config("", stage.database), backups(stage)[0])
        for replaced in stage.database.parent.glob("*.before-*"):
            replaced.unlink()
    assert "Xyzzy" not in await kestrel.do("inbox") + kestrel.reads()
    assert b"Xyzzy" not in every_byte(stage) and str(heron.id).encode() not in every_byte(stage)

    await heron.do("campaign join", codename="Wren")
    await heron.press("I agree")
    await stage.restart()
    assert "Sent to Kestrel" in await heron.do("mail", to="Kestrel", text="Back by choice")


def test_quotation_marks_around_a_windows_path_are_named(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("DATABASE_PATH", raising=False)
    (tmp_path / ".env").write_text('DATABASE_PATH="C:\\new\\test.db"\n')
    with pytest.raises(HostingError, match="quotation marks around DATABASE_PATH"):
        Config.load()
    (tmp_path / ".env").write_text("DATABASE_PATH=C:\\new\\test.db\nBACKUP_PATH=kept\n")
    assert Config.load().database.name.endswith("test.db")
    assert Config.load().backups == tmp_path / "kept"
