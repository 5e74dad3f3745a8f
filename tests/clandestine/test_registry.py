"""Characters, licences, rooms, duty, transcripts and the Minister's powers."""

import re

import discord

from bot.demo import script
from bot.rules.kernel.game import Cause
from tests.clandestine.cast import ALERT, BLIND, transcript


async def test_dice_and_licences_come_from_the_minister(cast):
    owl = cast.owl
    await owl.press("Ask for dice")
    assert "1d20 to 5d100" in await owl.fill(dice="7d7")
    await owl.do("aa character", dice="3 D 60", supernatural=True)
    assert "2d20, mortal" in await owl.do("sheet")
    await cast.gm.press("Approve")
    for verdict in ("Reject", "Approve"):
        await owl.do("aa register")
        await cast.gm.press(verdict)
    news = owl.news()
    assert "refused your request for a licence" in news
    number = re.search(r"R-\d{6}", news)[0]
    assert f"**Owl**: 3d60, supernatural, assassin {number}" in await cast.kestrel.do("aa registry")
    assert "1d20 to 5d100" in await cast.gm.do("gm set", agent="Owl", field="dice", value="1d6")
    assert "Did you mean" in await cast.gm.do("gm set", agent="Owl", field="enhancer", value="keen")


async def test_an_unlicensed_attempt_is_reported_and_execution_can_be_undone(cast):
    cast.kestrel.news()
    assert "Refused and reported" in await cast.owl.do("aa attempt", target="Kestrel")
    assert cast.kestrel.news() == ""
    assert not await cast.is_dead("Owl")
    await cast.gm.press("Execute")
    assert "**Owl** is executed" in cast.table
    assert "out of play" in await cast.owl.do("aa register")
    await cast.owl.press("Ask for resurrection")
    await cast.gm.press("Approve")
    assert not await cast.is_dead("Owl")


async def test_an_attempt_without_a_contract_can_cost_the_licence(cast):
    await cast.issue("ka")
    assert "without an approved contract" in await cast.heron.do("aa attempt", target="Kestrel")
    await cast.gm.press("Suspend")
    assert "while suspended" in await cast.heron.do("ka attempt")
    await cast.gm.press("Let it pass")
    await cast.gm.do("minister licence", agent="Heron", ruling="restore")
    assert "has begun" in await cast.heron.do("ka attempt")


async def test_rooms(cast, stage):
    heron, guild = cast.heron, stage.guild
    back = guild.create_text_channel("back-room")
    shut = guild.create_text_channel(
        "shut", overwrites={cast.kestrel.member: discord.PermissionOverwrite(view_channel=False)}
    )
    await cast.issue("aa")
    await cast.issue("ka")
    assert "by DM" in await heron.do_in(heron.dms, "aa attempt")
    assert "closed to AAs and KAs" in await heron.do_in(back, "aa attempt")
    await cast.gm.do_in(back, "minister room", tag="private")
    await cast.gm.do("minister room", tag="member", channel=shut)
    assert shut.mention in await heron.do("aa registry")
    assert shut.mention not in await cast.kestrel.do("aa registry")
    assert "A KA needs a member room" in await heron.do_in(back, "ka attempt")
    assert "They cannot open it" in await heron.do_in(shut, "ka attempt")
    assert "has begun" in await heron.do_in(back, "aa attempt")
    assert "AA on Kestrel" in cast.owl.reads(back)
    assert "AA on Kestrel" not in cast.table
    assert "Finish your AA" in await heron.do("ka attempt")


async def test_duty_shields_until_the_shift_ends_and_the_minister_sees_it(cast, stage):
    await cast.issue("aa")
    await cast.issue("ka")
    answer = await cast.kestrel.do("aa duty", status="on", work="Proctoring", length="2 hours")
    assert "contract" not in answer
    for kind in ("aa", "ka"):
        assert f"on duty, and safe until {cast.after(hours=2)}" in await cast.heron.do(
            f"{kind} attempt"
        )
    await stage.restart()
    await stage.wait(hours=2.1)
    mirror = await stage.mirror()
    assert "Proctoring\nThey are the target of 2 approved contracts" in mirror
    assert "**Kestrel** is off duty" in mirror
    await cast.heron.do("aa attempt")
    assert "middle of an attempt" in await cast.kestrel.do("aa duty", status="on")


async def test_a_rival_attempt_is_no_refusal_and_ends_with_the_target(cast):
    wren = await cast.add("Wren", assassin="yes")
    await cast.issue("aa", "Wren")
    assert "has begun" in await wren.do("aa attempt")
    await cast.ambush("aa", *BLIND, 45, 45)
    assert "Called off" in wren.news(wren.dms)
    assert "Wren" not in await transcript(
        cast.kestrel, "Called off: Kestrel cannot go on.\nContract"
    )
    assert "[Roll perception]" not in cast.kestrel.reads()


async def test_leaving_and_returning_is_no_way_out_of_a_contract(cast):
    await cast.ambush("aa", *ALERT)
    await cast.kestrel.do("campaign leave")
    await cast.kestrel.press("Leave")
    assert "no longer in play" in await cast.heron.do("aa attempt")
    await cast.kestrel.do("campaign join", codename="Kestrel")
    await cast.kestrel.press("I agree")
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


async def test_players_have_none_of_the_ministers_powers(cast):
    await cast.capture()
    for command, options in {
        "room": {"tag": "member"},
        "licence": {"agent": "Heron", "ruling": "revoke"},
        "execute": {"agent": "Owl"},
        "resurrect": {"agent": "Owl"},
        "enhancer": {"name": "Mine", "hits": 25},
        "contract": {"kind": "aa", "employer": "Heron", "target": "Owl", "assassin": "Heron"},
        "stop": {"agent": "Owl"},
        "lift": {"agent": "Kestrel"},
        "free": {},
        "extend": {"length": "9 days"},
    }.items():
        assert "Only this campaign's GM" in await cast.heron.do(f"minister {command}", **options)
    assert "released by the Minister" in await cast.gm.do("minister free")


async def test_the_desk_and_the_ties_show_the_gm_everything(cast, stage):
    await cast.guard()
    await cast.issue("aa")
    await cast.heron.do("aa log", target="Kestrel")
    (listing,) = stage.bot.directory
    desk, ties = await stage.bot.engine.act(
        listing.id, Cause("Look"), lambda game: (game.rules.desk(game), game.rules.ties(game))
    )
    assert "Heron for Owl. Approved" in dict(desk)["Contracts"]
    assert {(tie.source, tie.kind, tie.target) for tie in ties} == {
        ("Rook", "guards", "Kestrel"),
        ("Heron", "stalks", "Kestrel"),
        ("Owl", "hires", "Heron"),
        ("Heron", "contract", "Kestrel"),
    }


async def test_the_notice_at_joining_owns_up_to_logging(cast):
    assert "may be logged" in await cast.stage.person("new").do("campaign join", codename="New")


async def test_the_demo_scene_plays_to_its_end():
    printed = await script.transcript("clandestine")
    assert "Kestrel is dead" in printed
    assert "paid Heron a ransom of 500 gp" in printed


async def test_the_minister_executes_and_resurrects_by_command(cast):
    await cast.gm.do("minister execute", agent="Owl")
    await cast.gm.press("Execute")
    assert "**Owl** is executed" in cast.kestrel.news()
    assert "out of play" in await cast.owl.do("mail", to="Heron", text="Help")
    await cast.gm.do("minister resurrect", agent="Owl")
    assert "**Owl** lives again" in cast.kestrel.news()
    assert "Sent to Heron" in await cast.owl.do("mail", to="Heron", text="Back")
