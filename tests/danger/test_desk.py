"""The GM's desk and undo in the middle of an event."""

from tests.danger.playing import board, card, challenge, event, mission, spend


async def test_spends_and_challenges_add_nothing_below_the_card(stage):
    heron, kestrel = await mission(stage, "Heron", "Kestrel")
    await event(stage, heron, 2, keep=False)
    before = len(heron.messages(stage.table)), len(kestrel.messages(stage.table))
    assert "−1 Action, added a 3" in await spend(stage, heron, "Add a die", 3) + card(stage)
    await heron.press("Keep the dice")
    await challenge(stage, kestrel, 1, 2, 3)
    assert "**Kestrel** challenges" in card(stage)
    assert (len(heron.messages(stage.table)), len(kestrel.messages(stage.table))) == before


async def test_the_desk_strikes_or_settles_an_event_and_undo_reopens_it(stage):
    heron, _ = await mission(stage, "Heron", "Kestrel")
    gm = stage.gm
    await event(stage, heron, 6, keep=False)
    await spend(stage, heron, "Add a die", 6)
    assert "Strike it out" not in heron.reads()
    await gm.do("gm desk")
    await gm.press("Strike it out")
    assert "Struck out" in card(stage)
    await gm.do("gm undo")
    await gm.press("Confirm")
    assert "2 sixes" in card(stage)
    await gm.do("gm undo")
    await gm.press("Confirm")
    assert "`6`⭐ — clean, 1 six" in card(stage)
    assert "Action 4/4" in card(stage)
    await heron.press("Keep the dice")
    assert "Kestrel" in await gm.do("gm desk")
    await gm.press("Settle it now")
    assert "**Heron: 1**" in board(stage)
    assert "Event 1: Heron" in await gm.do("gm log", kind="event")
