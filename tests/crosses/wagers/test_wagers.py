"""Wagers through Discord: what each side is told, and every way that one can end."""

import pytest

from tests.crosses.playing import anonymised, edit, enlist, enlist_npc, line, uphold, xs


async def confuse(attacker, target="Kestrel", number=9):
    return await attacker.do("spy attack", kind="confuse", target=target, number=number)


async def rob(thief, target, number, item):
    return await thief.do("spy attack", kind="theft", target=target, number=number, item=item)


@pytest.mark.parametrize(
    ("assassin", "defense", "answer", "victim_reads", "crosses"),
    [
        (3, 2, "4", "Owl is dead", []),
        (3, 2, "5", "You did not see who", []),
        (0, 2, "5", "**Heron** tried to kill you", ["XXXXX"]),
        (0, 4, "5", "Heron's whole file", ["XXXXX"]),
    ],
)
async def test_combat_with_a_9(stage, heron, owl, assassin, defense, answer, victim_reads, crosses):
    await edit(stage, "Heron", assassin=assassin, targets="owl", motive="Revenge")
    await edit(stage, "Owl", defense=defense)
    await heron.do("spy attack", kind="combat", target="Owl", number=9)
    assert "Heron" not in owl.news()
    await owl.press(answer)
    news = owl.news()
    assert victim_reads in news
    assert ("Heron" in news) == bool(crosses)
    assert ("Revenge" in news) == ("whole file" in victim_reads)
    assert heron.name not in news
    assert xs(heron) == crosses


async def test_refusals_rest_on_the_attackers_own_sheet(stage, heron, kestrel):
    for options, refusal in (
        ({"kind": "combat", "number": 9}, "5 crosses from Kestrel"),
        ({"kind": "confuse", "number": 3}, "are 0 and 9"),
        ({"kind": "hack", "number": 0}, "need a computer"),
        ({"kind": "theft", "number": 0}, "Name the item"),
        ({"kind": "confuse", "number": 0, "item": "computer"}, "Only a theft"),
    ):
        assert refusal in await heron.do("spy attack", target="Kestrel", **options)
    assert "That is you" in await confuse(heron, "Heron")
    assert len(await heron.suggestions("spy attack", "item", target="Kestrel")) == 8
    assert kestrel.news() == ""


@pytest.mark.parametrize(
    ("fields", "hacker_reads", "victim_reads"),
    [
        ({"anti_hack": 9}, "personal file", ""),
        ({"personal_file_bug": 1}, "personal file", ""),
        ({"personal_file_bug": 1, "anti_hack": 1}, "failed", ""),
        ({"personal_file_bug": 1, "anti_hack": 4}, "XXX", "**Heron** tried to hack you"),
    ],
)
async def test_a_hack_with_0_against_2_and_7(stage, heron, fields, hacker_reads, victim_reads):
    await edit(stage, "Heron", hacker=3, computer=1)
    victim = await enlist(stage, "Swift", pair=2, **fields)
    await heron.do("spy attack", kind="hack", target="Swift", number=0)
    assert hacker_reads in heron.news()
    news = victim.news()
    assert victim_reads in news if victim_reads else news == ""


async def test_the_gm_chooses_what_a_hack_releases(stage, gm, heron, kestrel):
    await edit(
        stage, "Heron", **{"sensitive": "Forged a passport", "sensitive.2": "Burned a source"}
    )
    await kestrel.do("spy attack", kind="hack", target="Heron", number=1)
    await gm.press("Release some")
    await gm.fill(entries=["2"], more="A train ticket")
    news = kestrel.news()
    assert "Burned a source" in news
    assert "A train ticket" in news
    assert "passport" not in news
    assert heron.news() == ""


@pytest.mark.parametrize(
    ("anti_theft", "item", "kept", "victim_reads"),
    [
        (0, "computer", "none", "Computer and De-bugger ×2"),
        (1, "de-bugger", "Computer, De-bugger", "stole from you: De-bugger."),
        (4, "computer", "Computer, De-bugger ×2", "You did not see who"),
        (7, "computer", "Computer, De-bugger ×2", "**Heron** tried to rob you"),
    ],
)
async def test_theft_with_9_against_1(stage, heron, kestrel, anti_theft, item, kept, victim_reads):
    await edit(stage, "Kestrel", de_bugger=2, anti_theft=anti_theft)
    await rob(heron, "Kestrel", 9, item)
    question = kestrel.news().lower()
    assert item not in question
    await kestrel.press("1")
    assert victim_reads in kestrel.news()
    assert await line(kestrel, "Items") == kept
    assert await line(kestrel, "Cash") == "$18,000"
    assert xs(heron) == (["XXX"] if anti_theft == 7 else [])


