"""What the map gives an attack, a blast and a move. A square is 5 ft., and nobody has bonuses."""

from functools import partial

import pytest

from bot.rules.features.fights import effects, order
from bot.rules.features.maps import moving
from bot.rules.kernel.campaign import GM
from bot.rules.kernel.errors import Refusal
from bot.rules.spycraft.combat import aiming, attacks, blasts
from bot.rules.spycraft.combat.fights import TRACKER
from bot.rules.spycraft.conflicts import chases
from bot.rules.spycraft.gear import inventory, outfitting
from bot.rules.spycraft.rolls import offers
from tests.spycraft.playing import attack, card_titled, effect, fight, give, lay, npc, team

OPEN = "." * 14 + " "


@pytest.fixture
def table():
    table = team("Heron")
    give(table, "Heron", dice_offers="never")
    for name in ("Viper", "Adder", "Mamba"):
        npc(table, name, defense=10, vitality=90, max_vitality=90)
    npc(table, "Nightjar", hidden=True, vitality=90, max_vitality=90)
    return table


def arm(table, item):
    table.act(GM, lambda game: inventory.give(game, "Heron", item))


def lost(table, *names):
    return [90 - table.sheet(name).vitality for name in names]


@pytest.mark.parametrize(("at", "total"), [("E1", 12), ("F1", 10), ("K1", 8), ("L1", 6)])
def test_range_and_a_laser_sight_at_20_25_50_and_55_feet(table, at, total):
    lay(table, OPEN, Heron="A1", Viper=at)
    take = partial(outfitting.take_weapon, kind="pistol", quality=None, replaces=None)
    table.act(GM, partial(take, upgrade="laser sight"), acting_as="Heron")
    card = attack(table, "Heron", "Viper", 10, weapon="Service pistol 3", feet=5)
    assert f"= **{total}** →" in card


@pytest.mark.parametrize(("row", "needed"), [("....", 10), ("..o.", 12), ("..x.", 14)])
def test_cover_is_the_maps_until_the_gm_says_otherwise(table, row, needed):
    lay(table, row, Heron="A1", Viper="D1")
    assert "**miss**" in attack(table, "Heron", "Viper", needed - 1, cover="none")
    assert "**hit**" in attack(table, "Heron", "Viper", needed)
    effect(table, "Viper", "No cover")
    assert "**hit**" in attack(table, "Heron", "Viper", 10)


def test_a_wall_and_a_knifes_reach_refuse_and_the_gm_overrules(table):
    lay(table, "..#.", Heron="A1", Viper="D1")
    for shot, why in (({}, "no line of fire"), ({"weapon": "knife"}, "15 ft. away")):
        with pytest.raises(Refusal, match=why):
            attack(table, "Heron", "Viper", cover="none", feet=5, **shot)
    table.load_dice(15)
    shot = {"target": "Viper", "feet": 30, "cover": "half"}
    table.act(GM, partial(attacks.attack, **shot), acting_as="Heron")
    assert "= **13** → **miss**" in card_titled(table, "attack")


@pytest.mark.parametrize(("at", "total"), [("C1", 5), ("N1", -1)])  # 65 ft. is 3 steps of 20
def test_only_the_gm_sees_the_total_of_an_unseen_shot(table, at, total):
    lay(table, OPEN, Heron="A1", Nightjar=at)
    fight(table, "Nightjar")
    table.act("Nightjar", order.act_now)
    table.load_dice(5)
    shot = {"target": "Heron", "accept": True}
    table.act(GM, partial(attacks.attack, **shot), acting_as="Nightjar")
    assert "**Unknown 1** · Service pistol → **miss**" in table.public()[-1].text
    assert any(f"**{total}** vs" in notice.text for notice in table.seen_by(GM))


def test_a_defense_of_the_gms_own_does_not_name_a_hidden_target(table):
    shot = {"target": "Nightjar", "defense": 12, "accept": True}
    table.act(GM, partial(attacks.attack, **shot), acting_as="Viper")
    assert table.public()[-1].title == "Viper: attack on Someone unseen"


def face_the_unknown(table, layout, at):
    lay(table, layout, Heron="A1", Nightjar=at)
    fight(table, "Nightjar")
    table.act("Nightjar", order.act_now)
    table.act("Nightjar", TRACKER.end_turn)


