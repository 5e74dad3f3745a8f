"""Saying in words what taking changes back would do."""

import json
from collections.abc import Iterator, Sequence
from typing import Any

from bot.rules.features.gm import fields
from bot.rules.features.mail.writing import Unanswered
from bot.rules.kernel.campaign import Agent
from bot.rules.kernel.game import Game
from bot.rules.kernel.prompts import Prompt
from bot.rules.kernel.state import Change
from bot.rules.kernel.text import plain, shorten
from bot.rules.kernel.timers import Timer

_UNSAID = {Timer.KIND, Unanswered.KIND}


def reverting(game: Game, newest_first: Sequence[Change]) -> list[str]:
    net: dict[tuple[str, str], Change] = {}
    for change in newest_first:
        key = change.kind, change.id
        net[key] = net.get(key, change)._replace(before=change.before)
    lines = (line for c in net.values() if c.kind not in _UNSAID for line in _lines(game, c))
    return [f"• {line}" for line in dict.fromkeys(lines)]


def _lines(game: Game, change: Change) -> Iterator[str]:
    old, new = (json.loads(body) if body else None for body in (change.before, change.after))
    owner = game.get(Agent, change.id)
    thing = change.kind.removeprefix(f"{game.rules.key}-").replace("-", " ")
    stored = change.before or change.after or ""
    names = ", ".join(agent.codename for agent in game.all(Agent, lambda agent: agent.id in stored))
    about = f" ({names})" if names else ""
    thing = f"{owner.codename}'s {thing}" if owner else thing.capitalize() + about
    if old and new:
        for name, was, now in _differences(old, new):
            shown = (shorten(fields.shown(value), 60) for value in (now, was))
            yield f"{thing}: {plain(name.replace('_', ' '))} {' → '.join(shown)}"
    elif change.kind == Prompt.KIND and (prompt := old or new):
        yield f"“{prompt['notice']['title']}”{about} {'is asked again' if old else 'is withdrawn'}"
    elif old or new:
        yield f"{thing} {'comes back' if old else 'is removed'}"


def _differences(old: dict[str, Any], new: dict[str, Any]) -> Iterator[tuple[str, Any, Any]]:
    for name in {**old, **new}:
        was, now = old.get(name), new.get(name)
        if isinstance(was, dict) and isinstance(now, dict):
            yield from _differences(was, now)
        elif was != now and name != "order":
            yield name, was, now