async def test_naming_a_missing_item_reads_like_a_plain_failure(stage, heron, kestrel):
    seen = []
    for item, anti_theft in (("safe haven", 0), ("computer", 4)):
        await edit(stage, "Kestrel", anti_theft=anti_theft)
        await rob(heron, "Kestrel", 9, item)
        await kestrel.press("1")
        seen.append([anonymised(person.news()) for person in (heron, kestrel)])
        await stage.wait(hours=24)
    assert seen[0] == seen[1]
    assert "failed" in seen[0][0]


async def test_a_pending_theft_cannot_be_dodged(stage, gm, heron, kestrel, owl):
    await kestrel.do("spy trade", agent="Owl", give="computer", get="$1")
    await rob(heron, "Kestrel", 9, "computer")
    assert "stay put" in await kestrel.do("spy give", agent="Owl", what="computer")
    assert "stay put" in await kestrel.do(
        "spy contract", agent="Owl", job="Hold this", reason="Fear", reward="computer"
    )
    assert "could not go through" in await owl.press("Accept")
    await kestrel.do("spy buy", item="bail out")
    await edit(stage, "Kestrel", anti_theft=9)
    await kestrel.press("1")
    assert await line(heron, "Items") == "Computer"
    assert await line(kestrel, "Items") == "Bail out"


async def test_confusion_binds_the_next_mail_from_any_agent(stage, heron, kestrel, owl):
    await confuse(heron)
    await kestrel.press("1")
    kestrel.news()
    await owl.do("mail", to="Kestrel", text="Who pays you?")
    news = kestrel.news()
    assert "Answer this mail truthfully" in news
    assert "[Report a cross]" not in news
    assert "found you confused" in await kestrel.do("spy cross", offender="Owl", level=2)
    await heron.do("mail", to="Kestrel", text="Who pays you?")
    news = kestrel.news()
    assert "truthfully" not in news
    assert "[Report a cross]" in news


async def test_a_failed_hack_is_in_the_log_of_wagers(stage, gm, heron, kestrel):
    await edit(stage, "Heron", personal_file_bug=1)
    await kestrel.do("spy attack", kind="hack", target="Heron", number=1)
    assert "failed to hack" in kestrel.news()
    assert "/spy attack" in await gm.do("gm log", kind="wager")


async def test_too_slow_shows_the_number(stage, heron, kestrel):
    await edit(stage, "Heron", too_slow="yes")
    await confuse(heron)
    question = kestrel.news()
    assert "their number is **9**" in question
    assert "Heron" not in question


async def test_a_reminder_then_a_random_number_then_a_stale_button(stage, heron, kestrel):
    await confuse(heron)
    stale = kestrel.find("[1] [8]")
    await stage.wait(hours=23)
    assert "Reminder" not in kestrel.news()
    await stage.wait(hours=2)
    assert "Reminder" in kestrel.news()
    stage.load_dice(2)
    await stage.wait(hours=22)
    assert xs(heron) == []
    await stage.wait(hours=2)
    assert "your **8** was played for you" in kestrel.news()
    assert "[1] [8]" not in kestrel.reads()
    assert "already been settled" in await press_stale(stage, kestrel, stale, "1")
    assert xs(heron) == ["XX"]


async def press_stale(stage, person, message, label):
    """Their phone has not yet drawn the edit that took the buttons away."""
    stored = stage.env.backend.get_message(message.channel.id, message.id)
    stored.components = [row.to_dict() for row in message.components]
    return await person.press(label, on=message)


async def test_a_second_click_changes_nothing(stage, heron, kestrel):
    await confuse(heron)
    question = kestrel.find("[1] [8]")
    await kestrel.press("8")
    assert "already been settled" in await press_stale(stage, kestrel, question, "1")
    assert (await stage.mirror()).count("Margin") == 1
    assert "again" in await confuse(heron)
    await stage.wait(hours=24)
    assert "sealed" in await confuse(heron)


async def test_a_pause_stops_the_deadline_and_the_buttons(stage, gm, heron, kestrel):
    await confuse(heron)
    await gm.do("campaign pause")
    await stage.wait(hours=100)
    assert "paused" in await kestrel.press("8")
    await gm.do("campaign resume")
    await stage.wait(hours=47)
    assert "Margin" not in await stage.mirror()
    await kestrel.press("8")
    assert "Margin" in await stage.mirror()
    assert xs(heron) == ["XX"]


