"""A second or a late press acts once, and no card offers what is over."""

from contextlib import suppress
from datetime import timedelta

import pytest

from bot.rules.clandestine.attacks import launch
from bot.rules.clandestine.captivity import ransom, release
from bot.rules.clandestine.contracting import hiring
from bot.rules.clandestine.ministry import justice, rulings
from bot.rules.clandestine.models import Captivity, Log
from bot.rules.clandestine.protections import guards
from bot.rules.clandestine.sheet import Character
from bot.rules.features.gm import lifecycle, overrule
from bot.rules.kernel.campaign import GM, PRIVATE
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.ruleset import HouseTables, shipped_text
from bot.rules.kernel.state import ONLY
from bot.rules.kernel.text import timestamp
from tests.clandestine.cast import ALERT, BLIND, saved_log
from tests.clandestine.stalking_logs import exporter
from tests.clandestine.stalking_logs.test_by_post import log, post, scene
from tests.clandestine.stalking_logs.test_uploads import evening, keep, upload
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
    table.act("Owl", lambda game: hiring.hire_to_kill(game, "Kestrel", "Heron"))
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


@pytest.mark.parametrize("ending", ["Done", "lifted", "time"])
def test_the_report_of_a_return_loses_its_button_however_it_ends(ending):
    table = Table()
    table.ambush("aa", *ALERT)
    table.press("Kestrel", "Flee")
    post(table, "Kestrel", "*peers in*")
    (report,) = table.waiting(GM)
    if ending == "Done":
        table.press(GM, "Done")
    elif ending == "lifted":
        table.act(GM, lambda game: rulings.lift(game, "Kestrel"))
    else:
        table.wait(hours=24)
    looks = [notice for notice in table.seen_by(GM) if notice.card == report.id]
    assert [len(each.controls) for each in looks] == [1, 0]
    assert table.waiting(GM) == [] and PRIVATE in table.last.topics


@pytest.mark.parametrize("verdict", ["Reject", "Send back"])
def test_a_contracts_card_follows_the_logs_that_another_takes_and_gives_back(verdict):
    table = Table("post")
    keep(table, upload(table, exporter.as_csv(evening(13) + evening(14) + evening(15))))
    for hire in (hiring.hire_to_kidnap, hiring.hire_to_kill):
        table.act("Heron", lambda game, hire=hire: hire(game, "Kestrel", "Heron"))

    def other_card():
        return dict(messages(table, "Heron")[0].fields)["Logs"]

    table.press("Heron", "Reason and evidence", reason="Threats", evidence="Pay or die")
    assert "3 of 3 days" in other_card()
    table.press("Heron", "Submit")
    assert "0 of 3 days" in other_card()
    table.press(GM, verdict, note="More")
    assert "3 of 3 days" in other_card()


def test_the_rooms_card_and_a_logs_show_their_deadlines_after_a_pause():
    table = Table("live")
    began = table.now
    log(table, "start")
    scene(table)
    table.ambush("aa", *BLIND)
    table.act(GM, lifecycle.pause)
    table.wait(hours=1)
    table.act(GM, lifecycle.resume)
    card = [notice for notice in table.public() if notice.card][-1]
    assert (
        f"someone unseen, who has a DM, until {timestamp(began + timedelta(minutes=70))}"
        in card.text
    )
    assert timestamp(began + timedelta(hours=13)) in messages(table, "Heron")[0].text


def test_a_request_closes_when_the_minister_grants_it_another_way():
    table = Table()
    table.capture()
    table.act("Heron", lambda game: release.extend(game, "2 days", "A long road"))
    table.act("Owl", justice.apply)
    table.act(GM, justice.execute.of(table.agent("Rook").id).run)
    table.press("Rook", "Ask for resurrection")
    left = []
    for grant in (
        lambda game: overrule.set_field(game, "Owl", "gold", "5"),
        lambda game: release.grant_time(game, "1 day"),
        lambda game: overrule.set_field(game, "Owl", "assassin", "yes"),
        lambda game: overrule.set_field(game, "Rook", "alive", "yes"),
    ):
        table.act(GM, grant)
        left.append(len(table.waiting(GM)))
    assert left == [3, 2, 1, 0]


def test_a_killer_of_a_captive_is_suspended_though_the_captive_lives_again():
    table = Table()
    table.capture()
    table.act(GM, lambda game: overrule.set_field(game, "Kestrel", "alive", "no"))
    table.act(GM, justice.resurrect.of(table.agent("Kestrel").id).run)
    table.press(GM, "Resurrect and suspend")
    assert table.sheet("Heron").suspended


def test_a_press_on_a_contract_whose_approval_is_undone_is_no_offence():
    table, plan = Table(), launch.Plan("aa", None, "AA-123456", None, [], [])
    assert "no approved" in table.act("Heron", lambda game: launch.attempt(game, plan)).title
    assert table.waiting(GM) == []


def test_dismissing_a_bodyguard_replaces_the_list_that_named_them():
    table = Table()
    table.ask_guard()
    table.press("Rook", "Accept")
    (dismiss,) = table.act("Kestrel", lambda game: guards.arrange(game, None)).controls
    reply = table.act("Kestrel", dismiss.call.run)
    assert (reply.text, reply.in_place) == ("Rook no longer guards Kestrel.", True)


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
    assert cast.stored(Log) == []
