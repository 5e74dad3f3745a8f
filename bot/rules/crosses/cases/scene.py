"""What a generated case draws from its seed: the plot, the people, the lists and the truth.

All but the truth is drawn first, and apart from it, so that nothing else can give it away.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import product
from typing import Any, TypeAlias, TypeVar

from bot.api import Dice, series
from bot.rules.crosses.cases.shape import Article, Clue, Fact, Lead
from bot.rules.crosses.cases.wording import say, table

T = TypeVar("T")
Row: TypeAlias = dict[str, Any]
LIAR, CULPRIT, PLACE = "The liar", "The culprit", "The place"
BROKER = "broker"
_PLACE_CLUES = 3


def some(dice: Dice, things: Sequence[T], number: int) -> list[T]:
    left = list(things)
    return [left.pop(dice.roll(len(left)) - 1) for _ in range(number)]


def upper(text: str) -> str:
    return text[0].upper() + text[1:]


@dataclass
class Thread:
    """Two ways that a suspect or a place can be, and the list of which each is."""

    row: Row
    sides: list[Row]
    of: dict[str, int]
    serves: str
    listing: str = ""

    def against(self, side: int) -> list[str]:
        return [name for name, own in self.of.items() if own != side]

    @property
    def lead(self) -> Lead:
        return Lead(about=self.row["list"], serves=self.serves)


@dataclass
class Scene:
    """It gathers the evidence as each question is written."""

    seed: str
    level: str
    players: int
    truth_seed: str
    proof: str = ""  # of the lie
    facts: list[Fact] = field(default_factory=list)
    entries: list[Article] = field(default_factory=list)
    handouts: list[Clue] = field(default_factory=list)

    def __post_init__(self) -> None:
        dice = self.dice = Dice(f"scene {self.seed}", 0)
        self.words, self.terms = table("telling"), table("levels")[self.level]
        self.plot = dice.choice(table("plots")["plots"])
        self.setting = setting = dice.choice(table("settings")["settings"])
        witnesses, suspects = self.terms["witnesses"], self.terms["suspects"]
        people = witnesses + suspects + 2
        names = zip(*(some(dice, setting[key], people) for key in ("first", "last")), strict=True)
        figure, self.broker, *rest = map(" ".join, names)
        self.witnesses, self.suspects = sorted(rest[:witnesses]), sorted(rest[witnesses:])
        self.places = sorted(some(dice, setting["places"], self.terms["places"]))
        self.roles = {name: f"witness {n}" for n, name in enumerate(self.witnesses, 1)}
        self.known: Row = {
            **{key: setting[key] for key in ("city", "year", "paper")},
            **{key: dice.choice(setting[key]) for key in ("scene", "weather")},
            **{key: self.plot[key] for key in ("culprit", "thing")},
            "night": dice.choice(self.words["nights"]),
            "figure": figure,
            "broker": self.broker,
        }
        self.say = partial(self.say_with, dice)
        self.known["mood"] = self.say(setting["mood"])
        self.jobs = dict(zip(self.witnesses, some(dice, setting["trades"], witnesses), strict=True))
        self.posts = dict(
            zip(self.suspects, some(dice, self.plot["suspects"], suspects), strict=True)
        )
        self.who = self._threads("who", self.suspects, witnesses, CULPRIT)
        self.where = self._threads("where", self.places, _PLACE_CLUES, PLACE)
        self.checks = some(dice, table("clues")["checks"], witnesses)
        self.gossip, self.keeper = some(dice, self.witnesses, 2)
        truth = self.truth = Dice(f"truth {self.truth_seed}", 0)
        self.liar, self.culprit = truth.choice(self.witnesses), truth.choice(self.suspects)
        self.place = truth.choice(self.places)

    def say_with(self, dice: Dice, ways: str | Sequence[str], **more: object) -> str:
        return say(dice.choice, ways, self.known | more)

    def _threads(self, sort: str, names: list[str], number: int, serves: str) -> list[Thread]:
        """No two names are alike in all of them, nor, for suspects, in all but one."""
        codes = [e for e in product((0, 1), repeat=number) if sort == "where" or sum(e) % 2]
        while True:
            columns = list(zip(*some(self.dice, codes, len(names)), strict=True))
            if all(1 < sum(column) < len(names) - 1 for column in columns):
                break
        found = []
        for row, column in zip(some(self.dice, table("clues")[sort], number), columns, strict=True):
            sides = some(self.dice, row["sides"], 2)
            thread = Thread(row, sides, dict(zip(names, column, strict=True)), serves)
            lines = (
                f"{e['listed']}: {series(thread.against(1 - n))}." for n, e in enumerate(sides)
            )
            thread.listing = "\n".join([self.say(row["intro"]), *lines])
            found.append(thread)
        return found

    def file(self, title: str, text: str, keywords: Sequence[str], **more: Any) -> None:
        self.entries.append(Article(title=upper(title), text=text, keywords=(*keywords,), **more))
