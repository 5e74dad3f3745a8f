"""Range between two people, with a map and without, and what moving costs."""

import pytest

from bot.rules.features.fights import order
from bot.rules.features.maps import editing
from bot.rules.kernel.campaign import GM
from bot.rules.kernel.errors import Refusal
from bot.rules.topsecret.combat import fight, ranges, stance, turns
from tests.topsecret.table import Table

OPEN = " ".join(["." * 30] * 3)


def on_a_map(layout, guard="D1", table=None):
    table = table or Table()
    table.make("Guard")
    table.lay(layout, Heron="A1", Guard=guard, Kestrel="A3")
    table.start()
    return table


def test_closing_in_on_a_far_opponent_gives_close_range(table):
    table.make("Guard")
    table.start(far=True)
    table.do("Heron", "Close in")
    assert "Heron wins" in table.attack("Heron", "Guard", 3, 5, 2, 2, weapon="Unarmed")
    assert table.points("Heron") == 5
    assert table.range("Kestrel", "Guard").is_far and table.range("Kestrel", "Heron").is_far


def test_a_second_tap_on_close_in_or_pull_back_costs_nothing(table):
    table.make("Guard")
    table.start()
    with pytest.raises(Refusal, match="already so"):
        table.do("Heron", "Close in")
    table.do("Heron", "Pull back")
    with pytest.raises(Refusal, match="already so"):
        table.do("Heron", "Pull back")
    table.gm(fight.position, "Kestrel", None, "far")
    table.do("Heron", "Close in")
    assert [each.key for each in table.do("Heron", "Close in").questions] == ["target"]
    assert table.points("Heron") == 6 and not table.range("Heron", "Guard").is_far


def test_the_mover_chooses_among_far_opponents_and_either_can_pull_back(table):
    table.make("Guard", 2)
    table.start(far=True)
    table.fill("Heron", table.do("Heron", "Close in"), target="Guard 2")
    assert [table.range("Heron", each).is_far for each in ("Guard", "Guard 2")] == [True, False]
    assert "far, with Guard 2" in table.public()[-1].text
    table.end_turn("Heron", "Kestrel")
    table.do("Guard 2", "Pull back")
    assert table.range("Heron", "Guard 2").is_far


@pytest.mark.parametrize(
    ("at", "is_far", "in_reach"),
    [("B2", False, True), ("C1", False, False), ("G3", False, False), ("H1", True, False)],
)
def test_far_is_over_six_squares_and_a_blow_needs_a_neighbour(at, is_far, in_reach):
    found = on_a_map(OPEN, at).range("Heron", "Guard")
    assert (found.is_far, found.in_reach) == (is_far, in_reach)


def test_the_map_gives_a_shot_its_impairment_and_its_cover():
    table = on_a_map(".......x. ......... .........", "I1")
    shown = table.attack("Heron", "Guard", 9, 3, 4, 4, 2, 3, 6, aim=True)
    assert "Impaired (far range)" in shown and "**Miss**, 11 against 11" in shown
    assert "Cover d6: **6**" in "".join(each.text for each in table.seen_by(GM))


def test_the_gm_overrules_a_wall_cover_and_range_until_they_move():
    table = on_a_map("..#..... ..#..... ........", "H1")
    with pytest.raises(Refusal, match="no line of fire"):
        table.attack("Heron", "Guard", cover="none", range="close")
    table.gm(fight.position, "Guard", "light cover", "close")
    assert "9 against 10" in table.attack("Heron", "Guard", 3, 3, 3, 3, 3, 4)
    table.end_turn("Heron", "Kestrel")
    table.move(GM, "H2")
    found = table.range("Heron", "Guard")
    assert (found.is_far, found.is_clear) == (True, False)
    table.set("Heron", fortune=0)
    assert "6 against 8" in table.attack(GM, "Heron", 2, 2, 2, 4, 4, cover="none", range="close")


