"""The games that the bot runs: every `Ruleset` under the entry point group `spymaster.rulesets`.

A shipped game is imported when it is first looked up, so a host pays only for those in play.
"""

import logging
from collections.abc import Collection, Iterable, Iterator, Mapping
from importlib import import_module
from importlib.metadata import EntryPoint, entry_points
from importlib.util import find_spec
from operator import attrgetter

from bot.rules.kernel import names
from bot.rules.kernel.entities import KINDS
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.reading import fold, pick
from bot.rules.kernel.ruleset import Ruleset, import_all
from bot.rules.kernel.text import plain, series

log = logging.getLogger(__name__)
GROUP = "spymaster.rulesets"
# With their titles, to offer them before they are loaded.
SHIPPED = {
    "crosses": "Crosses",
    "danger": "Danger Agents",
    "clandestine": "Clandestine Arts",
    "topsecret": "Top Secret: New World Order",
    "spycraft": "Spycraft 2.0 house rules",
}
_MOST_GAMES = 25  # as many as /campaign create can offer


class Games(Mapping[str, Ruleset]):
    """By key, the shipped ones first. Those are found in a clone that is not installed too."""

    def __init__(self, plug_ins: Iterable[EntryPoint]) -> None:
        self.titles = dict(SHIPPED)
        self._loaded: dict[str, Ruleset] = {}
        for entry in plug_ins:
            self._add(entry)

    def __getitem__(self, key: str) -> Ruleset:
        if key in SHIPPED and key not in self._loaded:
            rules: Ruleset = import_module(f"bot.rules.{key}.ruleset").RULESET
            rules.package = "spymaster"
            self._loaded[key] = rules
        return self._loaded[key]

    def __contains__(self, key: object) -> bool:
        return key in self.titles

    def __iter__(self) -> Iterator[str]:
        return iter(self.titles)

    def __len__(self) -> int:
        return len(self.titles)

    def load_all(self) -> list[Ruleset]:
        """For whatever may meet the entities, moves or calls of any game."""
        return list(self.values())

    def has_solo(self, key: str) -> bool:
        return key in SHIPPED or bool(self[key].solo_starts)

    def _add(self, entry: EntryPoint) -> None:
        others = self.load_all()  # first, so that a clash of names stops the plug-in and not them
        try:
            if entry.name in self:
                raise ValueError("another game has its key")
            rules = entry.load()
            if not isinstance(rules, Ruleset) or rules.key != entry.name:
                raise TypeError(f"it must be a Ruleset whose key is {entry.name}")
            _check(rules, others)
        except Exception:
            log.exception("The game %s (%s) is left out", entry.name, entry.value)
        else:
            rules.package = entry.dist.name if entry.dist else "spymaster"
            self._loaded[entry.name], self.titles[entry.name] = rules, rules.title


def _plug_ins() -> list[EntryPoint]:
    shipped = {f"bot.rules.{key}.ruleset:RULESET" for key in SHIPPED}
    others = (each for each in entry_points(group=GROUP) if each.value not in shipped)
    return sorted(others, key=attrgetter("name", "value"))


def chosen(typed: str) -> list[str]:
    """The games in a host's list, by key or by title. With none, it is those in play."""
    by_name = {fold(name): key for key, title in RULESETS.titles.items() for name in (key, title)}
    found = names.listed(typed, lambda name: by_name.get(fold(name)))
    if list(map(fold, found)) == ["all"]:
        return list(RULESETS)
    return [pick(name, RULESETS, "game in SPYMASTER_GAMES") for name in found]


def _check(rules: Ruleset, others: Collection[Ruleset]) -> None:
    """Found later, these faults would stop the whole bot, or a campaign in the middle of play."""
    if missing := [name for name in Ruleset.__annotations__ if not hasattr(rules, name)]:
        raise TypeError(f"its Ruleset lacks {series(missing)}")
    if not (rules.cogs and find_spec(rules.cogs)):
        raise ValueError("its `cogs` must name the module with its commands")
    if any(other.command == rules.command for other in others):
        raise ValueError(f"another game has the command {rules.command}")
    if len(others) == _MOST_GAMES:
        raise ValueError(f"Discord lists {_MOST_GAMES} games at most")
    rules.tables.shipped()
    for kind in KINDS.values():
        if rules.owns(kind):
            kind.model_rebuild()


def installed(key: str, package: str = "") -> Ruleset:
    """The game of a stored campaign, which `package` provided when it was created."""
    if key not in RULESETS:
        what = f"the package `{plain(package)}`" if package else "the package that provides it"
        raise Refusal(
            f"This campaign plays `{plain(key)}`, a game that I do not have. It is kept as it "
            f"was: ask the bot's host to install {what}."
        )
    return RULESETS[key]


import_all("bot.rules.features")
RULESETS = Games(_plug_ins())
