"""Cash, items and handouts as one parcel, and reading one from text."""

import re
from collections.abc import Callable, Iterable
from difflib import get_close_matches

from pydantic import Field

from bot.api import Model, Refusal, Words, fold, money, plain, reading, series, tidy
from bot.rules.crosses.sheet import Items, SpySheet

MOST_DOLLARS = 10**9
MOST_OF_AN_ITEM = 99
# The comma of "$2,000" separates nothing.
_SEPARATOR = re.compile(r"((?<!\d),|,(?!\d{3}(?!\d))|[;+&]|\band\b)", re.IGNORECASE)
_QUOTED = re.compile(r'(?:(?:the )?handout:? ?)?"([^"]*)"', re.IGNORECASE)
_CALLED_HANDOUT = re.compile(r"(?:the )?handout\b:? ?(.+)", re.IGNORECASE)
_ITEM_NAMES = [fold(key) for key in Items.model_fields]
_MISSPELT = 0.8  # as like an item's name as this, it is no promise
_CASH = re.compile(r"(?P<sum>[-$\d][-$\d ,.'_]*)(?P<k>k)? ?(?:dollars?|cash|usd)?")
_ITEM = re.compile(r"(?:(?P<before>\d+) ?[x*]? ?|an? )?(?P<name>.*?)(?: ?[x*] ?(?P<after>\d+))?")


class Goods(Model):
    cash: int = 0
    items: dict[str, int] = Field(default_factory=dict)
    papers: list[Words] = Field(default_factory=list)  # handouts' titles; `papers` moves them
    promise: Words = ""  # which only the GM can enforce

    @property
    def empty(self) -> bool:
        return not (self.cash or self.items or self.papers or self.promise)

    def held_by(self, sheet: SpySheet) -> bool:
        return self.cash <= sheet.cash and all(n <= sheet.items[k] for k, n in self.items.items())

    def __str__(self) -> str:
        cash = [money(self.cash)] if self.cash else []
        items = (Items.named(*each) for each in self.items.items())
        papers = (f"the handout “{plain(title)}”" for title in self.papers)
        promise = [f"the promise “{plain(self.promise)}”"] if self.promise else []
        return series([*cash, *items, *papers, *promise]) or "nothing"


def dollars(amount: int) -> int:
    if not 0 < amount <= MOST_DOLLARS:
        raise Refusal(f"A sum of money is between $1 and {money(MOST_DOLLARS)}.")
    return amount


def read_goods(
    typed: str,
    titles: Iterable[str] = (),
    *,
    sign: Callable[[str], str] = str,
    promises: bool = False,
) -> Goods:
    """Such as "$2,000, 2 wire taps and the ledger".

    A handout is one of `titles`, or anything in quotation marks or after the word handout.
    With `promises`, whatever else is named is one.
    """
    known = {fold(spelt): title for title in titles for spelt in (f"the {title}", title)}
    text, goods, promised = tidy(typed.replace("\n", ";")), Goods(), ""
    if fold(text) in known and fold(text) not in _ITEM_NAMES:
        return Goods(papers=[known[fold(text)]])
    named = [title for title in _QUOTED.findall(text) if fold(title)]
    pieces = ["", *_SEPARATOR.split(_QUOTED.sub(";", text))]
    for separator, piece in zip(pieces[::2], pieces[1::2], strict=True):
        part = piece.strip().rstrip(".")
        if part.strip(" .").lower() in ("", "none", "nothing") or _take(goods, part.lower()):
            continue
        called = _CALLED_HANDOUT.fullmatch(part)
        if fold(part) in known or (called and fold(called[1])):
            named.append(called[1] if called and fold(part) not in known else part)
        elif promises and not get_close_matches(_item_in(part)[0], _ITEM_NAMES, cutoff=_MISSPELT):
            promised += separator + piece if promised else piece
        else:
            _refuse(part)
    papers = (known.get(fold(title)) or sign(title) for title in named)
    goods.papers = list({fold(title): title for title in papers}.values())
    goods.promise = sign(promised.strip())
    return goods


def _take(goods: Goods, part: str) -> bool:
    """Add it, if it is a sum of money or an item."""
    if cash := _CASH.fullmatch(part):
        if goods.cash:  # "2,50" is no $2 and $50
            raise Refusal("Give one sum of money, in whole dollars, such as $2,500.")
        amount = reading.whole_number(cash["sum"], "A sum of money") * (1000 if cash["k"] else 1)
        goods.cash = dollars(amount)
        return True
    name, typed_number = _item_in(part)
    if name not in _ITEM_NAMES:
        return False
    key, number = Items.key(name, "item"), reading.whole_number(typed_number, "A number of items")
    goods.items[key] = goods.items.get(key, 0) + number
    if not 0 < number <= goods.items[key] <= MOST_OF_AN_ITEM:
        raise Refusal(f"Name between 1 and {MOST_OF_AN_ITEM} of an item.")
    return True


def _item_in(part: str) -> tuple[str, str]:
    """Its folded name in the singular, and its number."""
    item = _ITEM.fullmatch(part.lower())
    assert item is not None  # its name matches anything
    return fold(item["name"]).removesuffix("s"), item["before"] or item["after"] or "1"


def _refuse(part: str) -> None:
    try:
        Items.key(part, "item")
    except Refusal as unknown:
        raise Refusal(f"{unknown} Put a handout's title in quotation marks.") from None
