"""Groups, templates and encounters, and what must be settled before the next turn."""

from functools import partial

import pytest

from bot.rules.features.fights import deadline, encounters
from bot.rules.features.fights.tracker import Fight
from bot.rules.features.gm import overrule
from bot.rules.features.grid import squares
from bot.rules.features.people import templates
from bot.rules.kernel.campaign import GM
from bot.rules.kernel.errors import Refusal
from bot.rules.spycraft.agents import npcs
from bot.rules.spycraft.combat import aiming, attacks, blasts
from bot.rules.spycraft.gear import inventory
from bot.rules.spycraft.gear.items import new_weapon
from bot.rules.spycraft.rolls.actions import Action
from tests.spycraft.playing import TABLES, acting, attack, card_titled, fight, give, lay, team


def make(table, codename, figures=None, **outfit):
    return table.act(GM, lambda g: npcs.npc(g, codename, **(figures or {}), **outfit))


@pytest.fixture
def table():
    """Three guards: minor, Defense 12, +2 to hit and to save against damage."""
    table = team("Heron", "Owl")
    make(table, "Guard", number=3, role="guard")
    return table


def volley(table, *faces, **answers):
    form = table.act(GM, attacks.attack)
    table.load_dice(*faces)
    table.fill(GM, form, **answers)
    return form


def test_a_group_is_made_changed_and_kept_as_one(table):
    make(table, "guards", {"defense": 15}, weapon="heavy smg", skills="Drive +6; ref: 3")
    table.act(GM, lambda game: templates.save(game, "Guard 2", "Heavy"))
    make(table, "Goon", role="heavy", armor="riot armor")
    for name in ("Guard 1", "Guard 3", "Goon"):
        sheet = table.sheet(name)
        assert (sheet.defense, sheet.reflex, sheet.bonus(TABLES, "Drive")) == (15, 3, 6)
        assert sheet.minor and sheet.gear[0].weapon == "heavy submachine gun"
    assert [item.name for item in table.sheet("Goon").gear if item.worn] == ["Riot armor"]
    with pytest.raises(Refusal, match="such as"):
        make(table, "Goon", skills="very alert")


def test_a_group_shares_an_initiative_and_the_agents_on_one_card(table):
    fight(table, "guards", 2, 1, 19)
    assert acting(table) == ["Guard 1", "Guard 2", "Guard 3"]
    said = len(table.public())
    form = volley(table, 8, 3, 7, 15, 4)
    assert (table.sheet("Heron").vitality, table.sheet("Owl").vitality) == (3, 10)
    assert len({e.card for e in table.public()[said:] if not e.card.startswith("fight:")}) == 1
    with pytest.raises(Refusal, match="has changed"):
        table.fill(GM, form)


def test_each_uses_what_they_have_in_hand_and_the_gm_need_name_no_actor(table):
    make(table, "Guard 2", weapon="assault rifle")
    fight(table, "guards", 2, 1, 19)
    volley(table, 2, 2, 2)
    assert "on Owl (Assault rifle)" in card_titled(table, "×3")
    table.act(GM, partial(attacks.reload))
    assert [table.sheet(f"Guard {n}").gear[0].loaded for n in (1, 2, 3)] == [12, 29, 11]


def test_nobody_shoots_an_agent_who_has_just_fallen(table):
    give(table, "Heron", vitality=0, wounds=2)
    fight(table, "Guard", 2, 1, 19)
    volley(table, 15, 2, 2, 2)
    assert table.sheet("Heron").wounds == 0
    assert card_titled(table, "×3").count("on Owl") == 2


def test_an_error_keeps_neither_the_group_nor_the_next_turn_waiting(table):
    fight(table, "Guard", 2, 1, 19)
    volley(table, 1, 15, 4, 2)
    assert table.sheet("Owl").vitality == 6
    table.press(GM, "End turn")
    assert acting(table) == ["Heron"]
    table.press("Owl", "Activate error")
    assert "critical failure" in card_titled(table, "×3")


def test_those_with_no_shot_move_up_and_an_empty_gun_is_reloaded(table):
    lay(table, "............ " * 3, Heron="A1", Owl="A3", **{"Guard": "F1, L2, B3"})
    fight(table, "Guard", 2, 1, 19)
    volley(table, 15, 3, 15, 4, weapon="Blunt")
    card = card_titled(table, "×3")
    assert "Guard 1 moves up" in card and "Guard 2 makes no attack" in card
    assert (table.sheet("Heron").vitality, table.sheet("Owl").vitality) == (7, 6)
    for number in (1, 2, 3):
        gear = [item.model_copy(update={"loaded": 0}) for item in table.sheet("Guard 1").gear]
        give(table, f"Guard {number}", gear=gear)
    volley(table, weapon="Service pistol")
    assert card_titled(table, "×3").count("reloads") == 3


