"""Mass attempts."""

import pytest

from tests.clandestine.cast import ALERT, BLIND, SHARP


@pytest.fixture
async def wren(cast):
    await cast.edit("Kestrel", supernatural="yes", dice="4d100")  # falls to 27 hits
    return await cast.add("Wren", assassin="yes", dice="2d50")


async def close_in(cast, wren, kind, *faces):
    await cast.issue(kind, partner="Wren")
    await cast.heron.do(f"{kind} attempt", statement="*from the left*")
    await wren.press("Join with a statement")
    await wren.fill(statement="*from the right*")
    await cast.roll(cast.kestrel, "Roll perception", *faces)


async def test_two_unseen_assassins_deal_27_for_1012_xp_each(cast, wren):
    await close_in(cast, wren, "aa", *BLIND, *BLIND, 45, 45, 45, 40)
    assert "Kestrel is dead. Heron and Wren earn 1,012 XP each" in cast.table
    assert "XP: 1,012" in await wren.do("sheet")


async def test_the_unseen_one_strikes_before_the_target_can_answer_the_other(cast, wren):
    await close_in(cast, wren, "aa", *ALERT, *BLIND, 45, 45)
    assert "Wren strikes at Kestrel" in cast.table
    assert cast.table.count("strikes at") == 1
    await cast.roll(cast.kestrel, "Dodge", 45, 40)
    await cast.roll(cast.kestrel, "Roll the dodge", 1, 1)
    assert await cast.is_dead("Kestrel")


async def test_a_target_who_sees_both_dodges_each_and_then_fights_both(cast, wren):
    heron, kestrel = cast.heron, cast.kestrel
    await close_in(cast, wren, "aa", *ALERT, *ALERT)
    await cast.roll(kestrel, "Dodge", 50, 50)
    await cast.roll(kestrel, "Roll the dodge", 52, 1, 30, 30)
    await cast.roll(kestrel, "Roll the dodge", 1, 1)
    await kestrel.press("Fight")
    assert "8 hits carried over" in cast.table
    await cast.roll(heron, "Flee", 20, 1)
    await cast.roll(wren, "Attack", 20, 1)
    await cast.roll(kestrel, "Attack", 100, 98, 1, 1)
    assert "The match ends 50–10. Wren is dead." in cast.table
    assert not await cast.is_dead("Heron")


async def test_a_team_shares_the_xp_of_a_death_match(cast, wren):
    await close_in(cast, wren, "aa", *BLIND, *BLIND, 50, 50, 35, 35)
    await cast.kestrel.press("Fight")
    await cast.roll(cast.heron, "Attack", 50, 50)
    await cast.roll(wren, "Attack", 50, 15)
    assert "Heron and Wren earn 1,020 XP each (40 × 51 ÷ 2)" in cast.table


async def test_three_assassins_in_a_mock_war(cast, wren):
    await cast.edit("Kestrel", dice="5d71")  # falls to 25 hits
    jay = await cast.add("Jay", assassin="yes", dice="2d70")
    await cast.heron.do(
        "aa attempt", target="Kestrel", contract="MW", partner="Wren", second_partner="Jay"
    )
    await wren.press("Join in")
    await jay.press("Join in")
    await cast.roll(cast.kestrel, "Roll perception", *BLIND * 3)
    for assassin, faces in ((cast.heron, (30, 30)), (wren, (30, 30)), (jay, (55, 1))):
        await cast.roll(assassin, "Strike", *faces)
    assert "Kestrel would be dead" in cast.table
    assert "XP: 0" in await jay.do("sheet")


async def test_the_target_never_hears_of_an_attempt_that_a_partner_stays_out_of(cast, wren):
    await cast.issue("ka", partner="Wren")
    cast.kestrel.news()
    await cast.heron.do("ka attempt")
    assert "already called you" in await wren.do("ka attempt")
    await wren.press("Stay out")
    assert "Wren stayed out" in cast.heron.news()
    assert cast.kestrel.news() == ""
    assert "can join" in await cast.heron.do("ka attempt")


async def test_two_kidnappers_add_up_their_hits_and_hold_the_captive_together(cast, wren):
    await close_in(cast, wren, "ka", *SHARP, *BLIND, 45, 45)
    await cast.roll(cast.kestrel, "Flee", 45, 40)
    assert "held by **Heron and Wren**" in cast.kestrel.news()
    await cast.edit("Heron", alive="no")
    assert "held by **Wren**" in await cast.kestrel.do("ka status")
    await cast.edit("Wren", alive="no")
    assert "Kestrel is free: Wren is gone" in cast.kestrel.news()


async def test_the_contract_form_reads_codenames_that_hold_commas_and_ampersands(cast):
    team = ["Vex of the Ash, Queen", "Sam & Max (the long-lost twins of the old ferry)"]
    for codename in team:
        await cast.add(codename, assassin="yes")
    await cast.owl.do("ka contract", assassin=team[0], partner=team[1])
    assert f"It is with {team[0]} and {team[1]}." in await cast.owl.fill(target=["Kestrel"])
    await cast.owl.do("ka contract")
    signed = await cast.owl.fill(target=["Kestrel"], assassin=team[:1], partner=["Heron"])
    assert f"It is with {team[0]} and Heron." in signed
