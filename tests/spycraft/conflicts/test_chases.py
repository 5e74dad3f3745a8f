"""Vehicles and passengers."""

from functools import partial

import pytest

from bot.demo.person import text_of
from bot.rules.features.gm import overrule
from bot.rules.features.people import roster
from bot.rules.kernel.campaign import GM
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.prompts import Prompt
from bot.rules.spycraft.combat import aiming, attacks, blasts
from bot.rules.spycraft.conflicts import chases, rides, rounds
from bot.rules.spycraft.conflicts.rounds import Conflict
from bot.rules.spycraft.gear import inventory, outfitting
from bot.rules.spycraft.ruleset import RULESET
from bot.rules.spycraft.tables import SpycraftTables
from tests.spycraft.playing import TABLES, enter, give, last_card, lay, npc, team


async def test_a_car_chase_with_a_passenger(crew, stage):
    gm, heron, kestrel = crew.gm, crew.heron, crew.kestrel
    await gm.do("campaign settings", setting="dice_offers", value="threats")
    await crew.enter(
        heron, "Wheelman", "Level: 6", attributes="10 10 10 10 14 10", skills="Drive 7"
    )
    fitted = "Heads-up display, Oil slick, Machine gun"
    await heron.do("spycraft gear vehicle", name="Grey coupe", gadgets=fitted)
    await heron.do("spycraft gear vehicle", name="Laundry van")
    assert (await heron.suggestions("spycraft chase", "vehicle"))[:2] == [
        "Grey coupe",
        "Laundry van",
    ]
    kestrel.pings()
    options = {"other": "Viper", "fleeing": True, "vehicle": "grey coupe", "passengers": "kestrel"}
    seen = await crew.roll([], heron, "spycraft chase", **options)
    assert "Viper: Car.\nHeron: Grey coupe, with Kestrel." in seen
    (invitation,) = kestrel.pings()
    assert "[Shoot] [Use a gadget] [Help the driver] [Get out]" in text_of(invitation)

    assert "untrained in Drive, and capped at 15" in await stage.mirror()
    await gm.press("Give a skill")
    await gm.fill(bonus="8")
    await gm.press("Vehicle and crew", gm.find("[Run them down]"))
    seen = await crew.then([], gm.fill(vehicle=["Motorcycle"], passengers="Guard"))
    assert "Viper: Motorcycle, with Guard." in seen

    await kestrel.press("Shoot")
    seen = await crew.then([14, 8, 11], kestrel.fill())  # a save of 11 + 2, against 10 + 8 ÷ 2
    assert "vs DC 13 → **hit**" in seen and "Motorcycle is **damaged** (1 of 3)" in seen
    assert "You have acted" in await kestrel.press("Help the driver")
    await heron.press("Double back")
    seen = await crew.then([12, 10], gm.press("Hang back"))
    assert "**Viper lost.** 18." in seen and "+ 7 + 2 heads-up display = **19**" in seen
    await heron.press("Gain")

    await stage.restart()
    await kestrel.do("play")
    await kestrel.press("Use a gadget", kestrel.last.response.message)
    assert "**Lead 8**" in await crew.then([9], kestrel.fill())
    await stage.restart()  # so that nothing redraws Kestrel's screen
    await heron.press("Break away")
    await crew.then([5, 10], gm.press("Cut them off"))
    assert "**Heron gets away.**" in await crew.then([], heron.press("Gain + Redline"))
    assert "chase is over" in await kestrel.press("Help the driver")
    assert "untrained in" not in heron.reads() + kestrel.reads()
    assert "Nothing waits" in await gm.do("gm desk")


@pytest.fixture
def table():
    table = team("Heron", "Owl")
    for setting, value in (("dice_offers", "never"), ("range_penalty", "2")):
        table.act(GM, partial(overrule.settings, name=setting, value=value))
    enter(table, "Heron", "Wheelman", figures="Level: 8", attributes="10 10 10 10 16 10")
    npc(table, "Viper")
    return table


def park(table, name, gadgets=None, tuning=None, **ratings):
    table.act("Heron", lambda game: outfitting.take_vehicle(game, name, tuning, gadgets, **ratings))


def flee(table, terrain=None, **crew):
    table.act("Heron", lambda g: chases.chase(g, "Viper", True, terrain, **crew))
    return table.all(Conflict)[0]


def next_round(table):
    table.press("Heron", "Double back")
    table.load_dice(14, 5)
    table.press("Viper", "Hang back")
    table.press(GM, "Gain")


