"""Every branch of a KA and of captivity, through Discord."""

import pytest

from bot.rules.clandestine.models import Contract
from bot.rules.kernel.campaign import GM
from tests.clandestine.cast import BLIND, SHARP, transcript


async def fight(cast, defender, first_round):
    """Twelve automatic rounds in which only the given dice score."""
    cast.stage.load_dice(*first_round, *[1] * (48 - len(first_round)))
    await cast.heron.press("Automatic")
    await defender.press("Automatic")


async def test_two_hits_do_not_notice_a_kidnapper_and_no_number_of_hits_kills(cast):
    await cast.edit("Kestrel", dice="1d20")
    await cast.ambush("ka", 20, 14, 50, 50)
    assert "Kestrel is subdued and taken captive" in cast.table
    assert not await cast.is_dead("Kestrel")
    assert "taken captive" in cast.owl.news(cast.owl.dms)


async def test_a_miss_frees_the_target_from_everyone_for_a_day(cast, stage):
    wren = await cast.add("Wren", assassin="yes")
    await cast.issue("ka", "Wren")
    lifts = cast.after(hours=24)
    await cast.ambush("ka", *BLIND, 45, 44)
    assert "not subdued, and goes free" in cast.table
    await stage.restart()
    refusal = await wren.do("ka attempt")
    assert f"You cannot target Kestrel before {lifts}" in refusal
    assert "Heron" not in refusal
    assert not any(each.number in refusal for each in cast.stored(Contract))
    assert "cannot target" in await cast.heron.do("ka attempt")
    await stage.wait(hours=24.1)
    assert "has begun" in await cast.heron.do("ka attempt")


@pytest.mark.parametrize(("faces", "outcome"), [((45, 45), "taken captive"), ((1, 1), "goes free")])
async def test_flight_gives_one_subdue_roll(cast, faces, outcome):
    await cast.ambush("ka", *SHARP)
    assert "[Fight] [Flee]" in cast.kestrel.news()
    await cast.roll(cast.kestrel, "Flee", *faces)
    assert outcome in cast.table


@pytest.mark.parametrize(
    ("faces", "outcome"),
    [
        ((50, 50, 85, 1, 50, 15), "loses 15–25, and is taken captive. Heron earns 280 XP"),
        ((50, 45, 90, 55), "wins 25–15, and goes free. Kestrel earns 280 XP"),
        ((50, 1, 50, 1), "ties 8–8, and goes free.**"),
        ((1, 1, 90, 90, 1, 1, 90, 90), "wins 64–0, and goes free"),
    ],
    ids=["lost", "won", "tied", "past 50"],
)
async def test_a_sequestor_match_lasts_twelve_rounds_and_kills_nobody(cast, faces, outcome):
    await cast.ambush("ka", *SHARP)
    await cast.kestrel.press("Fight")
    assert cast.choices("Heron") == ["Attack", "Narrate and attack"]
    await fight(cast, cast.kestrel, faces)
    assert outcome in cast.table
    assert "Round 12: Kestrel" in cast.table
    assert not await cast.is_dead("Heron")
    assert not await cast.is_dead("Kestrel")


async def test_the_ward_runs_while_the_bodyguard_fights_and_loses(cast):
    rook = await cast.guard()
    await cast.ambush("ka", *SHARP, roller=rook)
    await rook.press("Fight")
    assert "Kestrel escapes" in cast.table
    await fight(cast, rook, (50, 50))
    assert "Heron earns 448 XP" in cast.table
    assert "Nobody is held" in await cast.gm.do("ka status")


async def test_a_bodyguard_who_stands_aside_leaves_the_choice_to_the_ward(cast):
    rook = await cast.guard()
    await cast.ambush("ka", *SHARP, roller=rook)
    await rook.press("Stand aside")
    await cast.roll(cast.kestrel, "Flee", 45, 45)
    assert "You are a captive" in cast.kestrel.news()


async def test_captivity_ends_at_72_hours_and_immunity_at_60_days(cast, stage):
    await cast.capture()
    immune = cast.after(days=60)
    await cast.heron.do("ka extend", length="2 days", reason="Unanswered")
    await stage.wait(hours=71.9)
    await stage.restart()
    assert "You are a captive" in await cast.kestrel.do("ka status")
    async with stage.downtime():
        await stage.wait(hours=0.2)
    await stage.wait(seconds=1)
    assert "Kestrel is free: the time is up" in cast.kestrel.news()
    assert cast.choices(GM) == []
    await cast.issue("ka")
    await stage.wait(hours=56 * 24)
    assert f"before {immune}" in await cast.heron.do("ka attempt")
    await stage.wait(hours=24)
    assert "has begun" in await cast.heron.do("ka attempt")


