"""All that a game imports. `docs/rulesets.md` shows it in use.

Its rules use the first three groups, and its cogs and demo scene the last two. Those load
Discord's library and the installed games, so a module with rules must not import them.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from bot.rules.features.fights import effects, tracker
from bot.rules.features.grid import sight
from bot.rules.features.people import roster
from bot.rules.harness import Harness
from bot.rules.kernel import approvals, prompts, reading, shown, text, timers
from bot.rules.kernel.authors import Words, unsigned, words
from bot.rules.kernel.calls import Call, button, declare, step
from bot.rules.kernel.campaign import GM, PRIVATE, Agent
from bot.rules.kernel.commands import command
from bot.rules.kernel.entities import Entity, Model, Record
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.game import Game
from bot.rules.kernel.notices import Button, File, Form, Menu, Notice, Option, Question, Reply, Slow
from bot.rules.kernel.prompts import Choice
from bot.rules.kernel.ruleset import Ruleset, Settings, Sheet, Tables, Tie
from bot.rules.kernel.state import ONLY
from bot.rules.kernel.waits import Wait

if TYPE_CHECKING:
    from bot.demo.stage import Stage
    from cogs.kit.answering import Interaction
    from cogs.kit.base import GroupCog
    from cogs.kit.options import ActingAs, Codename, Suggest
    from cogs.kit.play import play

# fmt: off
__all__ = [  # noqa: RUF022
    # What a game is, and what it stores
    "Ruleset", "Sheet", "Settings", "Tables", "Tie",
    "Entity", "Record", "Model", "ONLY", "Words", "words", "unsigned",
    # Rules
    "Game", "Agent", "GM", "PRIVATE", "Refusal", "roster", "reading", "text",
    "tracker", "effects", "sight",
    "Notice", "Button", "Menu", "Option", "Form", "Question", "File", "Slow", "Reply",
    # Waiting
    "Call", "step", "button", "declare", "Choice", "prompts", "approvals", "timers",
    "Wait", "command", "shown",
    # Commands
    "GroupCog", "Interaction", "play", "ActingAs", "Codename", "Suggest",
    # Tests and the demo
    "Harness", "Stage",
]
# fmt: on
_ON_FIRST_USE = {
    "GroupCog": "cogs.kit.base",
    "Interaction": "cogs.kit.answering",
    "play": "cogs.kit.play",
    "ActingAs": "cogs.kit.options",
    "Codename": "cogs.kit.options",
    "Suggest": "cogs.kit.options",
    "Stage": "bot.demo.stage",
}


def __getattr__(name: str) -> Any:
    if name not in _ON_FIRST_USE:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(_ON_FIRST_USE[name]), name)
