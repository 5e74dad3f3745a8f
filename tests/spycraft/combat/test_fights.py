"""Fights, through Discord. Viper has Defense 14 and 47 vitality, and the minor Guard Defense 12."""

import re


async def arm(crew, kind, **fittings):
    """Heron, with Base Attack Bonus 3, is proficient in it."""
    await crew.set("Heron", base_attack=3, proficiencies=kind)
    await crew.gm.do("spycraft gear weapon", kind=kind, **fittings, acting_as="Heron")
    name = (await crew.heron.suggestions("spycraft attack", "weapon"))[-1]

    def fire(*faces, target="Viper", **options):
        return crew.roll(
            faces, crew.heron, "spycraft attack", target=target, weapon=name, **options
        )

    return fire


async def test_training_steps_the_die_and_a_focus_adds_one(quick):
    for fields, damage in (
        ({}, "d6 (2) = **2**"),
        ({"proficiencies": "handgun"}, "d8 (2) = **2**"),
        ({"basics": "handgun", "weapon_focuses": "pistol"}, "d10 (2) + 1 focus = **3**"),
    ):
        await quick.set("Heron", **fields)
        assert damage in await quick.roll([14, 2], quick.heron, "spycraft attack", target="Viper")
    assert "miss" in await quick.roll([13], quick.heron, "spycraft attack", target="Viper")
    assert "Vitality 40/47" in await quick.sheet("Viper")
    assert not re.search(r"\b47\b|Defense|vitality", quick.heron.reads())


async def test_a_soldier_doubles_dice_on_an_attack_and_damage_takes_only_one(crew):
    heron = crew.heron
    await crew.enter(heron, "Soldier")
    await crew.roll([10], heron, "spycraft attack", target="Viper")
    assert "double action die (1, 3)" in await crew.then([1, 3, 5], heron.press("Boost"))
    seen = await crew.then([2], heron.press("Boost"))
    assert "d6 (5) + action die (2) = **7**" in seen and not crew.open_prompts()


async def test_a_critical_goes_straight_to_wounds(crew):
    await crew.roll([20], crew.heron, "spycraft attack", target="Viper")
    assert "critical hit" in await crew.then([6], crew.heron.press("Activate threat"))
    await crew.heron.press("Accept")
    assert "Vitality 47/47 · wounds 4/10" in await crew.sheet("Viper")


async def test_vitality_then_wounds_then_death(quick):
    heron = quick.heron
    for amount, state in (("10", "fatigued"), ("10", "unconscious"), ("9", "dying")):
        seen = await quick.roll([], quick.gm, "control damage", targets="Heron", amount=amount)
        assert f"Heron is **{state}**" in seen
    assert "wounds -9/10" in heron.reads(heron.dms)
    assert "needs healing" in await heron.do("spycraft attack", target="Viper")
    await quick.gm.do("control damage", targets="Heron", amount="1")
    assert "Heron is dead" in heron.reads(heron.dms)
    await quick.gm.do("control damage", targets="Kestrel", amount="99", kind="subdual")
    assert "wounds 0/10 · unconscious" in await quick.sheet("Kestrel")


async def test_a_minor_npc_saves_against_ten_and_half_the_damage(quick):
    for face, said in ((11, "**13** vs DC 13 → **success**"), (10, "out of the fight")):
        assert said in await quick.roll(
            [face], quick.gm, "control damage", targets="Guard", amount="7"
        )


async def test_recovering_by_a_die_and_by_rest(crew):
    heron = crew.heron
    await crew.gm.do("control damage", targets="Heron", amount="12")
    crew.stage.load_dice(4, 2)
    assert "vitality 6/10 · wounds 8/10" in await heron.do("spycraft recover")
    await heron.do("spycraft recover", rest=True)
    await crew.gm.press("Enter the numbers")
    await crew.gm.fill(vitality="30", wounds="1")
    assert "Vitality 10/10 · wounds 9/10" in await heron.do("sheet")


