"""Handouts, cells and announcements, without Discord."""

from random import Random

import pytest

from bot.history.steps import text_of
from bot.rules.danger.ruleset import RULESET
from bot.rules.features.gm import lifecycle, overrule
from bot.rules.features.handouts import announcements, drops, folder, giving, making
from bot.rules.features.handouts.models import Copy, Handout, Passage
from bot.rules.features.mail import cells, writing
from bot.rules.features.mail.cells import Cell
from bot.rules.features.people import roster
from bot.rules.harness import Harness
from bot.rules.kernel.authors import unsigned
from bot.rules.kernel.campaign import GM, Agent
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.mail import Mail

PLAYERS = ("Heron", "Kestrel", "Owl", "Wren")


@pytest.fixture
def table():
    table = Harness(RULESET, *PLAYERS, signs=True)
    do(table, GM, making.create, "Ledger", "Paid: Owl", None, True)
    do(table, GM, making.create, "Map", "Pier 4")
    return table


def do(table, who, rule, *arguments):
    return table.act(who, lambda game: rule(game, *arguments))


def held(table, who):
    return list(map(unsigned, do(table, GM, folder.held_by, table.agent(who).id)))


def read(table, who):
    return unsigned("\n".join(map(text_of, table.seen_by(who))))


def drop(game, title, passphrase):
    return drops.leave(game, folder.own_copy(game, title), passphrase)


def test_a_copy_stays_with_its_giver_and_a_unique_one_does_not(table):
    for title in ("Ledger", "Map"):
        do(table, GM, giving.give, title, "Heron")
        do(table, "Heron", giving.give, title.lower(), "kestrel")
    assert (held(table, "Heron"), held(table, "Kestrel")) == (["Map"], ["Ledger", "Map"])
    for who, to in ((GM, "Owl, Wren"), (GM, "table"), ("Kestrel", "Owl, Wren")):
        with pytest.raises(Refusal, match="unique"):
            do(table, who, giving.give, "Ledger", to)
    do(table, GM, giving.give, "Ledger", "Owl")
    assert (held(table, "Kestrel"), held(table, "Owl")) == (["Map"], ["Ledger"])


def test_a_title_that_one_does_not_hold_reads_like_one_that_does_not_exist(table):
    refusals = set()
    for title in ("Ledger", "Lodger"):
        with pytest.raises(Refusal) as refusal:
            do(table, "Heron", giving.give, title, "Owl")
        refusals.add(str(refusal.value).replace(title, ""))
    assert len(refusals) == 1


@pytest.mark.parametrize("seed", range(5))
def test_a_unique_handout_is_always_in_exactly_one_place(table, seed):
    random = Random(seed)
    do(table, GM, giving.give, "Ledger", "Heron")
    for _ in range(120):
        who, other = random.sample(PLAYERS, 2)
        move = random.choice(
            [
                (who, giving.give, "Ledger", other),
                (who, drop, "Ledger", "open sesame"),
                (who, drops.collect, "Open, Sesame!"),
                (GM, giving.give, "Ledger", other),
            ]
        )
        try:
            do(table, *move)
        except Refusal:
            table.wait(hours=1)
        assert len(table.all(Copy)) == 1
    assert {"gift", "drop", "taking"} == {each.way for each in table.all(Passage)}


def test_a_dead_drop_goes_to_the_first_who_knows_and_guessing_is_slow(table):
    do(table, GM, giving.give, "Map", "Heron")
    do(table, "Heron", drop, "Map", "Third Stone")
    missed = [do(table, "Owl", drops.collect, f"guess {number}") for number in range(10)]
    with pytest.raises(Refusal, match="tried 10"):
        do(table, "Owl", drops.collect, "third stone")
    told = len(table.seen_by("Heron"))
    do(table, "Wren", drops.collect, "THIRD-STONE")
    table.wait(hours=1)
    assert do(table, "Owl", drops.collect, "third stone") == missed[0]
    assert [held(table, who) for who in ("Heron", "Owl", "Wren")] == [["Map"], [], ["Map"]]
    assert len(table.seen_by("Heron")) == told


def test_the_forger_of_a_unique_one_keeps_it_and_the_fake_looks_unique(table):
    do(table, GM, giving.give, "Ledger", "Owl")
    table.fill("Owl", do(table, "Owl", giving.forge, "Ledger"), text="Paid: Wren", to="Heron")
    do(table, "Owl", giving.give, "Ledger", "Heron")
    assert held(table, "Heron") == ["Ledger", "Ledger (2)"]
    fake, real = (do(table, "Heron", giving.read, title) for title in held(table, "Heron"))
    assert unsigned(text_of(fake)) == unsigned(text_of(real)).replace("Owl", "Wren")
    ids = {each.id for each in table.all(Handout)}
    assert not any(ids & {*each.call.args} for each in (*fake.controls, *real.controls))


