"""Forgetting one person costs nobody else a word."""

import sqlite3
from contextlib import closing

import pytest

from tests import rooms, stored
from tests.releases import server

PLAN = ("plan.png", b"the GM's plan of the harbour")


@pytest.fixture
async def trio(stage):
    """Of a game in which nobody is anonymous, so that a marker takes the place of their words."""
    return await stage.campaign("danger", "Heron", "Kestrel", "Owl")


async def forget(person):
    await person.do_in(person.dms, "campaign forget")
    return await person.press("Confirm")


async def test_only_their_own_words_and_files_go(stage, trio):
    heron, kestrel, owl = trio
    await owl.do("mail", to="Kestrel", text="Good morning, I have the documents.")
    await stage.gm.do("mail", to="Kestrel", text="Study this.", attachment=PLAN)
    await owl.do("mail", to="Kestrel", text=f"Good morning\nAsk <@{heron.id}>")
    await heron.do("mail", to="Kestrel", text="Good morning", attachment=PLAN)
    await heron.do("mail", to="Kestrel", text="play")
    await forget(heron)
    for view in (kestrel.reads(kestrel.dms), await stage.mirror()):
        assert "> Good morning, I have the documents." in view
        assert f"> Good morning\n> Ask <@{heron.id}>" in view
        assert view.count("> (erased)") == 2
        assert view.count("📎") == 1
    assert await kestrel.find("Study this.").attachments[0].read() == PLAN[1]
    assert "Press **Join** to play" in owl.reads(stage.table)


async def test_a_public_rolls_label_is_erased_where_it_stands(stage, trio):
    await trio[0].do("roll", dice="1d1", label="Xyzzy")
    await forget(trio[0])
    assert "🎲 (erased): 1d1" in trio[1].reads(stage.table)
    assert b"Xyzzy" not in stored.every_byte(stage)


async def test_a_published_debrief_that_quotes_them_is_taken_down(stage, trio):
    await trio[0].do("mail", to="Owl", text="Xyzzy")
    await stage.gm.do("campaign end")
    await stage.gm.press("Confirm")
    await stage.gm.do("campaign debrief")
    await stage.gm.press("Publish")
    assert trio[1].find("declassified").attachments
    await forget(trio[0])
    assert not trio[1].find("declassified").attachments
    assert b"Xyzzy" not in stored.every_byte(stage)


async def test_a_letter_that_still_waits_goes_out_erased(stage, trio, block):
    block(trio[1].dms, status=503, code=0)
    await trio[0].do("mail", to="Kestrel", text="Xyzzy")
    await forget(trio[0])
    block.lift()
    await stage.wait(minutes=5)
    assert trio[1].reads(trio[1].dms).count("> (erased)") == 1


async def test_a_message_out_of_reach_is_named_to_the_gm(stage, trio):
    lobby = rooms.thread(stage, "lobby")
    await trio[0].do_in(lobby, "roll", dice="1d1", label="Xyzzy")
    stage.env.inject_error(
        "*", f"/channels/{lobby.id}/messages/*", status=403, code=50001, times=None
    )
    await forget(trio[0])
    assert f"/{lobby.id}/{lobby.last_message.id}" in await stage.mirror()


async def test_another_reader_of_the_database_is_owned_up_to_and_waited_for(stage, trio):
    await trio[0].do("mail", to="Owl", text="Xyzzy")
    with closing(sqlite3.connect(stage.database, isolation_level=None)) as reader:
        reader.execute("BEGIN")
        reader.execute("SELECT count(*) FROM letter").fetchall()
        assert "not yet from the disk" in await forget(trio[0])
    assert b"Xyzzy" in stored.every_byte(stage)
    await stage.wait(seconds=31)
    assert b"Xyzzy" not in stored.every_byte(stage)


OWN_WORDS = {
    "crosses": ["third stair", "Who met the night ferry", "pilot carried it ashore"],
    "danger": ["Never takes the stairs", "dining car", "remember Lisbon."],
    "clandestine": ["Red or white", "thin blade", "twice threatened"],
    "topsecret": [],
    "spycraft": [],
}
OTHERS_WORDS = {
    "crosses": ["That stair is my secret", "No whispering"],
    "danger": ["Fights with an umbrella", "The Circus", "is the balcony"],
    "clandestine": ["Wine, and be quick", "Before he finds me", "cellar lamp"],
    "topsecret": ["Bluff the escort"],
    "spycraft": ["A quiet boat", "the docks"],
}


@pytest.mark.parametrize("game", OWN_WORDS)
async def test_what_release_1_stored_is_erased_at_no_bystanders_cost(game, tmp_path, luck):
    theirs = [*OWN_WORDS[game], "word in private", "Heron's portrait"]
    others = [*OTHERS_WORDS[game], "Good morning, I have the documents.", PLAN[1].decode()]
    async with server.upgraded("1", game, tmp_path) as stage:
        heron, kestrel = stage.people["ann"], stage.people["ben"]
        assert [words for words in theirs if words.encode() not in stored.every_byte(stage)] == []
        await forget(heron)
        everything, mirror = stored.every_byte(stage), await stage.mirror()
        assert [words for words in theirs if words.encode() in everything or words in mirror] == []
        assert [words for words in others if words.encode() not in everything] == []
        assert str(heron.id).encode() not in everything
        assert kestrel.reads(kestrel.dms).count("> (erased)") >= 2 * (game != "crosses")
        assert "Good morning, I have the documents." in mirror
        assert "Press **Join** or use" in kestrel.reads(stage.table)
        assert "Sent to" in await kestrel.do("mail", to="Juniper", text="Still there?")
        await stage.wait(hours=24 * 8)


@pytest.mark.parametrize("game", OWN_WORDS)
async def test_release_1s_random_play_survives_forgetting_everyone(game, tmp_path, luck):
    async with server.upgraded("1", f"{game}-random", tmp_path) as stage:
        for person in (stage.people["ann"], stage.people["ben"]):
            assert "It is erased" in await forget(person)
        await stage.wait(hours=24 * 8)
        assert "failed. Please settle it" not in await stage.mirror()
        assert "Agents" in await stage.gm.do("campaign agents")
