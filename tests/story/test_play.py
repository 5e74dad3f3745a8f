"""The GM's story through Discord: what each person sees, and does not see."""

import json
from io import BytesIO

import pytest
from PIL import Image

from tests import stored


def png(colour):
    data = BytesIO()
    Image.new("RGB", (300, 200), colour).save(data, "PNG")
    return data.getvalue()


@pytest.fixture
async def trio(stage):
    players = await stage.campaign("danger", "Heron", "Kestrel", "Owl")
    await stage.mirror()
    for person in stage.people.values():
        person.news()
        person.pings()
    return players


async def debrief(stage):
    await stage.gm.do("campaign end")
    await stage.gm.press("Confirm")
    await stage.gm.do("campaign debrief")
    return (await stored.downloads(stage.gm))[0][1].decode()


async def forget(person):
    await person.do_in(person.dms, "campaign forget")
    return await person.press("Confirm")


async def test_announcements_are_blind_timed_editable_and_sent_once(stage, trio):
    heron, kestrel, owl, gm = *trio, stage.gm
    await gm.do("gm announce", text="London calls", to="heron and KESTREL")
    assert "London calls" in (seen := heron.news()) and "Kestrel" not in seen
    assert len(kestrel.pings()) == 1 and not owl.news()
    assert "GM → Heron, Kestrel" in await stage.mirror()

    await gm.do("gm announce", text="Never printed", to="everyone", at="1 hour")
    await gm.press("Cancel")
    await gm.do("gm announce", text="Morning papre", to="everyone", at="in 2 hours")
    await gm.press("Edit")
    await gm.fill(text="Morning paper")
    assert "Morning paper: to everyone" in await gm.do("gm announcements")
    async with stage.downtime():
        await stage.wait(hours=3)
    await stage.restart()
    await stage.wait(minutes=1)
    assert [person.reads().count("Morning paper") for person in trio] == [1, 1, 1]
    assert "already gone out" in await gm.press("Send now")

    page = await debrief(stage)
    assert page.count("Morning paper") == 1
    assert "Never printed" not in page and "papre" not in page
    await gm.do("gm announce", text="Years later…")
    assert "Years later…" in owl.reads(stage.table)


async def test_a_handouts_way_is_traced_and_told_in_the_debrief(stage, trio):
    heron, kestrel, owl, gm = *trio, stage.gm
    await gm.do(
        "handout create", title="Ledger", text="Paid: Heron", attachment=("a.png", png("red"))
    )
    await gm.do("handout create", title="Unplayed", text="Never handed out")
    assert await heron.suggestions("handout give", "title") == []
    await gm.do("handout give", title="ledger", to="Heron")
    assert heron.find("Paid: Heron").embeds[0].image.url.endswith("handout.png")
    await heron.do("handout forge", title="Ledger")
    await heron.fill(text="Paid: Owl", to="Kestrel", files=[("my-fake.png", png("blue"))])
    seen = kestrel.news()
    assert "Paid: Owl" in seen and "📎 handout.png" in seen
    assert "Paid: Heron" not in seen and "forg" not in seen.lower()
    await kestrel.do("handout drop", title="Ledger", passphrase="night ferry")
    assert "You find nothing" in await owl.do("handout collect", passphrase="day ferry")
    await owl.do("handout collect", passphrase="Night Ferry!")
    assert "• Ledger" in await owl.do("handout list")
    assert "Only this campaign's GM" in await owl.do("handout trace", title="Ledger")

    traced = await gm.do("handout trace", title="Ledger")
    assert "**2** Heron → Kestrel, by forgery (forgery A)" in traced
    assert "**3** Kestrel → Owl, by drop (forgery A)" in traced and "📎 ties.png" in traced
    await gm.do("gm undo")
    await gm.press("Confirm")
    assert "It is empty" in await owl.do("handout list")

    page = (await debrief(stage)).partition("<h2>Handouts")[::-1]
    assert (
        page[0].index("Paid: Heron")
        < page[0].index("Forgery A, by Heron")
        < page[0].index("Paid: Owl")
    )
    assert "by drop" not in page[0] and "Never handed out" not in "".join(page)
    await forget(heron)
    assert b"Paid: Owl" not in stored.every_byte(stage)
    assert png("blue") not in stored.every_byte(stage)
    assert "> Paid: " in await gm.do("handout read", title="Ledger")


