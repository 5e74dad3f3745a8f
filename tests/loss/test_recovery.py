"""What takes hours, or a fault inside the bot, is played on simcord."""

import copy
from dataclasses import replace
from types import SimpleNamespace
from unittest.mock import AsyncMock

import discord
import pytest

from bot.rules.crosses.ruleset import Crosses
from bot.rules.features.mail import writing
from bot.store.people import People


@pytest.fixture
async def pair(stage):
    return await stage.campaign("crosses", "Heron", "Kestrel")


async def test_mail_goes_out_within_minutes_of_the_end_of_a_long_outage(stage, pair, monkeypatch):
    heron, kestrel = pair

    async def unreachable(*_args, **_kwargs):
        raise ConnectionResetError

    with monkeypatch.context() as patch:
        patch.setattr(discord.abc.Messageable, "send", unreachable)
        await heron.do("mail", to="Kestrel", text="Held up")
        await stage.wait(minutes=50)
    await stage.wait(minutes=5)
    assert kestrel.news().count("Held up") == 1


async def test_a_send_that_landed_before_its_retry_was_forbidden_is_not_repeated(
    stage, pair, monkeypatch
):
    heron, kestrel = pair
    send = discord.abc.Messageable.send

    async def land_then_be_forbidden(*args, **kwargs):
        await send(*args, **kwargs)
        raise discord.Forbidden(SimpleNamespace(status=403, reason="Forbidden"), "")

    with monkeypatch.context() as patch:
        patch.setattr(discord.abc.Messageable, "send", land_then_be_forbidden)
        await heron.do("mail", to="Kestrel", text="Once only")
    await stage.wait(minutes=5)
    assert kestrel.reads().count("Once only") == 1


async def test_a_dm_that_breaks_a_rule_is_named_to_its_writer_once(
    stage, pair, monkeypatch, expect_errors
):
    async def die_first(*_args, **_changes):
        """As if killed between the answer and the bookmark."""

    heron, _ = pair
    with monkeypatch.context() as patch:
        patch.setattr(writing, "relay_dm", lambda *_: 1 / 0)
        patch.setattr(People, "update", die_first)
        await heron.user.send_dm("The pilot did it")
    told = heron.news()
    assert "Not passed to the GM" in told
    assert "> The pilot did it" in told
    await stage.restart()
    assert "The pilot did it" not in await stage.mirror() + heron.news()


async def test_a_letter_with_too_many_buttons_arrives_and_holds_up_no_other(
    stage, pair, monkeypatch, expect_errors
):
    def overdress(_rules, _game, _mail, _recipient, notice):
        return replace(notice, controls=[*notice.controls] * 26)

    heron, kestrel = pair
    with monkeypatch.context() as patch:
        patch.setattr(Crosses, "dress_mail", overdress)
        await heron.do("mail", to="Kestrel", text="Overloaded")
    await heron.do("mail", to="Kestrel", text="Behind it")
    news = kestrel.news()
    assert news.index("Overloaded") < news.index("Behind it")


@pytest.mark.parametrize("is_cut_short", [False, True])
async def test_a_lookup_that_outlasts_its_gateway_session_drops_nobody(
    stage, pair, monkeypatch, is_cut_short
):
    """Each session has its own object for a server, and the answer fills in the newest."""
    if is_cut_short:
        monkeypatch.setattr(discord.Guild, "query_members", AsyncMock(return_value=[]))
    stale = copy.copy(stage.bot.get_guild(stage.guild.id))
    stale._members = {}
    with stage.env.time_context():
        await stage.bot.get_cog("ServerWatch")._take_attendance(stale)
    assert "Sent to Kestrel" in await pair[0].do("mail", to="Kestrel", text="Still here")
    assert "Still here" in await stage.mirror()


async def test_dms_that_were_edited_or_deleted_in_an_outage_reach_the_gm(stage, pair):
    sent = [await pair[0].user.send_dm(text) for text in ("It was Owl", "Burn this", "Unchanged")]
    async with stage.downtime():
        held = stage.env.backend.messages[pair[0].dms.id]
        held[sent[0].id].content = "It was Wren"
        del held[sent[1].id]
    await stage.restart()
    copies = await stage.mirror()
    assert (copies.count("Edited a DM"), copies.count("Deleted a DM")) == (1, 1)
    assert "Now:\n> It was Wren" in copies and copies.count("Unchanged") == 1
