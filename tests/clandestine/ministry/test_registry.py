"""The registry and the standings of a server of 100 characters."""

import re

import pytest

from bot.rules.clandestine.ministry import registry
from bot.rules.clandestine.ruleset import RULESET
from bot.rules.clandestine.sheet import Character
from bot.rules.harness import Harness

NAMES = [f"Agent {number:03}" for number in range(100)]


@pytest.fixture(scope="module")
def crowd():
    table = Harness(RULESET, *NAMES)
    for number, name in enumerate(NAMES):
        sheet = Character(id=table.agent(name).id, xp=number // 2 * 10, assassin=number % 4 == 0)
        sheet.names = ["Søren the Grey"] if number == 7 else []
        table.add(sheet)
    table.add(Character(id=table.npc("Ghost", hidden=True).id, xp=9000, assassin=True))
    return table


def pages(table, page):
    yield page
    while turn := next((each for each in page.controls if each.label == "Next"), None):
        yield (page := table.act(NAMES[2], turn.call.run))


def listed(table, search):
    first = table.act(NAMES[2], lambda game: registry.show(game, set(), search))
    return [re.findall(r"\*\*(.+?)\*\*", page.text) for page in pages(table, first)]


def test_the_registry_is_paged_and_searched(crowd):
    assert listed(crowd, "") == [NAMES[at : at + 20] for at in range(0, 100, 20)]
    assert listed(crowd, "ASSASSIN, mortal") == [NAMES[:80:4], NAMES[80::4]]
    assert listed(crowd, "søren") == [[NAMES[7]]]
    assert listed(crowd, "ghost") == [[]]


def test_equal_xp_shares_a_place_and_everyone_finds_their_own(crowd):
    first, *_, last = pages(crowd, crowd.act(NAMES[2], registry.standings))
    assert first.text.splitlines()[:3] == [
        "`1` **Agent 098**: 490 XP",
        "`1` **Agent 099**: 490 XP",
        "`3` **Agent 096**: 480 XP",
    ]
    assert first.fields == [("Your place", "`97` **Agent 002**: 10 XP")]
    assert last.fields == [] and "Page 5 of 5" in last.text
