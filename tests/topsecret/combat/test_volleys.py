"""Several NPCs attacking in one step."""

import pytest

from bot.rules.features.people import roster, templates
from bot.rules.kernel import prompts
from bot.rules.kernel.campaign import GM
from bot.rules.kernel.errors import Refusal
from bot.rules.topsecret.combat import turns, wounds

MISS = (2, 2, 2, 5, 5)


def hit(damage):
    return 5, 5, damage, 2, 2


@pytest.fixture
def guards(table):
    table.make("Guard", 3, group=True)
    table.start()
    table.end_turn("Heron", "Kestrel")
    return table


def volley(table, *dice, **answers):
    table.load_dice(*dice)
    return table.fill(GM, table.act(GM, turns.ATTACK_FORM.run), **answers)


def report(table):
    (card,) = (each for each in table.cards("channel") if each.title == "Guard ×3 attack")
    return card


def test_they_spread_their_fire_and_all_of_it_is_on_one_card(guards):
    guards.set("Heron, Kestrel", fortune=0)
    volley(guards, *hit(2), *MISS, *hit(3))
    lines = report(guards).text.splitlines()
    assert [line.partition(":")[0] for line in lines if " fires at " in line] == [
        "Guard 1 fires at Heron",
        "Guard 2 fires at Kestrel",
        "Guard 3 fires at Heron",
    ]
    assert [line for line in lines if "takes" in line] == [
        "🩸 **Heron** takes 3: HP 3/6.",
        "🩸 **Heron** takes 2: HP 1/6.",
    ]
    assert "Sidearm" in guards.logged() and "Sidearm" not in guards.read()
    assert guards.acting == ["Heron"]


def test_each_defender_answers_once_and_fortune_is_offered_for_the_worst_hit(guards):
    volley(guards, *hit(2), 2, 2, 2, 3, 7, 5, *hit(5))
    (prompt,) = guards.waiting("Kestrel")
    guards.press("Kestrel", "Defend with Fortune")
    with pytest.raises(Refusal, match="You have answered"):
        guards.act("Kestrel", prompts.buttons(prompt)[0].call.run)
    assert guards.acting == []
    assert "5 damage would leave you 1 HP" in guards.press("Heron", "Defend").text
    assert "Fortune keeps the higher" in report(guards).text
    guards.press("Heron", "Lucky escape")
    assert [(guards.sheet(e).hp, guards.sheet(e).fortune) for e in ("Heron", "Kestrel")] == [
        (4, 0),
        (10, 0),
    ]
    assert guards.acting == ["Heron"]
    assert not report(guards).controls


@pytest.mark.parametrize("way_out", ["silence", "leaving", "death", "ruling", "scene"])
def test_no_volley_is_left_waiting(guards, way_out):
    volley(guards, *MISS * 3, target="Heron")
    (prompt,) = guards.waiting("Heron")
    match way_out:
        case "silence":
            guards.wait(minutes=5)
        case "leaving":
            guards.gm(lambda game: roster.retire(game, game.find_agent("Heron"), "left"))
        case "death":
            guards.set("Guard 1, Guard 2, Guard 3", hp=0)
        case "ruling":
            guards.act(GM, prompt.overrules[1].call.run)
        case "scene":
            guards.scene("Dock")
    assert not guards.gm(wounds.pending)
    assert not guards.waiting("Heron") and not report(guards).controls


def test_the_question_drops_whoever_falls_or_leaves(guards):
    volley(guards)
    guards.set("Guard 3", hp=0)
    assert "**Heron** faces 1 attack" in report(guards).text
    guards.act("Kestrel", roster.leave)
    assert "Waiting for Heron." in report(guards).text and "Kestrel" not in report(guards).text


def test_six_points_buy_two_unaimed_shots_each(guards):
    guards.set("Heron", fortune=0)
    volley(guards, *MISS * 6, target="Heron", way="often")
    assert report(guards).text.count("**Miss**") == 6


def test_a_form_that_is_sent_twice_attacks_once(guards):
    guards.set("Heron", fortune=0)
    form = guards.act(GM, turns.ATTACK_FORM.run)
    guards.load_dice(*[2, 2, 2, 2] * 3)
    guards.fill(GM, form, target="Heron", way="melee", then="stay")
    with pytest.raises(Refusal, match="has changed"):
        guards.fill(GM, form, target="Heron", way="melee", then="stay")
    assert guards.points("Guard 1") == 3


def test_one_who_has_no_line_of_fire_keeps_his_turn_and_the_others_fire(guards):
    guards.set("Heron", fortune=0)
    places = {"Guard 1": "C1", "Guard 2": "C2", "Guard 3": "E1"}
    guards.lay("...#. ...#.", Heron="A1", Kestrel="A2", **places)
    reply = volley(guards, *MISS * 2, target="Heron")
    assert reply.title == "Guard ×2 attack" and "Guard 3 has no line of fire" in reply.text
    assert guards.acting == ["Guard 3"] and "Move" in [each.label for each in reply.controls]


def test_a_group_takes_cover_in_one_step(guards):
    menu = guards.gm(turns.controls)[-1]
    guards.act(GM, menu.call.run, {"": "Take cover"})
    assert guards.public()[-1].text.count("in cover") == 3


def test_npcs_of_no_group_can_attack_together_and_the_hidden_keep_their_names(table):
    table.make("Guard", 2, hidden=True)
    table.start("Heron, Guard, Guard 2")
    table.end_turn("Heron")
    together = table.act(GM, turns.ATTACK_FORM.run).controls[0]
    table.load_dice(*MISS * 2)
    table.fill(GM, table.act(GM, together.call.run))
    table.press("Heron", "Defend")
    assert "Unknown 2 fires at Heron" in table.read() and "Guard" not in table.read()


def test_a_saved_template_makes_a_group(table):
    table.make("Guard")
    table.set("Guard", pulse="d12")
    table.gm(templates.save, "Guard", "Commando")
    table.make("commando", 2, group=True)
    assert [table.sheet(f"Commando {n}").hp for n in (1, 2)] == [12, 12]


def test_a_hidden_group_attacks_without_its_name(table):
    table.make("Guard", 2, hidden=True, group=True)
    table.start("Heron, Guard")
    table.end_turn("Heron")
    assert volley(table).title == "Unknown 1 and Unknown 2 attack"
    assert "Guard" not in table.read()
