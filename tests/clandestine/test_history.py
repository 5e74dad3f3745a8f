"""Undoing, forgetting and the debrief, in this game."""

import pytest

from tests.clandestine.cast import (
    ALERT,
    BLIND,
    attached,
    debrief,
    forget,
    saved_log,
    speech,
    transcript,
    upload_three,
)
from tests.stored import every_byte


async def submit(cast, reason="Threats"):
    await cast.heron.do("aa contract", target="Kestrel", assassin="Heron")
    await cast.heron.press("Reason and evidence")
    await cast.heron.fill(reason=reason, evidence="I will end you")
    await cast.heron.press("Submit")


async def test_chat_under_a_log_leaves_a_ruling_in_reach_and_survives_its_undoing(cast, stage):
    await cast.heron.do("aa log", target="Kestrel")
    await cast.edit("Heron", gold="700")
    for person, lines in ((cast.kestrel, speech("k", 120)), (cast.heron, speech("h", 80))):
        for line in lines:
            await person.member.send(stage.table, line)
    assert "/gm set" in await cast.gm.do("gm undo")
    assert "Undid 1 step" in await cast.gm.press("Confirm")
    assert "Gold: 0 gp" in await cast.heron.do("sheet")
    assert "Kestrel 120 lines, Heron 80" in await cast.heron.do("aa log", action="stop")
    await upload_three(cast.heron)
    await submit(cast)
    files = await attached(cast.gm, "For approval")
    (heard,) = (text for name, text in files.items() if "unverified" not in name)
    assert heard.count(" says:") == 200


async def test_a_transcript_loses_only_the_words_of_whoever_is_forgotten(cast, stage):
    await cast.ambush("aa", *ALERT)
    await cast.heron.member.send(stage.table, "Good evening\nand my own farewell")
    await cast.kestrel.member.send(stage.table, "Good evening")
    await cast.kestrel.press("Fight")
    await cast.roll(cast.heron, "Attack", 1, 1)
    await cast.gm.do("minister stop", agent="Kestrel")
    await forget(cast.heron)
    await cast.kestrel.do("aa transcripts")
    menu = cast.kestrel.find("[Download ▾]").components[0].children[0]
    await cast.kestrel.choose("Download", menu.options[0].value)
    text = await transcript(cast.kestrel)
    assert "Kestrel says:\n    | Good evening" in text
    assert text.count("Juniper says:\n    | (erased)") == 2
    for gone in (b"own farewell", b"from the shadows"):
        assert gone not in every_byte(stage)


@pytest.mark.parametrize(("who", "stays"), [("heron", False), ("kestrel", True)])
async def test_an_uploaded_log_is_its_uploaders(cast, stage, who, stays):
    await upload_three(cast.heron, "quay")
    await submit(cast)
    await forget(getattr(cast, who))
    assert (b"k line 3 quay1" in every_byte(stage)) is stays


async def test_bargaining_and_excuses_go_with_their_author(cast, stage):
    await cast.heron.do("aa duty", status="on", work="Minding the herring stall")
    await cast.capture()
    await cast.heron.do("ka negotiate", text="Pay in herring")
    await cast.kestrel.press("Answer")
    await cast.kestrel.fill(text="Never a sprat")
    await cast.heron.press("Answer")
    await cast.heron.fill(text="Then more herring")
    await cast.heron.do("ka extend", length="1 day", reason="The herring fleet is late")
    await forget(cast.heron)
    assert b"herring" not in every_byte(stage)
    assert b"Never a sprat" in every_byte(stage)


async def test_play_goes_on_when_two_enhancers_lose_their_names(cast, stage):
    await cast.gm.do("minister enhancer", name="Moth knife", hits=2, give_to="Heron")
    await cast.gm.do("minister enhancer", name="Moth cloak", blocks=1, give_to="Kestrel")
    await cast.edit("Owl", enhancers="moth knife, MOTH CLOAK", registration="Moth-1")
    former, cast.gm = cast.gm, stage.person("successor")
    await former.do("gm appoint", person=cast.gm.member)
    await cast.gm.do("gm dismiss", person=former.member)
    await forget(former)
    assert b"moth" not in every_byte(stage).lower()
    await cast.edit("Heron", gold="5")
    assert "Enhancers: (erased) 1 (**ready**): +2" in await cast.heron.do("sheet")
    assert "(erased) 2: blocks 1 of each roll's hits (**ready**)" in await cast.owl.do(
        "aa enhancer", name="erased 2"
    )
    await cast.edit("Owl", enhancers="none")
    assert "(erased)" not in await cast.owl.do("sheet")
    await cast.ambush("aa", *BLIND, 45, 40)
    assert "13 + 2 − 1 blocked = 14 hits" in cast.table
    assert await cast.is_dead("Kestrel")


async def test_warnings_and_notes_stay_out_of_the_debrief(cast):
    await cast.owl.do("aa attempt", target="Kestrel", contract="1")
    await cast.gm.press("Let it pass")
    await upload_three(cast.heron)
    await submit(cast, "He threatened my mother")
    await cast.gm.press("Send back")
    await cast.gm.fill(note="Mind your tone")
    assert "Approve as it is" not in cast.buttons(cast.heron)
    await cast.heron.press("Submit")
    await cast.gm.press("With a reason")
    await cast.gm.fill(reason="Too thin by half")
    assert "Too thin by half" in cast.heron.reads(cast.heron.dms)
    await cast.ambush("aa", *ALERT)
    await cast.kestrel.press("Flee")
    await cast.kestrel.member.send(cast.stage.table, "*peers in*")
    await cast.stage.wait(seconds=10)
    assert "barred room" in await cast.stage.mirror()
    page = await debrief(cast.gm, cast.owl)
    assert "He threatened my mother" in page
    for private in ("Illegal attempt", "Mind your tone", "Too thin by half", "barred room"):
        assert private not in page


TOLD_BY_TOPIC = {
    "stalking": ["is kept"],
    "bodyguard": ["to be their bodyguard"],
    "contract": ["Approved: KA contract", "reveals who signed"],
    "attempt": ["from the shadows"],
    "captivity": ["Pay up", "A long road", "Extension refused", "A wrong guess"],
}


@pytest.mark.parametrize("topic", TOLD_BY_TOPIC)
async def test_leaving_out_a_topic_removes_just_that_topic(cast, topic):
    await cast.heron.do("aa log", target="Kestrel", file=saved_log("a"), day="yesterday")
    await cast.heron.press("Keep")
    await cast.owl.do("aa bodyguard", guard="Heron")
    await cast.capture()
    await cast.heron.do("ka reveal")
    await cast.heron.press("Reveal")
    await cast.heron.do("ka negotiate", text="Pay up")
    await cast.owl.do("ka negotiate", text="A wrong guess", captive="Heron", kidnapper="Kestrel")
    await cast.heron.do("ka extend", length="1 day", reason="A long road")
    await cast.gm.press("Reject")
    page = await debrief(cast.gm, cast.owl, left_out=f"private, campaign, {topic}")
    for each, texts in TOLD_BY_TOPIC.items():
        assert [text for text in texts if text in page] == ([] if each == topic else texts)
