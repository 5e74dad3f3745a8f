"""`/spycraft rule`: each house rule in a few words, with the command that runs it."""

import tomllib
from functools import cache

from bot.rules.core.notices import Notice
from bot.rules.core.reading import pick
from bot.rules.core.ruleset import shipped_text


@cache
def rules() -> dict[str, dict[str, str]]:
    return tomllib.loads(shipped_text("spycraft-rules.toml"))


def explain(topic: str | None) -> Notice:
    if topic is None:
        return Notice(", ".join(rules()) + ".\n\nName one in `topic`.", "The house rules")
    name = pick(topic, rules(), "house rule")
    rule = rules()[name]
    return Notice(rule["text"], f"{rule['number']} {name}", [("Played with", rule["played"])])
