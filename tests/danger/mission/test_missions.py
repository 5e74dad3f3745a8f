"""Whole missions, through Discord alone."""

from bot.demo.person import controls_of
from tests.danger.playing import (
    board,
    bond,
    build,
    card,
    challenge,
    edit,
    event,
    form,
    let_stand,
    mission,
    spend,
)


async def hoard(stage, player, sixes):
    """An unchallenged event that adds a die with each point, in the order of the sheet."""
    await event(stage, player, 6, keep=False)
    for score in (["action"] * 4 + ["gadgets"] * 3 + ["style"] * 3)[: sixes - 1]:
        await spend(stage, player, "Add a die", 6, pay=[score])
    await player.press("Keep the dice")
    await let_stand(stage)


async def story(person):
    await person.press("The whole story")
    return (await person.last.response.message.attachments[0].read()).decode()


async def test_a_mission_with_a_contested_bond_a_duel_a_death_and_overdrive(stage):
    heron, kestrel = await mission(stage, "Heron", "Kestrel", goal=24)
    gm = stage.gm

    await bond(stage, heron, "kestrel", "rival", 3)
    await challenge(stage, kestrel, 5, 5, type="lover")
    assert "**Heron is bound to Kestrel: rival**, worth 5 points" in card(stage)

    await hoard(stage, heron, 10)
    await hoard(stage, kestrel, 10)
    assert "**20 of 24**" in board(stage)
    assert "Action 1/4 · Gadgets 0/3 · Style 1/3 · 3 Signatures" in board(stage)

    await event(stage, heron, 2, score="style", text="I stare him down.", signature=True)
    assert "[Pass] [Use a Signature]" in card(stage)
    assert "Waiting for Kestrel." in card(stage)
    duel = {"button": "Use a Signature", "score": ["signature:gadgets"]}
    await challenge(stage, kestrel, 4, 4, **duel)
    assert "clean, the Signature ignores matches" in card(stage)
    await stage.restart()
    await challenge(stage, heron, 6, 1, 1, text="The laser finds his belt.", **duel)
    await kestrel.press("Pass")
    assert "**Heron's event stands**: +1 mission point, and Gadgets rises to 1." in card(stage)
    assert (await heron.do("sheet")).count("✓ used") == 2

    await event(stage, gm, 1, text="The ice cracks.")
    await challenge(stage, kestrel, 3, 3, text="I jump.", keep=False)
    await spend(stage, kestrel, "Reroll a die", 3, pay=["action"])
    await spend(stage, kestrel, "Reroll a die", 3, pay=["style"])
    assert "**The GM's event stands**" in card(stage)
    assert "**Kestrel dies**" in card(stage)
    assert "**16 of 24**" in card(stage)
    assert "starts with 5 mission points" in kestrel.reads(kestrel.dms)
    assert "out of play" in await kestrel.do("danger event")

    await kestrel.press("New agent")
    await kestrel.fill(codename="Merlin")
    await build(kestrel, "2 2 6")
    assert "**Merlin: 5**" in board(stage)
    assert "Kestrel" not in board(stage)
    await kestrel.do("danger insert", text="Out of the same crack.")
    await event(stage, kestrel, 6, score="style", keep=False)
    for _ in range(4):
        await spend(stage, kestrel, "Add a die", 6)
    await kestrel.press("Keep the dice")
    await heron.press("Pass")
    await event(stage, heron, 6, keep=False)
    for _ in range(2):
        await spend(stage, heron, "Add a die", 6, pay=["bond-1"], aside="For Kestrel.")
    await heron.press("Keep the dice")
    await kestrel.press("Pass")
    assert "**24 of 24**" in board(stage)
    assert "**Heron wins**" in kestrel.reads(stage.table)

    assert "belongs to the agent who leads" in await kestrel.do("danger final")
    stage.load_dice(2)
    await heron.press("Final event")
    await heron.fill(score=["action"], text="I ski off with the core.")
    await heron.press("Keep the dice")
    assert "the GM has none" in await gm.press("Challenge")
    await challenge(stage, kestrel, 6, 5, score=["style"])
    assert "−1 Style, paid to challenge" in card(stage)
    await challenge(stage, heron, 1, 2, 3, text="The core was in my hat.")
    assert card(stage).count("paid to challenge") == 1
    await kestrel.press("Pass")
    assert "**The mission is complete.**" in card(stage)

    recap = kestrel.find("Mission complete: Ice").embeds[0].description
    moments = ["Steal the core", "rival, 5", "with a Signature", "Kestrel dies", "Merlin goes in"]
    places = [recap.index(moment) for moment in [*moments, "Overdrive", "in my hat"]]
    assert places == sorted(places)
    assert "Kestrel (Action), dice 3 3: complication\n    > I jump." in await story(kestrel)
    assert "mission is over" in await heron.do("danger event")

    await gm.press("Brief a mission")
    await gm.fill(title="Fire", briefing="Put it back.", goal="15")
    assert "**0 of 15**" in board(stage)
    sheet = await heron.do("sheet")
    assert "Gadgets 3/3" in sheet
    assert sheet.count("✓ used") == 0
    assert "**rival** · 3 points" in sheet
    assert "in my hat" in await heron.do("danger recap", mission=1)
    assert "no mission 3" in await heron.do("danger recap", mission=3)


