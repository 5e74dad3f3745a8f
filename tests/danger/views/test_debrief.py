import pytest

from tests.danger.playing import bond, event, let_stand, mission


@pytest.mark.parametrize(("left_out", "is_told"), [("dice", True), ("event", False)])
async def test_rolls_and_the_bonds_picture_go_with_their_own_topic(stage, left_out, is_told):
    (heron,) = await mission(stage, "Heron")
    await bond(stage, heron, "Vesper", "pen pal", 3)
    await let_stand(stage)
    await event(stage, heron, 6, text="I cut the wire.")
    await stage.gm.do("campaign end")
    await stage.gm.press("Confirm")
    await stage.gm.do("campaign debrief")
    await stage.gm.press("Edit")
    await stage.gm.fill(left_out=f"private, campaign, {left_out}")
    await stage.gm.press("Publish")
    page = (await heron.find("declassified").attachments[0].read()).decode()
    assert "Steal the core." in page
    assert "By parachute." in page
    for part in ("I cut the wire.", "Vesper", "How things stood at the end"):
        assert (part in page) == is_told