async def test_four_volleys_at_base_attack_3_and_13_over_defense(quick):
    fire = await arm(quick, "heavy submachine gun")
    seen = await fire(19, 1, 2, 3, volleys=4, modifier=1)
    assert "12 shots, 18 left" in seen
    assert "(error 1–3): d20 (19) + 3 + 4 autofire + 1 modifier = **27**" in seen
    assert "**3 hits**" in seen
    assert "Vitality 41/47" in await quick.sheet("Viper")
    for options, refusal in (
        ({"volleys": 7, "weapon": "heavy SMG"}, "takes 21 shots"),
        ({"volleys": 11, "weapon": "heavy SMG"}, "0 to 10"),
        ({"volleys": 1}, "not capable"),
    ):
        assert refusal in await quick.heron.do("spycraft attack", target="Viper", **options)
    assert "30 loaded, 108 spare" in await quick.heron.do("spycraft reload")


async def test_a_strafe_is_one_roll_against_rising_defenses(quick):
    await arm(quick, "assault rifle")
    options = {"targets": "Guard, Viper, Kestrel", "weapon": "assault rifle"}
    seen = await quick.roll([12, 1, 1, 1, 19, 2, 2, 2], quick.heron, "spycraft strafe", **options)
    assert "9 shots, 21 left" in seen
    assert "Guard: hit.\nViper: miss.\nKestrel: hit." in seen
    assert "Guard: hit, at Defense 13.\nViper: miss, at Defense 16." in await quick.stage.mirror()


async def test_fittings_on_a_rifle_of_250_feet(crew):
    await crew.gm.do("campaign settings", setting="range_penalty", value="2")
    await crew.gm.do("campaign settings", setting="brace_bonus", value="1")
    for fittings, options, shown in (
        ({"quality": "accurized", "upgrade": "laser sight"}, {"feet": 50}, "1 accurized + 2 laser"),
        (
            {"quality": "superior accuracy", "upgrade": "laser sight"},
            {"feet": 51},
            "19–20): d20 (4) + 3 =",
        ),
        ({"upgrade": "custom grip"}, {"aimed": True}, "+ 3 + 1 custom grip ="),
        ({"upgrade": "night vision sight"}, {"low_light": 4}, "+ 3 ="),
        ({"upgrade": "tactical flashlight"}, {"low_light": 4, "feet": 21}, "− 4 low light ="),
        ({"upgrade": "telescopic sight"}, {"feet": 1000}, "+ 3 − 2 range ="),
        ({"upgrade": "bipod"}, {}, "+ 3 + 1 braced ="),
    ):
        fire = await arm(crew, "bolt-action rifle", **fittings)
        assert shown in await fire(4, **options)


async def test_a_shotgun_reaches_three_increments_and_takedown_sprawls(quick):
    fire = await arm(quick, "pump-action shotgun", quality="takedown", upgrade="suppressor")
    assert await fire(feet=46) == ""
    seen = await fire(15, 2, 2, 2, 3, 8)
    assert "silenced" in seen and "**8** vs DC 9 → **failure**" in seen and "sprawled" in seen


async def test_dependable_costs_two_dice_and_clockwork_holds_on_an_even_d6(crew):
    fire = await arm(crew, "service revolver", quality="dependable", upgrade="clockwork action")
    await crew.set("Heron", action_dice=0)
    for face, fumbles in ((4, False), (3, True)):
        assert "for 2 action dice" in await fire(1)
        seen = await crew.then([face], crew.gm.press("Activate error"))
        assert ("critical failure" in seen) == fumbles
    assert "0 action dice" in await crew.gm.do("control pool")


