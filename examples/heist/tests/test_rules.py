"""The rules, without Discord.

Each thief starts with $2,000. The hauls are $6,000, $12,000 and $18,000, and the reward $4,000.
"""

import pytest
from bot.api import GM, Harness, Refusal, roster, unsigned

from spymaster_heist import alibis, jobs
from spymaster_heist.models import Job
from spymaster_heist.ruleset import RULESET

CREW = ("Heron", "Kestrel", "Owl")
GRAB, WATCH = "Grab", "Keep watch"


@pytest.fixture
def table():
    table = Harness(RULESET, *CREW, signs=True)
    table.load_dice(2)  # Kestrel informs
    table.act(GM, jobs.start)
    return table


def play(table, *moves):
    for who, move in zip(CREW, moves, strict=False):
        table.press(who, move)


def loot(table):
    return [table.sheet(who).loot for who in CREW]


def winners(table):
    return dict(table.public()[-1].fields)["Won by"]


def offer_alibi(table, who):
    table.act(who, lambda game: alibis.offer(game, "At the opera"))


def test_a_grab_is_two_shares_and_a_watch_one(table):
    play(table, GRAB, GRAB, WATCH)
    assert loot(table) == [4400, 4400, 3200]


def test_the_informers_watch_does_not_count(table):
    play(table, WATCH, WATCH, WATCH)
    play(table, GRAB, WATCH, GRAB)
    assert loot(table) == [2000, 4000 + 4000, 2000]


def test_an_informer_who_grabs_is_fined_and_then_paid(table):
    play(table, WATCH, WATCH, WATCH)
    play(table, GRAB, GRAB, GRAB)
    assert loot(table) == [2000, 2000 + 4000, 2000]


def test_nobody_else_hears_of_a_move_until_all_are_in(table):
    before = table.seen_by("Owl")
    play(table, GRAB, WATCH)
    assert table.seen_by("Owl") == before
    assert loot(table) == [2000, 2000, 2000]


def test_a_move_cannot_be_changed(table):
    table.press("Heron", GRAB)
    with pytest.raises(Refusal):
        table.press("Heron", WATCH)
    assert list(table.all(Job)[0].moves.values()) == ["grab"]


def test_the_silent_keep_watch(table):
    table.press("Heron", GRAB)
    table.wait(hours=23)
    assert loot(table) == [2000, 2000, 2000]
    table.wait(hours=1)
    assert loot(table) == [5000, 3500, 3500]


def test_the_richest_win_after_the_last_job(table):
    for _ in range(3):
        play(table, GRAB, GRAB, WATCH)
    assert loot(table) == [16400, 16400, 9200]
    assert winners(table) == "Heron and Kestrel"
    assert not table.all(Job)


def test_another_heist_starts_afresh(table):
    table.wait(days=3)
    table.load_dice(3)
    table.act(GM, jobs.start)
    assert loot(table) == [2000, 2000, 2000]
    assert [table.sheet(who).informer for who in CREW] == [False, False, True]


def test_only_the_gm_starts_one_heist_with_three_known_thieves():
    table = Harness(RULESET, "Heron", "Kestrel")
    table.npc("Nightjar", hidden=True)
    with pytest.raises(Refusal, match="needs 3"):
        table.act(GM, jobs.start)
    table.npc("Owl")
    with pytest.raises(Refusal, match="GM"):
        table.act("Heron", jobs.start)
    table.act(GM, jobs.start)
    with pytest.raises(Refusal, match="under way"):
        table.act(GM, jobs.start)
    assert [job.crew for job in table.all(Job)] == [[table.agent(who).id for who in CREW]]


@pytest.mark.parametrize(("verdict", "left"), [("Approve", 4000), ("Reject", 2000)])
def test_an_approved_alibi_holds_once(table, verdict, left):
    play(table, WATCH, WATCH, WATCH)
    offer_alibi(table, "Heron")
    table.press(GM, verdict)
    play(table, GRAB, GRAB, GRAB)
    assert table.sheet("Heron").loot == left
    play(table, GRAB, GRAB, GRAB)
    assert table.sheet("Heron").loot == left // 2


def test_an_alibi_is_signed(table):
    offer_alibi(table, "Heron")
    table.press(GM, "Approve")
    alibi = table.sheet("Heron").alibi
    assert alibi != unsigned(alibi) == "At the opera"


def test_a_job_does_not_wait_for_someone_who_left(table):
    play(table, WATCH, GRAB)
    table.act("Owl", roster.leave)
    assert loot(table) == [4000, 6000, 2000]


def test_the_watch_of_someone_who_left_does_not_count(table):
    table.act("Owl", roster.leave)
    play(table, GRAB, GRAB)
    assert loot(table) == [1000, 1000 + 4000, 2000]


def test_the_last_thief_left_wins_and_is_asked_no_more(table):
    offer_alibi(table, "Owl")
    table.act("Owl", roster.leave)
    table.act("Kestrel", roster.leave)
    assert winners(table) == "Heron"
    assert table.waiting("Heron") == table.waiting(GM) == table.all(Job) == []
