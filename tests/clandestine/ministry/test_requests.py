"""One open request of each sort."""

import pytest

from bot.rules.clandestine.ministry import justice, requests
from bot.rules.clandestine.ruleset import RULESET
from bot.rules.features.gm import overrule
from bot.rules.harness import Harness
from bot.rules.kernel.campaign import GM


@pytest.fixture
def table():
    return Harness(RULESET, "Heron", "Owl")


def test_a_newer_request_replaces_only_one_of_its_sort(table):
    table.act("Owl", justice.apply)
    for wanted in ("5d100", "3d60"):
        table.act("Owl", lambda game, wanted=wanted: requests.ask_for_dice(game, wanted))
    assert len(table.waiting(GM)) == 2
    table.press(GM, "Approve")
    assert (table.sheet("Owl").dice, table.sheet("Owl").licensed) == ("3d60", False)
    table.act(GM, lambda game: overrule.set_field(game, "Owl", "alive", "no"))
    assert table.waiting(GM) == []
