"""Action dice, and who sees a roll, through Discord."""


async def test_a_newcomer_gets_somewhere_with_each_fixed_command(stage):
    (heron,) = await stage.campaign("spycraft", "Heron")
    assert await heron.do("spycraft check") == "Form: Make a check"
    stage.load_dice(11)
    assert "d20 (11) = **11**" in await heron.fill(skill=" notice.")
    assert await heron.do("spycraft attack") == "Form: Attack"
    stage.load_dice(15, 4)
    assert "vs DC 12 → **hit**" in await heron.fill(defense="12")
    assert "Damage (untrained): d6 (4)" in heron.reads()
    assert await heron.do("spycraft request") == "Form: Request check"
    assert "I have asked the GM" in await heron.fill(item="A boat")
    for field, value, shown in (
        ("defense", "17", "Defense 17"),
        ("XP", "1,250", "1,250 XP"),
        ("cash", "$5000", "$5,000"),
    ):
        await stage.gm.do("gm set", agent="heron", field=field, value=value)
        assert shown in await heron.do("sheet")
    await stage.gm.do("gm set", agent="heron", field="dexterity", value="16")
    stage.load_dice(9)
    assert "**12**" in await heron.do("roll", dice="1d20+dex")
    assert "50.0%" in await heron.do("odds", dice="Sneak", at_least=14)
    stranger = stage.person("stranger")
    for training, dice in (("none", "1d6"), ("proficient", "1d8"), ("basics", "1d10")):
        for person in (heron, stranger):
            assert dice in await person.do(
                "spycraft weapon", name="Service Pistol", training=training
            )
    assert "4.11 Holsters" in await stranger.do("spycraft rule", topic="holster")
    assert "`6.4` Hacking" in await stranger.do("spycraft rule")


async def test_a_class_skill_rolls_two_exploding_dice_and_leftovers_earn_xp(crew):
    heron = crew.heron
    await crew.enter(heron, "Scout", skills="Notice 4 class\nDrive 4")
    seen = await crew.roll([5], heron, "spycraft check", skill="Notice", dc=18)
    assert "Heron has 3 action dice. One can add 2d4." in seen
    assert "not yours" in await crew.kestrel.press("Boost")
    seen = await crew.then([4, 4, 1, 2], heron.press("Boost"))
    assert "+ double action die (4, 4, 1, 2) = **20** vs DC 18 → **success**" in seen
    await crew.roll([5], heron, "spycraft check", skill="Drive", dc=12)
    assert "+ action die (3) = **12**" in await crew.then([3], heron.press("Boost"))
    seen = await crew.roll([], crew.gm, "control session", moment="end")
    assert "**Heron**: 1 action die left, **25 XP**" in seen
    assert "**Kestrel**: 3 action dice left, **75 XP**" in seen
    assert "No session" in await crew.gm.do("control session", moment="end")
    assert "75 XP · action dice **0d4**" in await crew.sheet("Kestrel")


async def test_the_gm_has_a_die_a_player_two_a_caliber_and_one_an_award(crew):
    await crew.gm.do("control mission", moment="start", caliber=3)
    assert "8 action dice" in await crew.gm.do("control session", moment="start")
    assert "9 action dice" in await crew.gm.do("control award", agent="Heron")
    assert "**4d4**" in await crew.heron.do("sheet")
    assert "Only this campaign's GM" in await crew.heron.do("control pool")


async def test_a_pointman_helps_only_while_in_contact(crew):
    heron, kestrel = crew.heron, crew.kestrel
    assert "**6d4**" in await crew.enter(kestrel, "Pointman")
    await crew.roll([8], heron, "spycraft check", skill="Will", dc=10)
    assert "for a Pointman" in await heron.press("Pointman: boost")
    assert "+ Kestrel's die (2) = **10**" in await crew.then([2], kestrel.press("Pointman: boost"))
    await crew.roll([20], heron, "spycraft check", skill="Notice", dc=10)
    assert "critical success" in await crew.then([], kestrel.press("Pointman: activate"))
    assert "**4d4**" in await kestrel.do("sheet")
    assert "**3d4**" in await heron.do("sheet")
    await crew.set("Heron", comms="no")
    assert "Pointman" not in await crew.roll([8], heron, "spycraft check", skill="Will", dc=10)


async def test_an_error_is_for_the_other_side_to_activate(crew):
    gm, heron = crew.gm, crew.heron
    await crew.roll([3], heron, "spycraft check", skill="Drive", dc=10)
    await heron.press("Accept")
    assert "not yours" in await crew.kestrel.press("Activate error")
    assert "critical failure" in await crew.then([], gm.press("Activate error"))
    assert "3 action dice" in await gm.do("control pool")
    await crew.roll([1], gm, "spycraft check", skill="Drive", dc=10, acting_as="Guard")
    assert "critical failure" in await crew.then([], crew.kestrel.press("Activate error"))
    assert "**2d4**" in await crew.sheet("Kestrel")


async def test_a_roll_stands_when_its_time_is_up(crew):
    await crew.roll([8], crew.heron, "spycraft check", skill="Will", dc=10)
    seen = await crew.then([], crew.stage.wait(minutes=6))
    assert "**8** vs DC 10 → **failure**" in seen
    assert not crew.open_prompts()


async def test_the_loser_of_an_opposed_check_may_overtake_and_be_overtaken(crew):
    heron, kestrel = crew.heron, crew.kestrel
    options = {"skill": "Sneak", "against": "kestrel", "their_skill": "Notice"}
    await crew.roll([9, 10], heron, "spycraft check", **options)
    assert "**11** → **wins**" in await crew.then([2], heron.press("Boost"))
    await crew.then([3], kestrel.press("Boost"))
    assert "**13** → **wins**" in await crew.then([], heron.press("Accept"))


async def test_who_sees_a_secret_a_private_and_an_npcs_check(quick):
    gm, heron, kestrel = quick.gm, quick.heron, quick.kestrel
    assert await quick.roll([13], heron, "spycraft check", skill="Notice", secret=True) == ""
    assert await quick.then([14], heron.do_in(heron.dms, "spycraft check", skill="Sneak")) == ""
    await quick.set("Viper", **{"skills.bluff": 7})
    seen = await quick.roll([12], gm, "spycraft check", skill="Bluff", acting_as="Viper")
    seen += await quick.roll([11], gm, "spycraft check", skill="Drive", acting_as="Viper")
    assert "Bluff: **19**" in seen
    assert "d20" not in seen and "untrained" not in seen
    assert "Drive (untrained, error 1–3): d20 (11)" in await quick.stage.mirror()
    assert "d20 (13)" not in heron.reads() and "d20 (14)" in heron.reads(heron.dms)
    assert "d20" not in kestrel.reads()
    mirror = await quick.stage.mirror()
    assert all(roll in mirror for roll in ("d20 (13)", "d20 (14)", "d20 (12) + 7"))


async def test_a_check_in_a_thread_is_played_there(crew, stage):
    stage.env.backend.create_thread(stage.table.id, "rooftop", stage.gm.id)
    (thread,) = stage.table.threads
    crew.table()
    stage.load_dice(11)
    await crew.heron.do_in(thread, "spycraft check", skill="Sneak")
    assert "[Boost]" in crew.onlooker.news(thread)
    await crew.heron.press("Accept")
    assert "d20 (11)" in crew.onlooker.news(thread)
    assert crew.table() == ""
