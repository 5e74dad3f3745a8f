from tests.danger.playing import (
    bond,
    card,
    challenge,
    event,
    form,
    let_stand,
    listed,
    mission,
    offered,
    spend,
)


async def test_a_bond_is_spent_empty_and_refills_only_with_a_new_type(stage):
    heron, kestrel = await mission(stage, "Heron", "Kestrel")
    await bond(stage, heron, "Vesper", "lover", 1)
    await let_stand(stage)
    assert "still holds 1 point" in await heron.do("danger bond", target="vesper")
    await event(stage, heron, 2, keep=False)
    await spend(stage, heron, "Reroll a die", 3, pay=["bond-1"], aside="She has the key.")
    assert "−1 Bond point (Vesper), rerolled a 2 into a 3*\n> She has the key." in card(stage)
    await heron.press("Add a die")
    assert offered(heron, "pay") == ["action", "gadgets", "style"]
    await heron.press("Keep the dice")
    await let_stand(stage)

    again = await heron.do("danger bond", target="VESPER", type="Lover", outcome="Again.")
    assert "only with a new type" in again
    await bond(stage, heron, "VESPER", "traitor", 4)
    await kestrel.press("Challenge")
    assert "only with a new type" in await kestrel.fill(type="lover", text="Again.")
    await stage.wait(minutes=3)
    shown = await kestrel.do("danger bonds")
    assert "Vesper: lover → **traitor** · 4 points" in shown
    assert not kestrel.last.response.message.attachments
    await kestrel.press("Picture")
    picture = (kestrel.last.response or kestrel.last.followups[0]).message.attachments[0]
    assert (await picture.read()).startswith(b"\x89PNG")
    assert "No Bonds with Kestrel" in await heron.do("danger bonds", character="Kestrel")


async def test_known_characters_are_offered_and_a_hidden_one_stays_unknown(stage):
    heron, kestrel = await mission(stage, "Heron", "Kestrel")
    await stage.gm.do("gm npc", codename="Mother")
    await stage.gm.do("gm npc", codename="Mole", hidden=True)
    assert "belong to agents" in await stage.gm.do("danger bond")
    assert "someone else" in await heron.do("danger bond", target="heron")
    assert await heron.suggestions("danger bond", "target") == ["Kestrel", "Mother"]
    await bond(stage, heron, "mOLE", "pen pal", 2)
    assert "Bond: Heron and mOLE" in card(stage)  # as typed, like any invented name
    await let_stand(stage)

    await kestrel.press("New Bond")
    assert list(listed(kestrel, "known")) == ["Heron", "Mother", "mOLE"]
    assert "not both" in await kestrel.fill(known=["Mother"], target="X", type="son", text="Mum?")
    await kestrel.press("New Bond")
    assert form(kestrel)["text"]["value"] == "Mum?"
    await kestrel.fill(known=["Mother"], target="")
    assert "Bond: Kestrel and Mother" in card(stage)


async def test_a_part_of_a_name_finds_its_bonds_or_suggests_whose(stage):
    (heron,) = await mission(stage, "Heron")
    await stage.gm.do("gm npc", codename="Colonel Mole", hidden=True)
    await bond(stage, heron, "Colonel Maximilian", "rival", 2)
    await let_stand(stage)
    assert "Colonel Maximilian: **rival**" in await heron.do("danger bonds", character="Colonel")
    misspelt = await heron.do("danger bonds", character="Colonel Maximillion")
    assert "Did you mean" in misspelt and "[Colonel Maximilian]" in misspelt
    await bond(stage, heron, "Colonel Sun", "mentor", 2)
    await let_stand(stage)
    either = await heron.do("danger bonds", character="colonel")
    assert "[Colonel Maximilian] [Colonel Sun]" in either


async def test_the_longest_codename_can_be_bound_and_challenged(stage):
    long = "Vex of the Ash, Queen_of Spies & Thieves (ret.)!"
    heron, vex = await mission(stage, "Heron", long)
    assert await heron.suggestions("danger bond", "target") == [long]
    await bond(stage, heron, long.lower(), "rival", 3)
    await challenge(stage, vex, 1, 2, type="lover")
    await challenge(stage, heron, 1, 2, 5, type="sibling")
    await let_stand(stage)
    assert "**sibling** · 5 points" in await vex.do("danger bonds", character=long)
