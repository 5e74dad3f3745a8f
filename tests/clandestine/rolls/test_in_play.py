"""Which dice each roll throws, and what it does. A die scores a hit at 15, and one more each 5."""

import pytest

from bot.rules.clandestine.models import Attempt, Captivity
from tests.clandestine.cast import ALERT, BLIND, SHARP
from tests.clandestine.table import Table


@pytest.fixture
def table():
    return Table()


def wounds(table):
    (attempt,) = table.all(Attempt)
    return sum(attempt.wounds.values())


def score(table):
    (attempt,) = table.all(Attempt)
    return attempt.match.attack, attempt.match.defence


@pytest.mark.parametrize(
    ("own", "theirs", "faces", "dealt"),
    [("Enchanted blade", "", (55, 1), 9), ("Keen blade", "+3DDC", (45, 45), 14 + 1 - 3)],
)
def test_each_sides_enhancer_counts_in_a_strike(table, own, theirs, faces, dealt):
    table.edit("Heron", enhancer=own)
    table.edit("Kestrel", enhancer=theirs)
    table.ambush("aa", *BLIND)
    table.roll("Heron", "Strike", *faces)
    assert wounds(table) == dealt


def test_a_strike_throws_two_dice_and_a_match_all_with_the_strike_carried_over(table):
    table.edit("Heron", dice="3d50")
    table.ambush("aa", *BLIND)
    table.roll("Heron", "Strike", 45, 1, 15, 15, 20)
    assert wounds(table) == 7
    table.press("Kestrel", "Fight")
    table.press("Heron", "Attack")
    assert score(table) == (7 + 1 + 1 + 2, 0)


@pytest.mark.parametrize(("best", "taken"), [(46, 9), (47, 0), (95, 0)])
def test_a_dodge_must_beat_the_higher_die_by_two(table, best, taken):
    table.edit("Kestrel", enhancer="Enchanted blade")
    table.ambush("aa", *ALERT)
    table.press("Kestrel", "Dodge")
    table.roll("Heron", "Strike", 45, 20)
    table.roll("Kestrel", "Roll the dodge", best, 1)
    assert wounds(table) == taken


def test_a_teams_strikes_add_up_and_its_reward_is_shared(table):
    table.close_in(*BLIND, *BLIND)
    for name in ("Heron", "Rook"):
        table.roll(name, "Strike", 45, 1)
    assert not table.agent("Kestrel").in_play
    assert table.sheet("Heron").xp == table.sheet("Rook").xp == 75 * 14 // 2


def test_one_enhancer_shields_a_whole_team(table):
    table.edit("Rook", enhancer="+3DDC")
    table.close_in(*ALERT, *ALERT)
    table.press("Kestrel", "Fight")
    for name, face in (("Heron", 1), ("Rook", 1), ("Kestrel", 45)):
        table.roll(name, "Attack", face, face)
    assert score(table) == (0, 14 - 3)


@pytest.mark.parametrize(("last", "is_taken"), [(14, False), (15, True)])
def test_a_tied_sequestor_match_is_no_loss(table, last, is_taken):
    table.ambush("ka", *SHARP)
    table.press("Kestrel", "Fight")
    for face in (*[1] * 11, last):
        table.roll("Heron", "Attack", face, 1)
        table.roll("Kestrel", "Attack", 1, 1)
    assert (table.all(Attempt), bool(table.all(Captivity))) == ([], is_taken)


@pytest.mark.parametrize(("face", "gets_away"), [(19, False), (20, True)])
def test_an_assassin_needs_two_hits_to_flee(table, face, gets_away):
    table.ambush("aa", *ALERT)
    table.press("Kestrel", "Fight")
    table.roll("Heron", "Flee", face, 1)
    assert (table.all(Attempt) == []) is gets_away


@pytest.mark.parametrize(("number", "xp"), [(None, 40 * 52), ("MW", 0)])
def test_a_death_match_pays_unless_it_is_a_mock_war(table, number, xp):
    table.edit("Heron", dice="2d100")
    table.issue("aa")
    table.attempt("aa", number)
    table.roll("Kestrel", "Roll perception", *ALERT)
    table.press("Kestrel", "Fight")
    table.roll("Heron", "Attack", 100, 100)
    assert (table.all(Attempt), table.sheet("Heron").xp) == ([], xp)
