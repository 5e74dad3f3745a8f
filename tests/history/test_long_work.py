"""Exports, imports, pages and erasing that are long, cut short, or overtaken by play."""

import asyncio
import json
import re
import sqlite3
from contextlib import closing, suppress
from io import BytesIO, StringIO
from itertools import count
from random import Random
from unittest.mock import AsyncMock

import discord
import pytest
from hypothesis import given
from PIL import Image

from bot.engine.engine import Engine
from bot.history import jobs, json_stream, volumes
from bot.history.erasing import removal
from bot.history.jobs import Job
from bot.rules.features.mail import writing
from bot.rules.kernel.chance import fair_draw
from bot.rules.kernel.game import Cause
from bot.rules.kernel.mail import Mail
from bot.rules.kernel.notices import Notice
from bot.store.database import Database
from cogs import debrief
from cogs.kit import answering, long_work
from tests import stored
from tests.history.test_archive import ANY_JSON
from tests.releases import server


class Killed(Exception):
    pass


async def erased(path, user_id, kill_at=None):
    """The whole store afterwards. With `kill_at`, that commit never happens."""
    database, commits = Database(path), count(1)
    await database.open()
    engine, commit = Engine(database, discord.utils.utcnow, fair_draw), database.commit

    async def mortal(writes):
        if next(commits) == kill_at:
            raise Killed
        await commit(writes)

    database.commit = mortal
    await engine.load()
    with suppress(Killed):
        await removal.forget(engine, next(iter(engine.directory)).id, user_id)
    await database.close()
    with closing(sqlite3.connect(path)) as store:
        tables = ("entity", "journal", "file", "letter WHERE card != ''")
        return [sorted(store.execute(f"SELECT * FROM {each}")) for each in tables], next(commits)


