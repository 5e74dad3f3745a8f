"""Whole scenes through Discord alone: a raid and a chase, an undo, and the manual's opening."""

from contextlib import contextmanager

import pytest

from bot.demo.person import text_of
from tests.manual import play_first_exchange

FIGURES = "Level: 3\nVitality: 32\nDefense: 15\nBase attack: 3"


@contextmanager
def actions(person, expected):
    """Each command, press, choice and form that they send is one."""
    answer, sent = person._answer, []
    person._answer = lambda result: sent.append(result) or answer(result)
    yield
    del person._answer
    assert len(sent) == expected


@pytest.mark.long
async def test_four_agents_raid_the_warehouse_and_chase_the_boss(stage):
    heron, kestrel, owl, wren = team = await stage.campaign(
        "spycraft", "Heron", "Kestrel", "Owl", "Wren"
    )
    gm, dice = stage.gm, stage.load_dice
    for player in team:
        await player.do("spycraft sheet")
        training = "Proficiencies: handgun, hurled"
        await player.fill(**{"class": ["Soldier"]}, figures=FIGURES, training=training)
    await heron.do("spycraft gear wear", armor="Tactical vest")
    await kestrel.do("spycraft gear take", item="frag")

    def table():
        assert not stage.dice.waiting
        return wren.news(stage.table)

    dice(20, 18, 3, 2, 1, 16)  # the team, Magpie, and one roll for all six guards
    with actions(gm, 3):
        await gm.do("play")
        await gm.press("Start an encounter")
        await gm.fill(encounter=["The bonded warehouse"])
    assert "Guard 6** · at L6" in table()

    with actions(heron, 3):
        await heron.press("Attack")
        dice(13, 5)
        await heron.fill(target=["Guard 4"])
        dice(15)
        ending = heron.find("[End turn]")
        await heron.press("End turn", ending)
    seen = table()
    assert "Guard 4: 25 ft., Quarter cover" in seen and "− 2 range = **14** → **hit**" in seen
    assert "not Heron's turn" in await heron.press("End turn", ending)

    await kestrel.do("map move", to="D9")
    await kestrel.press("End turn")

    with actions(gm, 3):
        await gm.press("Attack")
        dice(19, 6, 3, 4, 5, 6, 7)
        await gm.fill()
        await gm.press("End turn")
    card = text_of(wren.find("Guard ×6: attack"))
    assert card.count("-# on ") == 6
    assert "6 damage becomes **4**" in card and "loses **4 vitality**" in card

    await gm.press("Act now")
    dice(18, 4, 5)
    await gm.do("spycraft attack", target="Heron")
    await gm.press("End turn")
    assert "Unknown 1: attack on Heron" in table()
    for _ in ("Magpie", "Owl", "Wren", "Heron"):
        await gm.do("play")
        await gm.press("End turn")

    dice(16)
    await kestrel.do("spycraft grenade", at="G6")
    await gm.press("Set off the blast")
    dice(9, 9)
    await gm.fill(dc="15")
    dice(*[2] * 6)
    await kestrel.press("End turn")
    seen = table()
    assert all(f"Guard {number} is **out of the fight**" in seen for number in (1, 4, 5))

    await gm.press("End fight")
    await owl.do("spycraft chase", other="Magpie", vehicle="Car", passengers="Wren")
    await gm.do("campaign settings", setting="range_penalty", value="2")
    await wren.press("Shoot")
    dice(19, 8)
    await wren.fill()
    dice(2)
    await wren.press("Accept")
    await gm.do("control conflict", agent="Owl", lead=1)
    await owl.press("Run them down")
    dice(19, 2)
    await gm.press("Break away")
    await gm.press("Accept")
    await owl.press("Gain")
    seen = table()
    assert "Magpie's Car is **damaged**" in seen and "**Magpie is caught.**" in seen
    assert "[Shoot]" not in wren.reads(wren.dms)
    assert "vs Defense" in await stage.mirror()
    for player in team:
        assert "Sniper" not in player.reads() and "vs Defense" not in player.reads()


async def test_an_undone_attack_leaves_no_live_card_and_can_be_made_again(stage):
    (heron,) = await stage.campaign("spycraft", "Heron")
    gm = stage.gm
    await gm.do("control npc", codename="Guard", number=2, role="Guard")
    stage.load_dice(20, 1)
    await gm.do("control fight", add="Guard")
    stage.load_dice(15, 6)
    await heron.do("spycraft attack", target="Guard 1")
    stage.load_dice(2)
    await heron.press("End turn")
    assert "11 loaded" in await heron.do("sheet")
    for standing in (True, False):
        await gm.do("gm undo")
        await gm.press("Confirm")
        assert ("[Accept]" in heron.reads(stage.table)) == standing
    assert "Guard 1" in text_of(heron.find("Now acting: Heron"))
    assert "12 loaded" in await heron.do("sheet") and "11 loaded" not in await heron.do("sheet")
    await heron.press("End turn", heron.find("Now acting: Heron"))
    assert heron.find("Now acting: Guard 1 and Guard 2")


async def test_the_manuals_first_exchange(stage):
    (heron,) = await stage.campaign("spycraft", "Heron")
    dice = {
        "spycraft check": [9],
        "Boost": [3],
        "control fight": [17, 4],
        "spycraft attack": [14, 5],
        "End turn": [3],
    }
    await play_first_exchange(stage, "spycraft.md", {"GM": stage.gm, "Heron": heron}, dice)
