"""Notation that people bring from Avrae and Dice Maiden. The values are worked from their docs."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from bot.rules.dice import odds, table
from bot.rules.dice.notation import parse
from bot.rules.dice.rolling import roll_all
from bot.rules.kernel.errors import Refusal


def totals(text, *faces):
    left = list(faces)
    found = [r.total for each in parse(text).rolls for r in roll_all(each, lambda _: left.pop(0))]
    assert not left
    return found


@pytest.mark.parametrize(
    ("text", "faces", "expected"),
    [
        ("1d8 fire + 1d6", (5, 2), [7]),
        ("1d8 fire+1d6 cold -1", (5, 2), [6]),
        ("1d20+5 stealth +2", (10,), [17]),
        ("1d20 stealth - 2", (10,), [8]),
        ("8d6*0.5", (1, 2, 3, 4, 5, 6, 1, 1), [11]),
        ("(3d6,)", (1, 2, 3), [6]),
        ("5d10 t8", (8, 7, 10, 1, 9), [3]),
        ("5d10 t8 f1", (8, 7, 10, 1, 9), [2]),
        ("5d10t8ds10", (8, 7, 10, 1, 9), [4]),
        ("3d10 tl3 ds1", (1, 3, 4), [3]),
        ("2d10 t8 + 1", (8, 2), [2]),
        ("2d10 ie10 t8", (10, 2, 9), [2]),
        ("4d6d1", (5, 1, 6, 3), [14]),
        ("4d6 D1", (5, 1, 6, 3), [14]),
        ("5d6 km3", (5, 1, 6, 3, 2), [10]),
        ("2 2d6", (1, 2, 3, 4), [3, 7]),
        ("2 d6", (1, 2), [3]),
        ("1d20+5;1d8+3", (10, 4), [15, 7]),
        ("1d20 attack; 1d8 damage", (10, 4), [10, 4]),
        ("3d6 ie6", (6, 2, 3, 6, 1), [18]),
        ("2d6 ie5", (5, 2, 6, 1), [14]),
        ("1d6 ie", (6, 2), [8]),
        ("4d6 ir2", (1, 2, 3, 4, 2, 5, 6), [18]),
        ("1d6 irg5", (5, 6, 4), [4]),
        ("1d6 rg5", (5, 6), [6]),
        ("2d6 d1 ie6", (6, 1, 4), [10]),
        ("4d6k3", (3, 3, 6, 1), [6]),
        ("6d10>=7", (1, 1, 1, 1, 1, 2), [1]),
        ("2d6x6", (6, 1), [42]),
    ],
)
def test_known_rolls(text, faces, expected):
    assert totals(text, *faces) == expected


@pytest.mark.parametrize(
    ("text", "dice", "label"),
    [
        ("1d20+5 2nd attack", "1d20+5", "2nd attack"),
        ("2d8+1 (1st volley)", "2d8+1", "1st volley"),
        ("2d8+1 (2 guards)", "2d8+1", "2 guards"),
        ("1d20+5 (stealth)", "1d20+5", "stealth"),
        ("(Attack) 1d20+5", "1d20+5", "Attack"),
        ("1d20 I rolled a d20", "1d20", "I rolled a d20"),
        ("1d20 fire the AK-47", "1d20", "fire the AK-47"),
        ("1d20 sneak - 2 guards", "1d20", "sneak - 2 guards"),
        ("1d20 # fire + 1d6; 1d8", "1d20", "fire + 1d6; 1d8"),
        ("1d20 iron will", "1d20", "iron will"),
        ("1d20 to hit; then run", "1d20", "to hit; then run"),
        ("1d20 🔥", "1d20", "🔥"),
    ],
)
def test_labels(text, dice, label):
    assert (parse(text).text, parse(text).label, parse(text).more) == (dice, label, ())


@pytest.mark.parametrize(
    ("text", "other_spelling"),
    [
        ("4d6k3", "`kh3`"),
        ("3d6!k2", "`kh2`"),
        ("3d6!!kh2", "a die of its own"),
        ("4d6 e5", "`ie5`"),
        ("6d10>=7", "`6d10 t7`"),
        ("4d6x6", "`e6`"),
        ("4d6 r2", "`ro<=2`"),
        ("2d6 ! Fire", "`#`"),
        ("1d20 sneak - 2 guards", "not rolled"),
        ("1d20 I rolled a d20", "not rolled"),
        ("4d6 adv1", "not rolled"),
    ],
)
def test_what_may_have_been_meant_otherwise_is_said_once(text, other_spelling):
    (note,) = parse(text).notes
    assert other_spelling in note
    assert note in table.show_roll(text, None, lambda sides: 3).text
    assert note in table.show_odds(text, None).work().text


@pytest.mark.parametrize("text", ["4d6kh3", "1d20>=7", "3d6>=11", "1d6 x 3", "1d20 AK-47", "3d6!"])
def test_plain_notation_gets_no_note(text):
    assert parse(text).notes == ()


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("1d20 d4", "drop every die"),
        ("5d10 f1", "needs a target"),
        ("5d10 t8 t9", "one target"),
        ("5d10+2 t8", "stuck at"),
        ("1d6 ie1", "for ever"),
        ("1d6 ir6", "for ever"),
        (";".join(["d6"] * 11), "10 rolls"),
        ("600d6; 600d6", "1,000 dice"),
    ],
)
def test_refusals(text, reason):
    with pytest.raises(Refusal, match=reason):
        parse(text)


@pytest.mark.parametrize(
    "text", ["3d6 t5", "3d6 t5 f1", "3d6 t4 ds6", "3d6 d1 t4", "3d6d1", "3d6 km1", "3d6*0.5"]
)
def test_odds_agree_with_every_way_that_the_dice_can_fall(text):
    counted = Counter(totals(text, *faces)[0] for faces in product(range(1, 7), repeat=3))
    die = odds.distribution(parse(text).tree)
    exact = {total: Fraction(number, die.denominator()) for total, number in die.items()}
    assert exact == {total: Fraction(number, 216) for total, number in counted.items()}


def test_odds_of_a_success_pool_and_of_several_rolls():
    assert "**83.2%**" in table.show_odds("5d10 t8", 1).work().text  # 1 − 0.7⁵
    both = table.show_odds("1d20+5; 1d8+3", 10).work().text
    assert "**80.0%**" in both and "**25.0%**" in both
