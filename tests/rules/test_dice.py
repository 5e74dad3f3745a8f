from collections import Counter
from fractions import Fraction

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from bot.rules.dice import effort, odds
from bot.rules.dice.notation import parse
from bot.rules.dice.rolling import roll_all
from bot.rules.kernel.chance import fair_draw
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.text import percent


def totals(text, *faces):
    left = list(faces)
    results = roll_all(parse(text), lambda sides: left.pop(0))
    assert not left
    return [result.total for result in results]


@pytest.mark.parametrize(
    ("text", "faces", "expected"),
    [
        ("2d6+3*2-1", (4, 5), [14]),
        ("(1d4+1)*-2", (3,), [-8]),
        ("7/2+1d4/2", (1,), [4]),
        ("-7/2", (), [-3]),
        ("7//2+7%4", (), [6]),
        ("d%", (42,), [42]),
        ("4dF", (1, 2, 3, 3), [1]),
        ("4d6kh3", (5, 1, 6, 3), [14]),
        ("4d6dl1", (5, 1, 6, 3), [14]),
        ("4d6ph2", (5, 1, 6, 3), [4]),
        ("4d6kh1kl1", (5, 1, 6, 3), [7]),
        ("4d6k>3", (5, 1, 6, 3), [11]),
        ("2d6!", (6, 2, 6, 1), [15]),
        ("1d6e>4", (5, 6, 4), [15]),
        ("2d6e6kh2", (6, 2, 5), [11]),
        ("1d6ra6", (6, 6), [12]),
        ("1d6rr<3", (1, 2, 5), [5]),
        ("1d6ro1", (1, 1), [1]),
        ("3d6mi2ma5", (1, 3, 6), [10]),
        ("(1d4, 1d8+1)kh1", (4, 2), [4]),
        ("1d20+2>=12", (10,), [1]),
        ("1d20+5 adv", (3, 17), [22]),
        ("d20 Disadvantage", (3, 17), [3]),
        ("3x 1d6+1", (1, 2, 3), [2, 3, 4]),
        ("2#d4", (1, 2), [1, 2]),
        ("1d6 x 3", (2,), [6]),
        ("2d6[fire damage] + 1d4 [cold]", (1, 2, 3), [6]),
    ],
)
def test_known_rolls(text, faces, expected):
    assert totals(text, *faces) == expected


@pytest.mark.parametrize(
    "text",
    [
        "2D6 – 1",
        " 2 d 6 − 1. ",
        "２ｄ６－１",
        "`2d6-1`",
        "2d6 minus 1",
        "/roll 2d6—1",
        "2d6\u00a0-\u200b1",
    ],
)
def test_typed_on_a_phone(text):
    assert totals(text, 3, 4) == [6]


@pytest.mark.parametrize(
    ("text", "label"),
    [("1d20+5 Pick the lock", "Pick the lock"), ("d6 # 2nd try", "2nd try"), ("4d6 kh 3", "")],
)
def test_words_after_the_dice_are_a_label(text, label):
    assert parse(text).label == label


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("", "stops short"),
        ("2d", "stops short"),
        ("1d20 5", "stuck at “5”"),
        ("1d20 + luck", "stuck at"),
        ("1,5d6", "stuck at"),
        ("1d0", "one side"),
        ("4d6k", "which dice"),
        ("(4d6)kh3", "from a list"),
        ("1d1e1", "for ever"),
        ("1d6rr<7", "for ever"),
        ("1d2e1e2", "for ever"),
        ("2d6rrl1", "for ever"),
        ("1001d6", "1,000 dice"),
        ("30x 40d6", "1,000 dice"),
        ("31x d6", "1 to 30"),
        ("1d1000001", "1,000,000"),
        ("(" * 21 + "1" + ")" * 21, "20 deep"),
        ("1+" * 100 + "1", "200 characters"),
    ],
)
def test_refused_before_any_die_is_rolled(text, reason):
    with pytest.raises(Refusal, match=reason):
        parse(text)


