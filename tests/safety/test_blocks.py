"""Blocks, cells and sounds, as each person sees them."""

from bot.rules.kernel.authors import signed, unsigned
from bot.rules.kernel.calls import Call
from bot.rules.kernel.notices import Button, File, Item, Notice, screen
from bot.rules.kernel.text import quote
from bot.rules.kernel.veil import veiled
from tests import stored


async def test_a_block_covers_every_character_and_shows_none_of_them(stage, trio):
    heron, kestrel, owl = trio
    await stage.gm.do("campaign settings", setting="characters", value="2")
    await owl.do("campaign join", codename="Wren")
    await owl.press("I agree")
    before = await owl.do("mail", to="Heron", text="Earlier", acting_as="Wren")
    await heron.do("safety block", agent="owl")
    heron.news()
    after = await owl.do("mail", to="Heron", text="Vile", acting_as="Wren")
    await owl.do("mail", to="Heron, Kestrel", text="Viler", acting_as="Owl")
    assert after == before.replace("Earlier", "Vile")
    assert not heron.news() and "> Viler" in kestrel.news()
    mirror = await stage.mirror()
    assert "> Vile\n" in mirror and "A block held this back" in mirror

    await heron.do("play")
    listed = await heron.press("Safety")
    assert "You have blocked: Owl" in listed and "Wren" not in listed
    await heron.do("safety unblock", agent="Owl")
    await stage.restart()
    await owl.do("mail", to="Heron", text="Sorry", acting_as="Wren")
    await heron.do("casebook")
    await heron.press("People")
    thread = await heron.press("Read")
    assert "Earlier" in thread and "Sorry" in thread
    assert "Vile" not in thread + await heron.do("inbox") + heron.reads()


async def test_being_forgotten_is_no_way_round_a_block(stage, trio):
    heron, _, owl = trio
    await heron.do("safety block", agent="Owl")
    await owl.do("campaign forget")
    await owl.press("Confirm")
    assert str(owl.id).encode() not in stored.every_byte(stage)
    await owl.do("campaign join", codename="Shrike")
    await owl.press("I agree")
    assert "Sent to Heron" in await owl.do("mail", to="Heron", text="Vile")
    assert "Vile" not in heron.reads()


async def test_a_thing_still_changes_hands_and_a_copy_does_not(stage):
    heron, owl = await stage.campaign("danger", "Heron", "Owl")
    await stage.gm.do("handout create", title="Key", unique=True)
    await stage.gm.do("handout give", title="Key", to="Owl")
    await heron.do("safety block", agent="Owl")
    await owl.do("handout forge", title="Key")
    await owl.fill(title="Vile", to="Heron")
    await owl.do("handout read", title="Key")
    await owl.press("Pass it on")
    await owl.fill(to="Heron", text="Vile")
    assert (await heron.do("handout list")).count("•") == 1
    assert "Unique handout: Key" in heron.reads(heron.dms) and "Vile" not in heron.reads()


async def test_no_undo_or_debrief_has_a_block_or_a_report(stage, trio):
    heron, _, owl = trio
    await stage.gm.do("handout create", title="Key")
    await heron.do("safety block", agent="Owl")
    await owl.do("mail", to="Heron", text="Vile")
    await heron.do("safety report", text="Owl hounds me", agent="Owl")
    offered = await stage.gm.do("gm undo")
    assert "/mail" in offered and "/safety" not in offered
    await stage.gm.do("campaign end")
    await stage.gm.press("Confirm")
    await stage.gm.do("campaign debrief")
    await stage.gm.press("Edit")
    await stage.gm.fill(left_out="")
    page = (await stored.downloads(stage.gm))[0][1].decode()
    assert "Vile" in page
    assert not any(each in page for each in ("hounds", "has blocked", "held this back"))


async def test_a_block_and_a_report_hold_in_the_next_season(stage, trio, moderator):
    heron, _, owl = trio
    await heron.do("safety report", text="Creepy", agent="GM")
    await heron.do("safety block", agent="Owl")
    await stage.gm.do("campaign end")
    await stage.gm.press("Confirm")
    await stage.gm.do("campaign season")
    await stage.gm.press("Start season 2")
    assert "Creepy" in await moderator.do("moderate")
    assert "Sent to Heron" in await owl.do("mail", to="Heron", text="Vile")
    assert "Vile" not in heron.reads()


async def test_a_block_holds_for_a_spectator(stage, trio):
    heron, kestrel, owl = trio
    await heron.do("safety block", agent="Owl")
    await stage.gm.do("gm set", agent="Heron", field="alive", value="no")
    await heron.do("campaign watch")
    await heron.press("Watch everything")
    await stage.gm.press("Approve")
    await owl.do("mail", to="Kestrel", text="Vile")
    await owl.do("say", text="Vile")
    await kestrel.do("mail", to="Owl", text="Kind")
    assert "Kind" in heron.reads(heron.dms) and "Vile" not in heron.reads(heron.dms)


async def test_a_burst_makes_one_sound(stage, trio):
    heron, kestrel, owl = trio
    for number in range(6):
        await owl.do("mail", to="Heron", text=f"Again {number}")
        await stage.wait(minutes=1)
    assert len(heron.pings()) == 1 and "Again 5" in heron.reads()
    await kestrel.do("mail", to="Heron", text="Another sender")
    await heron.do("mail", to="Owl", text="What?")
    await owl.do("mail", to="Heron", text="An answer")
    await stage.wait(minutes=6)
    await owl.do("mail", to="Heron", text="Later")
    assert len(heron.pings()) == 3


async def test_a_cell_takes_a_yes_and_cannot_tell_a_no_from_a_block(stage, trio):
    heron, kestrel, owl = trio
    await stage.gm.do("gm npc", codename="Rook")
    await kestrel.do("safety block", agent="Owl")
    made = await owl.do("cell create", name="Losers", members="Heron, Kestrel, Rook")
    assert "Owl; Heron (invited); Kestrel (invited); Rook (invited)" in made
    assert "have not said yes" in await owl.do("mail", to="Losers", text="Vile")
    owl.news()
    await heron.press("No, thank you")
    assert "[Join the cell]" not in heron.reads() and not owl.news()
    again = [await owl.do("cell add", name="Losers", members=e) for e in ("Heron", "Kestrel")]
    assert "invited already" in again[0] and again[0].replace("Heron", "Kestrel") == again[1]
    await stage.gm.press("Join the cell")
    assert "Sent to Rook" in await owl.do("mail", to="Losers", text="Vile")
    assert "Vile" not in heron.reads() and "Losers" not in kestrel.reads()


def test_words_go_with_their_frame_and_leave_no_mark():
    vile, kind = signed("Vile\nwords", 7), signed("Kind", 8)
    files = [File("a.png", "a", entries=(7,)), File.of_text("log.txt", f"{kind}\n{vile}")]
    text = f"Owl attacks: “{vile}”\n{quote(vile)}\n{quote(kind)}"
    left = veiled(Notice(text, "A wager", [("Why", quote(vile))], (), files, "a.png"), {7})
    assert (unsigned(left.text), left.fields, left.picture) == ("Owl attacks\n> Kind", [], "")
    assert [unsigned(each.data.decode()) for each in left.files] == ["Kind"]


def test_a_screens_buttons_stay_beside_their_items():
    items = [Item(signed(name, 7), "", [Button("Open", Call(name))]) for name in ("a", "b")]
    left = veiled(screen(Call("again"), "Clues", "", items), {7})
    assert [name for name, _ in left.fields] == [e.beside for e in left.controls] == ["…", "… (2)"]
