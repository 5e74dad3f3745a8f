"""Leaving is no escape, nobody who took part is left uninformed, and a slip is no crime."""

import pytest

from bot.rules.clandestine.attacks import launch, transcripts
from bot.rules.clandestine.attacks.launch import Plan
from bot.rules.clandestine.contracting import hiring
from bot.rules.clandestine.ministry import justice
from bot.rules.clandestine.models import Attempt, Captivity, Contract, Transcript
from bot.rules.clandestine.sheet import Character
from bot.rules.features.people import roster
from bot.rules.kernel.campaign import GM
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.ruleset import HouseTables, shipped_text
from bot.rules.kernel.state import ONLY
from tests.clandestine.cast import ALERT, BLIND, SHARP
from tests.clandestine.table import Table


def in_a_match(kind="aa"):
    table = Table()
    table.ambush(kind, *SHARP)
    table.press("Kestrel", "Fight")
    return table


def rejoin(table, name):
    return table.act(name, roster.join.of(name).run, guest=True)


def test_a_death_match_goes_on_without_a_target_who_leaves_and_can_kill_them():
    table = in_a_match()
    table.roll("Heron", "Attack", 50, 50)
    table.load_dice(1, 1)
    table.act("Kestrel", roster.leave)
    for _ in range(2):
        table.roll("Heron", "Attack", 50, 50, 1, 1)
    table.roll("Heron", "Attack", 50, 50)
    assert "ends 64–0. Kestrel is dead" in table.all(Transcript)[0].outcome
    kestrel = table.agent("Kestrel")
    assert (kestrel.status, kestrel.died, table.all(Contract)) == ("left", True, [])
    with pytest.raises(Refusal, match="not available"):
        rejoin(table, "Kestrel")
    table.act(GM, justice.resurrect.of(kestrel.id).run)
    assert "Welcome back" in rejoin(table, "Kestrel").title


def test_a_fighter_who_rejoins_is_still_in_the_match():
    table = in_a_match()
    table.act("Kestrel", roster.leave)
    rejoin(table, "Kestrel")
    table.roll("Heron", "Attack", 50, 50)
    assert table.all(Attempt)[0].match.attack == 16
    assert table.waiting("Kestrel")


def test_a_target_who_leaves_before_the_strike_is_struck_and_takes_their_defaults_at_once():
    table = Table("post")
    table.issue("aa")
    table.attempt("aa")
    table.load_dice(*BLIND)
    table.act("Kestrel", roster.leave)
    table.roll("Heron", "Strike", 20, 20)
    table.wait(seconds=1)
    assert "got away" in table.all(Transcript)[0].outcome


def test_a_kidnapper_who_leaves_and_wins_holds_nobody():
    table = in_a_match("ka")
    table.press("Kestrel", "Automatic")
    table.load_dice(*[50, 50, 1, 1] * 12)
    table.act("Heron", roster.leave)
    assert table.all(Captivity) == []
    assert table.all(Transcript)[-1].outcome == "Kestrel is free: Heron is gone."


def test_a_captive_who_leaves_and_rejoins_is_still_held_until_the_time_is_up():
    table = Table()
    table.capture()
    table.act("Kestrel", roster.leave)
    table.wait(hours=71)
    assert "A captive until" in rejoin(table, "Kestrel").text
    table.wait(hours=1)
    assert table.all(Captivity) == []


def test_automatic_can_be_set_out_of_turn_and_only_by_a_fighter():
    table = in_a_match()
    with pytest.raises(Refusal, match="not in this match"):
        table.press("Owl", "Automatic")
    for _ in range(2):
        assert "I will roll your turns" in table.press("Kestrel", "Automatic").text
    table.roll("Heron", "Attack", 1, 1, 20, 20)
    match = table.all(Attempt)[0].match
    assert (match.round, match.defence, len(match.automatic)) == (2, 4, 1)


@pytest.mark.parametrize("stands_aside", [False, True])
def test_a_bodyguard_who_drops_out_still_gets_the_transcript(stands_aside):
    table = Table()
    table.ask_guard()
    table.press("Rook", "Accept")
    table.issue("ka")
    table.attempt("ka")
    table.roll("Rook", "Roll perception", *(SHARP if stands_aside else ALERT))
    if stands_aside:
        table.press("Rook", "Stand aside")
        table.press("Kestrel", "Flee")
    table.roll("Heron", "Subdue", 1, 1)
    last = table.seen_by("Rook")[-1]
    assert last.files and "goes free" in last.text


def test_a_victim_who_starts_over_keeps_their_transcripts():
    table = Table()
    table.ambush("aa", *BLIND)
    table.roll("Heron", "Strike", 45, 45)
    table.act("Kestrel", roster.join.of("Wren").run)
    (kept,) = table.all(Transcript)
    assert table.act("Wren", lambda game: transcripts.may_read(game, kept))
    assert not table.act("Owl", lambda game: transcripts.may_read(game, kept))


@pytest.mark.parametrize("who", ["Heron", "Owl"])
def test_an_attempt_on_nobody_with_no_contract_is_a_question_and_no_crime(who):
    table, plan = Table(), Plan("aa", None, None, None, [], [])
    assert "needs a licence" in table.act(who, lambda game: launch.attempt(game, plan)).text
    assert table.waiting(GM) == []


def test_a_kidnapper_who_can_never_subdue_is_warned_at_signing_and_approval():
    table = Table()
    table.add(Character(id=table.agent("Rook").id, assassin=True, registration="R"))

    def sign(assassin):
        return table.act("Owl", lambda game: hiring.hire_to_kidnap(game, "Kestrel", assassin))

    assert sign("Heron").fields == []
    warning = dict(sign("Rook").fields)["Warning"]
    assert "14 hits to subdue Kestrel, and Rook can roll 4 at most" in warning
    assert ("Warning", warning) in table.waiting("Rook")[0].notice.fields
    table.press("Rook", "Accept")
    table.add(
        HouseTables(id=ONLY, toml=shipped_text("clandestine.toml").replace("days = 3", "days = 0"))
    )
    table.press("Rook", "Reason and evidence", purpose="ransom", reason="Gold")
    table.press("Rook", "Submit")
    assert ("Warning", warning) in table.waiting(GM)[0].notice.fields
    table.press(GM, "Approve")
    assert ("Warning", warning) in table.seen_by("Owl")[-1].fields
