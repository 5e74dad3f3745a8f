from itertools import combinations

import pytest

from bot.pictures import canvas, ties
from bot.rules.kernel.ruleset import Tie
from tests.danger.playing import edit, mission
from tests.stored import downloads


@pytest.fixture
def drawn(monkeypatch):
    """Draws, and gives the axes that were drawn on."""
    seen = []

    def watched(name, paint, inches):
        return canvas.picture(name, lambda axes: (paint(axes), seen.append(axes)), inches)

    def draw(names, arrows):
        assert ties.draw(names, arrows).data.startswith(b"\x89PNG")
        return seen[-1]

    monkeypatch.setattr(ties, "picture", watched)
    return draw


def texts(axes):
    return [text for text in axes.texts if text.get_text()]


def closest_arrows(axes):
    """In pixels."""
    curves = [[complex(*xy) for xy in line.get_xydata()] for line in axes.lines]
    return min(abs(p - q) for one, other in combinations(curves, 2) for p in one for q in other)


def test_parallel_and_opposite_arrows_keep_apart(drawn):
    arrows = [
        Tie("A", "B", "tap", "one"),
        Tie("B", "A", "tap", "two"),
        Tie("A", "B", "cross", "$3$"),
    ]
    axes = drawn(["A"], arrows)
    assert {text.get_text() for text in texts(axes)} == {"A", "B", "one", "two", "$3$"}
    for one, other in combinations(texts(axes), 2):
        assert not one.get_window_extent().overlaps(other.get_window_extent())
    assert closest_arrows(axes) > 15
    assert [text.get_text() for text in axes.figure.legends[0].texts] == ["cross", "tap"]


def test_one_kind_needs_no_legend(drawn):
    assert not drawn([], [Tie("A", "A", "tap"), Tie("A", "B", "tap")]).figure.legends


def test_a_crowd_becomes_a_grid_that_owns_up_to_what_it_leaves_out(drawn):
    axes = drawn([], [Tie(f"Agent {n}", "Mother", "mail") for n in range(500)])
    assert len(axes.get_yticklabels()) == 24
    assert "476 more not shown" in axes.figure.legends[0].get_title().get_text()


def test_nothing_to_draw_says_so(drawn):
    assert [text.get_text() for text in texts(drawn([], []))] == ["No ties yet"]


@pytest.mark.parametrize("number", [4, 7, 10])
def test_no_label_hides_another_in_an_evenings_bonds(drawn, number):
    bonds = [
        ("Heron", "Kestrel", "rival (4)"),
        ("Kestrel", "Heron", "kidnapped my son (3)"),
        ("Owl", "Dr. Irina Voss", "sister (4)"),
        ("Red Five", "Owl", "ex-wife (2)"),
        ("Heron", "Dr. Irina Voss", "lover (6)"),
        ("Owl", "Mother", "handler (0)"),
        ("Kestrel", "The Baron", "blackmailer (1)"),
        ("Heron", "Q", "owes me a life (5)"),
        ("Red Five", "Number Two", "jailer (3)"),
        ("Owl", "Kestrel", "old flame (2)"),
    ]
    axes = drawn([], [Tie(source, target, "Bond", text) for source, target, text in bonds[:number]])
    assert len(texts(axes)) > number
    assert closest_arrows(axes) > 10
    for one, other in combinations(texts(axes), 2):
        assert not one.get_window_extent().overlaps(other.get_window_extent())


LONG = "murdered my whole family in Vladivostok"
AWKWARD = [
    Tie("Heron", "影の狐", "Bond", f"{LONG} (5)"),
    Tie("影の狐", "Heron", "Bond", "owes me absolutely everything they own (3)"),
    Tie("Heron", "Owl", "Bond", "lover 💘 (2)"),
    Tie("Owl", "Heron", "Bond", f"{LONG} (1)"),
    Tie("Owl", "🦊", "Bond", "protégé (6)"),
    Tie("Owl", "影の狐", "Bond", "rival (4)"),
]


def test_what_cannot_be_drawn_is_numbered_and_keeps_its_points(drawn):
    axes = drawn([], AWKWARD)
    shown = {" ".join(text.get_text().split()) for text in texts(axes)}
    assert shown >= {"[1]", "[2]", "[3] murdered my whole… (5)", "[5] lover (2)", "protégé (6)"}
    assert ties.key_to(AWKWARD)[:3] == ["[1] 影の狐", "[2] 🦊", f"[3] {LONG} (5)"]
    for one, other in combinations(texts(axes), 2):
        assert not one.get_window_extent().overlaps(other.get_window_extent())
    edges = [x for text in texts(axes) for x in text.get_window_extent().intervalx]
    assert 0 < min(edges) < max(edges) < axes.figure.bbox.width
    assert closest_arrows(axes) > 10


def test_a_grid_keys_only_the_names_that_it_shows():
    crowd = [Tie(f"狐{n}", "[1]", "mail", "影") for n in range(500)]
    key = ties.key_to(crowd)
    assert len(key) == 25 and key[-1] == "[25] [1]"


async def test_the_key_comes_with_the_bonds_the_desk_and_the_debrief(stage):
    (heron,) = await mission(stage, "Heron")
    await edit(stage, "Heron", bonds='[{"target": "影の狐", "type": "rival", "points": 2}]')
    for answer in (await heron.do("danger bonds"), await stage.gm.do("gm desk")):
        assert "Key to the picture: \\[1\\] 影の狐" in answer
    await stage.gm.do("campaign end")
    await stage.gm.press("Confirm")
    await stage.gm.do("campaign debrief")
    ((_, page),) = await downloads(stage.gm)
    assert "[1] 影の狐</figcaption>" in page.decode()
