"""Gearing up, money and requests, through Discord."""


async def test_the_standard_kit_has_two_guns_of_five_clips_that_can_be_swapped(crew):
    heron = crew.heron
    sheet = await heron.do("sheet")
    assert sheet.count("(12 loaded, 48 spare)") == sheet.count("(edged)") == 2
    assert "Change of identity ×3, Bug ×2" in sheet
    swap = {"kind": "service revolver", "quality": "Accurized"}
    assert "for a gun" in await heron.do("spycraft gear weapon", **swap, replaces="Knife")
    got = await heron.do("spycraft gear weapon", **swap, replaces="Service pistol 2")
    assert "(6 loaded, 24 spare, accurized)" in got
    await heron.do("spycraft gear drop", item="knife")
    await crew.gm.do("control mission", moment="start")
    sheet = await heron.do("sheet")
    assert sheet.count(" loaded, ") == sheet.count("(edged)") == 2


async def test_a_specialty_is_taken_at_once_and_the_rest_is_asked_for(crew):
    gm, heron = crew.gm, crew.heron
    await crew.enter(heron, "Scout")
    await heron.press("Specialty: weapon")
    assert "×6: specialty gear" in await heron.do("spycraft gear take", item="frag", quantity=6)
    assert "asked the GM" in await heron.do("spycraft gear computer", package="analysis")
    assert "Laptop" not in await heron.do("sheet")
    await gm.press("Approve")
    assert "You have **Laptop**" in heron.reads(heron.dms)
    assert "Laptop" not in crew.kestrel.reads()


async def test_denying_a_common_item_costs_the_gm_a_die(crew):
    for item, label, left in (("Crowbar", "Deny for a die", 3), ("Tank", "Not common", 3)):
        await crew.stage.mirror()
        await crew.heron.do("spycraft gear take", item=item)
        await crew.stage.mirror()
        assert f"You have {left} action dice" in await crew.gm.press(label)
        assert item not in await crew.heron.do("sheet")


async def test_a_gadget_pick_a_level_which_control_may_fill(crew):
    heron = crew.heron
    await crew.enter(heron, "Soldier", "Level: 2")
    assert "one at a time" in await heron.do("spycraft gear take", item="Sleep ring", quantity=9)
    assert "pick 1 of 2" in await heron.do("spycraft gear take", item="Sleep ring")
    assert "pick 2 of 2" in await heron.do("spycraft gear take", item="Jetpack", category="gadget")
    assert "used your 2" in await heron.do("spycraft gear take", item="Tracer dust")
    assert "in place of Jetpack" in await crew.gm.do(
        "control give", agent="Heron", item="Tracer dust"
    )
    assert "Ask the GM" in await heron.do("spycraft gear drop", item="Tracer dust")


async def test_a_stripped_agent_has_nothing_until_a_safe_house(crew):
    heron = crew.heron
    await crew.gm.do("control kit", agent="Heron", event="stripped")
    assert "no such weapon" in await heron.do("spycraft attack", target="Viper")
    assert "communications" in await heron.do("spycraft request", item="money")
    assert "asked the GM" in await heron.do("spycraft gear take", item="Spoon")
    await crew.gm.do("control kit", agent="Heron", event="safe house")
    assert "Service pistol 2" in await heron.do("sheet")


async def test_a_bag_of_guns_gives_each_agent_two(crew):
    kestrel = crew.kestrel
    await crew.enter(crew.heron, "Sleuth")
    assert "4 guns" in await crew.heron.do("spycraft gear take", item="bag of guns")
    assert "Bag of Guns gives you" in kestrel.reads(kestrel.dms)
    old = "Heavy submachine gun"
    assert "rifle or" in await kestrel.do("spycraft gear weapon", kind="HMG", replaces=old)
    assert "a swap" in await kestrel.do("spycraft gear weapon", kind="assault rifle", replaces=old)


async def test_only_a_wheelman_tunes_and_fits_a_gadget_for_two_levels(crew):
    await crew.enter(crew.heron, "Wheelman", "Level: 5")

    def fit(person, gadgets):
        return person.do("spycraft gear vehicle", name="Saloon", gadgets=gadgets)

    assert "Only a Wheelman" in await fit(crew.kestrel, "oil slick")
    assert "room for 2" in await fit(crew.heron, "oil slick, smoke screen, spike dropper")
    assert "specialty gear" in await fit(crew.heron, "oil slick, smoke screen")


async def test_mission_cash_and_liquidation(crew):
    heron = crew.heron
    figures = "Spending Cash: 3\nLifestyle: 4\nReputation: 5"
    assert "**$9,000**" in await crew.enter(heron, "Faceman", figures)
    assert "You have $7,500" in await heron.do("spycraft gear pay", amount="$1,500")
    assert "has $7,500" in await heron.do("spycraft gear pay", amount="7501")
    await crew.gm.do("control mission", moment="end")
    assert "**$900**" in await heron.do("sheet")
    assert "**$400,000**" in await heron.do("spycraft gear liquidate", asset="lifestyle")
    assert "**$500,000**" in await heron.do("spycraft gear liquidate", asset="lifestyle", points=2)
    assert "**$20,000**" in await heron.do("spycraft gear liquidate", asset="reputation", points=2)
    assert "**$920,900**" in await heron.do("sheet")


async def test_a_request_for_money_with_a_result_of_18(crew):
    await crew.set("Heron", request=5)
    await crew.roll([13], crew.heron, "spycraft request", item="Money")
    assert "**$36,000**" in await crew.then([], crew.heron.press("Accept"))
    sheet = await crew.heron.do("sheet")
    assert "**$36,000**" in sheet and "**2d4**" in sheet


async def test_a_request_of_caliber_3_and_its_lock_out(crew):
    gm, heron = crew.gm, crew.heron
    await crew.set("Heron", request=8)
    await heron.do("spycraft request", item="assault rifle")
    assert "**25** vs DC 25 → **success**" in await crew.then([17], gm.press("III"))
    await gm.press("Enter the time")
    assert "Delivery: 2 hours" in await crew.then([], gm.fill(time="2 hours"))
    assert "Assault rifle" in await heron.do("sheet")
    for choice in ("Spend the die", "Keep the die"):
        await crew.roll([4], heron, "spycraft request", item="Airstrike", caliber=5)
        if choice == "Spend the die":  # the last die is staked, so it cannot boost
            await heron.press("Accept")
        await heron.press(choice)
        assert "**1d4**" in await heron.do("sheet")
    assert "no more requests" in await heron.do("spycraft request", item="money")
    await gm.do("control session", moment="start")
    assert await heron.do("spycraft request") == "Form: Request check"


async def test_a_contact_gives_a_pick_a_grade_each_mission_and_no_gadget(crew):
    gm, heron = crew.gm, crew.heron
    await crew.enter(heron, "Faceman", training="Contacts: Marta 2")

    def ask(item):
        return heron.do("spycraft gear contact", contact="marta", item=item)

    assert "never" in await ask("Sleep ring")
    for item in ("Lockpicks", "taser"):
        await ask(item)
        assert "[I] [II] [Reject]" in gm.news()
        await gm.press("II")
    assert "their 2 picks" in await ask("Rope")
    assert "Marta" not in crew.kestrel.reads()
    await gm.do("control mission", moment="start")
    assert "asked the GM" in await ask("Rope")
