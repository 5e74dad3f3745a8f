"""Bodyguards in an AA."""

from tests.clandestine.cast import ALERT, BLIND


async def test_a_bodyguard_who_misses_leaves_the_ward_to_the_strike(cast):
    rook = await cast.guard()
    await cast.issue("aa")
    await cast.heron.do("aa attempt", statement="*steps from the shadows*")
    assert (cast.choices("Rook"), cast.choices("Kestrel")) == (["Roll perception"], [])
    await cast.roll(rook, "Roll perception", *BLIND, 45, 45)
    assert await cast.is_dead("Kestrel")
    assert not await cast.is_dead("Rook")


async def test_a_bodyguard_who_notices_dodges_and_falls_in_the_wards_place(cast):
    rook = await cast.guard(dice="2d30")
    await cast.ambush("aa", *ALERT, roller=rook)
    await cast.roll(rook, "Dodge", 30, 30)
    await cast.roll(rook, "Roll the dodge", 30, 1)
    assert "Rook is dead. Kestrel got away." in cast.table
    assert "Approved" in await cast.heron.do("aa contracts")


async def test_a_bodyguard_flees_with_the_ward_or_fights_for_them(cast):
    rook = await cast.guard(dice="2d100")
    await cast.ambush("aa", *ALERT, roller=rook)
    await rook.press("Flee")
    assert "Rook and Kestrel got away" in cast.table
    for name in ("Rook", "Kestrel"):
        assert "1 bar" in await cast.gm.do("minister lift", agent=name)
    await cast.heron.do("aa attempt")
    await cast.roll(rook, "Roll perception", *ALERT)
    await rook.press("Fight")
    await cast.roll(cast.heron, "Attack", 1, 1)
    await cast.roll(rook, "Attack", 100, 98)
    assert "Heron is dead. Rook earns 2,000 XP" in cast.table


async def test_a_bodyguard_serves_only_while_both_agree(cast):
    await cast.kestrel.do("aa bodyguard", guard="Owl")
    await cast.owl.press("Decline")
    assert "Owl will not guard Kestrel" in cast.kestrel.news()
    rook = await cast.guard()
    assert "Rook guards Kestrel" in await rook.do("aa bodyguard")
    registry = await cast.heron.do("aa registry")
    assert registry.count("Rook") == registry.count("Kestrel") == 1
    await rook.press("Leave Kestrel")
    await cast.ambush("aa", *ALERT)
    assert "Kestrel notices Heron" in cast.table
