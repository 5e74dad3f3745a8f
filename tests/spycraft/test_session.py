"""A whole session through Discord alone, as the demo plays it."""

import pytest

from bot.demo.scenes import spycraft as scene


@pytest.mark.long
async def test_from_gearing_up_to_the_chase(stage):
    await scene.opening(stage)
    await scene.ending(stage)
    ann, ben = stage.people["ann"], stage.people["ben"]
    table, position = ben.reads(stage.table), 0
    for line in (
        "A Caliber II mission begins",
        "2 payments ($350 in all): DC 10",
        "double action die (4, 2, 1) = **20** vs DC 18",
        "**Kestrel is in.**",
        "vs DC 20 → **success**\nNo trace is left.",
        "Successes: **2 of 2**",
        "Guard: 25 ft., Quarter cover",
        "Guard is **out of the fight**",
        "Heron narrowly escapes, and loses **6 vitality**",
        "Heron gains **+2** on the next chase roll",
        "**Viper is caught.**",
        "**Heron**: 2 action dice left, **50 XP**",
        "**Kestrel** earns 800 XP",
    ):
        position = table.index(line, position)
    sheet = await ann.do("sheet")
    assert "Vitality 32/32" in sheet and "24 loaded, 120 spare, laser sight" in sheet
    assert "**$8,650**" in await ben.do("sheet")
    assert "Nothing waits" in await stage.gm.do("gm desk")
    for secret in ("26/32", "24/24", "Defense 14", "vs Defense", "chases Viper, round 1: your"):
        assert secret not in ben.reads()
    mirror = await stage.mirror()
    assert "26/32" in mirror and "vs Defense 14 (12 + 2 Quarter cover)" in mirror
