from bot.demo.person import controls_of
from tests import stored


async def test_the_desk_shows_whom_play_waits_for_and_what_is_undelivered(
    stage, agents, wager, block
):
    heron, _, owl = agents
    block(owl.dms)
    await heron.do("mail", to="Owl", text="Stuck")
    desk = await stage.gm.do("gm desk")
    assert desk.startswith("Kestrel: ") and "Within their time" in desk
    assert "until <t:" in desk
    assert "1 message for Owl" in desk
    assert "Only this campaign's GM" in await heron.do("gm desk")


async def test_the_gm_approves_from_the_desk(stage, trio):
    pairs = dict.fromkeys(("combat", "mind", "hack", "theft"), 0)
    await trio[0].do("spy create", government="french", profession="thief", **pairs)
    await trio[0].press("Submit")
    assert "Needs you" in await stage.gm.do("gm desk")
    await stage.gm.press("Approve")
    assert "approved" in trio[0].news()
    assert "Nothing waits" in await stage.gm.press("Refresh")
    assert "[Approve]" not in await stage.mirror()


async def test_nudging_and_extending(stage, agents, wager):
    kestrel = agents[1]
    await stage.gm.do("gm desk")
    kestrel.pings()
    for _ in range(2):
        await stage.gm.press("Nudge")
        assert ["Reminder" in each.content for each in kestrel.pings()] == [True]
    assert kestrel.news().count("Reminder") == 1
    await stage.gm.press("Extend")
    await stage.gm.fill(time="2 days")
    await stage.wait(hours=95)
    assert "Margin" not in await stage.mirror()
    await stage.wait(hours=2)
    assert "Margin" in await stage.mirror()
    assert "[9]" not in kestrel.reads()


async def test_the_gm_answers_for_a_player_of_their_choice(stage, agents, wager):
    heron, kestrel, owl = agents
    await stage.wait(minutes=1)
    await heron.do("spy attack", kind="confuse", target="Owl", number=9)
    desk = await stage.gm.do("gm desk")
    (line,) = (each for each in desk.splitlines() if "Owl" in each and "•" in each)
    assert len(line.partition("•")[2]) <= 35 and "[Open]" not in desk
    menu = next(e for e in controls_of(stage.gm.find("[Refresh]")) if hasattr(e, "options"))
    assert (await stage.gm.choose("Turn to another", menu.options[0].value)).startswith("Owl: ")
    await stage.gm.press("9")
    assert "tried to confuse" in owl.news()
    assert "[9]" in kestrel.reads()


async def test_the_gm_calls_time(stage, agents, wager):
    await stage.gm.do("gm desk")
    stage.load_dice(2)
    await stage.gm.press("Time is up")
    assert "Kestrel played **9**" in await stage.mirror()
    assert "📎" not in await stage.gm.do("gm desk")
    await stage.gm.press("Ties")
    assert stage.gm.last.response.attachments[0].filename.endswith(".png")


async def test_undo_shows_restores_corrects_and_is_logged(stage, agents, wager):
    heron, kestrel, owl = agents
    await kestrel.press("9")
    preview = await stage.gm.do("gm undo")
    assert "is asked again" in preview
    assert "Already told: Heron and Kestrel" in preview
    await stage.restart()
    await stage.gm.press("Confirm")
    assert "XX" not in heron.reads()
    assert "tried to confuse" not in kestrel.reads()
    assert "The GM has undone something" in heron.news()
    assert "Undid 1 step" in await stage.mirror()
    assert owl.news() == ""

    await kestrel.press("0")
    assert "Margin 9" in await stage.mirror()


async def test_undo_withdraws_what_was_not_yet_sent(stage, trio, block):
    heron, kestrel, _ = trio
    block(kestrel.dms, status=503, code=0)
    await heron.do("mail", to="Kestrel", text="Regretted")
    assert "Already told: Heron, who" in await stage.gm.do("gm undo")
    await stage.gm.press("Confirm")
    block.lift()
    await stage.wait(minutes=5)
    assert kestrel.news() == ""
    assert "Regretted" not in await kestrel.do("inbox")


async def test_undo_goes_back_step_by_step_and_refuses_what_later_play_rests_on(stage, agents):
    for agent, value in (("Heron", "100"), ("Owl", "7"), ("Heron", "200")):
        await stage.gm.do("gm set", agent=agent, field="xp", value=value)

    async def pick(position):
        await stage.gm.do("gm undo")
        (menu,) = stage.gm.find("earlier step").components[-1].children
        return await stage.gm.choose("Undo an earlier step instead", menu.options[position].value)

    assert "Later play depends" in await pick(2)
    assert "xp 7 → 0" in await pick(1)
    await stage.gm.press("Confirm")
    assert "xp 200 → 0" in await stage.gm.do("gm undo", steps=2)
    await stage.gm.press("Confirm")
    assert "200" not in await agents[0].do("sheet")
    assert "Only this campaign's GM" in await agents[0].do("gm undo")