async def test_initiative_and_a_taser_that_costs_a_turn(quick):
    gm, heron, kestrel = quick.gm, quick.heron, quick.kestrel
    fire = await arm(quick, "taser", upgrade="custom grip")
    seen = await quick.roll([15, 9, 3], gm, "control fight", add="Viper")
    assert "▶️ **Heron** (17)\n▫️ **Kestrel** (9)\n▫️ **Viper**\n" in seen
    seen = await fire(12, 3, 12, 19, 1, target="Kestrel")
    assert "**3 stress**" in seen and "vs DC 20 → **failure**" in seen and "for 1 round" in seen
    await heron.press("End turn")
    assert "stunned" in await kestrel.do("spycraft attack", target="Viper")
    await kestrel.press("End turn")
    await gm.press("Attack")
    assert "Viper: attack on Heron" in await quick.then([2], gm.fill(target=["Heron"]))
    await gm.press("End turn")
    await heron.press("End turn")
    assert await kestrel.press("Attack") == "Form: Attack"


async def test_a_hidden_fighter_is_attacked_under_the_trackers_name(quick):
    gm, heron = quick.gm, quick.heron
    await gm.do("control npc", codename="Nightjar", hidden=True)
    assert await quick.roll([], gm, "control damage", targets="Nightjar", amount="1") == ""
    await gm.do("control fight", add="Nightjar")
    assert (await heron.suggestions("spycraft attack", "target"))[0] == "Unknown 1"
    seen = await quick.roll([15, 2], heron, "spycraft attack", target="unknown 1")
    assert "Unknown 1 narrowly escapes." in seen
    await quick.roll([15, 2], gm, "spycraft attack", target="Heron", acting_as="Nightjar")
    await heron.do("spycraft chase", other="Unknown 1")
    assert "Heron chases Unknown 1, round 1: your strategy" in heron.reads()
    assert "Nightjar" not in heron.reads()


async def test_a_grenade_hits_a_square_at_15_and_reflex_halves_it(quick):
    gm, heron = quick.gm, quick.heron
    await gm.do("spycraft gear take", item="frag", quantity=2, acting_as="Heron")
    await quick.set("Kestrel", vitality=10)
    seen = await quick.roll([15], heron, "spycraft grenade", targets="Viper, Kestrel")
    assert "vs DC 15 → **hit**" in seen
    await gm.press("Set off the blast")
    seen = await quick.then([1, 1, 5, 18], gm.fill(dc="16"))
    assert "2d10 (1, 1) + 15 = **17**" in seen and "loses **8 vitality**" in seen
    assert "Vitality 30/47" in await quick.sheet("Viper")
    await quick.roll([14], heron, "spycraft grenade", targets="Viper")
    assert "Nobody is hurt." in await quick.then([], gm.press("Nobody is hurt"))
    assert "no such weapon" in await heron.do("spycraft grenade")


async def test_a_critical_grenade_spares_only_those_who_save_or_pay(crew):
    gm, heron = crew.gm, crew.heron
    await gm.do("control npc", codename="Baron")
    await gm.do("spycraft gear take", item="thermite", acting_as="Heron")
    await crew.roll([20], heron, "spycraft grenade", targets="Guard, Viper, Kestrel, Baron")
    await heron.press("Activate threat")
    await gm.press("Set off the blast")
    assert "Guard is **dead**" in await crew.then([16, 15], gm.fill(dc="16"))
    await crew.then([2], crew.kestrel.press("Spend a die to live"))
    assert "Baron is **dead**" in await crew.then([], gm.press("Die"))
    assert "Vitality 0/47 · wounds 1/10 · unconscious" in await crew.sheet("Viper")
    assert "**2d4**\nVitality 0/10 · wounds 1/10 · unconscious" in await crew.sheet("Kestrel")


async def test_any_stress_is_a_save_and_a_grade_lasts_until_none_is_left(quick):
    gm = quick.gm
    for amount, dc, grade in (("1", 12, "Shaken I"), ("19", 12, ""), ("1", 16, "Shaken II")):
        options = {"targets": "Heron", "amount": amount, "kind": "stress"}
        seen = await quick.roll([2], gm, "control damage", **options)
        assert f"vs DC {dc} → **failure**" in seen
        assert f"is **{grade}**" in seen if grade else "Shaken" not in seen
    assert "stress 1 · Shaken II" in await gm.do("control heal", agent="Heron", stress=20)
    assert "Shaken" not in await gm.do("control heal", agent="Heron", stress=1)
