"""Building, approving, briefing, training and burying agents."""

import pytest

from tests.crosses.playing import (
    approve,
    build,
    edit,
    enlist,
    finish_mission,
    line,
    send_on_mission,
)


async def test_recommended_builds_cost_what_the_rulebook_says(stage, gm):
    player = await stage.join("Heron")
    for profession, cost in {"assassin": 20, "hacker": 12, "merchant": 12, "thief": 23}.items():
        await build(player, profession)
        assert f"Points left: {25 - cost}**" in await player.press("Recommended")


async def test_building_with_buttons_alone(stage, gm):
    player = await stage.join("Heron")
    await player.press("Build my agent")
    stage.load_dice(1, 2, 3, 4)
    screen = await player.fill(government=["French"], profession=["hacker"])
    assert "Combat **0/9** · Mind **1/8** · Hack **2/7** · Theft **3/6**" in screen
    await player.press("Pairs")
    assert "Combat **4/5** · Mind **1/8**" in await player.fill(combat=["4"])
    assert "Points left: 14**" in await player.choose("Raise a skill", "skills:hacker")
    assert "Points left: 4**" in await player.choose("Add an item", "items:safe_haven")
    assert "Points left: -1**" in await player.choose("Add an item", "items:de_bugger")
    assert "1 point over" in await player.press("Submit")
    assert "left: 2** of 28" in await player.choose("Take a disadvantage", "disadvantages:brash")
    assert "Points left: 6**" in await player.choose("Take something back", "skills:hacker")
    menus = [row.children[0] for row in player.find("[Submit]").components]
    assert [each.label for each in menus[3].options] == ["Safe haven", "De-bugger", "Brash"]
    assert "[Build my agent]" in player.reads(player.dms)
    await approve(stage, player)
    dms = player.reads(player.dms)
    assert dms.count("Welcome, Heron") == 1 and "build my agent" not in dms.lower()
    assert await line(player, "Cash") == "$6,000"
    assert "pairs are fixed" in await build(player)


async def test_a_rejected_agent_can_be_changed_and_does_nothing_meanwhile(stage, gm, kestrel):
    player = await stage.join("Heron")
    await build(player)
    await player.press("Submit")
    assert "already with the GM" in await build(player, "thief")
    assert "approval first" in await player.do("spy buy", item="computer")
    await gm.press("Reject")
    assert "not approved" in player.news()
    assert "Building Heron" in await player.do("sheet")
    await approve(stage, player)
    assert await line(player, "Cash") == "$16,000"


async def test_a_double_agent_pays_for_a_second_job_and_only_bad_cover_betrays_them(
    stage, gm, kestrel
):
    mole = await stage.join("Mole")
    assert "two governments" in await build(mole, "double-agent", cover_government="British")
    assert "Only a double agent" in await build(mole, cover_government="German")
    screen = await build(mole, "Double Agent", cover_government="german", second_profession="thief")
    assert "Points left: 15**" in screen
    await approve(stage, mole)
    await gm.do("campaign settings", setting="attack_cooldown_hours", value="0")
    await kestrel.do("spy attack", kind="hack", target="Mole", number=1)
    file = kestrel.news()
    assert "Profession: thief" in file
    assert not any(secret in file for secret in ("British", "German", "double", "0/9"))
    await edit(stage, "Mole", bad_cover="yes")
    await kestrel.do("spy attack", kind="hack", target="Mole", number=1)
    assert "Government: British" in kestrel.news()


@pytest.mark.parametrize(("defense", "warned"), [(2, False), (3, True)])
async def test_the_gm_is_warned_of_an_agent_nobody_could_kill(stage, gm, heron, defense, warned):
    player = await stage.join("Tank")
    await build(player, pair=4)  # Heron's best is 0 against 5, and Assassin 3
    await edit(stage, "Tank", defense=defense)
    await player.do("sheet")
    await player.press("Submit")
    assert ("could kill this one" in await stage.mirror()) is warned


async def test_a_briefing_is_for_its_agent_alone(stage, gm, heron, kestrel):
    assert "Only this campaign's GM" in await kestrel.do("handler brief", agent="Heron")
    await gm.do("handler brief", agent="heron")
    await gm.fill(knows="The ferry slowed.", motive="Get rich.", sensitive="Was aboard\n\nLied")
    assert "Sensitive file: • Was aboard\n• Lied" in heron.news()
    await gm.do("handler brief", agent="heron")
    await gm.fill(sensitive="Stole")
    sheet = await heron.do("sheet")
    assert all(kept in sheet for kept in ("The ferry slowed.", "Get rich.", "• Lied\n• Stole"))
    assert "ferry" not in kestrel.reads()


