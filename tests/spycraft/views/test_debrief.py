from tests import rooms


async def test_what_was_played_in_private_stays_out_of_the_debrief(quick):
    stage, gm, heron = quick.stage, quick.gm, quick.heron
    den = rooms.private_channel(stage, "den", gm, heron)
    await heron.do("spycraft canvass", area="the docks", book_dc=20)
    await heron.do_in(den, "spycraft canvass", area="the embassy", book_dc=20)
    await heron.do_in(heron.dms, "spycraft canvass", area="the casino", book_dc=20)
    query = {"topic": "The ship", "level": "public, common", "source": "Internet"}
    await quick.roll([15], heron, "spycraft research", **query)
    await gm.press("Report")
    await gm.fill(time="1", found="She sails at dawn.")
    await gm.do("campaign end")
    await gm.press("Confirm")
    await gm.do("campaign debrief")
    await gm.press("Publish")
    page = (await quick.kestrel.find("declassified").attachments[0].read()).decode()
    told = [each for each in ("docks", "embassy", "casino", "The ship", "dawn") if each in page]
    assert told == ["docks", "The ship"]


async def test_what_is_typed_for_a_secret_roll_stays_out_of_the_debrief(quick):
    gm, heron = quick.gm, quick.heron
    await heron.do("spycraft check", skill="Notice/the mole", secret=True)
    await heron.do("spycraft check", skill="Notice/the weather")
    await gm.do("control call", skill="Notice", secret=True, reason="the poison")
    await gm.do("campaign end")
    await gm.press("Confirm")
    await gm.do("campaign debrief")
    await gm.press("Publish")
    page = (await quick.kestrel.find("declassified").attachments[0].read()).decode()
    assert [each for each in ("the mole", "weather", "poison") if each in page] == ["weather"]
