import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.rules.features.fights import encounters
from bot.rules.features.grid import board, layouts, sight, squares
from bot.rules.features.grid.squares import Square
from bot.rules.features.grid.terrain import Cover, Grid
from bot.rules.features.maps import editing, moving
from bot.rules.kernel.campaign import GM
from bot.rules.kernel.errors import Refusal

#       ABCDEFGH
YARD = """
        ...#....
        ...+..x.
        ...#....
        .o.=....
"""


@pytest.mark.parametrize(
    "typed", ["...# ..#.", "…#/..#.", "```\n...#\r\n\n..#.\n```", ". . . #\n. . # .", "...W, ..w."]
)
def test_a_layout_is_read_as_people_type_it(typed):
    assert layouts.read(typed) == ["...#", "..#."]


@pytest.mark.parametrize(
    ("typed", "cause"), [("... ..", "Row 2 has 2 squares"), (".$.", "Row 1"), ("." * 41, "40")]
)
def test_a_bad_layout_is_refused_with_its_cause(typed, cause):
    with pytest.raises(Refusal, match=cause):
        layouts.read(typed)


@pytest.mark.parametrize("typed", ["C4", "c4", " c 4.", "4C", "C-4", "c04"])
def test_a_square_is_read_as_people_type_it(typed):
    assert squares.read(typed) == Square(2, 3)


@pytest.mark.parametrize(
    ("start", "end", "distance", "is_clear", "cover"),
    [
        ("A1", "C3", 2, True, Cover.NONE),
        ("A1", "F1", 5, False, Cover.NONE),
        ("A2", "F2", 5, False, Cover.NONE),
        ("C4", "H4", 5, True, Cover.LIGHT),
        ("E2", "H2", 3, True, Cover.HEAVY),
        ("H2", "E2", 3, True, Cover.NONE),
        ("B1", "B4", 3, True, Cover.LIGHT),
    ],
)
def test_distance_line_of_fire_and_cover(start, end, distance, is_clear, cover):
    found = sight.look(Grid(layouts.read(YARD)), squares.read(start), squares.read(end))
    assert found == sight.Bearing(distance, is_clear, cover)


SQUARES = st.builds(Square, st.integers(0, 5), st.integers(0, 5))


@given(st.sets(SQUARES), SQUARES, SQUARES)
def test_a_line_of_fire_runs_both_ways(walls, one, other):
    grid = Grid(layouts.blank(6, 6)).painted(walls, "#")
    assert sight.look(grid, one, other).is_clear == sight.look(grid, other, one).is_clear


@given(st.sets(SQUARES, min_size=1))
def test_areas_name_just_their_squares(area):
    assert set(Grid(layouts.blank(6, 6)).area(", ".join(squares.as_areas(area)))) == area


def test_a_wall_shields_from_a_blast(table):
    table.lay(YARD, Ann="C1", Ben="E1", Cy="H1")
    caught = table.do(GM, sight.caught, squares.read("F1"), 3)
    assert [(agent.codename, each.squares) for agent, each in caught] == [("Ben", 1), ("Cy", 2)]


def test_a_turns_walk_is_counted_and_a_door_costs_two(table):
    table.lay(YARD, Ann="A2", Ben="H4")
    table.start("Ann", "Ben")
    with pytest.raises(Refusal, match="not Ben's turn"):
        table.move("Ben", "G4")
    assert table.move("Ann", "E2") == "E2"
    with pytest.raises(Refusal, match="takes 2 squares, and Ann can go 1"):
        table.move("Ann", "G4")
    assert table.move("Ann", "towards ben") == "F3"
    with pytest.raises(Refusal, match="no further in this turn"):
        table.move("Ann", "north")


def test_a_group_closes_in_at_one_command_and_nobody_shares_a_square(table):
    table.lay(YARD, Ann="E1")
    table.do(GM, encounters.add, "Guard", 3, None)
    table.do(GM, editing.place, "Guard", "F4-H4")
    table.act(GM, lambda game: encounters.save(game, "Rush"))
    table.load_dice(1, 1, 1, 20)
    table.do(GM, encounters.start, "Rush")
    table.do(GM, editing.place, "Ben, Cy", "off")
    table.do(GM, moving.go, "Ann")
    assert {table.at(f"Guard {number}") for number in (1, 2, 3)} == {"E2", "F1", "F2"}


def test_placing_everyone_leaves_no_gap_for_a_hidden_npc(table):
    table.npc("Bittern", hidden=True)
    table.lay("......")
    table.do(GM, editing.place, "everyone", "A1-D1")
    assert [table.at(name) for name in ("Ann", "Ben", "Cy", "Bittern")] == ["A1", "B1", "C1", "D1"]


def test_a_hidden_npc_shuts_the_door_behind_them(table):
    table.npc("Sniper", hidden=True)
    table.lay("..+..", Sniper="E1")
    assert table.move("Sniper", "B1") == "B1"
    assert table.do(GM, board.needed).plan.layout == ["..+.."]


def test_walking_into_a_hidden_npc_is_for_the_gm_to_rule_on(table):
    table.npc("Sniper", hidden=True)
    table.lay("......", Ann="A1", Sniper="D1")
    assert table.move("Ann", "F1") == "C1"
    assert "Sniper" not in str(table.seen_by("Ann"))
    table.press(GM, "Let them pass")
    assert table.at("Ann") == "F1"
    table.do(GM, editing.place, "Ben", "A1")
    table.move("Ben", "E1")
    table.press(GM, "Reveal")
    assert "**Sniper** is seen at D1" in table.said_in_public()


def test_unrevealed_ground_shows_nothing_until_the_gm_reveals_its_room(table):
    table.npc("Boss")
    table.lay(YARD, Ann="C2", Boss="H1")
    table.do(GM, editing.hide, "E1-H4")
    seen = table.view("Ann")
    assert seen.view.grid.rows[1] == "...+????"
    assert "Boss" not in repr((seen, seen.view, table.act("Ann", moving.suggestions)))
    assert table.move("Ann", "G2") == "D2"
    table.press(GM, "Reveal")
    assert table.view("Ann").view.grid.rows[1] == "..._..x."
    assert "**Boss** at H1" in table.view("Ann").text
