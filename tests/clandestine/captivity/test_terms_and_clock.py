"""Terms stand only while they are meant, and every card shows the captivity's real clock."""

from datetime import timedelta

import pytest

from bot.rules.clandestine.captivity import ransom, release
from bot.rules.clandestine.models import Captivity
from bot.rules.clandestine.sheet import Character
from bot.rules.features.gm import lifecycle
from bot.rules.kernel.campaign import GM
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.text import timestamp
from tests.clandestine.table import Table


@pytest.fixture
def table():
    table = Table()
    table.capture()
    for name in ("Kestrel", "Owl"):
        table.add(Character(id=table.agent(name).id, gold=1000))
    return table


def say(table, who, gold, captive=None, kidnapper=None):
    return table.act(who, lambda game: ransom.negotiate(game, "Well?", gold, captive, kidnapper))


@pytest.mark.parametrize("ending", ["withdrawn", "turned down", "countered"])
def test_an_offer_that_has_lapsed_cannot_be_accepted(table, ending):
    (withdraw,) = say(table, "Kestrel", 900).controls
    if ending == "withdrawn":
        assert withdraw in table.moves("Kestrel")
        table.act("Kestrel", withdraw.call.run)
        assert "withdraws their terms of 900 gp" in table.seen_by("Heron")[-1].text
    elif ending == "turned down":
        table.press("Heron", "Turn it down")
        assert "Heron turns down" in table.seen_by("Kestrel")[-1].text
    else:
        say(table, "Heron", 950)
    with pytest.raises(Refusal, match="no longer stand"):
        table.press("Heron", "Accept 900 gp")
    assert table.sheet("Kestrel").gold == 1000 and table.all(Captivity)


def test_withdrawing_tells_an_outsider_nothing_of_their_guess(table):
    wrong, right = (say(table, "Owl", 5, "Kestrel", each) for each in ("Rook", "Heron"))
    assert wrong.controls == right.controls
    standing, none = (table.act("Owl", right.controls[0].call.run) for _ in range(2))
    assert standing == none
    assert table.all(Captivity)[0].ransoms == {}


def test_the_cards_follow_an_extension_a_pause_and_the_end(table):
    key, began = table.all(Captivity)[0].id, table.now

    def cards():
        told = {
            o.agent.codename if o.agent else "room": o for o in table.said if o.notice.card == key
        }
        assert told.keys() == {"Kestrel", "Heron", "room"}
        return [each.notice for each in told.values()]

    def all_say(text):
        return all(text in card.text for card in cards())

    assert all_say(timestamp(began + timedelta(hours=72)))
    table.act(GM, lambda game: release.grant_time(game, "1 day"))
    assert all_say(timestamp(began + timedelta(hours=96)))
    assert table.public()[-1].title == "A captivity is extended"
    table.act(GM, lifecycle.pause)
    assert all_say("within 96 hours of the end of this pause")
    table.wait(hours=5)
    table.act(GM, lifecycle.resume)
    assert all_say(timestamp(began + timedelta(hours=101)))
    table.wait(hours=96)
    assert not any(card.controls or "<t:" in card.text for card in cards())
    assert table.public()[-1].text == "**Kestrel** is no longer held."
