import asyncio
import hashlib
import json
import random
import re
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

import pytest

from bot.cli import main
from bot.history import archive
from bot.store import backup
from tests import exports, stored
from tests.danger import playing


async def end(stage):
    await stage.gm.do("campaign end")
    await stage.gm.press("Confirm")


async def export(person):
    await person.do("campaign export")
    return await stored.downloads(person)


def edited(data, change):
    record = json.loads(ZipFile(BytesIO(data)).read("campaign.json"))
    change(record)
    result = BytesIO()
    with ZipFile(result, "w", ZIP_DEFLATED) as zipped:
        zipped.writestr("campaign.json", json.dumps(record))
    return result.getvalue()


@pytest.fixture
def shell(tmp_path, capsys):
    async def run(*arguments, export=None):
        if export:
            (tmp_path / "export.zip").write_bytes(export)
            arguments += (str(tmp_path / "export.zip"),)
        status = await asyncio.to_thread(main, arguments)
        return status, "".join(capsys.readouterr())

    return run


@pytest.fixture
async def abroad(stage):
    """The GM of another server, which everyone has joined."""
    guild = stage.env.create_guild("Abroad")
    guild.create_text_channel("table")
    for person in list(stage.people.values()):
        guild.add_member(person.user)
    return stage.person("new-gm", guild, manage_guild=True)


async def test_the_seed_is_sealed_revealed_and_checked(stage, trio, shell):
    heron = trio[0]
    (published,) = re.findall("[0-9a-f]{64}", heron.reads(stage.table))
    await heron.do("roll", dice="3d6")
    await stage.gm.do("roll", dice="2d20", label="Hidden plot", secret=True)
    assert "only the GM" in await heron.do("campaign export")
    ((_, during),) = await export(stage.gm)
    status, output = await shell("verify", export=during)
    assert (status, "5 rolls cannot be checked" in output) == (2, True)

    await end(stage)
    seed = re.findall("[0-9a-f]{64}", heron.reads(stage.table))[-1]
    assert hashlib.sha256(seed.encode()).hexdigest() == published
    assert seed.encode() not in ZipFile(BytesIO(during)).read("campaign.json")
    assert (await shell("verify", "--seed", seed, export=during))[0] == 0
    ((_, dice),) = await export(heron)
    assert b"Hidden plot" not in ZipFile(BytesIO(dice)).read("campaign.json")
    status, output = await shell("verify", export=dice)
    assert status == 0
    assert published in output
    assert "Checked 5 rolls: 0 problems" in output

    def throws(record, which):
        return [entry["dice"] for entry in record["journal"] if entry["dice"]][which]

    def alter(record):
        throws(record, 0)[1][2] = throws(record, 0)[1][2] % 6 + 1

    for change, named in (
        (alter, r"Roll 1 \(entry \d+\) was altered"),
        (lambda record: throws(record, 0).pop(0), "Roll 0 was dropped"),
        (lambda record: throws(record, 1).clear(), "Rolls 3 to 4 were dropped"),
        (lambda record: record["seals"][0].update(seed="ab"), "does not have the published hash"),
    ):
        status, output = await shell("verify", export=edited(dice, change))
        assert status == 1
        assert re.search(named, output)


async def test_an_import_plays_on_with_its_files_wagers_and_time(stage, agents, abroad):
    heron, kestrel, _ = agents
    await heron.do("mail", to="Kestrel", text="The map", attachment=("a.png", b"pixels"))
    await heron.do("spy attack", kind="confuse", target="Kestrel", number=9)
    await stage.wait(hours=40)
    (file,) = await export(stage.gm)
    await end(stage)
    await stage.gm.do("campaign delete")
    await stage.gm.press("Confirm")
    await stage.wait(hours=100)

    assert "Manage Server" in await heron.do("campaign import", file=file)
    assert "is imported" in await abroad.do("campaign import", file=file)
    await stage.restart()
    assert "This campaign has moved" in kestrel.news()
    await kestrel.do_in(kestrel.dms, "inbox")
    assert await kestrel.find("The map").attachments[0].read() == b"pixels"
    await stage.wait(hours=7)
    await kestrel.press("9")
    assert "Margin 0" in abroad.reads()


