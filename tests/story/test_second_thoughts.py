"""Timed news, handouts and story files, when the GM changes their mind or overreaches."""

import json

import pytest

from bot.rules.features.gm import story
from bot.rules.features.people import roster
from bot.rules.harness import Harness
from bot.rules.kernel.campaign import GM
from bot.rules.registry import RULESETS
from tests.stored import downloads


@pytest.fixture
async def pair(stage):
    return await stage.campaign("danger", "Heron", "Kestrel")


@pytest.mark.parametrize("kind", ["news", "handout"])
async def test_what_is_undone_after_it_lands_is_held(stage, pair, kind):
    gm = stage.gm
    if kind == "news":
        await gm.do("gm announce", text="Xyzzy", to="Heron", at="1 hour")
    else:
        await gm.do("handout create", title="Ledger", text="Xyzzy")
        await gm.do("handout give", title="Ledger", to="Heron", at="1 hour")
    await stage.wait(minutes=61)
    assert "Xyzzy" in pair[0].reads()
    await gm.do("gm undo")
    assert "is held" in await gm.press("Confirm")
    await stage.wait(hours=3)
    assert "Xyzzy" not in pair[0].reads()
    assert "held until you send" in await gm.do("gm announcements")


async def test_a_unique_handout_cannot_be_scheduled_for_two(stage, pair):
    await stage.gm.do("handout create", title="Key", unique=True)
    for to in ("Heron, Kestrel", "table", "everyone"):
        assert "is unique" in await stage.gm.do("handout give", title="Key", to=to, at="1 hour")
    assert "None waits" in await stage.gm.do("gm announcements")


async def test_a_trace_shows_the_taking(stage, pair):
    await stage.gm.do("handout create", title="Key", unique=True)
    await stage.gm.do("handout give", title="Key", to="Heron")
    await stage.gm.do("handout take", title="Key", agent="Heron")
    assert "**2** Heron → GM, by taking" in await stage.gm.do("handout trace", title="Key")


async def test_undo_passes_over_a_substitution(stage, pair):
    await stage.gm.do("handout create", title="Key")
    heir = stage.person("heir")
    await stage.gm.do("gm substitute", agent="Heron", person=heir.user)
    await heir.press("Join")
    await heir.press("I agree")
    assert "/handout create" in await stage.gm.do("gm undo")
    await stage.gm.press("Confirm")
    assert "None yet" in await stage.gm.do("handout list")
    assert "Sent to Kestrel" in await heir.do("mail", to="Kestrel", text="Still me")


async def test_a_story_names_the_news_that_it_leaves_out(stage, pair):
    await stage.gm.do("cell create", name="Ring", members="Heron, Kestrel")
    await stage.gm.do("gm announce", text="Lie low", to="Ring", at="1 day")
    assert "Lie low, for Ring" in await stage.gm.do("gm story")
    assert json.loads((await downloads(stage.gm))[0][1])["story"]["news"] == []


def test_a_story_holds_every_npc():
    table = Harness(RULESETS["danger"])
    table.act(GM, lambda game: [roster.add_npc(game, f"Extra {n}") for n in range(101)])
    assert len(table.act(GM, story.save).cast) == 101
