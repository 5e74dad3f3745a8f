"""What is told in a thread keeps its readers."""

import discord

from tests.danger.playing import board, build, event, let_stand, mission, thread_for
from tests.stored import downloads


async def whole_recap(person):
    summary = await person.do("danger recap")
    ((_, story),) = await downloads(person)
    return summary + story.decode()


async def test_a_private_threads_narration_stays_out_of_other_peoples_recaps(stage):
    heron, owl = await stage.campaign("danger", "Heron", "Owl")
    await build(heron)
    await thread_for(stage, discord.ChannelType.private_thread, heron)
    await heron.do("danger insert", text="By the xyzzy hatch.")
    await event(stage, heron, 6, text="I whisper xyzzy.")
    assert "**Heron: 1**" in board(stage)
    for reader in (heron, stage.gm):
        assert (await whole_recap(reader)).count("xyzzy") == 4
    told = await whole_recap(owl)
    assert "Heron (Action), dice 6: stands" in told
    assert "xyzzy" not in told

    await stage.gm.do("danger abort")
    await stage.gm.fill(text="It all goes wrong.")
    assert "Mission aborted" in owl.reads(stage.table)
    assert "xyzzy" not in owl.reads(stage.table, owl.dms)


async def test_a_public_threads_narration_is_in_everyones_recap(stage):
    heron, owl = await mission(stage, "Heron", "Owl")
    await thread_for(stage, discord.ChannelType.public_thread, heron)
    await event(stage, heron, 2, text="I shout xyzzy.")
    await let_stand(stage)
    assert "I shout xyzzy." in await owl.do("danger recap")


async def test_the_card_of_a_deleted_private_thread_is_played_by_dm(stage):
    heron, kestrel, owl = await mission(stage, "Heron", "Kestrel", "Owl")
    room = await thread_for(stage, discord.ChannelType.private_thread, heron, kestrel)
    await event(stage, heron, 2, text="I whisper xyzzy.", keep=False)
    stage.env.backend.delete_channel(room.id)
    heron.room = kestrel.room = stage.table
    await let_stand(stage)  # the dice are kept

    stage.load_dice(6, 1)
    await kestrel.press("Challenge", kestrel.messages(kestrel.dms)[-1])
    assert "in the DMs" in await kestrel.fill(score=["style"], text="I answer xyzzy.")
    await kestrel.press("Keep the dice")
    await heron.press("Pass")
    await let_stand(stage)
    assert "Kestrel's event stands" in heron.reads(heron.dms)
    assert "**Kestrel: 1**" in board(stage)
    assert "xyzzy" not in owl.reads() + await whole_recap(owl)