@pytest.mark.parametrize("offers", ["always", "close calls", "never"])
@pytest.mark.parametrize("face", [14, 20])
def test_a_wall_stops_a_shot_at_the_unseen_and_looks_like_any_miss(offers, face):
    seen = []
    for at, defense in (("E1", 10), ("B1", 60)):
        table = team("Heron")
        give(table, "Heron", dice_offers=offers)
        npc(table, "Nightjar", hidden=True, defense=defense, vitality=90)
        face_the_unknown(table, "..#..", at)
        assert "**miss**" in attack(table, "Heron", "Unknown 1", face, accept=False)
        table.wait(minutes=6)
        assert table.sheet("Nightjar").vitality == 90
        assert ("a wall in the way" in str(table.seen_by(GM))) == (at == "E1")
        seen.append(str(table.seen_by("Heron")))
    assert seen[0] == seen[1]


def test_a_wall_shields_the_unseen_from_a_grenade(table):
    face_the_unknown(table, "..#..", "E1")
    arm(table, "frag")
    table.load_dice(19)
    table.act("Heron", lambda game: blasts.throw(game, "Unknown 1"))
    (question,) = table.waiting(GM)
    assert "A wall shields Nightjar" in question.notice.text
    assert question.choices[0].questions[0].default == ""
    assert "wall" not in str(table.seen_by("Heron"))


@pytest.mark.parametrize("at", ["B1", "E1"])  # next to them, or in cover
def test_someone_unseen_is_60_feet_off_wherever_they_stand(table, at):
    face_the_unknown(table, "...x.", at)
    with pytest.raises(Refusal, match="cannot reach Unknown 1"):
        attack(table, "Heron", "Unknown 1", weapon="knife", feet=5)
    card = attack(table, "Heron", "Unknown 1", 14, feet=5)
    assert "taken as 60 ft." in card and "− 4 range = **10** → **hit**" in card
    arm(table, "frag")
    table.load_dice(19)
    table.act("Heron", lambda game: blasts.throw(game, "Unknown 1"))
    assert "− 4 range = **15**" in card_titled(table, "grenade")
    table.load_dice(10)
    shot = {"target": "Nightjar", "weapon": "knife", "feet": 5}
    table.act(GM, partial(attacks.attack, **shot), acting_as="Heron")
    assert "= **10** → **hit**" in card_titled(table, "attack")


def test_a_shot_in_a_chase_ignores_the_map(table):
    lay(table, "..#.", Heron="A1", Viper="D1")
    table.act("Heron", lambda game: chases.chase(game, "Viper", False, "ground", "Drive"))
    table.press("Heron", "Shoot", target="Viper")
    assert table.sheet("Heron").gear[0].loaded == 11


def test_a_strafe_takes_everyone_between_its_ends(table):
    lay(table, OPEN * 5, Heron="A3", Viper="D1", Adder="D2", Nightjar="D3", Mamba="D4")
    arm(table, "assault rifle")
    table.load_dice(12, 1, 1, 1, 2, 2, 2)
    table.act("Heron", partial(attacks.strafe, targets="Viper, Mamba"))
    assert lost(table, "Viper", "Adder", "Mamba", "Nightjar") == [3, 6, 0, 0]
    assert "12 shots" in card_titled(table, "strafe")
    assert "Nightjar is in it too" in str(table.seen_by(GM))
    assert "Nightjar" not in str(table.seen_by("Heron"))


def throw(table, *faces, at="E2"):
    arm(table, "frag")
    table.load_dice(*faces)
    table.act("Heron", lambda game: blasts.throw(game, at=at))


def test_a_blast_fades_stops_at_walls_and_hurts_the_unseen_in_secret(table):
    rows = f"{OPEN} {OPEN} ...###........ {OPEN}"
    lay(table, rows, Heron="A2", Viper="F2", Adder="G1", Nightjar="H2", Mamba="E4")
    table.act(GM, partial(offers.choose, offers="never"))
    throw(table, 15)
    table.load_dice(5, 4, 2, 2, 2)
    table.press(GM, "Set off the blast", dc="15")
    assert lost(table, "Viper", "Adder", "Nightjar", "Mamba") == [24, 12, 6, 0]
    seen = str(table.seen_by("Heron"))
    assert "against 6 damage" in str(table.seen_by(GM)) and "against 12 damage" in seen
    assert "Nightjar" not in seen and seen.count("Reflex save against") == 2


