"""Effects, armor, blows and saved attacks. Heron has no bonuses, and Viper Defense 14."""

from functools import partial

import pytest

from bot.rules.features.fights import effect_moves
from bot.rules.kernel.campaign import GM
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.state import ONLY
from bot.rules.spycraft.agents import forms
from bot.rules.spycraft.combat import attacks, blasts, conditions, recovery
from bot.rules.spycraft.gear import outfitting
from bot.rules.spycraft.models import SpycraftSettings
from bot.rules.spycraft.skills import checking
from tests.spycraft.playing import (
    TABLES,
    acting,
    attack,
    card_titled,
    effect,
    fight,
    give,
    npc,
    team,
)


@pytest.fixture
def table():
    table = team("Heron", signs=True)
    npc(table, "Viper", defense=14, dexterity=16, vitality=50, max_vitality=50)
    give(table, "Heron", proficiencies=["handgun", "edged", "unarmed"], dice_offers="never")
    return table


def total(table, skill):
    table.load_dice(10)
    table.act("Heron", partial(checking.roll, skill=skill))
    return int(card_titled(table, "").rpartition("= **")[2].partition("*")[0])


def hits(table, face, **shot):
    return "**hit**" in attack(table, "Heron", "Viper", face, **shot)


def lowest_hit(table, **shot):
    return next(face for face in range(6, 20) if hits(table, face, **shot))


@pytest.mark.parametrize(
    ("grade", "notice", "athletics", "will", "fortitude", "initiative", "shot"),
    [
        (0, 10, 10, 10, 10, 10, 14),
        (1, 6, 10, 10, 10, 10, 14),
        (2, 6, 10, 10, 10, 6, 14),
        (3, 6, 10, 6, 10, 6, 14),
        (4, 6, 10, 6, 10, 6, 18),
    ],
)
def test_each_grade_of_shaken(table, grade, notice, athletics, will, fortitude, initiative, shot):
    give(table, "Heron", stress=5, shaken=grade)
    found = [total(table, name) for name in ("Notice", "Athletics", "Will", "Fortitude")]
    assert found == [notice, athletics, will, fortitude]
    assert not hits(table, shot - 1) and hits(table, shot)
    assert f"= **{initiative}**" in fight(table, None, 10).text


def test_an_effect_shows_in_the_arithmetic_and_on_the_sheet_until_it_runs_out(table):
    fight(table, "Viper", 20, 1)
    effect(table, "Heron", "Dazzled", -2, "attack", 1)
    card = attack(table, "Heron", "Viper", 15)
    assert "Dazzled" in card and "= **13** → **miss**" in card
    assert "−2 attack" in dict(table.act("Heron", lambda g: forms.show(g, g.me)).fields)["Effects"]
    assert total(table, "Notice") == 10
    table.press("Heron", "End turn")
    table.press(GM, "End turn")
    assert hits(table, 15)


@pytest.mark.parametrize(
    ("name", "shot", "knife"),
    [
        ("Quarter cover", 16, 14),
        ("cover", 18, 14),
        ("Prone", 16, 14),
        ("Sprawled", 11, 11),  # Dexterity 16 no longer counts
        ("Helpless", 11, 7),
    ],
)
def test_what_an_effect_does_to_defense(table, name, shot, knife):
    effect(table, "Viper", name)
    assert not hits(table, shot - 1) and hits(table, shot)
    assert lowest_hit(table, weapon="knife") == knife
    assert f"Defense {shot}" in str(table.seen_by(GM))
    assert "Defense" not in str(table.public()) and "vulnerable" not in str(table.public())
    is_vulnerable = name in TABLES.fighting.vulnerable
    assert ("vulnerable" in str(table.seen_by(GM))) == is_vulnerable


def test_an_effect_counts_once_on_flat_damage_that_waits(table):
    give(table, "Heron", dice_offers="always")
    effect(table, "Heron", "Rage", 2, "damage")
    attack(table, "Heron", "Viper", 15, damage="5", accept=False)
    table.press("Heron", "Accept")
    assert table.sheet("Viper").vitality == 43


def test_armor_counts_while_it_is_worn_and_never_against_stress(table):
    def lost(amount, kind="lethal", pierces=False):
        give(table, "Heron", vitality=10)
        table.act(GM, lambda game: blasts.deal(game, "Heron", amount, kind, None, pierces))
        return 10 - table.sheet("Heron").vitality

    assert lost("5") == 5
    table.act("Heron", partial(conditions.wear, armor="tactical VEST"))
    assert (lost("5"), lost("2"), lost("5", pierces=True)) == (3, 0, 5)
    lost("2", "stress")
    assert table.sheet("Heron").stress == 2
    effect(table, "Heron", "Assault armor")
    assert lost("5") == 1  # the better of the two
    table.act(GM, partial(effect_moves.clear, targets="Heron", name="Assault armor"))
    table.act("Heron", partial(outfitting.drop, item="Tactical vest"))
    assert lost("5") == 5


