"""Edits, renames and departures, without Discord."""

import pytest

from bot.rules.crosses import (
    briefing,
    claims,
    contracts,
    creation,
    missions,
    reports,
    tally,
    wagers,
)
from bot.rules.crosses.casework import Mission
from bot.rules.crosses.reports import Report
from bot.rules.crosses.ruleset import RULESET
from bot.rules.crosses.sealed import Wager
from bot.rules.crosses.sheet import SpySheet
from bot.rules.features import overrule
from bot.rules.harness import Harness
from bot.rules.kernel.authors import entries_in, unsigned
from bot.rules.kernel.campaign import GM
from bot.rules.kernel.errors import Refusal

QUEEN = "Vex of the Ash, Queen"


@pytest.fixture
def table():
    names = ("Heron", "Owl", QUEEN, "Sam & Max")
    table = Harness(RULESET, *names, signs=True)
    table.add(*(SpySheet(id=table.agent(name).id, approved=True, cash=1000) for name in names))
    return table


def gm_set(table, codename, field, value):
    table.act(GM, lambda game: overrule.set_field(game, codename, field, value))


def hire_owl(table, reward="$400"):
    table.act("Heron", lambda game: contracts.issue(game, "Owl", "Who?", "Why not", reward=reward))


def test_a_sensitive_entry_keeps_its_commas_and_is_edited_alone(table):
    def entries():
        return [unsigned(entry) for entry in table.sheet("Heron").sensitive]

    gm_set(table, "Heron", "sensitive", "Owes $5,000 to the Barber")
    assert entries() == ["Owes $5,000 to the Barber"]
    gm_set(table, "Heron", "sensitive", "+= Drinks")
    gm_set(table, "Heron", "sensitive.2", "Drinks, and talks")
    assert entries() == ["Owes $5,000 to the Barber", "Drinks, and talks"]
    first, second = map(entries_in, table.sheet("Heron").sensitive)
    assert len(first | second) == 2
    gm_set(table, "Heron", "sensitive.1", "none")
    assert entries() == ["Drinks, and talks"]


@pytest.mark.parametrize(
    "typed", ["owl, vex of the ash, queen, sam & max", f'OWL; "{QUEEN}" and Sam & Max, Owl']
)
def test_targets_are_read_as_codenames(table, typed):
    gm_set(table, "Heron", "targets", typed)
    assert table.sheet("Heron").targets == ["Owl", QUEEN, "Sam & Max"]
    gm_set(table, "Heron", "targets", f"-= {QUEEN}")
    assert table.sheet("Heron").targets == ["Owl", "Sam & Max"]


@pytest.mark.parametrize(
    ("field", "typed"), [("targets", "Nobody"), ("targets", "+= Owl, Owk"), ("targets.1", "Owk")]
)
def test_a_target_with_nobodys_name_is_refused(table, field, typed):
    gm_set(table, "Heron", "targets", "Owl")
    with pytest.raises(Refusal):
        gm_set(table, "Heron", field, typed)
    assert table.sheet("Heron").targets == ["Owl"]


def test_a_licence_follows_a_renamed_target(table):
    gm_set(table, "Heron", "targets", "Owl")
    gm_set(table, "Owl", "codename", "Wren")
    gm_set(table, QUEEN, "codename", "Owl")
    with pytest.raises(Refusal):
        table.act("Heron", lambda game: wagers.attack(game, "combat", "Owl", 9, None))
    table.act("Heron", lambda game: wagers.attack(game, "combat", "Wren", 9, None))
    assert [wager.defender for wager in table.all(Wager)] == [table.agent("Wren").id]


def test_a_briefing_left_as_it_was_keeps_its_author(table):
    def brief(**answers):
        table.fill(GM, table.act(GM, lambda game: briefing.brief(game, "Heron")), **answers)
        return table.sheet("Heron").knows, table.sheet("Heron").motive

    knows, motive = brief(knows="The code", motive="Revenge")
    same, changed = brief(motive="Money")
    assert same == knows
    assert entries_in(changed) - entries_in(motive)


def test_a_reward_that_is_no_item_is_refused_and_costs_nothing(table):
    with pytest.raises(Refusal, match="I know no item"):
        hire_owl(table, "$400 and a pony")
    assert (table.all(Mission), table.sheet("Heron").cash) == ([], 1000)


def submit_anew(table):
    table.add(SpySheet(id=table.agent("Heron").id, profession="hacker"))
    table.act("Heron", creation.submit)


def answer_a_mission(table):
    table.act(GM, lambda game: missions.assign(game, "Heron", "Who?", "$1"))
    table.press("Heron", "Accept")
    table.act("Heron", lambda game: claims.answer(game, "The pilot"))


def report_owl(table):
    table.act("Heron", lambda game: reports.report(game, "Owl", 2, None))


@pytest.mark.parametrize("ask", [submit_anew, answer_a_mission, report_owl, hire_owl])
def test_only_whoever_asked_reads_the_gms_reason(table, ask):
    ask(table)
    table.press(GM, "With a reason", reason="Too thin")
    assert table.waiting(GM) == []
    assert "Too thin" in str(table.seen_by("Heron")[-1].fields)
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
