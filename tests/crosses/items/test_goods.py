"""Reading cash and items from text."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.rules.crosses.items.goods import Goods, read_goods
from bot.rules.kernel.errors import Refusal


@pytest.mark.parametrize(
    "typed",
    [
        "$2,000, 2 wire taps, computer",
        "2000;WIRE-TAP x2;a Computer.",
        "2k + wire tap ×2 and computer",
        "computer,2 000 dollars,wiretap,wire tap",
        "＄2,000\n2x wire‑tap\ncomputer",
    ],
)
def test_goods_as_people_type_them(typed):
    assert read_goods(typed) == Goods(cash=2000, items={"wire_tap": 2, "computer": 1})


@pytest.mark.parametrize(
    "typed",
    ["-5", "$0", "2.000", "2,00", "1,50, computer", "0 computers", "100 computers", "a pony", "$"],
)
def test_unclear_goods_are_refused(typed):
    with pytest.raises(Refusal):
        read_goods(typed)


@given(st.text("0123456789 ,.$-kx+computer", max_size=30))
def test_goods_are_never_negative(typed):
    try:
        goods = read_goods(typed)
    except Refusal:
        return
    assert goods.cash >= 0
    assert all(number > 0 for number in goods.items.values())
