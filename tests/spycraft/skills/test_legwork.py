"""The skills that have rules of their own, through Discord."""

import pytest


async def test_a_canvass_of_book_dc_30_with_two_payments(quick):
    heron = quick.heron
    assert "costs $350" in await heron.do("spycraft canvass", area="docks", payments=2)
    await quick.enter(heron, "Sleuth", "Spending Cash: 3", skills="Investigation 4")
    await heron.do("spycraft canvass", area="docks", payments=2)
    await quick.gm.press("Enter the DC")
    seen = await quick.then([18], quick.gm.fill(dc="30"))
    assert "(threat 18–20): d20 (18) + 4 = **22** vs DC 10 → **success, threat**" in seen
    assert "$8,650" in await heron.do("sheet")


async def test_research_by_library_computer_and_contacts(quick):
    gm, heron = quick.gm, quick.heron
    await quick.enter(heron, "Sleuth", skills="Investigation 9, Computers 8, Networking 7")

    def ask(level, source, **more):
        return heron.do("spycraft research", topic="The ship", level=level, source=source, **more)

    assert "does not reach" in await ask("public rare", "town library")
    assert "only the Internet" in await ask("public rare", "city library", skill="Computers")
    seen = await quick.then([16, 4], ask("public, rare", "city library"))
    assert "**25** vs DC 25 → **success**" in seen and "**4 hours**" in seen
    await gm.press("Report")
    await gm.fill(found="She sails at dawn.")
    assert "> She sails at dawn." in heron.reads(heron.dms)
    assert "dawn" not in quick.kestrel.reads()

    seen = await quick.then([10, 5], ask("public, rare", "contacts"))
    assert "Networking/Research: d20 (10) + 7" in seen and "**5 hours**" in seen

    await quick.then([12], ask("public, uncommon", "internet", skill="Computers"))
    await quick.stage.wait(hours=5)  # the GM is not hurried, and no time is made up
    await gm.press("Report")
    assert "**6 hours** (× 2 for Computers)" in await quick.then([], gm.fill(time="3"))

    for level, question in (("secret, rare", "No listed source"), ("secret, common", "no such")):
        await ask(level, "government network")
        assert question in gm.news(quick.stage.gm_channel)
        assert "The GM says no" in await quick.then([], gm.press("Reject"))


async def test_a_stakeout_tells_the_watcher_nothing_until_a_threat(crew):
    gm, heron = crew.gm, crew.heron
    await crew.enter(heron, "Snoop", skills="Notice 5\nBlend 2")
    await gm.do("control npc", codename="Viper", watchful=True)
    await crew.set("Viper", **{"skills.blend": 9})
    heron.news()
    await crew.roll([4, 12], heron, "spycraft stakeout", target="Viper")
    await crew.then([14, 15], heron.press("Watch for a day"))
    await crew.then([2, 11], heron.press("Watch for a day"))
    mirror = await crew.stage.mirror()
    assert "Search/Perception" in mirror and "**compromised**" in mirror
    assert "**20** vs DC 23 → **failure**" in mirror and "**16** vs DC 17" in mirror
    await crew.then([2, 20], heron.press("Watch for a day"))
    seen = heron.news()
    assert "[Activate threat]" in seen
    assert not any(word in seen for word in ("d20", "DC", "noticed you**", "spotted"))
    await heron.press("Activate threat")
    assert "They have **noticed you**" in heron.news()
    await crew.then([15, 3], heron.press("Disguise it again"))
    assert "stakeout, unnoticed" in await gm.do("gm desk")
    await crew.then([20], heron.press("Watch for a day"))
    await heron.press("Accept")
    assert "**not noticed**" in heron.news()
    await heron.press("Take a day off")
    await crew.then([10], heron.press("Watch for a day"))
    assert "d20 (10) + 5 = **15** vs DC 15" in heron.reads(heron.dms)
    assert "stakeout" in heron.reads(heron.dms) and "stakeout" not in crew.kestrel.reads()


@pytest.fixture
async def con(crew):
    """Heron has +6. Viper's DC is 10 + 2 for Wisdom + 3 ranks of Resolve."""
    await crew.enter(crew.heron, "Faceman", attributes="10 10 10 10 10 12", skills="Manipulate 5")
    await crew.set("Viper", wisdom=14, **{"skills.resolve": 3})
    return lambda face, **more: crew.roll(
        [face], crew.heron, "spycraft subterfuge", target="Viper", **more
    )


