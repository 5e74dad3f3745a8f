"""Requests to the GM, from every topic."""

import pytest

from bot.rules.crosses.agents import creation
from bot.rules.crosses.crossing import reports, tally
from bot.rules.crosses.crossing.reports import Report
from bot.rules.crosses.missions import claims, offers
from bot.rules.crosses.models import Mission
from bot.rules.crosses.sheet import SpySheet
from bot.rules.kernel.campaign import GM
from bot.rules.kernel.errors import Refusal
from tests.crosses.playing import gm_set


def hire_owl(table, reward="$400"):
    table.act("Heron", lambda game: offers.issue(game, "Owl", "Who?", "Why not", reward=reward))


def test_a_misspelt_item_is_refused_and_costs_nothing(table):
    with pytest.raises(Refusal, match="I know no item"):
        hire_owl(table, "$400 and a compuer")
    assert (table.all(Mission), table.sheet("Heron").cash) == ([], 1000)


def submit_anew(table):
    table.add(SpySheet(id=table.agent("Heron").id, profession="hacker"))
    table.act("Heron", creation.submit)


def answer_a_mission(table):
    table.act(GM, lambda game: offers.assign(game, "Heron", "Who?", "$1"))
    table.press("Heron", "Accept")
    table.act("Heron", lambda game: claims.answer(game, "The pilot"))


def report_owl(table):
    table.act("Heron", lambda game: reports.report(game, "Owl", 2))


@pytest.mark.parametrize("ask", [submit_anew, answer_a_mission, report_owl, hire_owl])
def test_only_whoever_asked_reads_the_gms_reason(table, ask):
    ask(table)
    table.press(GM, "With a reason", reason="Too thin")
    assert table.waiting(GM) == []
    assert "Too thin" in str([notice.fields for notice in table.seen_by("Heron")])
    assert "Too thin" not in str(table.seen_by("Owl"))
    assert table.sheet("Heron").cash == (0 if ask is submit_anew else 1000)
    assert table.act(GM, tally.totals) == {}


@pytest.mark.parametrize(
    ("ask", "dies"),
    [
        (submit_anew, "Heron"),
        (answer_a_mission, "Heron"),
        (report_owl, "Heron"),
        (report_owl, "Owl"),
        (hire_owl, "Owl"),
    ],
)
def test_a_request_closes_with_what_it_is_about(table, ask, dies):
    ask(table)
    assert table.waiting(GM)
    gm_set(table, dies, "alive", "no")
    assert table.waiting(GM) == table.all(Report) == table.all(Mission) == []


def test_a_contract_that_waits_for_the_gm_outlives_its_client(table):
    hire_owl(table)
    gm_set(table, "Heron", "alive", "no")
    table.press(GM, "Approve")
    table.press("Owl", "Accept")
    assert [mission.stage for mission in table.all(Mission)] == ["active"]
