"""A confirmation, a verdict or a payment acts on what was on its screen."""

import pytest

from bot.rules.clandestine.captivity import ransom
from bot.rules.clandestine.contracting import hiring, submission
from bot.rules.clandestine.ministry import justice
from bot.rules.clandestine.models import Captivity, Contract, Protection, Stakeout
from bot.rules.clandestine.protections import guards
from bot.rules.clandestine.sheet import Character
from bot.rules.kernel.campaign import GM
from bot.rules.kernel.errors import Refusal
from tests.clandestine.stalking_logs.test_by_post import log, scene
from tests.clandestine.table import Table


def button(screen, label):
    return next(each for each in screen.controls if each.label == label)


def refused(table, who, control, **answers):
    """Returns the screen as it now is."""
    with pytest.raises(Refusal, match="has changed since it was shown") as refusal:
        table.act(who, control.call.run, answers)
    return refusal.value.screen


def once(table, who, control):
    table.act(who, control.call.run)
    with pytest.raises(Refusal):
        table.act(who, control.call.run)


def test_an_execution():
    table = Table()
    old = table.act(GM, lambda game: justice.offer_to_execute(game, "Heron"))
    table.issue("aa")
    new = refused(table, GM, button(old, "Execute"))
    assert "ends 1 contract" in new.text and table.agent("Heron").in_play
    once(table, GM, button(new, "Execute"))
    assert not table.agent("Heron").in_play


@pytest.fixture
def team():
    """Heron and Rook prepare a contract."""
    table = Table()
    table.act("Owl", lambda game: hiring.hire_to_kill(game, "Kestrel", "Heron", partner="Rook"))
    for name in ("Heron", "Rook"):
        table.press(name, "Accept")
    return table


def view(table, who):
    return table.act(who, submission.show.of(table.all(Contract)[0].id).run)


def test_a_contract_that_a_partner_has_rewritten(team):
    own, ministers = view(team, "Heron"), view(team, GM)
    form = team.act("Heron", button(own, "Reason and evidence").call.run)
    team.press("Rook", "Reason and evidence", reason="A lost spar", evidence="None")
    refused(team, "Heron", button(own, "Submit"))
    refused(team, "Heron", form, reason="Threats")
    new = refused(team, GM, button(ministers, "Approve as it is"))
    assert "A lost spar" in dict(new.fields)["Reason"]
    once(team, GM, button(new, "Approve as it is"))
    assert team.all(Contract)[0].number


def test_withdrawing_a_contract_that_has_been_approved_since(team):
    old = team.act("Owl", button(view(team, "Owl"), "Withdraw").call.run)
    team.act(GM, button(view(team, GM), "Approve as it is").call.run)
    new = refused(team, "Owl", button(old, "Confirm"))
    assert "logs stay spent" in new.text
    once(team, "Owl", button(new, "Confirm"))
    assert team.all(Contract) == []


def test_discarding_a_log_that_has_grown():
    table = Table()
    log(table, "start")
    old = log(table, "stop")
    scene(table, 14, 10)
    assert "1 more line" in refused(table, "Heron", button(old, "Discard the log")).text
    assert table.all(Stakeout)


def test_dismissing_a_bodyguard_who_has_been_replaced():
    table = Table()
    table.ask_guard()
    old = button(table.act("Kestrel", lambda g: guards.arrange(g, None)), "Dismiss my bodyguard")
    table.press("Rook", "Decline")
    table.act("Kestrel", lambda game: guards.arrange(game, "Owl"))
    assert "Owl is asked" in str(refused(table, "Kestrel", old).fields)
    assert table.all(Protection)


def test_terms_that_have_been_replaced():
    table = Table()
    table.capture()
    table.add(Character(id=table.agent("Kestrel").id, gold=100))

    def demand(text, gold):
        sent = table.act("Heron", lambda game: ransom.negotiate(game, text, gold, None, None))
        return sent, table.seen_by("Kestrel")[-1]

    sent, old = demand("Well?", 50)
    demand("More.", 70)
    assert "70 gp" in refused(table, "Heron", button(sent, "Withdraw my terms")).text
    demand("And your vote.", 50)
    refused(table, "Kestrel", button(old, "Turn it down"))
    new = refused(table, "Kestrel", button(old, "Pay 50 gp"))
    assert "your vote" in new.text
    once(table, "Kestrel", button(new, "Pay 50 gp"))
    assert (table.sheet("Kestrel").gold, table.all(Captivity)) == (50, [])


def test_an_old_withdrawal_does_not_tell_an_outsider_that_they_guessed_right():
    def answer(kidnapper):
        table = Table()
        table.capture()
        table.add(Character(id=table.agent("Owl").id, gold=100))
        old, _ = (
            table.act(
                "Owl", lambda game, g=gold: ransom.negotiate(game, "Hi", g, "Kestrel", kidnapper)
            )
            for gold in (5, 7)
        )
        return table.act("Owl", button(old, "Withdraw my terms").call.run)

    assert answer("Heron") == answer("Rook")
