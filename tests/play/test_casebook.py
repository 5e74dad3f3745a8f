"""The casebook: what one agent knows, and nothing more."""

import pytest

from bot.history import index
from bot.rules.features.casebook import entries
from bot.rules.kernel.game import Cause
from tests import stored


@pytest.fixture(params=["fresh", "indexed"])
async def talk(request, stage, trio):
    heron, kestrel, owl = trio
    await heron.do("mail", to="Kestrel", text="The courier takes the night ferry")
    await kestrel.do("mail", to="Heron", text="Which ferry?")
    await owl.do("mail", to="Kestrel", text="Heron lies about the ferry")
    await stage.gm.do("handout create", title="Timetable", text="Ferry at nine")
    await stage.gm.do("handout give", title="Timetable", to="Owl")
    await owl.do("handout drop", title="Timetable", passphrase="blue door")
    await heron.do("handout collect", passphrase="blue door")
    await heron.do("note", text="Ask the ferry's purser about Owl")
    if request.param == "indexed":
        await index.catch_up(stage.bot.engine, next(iter(stage.bot.directory)).id)
    return trio


async def learn(stage, codename, *clue):
    def action(game):
        entries.learn(game, game.find_agent(codename), *clue)

    await stage.bot.engine.act(
        next(iter(stage.bot.directory)).id, Cause("Clue", user_id=stage.gm.id), action
    )


async def test_one_search_covers_mail_handouts_clues_and_notes(stage, talk):
    heron, kestrel, _ = talk
    await learn(stage, "Heron", "The ticket", "A ferry ticket, torn", "A coat pocket")
    await heron.do("casebook", search="FERRY")
    found = await heron.all_pages()
    for known in ("night ferry", "Which ferry?", "Ferry at nine", "purser", "torn", "coat pocket"):
        assert known in found
    assert "Heron lies" not in found
    assert "night ferry" in await heron.do("casebook", search="ferry courier")
    theirs = await kestrel.do("casebook", search="ferry")
    assert "Heron lies" in theirs and "purser" not in theirs and "torn" not in theirs


async def test_conversations_are_by_person(stage, talk):
    kestrel = talk[1]
    await kestrel.do("casebook")
    people = await kestrel.press("People")
    assert people.index("Owl") < people.index("Which ferry?")
    thread = await kestrel.press("Read", beside="Which ferry?")
    assert "night ferry" in thread and "Which ferry?" in thread and "Heron lies" not in thread
    assert "You write as **Kestrel**" in await kestrel.press("Write")


async def test_a_handout_says_where_it_came_from_as_its_holder_knows_it(stage, talk):
    heron, _, owl = talk
    for person in (heron, owl):
        await person.do("casebook")
    assert "From the GM" in await owl.press("Clues")
    clues = await heron.press("Clues")
    assert "From a dead drop" in clues and "Owl" not in clues


async def test_the_board_is_drawn_only_when_asked_for_and_from_what_they_know(stage, talk):
    heron = talk[0]
    await learn(stage, "Heron", "The ticket", "Sold to Kestrel", "A coat pocket", ["Ostend"])
    assert "📎" not in await heron.do("casebook")
    await heron.press("Board")
    (picture,) = heron.last.response.message.attachments
    for tie in ("The ticket to Ostend", "The ticket to Kestrel", "A dead drop to Timetable"):
        assert tie in picture.description
    assert "Owl to" not in picture.description
    await talk[2].do("casebook")
    await talk[2].press("Board")
    assert "Owl to Kestrel" in talk[2].last.response.message.attachments[0].description


async def test_a_note_is_silent_for_the_gm_alone_and_out_of_the_debrief(stage, talk):
    heron, kestrel, _ = talk
    await stage.mirror()
    stage.gm.pings()
    await heron.do("note", text="Xyzzy")
    assert "Xyzzy" in await stage.mirror() and stage.gm.pings() == []
    assert "Xyzzy" in await stage.gm.do("casebook", search="xyzzy", acting_as="Heron")
    assert "Xyzzy" not in kestrel.reads()
    assert "GM can" in await kestrel.do("casebook", acting_as="Heron")
    await stage.gm.do("campaign end")
    await stage.gm.press("Confirm")
    await stage.gm.do("campaign debrief")
    page = b"".join(data for _, data in await stored.downloads(stage.gm))
    assert b"night ferry" in page and b"Xyzzy" not in page


async def test_a_note_can_be_deleted_and_undo_passes_over_it(stage, talk):
    heron = talk[0]
    await heron.do("mail", to="Owl", text="A regretted word")
    await heron.do("note", text="A kept word")
    await stage.gm.do("gm undo")
    await stage.gm.press("Confirm")
    found = await heron.do("casebook", search="word")
    assert "A kept word" in found and "A regretted word" not in found
    await heron.press("Delete")
    assert "A kept word" not in await heron.do("casebook", search="word")


async def test_a_substitute_gets_the_mail_but_not_the_notes_or_talk_with_the_gm(stage, talk):
    await talk[0].do("mail", to="GM", text="I miss the ferry scene, for I am ill")
    heir = stage.person("heir")
    await stage.wait(minutes=1)
    await stage.gm.do("gm substitute", agent="Heron", person=heir.member)
    await heir.press("Join")
    await heir.press("I agree")
    found = await heir.do("casebook", search="ferry") + await heir.do("casebook")
    assert "night ferry" in found and "purser" not in found and "I am ill" not in found


async def test_a_long_press_keeps_a_mail_whose_words_go_with_their_author(stage, talk):
    heron, kestrel, _ = talk
    await heron.do("mail", to="Kestrel", text="Plugh")
    await kestrel.long_press("Note", kestrel.find("Plugh"))
    await kestrel.do("casebook")
    assert "Plugh" in await kestrel.press("Notes")
    await heron.do("campaign forget")
    await heron.press("Confirm")
    await stage.mirror()
    assert b"Plugh" not in stored.every_byte(stage) and b"purser" not in stored.every_byte(stage)


async def test_a_long_press_keeps_anyones_post_and_replies_only_to_mail(stage, talk):
    heron, kestrel, owl = talk
    await owl.member.send(stage.table, "I was in Vienna")
    post = heron.find("I was in Vienna")
    await heron.long_press("Note", post)
    assert "I was in Vienna" in await heron.do("casebook", search="vienna")
    assert "has none" in await heron.long_press("Reply", post)
    assert "> Which ferry?" in await heron.long_press("Reply", heron.messages(heron.dms)[1])
    await heron.fill(text="The late one")
    assert "The late one" in kestrel.news()
    assert "not in" in await stage.person("stranger").long_press("Note", post)


async def test_an_export_carries_the_casebook(stage, talk):
    await stage.gm.do("campaign export")
    (export,) = await stored.downloads(stage.gm)
    await stage.gm.do("campaign end")
    await stage.gm.press("Confirm")
    await stage.gm.do("campaign import", file=export)
    assert "purser" in (found := await talk[0].do("casebook", search="ferry")) and "night" in found
