"""A message keeps the readers that it had. Heron and Kestrel are in the room, and Owl is not."""

import pytest

from tests import rooms, stored

SCENE = "Heron: Notice check"


@pytest.fixture
async def crew(stage):
    return await stage.campaign("spycraft", "Heron", "Kestrel", "Owl")


@pytest.fixture
async def backroom(stage, crew):
    return rooms.thread(stage, "backroom", *crew[:2])


async def check(stage, player, room):
    stage.load_dice(9)
    await player.do_in(room, "spycraft check", skill="Notice", dc=15)


async def dossier(player):
    await player.do_in(player.dms, "campaign dossier", format="text")
    ((_, data),) = await stored.downloads(player)
    return data.decode()


async def move_abroad(stage):
    await stage.gm.do("campaign export")
    (export,) = await stored.downloads(stage.gm)
    await stage.gm.do("campaign end")
    await stage.gm.press("Confirm")
    abroad = stage.env.create_guild("Abroad")
    table = abroad.create_text_channel("table")
    for person in list(stage.people.values()):
        abroad.add_member(person.user)
    new_gm = stage.person("new-gm", abroad, manage_guild=True)
    assert "is imported" in await new_gm.do("campaign import", file=export)
    await stage.wait(seconds=5)
    return new_gm, table


async def test_a_deleted_rooms_card_goes_on_by_dm_for_those_who_were_in_it(stage, crew, backroom):
    heron, kestrel, owl = crew
    await check(stage, heron, backroom)
    await rooms.delete(stage, backroom)
    for insider in (heron, kestrel):
        assert insider.reads(insider.dms).count(SCENE) == 1
    mirror = await stage.mirror()
    assert mirror.count("A private room is gone") == 1
    assert "(Heron and Kestrel)" in mirror
    await heron.press("Accept")
    assert "[Accept]" not in kestrel.reads(kestrel.dms)
    assert SCENE not in owl.reads() + await dossier(owl) + await owl.do("inbox")
    assert SCENE in await dossier(kestrel)


async def test_a_deleted_open_rooms_card_goes_to_the_table(stage, crew):
    lobby = rooms.thread(stage, "lobby")
    await check(stage, crew[0], lobby)
    await rooms.delete(stage, lobby)
    assert SCENE in crew[2].reads(stage.table)
    assert "A private room is gone" not in await stage.mirror()


async def test_one_failed_send_in_an_archived_thread_is_retried_there(stage, crew, backroom, block):
    block(backroom, status=503, code=0, times=1)
    await check(stage, crew[0], backroom)
    await rooms.archive(stage, backroom)
    await stage.wait(seconds=10)
    assert SCENE in crew[1].reads(backroom)
    assert SCENE not in crew[2].reads()


async def test_a_room_that_shuts_the_bot_out_can_be_given_up(stage, crew, backroom, block):
    block(backroom, status=403, code=50001)
    await check(stage, crew[0], backroom)
    assert "I cannot post in" in await stage.mirror()
    await stage.gm.press("Send by DM")
    assert SCENE in crew[1].reads(crew[1].dms)
    assert SCENE not in crew[2].reads()


async def test_someone_let_in_later_gets_nothing_that_was_written_before(
    stage, crew, backroom, block
):
    heron, _, owl = crew
    block(backroom, status=503, code=0)
    await check(stage, heron, backroom)
    stage.env.backend.add_thread_member(backroom.id, owl.id)
    await stage.wait(minutes=1)
    assert SCENE not in await dossier(owl)


@pytest.mark.parametrize("when", ["during", "after"])
async def test_an_import_keeps_the_audience(stage, crew, backroom, when):
    heron, kestrel, owl = crew
    await check(stage, heron, backroom)
    if when == "after":
        await heron.press("Accept")
    _, table = await move_abroad(stage)
    assert (SCENE in kestrel.reads(kestrel.dms)) is (when == "during")
    await stage.wait(hours=1)
    assert all(SCENE not in (embed.title or "") for m in table.history() for embed in m.embeds)
    assert SCENE not in owl.reads(owl.dms) + await dossier(owl)
    assert SCENE in await dossier(kestrel)


async def test_a_dossier_has_the_tables_threads_and_an_earlier_table(stage, crew):
    heron, _, owl = crew
    await check(stage, heron, rooms.thread(stage, "lobby"))
    await heron.do("roll", dice="1d1", label="Before the move")
    await stage.gm.do_in(stage.guild.create_text_channel("annex"), "campaign table")
    view = await dossier(owl)
    assert SCENE in view and "Before the move" in view


async def test_a_private_tables_letters_do_not_follow_it_into_the_open(stage, crew, block):
    heron, kestrel, owl = crew
    den = rooms.private_channel(stage, "den", stage.gm, heron, kestrel)
    await stage.gm.do_in(den, "campaign table")
    block(den, status=503, code=0)
    await check(stage, heron, den)
    block.lift()
    await rooms.delete(stage, den)
    await stage.gm.do_in(stage.guild.create_text_channel("annex"), "campaign table")
    await stage.wait(minutes=1)
    assert SCENE in kestrel.reads(kestrel.dms)
    assert SCENE not in owl.reads() + await dossier(owl)


async def test_the_debrief_leaves_a_private_room_out_until_the_gm_says_otherwise(
    stage, crew, backroom
):
    await check(stage, crew[0], backroom)
    await crew[0].press("Accept")
    await stage.gm.do("campaign end")
    await stage.gm.press("Confirm")
    await stage.gm.do("campaign debrief")
    assert SCENE.encode() not in (await stored.downloads(stage.gm))[0][1]
    await stage.gm.press("Edit")
    await stage.gm.fill(left_out="campaign")
    assert SCENE.encode() in (await stored.downloads(stage.gm))[0][1]
