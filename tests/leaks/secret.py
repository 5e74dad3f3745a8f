"""How a secret is described: who knows it, how the twins differ, and what may reveal it."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from tests.leaks.deeds import GM_CHANNEL, TABLE

SECRETS = []


@dataclass(frozen=True)
class Reveal:
    """A way in which the rules let a secret out."""

    name: str
    shows: str = ""  # how each message that differs begins
    ruling: str = ""  # or a ruling, which must differ in its words or its moment
    deed: str = ""  # or what someone who knows it types or picks
    takes_time: bool = False  # it is no excuse for an instant answer
    uncovers: bool = False  # the ruling lets the secret out, even where it reads the same in both

    def covers(self, message):
        return bool(self.shows and re.match(self.shows, message))

    def ruled_differently(self, first, second):
        ours, theirs = self._rulings(first), self._rulings(second)
        return bool(self.ruling) and (ours != theirs or (self.uncovers and bool(ours)))

    def _rulings(self, record):
        return [
            (found, each.at)
            for each in record
            if each.to in (GM_CHANNEL, TABLE)
            for found in re.findall(self.ruling, each.text)
        ]


@dataclass(frozen=True)
class Secret:
    """`plant(cast, side)` sets up game 0 or 1. The cast's players are `a`, `b` and `c`."""

    plant: Callable
    rulesets: tuple
    knowers: str = ""  # the roles that know it, beside the GM
    players: int = 2
    reveals: tuple = ()
    focus: tuple = ()  # commands worth trying often: "{a}" is a codename, and by="a" its player
    words: tuple = ()  # worth typing in any option
    room: int = 0  # a private one, where its knowers play, and to which things happen
    renames: tuple = ()  # its name in each game
    without_gm: tuple = ()  # "bot" and "solo", if it can be planted there too

    @property
    def name(self):
        return self.plant.__name__

    def focus_on(self, names):
        return [
            (command, {k: v.format(**names) if isinstance(v, str) else v for k, v in fixed.items()})
            for command, fixed in self.focus
        ]


def secret(*rulesets, **description):
    def register(plant):
        SECRETS.append(Secret(plant, rulesets, **description))
        return plant

    return register


def use(command, /, **fixed):
    return command, fixed
