"""All that a game uses of missions. `bot.api` has this module as `missions`.

A game subclasses `Director` and makes one instance. It calls `settle` when an attempt is decided,
`on_exit` from its own, and `admit` when a player joins or gets a sheet.
"""

from __future__ import annotations

from abc import ABC
from typing import Any

from bot.rules.features.missions import drafts, spotlight, steering
from bot.rules.features.missions.drafts import Prose, Title, load
from bot.rules.features.missions.endings import known_to
from bot.rules.features.missions.hooks import DIRECTORS, Hooks, current, of, players
from bot.rules.features.missions.narrating import admit, ask_afresh, begin, give_up, on_exit, settle
from bot.rules.features.missions.operation import Draft, Operation, Prepared, Report
from bot.rules.features.missions.script import (
    A,
    Approach,
    CastMember,
    Ending,
    Line,
    Mission,
    Outcome,
    Scene,
)
from bot.rules.features.missions.staging import card, controls, redraw
from bot.rules.features.missions.steering import begun, menus, shelf, start_once, under_way
from bot.rules.kernel.calls import button
from bot.rules.kernel.game import Game

__all__ = [
    "Approach", "CastMember", "Director", "Draft", "Ending", "Line", "Mission", "Operation",
    "Outcome", "Prepared", "Prose", "Report", "Scene", "Title",
    "admit", "ask_afresh", "begin", "begun", "card", "controls", "current",
    "drafted", "give_up", "known_to", "load", "menus", "on_exit", "players", "redraw", "settle",
    "shelf", "show_drafts", "spotlight", "start_once", "under_way",
]  # fmt: skip
show_drafts = drafts.show


class Director(Hooks[A], ABC):
    def __init__(self, ruleset_key: str) -> None:
        DIRECTORS[ruleset_key] = self
        for name, press in steering.PRESSES.items():
            button(f"{ruleset_key}.{name}")(press)


def drafted(game: Game) -> list[Mission[Any]]:
    """For a story file."""
    return [draft.mission for draft in game.all(of(game).draft)]
