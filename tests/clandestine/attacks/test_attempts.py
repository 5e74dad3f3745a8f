"""Rivals, departures, NPCs and transcripts."""

import re

from tests.clandestine.cast import ALERT, BLIND, transcript


async def test_a_rival_attempt_is_no_refusal_and_ends_with_the_target(cast):
    wren = await cast.add("Wren", assassin="yes")
    await cast.issue("aa", "Wren")
    assert "has begun" in await wren.do("aa attempt")
    await cast.ambush("aa", *BLIND, 45, 45)
    assert "Called off" in wren.news(wren.dms)
    assert "Wren" not in await transcript(
        cast.kestrel, "Called off: Kestrel cannot go on.\nContract"
    )
    assert cast.choices("Kestrel") == []


async def test_leaving_and_returning_is_no_way_out_of_a_contract(cast):
    await cast.ambush("aa", *ALERT)
    await cast.kestrel.do("campaign leave")
    await cast.kestrel.press("Leave")
    assert "no longer in play" in await cast.heron.do("aa attempt")
    await cast.kestrel.do("campaign join", codename="Kestrel")
    await cast.kestrel.press("I agree")
    await cast.gm.do("minister lift", agent="Kestrel")  # in their absence, they fled
    assert "has begun" in await cast.heron.do("aa attempt")


async def test_transcripts_are_for_those_in_them(cast):
    await cast.ambush("aa", *ALERT)
    await cast.gm.do("minister stop", agent="Kestrel")
    await cast.capture()
    await cast.stage.restart()
    number = re.search(r"AA-\d{6}", await cast.heron.do("aa contracts"))[0]
    assert "2 transcripts" in await cast.gm.do("aa transcripts")
    assert "You have none" in await cast.owl.do("aa transcripts")
    assert "None of your" in await cast.owl.do("aa transcripts", search="shadows")
    assert "None of your" in await cast.kestrel.do("aa transcripts", search="Owl")
    assert "KA on Kestrel" in await cast.kestrel.do("ka transcripts", search="SHADOWS heron")
    assert "1 transcript\n" in await cast.kestrel.do("aa transcripts", search=number.lower())
    menu = cast.kestrel.find("[Download ▾]").components[0].children[0]
    await cast.kestrel.choose("Download", menu.options[0].value)
    assert "Called off: the Minister stopped it" in await transcript(cast.kestrel)


async def test_the_gm_plays_an_npc_through_a_whole_attempt(cast):
    gm = cast.gm
    await gm.do("gm npc", codename="Count", hidden=True)
    await gm.do("aa character", dice="2d100", supernatural=True, acting_as="Count")
    assert "Count" not in await cast.heron.do("aa registry")
    await cast.issue("aa", target="Count")
    await cast.heron.do("aa attempt", target="count")
    await cast.roll(gm, "Roll perception", *ALERT)
    await gm.press("Fight")
    await cast.roll(cast.heron, "Attack", 1, 1)
    await cast.roll(gm, "Attack", 100, 100)
    assert await cast.is_dead("Heron")
