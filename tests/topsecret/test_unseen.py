"""The table has no hint of a hidden NPC whom the tracker does not list."""

import pytest

from bot.rules.kernel.campaign import GM
from bot.rules.topsecret.combat import wounds
from bot.rules.topsecret.rolls import called, tasks


@pytest.fixture(params=["outside a fight", "lying in wait"])
def table(table, request):
    table.make("Guard")
    table.make("Assassin", hidden=True)
    table.set("Assassin", hp=5, fortune=0)
    if request.param == "lying in wait":
        table.lay("......", Heron="A1", Guard="C1", Assassin="F1")
        table.start("Heron, Guard, Assassin")
    table.said.clear()
    return table


@pytest.mark.parametrize(
    ("damage", "answer", "hp"),
    [(2, None, 3), (5, None, 0), (2, "Lucky escape", 5), (5, "Take the hit", 0), (2, "none", 3)],
)
def test_damage_is_the_gms_secret(table, damage, answer, hp):
    table.set("Assassin", fortune=int(bool(answer)))
    table.gm(wounds.inflict, "Assassin", damage, "A fall")
    assert not table.gm(wounds.pending), "a turn would wait for it"
    if answer == "none":
        table.run_clock()
    elif answer:
        table.press("Assassin", answer)
    assert (table.sheet("Assassin").hp, table.public()) == (hp, [])
    assert f"Assassin is hit for {damage}" in [each.title for each in table.cards("gms")]


def test_a_death_is_secret_while_the_table_waits_for_someone_else(table):
    table.gm(wounds.inflict, "Heron", 1)
    table.said.clear()
    table.gm(wounds.inflict, "Assassin", 9)
    assert (table.agent("Assassin").status, table.public()) == ("dead", [])


def test_tasks_are_the_gms_secret(table):
    table.act("Assassin", lambda game: tasks.roll(game, "Nerve", "TECH"))
    table.gm(called.call, "Nerve", "TECH", "Assassin", task="Tail them")
    table.press("Assassin", "Roll")
    table.gm(called.call, "Nerve", "TECH", "Assassin", task="Tail them")
    table.act(GM, table.waiting("Assassin")[0].overrules[0].call.run)
    assert table.public() == []
    assert sum(out.audience == "log" for out in table.said) == 3


def test_an_attack_on_an_npc_is_the_gms_secret(table):
    table.make("Guard", hidden=True)
    table.said.clear()
    table.attack("Assassin", "Guard 2", 5, 5, 8, 2, 2, free=True, range="close")
    assert (table.agent("Guard 2").status, table.public()) == ("dead", [])


def test_a_player_who_is_attacked_defends_by_dm(table):
    table.attack("Assassin", "Heron", free=True, range="close")
    assert table.public() == []
    table.load_dice(5, 5, 4, 2, 2)
    table.press("Heron", "Defend")
    table.press("Heron", "Take the hit")
    assert table.sheet("Heron").hp == 2
    assert all(each.card.startswith("fight:") for each in table.public()), "only the tracker"
    own = "".join(each.title + each.text for each in table.seen_by("Heron"))
    assert "Someone unseen fires at Heron" in own and "Assassin" not in own


def test_an_attack_on_them_is_the_gms_secret(table):
    table.attack("Guard", "Assassin", 5, 5, 2, 2, 2, free=True, range="close", cover="none")
    assert table.sheet("Assassin").hp == 3
    assert all(each.card.startswith("fight:") for each in table.public()), "only the tracker"


def test_a_player_who_strikes_back_does_not_learn_how_it_lands(table):
    table.attack("Assassin", "Heron", weapon="Unarmed", free=True, range="close")
    question = table.waiting("Heron")[0].notice.card
    table.load_dice(2, 2, 4, 5)
    table.press("Heron", "Defend")
    assert table.sheet("Assassin").hp == 1
    told = (out for out in table.last.outgoing if out.agent and out.agent.codename == "Heron")
    assert {out.notice.card for out in told} == {question}
