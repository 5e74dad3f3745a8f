from itertools import combinations

import pytest

from bot.pictures import canvas, ties
from bot.pictures.canvas import Rect
from bot.rules.kernel.ruleset import Tie
from tests.danger.playing import edit, mission
from tests.stored import downloads


class Watched(canvas.Canvas):
    """Remembers what is drawn on it."""

    def __init__(self, height):
        super().__init__(height)
        self.texts, self.beside, self.arrows = [], [], []

    def write(self, text, at, lean=0):
        super().write(text, at, lean)
        if lean:
            self.beside.append(text.words)
        else:
            self.texts.append((text.words, Rect.around(at, self.measure(text))))

    def line(self, points, colour, width=1):
        super().line(points, colour, width)
        self.arrows += [points] if len(points) > 2 else []

    @property
    def words(self):
        return [" ".join(words.split()) for words, _ in self.texts]

    @property
    def overlaps(self):
        return [
            (a, b) for (a, one), (b, other) in combinations(self.texts, 2) if one.overlap(other)
        ]

    @property
    def closest_arrows(self):
        """In pixels."""
        return min(abs(p - q) for a, b in combinations(self.arrows, 2) for p in a for q in b)


@pytest.fixture
def drawn(monkeypatch):
    seen = []
    monkeypatch.setattr(ties, "Canvas", lambda height: seen.append(Watched(height)) or seen[-1])

    def draw(names, arrows):
        assert ties.draw(names, arrows).data.startswith(b"\x89PNG")
        return seen[-1]

    return draw


def test_parallel_and_opposite_arrows_keep_apart(drawn):
    arrows = [
        Tie("A", "B", "tap", "one"),
        Tie("B", "A", "tap", "two"),
        Tie("A", "B", "cross", "$3$"),
    ]
    picture = drawn(["A"], arrows)
    assert set(picture.words) == {"A", "B", "one", "two", "$3$"}
    assert picture.overlaps == []
    assert picture.closest_arrows > 15
    assert picture.beside == ["cross", "tap"]


def test_one_kind_needs_no_legend(drawn):
    assert drawn([], [Tie("A", "A", "tap"), Tie("A", "B", "tap")]).beside == []


def test_a_crowd_becomes_a_grid_that_owns_up_to_what_it_leaves_out(drawn):
    picture = drawn([], [Tie(f"Agent {n}", "Mother", "mail") for n in range(500)])
    assert len(picture.beside) == 24
    assert picture.words == ["From the row to the column; 476 more not shown"]


def test_nothing_to_draw_says_so(drawn):
    assert drawn([], []).words == ["No ties yet"]


def test_latin_greek_and_cyrillic_names_are_drawn_as_they_are(drawn):
    names = ["Łukasz Đặng", "Ζωή", "Їжак Ёж", "Chloe\u0301"]
    assert sorted(drawn(names, []).words) == sorted([*names[:3], "Chloé"])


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
    picture = drawn([], [Tie(one, other, "Bond", text) for one, other, text in bonds[:number]])
    assert len(picture.words) > number
    assert picture.closest_arrows > 10
    assert picture.overlaps == []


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
    picture = drawn([], AWKWARD)
    shown = set(picture.words)
    assert shown >= {"[1]", "[2]", "[3] murdered my whole… (5)", "[5] lover (2)", "protégé (6)"}
    assert ties.key_to(AWKWARD)[:3] == ["[1] 影の狐", "[2] 🦊", f"[3] {LONG} (5)"]
    assert picture.overlaps == []
    assert all(0 < box.left < box.right < canvas.WIDTH for _, box in picture.texts)
    assert picture.closest_arrows > 10


def test_a_grid_keys_only_the_names_that_it_shows():
    crowd = [Tie(f"狐{n}", "[1]", "mail", "影") for n in range(500)]
    key = ties.key_to(crowd)
    assert len(key) == 25 and key[-1] == "[25] [1]"


async def test_the_key_comes_with_the_bonds_the_desk_and_the_debrief(stage):
    (heron,) = await mission(stage, "Heron")
    await edit(stage, "Heron", bonds='[{"target": "影の狐", "type": "rival", "points": 2}]')
    await stage.gm.do("gm desk")
    for answer in (await heron.do("danger bonds", picture=True), await stage.gm.press("Ties")):
        assert "Key to the picture: \\[1\\] 影の狐" in answer
    await stage.gm.do("campaign end")
    await stage.gm.press("Confirm")
    await stage.gm.do("campaign debrief")
    ((_, page),) = await downloads(stage.gm)
    assert "[1] 影の狐</figcaption>" in page.decode()