@pytest.mark.long
@pytest.mark.parametrize("game", ["crosses", "clandestine"])
async def test_erasing_that_is_cut_short_anywhere_ends_the_same(tmp_path, monkeypatch, game):
    monkeypatch.setattr(jobs, "_MOST_WRITES", 25)
    release_1 = server.stored("1", game, "spymaster.db")
    (tmp_path / "whole.db").write_bytes(release_1)
    with closing(sqlite3.connect(tmp_path / "whole.db")) as store:
        ((ann,),) = store.execute(
            "SELECT body ->> 'user_id' FROM entity WHERE body ->> 'codename' = 'Heron'"
        )
    whole, commits = await erased(tmp_path / "whole.db", ann)
    assert commits > 6
    assert str(ann) not in str(whole)
    for moment in {2, 3, commits // 2, commits - 3, commits - 1}:
        (path := tmp_path / f"{moment}.db").write_bytes(release_1)
        assert (await erased(path, ann, kill_at=moment))[0] != whole
        assert (await erased(path, ann))[0] == whole, moment


async def test_play_goes_on_during_erasing_and_what_it_quotes_goes_too(stage, monkeypatch):
    heron, owl = await stage.campaign("danger", "Heron", "Owl")
    await heron.do("mail", to="Owl", text="xyzzy")
    engine, (listing,) = stage.bot.engine, stage.bot.directory
    commit, quoted = jobs.commit_slowly, []

    def quote(game):
        quoted.append(text := game.all(Mail)[0].text)
        game.tell_gms(Notice(text))
        writing.send(game, ["GM"], "Still playing")

    async def overtaken(*given):
        await engine.act(listing.id, Cause("Quoted", user_id=owl.id, signs=True), quote)
        await commit(*given)

    monkeypatch.setattr(jobs, "commit_slowly", overtaken)
    await heron.do("campaign forget")
    await heron.press("Confirm")
    assert "xyzzy" in quoted[0]
    mirror = await stage.mirror()
    assert "Still playing" in mirror
    assert "xyzzy" not in mirror
    assert b"xyzzy" not in stored.every_byte(stage)


async def test_a_restart_finishes_an_erasing_and_owns_up_to_the_rest(stage):
    heron, _ = await stage.campaign("danger", "Heron", "Owl")
    await heron.do("mail", to="Owl", text="xyzzy")
    (listing,) = stage.bot.directory
    cut_short = [
        Job("/campaign forget", listing.id, heron.id),
        Job("/campaign export", listing.id, stage.gm.id),
        Job("/campaign import", "half", stage.gm.id),
    ]
    await stage.bot.database.commit([job.beginning for job in cut_short])
    async with stage.downtime():
        with stored.connected(stage) as store, store:
            store.execute("INSERT INTO entity VALUES ('half', 1, 'mail', 'a', 'plugh')")
    await stage.wait(seconds=5)
    told = stage.gm.reads(stage.gm.dms)
    assert "`/campaign export` for Cold Harbour. Please run it again" in told
    assert "`/campaign import`. Please run it again" in told
    assert stored.rows(stage, "SELECT * FROM job") == []
    assert not re.search(b"xyzzy|plugh", stored.every_byte(stage))


async def test_an_answer_that_is_cut_short_on_its_way_up_is_owned_up_to(stage, monkeypatch):
    await stage.campaign("danger", "Heron")
    show, noted = answering.show, []

    async def failing(*arguments, **options):
        noted.extend(stored.rows(stage, "SELECT command FROM job"))  # as a restart would find it
        await show(*arguments, **options)
        raise ConnectionResetError

    await stage.gm.do("campaign export")
    assert not stored.rows(stage, "SELECT * FROM job")
    assert "run it again" not in stage.gm.reads(stage.gm.dms)
    monkeypatch.setattr(answering, "show", failing)
    await stage.gm.do("campaign export")
    assert noted == [("/campaign export",)]
    assert "my answer to `/campaign export`. Please run it again" in stage.gm.reads(stage.gm.dms)
    assert not stored.rows(stage, "SELECT * FROM job")


async def test_publish_pressed_twice_publishes_once(stage):
    await stage.campaign("danger", "Heron")
    await stage.gm.do("campaign end")
    await stage.gm.press("Confirm")
    screens = []
    for _ in range(2):
        await stage.gm.do("campaign debrief", draft=False)
        screens.append(stage.gm.find("[Publish]"))
    assert "on its way" in await stage.gm.press("Publish", screens[0])
    assert "has been published" in await stage.gm.press("Publish", screens[1])
    assert stage.gm.reads(stage.table).count("declassified") == 1
    await stage.gm.do("campaign debrief", draft=False)
    await stage.gm.press("Publish")
    assert stage.gm.reads(stage.table).count("declassified") == 2


async def test_slow_work_shows_its_progress_until_it_is_over(monkeypatch):
    monkeypatch.setattr(answering, "_PATIENCE_SECONDS", 0.001)
    monkeypatch.setattr(answering, "_PROGRESS_SECONDS", 0.001)
    monkeypatch.setattr(answering, "_respond", AsyncMock())
    shown = asyncio.Queue()
    interaction = AsyncMock(extras={}, edit_original_response=lambda content: shown.put(content))

    async def work():
        seen = []
        for _ in long_work.progress_of(interaction).through("Packing", "ab", 2):
            seen.append(await shown.get())
        return Notice(", ".join(seen))

    await answering.answer(interaction, work())
    interaction.response.defer.assert_awaited_once_with(ephemeral=True, thinking=True)
    assert answering._respond.call_args.args[1].text == "⏳ Packing: 0%, ⏳ Packing: 50%"


async def test_a_long_debrief_is_edited_first_and_comes_in_chapters_and_parts(stage, monkeypatch):
    monkeypatch.setattr(debrief, "LONG", 5)
    monkeypatch.setattr(volumes, "VOLUME_BYTES", 500_000)
    heron, _ = await stage.campaign("crosses", "Heron", "Owl")
    for week in range(2):
        photo = BytesIO()
        Image.frombytes("RGB", (1000, 1000), Random(week).randbytes(3_000_000)).save(photo, "PNG")
        await heron.do(
            "mail", to="Owl", text=f"News {week}", attachment=("a.png", photo.getvalue())
        )
        await stage.wait(hours=24 * 7)
    await stage.gm.do("campaign end")
    await stage.gm.press("Confirm")
    assert "[Draw a draft] [Edit] [Publish]" in await stage.gm.do("campaign debrief")
    assert await stored.downloads(stage.gm) == []
    await stage.gm.press("Publish")
    files = [file for message in heron.messages(stage.table) for file in message.attachments]
    assert files[-1].filename == f"cold-harbour-debrief-part-{len(files)}-of-{len(files)}.html"
    pages = [(await file.read()).decode() for file in files]
    assert [sum(f"News {week}" in page for page in pages) for week in range(2)] == [1, 1]
    assert "".join(pages).count("data:image/webp") == 2
    assert len(set(re.findall("<h2>The week of [^<]+", "".join(pages)))) >= 2


async def test_a_debriefs_chapters_are_the_missions_where_a_game_has_them(stage):
    await stage.campaign("spycraft", "Heron")
    for moment in ("start", "end", "start"):
        await stage.gm.do("control session", moment=moment)
    await stage.gm.do("campaign end")
    await stage.gm.press("Confirm")
    await stage.gm.do("campaign debrief")
    ((_, page),) = await stored.downloads(stage.gm)
    assert re.findall("<h2>(Session.*)</h2>", page.decode()) == ["Session 1", "Session 2"]


@given(ANY_JSON, ANY_JSON)
def test_json_reads_the_same_wherever_a_chunk_ends(one, other):
    text = json.dumps({"a": [one, other, 123456], "b": one}, indent=1)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(json_stream, "_CHUNK", 3)
        stream = json_stream.JsonStream(StringIO(text))
        keys = stream.keys()
        assert next(keys) == "a"
        assert list(map(json.loads, stream.elements())) == [one, other, 123456]
        assert (next(keys), json.loads(stream.value()), list(keys)) == ("b", one, [])