def found(table, founder, name, members):
    do(table, founder, cells.create, name, members)
    for agent_id in list(table.all(Cell)[-1].invited):
        table.press(table.get(Agent, agent_id).codename, "Join the cell")


def test_two_secret_cells_may_share_a_name(table):
    found(table, "Heron", "Red", "Owl")
    found(table, "Kestrel", "red", "Owl and Wren")
    do(table, "Heron", writing.write, "RED", "For Owl alone")
    assert table.all(Mail)[-1].recipients == [table.agent("Owl").id]
    with pytest.raises(Refusal, match="several cells"):
        do(table, "Owl", writing.write, "Red", "Which?")
    do(table, "Owl", writing.write, "red (cell 2)", "For the second")
    assert "For the second" in read(table, "Wren")
    assert "For the second" not in read(table, "Heron")


def test_a_name_that_is_both_a_cell_and_codenames_is_never_guessed_at(table):
    found(table, "Heron", "Owl Wren", "Kestrel")
    with pytest.raises(Refusal, match="could be your cell"):
        do(table, "Kestrel", writing.write, "Owl, Wren", "Not for Heron")
    do(table, "Kestrel", writing.write, '"Owl", "Wren"', "Not for Heron")
    do(table, "Kestrel", writing.write, "Owl Wren cell", "For Heron")
    assert "Not for Heron" not in read(table, "Heron")
    assert "For Heron" not in read(table, "Owl")


def test_a_cells_mail_names_no_outsider_and_a_leaver_stays_out(table):
    found(table, "Heron", "Red", "Owl, Wren")
    with pytest.raises(Refusal, match="that cell alone"):
        do(table, "Heron", writing.write, "Red, Kestrel", "Hello")
    table.press("Wren", "Leave the cell")
    with pytest.raises(Refusal, match="Only the GM"):
        do(table, "Heron", cells.add, "Red", "Wren")
    with pytest.raises(Refusal, match="not in that cell"):
        table.press("Wren", "Write to " + table.all(Cell)[0].name)
    do(table, "Heron", writing.write, "Red", "After Wren")
    assert "After Wren" in read(table, "Owl")
    assert "After Wren" not in read(table, "Wren")


def test_a_mole_reads_mail_and_handouts_unseen(table):
    table.npc("Rook")
    found(table, "Heron", "Red", "Owl")
    do(table, GM, cells.add, "Red", "Rook", True)
    do(table, GM, giving.give, "Map", "Heron")
    do(table, "Heron", giving.give, "Map", "Red")
    assert held(table, "Rook") == ["Map"]
    assert "Rook" not in read(table, "Heron") + read(table, "Owl")


def test_a_time_of_day_is_kept_through_a_pause_and_a_delay_moves_with_it(table):
    do(table, GM, announcements.announce, "At noon", None, "12:00")
    do(table, GM, announcements.announce, "At one", None, "1:00")
    do(table, GM, announcements.announce, "In twelve hours", None, "12 hours")
    do(table, GM, lifecycle.pause)
    table.wait(hours=2)
    assert "At one" not in read(table, "Owl")
    do(table, GM, lifecycle.resume)
    table.wait(seconds=1)
    assert "At one" in read(table, "Owl")
    table.wait(hours=10)
    assert "At noon" in read(table, "Owl")
    assert "In twelve" not in read(table, "Owl")
    table.wait(hours=2)
    assert read(table, "Owl").count("In twelve") == 1


def test_one_that_nobody_is_left_to_read_is_held_and_the_gm_is_told(table):
    do(table, GM, announcements.announce, "Run", "Wren", "1 hour")
    do(table, GM, roster.remove, "Wren")
    table.wait(hours=2)
    assert len(table.all(announcements.Announcement)) == 1
    assert table.said[-1].notifies == (GM,)


def test_an_award_goes_to_several_or_to_nobody(table):
    do(table, GM, overrule.set_field, "Heron, Owl", "alive", "no")
    assert [table.agent(who).in_play for who in PLAYERS] == [False, True, False, True]
    with pytest.raises(Refusal, match="no agent called"):
        do(table, GM, overrule.set_field, "Wren, Nobody", "alive", "no")
    assert table.agent("Wren").in_play


@pytest.mark.parametrize(
    ("most", "make"),
    [
        (making.MOST_HANDOUTS - 2, lambda n: (GM, making.create, f"Paper {n}")),
        (announcements.MOST_WAITING, lambda n: (GM, announcements.announce, "x", None, "1 day")),
        (cells.MOST_FOUNDED, lambda n: ("Owl", cells.create, f"Cell {n}", "Wren")),
        (drops.MOST_DROPS, lambda n: ("Owl", drop, "Map", f"stone {n}")),
    ],
)
def test_each_thing_has_its_limit(table, most, make):
    do(table, GM, giving.give, "Map", "Owl")
    for number in range(most):
        do(table, *make(number))
    with pytest.raises(Refusal, match="most"):
        do(table, *make(most))
