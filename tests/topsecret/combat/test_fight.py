"""Fights, mostly through Discord. A Guard has d6 in Reflex, Pulse and COMBAT, and a d6 gun."""

import pytest

from bot.demo.person import text_of
from bot.demo.scenes import topsecret as demo
from bot.rules.topsecret.combat import wounds

ACT = "Aim, move or take cover"


def card(person):
    return text_of(person.find(" · round "))


@pytest.fixture
async def fight(team):
    gm = team[0]
    await gm.do("topsecret npc", kind="Guard")
    await gm.do("topsecret fight start")
    return team


async def test_the_demo_plays_a_whole_scene_and_leaks_nothing(stage):
    await demo.opening(stage)
    await demo.ending(stage)
    mirror = await stage.mirror()
    for player in (stage.people["ann"], stage.people["ben"]):
        seen = player.reads()
        for public in ("Unknown 1 is dead", "A lucky escape!", "Escort is dead", "Train is over"):
            assert public in seen
        for secret in ("Waiter", "Rifle d8", "HP 0/6", "Reflex d6: "):
            assert secret in mirror
            assert secret not in seen


async def test_action_points_are_spent_and_return_each_round(stage, fight):
    gm, heron, kestrel = fight
    assert "not Kestrel's turn" in await kestrel.do("topsecret attack", target="Guard")
    for action, left in (("Move", 9), ("Run", 7), ("Take cover", 5), ("Aim", 4)):
        assert f"**{left} action points**" in await heron.choose(ACT, action)
    assert "already so" in await heron.choose(ACT, "Aim")
    stage.load_dice(2, 2, 2)
    assert "**2 action" in await heron.do("topsecret roll", attribute="Nerve", tradecraft="TECH")
    assert "Firing takes 3" in await heron.do("topsecret attack", target="Guard")
    await heron.choose(ACT, "Something else")
    assert "the turn ends" in await heron.fill(deed="Kick the door shut")
    assert "Now acting: Kestrel" in card(kestrel)
    await kestrel.press("End turn")
    await gm.choose(ACT, "Evade")
    await gm.press("End turn")
    shown = card(kestrel)
    assert "round 2" in shown
    assert "**Heron** (10) · AP 10 · HP 6/6 · Fortune 1 · in cover · aiming" in shown
    assert "**Guard** · unhurt · evading\n" in shown


async def test_aim_range_and_cover_set_the_dice_of_a_shot(stage, fight):
    gm, heron, _ = fight
    stage.load_dice(3, 3, 2, 4, 4)
    assert "**Miss**, 8 against 8" in await heron.do("topsecret attack", target="Guard")
    assert "Suppressed pistol (unaimed) d6" in heron.news(stage.table)
    await gm.do("topsecret fight position", agent="Guard", cover="light cover", range="far")
    assert "close range" in await heron.do("topsecret attack", target="Guard", weapon="unarmed")
    stage.load_dice(9, 5, 5, 4, 2, 2, 4)
    answer = await heron.do(
        "topsecret attack", target="Guard", aim=True, range="close", cover="none"
    )
    assert "14 against 8: **4 damage**" in answer
    assert "**3 action points**" in answer
    assert "**Guard** · wounded" in card(heron)
    mirror = await stage.mirror()
    assert "Light cover d4: **4**" in mirror
    assert "HP 2/6" in mirror
    assert "HP 2/6" not in heron.reads()


@pytest.mark.parametrize(
    ("weapon", "dice", "guard", "kestrel"),
    [
        ("Unarmed", (10, 3, 2, 2, 2), 17, 10),  # the Pulse die, with its burst
        ("telescopic baton", (9, 9, 2, 2, 2), 28, 10),
        ("Unarmed", (2, 3, 3, 2), 30, 10),
        ("Unarmed", (2, 2, 5, 3), 30, 5),
    ],
)
def test_whoever_wins_hand_to_hand_deals_the_damage(table, weapon, dice, guard, kestrel):
    table.make("Guard")
    table.set("Guard", hp=30)
    table.set("Kestrel", fortune=0)
    table.attack("Kestrel", "Guard", *dice, weapon=weapon)
    assert (table.sheet("Guard").hp, table.sheet("Kestrel").hp) == (guard, kestrel)


async def test_equal_reflex_can_kill_each_other(stage, team):
    gm, heron, kestrel = team
    await gm.do("gm set", agent="Heron", field="fortune", value="0")
    await gm.do("topsecret npc", kind="Assassin")
    await gm.do("topsecret fight start")
    stage.load_dice(9, 8, 6, 2, 2)
    await heron.do("topsecret attack", target="Assassin", aim=True)
    await heron.press("End turn")
    assert "is dead" not in kestrel.reads()
    await gm.press("Attack", on=tracker_at(stage, gm))
    stage.load_dice(9, 8, 6, 2, 2)
    await gm.fill(target=["Heron"])
    await gm.press("End turn")
    assert "Assassin is dead" in kestrel.reads()
    assert "Heron is dead" in heron.reads(heron.dms)
    await gm.press("Fight on")
    assert "Now acting: Kestrel" in card(kestrel)


async def test_the_gm_is_asked_which_of_two_npcs_acts(stage, team):
    gm, heron, _ = team
    await gm.do("topsecret npc", kind="Assassin", number=2)
    await gm.do("topsecret fight start", agents="assassin 2, Assassin; kestrel")
    assert "For whom?" in await gm.press("Attack", on=tracker_at(stage, gm))
    assert await gm.press("Assassin 2") == "Form: Assassin 2 attacks"
    await gm.do("topsecret fight add", agents="Heron")
    await gm.do("topsecret fight remove", agent="Assassin")
    await gm.do("topsecret fight show")
    assert "Now acting: Assassin 2 and Heron, together" in card(heron)
    assert heron.reads(stage.table).count("Now acting") == 1


def test_silence_defends_and_escapes_only_from_death(table):
    table.make("Guard")
    table.attack("Guard", "Heron", 5, 5, 4, 2, 2)
    table.wait(minutes=10)
    assert (table.sheet("Heron").hp, table.sheet("Heron").fortune) == (2, 1)
    table.gm(wounds.inflict, "Heron", 2)
    table.wait(minutes=5)
    assert (table.sheet("Heron").hp, table.sheet("Heron").fortune) == (2, 0)


async def test_a_defender_who_leaves_does_not_hold_up_the_fight(stage, fight):
    _, heron, kestrel = fight
    await heron.do("topsecret attack", target="Kestrel")
    assert "still waits" in await heron.do("topsecret attack", target="Guard")
    await heron.press("End turn")
    assert "once the last one is settled" in card(heron)
    await kestrel.do("campaign leave")
    await kestrel.press("Leave")
    assert "Now acting: Guard" in card(heron)


async def test_the_gms_edits_reach_the_tracker(stage, fight):
    gm, heron, kestrel = fight
    await gm.do("gm set", agent="Kestrel", field="pulse", value="D12")
    await gm.do("gm set", agent="Kestrel", field="reflex", value="4")
    assert "**Kestrel** (4) · AP 4 · HP 12/12" in card(kestrel)
    assert "a die is d4" in await gm.do("gm set", agent="Kestrel", field="nerve", value="d7")
    await gm.do("gm set", agent="Heron", field="hp", value="0")
    assert "Now acting: Guard" in card(kestrel)
    await gm.do("gm set", agent="Heron", field="alive", value="yes")
    assert "HP 1/6" in await heron.do("sheet")


def tracker_at(stage, person):
    return [m for m in person.messages(stage.table) if " · round " in text_of(m)][-1]