async def test_a_cell_talks_live_and_words_never_go_astray(stage, trio):
    heron, kestrel, owl, gm = *trio, stage.gm
    await heron.do("cell create", name="Red", members="Kestrel")
    await kestrel.press("Join the cell")
    await heron.do("mail", to="red", text="Are you there?")
    await kestrel.press("Talk live")
    await kestrel.user.send_dm("Here")
    assert "Sent to Red (Heron)" in kestrel.news() and "> Here" in heron.news()

    await gm.do("mail", to="Kestrel", text="Do you trust Heron?")
    asked = kestrel.find("Do you trust Heron?")
    assert "still goes to Red" in kestrel.news()
    await kestrel.user.send_dm("Not at all", reference={"message_id": str(asked.id)})
    await stage.wait(minutes=16)
    await kestrel.user.send_dm("Too late")
    assert "Red has **not** seen it" in kestrel.news() and not heron.news()
    await kestrel.press("Send to Red")
    assert "> Too late" in heron.news()
    assert not owl.news() and "None yet" in await owl.do("cell list")
    assert "> Here" in await stage.mirror()
    assert "Not at all" in await stage.mirror() and "Not at all" not in heron.reads()


async def test_notes_stand_beside_mail_on_the_desk_and_nowhere_else(stage, trio):
    await stage.gm.do("gm npc", codename="Rook", note="Wants the ledger")
    await stage.gm.do("gm note", agent="Heron", text="Owes Rook money")
    await trio[0].do("mail", to="Rook", text="One more week")
    desk = await stage.gm.do("gm desk")
    assert "Owes Rook money" in desk and "Wants the ledger" in desk
    await trio[0].do("campaign dossier", format="text")
    assert b"Owes Rook" not in (await stored.downloads(trio[0]))[0][1]
    assert "Owes Rook" not in await debrief(stage)


async def test_say_speaks_under_a_name_that_is_no_members(stage, trio):
    heron, _, owl, gm = *trio, stage.gm
    await gm.do("gm npc", codename=owl.name, portrait=("me.png", png("green")))
    await gm.do("say", text="@everyone [safe](https://a.invalid)", acting_as=owl.name)
    said = stage.table.history()[-1]
    assert said.webhook_id and said.author.name == f"{owl.name} (character)"
    assert said.content == "@everyone [safe]\\(https://a.invalid)" and not said.mention_everyone
    await gm.do("gm undo")
    await gm.press("Confirm")
    assert "[safe]" not in owl.reads()

    await heron.do_in(heron.dms, "say", text="Xyzzy")
    assert "Xyzzy" in await gm.do("gm log", kind="speech")
    await forget(heron)
    assert "Xyzzy" not in owl.reads() and "(erased)" in owl.reads(stage.table)
    assert "cannot read that as a picture" in await owl.do("portrait", picture=("a.png", b"no"))


async def test_without_a_webhook_it_speaks_in_the_bots_frame(stage, trio):
    stage.env.inject_error("POST", "/channels/*/webhooks", status=400, code=30007)
    await trio[0].do("portrait", picture=("me.png", png("green")))
    await trio[0].do("say", text="One\n**GM: two**")
    said = stage.table.history()[-1]
    assert (said.content, said.embeds[0].description) == (
        "**Heron says**",
        "> One\n> **GM: two**",
    )
    assert said.embeds[0].thumbnail.url and not said.interaction_metadata
    assert "One" in await debrief(stage)


async def test_the_door_is_open_by_approval_or_closed_and_has_seats(stage, trio):
    gm, first, second = stage.gm, stage.person("first"), stage.person("second")
    assert (
        sum("joins as" in (e.description or "") for m in stage.table.history() for e in m.embeds)
        == 1
    )
    await gm.do("campaign settings", setting="joining", value="Approval")
    for person in (first, second):
        await person.do("campaign join", codename="Wren")
        assert "The GM decides" in await person.press("I agree")
    assert "not in" in await first.do("campaign agents") and len(gm.pings()) == 1
    await gm.do("gm desk")
    await gm.press("Approve all 2")
    assert "Welcome, Wren" in first.reads(first.dms) and len(first.pings()) == 1
    assert "has been taken since" in second.reads(second.dms)
    await second.do("campaign join", codename="Gull")
    await second.press("I agree")
    await gm.press("Reject with a reason")
    await gm.fill(reason="Full up")
    assert "Full up" in second.reads(second.dms)
    await forget(second)
    assert str(second.id).encode() not in stored.every_byte(stage)

    await first.do("campaign leave")
    await first.press("Leave")
    await gm.do("campaign settings", setting="joining", value="open")
    await gm.do("campaign settings", setting="seats", value="3")
    full = await second.do("campaign join", codename="Gull")
    await gm.do("campaign settings", setting="seats", value="0")
    await gm.do("campaign settings", setting="joining", value="closed")
    assert "not taking new players" in full == await second.do("campaign join", codename="Gull")
    await first.do("campaign join", codename="Wren")
    assert "Welcome back" in await first.press("I agree")


