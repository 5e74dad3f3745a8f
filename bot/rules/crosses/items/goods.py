"""Cash and items as one parcel, and reading one from text."""

import re

from pydantic import Field

from bot.rules.crosses.sheet import Items, SpySheet
from bot.rules.kernel.entities import Model
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.reading import tidy, whole_number
from bot.rules.kernel.text import money, series

MOST_DOLLARS = 10**9
MOST_OF_AN_ITEM = 99
# The comma of "$2,000" separates nothing.
_SEPARATOR = re.compile(r"(?<!\d),|,(?!\d{3}(?!\d))|[;+&]|\band\b", re.IGNORECASE)
_CASH = re.compile(r"(?P<sum>[-$\d][-$\d ,.'_]*)(?P<k>k)? ?(?:dollars?|cash|usd)?")
_ITEM = re.compile(r"(?:(?P<before>\d+) ?[x*]? ?|an? )?(?P<name>.*?)(?: ?[x*] ?(?P<after>\d+))?")


class Goods(Model):
    cash: int = 0
    items: dict[str, int] = Field(default_factory=dict)

    @property
    def empty(self) -> bool:
        return not (self.cash or self.items)

    def held_by(self, sheet: SpySheet) -> bool:
        return self.cash <= sheet.cash and all(n <= sheet.items[k] for k, n in self.items.items())

    def __str__(self) -> str:
        cash = [money(self.cash)] if self.cash else []
        return series([*cash, *(Items.named(*each) for each in self.items.items())]) or "nothing"


def dollars(amount: int) -> int:
    if not 0 < amount <= MOST_DOLLARS:
        raise Refusal(f"A sum of money is between $1 and {money(MOST_DOLLARS)}.")
    return amount


def read_goods(typed: str) -> Goods:
    """Such as "$2,000, 2 wire taps and a computer"."""
    goods = Goods()
    for part in _SEPARATOR.split(tidy(typed.replace("\n", ";")).lower()):
        if part.strip(" .") in ("", "none", "nothing"):
            continue
        if cash := _CASH.fullmatch(part.strip().rstrip(".")):
            if goods.cash:  # "2,50" is no $2 and $50
                raise Refusal("Give one sum of money, in whole dollars, such as $2,500.")
            amount = whole_number(cash["sum"], "A sum of money") * (1000 if cash["k"] else 1)
            goods.cash = dollars(amount)
            continue
        item = _ITEM.fullmatch(part.strip().rstrip("."))
        assert item is not None  # its name matches anything
        key = Items.key(item["name"].removesuffix("s"), "item")
        number = whole_number(item["before"] or item["after"] or "1", "A number of items")
        goods.items[key] = goods.items.get(key, 0) + number
        if not 0 < number <= goods.items[key] <= MOST_OF_AN_ITEM:
            raise Refusal(f"Name between 1 and {MOST_OF_AN_ITEM} of an item.")
    return goods
