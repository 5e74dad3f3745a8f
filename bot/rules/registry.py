"""The games that the bot runs: every `Ruleset` under the entry point group `spymaster.rulesets`."""

import logging
from collections.abc import Collection, Iterable
from importlib.metadata import EntryPoint, entry_points
from importlib.util import find_spec
from operator import attrgetter

from bot.rules.kernel import names
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.reading import fold, pick
from bot.rules.kernel.ruleset import Ruleset
from bot.rules.kernel.text import plain, series

log = logging.getLogger(__name__)
GROUP = "spymaster.rulesets"
SHIPPED = ("crosses", "danger", "clandestine", "topsecret", "spycraft")
_MOST_GAMES = 25  # as many as /campaign create can offer


def _entry_points() -> list[EntryPoint]:
    """The shipped games come first, and are found in a clone that is not installed too."""
    shipped = [EntryPoint(key, f"bot.rules.{key}.ruleset:RULESET", GROUP) for key in SHIPPED]
    own = {each.value for each in shipped}
    others = (each for each in entry_points(group=GROUP) if each.value not in own)
    return [*shipped, *sorted(others, key=attrgetter("name", "value"))]


def _load(found: Iterable[EntryPoint]) -> dict[str, Ruleset]:
    loaded: dict[str, Ruleset] = {}
    for entry in found:
        try:
            if entry.name in loaded:
                raise ValueError("another game has its key")
            rules = entry.load()
            if not isinstance(rules, Ruleset) or rules.key != entry.name:
                raise TypeError(f"it must be a Ruleset whose key is {entry.name}")
            if entry.name not in SHIPPED:
                _check(rules, loaded.values())
        except Exception:
            if entry.name in SHIPPED and entry.name not in loaded:
                raise
            log.exception("The game %s (%s) is left out", entry.name, entry.value)
        else:
            rules.package = entry.dist.name if entry.dist else "spymaster"
            loaded[entry.name] = rules
    return loaded


def chosen(typed: str) -> list[str]:
    """The games in a host's list, by key or by title. With none, it is those in play."""
    by_name = {fold(name): key for key, rules in RULESETS.items() for name in (key, rules.title)}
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


def installed(key: str, package: str = "") -> Ruleset:
    """The game of a stored campaign, which `package` provided when it was created."""
    if key not in RULESETS:
        what = f"the package `{plain(package)}`" if package else "the package that provides it"
        raise Refusal(
            f"This campaign plays `{plain(key)}`, a game that I do not have. It is kept as it "
            f"was: ask the bot's host to install {what}."
        )
    return RULESETS[key]


RULESETS: dict[str, Ruleset] = _load(_entry_points())
