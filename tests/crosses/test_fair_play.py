"""What a newcomer, the GM's mail and the GM's rulings must not cost anyone."""

from tests.crosses.playing import edit, line, send_on_mission, uphold, xs


async def test_only_an_approved_agents_mail_uses_up_a_confusion(stage, gm, heron):
    await edit(stage, "Heron", confused="yes")
    stranger = await stage.join("Wren")
    await gm.do("mail", to="Heron", text="No game on Friday")
    await stranger.do("mail", to="Heron", text="Whom do you serve?")
    seen = heron.news()
    assert "Not in the field yet" in seen
    assert await line(heron, "Confused")
    await heron.press("Report a cross")
    await heron.fill(level=["2"])
    await gm.press("Approve")
    await stage.wait(minutes=30)
    assert xs(stranger) == ["XX"]
    await gm.do("gm npc", codename="Rook")
    await gm.do("mail", to="Heron", text="And now?", acting_as="Rook")
    assert "You are confused" in heron.news()


async def test_calling_off_the_mafia_gives_back_the_fee_and_the_cooldown(stage, gm, heron, owl):
    await edit(stage, "Heron", mafia_connection="yes")
    await uphold(stage, heron, "Owl", 5)
    await heron.do("spy mafia", target="Owl", fee=4000)
    await gm.do("gm desk")
    await gm.press("Call it off")
    assert await line(heron, "Cash") == "$16,000"
    assert "takes the job" in await heron.do("spy mafia", target="Owl")


async def test_the_gm_chooses_whether_an_offender_is_told(stage, gm, heron, owl):
    ruling = {"offender": "Owl", "victim": "Heron"}
    await gm.do("handler crosses", change=4, tell=False, **ruling)
    await gm.do("handler crosses", change=-1, **ruling)
    await stage.wait(minutes=30)
    assert owl.news(owl.dms) == ""
    await gm.do("handler crosses", change=-9, tell=True, **ruling)
    told = owl.news(owl.dms)
    assert "wiped 3 crosses" in told and "Heron" not in told


async def test_half_an_answer_can_be_paid_in_part(stage, gm, heron):
    await send_on_mission(stage, heron, "Heron")
    await heron.do("spy answer", text="A pilot")
    await gm.press("Pay in part")
    await gm.fill(amount="$2,000", reason="But which pilot?")
    assert await line(heron, "Cash") == "$18,000" and "But which pilot?" in heron.reads()
    assert "Answer sent" in await heron.do("spy answer", text="Tael")
    await gm.press("With a reason")
    await gm.fill(verdict=["2"], reason="Tael was ashore.")
    told = heron.news()
    assert "Mission failed" in told and "Tael was ashore." in told and "takes no other" in told
