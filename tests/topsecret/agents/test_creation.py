"""Agents and assets."""

from bot.rules.kernel.campaign import GM
from bot.rules.topsecret.agents import assets, creation
from bot.rules.topsecret.combat import wounds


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
    waiting = await kestrel.do("sheet")
    assert "**Sword cane" not in waiting and "The Administrator has been asked" in waiting
    await gm.press("Approve")
    sheet = await kestrel.do("sheet")
    assert "**Sword cane d8** (melee weapon)" in sheet
    assert "Lock kit" in sheet and "has been asked" not in sheet
    assert "Sword cane" not in heron.reads()


def test_changing_agents_in_the_field_needs_approval_and_heals_nothing(table):
    table.roll("Heron", 2, 2, 2, 2, fortune=True)
    table.gm(wounds.inflict, "Heron", 4)
    table.act("Heron", lambda game: creation.pick_ready(game, "the driver"))
    assert table.sheet("Heron").pulse == 6
    table.press(GM, "Approve")
    sheet = table.sheet("Heron")
    assert (sheet.hp, sheet.pulse, sheet.fortune) == (4, 8, 0)


def test_assets_are_listed_as_people_write_lists(table):
    table.act("Heron", lambda game: assets.choose(game, "pen gun, Lock-kit and old friend"))
    assert [e.name for e in table.sheet("Heron").assets] == ["Pen gun", "Lock kit", "Old friend"]


def test_a_signed_number_adjusts_hit_points(table):
    table.set("Heron", hp="-4")
    table.set("Heron", hp="+1")
    assert table.sheet("Heron").hp == 3
