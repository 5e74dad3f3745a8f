"""Tasks, called rolls, opposed rolls and odds, through Discord."""

import pytest

PICK_A_LOCK = {"attribute": "intellect", "tradecraft": "tech", "asset": "LOCK-KIT"}


async def test_a_roll_shows_the_table_its_dice_and_the_tension(stage, team):
    _, heron, kestrel = team
    stage.load_dice(1, 7, 5)
    assert "**Success**, 13 against 13" in await heron.do("topsecret roll", **PICK_A_LOCK)
    seen = kestrel.news(stage.table)
    assert "-# Intellect d8: **1** · TECH d10: **7** · Lock kit d8: **5**" in seen
    assert seen.index("Success") < seen.index("Blowback") < seen.index("Intellect d8")
    assert "Tension **14**, up from 13" in seen


async def test_fortune_cancels_an_impairment_and_returns_with_a_scene(stage, team):
    gm, heron, _ = team
    await gm.do("gm set", agent="Heron", field="impaired", value="yes")
    stage.load_dice(4, 4, 4)
    await heron.do("topsecret roll", **PICK_A_LOCK, fortune=True)
    assert "Fortune cancels the impairment" in heron.news(stage.table)
    assert "Fortune 0 · AP" in await heron.do("sheet")
    assert "no Fortune left" in await heron.do("topsecret roll", **PICK_A_LOCK, fortune=True)
    await gm.do("topsecret scene", name="Rooftop")
    await heron.do("topsecret roll")
    stage.load_dice(2, 7, 3, 4)
    answer = await heron.fill(attribute=["Nerve"], tradecraft=["HUMINT"], fortune=["yes"])
    assert "14 against 13" in answer


async def test_the_administrators_rolls_face_13_move_nothing_and_can_be_secret(stage, team):
    gm, heron, _ = team
    await gm.do("topsecret tension", level=17)
    await gm.do("topsecret npc", kind="guard")
    heron.news()
    skills = {"attribute": "Nerve", "tradecraft": "HUMINT"}
    stage.load_dice(1, 6, 4, 1, 6, 6)
    secret = await gm.do("topsecret roll", **skills, secret=True, acting_as="Heron")
    assert "11 against 13" in secret
    bare = await gm.do("topsecret roll", attribute="D8", tradecraft="6", asset="1d12", secret=True)
    assert "**Success**, 13 against 13" in bare
    assert heron.news() == ""
    stage.load_dice(1, 2, 3)
    await gm.do("topsecret roll", **skills, acting_as="Guard")
    seen = heron.news()
    assert "6 against 13.\n-# 13 ▰▰▰▰▰▱ 18 · Tension **17**\n" in seen
    assert "HUMINT d6: **2**" in await stage.mirror() and "HUMINT d6" not in seen
    assert "HP 6/6 · Fortune 1 · AP" in await heron.do("sheet")
    assert "Heron rolls Nerve + HUMINT in secret" in await stage.mirror()


async def test_a_called_roll_takes_one_button_or_rolls_itself(stage, team):
    gm, heron, kestrel = team
    await gm.do("topsecret call", attribute="Nerve", tradecraft="TECH", difficulty="easy")
    assert "not yours" in await kestrel.press("Use Lock kit d8")
    await stage.restart()
    stage.load_dice(5, 5, 8)
    await heron.press("Use Lock kit d8")
    assert "**Success**, 18 against 13" in kestrel.news(stage.table)
    stage.load_dice(2, 2, 6)
    await stage.wait(minutes=5, seconds=1)
    seen = kestrel.news(stage.table)
    assert "❌ **Failure**, 10" in seen and "Decision (easy) d6: **6**" in seen
    await gm.do("topsecret call", attribute="Nerve", tradecraft="TECH", agents="heron")
    await heron.press("More options")
    stage.load_dice(2, 6, 3, 8)
    await heron.fill(asset=["Climbing line"], fortune=["yes"])
    assert "17 against 13" in kestrel.news(stage.table)


async def test_opposed_rolls_against_a_player_and_an_npc(stage, team):
    gm, heron, kestrel = team
    await heron.do("topsecret opposed", target="kestrel", attribute="Pulse", tradecraft="TECH")
    stage.load_dice(1, 8, 4, 1, 6, 6)
    await kestrel.press("Use Pocket jammer d6")
    seen = heron.news(stage.table)
    assert "**A tie**, 13 against 13: no change" in seen
    assert "Tension **15**, up from 13" in seen
    await gm.do("topsecret npc", kind="Guard")
    await heron.do("topsecret opposed")
    stage.load_dice(3, 2, 2, 2, 1, 6, 4)
    answer = await heron.fill(target=["Guard"], attribute=["Suave"], tradecraft=["HUMINT"])
    assert "**Guard wins**, 6 against 11" in answer
    assert "Tension **15**\n" in heron.news(stage.table)


@pytest.mark.every_game
async def test_odds_need_no_campaign_but_follow_one(stage):
    passer_by = stage.person("pat")
    answer = await passer_by.do("topsecret odds", attribute="d8", tradecraft="D8", asset=" d6")
    assert "Plain: **51.4%**\nImpaired: **35.5%**\nWith Fortune: **67.4%**" in answer
    assert "odds.png" in answer
    assert "d12" in await passer_by.suggestions("topsecret odds", "asset")
    assert "d7" in await passer_by.do("topsecret odds", attribute="d7", tradecraft="8", asset="6")
    (heron,) = await stage.campaign("topsecret", "Heron")
    await heron.press("The Ghost")
    await stage.gm.do("topsecret tension", level=18)
    answer = await heron.do("topsecret odds", attribute="nerve", tradecraft="combat", asset="easy")
    assert "against 18\nPlain: **15.0%**" in answer


REFUSED = [
    ("roll", {**PICK_A_LOCK, "secret": True}, "Only this campaign's GM"),
    ("roll", {**PICK_A_LOCK, "asset": "d12"}, "no asset called"),
    ("roll", {"attribute": "Nerve"}, "Give both"),
    ("attack", {"target": "Heron"}, "other than yourself"),
    ("attack", {"target": "Kestrel", "free": True}, "Only this campaign's GM"),
    ("attack", {"target": "Mole"}, "no opponent called"),
    ("tension", {"level": 13}, "Only this campaign's GM"),
    ("damage", {"agent": "Kestrel", "amount": 9}, "Only this campaign's GM"),
    ("scene", {"name": "Dead Air"}, "Only this campaign's GM"),
    ("npc", {"kind": "Guard"}, "Only this campaign's GM"),
    ("fight start", {}, "Only this campaign's GM"),
    ("act", {"action": "aim"}, "no fight"),
]


async def test_refusals_say_why_and_change_nothing(stage, team):
    gm, heron, kestrel = team
    await gm.do("topsecret npc", kind="Assassin", name="Mole", hidden=True)
    kestrel.news()
    for command, options, reason in REFUSED:
        assert reason in await heron.do(f"topsecret {command}", **options)
    assert await heron.suggestions("topsecret attack", "target") == ["Kestrel"]
    assert await heron.suggestions("topsecret damage", "agent") == []
    assert kestrel.news() == ""
