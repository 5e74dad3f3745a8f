"""A player is forgotten: their words go, other people's stay, and play goes on."""

from tests.danger.playing import (
    board,
    bond,
    build,
    card,
    challenge,
    edit,
    event,
    forget,
    let_stand,
    listed,
    mission,
    offered,
    press_on_card,
    spend,
)
from tests.stored import downloads, every_byte


async def test_an_agency_with_a_curly_apostrophe_is_erased(stage):
    heron, owl = await stage.campaign("danger", "Heron", "Owl")
    await stage.gm.do("danger mission", briefing="Steal the core.")
    await build(heron, agency="Jane Doe’s Bureau")
    assert "Jane Doe" in owl.reads()
    assert b"Jane Doe" in every_byte(stage)
    await forget(heron)
    assert "Jane Doe" not in owl.reads() + await stage.mirror()
    assert b"Jane Doe" not in every_byte(stage)


async def test_two_who_type_the_same_names_each_keep_their_own(stage):
    heron, owl = await stage.campaign("danger", "Heron", "Owl")
    for player, agency, name in ((heron, "NIGHT DESK", "VESPER"), (owl, "Night Desk", "Vesper")):
        await build(player, agency=agency)
        await player.do("danger insert", text="By parachute.")
        await bond(stage, player, name, "pen pal", 3)
        await let_stand(stage)
    assert await owl.suggestions("danger create", "agency") == ["NIGHT DESK"]
    await forget(heron)
    sheet = await owl.do("sheet")
    assert "Owl, of Night Desk" in sheet
    assert "Vesper: **pen pal** · 3 points" in sheet
    assert "Night Desk" in board(stage)
    assert b"VESPER" not in every_byte(stage)
    assert b"NIGHT DESK" not in every_byte(stage)


async def test_two_erased_names_stay_two_bonds(stage):
    heron, owl, _ = await mission(stage, "Heron", "Owl", "Kestrel")
    for name, die in (("Xanthe", 2), ("Zebedee", 4)):
        await bond(stage, heron, name, "rival", 1)
        await let_stand(stage)
        stage.load_dice(die)
        await owl.press("New Bond")
        await owl.fill(known=[listed(owl, "known")[name]], type="rival", text="So we meet.")
        await owl.press("Keep the dice")
        await let_stand(stage)
    await event(stage, owl, 2, keep=False)
    await forget(heron)
    assert b"xanthe" not in every_byte(stage).lower()

    await owl.press("Add a die")
    assert offered(owl, "pay")[3:] == ["bond-1", "bond-2"]
    await spend(stage, owl, "Add a die", 3, pay=["bond-2"])
    assert "2 points\n• (erased): **rival** · 3 points" in await owl.do("sheet")
    await stage.gm.do("danger overrule strike")
    assert "2 points\n• (erased): **rival** · 4 points" in await owl.do("sheet")
    await edit(stage, "Owl", style=1)
    await owl.do("danger bonds", picture=True)
    assert len(await downloads(owl)) == 1


async def test_narration_goes_from_cards_drafts_and_recaps(stage):
    heron, owl = await mission(stage, "Heron", "Owl")
    await edit(stage, "Heron", bonds='[{"target": "Q", "points": 2}]')
    await event(stage, heron, 2, text="First xyzzy line.\nSecond xyzzy line.", keep=False)
    await spend(stage, heron, "Add a die", 3, pay=["bond-1"], aside="A xyzzy aside.")
    await heron.press("Keep the dice")
    await challenge(stage, owl, 1, 2, 3, text="I cut the lights.")
    await press_on_card(stage, heron, "Challenge")
    await stage.wait(minutes=3)
    assert "Too late" in await heron.fill(score=["style"], text="A late xyzzy.")
    await stage.gm.do("danger abort")
    await stage.gm.fill(text="The core melts.")
    await forget(heron)
    assert "I cut the lights." in card(stage)
    assert "xyzzy" not in owl.reads() + await stage.mirror()
    assert b"xyzzy" not in every_byte(stage)
    await owl.do("danger recap")
    ((_, story),) = await downloads(owl)
    assert "    > (erased)\n" in story.decode()
    assert "    > I cut the lights.\n" in story.decode()