async def test_a_substitute_gets_the_history_and_the_open_wager_and_nobody_can_tell(stage):
    heron, kestrel = await stage.campaign("crosses", "Heron", "Kestrel")
    pairs = dict.fromkeys(("combat", "mind", "hack", "theft"), 0)
    for player in (heron, kestrel):
        await player.do("spy create", government="british", profession="assassin", **pairs)
        await player.press("Submit")
        await stage.gm.press("Approve")
    await kestrel.do("mail", to="Heron", text="Meet me in Vienna")
    await heron.do("mail", to="Kestrel", text="I will be there")
    await heron.user.send_dm("Sorry, I am in hospital")
    await kestrel.do("spy attack", kind="confuse", target="Heron", number=9)
    kestrel.news()
    new = stage.person("new")
    await stage.gm.do("gm substitute", agent="Heron", person=new.member)
    assert not new.reads(new.dms)
    await new.press("Join")
    assert "Vienna" not in new.reads() and "Heron" in await heron.do("sheet")
    assert "You now play Heron" in await new.press("I agree")
    assert "[I agree]" not in new.reads()
    assert not kestrel.news()

    assert "not in" in await heron.do("sheet") and "[9]" not in heron.reads()
    await forget(heron)
    await new.do("campaign dossier", format="text")
    dossier = (await stored.downloads(new))[0][1].decode()
    assert "Meet me in Vienna" in dossier and "hospital" not in dossier
    await new.press("9", on=[m for m in new.messages(new.dms) if m.components][-1])
    assert "You failed to confuse Heron" in kestrel.news()


async def test_a_story_is_saved_and_another_gm_loads_it(stage, trio):
    gm = stage.gm
    await gm.do("handout create", title="Plan", text="Pier 4", attachment=("a.png", png("red")))
    await gm.do(
        "gm npc", codename="Rook", hidden=True, note="A liar", portrait=("a.png", png("red"))
    )
    await gm.do("handout give", title="Plan", to="everyone", at="2 days")
    await gm.do("gm announce", text="For one player", to="Owl", at="1 day")
    await gm.do("gm note", agent="Owl", text="About one player")
    await gm.do("gm story")
    ((name, data),) = await stored.downloads(gm)
    assert b"one player" not in data and "\ufdef" not in data.decode()

    other = stage.person("other", manage_guild=True)
    other.room = trio[0].room = stage.guild.create_text_channel("annex")
    await other.do("campaign create", name="Again", ruleset="danger")
    await trio[0].do("campaign join", codename="Viper")
    await trio[0].press("I agree")
    spoiled = json.loads(data)
    spoiled["story"]["cast"][0]["codename"] = "GM"
    for bad in (b"", b"[" * 9999, data[:-9], json.dumps(spoiled).encode()):
        assert "is loaded" not in await other.do("gm story", file=(name, bad))
    assert "None yet" in await other.do("handout list")
    resaved = data.decode().replace("\n", "\r\n").encode("utf-8-sig")
    assert "1 handout, 1 NPC and 1 announcement" in await other.do("gm story", file=(name, resaved))
    await other.press("Start the news")
    assert "0 handouts, 0 NPCs and 0 announcements" in await other.do("gm story", file=(name, data))
    assert "A liar" in await other.do("gm note", agent="Rook")
    assert "Rook" not in await trio[0].do("campaign agents")
    await stage.wait(hours=48)
    await trio[0].do("handout read", title="Plan")
    assert await stored.downloads(trio[0]) == [("handout.png", png("red"))]


@pytest.mark.parametrize(
    ("ruleset", "role", "shown"),
    [
        ("crosses", "Russian hacker", "Hacker 3"),
        ("danger", "The Bureau", "The Bureau"),
        ("clandestine", "supernatural assassin 2d50", "2d50"),
        ("topsecret", "mastermind", "Engraved pistol"),
    ],
)
async def test_an_npc_is_ready_in_one_step_and_travels_with_the_story(stage, ruleset, role, shown):
    await stage.campaign(ruleset)
    gm = stage.gm
    await gm.do("gm npc", codename="Rook", role=role)
    assert shown in await gm.do("sheet", agent="Rook") and "[Approve]" not in gm.reads()
    await gm.do("gm story")
    (file,) = await stored.downloads(gm)
    gm.room = stage.guild.create_text_channel("annex")
    await gm.do("campaign create", name="Again", ruleset=ruleset)
    await gm.do("gm story", file=file)
    assert shown in await gm.do("sheet", agent="Rook")


async def test_what_a_form_offers_is_not_recorded_as_its_senders_words(stage):
    (heron,) = await stage.campaign("danger", "Heron")
    await stage.gm.do("handout create", title="Ledger", text="Paid: Rook\nPaid: Wren")
    await stage.gm.do("handout give", title="Ledger", to="Heron")
    await stage.gm.do("gm npc", codename="Pell")
    await heron.do("handout forge", title="Ledger")
    await heron.fill(text="Paid: Rook\nPaid: Owl", to="Pell")
    ((detail,),) = stored.rows(stage, "SELECT detail FROM journal WHERE detail LIKE '%Paid: Owl%'")
    assert "(as offered)" in detail and "Rook" not in detail