async def test_xp_buys_levels_and_buys_off_disadvantages(stage, gm, heron):
    await edit(stage, "Heron", over_cautious=2, loud_mouth="yes", persuasion=4)
    assert "takes 4 XP, and you have 0" in await heron.do("spy learn", skill="assassin")
    await gm.do("handler xp", agent="Heron", points=9)
    assert "**Assassin 4**, 4 XP" in await heron.press("Training")
    assert "5 left" in await heron.do("spy learn", skill="Assassin")
    assert "no higher" in await heron.do("spy learn", skill="persuasion")
    assert "do not have Brash" in await heron.do("spy overcome", disadvantage="brash")
    assert "1 left" in await heron.do("spy overcome", disadvantage="loud-mouth")
    assert "Over cautious 1" in await heron.do("spy overcome", disadvantage="over cautious")
    assert await line(heron, "XP") == "0"


async def test_a_second_warning_offers_death_and_the_player_starts_over(stage, gm, heron):
    await gm.do("handler warn", agent="Heron", reason="Whispering")
    assert "[Kill]" not in await stage.mirror()
    await gm.do("handler warn", agent="Heron", reason="Again")
    assert "[Kill]" in await stage.mirror() and await line(heron, "Warnings") == "2"
    await gm.press("Kill")
    assert "out of play" in await heron.do("spy buy", item="computer")
    await heron.press("Start over")
    await heron.fill(codename="Egret")
    await heron.press("I agree")
    await build(heron, "merchant")
    await approve(stage, heron)
    assert "Warnings" not in await heron.do("sheet")
    assert await line(heron, "Cash") == "$19,000"


async def test_no_gm_command_works_or_suggests_for_a_player(stage, gm, heron):
    await gm.do("handler starter")
    one, two = {"agent": "Heron"}, {"target": "Heron", "tapper": "Heron"}
    commands = {
        "starter": {},
        "case": {},
        "database": {},
        "drafts": {},
        "deal": one,
        "offer": one,
        "brief": one,
        "untap": two,
        "mission": {**one, "question": "Who?", "reward": "5"},
        "close": {**one, "ending": "complete"},
        "xp": {**one, "points": 1},
        "pay": {**one, "amount": 1, "reason": "Mine"},
        "warn": {**one, "reason": "No"},
        "crosses": {"offender": "Heron", "victim": "Heron", "change": 1},
    }
    assert set(commands) == {each.name for each in stage.bot.tree.get_command("handler").commands}
    for name, options in commands.items():
        assert "Only this campaign's GM" in await heron.do(f"handler {name}", **options)
    assert await heron.suggestions("handler database", "title") == []
    assert await heron.suggestions("handler offer", "mission") == []
    assert len(await gm.suggestions("handler database", "title")) == 20


async def test_the_starter_campaign_from_one_button_to_a_payout(stage, gm):
    await gm.press("Load the starter campaign")
    assert "for the GM" in await gm.do("handler starter")
    player = await enlist(stage, "Kestrel", "hacker")
    await stage.wait(hours=18)  # the NPCs arrive one by one
    assert (await player.do("campaign agents")).count("•") == 4
    await gm.press("Deal a briefing and a mission")
    assert "already briefed" in await gm.press("Deal a briefing and a mission")
    assert "Ulterior motive" in player.news()
    await player.press("Accept")
    assert "harbour pilot" in await player.do("spy search", query="the FERRY?")
    assert "Joren Tael" not in player.reads()
    assert "Joren Tael" in await player.do("spy search", query="petrel")
    await player.do("spy answer", text="Tael, in the Petrel")
    assert await line(player, "Cash") == "$22,000"
    assert "The Steel Case" in await gm.do("handler offer", agent="Kestrel")
    await gm.do("handler offer", agent="Kestrel", mission="last act")
    assert "Licence to kill" in player.news()
    assert "Voss" not in player.reads()


async def test_gm_set_takes_natural_names_and_keeps_to_the_tables(stage, gm, heron):
    await edit(stage, "Heron", government="RUSSIAN", profession="Double Agent")
    await edit(stage, "Heron", **{"mind power": 2, "wire-tap": 3, "theft": 1, "Too slow": "1"})
    for field, value in (("government", "Atlantis"), ("persuasion", "5"), ("cash", "-99999")):
        assert "→" not in await gm.do("gm set", agent="Heron", field=field, value=value)
    sheet = await heron.do("sheet")
    for shown in ("Russian double agent", "Theft 1, Mind power 2", "Wire tap ×3", "Too slow"):
        assert shown in sheet


async def test_the_fullest_sheet_still_plays(stage, gm, heron, kestrel):
    await edit(stage, "Heron", cash=10**12, computer=10**12, xp=10**12, defense=99)
    await gm.do("handler brief", agent="Heron")
    await gm.fill(knows="*" * 4000, motive="x\n" * 2000, sensitive="@all\n" * 500)
    await gm.do("handler xp", agent="Heron", points=5)
    await kestrel.do("spy give", agent="Heron", what="5, computer")
    await send_on_mission(stage, heron, "Heron", question="_" * 800)
    await finish_mission(stage, heron)
    await kestrel.do("spy buy", item="computer")
    await kestrel.do("spy attack", kind="hack", target="Heron", number=1)
    await gm.press("Release all")
    assert "Worked on" in kestrel.news()
    assert await line(heron, "Cash") == "$1,000,000,000,000"