async def test_an_import_posts_nothing_in_the_server_that_it_left(stage, abroad):
    heron, _ = await playing.mission(stage, "Heron", "Owl")
    await playing.event(stage, heron, 6, text="I cut the wire.")
    (file,) = await export(stage.gm)
    await end(stage)
    left_behind = stage.gm.reads(stage.table)
    await abroad.do("campaign import", file=file)
    await playing.let_stand(stage)
    assert stage.gm.reads(stage.table) == left_behind
    assert "I cut the wire." in abroad.reads(abroad.member.guild.channels["table"])


async def test_players_who_have_not_arrived_are_not_written_to(stage, trio):
    (file,) = await export(stage.gm)
    guild = stage.env.create_guild("Empty")
    guild.create_text_channel("table")
    new_gm = stage.person("new-gm", guild, manage_guild=True)
    assert "Heron, Kestrel and Owl are not in this server" in await new_gm.do(
        "campaign import", file=file
    )
    assert "no longer in play" in await new_gm.do("mail", to="Heron", text="Hello")
    assert trio[0].news() == ""


async def test_a_large_export_comes_in_parts_that_import_in_any_order(stage, trio, abroad):
    noise = [random.Random(number).randbytes(9 * 2**20) for number in range(3)]
    for data in noise:
        await trio[0].do("mail", to="GM", attachment=("noise.bin", data))
    parts = await export(stage.gm)
    assert len(parts) == 3
    assert max(len(data) for _, data in parts) <= 10 * 2**20
    assert "part 1 and 2" in await abroad.do("campaign import", file=parts[2])
    await stage.restart()
    await abroad.do("campaign import", file=parts[0])
    assert "is imported" in await abroad.do("campaign import", file=parts[1])
    again = exports.unpack([data for _, data in await export(abroad)])
    assert sorted(again.files.values()) == sorted(noise)


async def test_bad_imports_change_nothing(stage, trio, abroad, monkeypatch):
    ((_, good),) = await export(stage.gm)
    for data, reason in (
        (b"PK not a zip", "not a Spymaster export"),
        (good[:-40], "not a Spymaster export"),
        (
            edited(good, lambda record: record.update(version=archive.VERSION + 1)),
            "newer Spymaster",
        ),
        (
            edited(good, lambda record: record["entities"]["agent"][0].pop("codename")),
            "damaged Agent",
        ),
        (
            edited(good, lambda record: record["entities"].update(odd=[{"id": "a"}])),
            "do not expect",
        ),
        (edited(good, lambda record: record["journal"].pop(1)), "gap"),
    ):
        assert reason in await abroad.do("campaign import", file=("a.zip", data))
    monkeypatch.setattr(archive, "LARGEST_RECORD", 1000)
    assert "more than I take" in await abroad.do("campaign import", file=("a.zip", good))
    assert list(abroad.member.guild.channels) == ["table"]
    assert len(list(stage.bot.directory)) == 1


async def test_a_backup_of_a_running_bot_restores(stage, trio, shell, tmp_path, monkeypatch):
    monkeypatch.setenv("DATABASE_PATH", str(stage.database))
    saved = tmp_path / "saved.db"
    await stage.gm.do("gm set", agent="Heron", field="cash", value="111")
    assert (await shell("backup", str(saved)))[0] == 0
    assert saved.stat().st_mode & 0o777 == 0o600
    assert "cannot be created" in (await shell("backup", str(saved)))[1]
    await stage.gm.do("gm set", agent="Heron", field="cash", value="222")
    async with stage.downtime():
        assert "cannot be copied" in (await shell("restore", export=b"rubbish" * 99))[1]
        assert (await shell("restore", str(saved)))[0] == 0
    assert "$111" in await stage.gm.do("sheet", agent="Heron")
    (replaced,) = tmp_path.glob("spymaster.db.before-*[0-9]")
    backup.copy(replaced, tmp_path / "still-sound.db")


