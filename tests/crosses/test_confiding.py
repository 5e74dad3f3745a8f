"""What is typed for the GM alone reaches neither the published debrief nor a substitute."""

import html

import pytest

from tests import stored
from tests.crosses.playing import send_on_mission

SECRET = "I burned the consulate"


async def published(stage, reader):
    await stage.gm.do("campaign end")
    await stage.gm.press("Confirm")
    await stage.gm.do("campaign debrief")
    await stage.gm.press("Publish")
    files = [file for message in reader.messages() for file in message.attachments]
    assert files
    return html.unescape(b"".join([await file.read() for file in files]).decode())


async def dossier(person):
    await person.do("campaign dossier", format="text")
    return (await stored.downloads(person))[0][1].decode()


async def substitute(stage, codename):
    new = stage.person("new")
    await stage.gm.do("gm substitute", agent=codename, person=new.member)
    await new.press("Join")
    await new.press("I agree")
    return new


@pytest.mark.parametrize("way", ["form", "command", "contract"])
async def test_a_players_reason_is_for_the_gm_alone(stage, gm, heron, kestrel, way):
    await heron.do("mail", to="Kestrel", text="Where were you?")
    if way == "form":
        await kestrel.press("Report a cross")
        await kestrel.fill(level=["3"], reason=SECRET)
    elif way == "command":
        await kestrel.do("spy cross", offender="Heron", level=3, reason=SECRET)
    else:
        await kestrel.do("spy contract", agent="Heron", job="Who?", reason=SECRET, reward="$5")
    await gm.press("Approve")
    outcome = "Contract passed on" if way == "contract" else "Cross upheld at level 3"
    assert SECRET in await stage.mirror() and SECRET in await dossier(kestrel)
    inherited = await dossier(await substitute(stage, "Kestrel"))
    for text in (inherited, await published(stage, heron)):
        assert outcome in text and SECRET not in text


@pytest.mark.parametrize("way", ["command", "draft"])
async def test_a_solution_is_for_the_gm_alone(stage, gm, heron, way):
    if way == "command":
        await send_on_mission(stage, heron, "Heron", answer=SECRET)
    else:
        await gm.do("handler drafts")
        await gm.press("Draft a mission")
        await gm.fill(title="Bait for Ann", question="Who?", reward="$1", answer=SECRET)
        await gm.do("handler offer", agent="Heron")
        await heron.press("Accept")
    await heron.do("spy answer", text="The pilot")
    assert SECRET in await stage.mirror()
    await gm.press("Approve")
    page = await published(stage, heron)
    assert "The pilot" in page and SECRET not in page and "Bait for Ann" not in page


async def test_the_question_beside_a_private_field_stays_in_the_debrief(stage, gm, heron, kestrel):
    await send_on_mission(stage, kestrel, "Kestrel", question="Who met the ferry?", answer=SECRET)
    await kestrel.do("spy contract", agent="Heron", job="Find Osk", reason=SECRET, reward="$5")
    await gm.press("Approve")
    page = await published(stage, heron)
    assert "Who met the ferry?" in page and "Find Osk" in page and SECRET not in page


async def test_a_verdict_with_a_reason_leaves_its_outcome_in_the_debrief(stage, gm, heron, kestrel):
    await send_on_mission(stage, heron, "Heron")
    await heron.do("spy answer", text="The pilot")
    await gm.press("With a reason")
    await gm.fill(verdict=["0"], reason="You had a hard week")
    await kestrel.do("spy cross", offender="Heron", level=2)
    await gm.press("With a reason")
    await gm.fill(verdict=["0"], reason="He does go on")
    assert "hard week" in heron.reads() and "does go on" in kestrel.reads()
    page = await published(stage, heron)
    assert "Mission complete" in page and "Cross upheld at level 2" in page
    assert "hard week" not in page and "does go on" not in page


async def test_a_contracts_holder_is_told_who_reads_their_answer(stage, gm, heron, kestrel):
    await kestrel.do("spy contract", agent="Heron", job="Who?", reason="Why", reward="$5")
    await gm.press("Approve")
    await heron.press("Accept")
    await heron.press("Answer")
    assert "your client" in heron.last.modal["components"][0]["description"]
