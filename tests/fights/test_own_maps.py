"""A GM's own maps: Universal VTT files, and pictures with a printed grid."""

import json
from base64 import b64encode
from io import BytesIO
from random import Random

import pytest
from PIL import Image

from bot.pictures import backdrops, maps
from bot.rules.features.fights import fight
from bot.rules.features.grid import routes, sight, uvtt
from bot.rules.features.grid.board import Plan
from bot.rules.features.grid.squares import read
from bot.rules.features.tactics import senses
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.game import Cause
from bot.rules.kernel.notices import File


def chequered(columns, rows, side, margin=(0, 0, 0, 0)):
    """Black and white squares, in a red margin."""
    left, top, right, bottom = margin
    image = Image.new("RGB", (left + columns * side + right, top + rows * side + bottom), "red")
    for column in range(columns):
        for row in range(rows):
            x, y = left + column * side, top + row * side
            image.paste("white" if (column + row) % 2 else "black", (x, y, x + side, y + side))
    image.save(data := BytesIO(), "PNG")
    return data.getvalue()


def is_lined_up(backdrop):
    """Whether each of our squares is one printed square, right into its corners."""
    image = Image.open(BytesIO(backdrop.picture.data))
    return all(
        abs(shade - 255 * ((column + row) % 2)) < 30
        for column, row in backdrop.grid
        for inset in (1, maps.SIDE - 2)
        for shade in image.getpixel((column * maps.SIDE + inset, row * maps.SIDE + inset))
    )


def office(origin=(0, 0), **changes):
    """Six by four. Row 1 is a corridor, with a door at C into a room that a wall halves."""

    def line(*points):
        return [{"x": x + origin[0], "y": y + origin[1]} for x, y in points]

    export = {
        "format": 0.3,
        "resolution": {
            "map_origin": line((0, 0))[0],
            "map_size": {"x": 6, "y": 4},
            "pixels_per_grid": 20,
        },
        "line_of_sight": [line((0, 1), (2, 1)), line((3, 1), (6, 1)), line((4, 1), (4, 3))],
        "objects_line_of_sight": [],
        "portals": [{"bounds": line((2, 1), (3, 1)), "closed": True, "rotation": 0}],
        "lights": [],
        "image": b64encode(chequered(6, 4, 20)).decode(),
    }
    return json.dumps(export | changes).encode()


def loaded(data):
    return uvtt.read(File.of("office.dd2vtt", data)).grid


def points(*pairs):
    return [{"x": x, "y": y} for x, y in pairs]


@pytest.mark.parametrize("origin", [(0, 0), (12, -3)])
def test_walls_stand_between_squares_and_take_no_floor(origin):
    grid = loaded(office(origin))
    assert grid.rows == ["......", "..+...", "......", "......"]
    costs = routes.survey(grid, read("A1")).costs
    # Along the corridor; through the door, at 2; then round the wall's end, cutting no corner.
    assert [costs[read(each)] for each in ("F1", "C2", "D4", "E4", "E2")] == [5, 4, 6, 7, 9]


def test_a_thin_wall_stops_fire_both_ways():
    grid = loaded(office())
    lines = {"A1 F1": True, "D2 E2": False, "C1 C3": False, "B1 A2": False, "D4 F4": True}
    lines |= {"D3 E4": True, "D2 E3": False}
    for ends, is_clear in lines.items():
        one, other = map(read, ends.split())
        assert sight.look(grid, one, other).is_clear == is_clear, ends
        assert sight.look(grid, other, one).is_clear == is_clear, ends


@pytest.mark.parametrize("seed", range(20))
def test_nothing_leaves_a_closed_room_of_any_shape(seed):
    random = Random(seed)
    # Corners on half squares, so that walls run through middles and corners too.
    ranges = [((2, 6), (2, 6)), ((14, 18), (2, 6)), ((14, 18), (14, 18)), ((2, 6), (14, 18))]
    corners = [(random.randint(*x) / 2, random.randint(*y) / 2) for x, y in ranges]
    size = {"map_size": {"x": 10, "y": 10}}
    grid = loaded(office(resolution=size, portals=[], line_of_sight=[points(*corners, corners[0])]))
    inside = routes.survey(grid, read("E5")).costs
    assert read("A1") not in inside and len(inside) >= 16
    assert not any(sight.look(grid, read("E5"), e).is_clear for e in grid if e not in inside)
    assert routes.room_around(grid, read("E5"), set(grid)) == set(inside)


def test_a_pillar_is_solid_and_a_narrow_or_open_door_still_lets_through():
    wall = [points((0, 1), (2.6, 1)), points((2.9, 1), (6, 1))]
    pillar = [points((1.2, 2.2), (1.8, 2.2), (1.8, 2.8), (1.2, 2.8), (1.2, 2.2))]
    door = [{"bounds": points((2.6, 1), (2.9, 1)), "closed": False}]
    grid = loaded(office(line_of_sight=wall, objects_line_of_sight=pillar, portals=door))
    assert grid.rows == ["......", ".._...", ".#....", "......"]
    assert sight.look(grid, read("C1"), read("C4")).is_clear