async def test_only_the_minister_extends_a_captivity(cast, stage):
    await cast.capture()
    assert "no such captive" in await cast.owl.do("ka extend", length="1 day", reason="Mine")
    for verdict in ("Reject", "Approve"):
        await cast.heron.do("ka extend", length="1 day", reason="The vote is on Friday")
        await cast.gm.press(verdict)
    await cast.gm.do("minister extend", length="2h")
    await stage.wait(hours=97.9)
    assert "You are a captive" in await cast.kestrel.do("ka status")
    await stage.wait(hours=0.2)
    assert "nobody holds you" in await cast.kestrel.do("ka status")


async def test_a_release_match_every_24_hours(cast, stage):
    await cast.capture()
    await cast.kestrel.press("Demand a Release Match")
    again = cast.after(hours=24)
    await cast.heron.press("Fight")
    await fight(cast, cast.kestrel, (20, 1))
    assert "stays captive. Heron earns 56 XP" in cast.table
    await stage.restart()
    assert again in await cast.kestrel.do("ka match")
    await stage.wait(hours=24)
    await cast.kestrel.do("ka match")
    await stage.wait(minutes=61)  # the kidnapper's silence starts it
    await fight(cast, cast.kestrel, (1, 1, 20, 1))
    assert "Kestrel is free, after a Release Match" in cast.kestrel.news()


async def test_refusing_a_release_match_frees_the_captive(cast):
    await cast.capture()
    await cast.kestrel.do("ka match")
    await cast.heron.press("Refuse")
    assert "the KA is invalid" in cast.kestrel.news()


async def test_negotiation_is_logged_and_a_ransom_changes_hands(cast, stage):
    await cast.capture()
    await cast.edit("Kestrel", gold="300")
    await cast.heron.do("ka negotiate", text="Pay up", gold=500)
    assert "only 300 gp" in await cast.kestrel.press("Pay 500 gp")
    await cast.kestrel.press("Answer")
    await cast.kestrel.fill(text="All I have", gold="300 gp")
    await cast.heron.do("ka negotiate", text="Make it less", gold=200)
    await cast.heron.do("ka negotiate", text="No, more", gold=400)
    terms = {
        each for each in cast.buttons(cast.kestrel) | cast.buttons(cast.heron) if " gp" in str(each)
    }
    assert terms == {"Pay 400 gp"}
    await cast.kestrel.do("ka negotiate", text="Still all I have", gold=300)
    await cast.heron.press("Accept 300 gp")
    assert "Gold: 300 gp" in await cast.heron.do("sheet")
    assert "Gold: 0 gp" in await cast.kestrel.do("sheet")
    assert "> All I have" in await stage.mirror()
    text = await transcript(cast.kestrel, "Transcript: Captivity")
    assert "Kestrel says:\n    | All I have" in text
    assert "Owl" not in text
    assert "[Pay 400 gp]" not in cast.kestrel.reads()


async def test_an_outsider_learns_nothing_by_guessing_until_someone_answers(cast):
    wren = await cast.add("Wren", gold="100")

    async def guess():
        named = await wren.do(
            "ka negotiate", text="Hi", gold=90, captive="Kestrel", kidnapper="Heron"
        )
        return named, await wren.do("ka negotiate", text="Hello?"), wren.news(wren.dms)

    wren.news()
    wrong = await guess()
    await cast.capture()
    assert await guess() == wrong
    assert await guess() == wrong
    await cast.heron.press("Accept 90 gp")
    assert "Wren paid Heron a ransom of 90 gp" in wren.news()
    assert "You have none" in await wren.do("ka transcripts")


async def test_only_the_kidnapper_reveals_the_employer_or_lets_go(cast):
    await cast.capture()
    assert "Owl" not in cast.kestrel.reads(cast.kestrel.dms)
    for command in ("ka reveal", "ka release"):
        assert "no such captive" in await cast.kestrel.do(command)
    assert await cast.owl.suggestions("ka release", "captive") == []
    await cast.heron.do("ka reveal")
    await cast.heron.press("Reveal")
    assert "**Owl**" in cast.kestrel.news()
    await cast.heron.do("ka release")
    assert "released by Heron" in cast.kestrel.news()


async def test_a_captive_cannot_be_killed(cast, stage):
    wren = await cast.add("Wren", assassin="yes")
    await cast.issue("aa", "Wren")
    await wren.do("aa attempt")
    await cast.capture()
    assert "Called off: Kestrel cannot go on" in wren.news()
    assert "cannot target" in await wren.do("aa attempt")
    await cast.issue("aa")
    assert "while holding them captive" in await cast.heron.do("aa attempt")
    await cast.edit("Kestrel", alive="no")
    await cast.gm.press("Resurrect and suspend")
    assert not await cast.is_dead("Kestrel")
    assert "(suspended)" in await cast.heron.do("sheet")


async def test_a_month_is_a_length_of_30_days(cast):
    await cast.capture()
    await cast.heron.do("ka extend", length="1 month", reason="A long voyage")
    await cast.gm.press("Approve")
    assert cast.after(days=30, hours=72) in await cast.kestrel.do("ka status")
