"""An errand's question to the GM is a request: it is judged, explained or withdrawn."""

from functools import partial

import pytest

from bot.rules.kernel.campaign import GM
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.prompts import Prompt
from bot.rules.spycraft.gear import outfitting, requests
from bot.rules.spycraft.models import Wish
from bot.rules.spycraft.rolls.actions import Action
from tests.spycraft.playing import team

ASKING = [
    partial(requests.request, wanted="A boat", caliber=None),
    partial(outfitting.take_computer, package="analysis", name=None),
]


def is_settled(table):
    return not any(map(table.all, (Prompt, Action, Wish)))


@pytest.mark.parametrize("ask", ASKING)
def test_only_whoever_asked_withdraws_it_and_it_costs_nothing(ask):
    table = team("Heron", "Owl")
    before = table.sheet("Heron").model_copy(deep=True)
    (withdraw,) = table.act("Heron", ask).controls
    with pytest.raises(Refusal):
        table.act("Owl", withdraw.call.run)
    assert table.waiting(GM)
    table.act("Heron", withdraw.call.run)
    assert is_settled(table) and table.sheet("Heron") == before
    with pytest.raises(Refusal):
        table.act("Heron", withdraw.call.run)


@pytest.mark.parametrize("ask", ASKING)
def test_the_gms_reason_reaches_only_whoever_asked(ask):
    table = team("Heron", "Owl")
    table.act("Heron", ask)
    table.press(GM, "With a reason", reason="Not on this budget")
    assert is_settled(table)
    assert ["budget" in str(table.seen_by(who)) for who in ("Heron", "Owl")] == [True, False]
