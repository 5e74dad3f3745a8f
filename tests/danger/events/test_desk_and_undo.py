"""The GM's desk and undo in the middle of an event."""

import pytest

from tests.danger.playing import (
    board,
    card,
    challenge,
    event,
    let_stand,
    mission,
    open_cards,
    spend,
    undo,
)


async def test_spends_and_challenges_add_only_one_note_below_the_card(stage):
    heron, kestrel = await mission(stage, "Heron", "Kestrel")
    await event(stage, heron, 2, keep=False)
    before = [len(player.messages(stage.table)) for player in (heron, kestrel)]
    assert "−1 Action, added a 3" in await spend(stage, heron, "Add a die", 3) + card(stage)
    await heron.press("Keep the dice")
    await challenge(stage, kestrel, 1, 2, 3)
    assert "**Kestrel** challenges" in card(stage)
    assert [len(player.messages(stage.table)) - 1 for player in (heron, kestrel)] == before


async def test_the_desk_strikes_or_settles_an_event_and_undo_reopens_it(stage):
    heron, _ = await mission(stage, "Heron", "Kestrel")
    gm = stage.gm
    await event(stage, heron, 6, keep=False)
    await spend(stage, heron, "Add a die", 6)
    assert "[Strike it out]" in await gm.do("gm desk")
    assert "[Strike it out]" not in heron.reads()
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


async def test_an_undone_pass_waits_again_on_the_same_card(stage):
    heron, kestrel, _ = await mission(stage, "Heron", "Kestrel", "Owl")
    await event(stage, heron, 2)
    await kestrel.press("Pass")
    heron.news(stage.table)
    await undo(stage)
    assert "The GM has undone something" in heron.news(stage.table)
    assert "Waiting for Kestrel, Owl and the GM" in card(stage)
    assert open_cards(stage) == 1


@pytest.mark.parametrize("move", ["last pass", "challenge", "timeout"])
async def test_an_undone_move_opens_the_roll_again_and_tells_the_table(stage, move):
    heron, kestrel = await mission(stage, "Heron", "Kestrel")
    await event(stage, heron, 6)
    if move == "last pass":
        await kestrel.press("Pass")
    elif move == "challenge":
        await challenge(stage, kestrel, 1, 2, keep=False)
    else:
        await let_stand(stage)
    heron.news(stage.table)
    await undo(stage)
    assert "It is open again: Event 1: Kestrel" in heron.news(stage.table)
    assert "**Heron: 0**" in board(stage)
    assert "[Keep the dice]" not in heron.reads(stage.table)
    await stage.wait(seconds=50)
    await challenge(stage, kestrel, 3, 4, text="I was there first.")
    assert open_cards(stage) == 1
    assert "I was there first." in card(stage)
    await let_stand(stage)
    assert "Kestrel's event stands" in card(stage)
    assert "[Pass]" not in heron.reads(stage.table)
