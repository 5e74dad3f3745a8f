"""The games that the bot runs: each is the `RULESET` of `bot.rules.<key>.ruleset`."""

from importlib import import_module

from bot.rules.kernel.ruleset import Ruleset

_KEYS = ("crosses", "danger", "clandestine", "topsecret", "spycraft")
RULESETS: dict[str, Ruleset] = {
    key: import_module(f"bot.rules.{key}.ruleset").RULESET for key in _KEYS
}
