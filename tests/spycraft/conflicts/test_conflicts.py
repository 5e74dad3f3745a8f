"""Chases and hacks, through Discord."""

import pytest

from bot.demo.person import text_of


async def test_strategies_stay_sealed_until_both_are_in_and_only_the_winner_gains(quick):
    heron, kestrel = quick.heron, quick.kestrel
    assert "**Lead 5**, 50 ft." in await quick.roll([], heron, "spycraft chase", other="Kestrel")
    kestrel.news()
    await heron.press("Cut them off")
    news = kestrel.news()
    assert "Heron has chosen" in news and "Cut them off" not in news
    assert "||Cut them off||" in await quick.stage.mirror()
    seen = await quick.then([10, 13], kestrel.press("Double back"))
    assert "**Cut them off** against **Double back**" in seen
    assert "+ 4 counter = **14** → **wins**" in seen
    assert "not yours" in await kestrel.press("Gain")
    assert "**Lead 4**, 40 ft." in await quick.then([], heron.press("Gain + Box in"))
    await heron.press("Hang back")
    assert "+ 2 edge = **6**" in await quick.then([4, 11], kestrel.press("Break away"))
    assert "**Lead 6**" in await quick.then([], kestrel.press("Gain + Redline"))


async def test_distances_and_the_heads_up_display(quick):
    gm, heron = quick.gm, quick.heron
    for terrain, feet in (("water", 50), ("air", 250), ("mixed", 150)):
        seen = await quick.roll([], heron, "spycraft chase", other="Viper", terrain=terrain)
        assert f"**Lead 5**, {feet} ft." in seen
        await gm.do("control conflict", agent="Heron")
    await quick.enter(
        heron, "Wheelman", "Level: 2", attributes="10 10 10 10 16 10", skills="Drive 5"
    )
    await heron.do("spycraft gear vehicle", name="Coupe", gadgets="Heads-Up-Display")
    await heron.do("spycraft chase", other="Viper", fleeing=True)
    await gm.do("control conflict", agent="Heron", lead=9)
    assert "**Lead 9**" in text_of(heron.find("your strategy"))
    await heron.press("Lay a trap")
    assert "+ 5 + 3 heads-up display" in await quick.then([5, 9], gm.press("Run them down"))
    assert "Heron gets away" in await quick.then([], heron.press("Gain"))


async def test_a_critical_gains_one_more_point(crew):
    await crew.heron.do("spycraft chase", other="Guard")
    await crew.heron.press("Cut them off")
    await crew.then([20, 9], crew.gm.press("Break away"))
    await crew.heron.press("Activate threat")
    assert "**Lead 3**" in await crew.then([], crew.heron.press("Gain"))


async def test_a_chase_that_nobody_plays_ends_by_itself(quick):
    await quick.heron.do("spycraft chase", other="Kestrel")
    for _ in range(4):
        await quick.stage.wait(minutes=31)
    assert "Nobody has chosen for two rounds" in quick.table()
    assert "Nothing waits" in await quick.gm.do("gm desk")


@pytest.mark.parametrize(
    ("options", "secured", "own", "system", "faces", "ending"),
    [
        (
            {"cover": "clean up after"},
            "no",
            "+ 7 + 3 Power Rating + 1",
            12,
            [13],
            "vs DC 20 → **success**\nNo trace",
        ),
        (
            {"cover": "clean up after"},
            "yes",
            "+ 7 + 3 Power Rating + 1",
            15,
            [13],
            "vs DC 25 → **failure**\nTraces remain",
        ),
        ({"cover": "careful", "terminal": True}, "no", "+ 7 − 4 careful + 1", 8, [], "No trace"),
    ],
)
async def test_hacking_a_system_of_power_rating_4(
    quick, options, secured, own, system, faces, ending
):
    gm, heron = quick.gm, quick.heron
    await quick.enter(heron, "Hacker", "Level: 4", skills="Computers 7")
    assert "needs a computer" in await heron.do("spycraft hack", system="Customs", cover="none")
    await heron.do("spycraft gear computer", package="intrusion")
    await gm.do("campaign settings", setting="package_bonus", value="1")
    await heron.do("spycraft hack", system="Customs", network="government", **options)
    await gm.press("Describe the system")
    await quick.then([1], gm.fill(power="4", secured=[secured], lead="1"))
    seen = await quick.then([15, 2], heron.press("Back door"))
    assert f"d20 (15) {own} intrusion package" in seen
    assert f"Computers: **{system + 2}**" in seen
    assert ending in await quick.then(faces, heron.press("Gain"))
    query = {"topic": "Cargo", "level": "secret, common", "source": "government network"}
    assert "vs DC 25" in await quick.roll(
        [9], heron, "spycraft research", **query, skill="Computers"
    )


async def test_a_player_who_guards_a_system_does_not_learn_a_hidden_hackers_name(quick):
    gm, kestrel = quick.gm, quick.kestrel
    await gm.do("control npc", codename="Nightjar", hidden=True)
    await gm.do("spycraft hack", system="HQ", cover="none", terminal=True, acting_as="Nightjar")
    await gm.press("Describe the system")
    await gm.fill(power="2", watcher="Kestrel", lead="9")
    await gm.press("Probe")
    await quick.then([5, 12], kestrel.press("Trace"))
    await kestrel.press("Gain")
    assert "**Shut out**" in kestrel.reads(kestrel.dms)
    assert "Nightjar" not in kestrel.reads()
    assert "HQ" not in quick.heron.reads()


async def test_a_driver_stays_at_the_table_and_can_still_shoot_once_sealed(quick):
    stage, heron = quick.stage, quick.heron
    await quick.gm.do("campaign settings", setting="range_penalty", value="2")
    before = heron.reads(heron.dms)
    await heron.do("spycraft chase", other="Viper")
    assert heron.find("your strategy").channel.id == stage.table.id
    assert "not yours" in await quick.kestrel.press("Hang back")
    assert "[Shoot]" in await heron.press("Hang back")
    await heron.press("Shoot", heron.find("has chosen for round 1"))
    assert "attack on Viper's vehicle" in await quick.then([5], heron.fill())
    await quick.then([18, 2], quick.gm.press("Break away"))
    assert "[Shoot]" not in text_of(heron.find("has chosen for round 1"))
    await heron.press("Gain")
    assert "round 2: your strategy" in text_of(heron.find("[Hang back]"))
    assert heron.reads(heron.dms) == before
