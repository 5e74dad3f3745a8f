"""Several characters for one person."""

import re

import pytest

from bot.demo.person import text_of
from tests.play.test_reaching import reply
from tests.stored import downloads, every_byte


async def two_characters(stage, ruleset="crosses"):
    """Ann plays Heron and Wren, and has Wren in hand. Ben plays Owl."""
    ann, ben = await stage.campaign(ruleset, "Heron", "Owl")
    await ben.do("mail", to="Heron", text="From before there were two.")
    assert "You already play Heron" in await ann.do("campaign join", codename="Wren")
    await stage.gm.do("campaign settings", setting="characters", value="2")
    await ann.do("campaign join", codename="Wren")
    await ann.press("I agree")
    return ann, ben


async def test_it_is_plain_who_acts_and_switching_is_one_press(stage):
    ann, ben = await two_characters(stage)
    assert "You already play Heron and Wren" in await ann.do("campaign join", codename="Tern")
    assert (await ann.do("mail", to="Owl", text="One.")).startswith("As Wren")
    assert (await ann.do("mail", to="Nobody", text="Lost.")).startswith("As Wren")
    await ann.do("mail", to="Owl", text="Two.", acting_as="heron")
    await ann.do("play")
    assert (await ann.press("Switch to Heron")).startswith("As Heron")
    await stage.restart()
    await ann.do("mail", to="Owl", text="Three.")
    senders = [ben.find(text).content for text in ("One.", "Two.", "Three.")]
    assert senders == ["Mail from Wren", "Mail from Heron", "Mail from Heron"]
    assert await ann.suggestions("mail", "acting_as") == ["Heron", "Wren"]
    assert await ben.suggestions("mail", "acting_as") == []
    for name in ("Wren", "Nobody"):
        assert "Only this campaign's GM" in await ben.do("mail", to="GM", text="x", acting_as=name)


async def test_an_answer_comes_from_the_character_who_was_written_to(stage):
    ann, ben = await two_characters(stage)
    await stage.wait(minutes=6)  # or it would be part of a burst, and silent
    await ben.do("mail", to="Heron", text="A new question.")
    assert ann.find("A new question.").content.startswith("For Heron: Mail from Owl")
    for question in ("From before there were two.", "A new question."):
        form = await ann.press("Reply", on=ann.find(question))
        assert form == f"Form: Heron: Mail to Owl\nYou write as **Heron**.\n> {question}"
        await ann.fill(text=f"Answer to: {question}")
        assert "Mail from Heron" in text_of(ben.find(f"Answer to: {question}"))
    await reply(stage, ann, ann.find("> A new question."), "By Discord's reply.")
    await ann.press("Send to Owl")
    assert "Mail from Heron" in text_of(ben.find("By Discord's reply."))
    assert "Wren" not in ben.reads()


async def test_the_gm_hears_of_dealings_between_one_persons_characters(stage):
    ann, _ = await two_characters(stage)
    await ann.do("mail", to="Owl", text="Harmless.")
    assert "both sides" not in await stage.mirror()
    stage.gm.pings()
    for _ in range(2):
        await ann.do("mail", to="Heron", text="Take my money.")
    assert (await stage.mirror()).count(f"<@{ann.id}> plays Wren and Heron") == 2
    assert len(stage.gm.pings()) == 1


@pytest.mark.parametrize(("ruleset", "stays"), [("crosses", True), ("danger", False)])
async def test_leaving_covers_all_and_shows_no_link_where_accounts_are_hidden(
    stage, ruleset, stays
):
    ann, ben = await two_characters(stage, ruleset)
    await ann.do("campaign leave")
    await ann.press("Leave")
    listed = await ben.do("campaign agents")
    assert ("Wren" in listed, "Heron" in listed) == (False, stays)
    await ben.do("mail", to="Heron", text="Still there?")
    assert "Still there?" not in ann.reads()
    assert "You are not in" in await ann.do("sheet")


async def test_one_character_can_be_given_up(stage):
    ann, _ = await two_characters(stage)
    await ann.do("campaign leave")
    assert "You play Heron" in await ann.press("Give up only Wren")
    assert "Heron" in await ann.do("play")


async def test_a_substitute_inherits_one_characters_mail_and_not_the_others(stage):
    ann, ben = await two_characters(stage)
    await ben.do("mail", to="Heron", text="For the heron.")
    await ben.do("mail", to="Wren", text="For the wren.")
    dan = stage.person("dan")
    assert "keeps Wren" in await stage.gm.do("gm substitute", agent="Heron", person=dan.member)
    await dan.press("Join")
    await dan.press("I agree")
    inbox = await dan.do("inbox")
    assert "For the heron." in inbox
    assert "Wren" not in inbox
    assert "Wren" in await ann.do("play")
    assert "Only this campaign's GM" in await ann.press("Reply", on=ann.find("For the heron."))


async def test_erasing_covers_every_character(stage):
    ann, ben = await two_characters(stage)
    await ann.do("mail", to="Owl", text="Words of the wren.")
    await ann.do("mail", to="Owl, Wren", text="Words of the heron.", acting_as="Heron")
    await ann.do("campaign forget")
    await ann.press("Confirm")
    left = every_byte(stage).decode("latin-1") + ben.reads()
    assert "Words of the" not in left
    assert str(ann.id) not in left


async def test_away_covers_every_character(stage):
    ann, ben = await two_characters(stage, "danger")
    await ann.do("away")
    assert (await ben.do("campaign agents")).count("(away)") == 2
    await ann.press("I am back")
    assert "(away)" not in await ben.do("campaign agents")


async def test_the_debrief_does_not_say_who_shared_a_player(stage):
    ann, _ = await two_characters(stage)
    await ann.do("mail", to="Heron", text="Take my money.")
    await ann.do("campaign leave")
    await ann.press("Leave")
    await stage.gm.do("campaign end")
    await stage.gm.press("Confirm")
    await stage.gm.do("campaign debrief")
    ((_, page),) = await downloads(stage.gm)
    assert b"Take my money." in page
    assert not re.search(b"both sides|other characters", page)
