"""The games that the bot runs: every `Ruleset` under the entry point group `spymaster.rulesets`."""

import logging
from collections.abc import Iterable
from importlib.metadata import EntryPoint, entry_points

from bot.rules.kernel import names
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.reading import fold, pick
from bot.rules.kernel.ruleset import Ruleset
from bot.rules.kernel.text import plain

log = logging.getLogger(__name__)
GROUP = "spymaster.rulesets"
SHIPPED = ("crosses", "danger", "clandestine", "topsecret", "spycraft")
_MOST_GAMES = 25  # as many as /campaign create can offer


def _entry_points() -> Iterable[EntryPoint]:
    """The shipped games come first, and are found in a clone that is not installed too."""
    shipped = (EntryPoint(key, f"bot.rules.{key}.ruleset:RULESET", GROUP) for key in SHIPPED)
    return {each.name: each for each in (*shipped, *entry_points(group=GROUP))}.values()


def _load(found: Iterable[EntryPoint]) -> dict[str, Ruleset]:
    loaded: dict[str, Ruleset] = {}
    for entry in found:
        try:
            rules = entry.load()
            if not isinstance(rules, Ruleset) or rules.key != entry.name:
                raise TypeError(f"it must be a Ruleset whose key is {entry.name}")
            if len(loaded) == _MOST_GAMES:
                raise ValueError(f"Discord lists {_MOST_GAMES} games at most")
        except Exception:
            if entry.name in SHIPPED:
                raise
            log.exception("The game %s (%s) is left out", entry.name, entry.value)
        else:
            rules.package = entry.dist.name if entry.dist else "spymaster"
            loaded[entry.name] = rules
    return loaded


def chosen(typed: str) -> list[str]:
    """The games in a host's list, by key or by title. None means all."""
    by_name = {fold(name): key for key, rules in RULESETS.items() for name in (key, rules.title)}
    found = names.listed(typed, lambda name: by_name.get(fold(name)))
    if list(map(fold, found)) == ["all"]:
        return []
    return [pick(name, RULESETS, "game in SPYMASTER_GAMES") for name in found]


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
