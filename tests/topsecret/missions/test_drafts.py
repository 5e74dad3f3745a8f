"""A mission written through forms, saved, loaded and played."""

from tests import stored


async def test_a_drafted_mission_is_secret_until_it_is_played(stage, team):
    gm, heron, _ = team
    await gm.do("topsecret drafts")
    await gm.press("Draft a scene")
    await gm.fill(name="Dock", briefing="Fog.", places="Crane\n\nShed", notes="It is a trap.")
    await gm.press("Add to the cast")
    await gm.fill(kind=["Guard"], number="3")
    await gm.choose("Take out", "cast:2")
    await gm.press("Add to the cast")
    await gm.fill(kind=["Mastermind"], name="Vole", side=["Hostile and hidden"])
    await gm.press("Add a check")
    await gm.fill(task="Climb the crane", attribute=["Pulse"], tradecraft=["COMBAT"])
    await gm.press("Add a part")
    assert "Cargo, 2 of 2: Hold" in await gm.fill(name="Hold", briefing="Dark.", mission="Cargo")
    await gm.press("Add to the cast")
    assert "between 1 and 12" in await gm.fill(kind=["Guard"], number="13")
    assert "Fog" not in heron.reads() and "Only this" in await heron.do("topsecret drafts")

    await gm.do("gm story")
    (file,) = await stored.downloads(gm)
    await gm.press("Delete")
    assert "1 draft" in await gm.do("gm story", file=file)
    await gm.do("play")
    await gm.choose("Start a mission", "Cargo")
    await gm.choose("Call for a roll", "0")
    await gm.fill(agents=["Heron"])
    await gm.press("Start the fight")
    seen = heron.reads()
    assert all(each in seen for each in ("Fog.", "• Shed", "Climb the crane", "Guard 2"))
    assert not any(each in seen for each in ("trap", "Vole", "Guard 3", "Dark."))
    await gm.press("Next part")
    assert "Dark." in heron.reads()
