"""A second or a late press acts once, and no card offers what is over."""

from contextlib import suppress

import pytest

from bot.rules.clandestine.captivity import ransom, release
from bot.rules.clandestine.contracting import hiring
from bot.rules.clandestine.models import Captivity
from bot.rules.clandestine.sheet import Character
from bot.rules.kernel.campaign import GM
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.ruleset import HouseTables, shipped_text
from bot.rules.kernel.state import ONLY
from tests.clandestine.cast import BLIND, saved_log
from tests.clandestine.table import Table


def messages(table, who):
    """Their DMs as they now look."""
    own = (out.notice for out in table.said if out.agent and out.agent.codename == who)
    return list({notice.card or place: notice for place, notice in enumerate(own)}.values())


def buttons(table, who):
    return [control.label for notice in messages(table, who) for control in notice.controls]


def twice(table, who, label, **answers):
    table.press(who, label, **answers)
    said = len(table.said)
    with suppress(Refusal):
        table.press(who, label, **answers)
    assert table.said[said:] == []


def test_a_contracts_card_follows_it_from_acceptance_to_its_end():
    table = Table()
    no_logs = shipped_text("clandestine.toml").replace("days = 3", "days = 0")
    table.add(HouseTables(id=ONLY, toml=no_logs))
    table.act("Owl", lambda game: hiring.offer(game, "aa", "Kestrel", ["Heron"], None))
    twice(table, "Heron", "Accept")
    table.press("Heron", "Reason and evidence", reason="Threats", evidence="Pay or die")
    assert messages(table, "Heron")[-1].text == "It is ready for the Minister."
    twice(table, "Heron", "Submit")
    assert buttons(table, "Heron") == []
    twice(table, GM, "Send back", note="More")
    assert "Submit" in buttons(table, "Heron")
    table.press("Heron", "Submit")
    twice(table, GM, "Approve")
    table.attempt("aa")
    table.roll("Kestrel", "Roll perception", *BLIND)
    table.load_dice(45, 45)
    twice(table, "Heron", "Strike")
    assert buttons(table, "Heron") == ["Open the contract"]
    assert messages(table, "Heron")[1].text == "Fulfilled: Kestrel is dead."
    twice(table, "Kestrel", "Ask for resurrection")


@pytest.mark.parametrize("ending", ["Pay 50 gp", "Turn it down", "countered", "time"])
def test_terms_lose_their_buttons_however_they_end(ending):
    table = Table()
    table.capture()
    table.add(Character(id=table.agent("Kestrel").id, gold=100))
    table.act("Heron", lambda game: ransom.negotiate(game, "Well?", 50, None, None))
    assert "Pay 50 gp" in buttons(table, "Kestrel")
    if ending == "countered":
        table.act("Kestrel", lambda game: ransom.negotiate(game, "No.", 5, None, None))
    elif ending == "time":
        table.wait(hours=72)
    else:
        twice(table, "Kestrel", ending)
    assert "Pay 50 gp" not in buttons(table, "Kestrel")
    assert table.sheet("Kestrel").gold == (50 if ending == "Pay 50 gp" else 100)


def test_a_captive_demands_one_match_and_hears_once_of_the_employer():
    table = Table()
    table.capture()
    twice(table, "Kestrel", "Demand a Release Match")
    (card,) = (n for n in messages(table, "Kestrel") if n.card == table.all(Captivity)[0].id)
    assert "Your next match" in card.text
    (confirm,) = table.act("Heron", lambda game: release.reveal(game, None)).controls
    table.act("Heron", confirm.call.run)
    with pytest.raises(Refusal, match="already been told"):
        table.act("Heron", confirm.call.run)


async def test_undoing_a_kept_log_puts_the_contracts_card_back(cast):
    heron = cast.heron
    await cast.gm.press("Live")
    await heron.do("aa contract", target="Kestrel", assassin="Heron")
    await heron.do("aa log", target="Kestrel", file=saved_log("a"), day="yesterday")
    await heron.press("Keep")
    assert "1 of 3 days logged" in heron.reads(heron.dms)
    await cast.gm.do("gm undo")
    await cast.gm.press("Confirm")
    assert "0 of 3 days logged" in heron.reads(heron.dms)
    assert "of 3" not in await heron.do("aa log")