@pytest.mark.parametrize(
    ("shot", "bonus", "damage", "wounds"),
    [
        ({"weapon": "knife"}, 3, 7, -4),
        ({"weapon": "knife", "nonlethal": True}, -1, 7, 0),
        ({"weapon": "fists"}, 3, 7, 0),
        ({"weapon": "Unarmed", "nonlethal": False}, -1, 7, -4),
        ({}, 0, 4, -1),
        ({"weapon": "chair", "damage": "1d6", "nonlethal": True}, 3, 4, 0),
    ],
)
def test_blows_at_strength_16(table, shot, bonus, damage, wounds):
    give(table, "Heron", strength=16)
    give(table, "Viper", vitality=0, wounds=3)
    card = attack(table, "Heron", "Viper", 18, 4, **shot)
    assert f"= **{18 + bonus}** → **hit**" in card and f"= **{damage}**\n" in card
    assert table.sheet("Viper").wounds == wounds


def test_a_bullet_cannot_be_made_non_lethal(table):
    with pytest.raises(Refusal, match="Only a blow"):
        attack(table, "Heron", "Viper", nonlethal=True)


def test_sprawled_lasts_until_they_stand_up_and_that_acts_once(table):
    fight(table, "Viper", 1, 20)
    give(table, "Heron", sprawled=True)
    table.press(GM, "End turn")
    assert acting(table) == ["Heron"] and "sprawled" in table.public()[-1].text
    assert "− 2 Sprawled" in attack(table, "Heron", "Viper", 5)
    table.press("Heron", "Stand up")
    assert not table.sheet("Heron").sprawled and "sprawled" not in table.public()[-1].text
    with pytest.raises(Refusal, match="standing already"):
        table.press("Heron", "Stand up")


def test_the_gm_stuns_clears_and_heals(table):
    fight(table, "Viper", 20, 1)
    effect(table, "Heron", "Stunned")
    with pytest.raises(Refusal, match="is stunned"):
        attack(table, "Heron", "Viper")
    give(table, "Heron", sprawled=True, stunned=2)
    table.act(GM, partial(effect_moves.clear, targets="Heron"))
    assert table.sheet("Heron").conditions() == [] and hits(table, 14)
    effect(table, "Heron", "shaken")
    assert total(table, "Notice") == 6
    table.act(GM, lambda game: recovery.heal(game, "Heron", 0, 0, 0))
    assert total(table, "Notice") == 10


def test_a_saved_attack_is_a_weapon_until_it_is_forgotten(table):
    shot = {"weapon": "service pistol 2", "modifier": 2, "damage_bonus": 1}
    table.act("Heron", partial(attacks.attack, **shot, save_as="Double tap"))
    card = attack(table, "Heron", "Viper", 11, 3, weapon="double-tap", modifier=1)
    assert "Service pistol 2: d20 (11) + 3 modifier" in card
    assert table.sheet("Viper").vitality == 46
    table.act("Heron", partial(outfitting.drop, item="double tap"))
    with pytest.raises(Refusal, match="no weapon of yours"):
        attack(table, "Heron", "Viper", weapon="Double tap")
    with pytest.raises(Refusal, match="name of a weapon"):
        table.act("Heron", partial(attacks.attack, **shot, save_as="knife"))


def test_a_saved_attack_keeps_dice_of_its_own(table):
    shot = {
        "target": "Viper",
        "weapon": "Harpoon",
        "damage": "2d6-1",
        "ranged": True,
        "accept": True,
    }
    table.load_dice(15, 3, 3, 15, 4, 4)
    table.act("Heron", partial(attacks.attack, **shot, save_as="Skewer"))
    assert "Harpoon" in attack(table, "Heron", "Viper", weapon="skewer")
    assert table.sheet("Viper").vitality == 50 - 5 - 7


def test_the_form_has_a_distance_fists_and_the_last_weapon(table):
    take = partial(outfitting.take_weapon, kind="pistol", quality=None, replaces=None)
    table.act(GM, partial(take, upgrade="laser sight"), acting_as="Heron")
    for feet, laser in (("50", True), ("55", False)):
        form = table.act("Heron", attacks.attack)
        asked = {each.key: each for each in form.questions}
        assert asked["feet"].required and "Unarmed" in [o.value for o in asked["weapon"].options]
        table.add(SpycraftSettings(id=ONLY, range_penalty=2))
        first = {"weapon": "Service pistol 3"} if laser else {}
        table.fill("Heron", form, target="Viper", feet=feet, **first)
        card = card_titled(table, "attack")
        assert "Service pistol 3" in card and ("laser sight" in card) == laser