def test_a_nearly_endless_roll_stops_at_the_limit():
    thrown = []
    with pytest.raises(Refusal, match="1,000 dice"):
        roll_all(parse("1d1000000e>1"), lambda sides: thrown.append(sides) or 2)
    assert len(thrown) == 1000


def chance(text, target):
    tree = parse(text).tree
    effort.check(tree)
    return odds.chance_of_at_least(odds.distribution(tree), target)


@pytest.mark.parametrize(
    ("text", "target", "expected"),
    [
        ("2d6", 7, Fraction(21, 36)),
        ("1d20 adv", 11, Fraction(3, 4)),
        ("4d6kh3", 18, Fraction(21, 1296)),
        ("1d6!", 14, Fraction(5, 216)),
        ("1d6rr1", 6, Fraction(1, 5)),
        ("1d6ro1", 6, Fraction(7, 36)),
        ("2d6e6kh1", 6, Fraction(11, 36)),
        ("100d6", 600, Fraction(1, 6**100)),
    ],
)
def test_known_odds(text, target, expected):
    assert chance(text, target) == expected


def test_percentages_round_halves_up():
    assert [percent(Fraction(n, 2000)) for n in (0, 1, 125, 2000)] == [
        "0.0%",
        "0.1%",
        "6.3%",
        "100.0%",
    ]


@pytest.mark.parametrize(
    "text",
    ["1000d1000", "1d1000000", "500d6kh250", "9d100e>2", "1d999*1d999*1d999", "30d20kh5kl2ro1"],
)
def test_odds_that_would_take_long_are_refused_without_trying(text):
    with pytest.raises(Refusal):
        effort.check(parse(text).tree)


class NeedsDieError(Exception):
    pass


def every_roll(notation, least=Fraction(1, 3000)):
    """Follow the roller down every path. Returns the totals' chances, and the chance left over."""
    found, unexplored, paths = Counter(), Fraction(0), [((), Fraction(1))]
    while paths:
        faces, likelihood = paths.pop()
        left = list(faces)

        def roll(sides, left=left):
            if not left:
                raise NeedsDieError(sides)
            return left.pop(0)

        try:
            found[roll_all(notation, roll)[0].total] += likelihood
        except NeedsDieError as need:
            (sides,) = need.args
            if likelihood < least:
                unexplored += likelihood
            else:
                paths += [((*faces, face), likelihood / sides) for face in range(1, sides + 1)]
    return found, unexplored


OPERATIONS = ["kh2", "kl1", "ph1", "k>1", "p2", "rr1", "ro<3", "rol1", "ra3", "e3", "mi2", "ma2"]


@given(
    st.integers(1, 3),
    st.integers(3, 4),
    st.lists(st.sampled_from(OPERATIONS), max_size=2),
    st.sampled_from(["{}", "{}-d2", "-{}/2", "({}, 3)kl1", "{}*2>=6"]),
)
def test_odds_agree_with_following_every_roll(count, sides, operations, shape):
    notation = parse(shape.format(f"{count}d{sides}{''.join(operations)}"))
    found, unexplored = every_roll(notation)
    assume(unexplored < Fraction(1, 5))
    die = odds.distribution(notation.tree)
    for total in {*found, *die.outcomes()}:
        assert abs(die.probability(total) - found[total]) <= unexplored


@given(st.text("0123456789dDkhlerropmia!+-*/()<>=,[]#x% ", max_size=30) | st.text(max_size=20))
def test_any_text_rolls_or_is_refused(text):
    try:
        results = roll_all(parse(text), lambda sides: (sides + 1) // 2)
    except Refusal as refusal:
        assert str(refusal).endswith(".")
    else:
        assert all(isinstance(result.total, int) for result in results)


def test_seeded_dice_are_even():
    faces = Counter(fair_draw("seed", position, 6) for position in range(60_000))
    chi_squared = sum((faces[face] - 10_000) ** 2 / 10_000 for face in range(1, 7))
    assert chi_squared < 20.5  # five degrees of freedom, one time in a thousand
