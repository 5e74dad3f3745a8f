"""The desk, undo, forgetting and new tables in the middle of a fight."""

import pytest

from bot.demo.person import text_of
from bot.rules.kernel.ruleset import shipped_text


def card(person):
    texts = map(text_of, person.messages(person.room))
    (live,) = (text for text in texts if " · round " in text and "[End turn]" in text)
    return live


@pytest.fixture
async def shot(team):
    """Heron has fired a d8 pistol at Kestrel, who has yet to defend."""
    gm, heron, _ = team
    await gm.do("topsecret npc", kind="Guard")
    await gm.do("topsecret fight start")
    await heron.do("topsecret attack", target="Kestrel", aim=True)
    await heron.press("End turn")
    return team


async def test_the_desk_forces_a_hit_and_waives_its_damage(stage, shot):
    gm, heron, kestrel = shot
    assert "Kestrel: Heron fires at Kestrel" in await gm.do("gm desk")
    stage.load_dice(8)
    await gm.press("Attacker wins")
    assert "8 damage would leave you 2 HP" in kestrel.news()
    await gm.do("gm desk")
    await gm.press("No damage")
    assert "AP 8 · HP 10/10 · Fortune 1" in card(heron)
    assert "Now acting: Kestrel" in card(heron)


@pytest.mark.parametrize("ruling", ["Defender wins", "Call it off"])
async def test_a_shot_that_is_ruled_out_hurts_nobody(shot, ruling):
    gm, heron, _ = shot
    await gm.do("gm desk")
    await gm.press(ruling)
    assert "by the Administrator's ruling" in heron.news()
    assert "HP 6/6" in card(heron)
    assert "Now acting: Kestrel" in card(heron)


async def test_a_defender_who_is_ruled_to_win_a_brawl_deals_damage(stage, team):
    gm, heron, _ = team
    await heron.do("topsecret attack", target="Kestrel", weapon="unarmed")
    await gm.do("gm desk")
    stage.load_dice(4)
    await gm.press("Defender wins")
    await heron.press("Take the hit")
    assert "HP 2/6" in await heron.do("sheet")


async def test_the_desk_decides_a_called_roll(stage, team):
    gm, heron, _ = team
    await gm.do("topsecret call", attribute="Nerve", tradecraft="TECH", agents="Heron")
    assert "[Roll]" in heron.reads()
    await gm.do("gm desk")
    await gm.press("It fails")
    assert "**Failure**, by the Administrator's ruling" in heron.reads()
    assert "[Roll]" not in heron.reads()


async def test_undo_takes_back_a_death_and_the_defence_can_be_made_again(stage, shot):
    gm, heron, kestrel = shot
    await gm.do("gm set", agent="Kestrel", field="hp", value="2")
    stage.load_dice(5, 5, 5, 2, 2)
    await kestrel.press("Defend")
    await kestrel.press("Take the hit")
    assert "Now acting: Guard" in card(heron)
    assert "Dead" in await kestrel.do("sheet")
    for _ in range(2):
        await gm.do("gm undo")
        await gm.press("Confirm")
    assert "Dead" not in await kestrel.do("sheet")
    stage.load_dice(2, 2, 2, 5, 5)
    await kestrel.press("Defend")
    assert "AP 8 · HP 2/10" in card(heron)
    assert "Now acting: Kestrel" in card(heron)


async def test_the_gm_plays_on_for_a_forgotten_defender(stage, shot):
    gm, heron, kestrel = shot
    await kestrel.do("campaign forget")
    await kestrel.press("Erase all but the codename")
    stage.load_dice(5, 5, 5, 2, 2)
    await gm.press("Defend")
    await gm.press("Take the hit")
    assert "Now acting: Kestrel" in card(heron)
    await gm.press("End turn")
    assert "Now acting: Guard" in card(heron)


@pytest.mark.parametrize(
    ("damage", "after"), [(4, "HP 2/6 · Fortune 1"), (6, "HP 6/6 · Fortune 0")]
)
async def test_leaving_and_coming_back_dodges_no_damage(team, damage, after):
    gm, heron, _ = team
    await gm.do("topsecret damage", agent="Heron", amount=damage)
    await heron.do("campaign leave")
    await heron.press("Leave")
    await heron.do("campaign join", codename="Heron")
    assert after in await heron.press("I agree")


async def test_the_log_finds_rolls_that_never_waited(stage, team):
    gm, heron, _ = team
    await gm.do("topsecret npc", kind="Guard")
    stage.load_dice(2, 2, 2, 5, 5, 5, 2, 2)
    await heron.do("topsecret roll", attribute="Nerve", tradecraft="TECH")
    await heron.do("topsecret attack", target="Guard")
    for kind, command in (("task", "roll"), ("contest", "attack"), ("wound", "attack")):
        found = await gm.do("gm log", kind=kind)
        assert found.count("/topsecret") == found.count(f"/topsecret {command}") == 1


async def test_new_tables_change_content_and_costs_but_not_the_scene_under_way(stage, team):
    gm, heron, _ = team
    await gm.do("topsecret mission", name="Spring Tide")
    await gm.press("Start the fight")
    edited = shipped_text("topsecret.toml").replace("The Dredger", "The Barge")
    edited = edited.replace("move = 1", "move = 4")
    assert "your tables" in await gm.do("campaign tables", file=("t.toml", edited.encode()))
    assert "**6 action points**" in await heron.do("topsecret act", action="move")
    await gm.press("Next part")
    assert "2 of 3: The Dredger" in heron.news()
    await gm.do("topsecret mission", name="Spring Tide")
    await gm.press("Next part")
    assert "2 of 3: The Barge" in heron.news()