async def test_subterfuge_takes_three_successes_and_a_threat_moves_both_ways(crew, con):
    heron = crew.heron
    assert "DC 15" not in await con(8)
    await heron.press("Accept")
    assert "**14** vs DC 15 → **failure**" in await crew.stage.mirror()
    assert "(error 1–3)" in await con(9)
    assert "**2 of 3**" in await con(9)
    await con(20)
    await heron.press("Accept")
    await heron.press("Both")
    assert "Intrigued" not in await crew.then([], heron.fill(against="The Firm"))
    desk = await crew.gm.do("gm desk")
    assert "Viper → Heron: Intrigued" in desk and "Viper → The Firm: Aloof" in desk


async def test_a_critical_subterfuge_moves_two_grades_one_way(crew, con):
    await crew.gm.do("campaign settings", setting="subterfuge_checks", value="1")
    await crew.gm.do("control disposition", npc="Viper", towards="heron", grade="hostile")
    await con(20)
    await crew.heron.press("Activate threat")
    (asked,) = crew.open_prompts()
    assert [each["call"]["args"][-2:] for each in asked["choices"]] == [[2, 0], [0, 2]]
    await crew.heron.press("Win them over")
    assert "Viper → Heron: Aloof" in await crew.gm.do("gm desk")


async def test_a_botched_subterfuge_lasts_for_the_mission(crew, con):
    gm, heron = crew.gm, crew.heron
    await con(1)
    await heron.press("Accept")
    await gm.press("Activate error")
    assert "Viper → Heron: Aloof" in await gm.do("gm desk")
    assert "saw through you" in await heron.do("spycraft subterfuge", target="Viper")
    seen = await crew.roll([14, 4], heron, "spycraft check", skill="Bluff", against="Viper")
    assert "(untrained, error 1–5)" in seen
    seen = await crew.roll([14, 4], heron, "spycraft check", skill="Stealth", against="Viper")
    assert "Blend/Stealth (untrained, error 1–5)" in seen
    await gm.do("control mission", moment="start")
    assert "error" not in await con(12)


async def test_helpers_are_limited_and_the_gm_gives_their_bonus_once(crew, con):
    gm, heron = crew.gm, crew.heron
    assert "allows 1 helper" in await heron.do(
        "spycraft subterfuge", target="Viper", helpers="Kestrel, Guard"
    )
    await crew.set("Heron", **{"skills.impress": 5})
    await gm.do("campaign settings", setting="synergy_bonus", value="1")
    await heron.do("spycraft subterfuge", target="Viper", helpers="Kestrel")
    await gm.press("Enter the number")
    assert "+ 2 helpers + 1 synergy" in await crew.then([9], gm.fill(number="2"))
    assert "+ 2 helpers" in await con(9, helpers="Kestrel")


async def test_one_agent_develops_a_code_and_another_breaks_it(quick):
    gm, kestrel = quick.gm, quick.kestrel
    seen = await quick.roll([13], quick.heron, "spycraft cipher", task="develop", name="Lark")
    assert "Science/Mathematics" in seen
    await kestrel.do("spycraft cipher", task="decipher", name="lark")
    await gm.press("Enter the numbers")
    assert "**1 of 2**" in await quick.then([13], gm.fill(needed="2"))
    for face, said in ((12, "**1 of 2**"), (14, "is broken")):
        assert said in await quick.roll(
            [face], kestrel, "spycraft cipher", task="decipher", name="Lark"
        )


async def test_a_bomb_waits_for_the_books_dc(quick):
    await quick.enter(quick.heron, "Soldier", "Level: 5", training="Proficiencies: Explosives")
    await quick.heron.do("spycraft bomb", task="disarm")
    await quick.gm.press("Enter the DC")
    seen = await quick.then([13], quick.gm.fill(dc="20"))
    assert "d20 (13) + 5 + 2 Explosives = **20** vs DC 20 → **success**" in seen


async def test_a_language_for_each_cultures_focus_and_rank(crew):
    heron = crew.heron
    skills, known = "Cultures 1 (Western Europe, East Asia)", "Languages: French, Korean"
    assert "1 to choose" in await crew.enter(heron, "Explorer", skills=skills, training=known)
    assert "0 more" in await heron.do("spycraft language", name="Swahili")
    assert "none is left" in await heron.do("spycraft language", name="Urdu")