async def test_leaving_dodges_no_killing_and_keeps_no_access(stage, heron, kestrel, owl):
    await edit(stage, "Heron", targets="Kestrel")
    await edit(stage, "Kestrel", combat_order="low")
    await heron.do("spy attack", kind="combat", target="Kestrel", number=9)
    await confuse(owl, number=4)
    await kestrel.do("campaign leave")
    await kestrel.press("Leave")
    assert "Kestrel is dead" in heron.news()
    assert "Called off" in owl.news()
    assert "not in Cold Harbour" in await kestrel.do("sheet")
    assert "not available" in await kestrel.do("campaign join", codename="Kestrel")
    await stage.wait(hours=49)
    assert (await stage.mirror()).count("Margin") == 1


@pytest.mark.parametrize("how", ["dies", "leaves"])
async def test_a_wager_outlives_its_attacker_in_silence(stage, gm, heron, kestrel, how):
    await confuse(heron)
    kestrel.news()
    if how == "dies":
        await gm.do("gm set", agent="Heron", field="alive", value="no")
    else:
        await gm.do("gm remove", agent="Heron")
    assert kestrel.news() == ""
    heron.news()
    await kestrel.press("8")
    assert "**Heron** tried to confuse you" in kestrel.news()
    assert heron.news() == ""


async def test_an_npc_an_absent_player_and_a_present_one_read_alike(stage, heron, kestrel, owl):
    await enlist_npc(stage, "Swift", pair=4)
    await edit(stage, "Swift", confuse_order="high")
    await edit(stage, "Kestrel", mind_pair=4)
    await kestrel.do("spy orders")
    assert "Against a confusion: Play 5" in await kestrel.choose("Against a confusion", "high")
    await kestrel.press("I am away")
    seen = set()
    for name in ("Swift", "Kestrel", "Owl"):
        stage.load_dice(*([] if name == "Owl" else [5, 1_198_000]))  # 20 minutes
        await confuse(heron, name)
        await stage.wait(minutes=19)
        assert heron.news(heron.dms) == ""
        await (owl.press("5") if name == "Owl" else stage.wait(minutes=2))
        seen.add(anonymised(heron.news()).replace(name, "them"))
    assert len(seen) == 1
    assert xs(heron) == ["XX"] * 3


async def test_a_standing_order_waits_for_the_deadline(stage, heron, kestrel):
    await edit(stage, "Kestrel", confuse_order="low")
    await confuse(heron)
    await stage.wait(hours=47)
    assert "Success" not in heron.news()
    await stage.wait(hours=1, seconds=1)
    assert "Success" in heron.news()


@pytest.mark.parametrize(("roll", "victim_reads"), [(5, "Kestrel is dead"), (9, "Mafia assassin")])
async def test_the_mafia_keeps_its_fee_and_its_client(stage, heron, kestrel, roll, victim_reads):
    assert "Mafia connection" in await heron.do("spy mafia", target="Kestrel")
    await edit(stage, "Heron", mafia_connection="yes", too_slow="yes")
    assert "5 crosses" in await heron.do("spy mafia", target="Kestrel")
    await uphold(stage, heron, "Kestrel", 5)
    assert "$3,000 at least" in await heron.do("spy mafia", target="Kestrel", fee=2999)
    stage.load_dice(roll)  # 4 or 8, against an 8, with Assassin 2
    await heron.do("spy mafia", target="Kestrel")
    assert f"**{roll - 1}**" not in kestrel.news()
    await kestrel.press("8")
    assert victim_reads in kestrel.news()
    assert "Heron" not in kestrel.reads()
    assert await line(heron, "Cash") == "$13,000"
    assert xs(heron) == []


async def test_odds_come_from_ones_own_sheet(stage, heron, kestrel):
    chart = await heron.do("spy odds", kind="combat", their_skill=2)
    assert "You attack with 9: **0 1 2 3 4**: you succeed (50.0%)" in chart
    assert "**8 9**: you fail, and are seen, 5 crosses (20.0%)" in chart
    assert "You defend with 0: **6 7 8 9**: they succeed (40.0%)" in chart
    chart = await kestrel.do("spy odds", kind="hack")
    assert "You attack with 1: **3/6 4/5**: you succeed (40.0%)" in chart
    assert "no Personal file bug" in chart
    stranger = stage.person("stranger")
    assert "with 7: **0 1 2**" in await stranger.do("spy odds", kind="confuse", pair=2)


@pytest.mark.parametrize(
    ("ruling", "attacker_reads"),
    [("It succeeds", "Success"), ("It fails, seen", "XX"), ("Call it off", "Called off")],
)
async def test_the_gm_can_force_a_wager(stage, gm, heron, kestrel, ruling, attacker_reads):
    await confuse(heron)
    await gm.do("gm desk")
    await gm.press(ruling)
    assert attacker_reads in heron.news()
    assert "[1] [8]" not in kestrel.reads()
    kestrel.news()
    await stage.wait(hours=49)
    assert heron.news() + kestrel.news() == ""
