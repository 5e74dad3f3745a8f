"""Reporting a cross."""

import pytest

from tests.crosses.playing import (
    anonymised,
    edit,
    finish_mission,
    send_on_mission,
    tap,
    uphold,
    xs,
)


async def test_a_cross_reported_from_a_mail_arrives_late_and_unsigned(stage, gm, heron, kestrel):
    await kestrel.do("mail", to="Heron", text="Were you aboard?")
    await heron.long_press("Report a cross", heron.find("Were you aboard?"))
    second_form = heron.last
    await heron.press("Report a cross")
    await heron.fill(level=["1"], reason="I was")
    assert "[Report a cross]" not in heron.reads()
    heron.last = second_form
    assert "already reported" in await heron.fill(level=["1"])
    assert "Kestrel wrote: > Were you aboard?" in await stage.mirror()
    kestrel.news()
    await gm.press("Change level")
    stage.load_dice(600)
    await gm.fill(level=["3"])
    assert "3 crosses against you. 2 more" in heron.news()
    await stage.wait(minutes=9)
    assert kestrel.news() == ""
    await stage.wait(minutes=2)
    assert anonymised(kestrel.news()) == "XXX\n— Cold Harbour"
    assert "Heron" not in await kestrel.do("spy tally") + await kestrel.do("sheet")


async def test_totals_brash_persuasion_and_rejection(stage, gm, heron, kestrel, owl):
    await gm.do("campaign settings", setting="cross_delay_minutes", value="0")
    await edit(stage, "Kestrel", persuasion=2)
    await edit(stage, "Owl", brash="yes")
    await uphold(stage, heron, "Kestrel", 2)
    await heron.do("spy cross", offender="Kestrel", level=5)
    await gm.press("Reject")
    assert kestrel.news() == ""
    await uphold(stage, heron, "Kestrel", 3)
    await uphold(stage, heron, "Kestrel", 4)
    await uphold(stage, owl, "Kestrel", 3)
    assert xs(kestrel) == ["XXX", "XXXXXXX", "XXX"]
    assert "You crossed: Owl" in kestrel.news()
    assert "Heron" not in kestrel.reads()
    assert "You may strike" in await heron.do("spy tally")
    await gm.do("handler crosses", offender="Kestrel", victim="Heron", change=-3)
    assert "You hold 4" in await heron.do("spy attack", kind="combat", target="Kestrel", number=0)


@pytest.mark.parametrize(("escape", "left"), [("safe-haven", 0), ("bail-out", 0), (None, 2)])
async def test_a_slow_gm_does_not_cost_the_offender(stage, gm, heron, kestrel, escape, left):
    await send_on_mission(stage, kestrel, "Kestrel")
    await heron.do("spy cross", offender="Kestrel", level=3)
    await (tap(kestrel, "Kestrel", escape) if escape else finish_mission(stage, kestrel))
    await gm.press("Approve")
    await stage.wait(minutes=31)
    assert f"{left} crosses against you" in heron.news()
    assert "".join(xs(kestrel)) == "X" * left