def test_walls_inside_unrevealed_ground_are_not_known():
    seen = []
    for data in (office(), office(line_of_sight=json.loads(office())["line_of_sight"][:2])):
        plan = Plan(name="Office", layout=list(loaded(data).rows), unrevealed="A2-F4")
        plan.set_walls(loaded(data).walls)
        assert Plan.model_validate_json(plan.model_dump_json()).grid == loaded(data)
        seen.append(plan.known)
    assert seen[0] == seen[1] and len(seen[0].walls) == 5


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (office()[:200], "cannot read that as a Universal VTT map"),
        (b"{}", "resolution"),
        (b"[" * 5000, "cannot read that as a Universal VTT map"),
        (office(resolution={"map_size": {"x": 48, "y": 27}}), "48 by 27 squares"),
        (office(line_of_sight=[points((0, 0), (float("nan"), 1))]), "sight.0.1.x"),
        (office(line_of_sight=[points(*[(0, 0)] * 50_001)]), "50,000 points"),
        (office(image="abcde"), "damaged"),
        (office(image="abcd"), "cannot read that as a picture"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_a_bad_file_is_refused_with_its_cause(data, cause):
    with pytest.raises(Refusal, match=cause):
        backdrops.of(File.of("office.uvtt", data), backdrops.Fit())


@pytest.mark.parametrize("name", ["office.dd2vtt", "Office.UVTT", "office.df2vtt"])
def test_its_picture_lies_square_on_square(name):
    assert is_lined_up(backdrops.of(File.of(name, b"\xef\xbb\xbf" + office()), backdrops.Fit()))


@pytest.mark.parametrize(
    ("margin", "fit"),
    [
        ((48, 48, 48, 48), {"margin": "48", "columns": 10}),
        ((48, 48, 48, 48), {"margin": "48 px", "square": 50}),
        ((30, 12, 41, 3), {"margin": "30, 12", "square": 50}),
        ((30, 12, 140, 90), {"margin": "30 12 140 90", "columns": 10}),
        ((30, 12, 30, 12), {"margin": "30x12", "rows": ["." * 10] * 6}),
    ],
)
def test_a_printed_grid_is_lined_up(margin, fit):
    upload = File.of("map.png", chequered(10, 6, 50, margin))
    assert not is_lined_up(backdrops.of(upload, backdrops.Fit(columns=10)))
    backdrop = backdrops.of(upload, backdrops.Fit(**fit))
    assert backdrop.grid.rows == ["." * 10] * 6 and is_lined_up(backdrop)


@pytest.mark.parametrize(
    ("fit", "cause"),
    [
        ({"margin": "1 2 3"}, "one number for all sides"),
        ({"margin": "-4"}, "one number for all sides"),
        ({"margin": "150"}, "leaves nothing of a picture of 500 by 300"),
        ({"square": 5}, "100 by 60 squares"),
    ],
)
def test_a_fit_that_cannot_be_is_refused(fit, cause):
    with pytest.raises(Refusal, match=cause):
        backdrops.of(File.of("map.png", chequered(10, 6, 50)), backdrops.Fit(**fit))


async def test_a_gm_loads_a_file_and_players_walk_by_its_walls(stage):
    (heron,) = await stage.campaign("topsecret", "Heron")
    gm, upload = stage.gm, ("office.dd2vtt", office())
    assert "brings its own grid" in await gm.do("map new", name="HQ", picture=upload, columns=9)
    answer = await gm.do("map new", name="HQ", picture=upload)
    assert "6 by 4 squares, 7 lengths of wall and 1 door" in answer
    await gm.do("map place", agent="Heron", at="D2")
    assert "to **E2**: 5 squares" in await heron.do("map move", to="E2")
    await heron.do("map show")
    assert "A wall to the east of: D2–D3" in await heron.press("Terrain in words")
    await gm.do("map draw", terrain="floor", area="D2-E2")
    assert "to **D2**: 1 square" in await heron.do("map move", to="D2")

    picture = ("yard.png", chequered(10, 6, 50, (48,) * 4))
    answer = await gm.do("map new", name="Yard", picture=picture, margin="48", square=50.0)
    assert "596 by 396 pixels. I laid 10 by 6 squares on it, each 50 pixels wide" in answer
    assert "Attach one" in await gm.do("map new", name="Yard", layout="..", margin="48")


async def test_an_npc_who_plays_by_itself_neither_sees_nor_walks_through_a_thin_wall(stage):
    (heron,) = await stage.campaign("spycraft", "Heron")
    await heron.do("spycraft agent", name="Soldier")
    sealed = office(line_of_sight=[points((3, 0), (3, 4))], portals=[])
    await stage.gm.do("map new", name="HQ", picture=("office.uvtt", sealed))
    await stage.gm.do("fight add", role="Guard")
    await stage.gm.do("map place", agent="Heron, Guard", at="C2, D2")
    await stage.gm.do("control fight", add="Guard")

    def sensed(game):
        view = senses.Scene(game, fight.current(game), enemies=True).view(game.named("Guard"))
        return view.foes, read("C2") in routes.survey(view.grid, view.at).costs

    (listing,) = stage.bot.directory
    assert await stage.bot.engine.act(listing.id, Cause("Look"), sensed) == ([], False)
    await stage.gm.do("map draw", terrain="floor", area="C2-D2")
    foes, has_a_way = await stage.bot.engine.act(listing.id, Cause("Look"), sensed)
    assert [foe.at for foe in foes] == [read("C2")] and has_a_way
