"""What the GM leaves out of the debrief, and what stays out unasked."""

import html
import re

import pytest

from bot.pictures import ties
from tests import stored
from tests.crosses.playing import edit, send_on_mission, uphold


@pytest.fixture
def arrows(monkeypatch):
    """The kinds of arrow in the latest pictures."""
    kinds, draw = set(), ties.draw

    def noting(names, drawn):
        kinds.update(arrow.kind for arrow in drawn)
        return draw(names, drawn)

    monkeypatch.setattr(ties, "draw", noting)
    return kinds


async def draft(gm):
    ((_, page),) = await stored.downloads(gm)
    return html.unescape(page.decode())


async def end(gm):
    await gm.do("campaign end")
    await gm.press("Confirm")
    await gm.do("campaign debrief")
    return await draft(gm)


async def leave_out(gm, marks):
    await gm.press("Edit")
    await gm.fill(left_out=f"private, campaign, {marks}")
    return await draft(gm)


def references(page, text):
    entries = (entry for entry in page.split("<article")[1:] if text in entry)
    return [re.search(r'class="ref">(\w+)<', entry)[1] for entry in entries]


async def test_an_approved_answer_goes_with_every_copy(stage, gm, heron, kestrel):
    terms = {"job": "Who met the ferry?", "reason": "To know", "reward": "$500"}
    await kestrel.do("spy contract", agent="Heron", **terms)
    await gm.press("Approve")
    await heron.press("Accept")
    await heron.do("spy answer", text="My own brother")
    await gm.press("Approve")
    await heron.do("mail", to="Kestrel", text="A pleasure")
    assert "My own brother" in kestrel.reads()
    whole = await end(gm)
    assert "answers their contract" in whole
    reference, *_ = references(whole, "My own brother")
    page = await leave_out(gm, reference)
    assert "My own brother" not in page
    assert "answers their contract" not in page
    assert "A pleasure" in page


async def test_a_cross_report_goes_with_every_copy(stage, gm, heron, kestrel):
    await heron.do("mail", to="Kestrel", text="Where is your sister?")
    await kestrel.press("Report a cross")
    await kestrel.fill(level=["3"], reason="She is in hiding")
    await gm.press("Approve")
    await kestrel.do("mail", to="Heron", text="No idea")
    await end(gm)
    await gm.press("Edit")
    await gm.fill(left_out="campaign")  # lets the private reason in
    (reference,) = references(await draft(gm), "She is in hiding")
    await gm.press("Edit")
    await gm.fill(left_out=f"campaign, {reference}")
    page = await draft(gm)
    for gone in ("She is in hiding", "your sister", "reports a cross"):
        assert gone not in page
    assert "No idea" in page


async def test_what_passes_between_the_gm_and_one_player_stays_out(stage, gm, heron, kestrel):
    await edit(stage, "Kestrel", personal_file_bug=1)
    await heron.do("mail", to="GM", text="Kestrel upsets me")
    await kestrel.press("Report a cross")
    await kestrel.fill(level=["2"], reason="Prying")
    await gm.press("Approve")
    await gm.do("handler xp", agent="Kestrel", points=1, reason="You kept calm")
    for reason in ("You texted Ben", "And again"):
        await gm.do("handler warn", agent="Heron", reason=reason)
    await gm.press("Spare")
    private = (
        "upsets me",
        "Prying",
        "kept calm",
        "texted Ben",
        "And again",
        "2 warnings",
        "spared",
    )
    mirror = await stage.mirror()
    assert all(text in mirror for text in private[:-1])
    page = await end(gm)
    assert [text for text in private if text in page] == []
    assert "Cross upheld" in page


async def test_leaving_out_a_topic_removes_just_that_topic(stage, gm, heron, kestrel, owl, arrows):
    await gm.do("handler starter")
    await edit(stage, "Heron", personal_file_bug=1, anti_hack=9)
    await edit(stage, "Kestrel", free_wire_tap=1)
    await send_on_mission(stage, kestrel, "Kestrel", target="Owl")
    await heron.do("spy attack", kind="confuse", target="Kestrel", number=9)
    await kestrel.press("8")
    await owl.do("spy attack", kind="hack", target="Heron", number=4)
    await kestrel.do("spy attack", kind="hack", target="Owl", number=1)
    await kestrel.do("spy search", query="lighthouse keeper")
    await kestrel.do("spy use", item="free-wire-tap", target="Owl")
    await uphold(stage, owl, "Kestrel", 4)
    await stage.wait(minutes=31)
    await gm.do("roll", dice="1d20", label="Weather")
    parts = {
        "cross": [">XXXX<", "Cross upheld"],
        "dice": ["Weather"],
        "wager": ["Confusion: Heron against", "Hack: Owl against", "Hack: Kestrel against"],
        "search": ["Database: lighthouse"],
        "tap": ["Free wire tap used"],
        "mission": ["A mission is offered"],
        "story": ["The Night Ferry"],
    }
    drawn = {"cross": "crossed", "tap": "tap", "mission": "hunts"}
    await end(gm)
    for marks in (["cross", "dice"], ["mission", "money"], ["wager", "search", "tap"]):
        arrows.clear()
        page = await leave_out(gm, ", ".join(marks))
        for topic, texts in parts.items():
            assert [text in page for text in texts] == [topic not in marks] * len(texts), topic
        assert arrows == {kind for topic, kind in drawn.items() if topic not in marks}


async def test_a_reminder_is_left_out_with_its_subject(stage, gm, heron, kestrel):
    await send_on_mission(stage, heron, "Heron", question="Who met the ferry?")
    assert "sealed" in await heron.do("spy attack", kind="confuse", target="Kestrel", number=0)
    await stage.wait(hours=24 * 9)
    assert (await end(gm)).count("Reminder") == 2
    page = await leave_out(gm, "wager, mission")
    assert "Reminder" not in page and "Who met the ferry?" not in page
