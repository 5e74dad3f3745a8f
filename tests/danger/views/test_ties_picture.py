from itertools import combinations

import pytest

from bot.pictures import canvas, ties
from bot.rules.kernel.ruleset import Tie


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
    curves = [[complex(*xy) for xy in line.get_xydata()] for line in axes.lines[:3]]
    for one, other in combinations(curves, 2):
        assert min(abs(p - q) for p in one for q in other) > 15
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
    for one, other in combinations(texts(axes), 2):
        assert not one.get_window_extent().overlaps(other.get_window_extent())
