from bot.demo.person import controls_of
from tests.danger.playing import (
    board,
    build,
    card,
    cards,
    challenge,
    edit,
    event,
    form,
    let_stand,
    mission,
    open_cards,
    press_on_card,
    public,
    spend,
)


async def test_6_6_3_scores_two_and_lives_in_one_message(stage):
    heron, kestrel = await mission(stage, "Heron", "Kestrel")
    before = len(public(stage))
    await event(stage, heron, 6, keep=False)
    assert "[Keep the dice] [Add a die] [Reroll a die]" in card(stage)
    assert len(controls_of(cards(stage)[-1])) == 3  # the only die cannot be removed
    assert "not yours" in await kestrel.press("Add a die")
    assert "may still spend" in await kestrel.do("danger challenge")
    assert "One at a time" in await kestrel.do("danger event")
    await spend(stage, heron, "Add a die", 6)
    await spend(stage, heron, "Add a die", 3)
    await heron.press("Keep the dice")
    assert "`6`⭐ `6`⭐ `3` — clean, 2 sixes" in card(stage)
    assert "costs a score point and rolls 4 dice" in card(stage)
    assert "the GM has none" in await stage.gm.press("Challenge")
    assert "your own roll" in await heron.press("Challenge")
    await kestrel.press("Pass")
    assert "+2 mission points, and Action rises to 3" in card(stage)
    assert "**Heron: 2**" in board(stage)
    assert len(public(stage)) == before + 1


async def test_of_two_challenges_at_once_the_loser_keeps_their_text(stage):
    heron, kestrel, owl = await mission(stage, "Heron", "Kestrel", "Owl")
    await event(stage, heron, 6)
    await press_on_card(stage, owl, "Challenge")
    await challenge(stage, kestrel, 1, 2)
    told = await owl.fill(score=["style"], text="The butler was mine all along.")
    assert "Kestrel challenged first" in told
    assert "> The butler was mine all along." in told
    assert "butler" not in heron.reads()
    assert "Style 3/3" in await owl.do("sheet")

    await stage.restart()
    stage.load_dice(1, 2, 3)
    await owl.press("Challenge")
    await owl.fill()
    assert "**Owl** challenges with Style\n> The butler was mine all along." in card(stage)
    await owl.press("Keep the dice")
    await challenge(stage, stage.gm, 1, 2, 3, 4)
    await owl.press("Challenge")
    assert not form(owl)["text"].get("value")


async def test_silence_keeps_the_dice_and_a_writer_gets_time(stage):
    heron, kestrel = await mission(stage, "Heron", "Kestrel")
    await event(stage, heron, 2, keep=False)
    await stage.wait(seconds=61)
    assert "Any challenge?" in card(stage)
    await kestrel.press("Challenge")
    await stage.wait(seconds=100)
    assert "Writing one: Kestrel" in card(stage)
    await press_on_card(stage, kestrel, "Challenge")  # a second look buys no more time
    await stage.wait(seconds=21)
    assert "Heron's event stands" in card(stage)
    assert "settled while you wrote" in await kestrel.fill(score=["style"], text="Wait!")


async def test_by_post_people_are_called_and_a_pause_stops_the_clock(stage):
    heron, kestrel = await mission(stage, "Heron", "Kestrel")
    gm = stage.gm
    assert "with its unit" in await gm.do("campaign settings", setting="window", value="12")
    assert "10 seconds" in await gm.do("campaign settings", setting="window", value="1s")
    await gm.do("campaign settings", setting="window", value="12 Hours")
    await event(stage, heron, 2)
    assert "any challenge?" in kestrel.pings()[-1].content
    assert not any("any challenge?" in message.content for message in heron.pings())
    await stage.wait(hours=11)
    await gm.do("campaign pause")
    await stage.wait(hours=5)
    assert "paused" in await kestrel.press("Pass")
    await gm.do("campaign resume")
    await stage.restart()
    await heron.do("danger card")
    assert "[Pass] [Challenge]" in card(stage)
    assert open_cards(stage) == 1
    await stage.wait(minutes=61)
    assert "Heron's event stands" in card(stage)


async def test_the_gm_strikes_an_event_out_and_everything_is_given_back(stage):
    heron, kestrel = await mission(stage, "Heron", "Kestrel")
    await edit(stage, "Kestrel", mission_points=10)
    await event(stage, heron, 6)
    before = board(stage)
    await challenge(
        stage, kestrel, 6, 6, button="Use a Signature", score=["signature:style"], keep=False
    )
    await spend(stage, kestrel, "Add a die", 6)
    assert "Style 1/3 · 2 Signatures" in board(stage)
    assert "Only this campaign's GM" in await heron.do("danger overrule strike")
    await stage.gm.do("danger overrule strike")
    assert "Struck out" in card(stage)
    assert board(stage).partition("—")[0] == before.partition("—")[0]
    await stage.gm.do("danger overrule winner", agent="heron")
    assert "**Heron: 0** 🏆" in board(stage)


async def test_nothing_waits_for_an_agent_who_is_gone(stage):
    heron, _, _ = await mission(stage, "Heron", "Kestrel", "Owl")
    await event(stage, heron, 6, keep=False)
    await stage.gm.do("gm set", agent="Heron", field="alive", value="no")
    assert "Waiting for Kestrel and Owl" in card(stage)
    await stage.gm.do("gm remove", agent="Kestrel")
    await stage.gm.do("gm remove", agent="Owl")
    assert "**0 of 50**" in card(stage)
    assert "Form: Your next agent" in await heron.do("danger create")


async def test_the_gm_plays_an_npc_agent_but_never_a_hidden_one(stage):
    (heron,) = await mission(stage, "Heron")
    gm = stage.gm
    await gm.do("gm npc", codename="Mole", hidden=True)
    assert "hidden" in await gm.do("danger create", acting_as="Mole")
    assert "acting_as" in await gm.do("danger create")
    await gm.do("gm npc", codename="Null")
    await gm.do("danger create", acting_as="Null")
    await gm.fill(agency="Zero", scores="334", action="a", gadgets="b", style="c")
    await event(stage, heron, 6)
    assert "Waiting for the GM" in card(stage)
    stage.load_dice(6, 1)
    await gm.do("danger challenge", acting_as="Null")
    await gm.fill(insertion="I own the place.", score=["style"], text="Guards!")
    await gm.press("Keep the dice")
    await let_stand(stage)
    assert "**Null: 1**" in board(stage)
    assert "Mole" not in heron.reads()


async def test_narration_cannot_pass_for_the_bot(stage):
    (heron,) = await stage.campaign("danger", "Heron")
    await build(heron, agency="**@everyone**")
    await heron.do("danger insert", text="In.")
    await event(stage, heron, 2, text="Hi\n🎲 `6`⭐ — clean")
    assert "\n> 🎲 `6`⭐ — clean" in card(stage)
    assert "\\*\\*\\@everyone" in board(stage)
