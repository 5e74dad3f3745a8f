"""Missions and contracts."""

import pytest

from bot.rules.kernel.game import Cause
from bot.rules.kernel.ruleset import Tie
from tests.crosses.playing import (
    anonymised,
    edit,
    enlist,
    enlist_npc,
    finish_mission,
    line,
    send_on_mission,
    uphold,
)


async def hire(client, agent="Kestrel", **options):
    return await client.do(
        "spy contract", agent=agent, job="Who pays Owl?", reason="A grudge", **options
    )


async def test_a_mission_from_offer_to_clean_up(stage, gm, heron, kestrel, owl):
    await edit(stage, "Kestrel", financial_intelligence="yes")
    await uphold(stage, owl, "Kestrel", 2)
    await send_on_mission(stage, kestrel, "Kestrel", answer="The pilot")
    await uphold(stage, heron, "Kestrel", 2)
    await uphold(stage, heron, "Kestrel", 1)
    await kestrel.press("Pay an expense")
    assert "$17,500" in await kestrel.fill(what="Opera tickets", amount="$500")
    assert "you have $17,500" in await kestrel.do("spy expense", amount=99999, what="A yacht")
    await kestrel.press("Answer")
    await kestrel.fill(answer="The butler")
    assert "still with the GM" in await kestrel.do("spy answer", text="The cook")
    assert "Your solution: > The pilot" in await stage.mirror()
    await gm.press("Reject")
    assert "That is not it" in kestrel.news()
    assert "pilot" not in kestrel.reads()
    await finish_mission(stage, kestrel)
    assert await line(kestrel, "Cash") == "$27,500"
    assert "paid $500 for Opera tickets" in await line(kestrel, "Sensitive file")
    assert "2 crosses" in await heron.do("spy tally")
    assert "2 crosses" in await owl.do("spy tally")
    assert "[Answer]" not in kestrel.reads()


async def test_one_at_a_time_and_offers_can_be_declined_or_lapse(stage, gm, heron):
    await send_on_mission(stage, heron, "Heron")
    assert "present mission" in await send_on_mission(stage, heron, "Heron")
    await heron.press("Decline")
    await gm.do("handler mission", agent="Heron", question="Why?", reward="computer")
    await stage.wait(hours=73)
    assert "[Accept]" not in heron.reads()
    await gm.do("handler close", agent="Heron", ending="complete")
    assert await line(heron, "Cash") == "$24,000"


async def test_a_week_with_a_reminder_on_the_last_day(stage, heron):
    await send_on_mission(stage, heron, "Heron")
    await stage.wait(hours=6 * 24 - 1)
    assert "Reminder" not in heron.news()
    await stage.wait(hours=2)
    assert "Reminder: Your mission" in heron.news()
    await stage.wait(hours=24)
    assert "Time ran out" in heron.news()
    assert "not on a mission" in await heron.do("spy answer", text="Late")


@pytest.mark.parametrize(("verdict", "told"), [("Approve", "complete"), ("Reject", "failed")])
async def test_an_answer_in_time_waits_for_a_slow_gm(stage, gm, heron, verdict, told):
    await send_on_mission(stage, heron, "Heron", time="2 days")
    await heron.do("spy answer", text="The pilot")
    await stage.wait(hours=60)
    await gm.press(verdict)
    assert f"Mission {told}" in heron.news()


async def test_stealing_a_mission_by_answering_first(stage, gm, heron, kestrel):
    await send_on_mission(stage, heron, "Heron")
    await kestrel.do("spy steal", agent="Heron", answer="The pilot")
    theft = gm.find("[Approve]")
    await heron.do("spy answer", text="The pilot")
    assert "Kestrel answered first" in await gm.press("Approve")
    await gm.press("Approve", on=theft)
    assert "Mission stolen" in heron.news()
    assert "Kestrel" not in heron.reads()
    assert (await line(heron, "Cash"), await line(kestrel, "Cash")) == ("$16,000", "$26,000")
    assert "[Approve]" not in await stage.mirror()


async def test_no_mission_a_wrong_answer_and_a_stable_one_read_alike(stage, gm, heron, kestrel):
    async def attempt():
        await kestrel.do("spy steal", agent="Heron", answer="The pilot")
        can_win = "[Approve]" in await stage.mirror()
        await gm.press("Reject")
        return can_win, anonymised(kestrel.news())

    idle = await attempt()
    await send_on_mission(stage, heron, "Heron")
    wrong = await attempt()
    await edit(stage, "Heron", stable_contract=1, bail_out=1)
    await heron.do("spy use", item="stable-contract")
    stable = await attempt()
    assert [idle[0], wrong[0], stable[0]] == [False, True, False]
    assert idle[1] == wrong[1] == stable[1]
    assert "cannot bail out" in await heron.do("spy use", item="bail-out")
    assert await line(heron, "Items") == "Bail out"


async def test_bailing_out_drops_only_that_missions_crosses(stage, heron, kestrel):
    await edit(stage, "Kestrel", bail_out=1)
    assert "not on a mission" in await kestrel.do("spy use", item="bail-out")
    await uphold(stage, heron, "Kestrel", 1)
    await send_on_mission(stage, kestrel, "Kestrel")
    await uphold(stage, heron, "Kestrel", 4)
    await kestrel.do("spy use", item="bail-out")
    assert "1 cross against" in await heron.do("spy tally")
    assert await line(kestrel, "Items") == "Computer"