@pytest.mark.parametrize("direct", [False, True])
@pytest.mark.parametrize("at", ["C1", "N1"])
def test_an_npcs_grenade_at_someone_hidden_tells_no_square_or_distance(table, at, direct):
    lay(table, OPEN * 2, Heron="A2", Viper="A1", Nightjar=at)
    table.act(GM, lambda game: inventory.give(game, "Viper", "frag"))
    table.act(GM, partial(offers.choose, offers="never"))
    table.load_dice(16)
    table.act(GM, lambda game: blasts.throw(game, "Nightjar", direct=direct), acting_as="Viper")
    seen = str(table.seen_by("Heron"))
    assert "**16**" in seen and at not in seen and "Nightjar" not in seen
    assert table.waiting(GM)[0].choices[0].questions[0].default == "Nightjar"


@pytest.mark.parametrize(
    ("fire", "targets", "gun"),
    [(attacks.attack, "Nightjar", "pistol"), (attacks.strafe, "Adder, Nightjar", "assault rifle")],
)
def test_an_npcs_fire_at_someone_hidden_reads_the_same_wherever_they_stand(fire, targets, gun):
    seen = []
    for at in ("D1", "N1"):
        table = team("Heron")
        for name in ("Viper", "Adder", "Nightjar"):
            npc(table, name, hidden=name == "Nightjar", vitality=90, max_vitality=90)
        lay(table, OPEN * 2, Heron="A2", Viper="A1", Adder="C1", Nightjar=at)
        table.act(GM, lambda game: inventory.give(game, "Viper", gun))
        table.act(GM, partial(offers.choose, offers="never"))
        table.load_dice(9)
        table.act(GM, lambda game: fire(game, targets), acting_as="Viper")
        seen.append(card_titled(table, "Viper"))
    assert seen[0] == seen[1]


def test_a_miss_goes_two_squares_astray_and_the_gm_says_whom_it_catches(table):
    lay(table, OPEN * 3, Heron="A2", Viper="J2", Adder="N3")
    table.act(GM, partial(offers.choose, offers="never"))
    throw(table, 14, 2)
    assert "It lands at **G2**" in card_titled(table, "grenade")
    assert "has Viper in the blast" in table.waiting(GM)[0].notice.text
    table.load_dice(5, 4, 2)
    table.press(GM, "Set off the blast", dc="15", caught="Adder")
    assert lost(table, "Viper", "Adder") == [0, 24]


def test_nothing_is_thrown_through_a_wall(table):
    lay(table, "..#...", Heron="A1")
    with pytest.raises(Refusal, match="no line of fire"):
        throw(table, at="E1")


def test_targets_come_nearest_first_and_no_hidden_one(table):
    lay(table, "....x.#..", Heron="A1", Nightjar="B1", Mamba="C1", Viper="F1", Adder="I1")
    assert [(each.label, each.description) for each in table.act("Heron", aiming.options)] == [
        ("Mamba", "10 ft."),
        ("Viper", "25 ft., heavy cover"),
        ("Adder", "40 ft., no line of fire"),
    ]


@pytest.mark.parametrize(
    ("figures", "attacks_made", "squares"),
    [
        ({}, 0, 24),
        ({}, 1, 6),
        ({}, 2, 1),
        ({"speed": 40}, 1, 8),
        ({"vitality": 0}, 0, 12),  # fatigued, so no running
    ],
)
def test_how_far_someone_can_move_in_a_turn(table, figures, attacks_made, squares):
    lay(table, "." * 30 + " " + "." * 30, Heron="A1", Viper="A2")
    give(table, "Heron", **figures)
    fight(table, "Viper", 20, 1)
    for _ in range(attacks_made):
        attack(table, "Heron", "Viper", 5)
    reply = table.act("Heron", partial(moving.go, to="east", most=99))
    assert f": {squares} square" in reply.text


def test_the_sprawled_stand_up_first_and_cover_is_left_behind(table):
    lay(table, OPEN, Heron="A1", Viper="N1")
    fight(table, "Viper", 20, 1)
    effect(table, "me", "Half cover", who="Heron")
    effect(table, "Heron", "Sprawled")
    with pytest.raises(Refusal, match="Stand up"):
        table.act("Heron", partial(moving.go, to="B1"))
    table.press("Heron", "Stand up")
    assert ": 6 squares" in table.act("Heron", partial(moving.go, to="east", most=99)).text
    assert table.act("Heron", lambda game: effects.placed(game, game.me)) == []
