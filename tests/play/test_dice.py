async def test_a_roll_is_public_and_shows_its_working(stage, trio):
    heron, kestrel, _ = trio
    stage.load_dice(5, 1, 6, 3)
    await heron.do("roll", dice="4D6 kh3 + 2", label="Climb")
    assert "Climb: 4d6 kh3 + 2\n4d6kh3 (5, ~~1~~, 6, 3) + 2 = **16**" in kestrel.news()


async def test_a_secret_roll_is_for_the_roller_and_the_gm(stage, trio):
    heron, kestrel, _ = trio
    stage.load_dice(77)
    assert "**77**" in await heron.do("roll", dice="d100", secret=True)
    assert "Heron\n🎲 d100 (secret)\n1d100 (77) = **77**" in await stage.mirror()
    assert kestrel.news() == ""


async def test_a_bad_roll_is_refused_in_private(stage, trio):
    heron, kestrel, _ = trio
    assert "for ever" in await heron.do("roll", dice="1d1e1")
    assert "200 characters" in await heron.do("roll", dice="1+" * 2000)
    assert kestrel.news() == ""


async def test_saved_rolls_are_personal_and_outlive_a_restart(stage, trio):
    heron, kestrel, _ = trio
    await heron.do("roll", dice="1d20+5", save_as="Sneak attack")
    await stage.restart()
    stage.load_dice(10)
    assert "= **17**" in await heron.do("roll", dice="sneak Attack + 2")
    assert "**50.0%**" in await heron.do("odds", dice="sneak attack", at_least=16)
    assert await heron.suggestions("roll", "dice") == ["sneak attack"]
    assert "cannot read" in await kestrel.do("roll", dice="sneak attack")
    assert "sneak" not in await heron.do("rolls", forget="SNEAK ATTACK")


async def test_dice_and_odds_need_no_campaign(stage):
    ann = stage.person("ann")
    assert "= **3**" in await ann.do_in(ann.dms, "roll", dice="3d1")
    assert "**58.3%**" in await ann.do("odds", dice="2d6", at_least=7)
    assert "too many outcomes" in await ann.do("odds", dice="900d1000", at_least=7)


async def test_a_roll_names_its_campaign_only_in_dms(stage, trio):
    heron = trio[0]
    assert "Cold Harbour" not in await heron.do("roll", dice="d6")
    assert "Cold Harbour" in await heron.do_in(heron.dms, "roll", dice="d6")