async def test_an_anonymous_contract_pays_cash_items_and_forgiveness(stage, gm, heron, kestrel):
    await edit(stage, "Heron", de_bugger=1)
    await edit(stage, "Kestrel", financial_intelligence="yes")
    await uphold(stage, heron, "Kestrel", 5)
    assert "You hold 5" in await hire(heron, forgive=6)
    await hire(heron, reward="$10,000, de-bugger", forgive=3, anonymous=True)
    assert "you have $6,000" in await hire(heron, reward="$10,000")
    assert "You hold 2" in await hire(heron, forgive=3)
    assert "You hold 2" in await heron.do("spy attack", kind="combat", target="Kestrel", number=0)
    assert "pays Owl" not in kestrel.reads()
    await gm.press("Approve")
    assert "Withdraw" in await heron.do("spy mission")
    await kestrel.press("Accept")
    assert "Withdraw" not in await heron.do("spy mission")
    await finish_mission(stage, kestrel)
    assert "> The pilot did it." in heron.news()
    assert await line(kestrel, "Cash") == "$28,000"
    assert await line(kestrel, "Items") == "Computer, De-bugger"
    assert "2 crosses against you. 3 more" in await heron.do("spy tally")
    await kestrel.do("spy ledger")
    assert "Heron" not in kestrel.reads()
    assert "grudge" not in kestrel.reads()


@pytest.mark.parametrize("end", ["rejected", "withdrawn", "declined", "late", "dead", "cancelled"])
async def test_escrow_comes_back_once(stage, gm, heron, kestrel, end):
    await edit(stage, "Heron", financial_intelligence="yes")
    await hire(heron, reward="4000")
    await gm.press("Reject" if end == "rejected" else "Approve")
    if end == "withdrawn":
        await heron.do("spy mission")
        await heron.press("Withdraw")
    elif end != "rejected":
        await kestrel.press("Decline" if end == "declined" else "Accept")
    if end == "dead":
        await gm.do("gm set", agent="Kestrel", field="alive", value="no")
    if end == "cancelled":
        await gm.do("handler close", agent="Kestrel", ending="cancel")
    assert ("Back from escrow" in heron.news()) == (end != "late")
    await stage.wait(hours=8 * 24)
    assert await line(heron, "Cash") == "$16,000"


async def test_a_contract_on_a_head_needs_grounds_and_outlives_its_client(
    stage, gm, heron, kestrel, owl
):
    assert "5 crosses from Owl" in await hire(kestrel, "Heron", reward="1000", target="Owl")
    await uphold(stage, kestrel, "Owl", 5)
    await hire(kestrel, "Heron", reward="1000", target="Owl", anonymous=True)
    await gm.press("Approve")
    assert "Combat needs" in await heron.do("spy attack", kind="combat", target="Owl", number=0)
    await heron.press("Accept")
    await edit(stage, "Kestrel", wire_tap=1)
    await kestrel.do("spy use", item="wire-tap", target="Owl")
    (listing,) = stage.bot.directory
    with stage.env._bot_scope():  # or the bot would read the real clock
        ties, desk = await stage.bot.engine.act(
            listing.id, Cause("Look"), lambda g: (g.rules.ties(g), dict(g.rules.desk(g)))
        )
    assert set(ties) == {
        Tie("Owl", "Kestrel", "crossed", "XXXXX", "cross"),
        Tie("Kestrel", "Owl", "tap", topic="tap"),
        Tie("Kestrel", "Heron", "contract", "active", "mission"),
        Tie("Heron", "Owl", "hunts", topic="mission"),
    }
    assert desk["Crosses"] == "Owl crossed Kestrel ×5, enough to be killed"
    assert desk["No mission"] == "Kestrel and Owl"
    heron.news()
    await gm.do("gm remove", agent="Kestrel")
    assert heron.news() == ""
    await heron.do("spy attack", kind="combat", target="Owl", number=0)
    await owl.press("4")
    await finish_mission(stage, heron)
    assert await line(heron, "Cash") == "$17,000"
    assert "managed to kill Owl" in await line(heron, "Sensitive file")


async def test_dealing_with_an_npc_reads_like_dealing_with_a_player(stage, gm, heron):
    await enlist_npc(stage, "Swift")
    wren = await enlist(stage, "Wren")
    seen = set()
    for name, person in (("Swift", gm), ("Wren", wren)):
        heron.news()
        await heron.do("mail", to=name, text="Whom do you serve?")
        await stage.mirror()
        await person.press("Report a cross")
        await person.fill(level=["2"])
        if person is wren:  # the GM's own report needs no ruling
            await gm.press("Approve")
        await stage.wait(minutes=31)
        await hire(heron, name, reward="$1,000")
        await gm.press("Approve")
        await person.press("Accept")
        await person.press("Answer")
        await person.fill(answer="The pilot")
        await gm.press("Approve")
        await heron.do("spy trade", agent=name, give="$1", get="$1,001")
        await person.press("Accept")
        await edit(stage, "Heron", computer=1)
        await heron.do("spy attack", kind="hack", target=name, number=0)
        await gm.press("Release all")
        seen.add(anonymised(heron.news()).replace(name, "them"))
    (transcript,) = seen
    for part in ("XX", "Contract fulfilled", "Traded with them", "Worked on"):
        assert part in transcript


async def test_the_desk_extends_a_mission(stage, gm, heron):
    await send_on_mission(stage, heron, "Heron", time="1 day, 90 min")
    assert "Time: 1 day, 1 hour and 30 minutes" in heron.news()
    assert "**Heron** (active)" in await gm.do("gm desk")
    await gm.press("Extend")
    await gm.fill(time="2 days")
    await stage.wait(hours=72)
    assert "Answer sent" in await heron.do("spy answer", text="The pilot")