async def test_a_mission_that_the_gm_wins(stage):
    (heron,) = await mission(stage, "Heron", goal=3)
    await event(stage, heron, 6)
    assert "+1 mission point" in card(stage)  # nobody could pay to challenge
    await event(stage, heron, 2)
    await challenge(stage, stage.gm, 6, 6, text="The vault is a lift, going down.")
    await heron.press("Pass")
    assert "The GM wins, and the agents must abort" in heron.reads(stage.table)
    assert "belongs to the agent" in await heron.do("danger final")
    assert "not yours" in await heron.press("Narrate the failure")
    assert "Only this campaign's GM" in await heron.do("danger abort")

    await stage.gm.press("Narrate the failure")
    await stage.gm.fill(text="The core melts through the floor.")
    seen = heron.reads(stage.table)
    assert "The mission fails\n> The core melts through the floor." in seen
    assert "Mission aborted: Ice" in seen
    assert "The GM **2** · Heron **1**\nWinner: The GM" in seen


async def test_a_winner_who_fails_and_dies_leaves_the_goal_to_a_successor(stage):
    heron, kestrel = await mission(stage, "Heron", "Kestrel", goal=7)
    await edit(stage, "Heron", action=0, gadgets=0, style=0, mission_points=7)
    stage.load_dice(2)
    await heron.do("danger final")
    await heron.fill(score=["style"], text="I take it.")
    await challenge(stage, kestrel, 1, 2)
    await challenge(stage, heron, 4, 4, 1, keep=False)
    assert "the winner must try again" in card(stage)
    assert "**Heron dies**" in card(stage)

    await heron.do("campaign join", codename="Egret")
    await heron.press("I agree")
    await build(heron)
    assert "**Egret: 3** 🏆" in board(stage)
    stage.load_dice(1)
    await heron.press("Final event")
    await heron.fill(insertion="Late.", score=["action"], text="I take it after all.")
    await stage.gm.do("danger overrule settle")
    assert "**Egret** completed the mission" in board(stage)


async def test_a_late_joiner_is_briefed_and_goes_in_with_fifty_words(stage):
    (heron,) = await mission(stage, "Heron")
    await event(stage, heron, 2)
    owl = await stage.join("Owl")
    assert "Build your agent first" in await owl.press("Challenge")
    assert "add up to 11" in await build(owl, "5 3 3")
    assert "Steal the core" in await build(owl, agency="the  circus")
    assert "Owl, of the circus" in heron.reads(stage.table)
    assert "Waiting for Owl and the GM" in card(stage)

    await owl.press("Challenge")
    assert "yours has 51" in await owl.fill(insertion="go " * 51, score=["style"], text="Mine.")
    await owl.press("Challenge")
    assert form(owl)["text"]["value"] == "Mine."
    stage.load_dice(1, 2)
    await owl.fill(insertion="go — " * 50, score=["style"])
    assert "Owl goes in" in heron.reads(stage.table)
    assert "**Owl** challenges" in card(stage)
    assert "in the field" in await owl.do("danger create")


async def test_play_can_start_before_the_briefing_is_typed(stage):
    (heron,) = await stage.campaign("danger", "Heron")
    assert "**0 of 15**" in await heron.do("danger score")
    await build(heron)
    stage.load_dice(6)
    await heron.do("danger event", score="style", text="I wink.")
    await heron.fill(insertion="By taxi.")
    await heron.press("Keep the dice")
    assert "Only this campaign's GM" in await heron.do("danger mission")
    await stage.gm.do("danger mission", title="cold fusion")
    assert "1 at least" in await stage.gm.fill(goal="0")
    await stage.gm.do("danger mission", title="cold fusion")
    await stage.gm.fill(goal="20")
    assert "Scoreboard: Cold Fusion\n▱▱▱▱▱▱▱▱▱▱ **1 of 20**" in board(stage)
    assert "Doctor Null" in heron.reads(stage.table)


async def test_an_undone_abort_leaves_no_scoreboard_that_says_so(stage):
    heron, _ = await mission(stage, "Heron", "Owl")
    await stage.gm.do("danger abort")
    await stage.gm.fill(text="Called off.")
    await build(heron)
    assert "aborted" in heron.reads(stage.table)
    await stage.gm.do("gm undo")
    menu = controls_of(stage.gm.last.response.message)[-1]
    abort = menu.options[1].value
    await stage.gm.choose(menu.placeholder, abort)
    assert "Undid 1 step" in await stage.gm.press("Confirm")
    assert "aborted" not in heron.reads(stage.table).partition("The GM has undone")[0]
