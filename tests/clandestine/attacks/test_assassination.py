"""Every branch of an AA, through Discord."""

import discord

from bot.rules.clandestine.models import Bar, Cooldown
from tests.clandestine.cast import ALERT, BLIND, transcript


async def test_an_unseen_strike_that_meets_the_number_kills(cast):
    await cast.gm.do("campaign settings", setting="solo_kill_xp", value="25")
    await cast.issue("aa")
    cast.kestrel.news()
    await cast.heron.do("aa attempt")
    await cast.roll(cast.kestrel, "Roll perception", *BLIND)
    assert "Heron" not in cast.kestrel.news()
    await cast.heron.press("Strike with a statement")
    cast.stage.load_dice(45, 45)
    await cast.heron.fill(statement="*lunges*\nHeron rolls 2d50: 50 50 <@1>")
    assert await cast.is_dead("Kestrel")
    assert "XP: 25" in await cast.heron.do("sheet")
    text = await transcript(cast.kestrel)
    assert "Perception 2d20: 3 14 → 0 hits" in text
    assert "    | *lunges*\n    | Heron rolls" in text
    assert "2d50: 45 45 → 14 hits" in text
    await cast.stage.mirror()
    assert await transcript(cast.gm) == text


async def test_silence_never_kills_and_the_clock_crosses_a_restart(cast, stage):
    await cast.issue("aa")
    await cast.heron.do("aa attempt", target="Kestrel")
    await stage.wait(minutes=4)
    await stage.restart()
    assert cast.choices("Kestrel") == ["Roll perception"]
    stage.load_dice(*ALERT)
    await stage.wait(minutes=1.1)
    assert "Kestrel notices Heron" in cast.table
    await stage.wait(minutes=10)
    assert "Kestrel got away" in cast.table
    assert not await cast.is_dead("Kestrel")


async def test_fleeing_bars_the_room_for_a_day_and_a_return_is_reported_once(cast, stage):
    await cast.ambush("aa", *ALERT)
    await cast.kestrel.press("Flee")
    assert (
        f"may not return to {stage.table.mention} before {cast.after(hours=24)}"
        in cast.kestrel.news()
    )
    assert "not in this room. They may return" in await cast.heron.do("aa attempt")
    await cast.owl.member.send(stage.table, "Where did he go?")
    assert [bar.returned for bar in cast.stored(Bar)] == [False]
    async with stage.downtime():
        await cast.kestrel.member.send(stage.table, "*creeps back*")
    await cast.kestrel.member.send(stage.table, "*stays*")
    assert (await stage.mirror()).count("Returned to a barred room") == 1
    await stage.wait(hours=24)
    assert cast.stored(Bar) == []


async def test_the_rulebooks_dodge_takes_no_damage(cast):
    await cast.ambush("aa", *ALERT)
    await cast.roll(cast.kestrel, "Dodge", 50, 45)
    await cast.kestrel.press("Dodge with a statement")
    cast.stage.load_dice(37, 52)
    assert "Kestrel dodges" in await cast.kestrel.fill(statement="*ducks*")
    assert "[Fight] [Flee]" in cast.kestrel.news()
    await cast.kestrel.press("Fight")
    assert "Death match to 50." in cast.table


async def test_a_dodge_one_short_takes_the_whole_strike(cast):
    await cast.ambush("aa", *ALERT)
    await cast.roll(cast.kestrel, "Dodge", 50, 45)
    await cast.roll(cast.kestrel, "Roll the dodge", 51, 51)
    assert await cast.is_dead("Kestrel")


async def test_one_who_survives_a_strike_may_flee_but_not_dodge(cast):
    await cast.ambush("aa", *BLIND, 45, 44)
    assert "You have taken 13 hits" in cast.kestrel.news()
    assert cast.choices("Kestrel") == ["Fight", "Flee"]
    await cast.kestrel.press("Flee")
    assert "got away" in cast.table


async def test_a_death_match_of_50_to_38_with_damage_carried_over(cast, stage):
    heron, kestrel = cast.heron, cast.kestrel
    await cast.ambush("aa", *BLIND, 45, 44)
    await kestrel.press("Fight")
    assert "13 hits carried over" in cast.table
    assert "not yours" in await kestrel.press("Attack")
    await cast.roll(heron, "Attack", 50, 50)
    await kestrel.member.send(stage.table, "*snarls*")
    await stage.restart()
    await kestrel.press("Narrate and attack")
    stage.load_dice(90, 90)
    await kestrel.fill(statement="*claws*")
    assert "Heron: **29**\nKestrel: **32**" in cast.table
    await cast.roll(heron, "Automatic", 50, 50)
    await cast.roll(kestrel, "Attack", 40, 1, 35, 1)
    assert "The match ends 50–38. Kestrel is dead. Heron earns 480 XP" in cast.table
    assert cast.table.count("Death match: Heron against Kestrel") == 1
    assert "Attack" not in cast.buttons(cast.owl)
    assert "XP: 480" in await heron.do("sheet")
    text = await transcript(kestrel)
    assert text.index("*snarls*") < text.index("*claws*") < text.index("(50–38)")


async def test_a_target_who_wins_kills_the_assassin_with_all_their_dice(cast):
    await cast.edit("Kestrel", dice="3d100")
    await cast.ambush("aa", *ALERT)
    await cast.kestrel.press("Fight")
    await cast.roll(cast.heron, "Attack", 20, 1)
    await cast.roll(cast.kestrel, "Attack", 100, 98, 1)
    assert "Heron is dead. Kestrel earns 1,920 XP (40 × 48)" in cast.table
    assert "Heron is dead" in cast.owl.news(cast.owl.dms)


