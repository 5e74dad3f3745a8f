"""An attempt in a private channel keeps its readers, whatever becomes of the channel."""

import discord
import pytest

from tests import rooms
from tests.clandestine.cast import ALERT, debrief, dossier, end_campaign, transcript
from tests.stored import downloads

SECRETS = ("AA on Kestrel", "Death match", "notices Heron", "the cellar lamp", "Who is there")


@pytest.fixture
async def cellar(cast, stage):
    """Owl is shut out."""
    shut, let_in = (discord.PermissionOverwrite(view_channel=each) for each in (False, True))
    inside = (cast.heron.member, cast.kestrel.member, cast.gm.member, stage.env.bot.user)
    overwrites = {stage.guild.default_role: shut} | dict.fromkeys(inside, let_in)
    room = stage.guild.create_text_channel("cellar", overwrites=overwrites)
    await cast.gm.do("minister room", tag="private", channel=room)
    return room


async def start_match(cast, cellar):
    await cast.heron.do_in(
        cellar, "aa attempt", target="Kestrel", contract="MW", statement="*snuffs the cellar lamp*"
    )
    await cast.kestrel.member.send(cellar, "Who is there?")
    await cast.roll(cast.kestrel, "Roll perception", *ALERT)
    await cast.kestrel.press("Fight")


async def finish_match(cast, room):
    """50 50 scores 16 hits, and 90 90 scores 32."""
    for fighter, faces in [(cast.heron, (50, 50)), (cast.kestrel, (90, 90))] * 2:
        card = fighter.find("[Narrate and attack]")
        assert card.channel.id == (room or fighter.dms).id
        cast.stage.load_dice(*faces)
        await fighter.press("Attack", card)
    assert "Heron would be dead" in await transcript(cast.kestrel)


async def move_campaign(cast, stage):
    await cast.gm.do("campaign export")
    (file,) = await downloads(cast.gm)
    await end_campaign(cast.gm)
    await cast.gm.do("campaign delete")
    await cast.gm.press("Confirm")
    annex = stage.guild.create_text_channel("annex")
    for person in stage.people.values():
        person.room = annex
    assert "is imported" in await cast.gm.do("campaign import", file=file)


async def check_readers(cast):
    assert "the cellar lamp" in await dossier(cast.kestrel)
    seen = [cast.owl.reads(), await dossier(cast.owl), await debrief(cast.gm, cast.owl)]
    assert [(secret, text[:20]) for text in seen for secret in SECRETS if secret in text] == []


async def test_when_the_channel_is_deleted_the_match_goes_on_by_dm(cast, stage, cellar):
    await start_match(cast, cellar)
    stage.env.backend.delete_channel(cellar.id)
    assert "A private room is gone" in await stage.mirror()
    await finish_match(cast, None)
    await check_readers(cast)


async def test_a_match_that_starts_after_the_deletion_says_where_its_card_is(cast, stage, cellar):
    await cast.heron.do_in(cellar, "aa attempt", target="Kestrel", contract="MW")
    stage.env.backend.delete_channel(cellar.id)
    await cast.roll(cast.kestrel, "Roll perception", *ALERT)
    await cast.kestrel.press("Fight")
    assert "on the card in your DMs" in cast.heron.reads(cast.heron.dms)
    await finish_match(cast, None)


@pytest.mark.parametrize("deleted", [False, True])
async def test_an_import_in_the_middle_of_the_match(cast, stage, cellar, deleted):
    await start_match(cast, cellar)
    if deleted:
        stage.env.backend.delete_channel(cellar.id)
    await move_campaign(cast, stage)
    await stage.mirror()
    await finish_match(cast, None)  # an import leaves every room behind
    await check_readers(cast)


async def test_a_card_that_fails_once_in_an_archived_private_thread_is_retried_there(cast, stage):
    nook = rooms.thread(stage, "nook", cast.heron, cast.kestrel)
    stage.env.inject_error("POST", f"/channels/{nook.id}/messages", status=503, code=0, times=1)
    await cast.heron.do_in(nook, "aa attempt", target="Kestrel", contract="MW")
    await rooms.archive(stage, nook)
    await stage.wait(seconds=10)
    assert "Waiting for **Kestrel**" in cast.heron.reads(nook)
    assert "AA on Kestrel" in cast.heron.reads(nook)
    assert "AA on Kestrel" not in cast.owl.reads()


async def test_an_import_after_the_match(cast, stage, cellar):
    await start_match(cast, cellar)
    await finish_match(cast, cellar)
    stage.env.backend.delete_channel(cellar.id)
    await move_campaign(cast, stage)
    await check_readers(cast)


async def test_a_team_that_gathers_there_is_not_in_the_debrief(cast, cellar):
    await cast.edit("Kestrel", supernatural="yes")
    await cast.gm.do("gm npc", codename="Count")
    await cast.edit("Count", assassin="yes")
    team = {"target": "Kestrel", "contract": "MW", "partner": "Count"}
    await cast.heron.do_in(cellar, "aa attempt", statement="*by the cellar lamp*", **team)
    await cast.gm.press("Stay out")
    page = await debrief(cast.gm, cast.owl)
    assert [secret for secret in SECRETS if secret in page] == []