@pytest.mark.parametrize(
    ("terrain", "vehicle", "bonus", "feet"),
    [(None, None, 3, 10), ("air", None, 0, 50), (None, "helicopter", 0, 50), (None, "Car", 0, 10)],
)
def test_a_heads_up_display_helps_only_whoever_drives_it(table, terrain, vehicle, bonus, feet):
    park(table, "Van", "Heads-up display")
    conflict = flee(table, terrain, vehicle=vehicle)
    assert (conflict.sides[1].check.bonus, conflict.feet) == (bonus, feet)


@pytest.mark.parametrize(
    ("tuning", "book", "save"),
    [(None, None, 8), ("tough", None, 12), ("tough", 5, 9), (None, -1, -1)],
)
def test_a_vehicle_saves_as_the_book_says_or_else_as_its_kind(table, tuning, book, save):
    park(table, "Old van", tuning=tuning, damage_save=book)
    assert rides.damage_save(TABLES, table.sheet("Heron").gear[-1]) == save


def test_three_failed_saves_wreck_a_vehicle_until_it_is_repaired(table):
    park(table, "Coupe")
    flee(table)
    for damage in (1, 2, 3):
        table.load_dice(19, 8, 7)  # 7 + 6 against 10 + 8 ÷ 2
        shoot_as(table, "Viper")
        assert table.sheet("Heron").gear[-1].damage == damage
        if damage < 3:
            predator, prey = table.all(Conflict)[0].sides
            assert (predator.edge, prey.check.bonus) == (-2, -2 * damage)
            next_round(table)
    assert "**wrecked**.\n**Heron is caught.**" in last_card(table) and not table.all(Prompt)
    with pytest.raises(Refusal, match="wrecked"):
        flee(table, vehicle="coupe")
    table.act(GM, partial(inventory.kit, agent="Heron", event="safe house"))
    assert flee(table, vehicle="coupe").sides[1].ride.vehicle.damage == 0


def shoot_as(table, who, **answers):
    form = table.act(who, rides.SHOOT.of(table.all(Conflict)[0].id).run)
    table.fill(who, form, **answers)


def test_a_smoke_screen_and_help_change_the_next_roll_once(table):
    park(table, "Coupe", "Smoke screen, Voice activation")
    flee(table, passengers="Owl")
    table.press("Heron", "Use a gadget")
    table.load_dice(15)
    table.press("Owl", "Help the driver")
    assert [side.edge for side in table.all(Conflict)[0].sides] == [-4, 2]
    next_round(table)
    assert [side.edge for side in table.all(Conflict)[0].sides] == [0, 0]
    with pytest.raises(Refusal, match="no gadget left"):
        table.press("Owl", "Use a gadget")


def test_spikes_damage_a_pursuer_who_fails_to_avoid_them(table):
    park(table, "Coupe", "Spike dropper")
    flee(table)
    table.load_dice(9, 3, 3, 3, 3, 9)  # 9 + 6 against 10 + 12 ÷ 2
    table.press("Heron", "Use a gadget")
    assert table.all(Conflict)[0].sides[0].ride.vehicle.damage == 1
    table.fill(
        "Viper", table.act("Viper", rides.CREW.of(table.all(Conflict)[0].id).run), damage="0"
    )
    assert table.all(Conflict)[0].sides[0].check.bonus == 0


def test_a_launcher_has_two_shots_and_a_passenger_may_hit_the_driver(table):
    park(table, "Coupe", "Rocket launcher")
    give(table, "Viper", vitality=0, wounds=3)
    flee(table, passengers="Owl")
    for who in ("Heron", "Owl"):
        table.load_dice(2)
        shoot_as(table, who)
    next_round(table)
    with pytest.raises(Refusal, match="no shots left"):
        shoot_as(table, "Owl")
    table.load_dice(18, 5)
    shoot_as(table, "Owl", target="Viper", weapon="Service pistol")
    assert not table.all(Conflict) and "Heron gets away" in str(table.public())


def test_someone_who_is_dying_neither_starts_nor_finishes_a_chase(table):
    flee(table)
    table.act(GM, lambda game: blasts.deal(game, "Viper", "23", "lethal", None))
    assert not table.all(Conflict) and not table.all(Prompt)
    with pytest.raises(Refusal, match="Viper is down"):
        flee(table)


def test_a_passengers_card_follows_the_lead_and_closes_when_they_die(table):
    conflict = flee(table, passengers="Owl")

    def card():
        return [each for each in table.seen_by("Owl") if each.card.startswith(conflict.id)][-1]

    table.act(GM, partial(rounds.steer, agent="Heron", lead=7))
    assert "**Lead 7**, 70 ft." in card().text and card().controls
    table.act(GM, lambda game: blasts.deal(game, "Owl", "99", "lethal", None))
    assert not card().controls


