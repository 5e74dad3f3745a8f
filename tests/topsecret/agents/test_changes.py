"""Requests for the Administrator's approval."""

import pytest

from bot.rules.features.people import roster
from bot.rules.harness import Harness
from bot.rules.kernel.campaign import GM, PRIVATE
from bot.rules.topsecret.agents import assets, creation
from bot.rules.topsecret.models import Request
from bot.rules.topsecret.ruleset import RULESET


def ask_for(table, *cards):
    table.act("Kestrel", lambda game: assets.choose(game, cards))


@pytest.fixture
def table():
    """Kestrel has asked for a card that Heron holds."""
    table = Harness(RULESET, "Heron", "Kestrel")
    table.act("Heron", lambda game: creation.pick_ready(game, "The Ghost"))
    table.act("Kestrel", lambda game: creation.pick_ready(game, "The Hammer"))
    ask_for(table, "Lock kit")
    return table


def test_a_newer_request_replaces_the_older_and_a_free_choice_withdraws_it(table):
    ask_for(table, "Lock kit", "Pen gun")
    assert len(table.waiting(GM)) == 1
    ask_for(table, "Telescopic baton")
    assert table.waiting(GM) == table.all(Request) == []


def test_the_same_request_again_does_not_call_the_administrator_twice(table):
    said = len(table.said)
    ask_for(table, "Lock kit")
    assert table.said[said:] == []
    assert len(table.waiting(GM)) == 1


def test_leaving_withdraws_a_request(table):
    table.act("Kestrel", roster.leave)
    assert table.waiting(GM) == table.all(Request) == []


def test_a_verdict_is_no_part_of_the_story(table):
    table.press(GM, "Approve")
    assert [asset.name for asset in table.sheet("Kestrel").assets] == ["Lock kit"]
    assert PRIVATE in table.last.topics


async def test_only_the_asker_reads_the_administrators_reason(team):
    gm, heron, kestrel = team
    await kestrel.do("topsecret assets", cards="Lock kit")
    await gm.press("With a reason")
    await gm.fill(reason="One burglar is enough")
    assert "One burglar is enough" in kestrel.news(kestrel.dms)
    assert "Lock kit" not in await kestrel.do("sheet")
    assert "burglar is enough" not in heron.reads()
