"""What people type is read rightly or refused."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.engine import pages
from bot.rules.features.grid import layouts
from bot.rules.features.people import roster
from bot.rules.kernel.authors import signed, unsigned
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.text import quote, shorten


@pytest.mark.parametrize(
    ("typed", "rows"),
    [
        ("#####\n#.|.#", ["#####", "#.#.#"]),
        ("##### #.|.#", ["#####", "#.#.#"]),
        ("###|#.#|###", ["###", "#.#", "###"]),
        ("#,#,#\n#,.,#", ["###", "#.#"]),
        ("|#|#|#|\n|#|.|#|", ["###", "#.#"]),
    ],
)
def test_a_bar_in_a_map_is_a_wall_unless_it_parts_all(typed, rows):
    assert layouts.read(typed) == rows


@pytest.mark.parametrize("sign", "/;,")
def test_no_sign_of_a_map_is_dropped(sign):
    with pytest.raises(Refusal, match="Row 2 has"):
        layouts.read(f"####\n#.{sign}.#")


@pytest.mark.parametrize("name", ["ジョン・スミス", "علی\u200cرضا"])
def test_japanese_and_persian_codenames(name):
    assert roster.checked_codename(name) == name


def test_a_joiner_cannot_hide_in_a_latin_codename():
    with pytest.raises(Refusal):
        roster.checked_codename("He\u200cron")


def uncovered(piece, bars):
    return "".join(unsigned(piece).split(bars)[::2])


@given(
    st.sampled_from(["||", "```"]),
    st.sampled_from([" ", "\n", ""]),
    st.integers(0, 99),
    st.integers(9, 60),
)
def test_a_spoiler_or_code_block_is_closed_and_opened_again(bars, gap, before, length):
    text = quote(signed(f"{'a' * before} {bars}{gap.join(['secret'] * length)}{bars} after", 7))
    pieces = pages.split(text, 100)
    for piece in pieces:
        assert len(unsigned(piece)) <= 100 and unsigned(piece).count(bars) % 2 == 0
        assert not set("sc") & set(uncovered(piece, bars))
        assert all(line.startswith(">") for line in unsigned(piece).splitlines())
    assert sum(piece.count("c") for piece in pieces) == length


def test_an_excerpt_keeps_its_spoiler_covered():
    assert shorten("It was ||the butler, in the pantry||", 20) == "It was ||the butl…||"


async def test_a_signed_number_for_a_figure_that_can_be_negative_asks_which(stage):
    await stage.campaign("spycraft", "Heron")
    gm = stage.gm
    await gm.do("gm set", agent="Heron", field="wounds", value="10")
    assert "-3 or 7" in await gm.do("gm set", agent="Heron", field="wounds", value="-3")
    assert "10 → 7" in await gm.press("Subtract 3")
    await gm.do("gm set", agent="Heron", field="wounds", value="-3")
    assert "7 → -3" in await gm.press("Set it to -3")