@pytest.mark.parametrize("asked_by", ["player", "former player", "gm"])
async def test_forgetting_erases_text_files_and_identity_and_play_goes_on(stage, agents, asked_by):
    heron, kestrel, owl = agents
    secrets = [
        "xyzzy",
        "My *real* address\nis Elm_Street",
        "plugh " * 900 + "fin",
        "edited away",
        "first draft",
    ]
    await heron.do("mail", to="Kestrel", text=secrets[0], attachment=("me.png", b"portrait bytes"))
    await heron.do("mail", to="Owl")
    await heron.fill(text=secrets[1])
    await heron.do("mail", to="Owl, Kestrel", text=secrets[2])
    await heron.user.edit(await heron.user.send_dm(secrets[4]), secrets[3])
    await heron.do("roll", dice="1d6", label="My own label", save_as="frobnicate", secret=True)
    await kestrel.do("mail", to="Heron", text="Kestrel's own words")
    await kestrel.do("spy attack", kind="confuse", target="Heron", number=9)
    if asked_by == "former player":
        await heron.do("campaign leave")
        await heron.press("Leave")
    assert "Only this campaign's GM" in await owl.do("campaign forget", agent="Heron")
    asker, options = (stage.gm, {"agent": "Heron"}) if asked_by == "gm" else (heron, {})
    await asker.do_in(asker.dms, "campaign forget", **options)
    assert "erased" in await asker.press("Confirm")

    mirror = await stage.mirror()
    everywhere = mirror + kestrel.reads() + owl.reads()
    assert "📎" not in everywhere
    for trace in (
        "xyzzy",
        "My address",
        "Elm",
        "plugh",
        "edited away",
        "first draft",
        "own label",
        "frobnicate",
        "portrait",
        str(heron.id),
    ):
        assert trace not in everywhere
        assert trace.encode() not in stored.every_byte(stage), trace
    assert stored.rows(stage, "SELECT * FROM person WHERE user_id = ?", heron.id) == []
    assert stored.rows(stage, "SELECT * FROM journal WHERE user_id = ?", heron.id) == []
    assert "Kestrel's own words" in mirror

    await stage.restart()
    assert "not in Cold Harbour" in await heron.do("sheet")
    if asked_by != "former player":
        await stage.gm.press("9")
        await stage.wait(hours=48)
    assert "Margin" in await stage.mirror()


async def test_deleting_a_campaign_leaves_nothing_and_spares_others(stage, trio, second_campaign):
    heron = trio[0]
    await heron.do("mail", to="Owl", text="Burn this", attachment=("a.txt", b"and this"))
    assert "End the campaign first" in await stage.gm.do("campaign delete")
    await end(stage)
    assert "gm-cold-harbour" in stage.guild.channels
    await stage.gm.do("campaign delete")
    await stage.gm.press("Confirm")
    for trace in (b"Burn this", b"and this", b"Cold Harbour"):
        assert trace not in stored.every_byte(stage)
    assert "gm-cold-harbour" not in stage.guild.channels
    assert "no longer does anything" in await trio[2].press("Reply")
    await heron.user.send_dm("Still here")
    await stage.wait(seconds=5)
    assert "Still here" in second_campaign.reads()


async def test_a_scheduled_backup_keeps_the_last_few(stage, shell, tmp_path, monkeypatch):
    monkeypatch.setenv("DATABASE_PATH", str(stage.database))
    folder = tmp_path / "backups"
    assert "a folder that exists" in (await shell("backup", str(folder), "--keep", "2"))[1]
    folder.mkdir()
    older = [f"spymaster-2001010{day}-120000.db" for day in (1, 2, 3)]
    for name in (*older, "spymaster-before-the-finale.db"):
        (folder / name).touch()
    assert (await shell("backup", str(folder), "--keep", "0"))[0] == 1
    assert (await shell("backup", str(folder), "--keep", "2"))[0] == 0
    kept, new, named_by_hand = sorted(folder.iterdir())
    assert (kept.name, named_by_hand.name) == (older[2], "spymaster-before-the-finale.db")
    assert new.stat().st_size
