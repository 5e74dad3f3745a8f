"""A case under undo, erasing, export and blocks, and one that release 2 began."""

import pytest

from tests import stored
from tests.crosses.cases.test_play import case_of
from tests.crosses.playing import enlist
from tests.releases import server


@pytest.fixture
async def heron(stage, gm):
    await gm.press("Live")
    heron = await enlist(stage, "Heron", "hacker")
    await gm.do("handler case", seed="lasting")
    await gm.press("Begin the case")
    return heron


async def question(stage, person):
    """Ask the witness who talks for nothing, and return what they would say."""
    case = await case_of(stage)
    fact = next(each for each in case.facts if each.opens == "free")
    await person.do("spy ask", agent=case.parts[fact.holder].name, about=fact.subject)
    return fact.text


async def undo(gm, steps=1):
    await gm.do("gm undo", steps=steps)
    assert "Undid" in await gm.press("Confirm")


async def add_entry(gm, **answers):
    await gm.do("play")
    for label in ("The case", "Database", "Add"):
        await gm.press(label)
    return await gm.fill(**answers)


async def test_an_npcs_reply_and_an_edit_can_be_undone(stage, gm, heron):
    story = await question(stage, heron)
    assert story in heron.reads()
    await undo(gm)
    assert story not in heron.reads(heron.dms)
    await heron.do("play")
    await heron.press("The case")
    assert story not in await heron.press("My clues")
    await add_entry(gm, title="The tide table", text="High at six.")
    await undo(gm)
    assert "No record" in await heron.do("spy search", query="tide")


async def test_beginning_a_case_can_be_undone_and_done_again(stage, gm, heron):
    title = (await case_of(stage)).title
    while await case_of(stage):
        await undo(gm)
    await stage.wait(hours=4)
    assert "Please settle it" not in await stage.mirror()
    assert "not on a mission" in await heron.do("spy mission")
    await gm.do("play")
    assert title in await gm.press("The next case")
    await gm.press("Begin the case")
    assert await question(stage, heron) in heron.reads()


async def test_a_gm_who_wrote_in_a_case_is_erased_and_it_plays_on(stage, gm, heron):
    for number in range(3):
        await add_entry(
            gm,
            title=f"Zagreb {number}",
            text=f"Zagreb, {number} times.",
            keywords="times",
            leads="Zagreb",
        )
    assert "Zagreb, 1 times" in await heron.do("spy search", query="times")
    heir = stage.person("heir")
    await gm.do("gm appoint", person=heir.member)
    await heir.do("gm dismiss", person=gm.member)
    await gm.do("campaign forget")
    await gm.press("Confirm")
    assert b"zagreb" not in stored.every_byte(stage).lower()
    assert "High at six" in await add_entry(heir, title="The tide table", text="High at six.")
    assert "📎" in await heir.do("gm story")


async def test_a_player_is_erased_from_an_npcs_draft(stage, gm, heron):
    await stage.wait(minutes=6)
    case = await case_of(stage)
    listed = [line[2:] for line in (await heron.do("campaign agents")).splitlines() if "•" in line]
    (rival,) = set(listed) - {"Heron", *(part.name for part in case.parts.values())}
    await heron.do("mail", to=rival, text="Were you in Zagreb?")
    assert "reply to Heron" in await stage.mirror()
    await heron.do("campaign forget")
    await heron.press("Erase all but the codename")
    assert b"Zagreb" not in stored.every_byte(stage)
    assert "Sent to" in await gm.press("Send")


async def test_a_block_on_one_npc_holds_back_nobody_else(stage, heron):
    case = await case_of(stage)
    await heron.do("safety block", agent=case.parts["broker"].name)
    heron.news()
    await heron.do("spy ask", agent=case.parts["broker"].name)
    assert "Mail from" not in heron.news()
    assert await question(stage, heron) in heron.reads()


async def test_a_case_goes_on_from_an_export(stage, gm, heron):
    case = await case_of(stage)
    await gm.do("campaign export")
    ((name, data),) = await stored.downloads(gm)
    await gm.do("campaign end")
    await gm.press("Confirm")
    gm.room = heron.room = stage.guild.create_text_channel("annex")
    assert "is imported" in await gm.do("campaign import", file=(name, data))
    fact = next(each for each in case.facts if each.opens == "free")
    await heron.do("spy ask", agent=case.parts[fact.holder].name, about=fact.subject)
    assert fact.text in heron.reads()
    assert "That is right" in await heron.do("spy answer", text=case.missions["The liar"].right)


async def test_the_bot_takes_up_a_starter_that_release_2_began(tmp_path, luck):
    async with server.upgraded("2", "crosses", tmp_path) as old:
        await old.gm.do("play")
        await old.gm.press("The case")
        await old.gm.press("Let the bot deal the work")
        assert "It ends" in await old.people["ann"].do("play")
        await old.wait(hours=24 * 15)
        mirror = await old.mirror()
        assert "The case has run out" in mirror and "Please settle it" not in mirror
