"""`/spycraft rule`: each house rule in a few words, with the command that runs it."""

import tomllib
from functools import cache

from bot.api import Model, Notice, fold, pick, shipped_text


class Rule(Model):
    number: str
    name: str
    text: str
    played: str


@cache
def rules() -> dict[str, Rule]:
    rows = tomllib.loads(shipped_text("spycraft-rules.toml"))["rules"]
    return {rule.name: rule for rule in map(Rule.model_validate, rows)}


def explain(topic: str | None) -> Notice:
    """By its name, a part of that or its number. Where several fit, they are listed."""
    key = fold(topic or "")
    found = [rule for rule in rules().values() if key in (fold(rule.name), fold(rule.number))]
    found = found or [rule for rule in rules().values() if key in fold(rule.name)]
    found = found or [rules()[pick(topic or "", rules(), "house rule")]]
    if len(found) > 1:
        listed = "\n".join(f"`{rule.number}` {rule.name}" for rule in found)
        return Notice(f"Give a name or a number in `topic`.\n\n{listed}", "The house rules")
    rule = found[0]
    return Notice(rule.text, f"{rule.number} {rule.name}", [("Played with", rule.played)])