def test_a_hidden_passenger_leaves_no_trace(table):
    npc(table, "Nightjar", hidden=True)
    conflict = flee(table)
    before = table.seen_by("Heron"), table.act("Heron", rides.SHOOT.of(conflict.id).run)
    table.fill("Viper", table.act("Viper", rides.CREW.of(conflict.id).run), passengers="Nightjar")
    assert len(table.all(Conflict)[0].sides[0].ride.passengers) == 1
    assert (table.seen_by("Heron"), table.act("Heron", rides.SHOOT.of(conflict.id).run)) == before


def test_a_hidden_passengers_shot_shows_no_total(table):
    npc(table, "Nightjar", hidden=True)
    conflict = flee(table)
    table.fill("Viper", table.act("Viper", rides.CREW.of(conflict.id).run), passengers="Nightjar")
    table.load_dice(7)
    shoot_as(table, "Nightjar", target="Heron")
    assert "**Someone unseen** · Service pistol → **miss**" in last_card(table)


@pytest.mark.parametrize("deed", ["attack", "strafe", "grenade"])
def test_any_attack_in_a_chase_is_the_rounds_deed_at_the_leads_distance(table, deed):
    lay(table, "..#.", Heron="A1", Viper="D1")
    for item in ("frag", "frag", "light submachine gun"):
        table.act(GM, lambda game, item=item: inventory.give(game, "Heron", item))
    flee(table, "air")  # 250 ft.
    rule = {
        "attack": partial(attacks.attack, target="Viper", feet=5),
        "strafe": partial(attacks.strafe, targets="Viper"),
        "grenade": lambda game: blasts.throw(game, "Viper"),
    }[deed]
    steps = 9 if deed == "strafe" else 12  # after the first, of 25 ft. and of 20
    table.load_dice(9)
    table.act("Heron", rule)
    assert f"− {2 * steps} range" in last_card(table)
    assert table.all(Conflict)[0].sides[1].edge == -2
    with pytest.raises(Refusal, match="You have acted"):
        table.act("Heron", rule)


def test_a_chase_has_shoot_in_place_of_attack_and_no_blows(table):
    flee(table)
    labels = [each.label for each in table.act("Heron", lambda g: RULESET.moves(g, g.me))]
    assert "Shoot" in labels and "Attack" not in labels
    assert table.act("Heron", attacks.attack).title == "Shoot"
    with pytest.raises(Refusal, match="is 50 ft"):
        table.act("Heron", partial(attacks.attack, target="Viper", weapon="knife"))
    table.act("Owl", partial(attacks.attack, target="Viper"))
    assert "Only one of them is in the chase" in table.waiting(GM)[0].notice.text


def test_only_those_aboard_act_and_a_vehicle_is_fixed_once_under_way(table):
    conflict = flee(table, passengers="Owl")
    with pytest.raises(Refusal, match="for the driver"):
        table.act("Owl", rides.CREW.of(conflict.id).run)
    form = table.act("Heron", rides.CREW.of(conflict.id).run)
    next_round(table)
    with pytest.raises(Refusal, match="under way"):
        table.fill("Heron", form, vehicle="Truck")
    table.press("Owl", "Get out")
    with pytest.raises(Refusal, match="not in that chase"):
        table.press("Owl", "Shoot")
    with pytest.raises(Refusal, match="has changed"):
        table.fill("Heron", form)
    table.fill("Heron", table.act("Heron", rides.CREW.of(conflict.id).run), passengers="Owl")
    table.act("Owl", lambda game: roster.retire(game, game.me, "left"))
    assert table.all(Conflict)[0].sides[1].ride.passengers == []


def test_house_tables_without_the_newer_parts_take_the_shipped_ones():
    older = TABLES.model_dump(exclude={"levels", "words", "chases"})
    assert SpycraftTables.model_validate(older) == TABLES


def test_a_chases_skill_is_nobodys_words_so_erasing_leaves_it():
    table = team("Heron", "Owl", signs=True)
    table.act("Heron", partial(chases.chase, other="Owl", skill="athletics"))
    (chase,) = table.all(Conflict)
    assert chase.skill == "Athletics" and not any(side.ride.vehicle for side in chase.sides)


def test_suggestions_in_a_chase_are_those_who_make_sense(table):
    npc(table, "Adder")
    npc(table, "Mamba", knocked_out=True)
    assert table.act("Heron", aiming.target_names) == ["Adder", "Viper", "Mamba", "Owl"]
    assert table.act("Heron", chases._companions) == ["Owl"]
    assert table.act("Viper", chases._companions) == ["Adder"]
    table.act("Viper", lambda game: chases.chase(game, "Heron", passengers="Adder, Mamba"))
    form = table.act("Heron", rides.SHOOT.of(table.all(Conflict)[0].id).run)
    assert [each.value for each in form.questions[0].options] == ["Their vehicle", "Viper", "Adder"]