async def test_a_confirmation_that_play_has_overtaken_is_refused(stage, agents, wager):
    await stage.gm.do("gm undo")
    await agents[1].press("9")
    assert "Later play depends" in await stage.gm.press("Confirm")


async def test_an_undone_deadline_gives_time_to_answer(stage, agents, wager):
    await stage.wait(hours=49)
    await stage.gm.do("gm undo")
    await stage.gm.press("Confirm")
    await stage.wait(minutes=5)
    assert "You played" in await agents[1].press("0")


async def test_the_log_is_searched_by_agent_kind_date_and_text(stage, agents):
    heron, kestrel, owl = agents
    await heron.do("mail", to="Kestrel", text="The STRAẞE is watched")
    await stage.wait(hours=24 * 33)
    await owl.do("roll", dice="1d6", label="Luck", secret=True)
    await owl.do("mail", to="Heron", text="All quiet")

    async def hits(**query):
        found = await stage.gm.do("gm log", **query)
        return [word for word in ("watched", "Luck", "quiet") if word in found]

    assert await hits(agent="kestrel") == ["watched"]
    assert await hits(kind="Mail") == ["watched", "quiet"]
    assert await hits(text="strasse  is") == ["watched"]
    for day in ("3 Feb", "2026-02-03", "February 3, 2026", "today"):
        assert await hits(date=day) == ["Luck", "quiet"]
    assert await hits(agent="Owl", kind="dice") == ["Luck"]
    assert "3 February 2026 or 2 March 2026" in await stage.gm.do("gm log", date="03/02/2026")
    await stage.gm.do("gm log")
    assert "joined as" in await stage.gm.press("Older")
    assert "Only this campaign's GM" in await kestrel.do("gm log")


async def test_see_as_holds_what_the_player_knows_and_no_more(stage, agents, wager):
    await agents[0].do("mail", to="Owl", text="Not for Kestrel")
    seen = await stage.gm.do("gm see", agent="kestrel")
    ((_, page),) = await stored.downloads(stage.gm)
    for view in (seen, page.decode()):
        assert "Someone attempts" in view
        assert "Not for Kestrel" not in view
        assert "sealed" not in view


async def test_house_tables_are_downloaded_edited_and_uploaded(stage, trio):
    heron = trio[0]
    assert "Only this campaign's GM" in await heron.do("campaign tables")
    await stage.gm.do("campaign tables")
    ((name, shipped),) = await stored.downloads(stage.gm)
    text = shipped.decode()

    async def upload(edited, encoding="utf-8"):
        return await stage.gm.do("campaign tables", file=(name, edited.encode(encoding)))

    for old, new in (
        ("margin = 6", 'margin = "six"'),
        ("margin = 6", "margin = = 6"),
        ("points = 25", "points = -1"),
    ):
        line = text[: text.index(old)].count("\n") + 1
        assert f"ine {line}" in await upload(text.replace(old, new, 1))
    assert "Dutch" not in await heron.suggestions("spy create", "government")

    assert "your tables" in await upload(text.replace("\n", "\r"))
    on_windows = text.replace('"Japanese"', '"Japanese", "Dutch"', 1).replace("\n", "\r\n")
    assert "not UTF-8" in await upload(on_windows, "utf-16")
    assert "your tables" in await upload(on_windows, "utf-8-sig")
    await stage.restart()
    assert "Dutch" in await heron.suggestions("spy create", "government")
    await stage.gm.do("campaign tables")
    await stage.gm.press("Back to the shipped tables")
    assert "Dutch" not in await heron.suggestions("spy create", "government")


async def test_removing_an_npc_can_be_undone(stage, trio):
    await stage.gm.do("gm npc", codename="Viper")
    await stage.gm.do("gm remove", agent="Viper")
    assert "/gm remove" in await stage.gm.do("gm undo")
    await stage.gm.press("Confirm")
    assert "Viper" in await trio[0].do("campaign agents")


async def test_a_long_overview_sits_a_level_below_the_task(stage, agents):
    question = "Who met the night ferry, and " + "who met them, and " * 12 + "why?"
    for name in ("Heron", "Kestrel"):
        await stage.gm.do("handler mission", agent=name, question=question, reward="$100")
    assert "Cash" not in await stage.gm.do("gm desk")
    assert "Cash" in await stage.gm.press("Overview")