@pytest.mark.parametrize("by_the_clock", [False, True])
def test_a_hit_lands_before_its_victim_acts(table, by_the_clock):
    if by_the_clock:
        table.act(GM, partial(deadline.choose, typed="1 minute"))
    fight(table, "Guard", 20, 1, 10)
    attack(table, "Heron", "Guard 1", 15, 6, accept=False)
    table.load_dice(2)
    table.wait(minutes=1) if by_the_clock else table.press("Heron", "End turn")
    assert acting(table) == ["Guard 2", "Guard 3"] and not table.all(Action)


def test_the_next_turn_waits_for_a_grenade(table):
    table.act(GM, lambda game: inventory.give(game, "Heron", "frag"))
    fight(table, "Guard", 20, 1, 10)
    table.load_dice(15)
    table.act("Heron", lambda game: blasts.throw(game, "guards"))
    table.press("Heron", "End turn")
    assert acting(table) == []
    table.load_dice(1, 1, 2, 2, 2, 2, 19, 19)
    table.press(GM, "Set off the blast", dc="15")
    assert acting(table) == ["Guard 3"]


def test_a_form_from_a_turn_that_is_over_does_nothing(table):
    fight(table, "Guard", 20, 1, 10)
    form = table.act("Heron", attacks.attack)
    table.press("Heron", "End turn")
    with pytest.raises(Refusal, match="has changed"):
        table.fill("Heron", form, target="Guard 1")


def test_a_beaten_npc_is_no_target_no_fighter_and_is_made_afresh(table):
    fight(table, "Guard", 20, 1, 10)
    table.act(GM, lambda game: overrule.set_field(game, "Guard 1", "knocked_out", "yes"))
    assert len(table.get(Fight).combatants) == 4
    assert "Guard 1" not in table.act("Heron", aiming.target_names)
    with pytest.raises(Refusal, match="out of the fight"):
        attack(table, "Heron", "Guard 1")
    with pytest.raises(Refusal, match="makes them afresh"):
        fight(table, "Guard 1")
    make(table, "Guard 1")
    fight(table, "Guard 1")
    assert not table.sheet("Guard 1").down and len(table.get(Fight).combatants) == 5


def test_adding_someone_who_is_in_it_keeps_their_initiative(table):
    fight(table, "Guard", 20, 1, 10)
    before = table.get(Fight).model_copy(deep=True).combatants
    assert "Heron keeps **20**" in fight(table, "Heron, Guard").text
    assert table.get(Fight).combatants == before


def test_the_gm_is_offered_the_end_when_a_major_npc_falls():
    table = team("Heron")
    make(table, "Viper")
    fight(table, "Viper", 20, 1)
    table.act(GM, lambda game: blasts.deal(game, "Viper", "20", "lethal", None))
    assert [each.notice.title for each in table.waiting(GM)] == ["The last enemy is down"]


@pytest.mark.parametrize("encounter", TABLES.encounters, ids=lambda each: each.name)
def test_each_ready_encounter_starts_and_a_saved_one_starts_fresh(encounter):
    table = team("Heron", "Owl")
    for name in ("Heron", "Owl"):
        give(table, name, class_name="Soldier")  # or some of the cast stay away
    table.act(GM, partial(encounters.start, encounter=encounter.name))
    stood = [squares.read(at) for squad in encounter.cast for at in squad.at]
    assert len(set(stood)) == sum(squad.number for squad in encounter.cast)
    assert all(encounter.map.grid[at].cost for at in stood)
    major = next(squad.name for squad in encounter.cast if squad.number == 1)
    whole = table.sheet(major).vitality
    give(table, major, vitality=1, sprawled=True)
    table.act(GM, partial(encounters.save, name="Again"))
    table.press(GM, "End fight")
    table.act(GM, partial(encounters.start, encounter="again"))
    assert (table.sheet(major).vitality, table.sheet(major).conditions()) == (whole, [])


def test_a_double_tap_reloads_one_gun(table):
    guns = [new_weapon(TABLES, name) for name in ("assault rifle", "heavy submachine gun")]
    give(table, "Heron", gear=[gun.model_copy(update={"loaded": 1, "spare": 60}) for gun in guns])
    fight(table, "guards", 19, 2, 1)
    moves = table.act("Heron", lambda game: game.rules.moves(game, game.me))
    press = next(each for each in moves if each.label == "Reload").call.run
    table.act("Heron", press)
    with pytest.raises(Refusal, match="has changed"):
        table.act("Heron", press)
    sheet = table.sheet("Heron")
    assert ([gun.loaded for gun in sheet.gear], sheet.halves_spent) == ([30, 1], 1)