async def test_an_assassin_flees_on_two_hits_and_then_waits_a_day(cast, stage):
    await cast.ambush("aa", *ALERT)
    await cast.kestrel.press("Fight")
    await cast.roll(cast.heron, "Flee", 19, 14)
    assert "fails to flee, and loses the turn" in cast.table
    await cast.roll(cast.kestrel, "Attack", 1, 1)
    await cast.roll(cast.heron, "Flee", 15, 15)
    assert "Heron fled the match" in cast.table
    lifts = cast.after(hours=24)
    await stage.wait(hours=23.9)
    await stage.restart()
    assert f"before {lifts}" in await cast.heron.do("aa attempt")
    await stage.wait(hours=0.2)
    assert "has begun" in await cast.heron.do("aa attempt")


async def test_a_target_who_flees_the_match_is_asked_twice_and_dies(cast):
    await cast.ambush("aa", *ALERT)
    await cast.kestrel.press("Fight")
    await cast.roll(cast.heron, "Attack", 20, 20)
    assert "ruled dead" in await cast.kestrel.press("Flee")
    assert not await cast.is_dead("Kestrel")
    await cast.roll(cast.kestrel, "Attack", 1, 1)
    await cast.roll(cast.heron, "Attack", 1, 1)
    assert "has passed" in await cast.kestrel.press("Flee and die")
    await cast.kestrel.press("Flee")
    await cast.kestrel.press("Flee and die")
    assert "Kestrel is dead. Heron earns 160 XP" in cast.table


async def test_absent_fighters_are_rolled_for_and_can_come_back(cast, stage):
    await cast.ambush("aa", *ALERT)
    await cast.kestrel.press("Fight")
    stage.load_dice(*[1] * 6)
    await stage.wait(minutes=31)
    assert "not automatic" in await cast.owl.press("Back to my turns")
    await cast.heron.press("Back to my turns")
    await cast.roll(cast.kestrel, "Attack", 1, 1)
    assert "Round 3: **Heron** to act" in cast.table


async def test_a_match_that_nobody_can_win_is_called_off(cast):
    for name in ("Heron", "Kestrel"):
        await cast.edit(name, dice="1d20", enhancer="+3ddc")
    await cast.ambush("aa", *ALERT)
    await cast.kestrel.press("Fight")
    await cast.heron.press("Automatic")
    await cast.kestrel.press("Automatic")
    assert "nobody won in 300 rounds" in cast.table


async def test_one_enhancer_a_side(cast):
    await cast.gm.do("minister enhancer", name="Viper fang", hits=2, sides=10, give_to="Heron")
    for name in ("Keen blade", "+3DDC"):
        await cast.gm.do("minister enhancer", name=name, give_to="Kestrel")
    assert "no enhancer of yours" in await cast.kestrel.do("aa enhancer", name="Viper fang")
    assert "Viper fang" not in await cast.kestrel.suggestions("aa odds", "enhancer")
    assert "Viper fang" in await cast.heron.suggestions("aa odds", "enhancer")
    await cast.kestrel.do("aa enhancer", name="+3 ddc")
    await cast.ambush("aa", *BLIND, 60, 30)
    assert "2d60: 60 30 → 14 + 2 − 3 blocked = 13 hits" in cast.table
    assert "Keen blade" not in cast.table


async def test_an_unseen_assassins_enhancer_shows_only_with_the_strike(cast):
    await cast.gm.do("minister enhancer", name="Viper fang", hits=2, give_to="Heron")
    await cast.heron.do("aa attempt", target="Kestrel", contract="MW")
    await cast.roll(cast.kestrel, "Roll perception", *BLIND)
    assert "Viper fang" not in cast.table
    await cast.roll(cast.heron, "Strike", 20, 20)
    assert "Heron uses Viper fang" in cast.table


async def test_a_mock_war_needs_no_contract_and_leaves_no_mark(cast):
    for faces in ((*ALERT,), (*BLIND, 50, 50)):
        await cast.heron.do("aa attempt", target="Kestrel", contract="mw", statement="Boo")
        await cast.roll(cast.kestrel, "Roll perception", *faces)
        if faces == ALERT:
            await cast.kestrel.press("Flee")
    assert "would be dead" in cast.table
    assert "Contract: MW" in await transcript(cast.kestrel)
    assert not await cast.is_dead("Kestrel")
    assert cast.stored(Bar) == cast.stored(Cooldown) == []
    assert "is an AA" in await cast.heron.do("ka attempt", target="Kestrel", contract="MW")


async def test_a_thread_follows_its_channel_and_a_private_one_needs_an_invitation(cast, stage):
    await cast.issue("aa")
    table = stage.bot.get_channel(stage.table.id)
    await table.create_thread(name="alcove", type=discord.ChannelType.public_thread)
    cellar = await table.create_thread(name="cellar", type=discord.ChannelType.private_thread)
    await cellar.add_user(discord.Object(cast.heron.id))
    await stage.wait(seconds=1)
    rooms = {thread.name: thread for thread in stage.table.threads}
    assert "Kestrel is not in this room" in await cast.heron.do_in(rooms["cellar"], "aa attempt")
    assert "has begun" in await cast.heron.do_in(rooms["alcove"], "aa attempt")
    assert "AA on Kestrel" in cast.owl.reads(rooms["alcove"])
