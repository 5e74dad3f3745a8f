"""A press draws its own card, waiting edits go as one, and a letter redraws an open screen."""

from unittest.mock import patch

import discord
import pytest

from bot.demo.person import text_of
from bot.engine import sent
from bot.post import posting, presses
from bot.rules.kernel.game import Cause
from bot.rules.kernel.notices import Notice
from tests.danger.playing import card, cards, mission


def limited(stage, since):
    made = stage.env.http_requests[since:]
    return sorted(each.method for each in made if each.path.startswith("/channels/"))


def asked(person):
    return person.find("Someone attempts")


async def announce(stage, *notices):
    (listing,) = stage.bot.directory
    now = stage.gm.messages()[-1].created_at  # a test's own task has the real clock
    with patch.object(stage.bot.engine, "clock", lambda: now):
        await stage.bot.engine.act(listing.id, Cause("Test"), lambda g: [*map(g.announce, notices)])


@pytest.mark.parametrize(("number", "posts"), [("0", 3), ("9", 4)])
async def test_a_wagers_answer_posts_to_each_side_and_the_gm(stage, agents, wager, number, posts):
    """An attacker who is caught also gets the X message that the rules order."""
    heron, kestrel, _ = agents
    await stage.mirror()
    since = len(stage.env.http_requests)
    assert (await kestrel.press(number)).startswith(f"You played **{number}**")
    assert "Margin" in await stage.mirror()
    assert limited(stage, since) == ["POST"] * posts
    assert f"Answered: {number}" in text_of(asked(kestrel)) and not asked(kestrel).components
    assert kestrel.find("You played").flags.ephemeral
    assert ("XX" in heron.news(heron.dms)) == (posts == 4)


@pytest.mark.parametrize("is_taken", [False, True])
async def test_a_failed_answer_loses_neither_the_look_nor_the_reply(
    stage, agents, wager, monkeypatch, is_taken
):
    kestrel, edit = agents[1], discord.InteractionResponse.edit_message

    async def cut_off(response, **shown):
        if is_taken:
            await edit(response, **shown)
            response._response_type = None
        raise ConnectionResetError

    monkeypatch.setattr(discord.InteractionResponse, "edit_message", cut_off)
    since = len(stage.env.http_requests)
    assert "You played **9**" in await kestrel.press("9")
    assert "Answered: 9" in text_of(asked(kestrel))
    assert limited(stage, since).count("PATCH") == 1
    assert kestrel.reads().count("You played") == 1


async def test_a_press_is_answered_if_the_courier_has_gone_by(stage, agents, wager, monkeypatch):
    async def without_the_press(services, channel, message_id, look):
        for _ in range(20):  # long enough for the press to find its edit waiting
            await sent.newest_id(stage.bot.database)
        return await posting._edit(services, channel, message_id, [look])

    monkeypatch.setattr(posting, "_redraw", without_the_press)
    monkeypatch.setattr(presses, "_PATIENCE_SECONDS", 1000)
    assert "You played **9**" in await agents[1].press("9")
    assert agents[1].last.deferred and "Answered: 9" in text_of(asked(agents[1]))


async def test_a_press_does_not_overtake_an_earlier_look_of_its_card(stage, block):
    heron, kestrel, owl = await mission(stage, "Heron", "Kestrel", "Owl")
    await stage.gm.do("danger pass")
    stage.load_dice(2)
    await heron.do("danger event", score="style", text="I bow.", keep=True)
    block(stage.table, status=503, code=0)
    await announce(stage, Notice("This holds up the table."))
    for player in (kestrel, owl):
        await player.press("Pass", cards(stage)[-1])
    block.lift()
    await stage.restart()
    await stage.wait(minutes=1)
    assert "Heron's event stands" in card(stage) and "[Pass]" not in card(stage)


@pytest.fixture
async def backlog(stage, trio):
    """A card is posted. Three more looks of it wait, with another letter among them."""
    await stage.bot.outbox.close()
    await announce(stage, Notice("Look 0", card="board"))
    await stage.restart()
    await stage.bot.outbox.close()
    await announce(stage, Notice("Look 1", card="board"), Notice("Between"))
    for number in (2, 3):
        await announce(stage, Notice(f"Look {number}", card="board"))
    return len(stage.env.http_requests)


@pytest.mark.parametrize("is_heard", [True, False])
async def test_edits_that_wait_for_one_message_go_as_one(
    stage, trio, backlog, monkeypatch, is_heard
):
    edit = discord.PartialMessage.edit

    async def cut_off(*given, **shown):
        await edit(*given, **shown)
        raise ConnectionResetError

    with monkeypatch.context() as patched:
        patched.setattr(discord.PartialMessage, "edit", edit if is_heard else cut_off)
        await stage.restart()
    await stage.restart()
    await stage.wait(minutes=1)
    seen = trio[0].reads(stage.table)
    assert seen.count("Look") == seen.count("Between") == 1
    assert seen.index("Look 3") < seen.index("Between")
    assert limited(stage, backlog).count("PATCH") == 1


async def test_a_screen_is_redrawn_only_when_its_owner_is_told_something(stage, agents):
    heron, kestrel, _ = agents
    assert "$16,000" in await kestrel.do("sheet")

    def rob(game):
        game.need(game.rules.sheet, game.find_agent("Kestrel").id).cash = 7

    (listing,) = stage.bot.directory
    await stage.bot.engine.act(listing.id, Cause("Clock"), rob)
    await heron.do("mail", to="Owl", text="Not for Kestrel")
    assert "$16,000" in text_of(kestrel.find("[Refresh]"))
    await heron.do("mail", to="Kestrel", text="For Kestrel")
    assert "$7" in text_of(kestrel.find("[Refresh]"))


async def test_a_person_and_the_clock_redraw_a_screen_alike_under_its_receipt(stage, agents):
    heron, kestrel, _ = agents
    for setting, value in (("wager_minutes", "5"), ("wager_hours", "0")):
        await stage.gm.do("campaign settings", setting=setting, value=value)
    await kestrel.do("play")
    await kestrel.press("Mail")
    await kestrel.fill(to=["Owl"], text="At noon")
    await heron.do("spy attack", kind="confuse", target="Kestrel", number=9)
    assert "[9]" in text_of(kestrel.find("[Refresh]"))
    await stage.wait(minutes=6)
    shown = text_of(kestrel.find("[Refresh]"))
    assert "Sent to Owl" in shown and "[9]" not in shown
