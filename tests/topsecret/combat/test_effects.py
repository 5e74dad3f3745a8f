"""Effects in each kind of roll, and subduing."""

import pytest

from bot.rules.features.fights import effect_moves
from bot.rules.kernel.campaign import GM
from bot.rules.kernel.errors import Refusal
from bot.rules.topsecret.agents import creation
from bot.rules.topsecret.combat import fight
from bot.rules.topsecret.rolls import odds, tasks

TASK = {"attribute": "Nerve", "tradecraft": "TECH"}  # Heron's d8 + d10 + d4


def task(table, *dice):
    table.load_dice(*dice)
    table.act("Heron", lambda game: tasks.roll(game, **TASK))
    return table.public()[-1].text


def test_a_modifier_enters_a_task_its_odds_and_the_sheet(table):
    table.effect("Heron", "Dazed", -2)
    shown = task(table, 5, 5, 4)
    assert "Dazed −2" in shown and "**Failure**, 12 against 13" in shown
    sheet = table.act("Heron", lambda game: creation.show(game, game.me)).text
    assert "*Dazed* (−2 attack, −2 defense, −2 checks)" in sheet
    own = table.act("Heron", lambda game: odds.query(game, "Nerve", "TECH", "d4", None))
    bare = table.act("Heron", lambda game: odds.query(game, "d8", "d10", "d4", 15))
    assert own.answer() == bare.answer()
    table.load_dice(5, 5, 4)
    secret = table.act(GM, lambda game: tasks.roll(game, **TASK, secret=True), acting_as="Heron")
    assert "12 against 13" in secret.text


def test_each_modifier_touches_only_its_own_roll(table):
    table.make("Guard")
    table.set("Guard", hp=50)
    for name, modifier, to in (
        ("Scope", 3, "attack"),
        ("Dumdum", 1, "damage"),
        ("Drunk", -5, "checks"),
    ):
        table.effect("Heron", name, modifier, to)
    table.effect("Guard", "Smoke", 4, "defense")
    assert "**Miss**, 12 against 12" in table.attack("Heron", "Guard", 3, 3, 3, 4, 4)
    shown = table.attack("Heron", "Guard", 3, 3, 4, 4, 4)
    assert "13 against 12: **5 damage** (4 rolled, Dumdum +1)" in shown
    assert "Scope +3" in shown and "Smoke" not in shown
    table.load_dice(5, 5, 4, 3, 3, 3)
    opposed = table.act("Heron", lambda game: tasks.opposed(game, "Guard", **TASK))
    assert "**A tie**, 9 against 9" in opposed.text


@pytest.mark.parametrize(
    ("armor", "die", "hp"), [("Body armor", 5, 3), ("Body armor", 2, 6), ("Stab vest", 5, 1)]
)
def test_armor_comes_off_the_damage_that_it_is_for(table, armor, die, hp):
    table.make("Guard")
    table.effect("Guard", armor)
    assert "−2" not in table.attack("Heron", "Guard", 7, 7, die, 2, 2)
    assert ("−2" in table.logged()) == (armor == "Body armor")
    assert table.sheet("Guard").hp == hp


@pytest.mark.parametrize(
    ("name", "die"),
    [
        ("cover", "Cover d6"),
        ("Light cover", "Light cover d4"),
        ("evading", "Evading d6"),
        ("Running", "Running d4"),
    ],
)
def test_a_protection_gives_the_rulebooks_defence_die(table, name, die):
    table.make("Guard")
    table.set("Heron", fortune=0)
    table.effect("Heron", name)
    assert f"{die}: **3**" in table.attack("Guard", "Heron", 2, 2, 2, 2, 2, 3)


def test_an_impairment_lasts_its_rounds_and_does_not_stack(table):
    table.make("Guard")
    table.start()
    table.effect("Heron", "Impaired", None, None, 1)
    table.set("Heron", impaired="yes")
    for _ in range(2):
        table.load_dice(7, 3, 5, 4)
        assert "12 against 13" in table.act("Heron", lambda g: tasks.roll(g, **TASK)).text
    table.end_turn("Heron", "Kestrel", "Guard")
    table.load_dice(7, 5, 4)
    assert "16 against 13" in table.act("Heron", lambda g: tasks.roll(g, **TASK)).text


def test_moving_leaves_cover_and_the_gm_can_clear_what_the_rules_applied(table):
    table.make("Guard")
    table.start()
    table.effect("Heron", "Cover")
    assert "Cover" in table.public()[-1].text
    table.do("Heron", "Run")
    table.do("Heron", "Aim")
    table.set("Heron", impaired="yes")
    assert "Cover" not in table.public()[-1].text
    table.gm(effect_moves.clear, "Heron", "aiming")
    assert "Fortune 1 · impaired · running\n" in table.public()[-1].text
    with pytest.raises(Refusal):
        table.act("Heron", lambda game: effect_moves.clear(game, "Heron", "Impaired"))
    table.gm(effect_moves.clear, "Heron")
    assert "AP 7 · HP 6/6 · Fortune 1\n" in table.public()[-1].text


@pytest.mark.parametrize(("die", "hp", "is_out"), [(4, 2, False), (6, 1, True), (8, 1, True)])
def test_a_blow_that_would_kill_can_subdue(table, die, hp, is_out):
    table.make("Guard")
    table.start("Kestrel, Guard")
    table.attack("Kestrel", "Guard", 5, 5, die, 2, 2, subdue=True)
    assert (table.sheet("Guard").hp, table.agent("Guard").status) == (hp, "active")
    assert table.fighters == (["Kestrel"] if is_out else ["Kestrel", "Guard"])
    assert bool(table.waiting(GM)) == is_out


def test_a_defender_can_subdue_and_the_subdued_are_out_until_it_is_cleared(table):
    table.make("Guard")
    table.attack("Guard", "Kestrel", 2, 2, 5, 5, 7, weapon="Unarmed")
    table.press("Kestrel", "Defend to subdue")
    assert "Guard is subdued" in table.read()
    with pytest.raises(Refusal, match="is subdued"):
        table.attack("Guard", "Heron")
    table.start()
    with pytest.raises(Refusal, match="/fight clear"):
        table.gm(fight.add, "Guard")
    table.gm(effect_moves.clear, "Guard")
    table.gm(fight.add, "Guard")
    table.effect("Heron", "Subdued")
    assert (table.fighters, table.acting) == (["Kestrel", "Guard"], ["Kestrel"])
    table.scene("Night Train")
    table.press(GM, "Start the fight")
    assert "Heron" in table.fighters


def test_a_shot_never_subdues(table):
    table.make("Guard")
    with pytest.raises(Refusal, match="Only hand to hand"):
        table.attack("Heron", "Guard", weapon="Suppressed pistol", subdue=True)
    table.set("Heron", subdues="yes")
    table.attack("Heron", "Guard", 7, 7, 6, 2, 2)
    assert table.agent("Guard").status == "dead"


def test_only_the_best_defence_die_counts_and_a_run_does_not_spoil_evading(table):
    table.make("Guard")
    table.set("Heron", fortune=0)
    table.start()
    for action in ("Evade", "Run", "Light cover"):
        table.do("Heron", action)
    table.attack("Guard", "Heron", *[2] * 6, free=True)
    assert [each.sides for each in table.last.dice.thrown][3:] == [10, 8, 6]