@pytest.mark.parametrize(
    ("walks", "cost", "runs"),
    [
        ("C2", 1, False),
        ("B2 C2", 1, False),
        ("D2", 2, True),
        ("F2", 2, True),
        ("G2", 3, True),
        ("K2", 4, True),
        ("C2 E2", 2, False),
        ("Z2", 10, True),
    ],
)
def test_a_move_buys_two_squares_for_one_point_and_a_run_five_for_two(walks, cost, runs):
    table = on_a_map(OPEN, "AD3")
    for square in walks.split():
        table.move("Heron", square)
    assert table.points("Heron") == 10 - cost
    assert table.get(stance.Stance, table.agent("Heron").id).gait == (
        "running" if runs else "moving"
    )
    assert table.acting == (["Kestrel"] if cost == 10 else ["Heron"])


def test_a_walk_beyond_the_points_is_refused_and_the_gms_placing_is_free():
    table = on_a_map(OPEN, "AD3")
    with pytest.raises(Refusal, match="can go 25"):
        table.move("Heron", "AA2")
    table.gm(editing.place, "Heron", "AA2")
    assert table.points("Heron") == 10
    table.do("Heron", "Close in", "Guard")
    assert table.range("Heron", "Guard").in_reach


def probes(table):
    """All that Heron is offered, or is told on trying."""
    form = table.act("Heron", turns.ATTACK_FORM.run)
    found = [form, list(table.act("Heron", stance.opponents))]
    for target in ("Assassin", "Unknown 1"):
        for weapon in ("Unarmed", None):
            try:
                found.append(table.attack("Heron", target, weapon=weapon))
            except Refusal as refusal:
                found.append(str(refusal))
    return found


def with_a_sniper(at):
    table = Table()
    table.make("Guard")
    table.make("Assassin", hidden=True)
    table.lay("...#..... ...#..... .........", Heron="A1", Guard="C1", Kestrel="A3", Assassin=at)
    table.start("Heron, Kestrel, Guard, Assassin")
    return table


def test_someone_who_lies_in_wait_leaves_no_trace():
    without = on_a_map("...#..... ...#..... .........", "C1")
    assert probes(with_a_sniper("B1")) == probes(without)


def test_an_unseen_fighter_cannot_be_felt_out():
    seen = []
    for at in ("B1", "I1"):
        table = with_a_sniper(at)
        table.gm(order.act_now)
        table.end_turn("Assassin")
        seen.append(probes(table))
    assert seen[0] == seen[1]
    assert "Impaired (far range)" in seen[0][-1]


def test_an_unseen_fighter_next_to_an_npc_in_view_is_far_from_them_but_can_reach_them():
    table = with_a_sniper("B1")

    def between(*names):
        return table.act(GM, lambda game: ranges.between(game, *map(game.find_agent, names)))

    assert between("Guard", "Assassin").is_far
    assert between("Assassin", "Guard").in_reach


def test_the_tracker_does_not_say_how_an_unseen_fighter_moves():
    table = with_a_sniper("B1")
    table.gm(order.act_now)
    table.move("Assassin", "I3")
    assert any("running" in card.text for card in table.seen_by(GM))
    assert "**Unknown 1** · unhurt\n" in table.cards("channel")[-1].text


@pytest.mark.parametrize("death", [{"hp": 0}, {"alive": "no"}])
def test_the_table_hears_nothing_when_the_gm_kills_someone_who_lies_in_wait(death):
    table = with_a_sniper("B1")
    before = table.public()
    table.set("Assassin", **death)
    assert table.agent("Assassin").status == "dead" and table.public() == before


def test_the_gms_work_on_someone_who_lies_in_wait_edits_nothing_at_the_table():
    table = with_a_sniper("B1")
    before = len(table.public())
    table.set("Assassin", hp=3)
    table.effect("Assassin", "Body armor")
    table.gm(fight.position, "Assassin", "cover", "far")
    table.gm(fight.remove, "Assassin")
    assert len(table.public()) == before
