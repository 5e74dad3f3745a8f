"""A card that repeats a deadline follows it through an extension, an undo and an outage."""

from datetime import timedelta

import discord

from bot.rules.kernel.text import timestamp


def in_minutes(stage, minutes):
    return timestamp(stage.env.now() + timedelta(minutes=minutes))


async def extend(gm, time):
    await gm.do("gm desk")
    await gm.press("Extend")
    await gm.fill(time=time)


async def undo(gm):
    await gm.do("gm undo")
    await gm.press("Confirm")


async def outage(stage):
    async with stage.downtime():
        await stage.wait(hours=3)
    await stage.wait(seconds=0)


async def top_secret(stage):
    heron, owl = await stage.campaign("topsecret", "Heron", "Owl")
    await heron.press("The Ghost")
    await owl.press("The Hammer")
    return heron, owl


async def test_the_rooms_card_of_an_attempt(stage):
    heron, kestrel, owl = await stage.campaign("clandestine", "Heron", "Kestrel", "Owl")
    await stage.gm.do("gm set", agent="Heron", field="assassin", value="yes")
    parties = {"employer": "Owl", "target": "Kestrel", "assassin": "Heron"}
    await stage.gm.do("minister contract", kind="aa", **parties)
    await kestrel.do("say", text="*waits*")
    await heron.do("aa attempt")

    def waits_for(minutes):
        line = f"Waiting for **Kestrel**, who has a DM, until {in_minutes(stage, minutes)}"
        return line in owl.reads(stage.table)

    assert waits_for(5)
    await extend(stage.gm, "1 hour")
    assert waits_for(65)
    await stage.wait(minutes=30)
    await undo(stage.gm)
    assert waits_for(10)
    await outage(stage)
    assert waits_for(10)
    await stage.wait(minutes=9)
    await kestrel.press("Roll perception")
    await undo(stage.gm)
    assert waits_for(5)


async def test_the_dm_of_someone_outside_the_thread(stage):
    heron, owl = await top_secret(stage)
    table = stage.bot.get_channel(stage.table.id)
    thread = await table.create_thread(name="cellar", type=discord.ChannelType.private_thread)
    await thread.add_user(discord.Object(stage.gm.id))
    await stage.wait(seconds=1)
    (cellar,) = stage.table.threads
    await stage.gm.do_in(cellar, "topsecret damage", agent="Owl", amount=1, cause="A wire")
    await extend(stage.gm, "1 hour")
    assert f"Answer by {in_minutes(stage, 65)}" in owl.reads(owl.dms)
    assert "wire" not in owl.reads() + heron.reads()


async def test_the_tracker(stage):
    heron, _ = await top_secret(stage)
    await stage.gm.do("fight deadline", length="5 minutes")
    await stage.gm.do("topsecret fight start")
    await outage(stage)
    assert f"The turn ends {in_minutes(stage, 10)}" in heron.reads(stage.table)
    await stage.wait(minutes=11)
    await undo(stage.gm)
    assert f"The turn ends {in_minutes(stage, 10)}" in heron.reads(stage.table)
