"""The dice and the odds, against values worked from the rulebook."""

from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pydantic import ValidationError

from bot.rules.clandestine.rolls import dice, odds
from bot.rules.clandestine.rolls.dice import ForumDice
from bot.rules.clandestine.tables import ClandestineTables, Enhancer
from bot.rules.kernel.ruleset import shipped_text

TABLES = ClandestineTables.shipped()
SUBDUE = """
     20 30 40 50 60 70 80 90 100
    1 6  7  8  9 10 11 12 13 14
    2 7  8  9 10 11 12 13 14 15
    3 8  9 11 12 13 15 16 18 19
    4 10 12 14 16 18 20 22 24 27
    5 13 15 17 19 22 25 28 33 36
"""
COLUMNS, *ROWS = (list(map(int, line.split())) for line in SUBDUE.strip().splitlines())
CELLS = [(n, low, hits) for n, *row in ROWS for low, hits in zip(COLUMNS, row, strict=True)]


def chart(face):
    return 0 if face < 15 else (face - 10) // 5 if face < 90 else face - 74


def test_all_45_cells_of_the_subdue_table_for_every_size_of_die():
    assert len(CELLS) == 45
    for number, low, hits in CELLS:
        for sides, kind in product(range(low, min(low + 10, 101)), ("aa", "ka")):
            assert dice.hits_needed(TABLES, kind, ForumDice(number, sides)) == hits


def test_hits_of_every_face():
    assert [dice.hits(TABLES, [f]) for f in (14, 15, 20, 89, 90, 100)] == [0, 1, 2, 15, 16, 26]
    assert all(dice.hits(TABLES, [face]) == chart(face) for face in range(1, 101))


def test_2d20_reaches_one_two_and_three_hits():
    found = [odds.standard_chance(TABLES, hits) for hits in (1, 2, 3)]
    assert found == [Fraction(51, 100), Fraction(16, 100), Fraction(275, 10000)]


@pytest.mark.parametrize(("dodge", "works"), [((37, 52), True), ((51, 51), False)])
def test_a_dodge_needs_two_above_the_highest_die(dodge, works):
    assert dice.is_dodged(TABLES, (50, 45), dodge) is works


def test_enhancers_add_only_to_a_hit_and_never_heal():
    assert dice.damage(0, Enhancer(hits=2)) == 0
    assert dice.damage(5, Enhancer(hits=2), Enhancer(blocks=3)) == 4
    assert dice.damage(2, theirs=Enhancer(blocks=3)) == 0
    assert ForumDice(2, 98).enhanced(Enhancer(sides=5)) == (2, 100)


def test_the_odds_agree_with_counting_every_pair_of_hands():
    pairs = list(product(product(range(1, 31), repeat=2), product(range(1, 21), repeat=2)))
    dodged = [max(d) - max(s) >= 2 for s, d in pairs]
    fatal = [chart(s[0]) + chart(s[1]) >= 6 for s, _ in pairs]
    found = odds.chances(odds.House.of(None, "aa"), "aa", 30, ForumDice(1, 20))
    assert found.overcome == Fraction(sum(fatal), len(pairs))
    assert found.dodged == Fraction(sum(dodged), len(pairs))
    both = sum(f and not d for f, d in zip(fatal, dodged, strict=True))
    assert found.overcome_despite_dodge == Fraction(both, len(pairs))


@given(st.integers(1, 5), st.integers(20, 100), st.sampled_from(["{}d{}", " {} D {} ", "{}d{}."]))
def test_forum_dice_as_people_type_them(number, sides, spelling):
    assert ForumDice.parse(spelling.format(number, sides)) == (number, sides)


@pytest.mark.parametrize("typed", ["", "d50", "0d50", "6d50", "2d19", "2d101", "2d50+1"])
def test_other_dice_are_not_forum_dice(typed):
    assert ForumDice.parse(typed) is None


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("15, 20, 25", "20, 15, 25"),
        ("[6, 7, 8, 9,", "[7, 8, 9,"),
        ('"Keen blade"', '"3 ddc"'),
        ("sequestor_rounds = 12", "sequestor_rounds = 0"),
    ],
)
def test_a_broken_data_file_is_refused(old, new):
    with pytest.raises(ValidationError):
        ClandestineTables.read(shipped_text("clandestine.toml").replace(old, new))


def test_a_kill_table_changes_only_killing():
    house = ClandestineTables.read(f"kill = {[[99] * 9] * 5}\n" + shipped_text("clandestine.toml"))
    assert [dice.hits_needed(house, kind, ForumDice(2, 90)) for kind in ("aa", "ka")] == [99, 14]


async def test_odds_need_no_campaign(stage):
    stage.games = "clandestine"
    await stage.restart()
    stranger = stage.person("stranger")
    answer = await stranger.do("aa odds", sides=90, target="2D90")
    assert "A strike kills: **51.0%** (it needs 14 hits)" in answer
    assert "noticed: **51.0%**" in answer
    assert "noticed: **2.8%**" in await stranger.do("ka odds", sides=90, target="2d90")
    assert "1d20 to 5d100" in await stranger.do("aa odds", sides=90, target="9d9")


async def test_odds_follow_the_campaign(cast):
    await cast.gm.do("campaign settings", setting="perception_hits", value="2")
    answer = await cast.heron.do("aa odds", sides=50, target="kestrel")
    # 14 hits on 2d50: 8+8, 8+7, 8+6 and 7+7 give 1 + 10 + 10 + 25 of 2,500 hands.
    assert "kills: **1.8%**" in answer
    assert "noticed: **16.0%**" in answer
    blocked = await cast.heron.do("aa odds", sides=50, target="2d90", target_enhancer="3ddc")
    assert "kills: **0.0%**" in blocked


async def test_all_45_cells_of_the_subdue_table_through_discord(stage):
    stage.games = "clandestine"
    await stage.restart()
    stranger = stage.person("stranger")
    for number, sides, hits in CELLS:
        answer = await stranger.do("ka odds", sides=20, target=f"{number}d{sides}")
        assert f"(it needs {hits} hits)" in answer
