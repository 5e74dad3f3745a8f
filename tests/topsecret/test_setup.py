"""Agents, assets, scenes and missions, through Discord."""

import pytest

from bot.rules.topsecret.tables import TopSecretTables


async def test_a_build_within_the_budget_plays_at_once_and_a_bigger_one_asks(stage):
    (owl,) = await stage.campaign("topsecret", "Owl")
    assert "no dice yet" in await owl.do("topsecret roll")
    await owl.press("Build my own")
    await owl.fill(pulse=["d10"])
    await owl.press("Next: tradecraft")
    assert "Now choose three" in await owl.fill(tech=["d10"], role="A *quiet* one")
    await owl.choose("Choose your assets", "Pen gun", "Lock kit")
    sheet = await owl.do("sheet")
    for part in ("HP 10/10", "TECH **d10**", "Pen gun d6", r"A \*quiet\* one"):
        assert part in sheet
    await owl.do("topsecret build")
    await owl.fill(nerve=["d12"])
    await owl.press("Next: tradecraft")
    assert "40 sides, over 36 and a die is larger than d10" in await owl.fill()
    await stage.gm.press("Reject")
    assert "said no" in owl.news(owl.dms)
    assert "Nerve **d6**" in await owl.do("sheet")


async def test_a_taken_card_and_a_custom_asset_need_the_administrator(stage, team):
    gm, heron, kestrel = team
    four = "Pen gun, Lock kit, Old friend, Moth drone"
    assert "can carry 3" in await kestrel.do("topsecret assets", cards=four)
    asked = await kestrel.do("topsecret assets", cards="pen gun; lock kit")
    assert "Heron has the Lock kit card" in asked
    await kestrel.press("Describe your own")
    assert "will not do" in await kestrel.fill(name="d8")
    await kestrel.press("Describe your own")
    await kestrel.fill(name="Sword cane", kind=["melee"], die=["d8"])
    assert "Sword cane" not in await kestrel.do("sheet")
    await gm.press("Approve")
    sheet = await kestrel.do("sheet")
    assert "**Sword cane d8** (melee weapon)" in sheet
    assert "Lock kit" in sheet
    assert "Sword cane" not in heron.reads()


async def test_changing_agents_in_the_field_needs_approval_and_heals_nothing(stage, team):
    gm, heron, _ = team
    await heron.do("topsecret roll", attribute="Nerve", tradecraft="TECH", fortune=True)
    await gm.do("topsecret damage", agent="Heron", amount=4)
    assert "already in the field" in await heron.do("topsecret agent", name="the driver")
    await gm.press("Approve")
    assert "HP 4/8 · Fortune 0" in await heron.do("sheet")


async def test_a_mission_gives_one_fortune_for_all_its_parts(stage, team):
    gm, heron, _ = team
    await gm.do("topsecret mission", name="spring tide")
    assert "Watcher" not in heron.reads() + await heron.do("topsecret fight show")
    await gm.choose("Reveal", gm.find("[Reveal ▾]").components[1].children[0].options[0].value)
    assert "Enter **Watcher**" in heron.news(stage.table)
    await gm.do("topsecret tension", level=16)
    await gm.do("topsecret damage", agent="Heron", amount=1)
    await heron.press("Lucky escape")
    await gm.press("Start the fight")
    assert "Your notes: Spring Tide, 1 of 3" in await gm.do("topsecret mission")
    await gm.press("Next part")
    assert "2 of 3: The Dredger" in heron.news(stage.table)
    assert "Tension **16**" in await heron.do("topsecret tension")
    assert "Fortune 0" in await heron.do("sheet")
    assert await heron.suggestions("topsecret attack", "target") == ["Bosun", "Kestrel", "Lookout"]
    await gm.press("Next part")
    await gm.press("End the mission")
    await gm.do("topsecret mission", name="Spring Tide")
    assert "Fortune 1" in await heron.do("sheet")
    assert "Tension **13**" in await heron.do("topsecret tension")
    assert await heron.suggestions("topsecret attack", "target") == ["Kestrel", "Neighbour"]


@pytest.mark.parametrize("scene", TopSecretTables.shipped().scenes, ids=lambda scene: scene.name)
async def test_each_scene_starts_and_keeps_its_notes_from_players(stage, team, scene):
    gm, heron, _ = team
    await gm.do("topsecret scene", name=scene.name)
    await gm.press("Start the fight")
    seen, mirror = heron.reads(), await stage.mirror()
    assert scene.briefing in seen
    assert "round 1" in seen
    for secret in (scene.notes[:60], *(member.name for member in scene.cast if member.hidden)):
        assert secret in mirror
        assert secret not in seen


async def test_long_codenames_with_commas_are_called_on_and_fight(stage):
    queen = "Vex of the Ash, Queen of the Night Train (ret.)!"
    vex, sam = await stage.campaign("topsecret", queen, "Sam & Max")
    gm, sentry = stage.gm, "Dark_Raven99, who guards the far end of the line"
    await vex.press("The Ghost")
    await sam.press("The Hammer")
    await gm.do("topsecret scene", name="Night Train")
    await gm.choose("Call for a roll", "0")
    await gm.fill(agents=[queen])
    await vex.press("Roll")
    assert f"{queen} rolls" in sam.news(stage.table)
    await gm.do("topsecret npc", kind="Guard", name=sentry)
    await gm.do("topsecret fight start", agents=f"sam & max, {queen} and {sentry}")
    tracker = sam.news(stage.table)
    assert all(f"**{name}**" in tracker for name in (queen, "Sam & Max", sentry))
    await vex.press("Attack", on=vex.find(" · round 1"))
    await vex.fill(target=[sentry])
    assert f"{queen} fires at {sentry}" in sam.news(stage.table)


async def test_assets_are_listed_as_people_write_lists(team):
    _, heron, _ = team
    await heron.do("topsecret assets", cards="pen gun, Lock-kit and old friend")
    sheet = await heron.do("sheet")
    assert all(name in sheet for name in ("Pen gun", "Lock kit", "Old friend"))


async def test_a_signed_number_adjusts_hit_points(team):
    gm, heron, _ = team
    await gm.do("gm set", agent="Heron", field="hp", value="-4")
    await gm.do("gm set", agent="Heron", field="hp", value="+1")
    assert "HP 3/6" in await heron.do("sheet")
