"""All that a game imports, the shipped ones too. `docs/rulesets.md` shows it in use.

The names of `_ON_FIRST_USE` load Discord's library and the installed games, so only cogs, demo
scenes and tests may import them.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from bot.rules.dice import expression, notation
from bot.rules.features import tactics
from bot.rules.features.casebook import entries as casebook
from bot.rules.features.fights import cards, combatants, effects, encounters, order, tracker
from bot.rules.features.fights.effects import Condition
from bot.rules.features.fights.encounters import Encounter
from bot.rules.features.gm import without_gm
from bot.rules.features.grid import board, sight, squares, terrain
from bot.rules.features.grid.sight import Bearing
from bot.rules.features.grid.squares import Square
from bot.rules.features.handouts import announcements, folder, making
from bot.rules.features.handouts import models as handouts
from bot.rules.features.handouts.models import Copy, Handout
from bot.rules.features.mail import addressees, threads, writing
from bot.rules.features.maps import editing, encountering, moving
from bot.rules.features.missions import director as missions
from bot.rules.features.people import characters, computer, roster, templates
from bot.rules.features.waiting import away, pace, play_screen
from bot.rules.harness import Harness
from bot.rules.kernel import approvals, arguments, authors, calls, campaign, dates, events, moves
from bot.rules.kernel import prompts, reading, shown, state, text, timers
from bot.rules.kernel.arguments import Anyone, Arg, ById, Living, Other, Span
from bot.rules.kernel.authors import Words, unsigned, words
from bot.rules.kernel.calls import Call, button, declare, step
from bot.rules.kernel.campaign import GM, PREPARATION, PRIVATE, Agent, Room
from bot.rules.kernel.chance import Roll
from bot.rules.kernel.entities import Book, Entity, Model, Record
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.events import on
from bot.rules.kernel.game import Cause, Game
from bot.rules.kernel.mail import Mail
from bot.rules.kernel.moves import command, move
from bot.rules.kernel.names import as_list, listed
from bot.rules.kernel.notices import MOST_OPTIONS, NOBODY, Button, File, Form, Menu, Notice
from bot.rules.kernel.notices import Item, Option, Question, Reply, Slow, menus, screen
from bot.rules.kernel.prompts import Choice, Prompt
from bot.rules.kernel.reading import fold, pick, tidy, written
from bot.rules.kernel.ruleset import Charted, Pace, Ruleset, Settings, Sheet, Tables, Tie
from bot.rules.kernel.ruleset import import_all, shipped_text
from bot.rules.kernel.state import ONLY
from bot.rules.kernel.text import count, echo, money, one_line, percent, plain, quote, series
from bot.rules.kernel.text import QUOTE, shorten, timestamp
from bot.rules.kernel.waits import Wait

if TYPE_CHECKING:
    from bot.app import Spymaster
    from bot.demo.person import Person
    from bot.demo.stage import Stage
    from bot.engine.directory import Listing
    from bot.history import search
    from bot.pictures import chart
    from bot.post import members, rooms, voices
    from bot.store.errors import StoreError
    from cogs.kit import finding, typed
    from cogs.kit.acting import Interaction, act, slowly
    from cogs.kit.answering import answer, ready
    from cogs.kit.base import Cog, GroupCog
    from cogs.kit.options import ActingAs, Codename, Suggest
    from cogs.kit.play import in_campaign, play, run_rule

# fmt: off
__all__ = [  # noqa: RUF022
    # What a game is, and what it stores
    "Ruleset", "Sheet", "Settings", "Pace", "Tables", "Tie", "import_all", "shipped_text",
    "Entity", "Record", "Book", "Model", "ONLY", "Words", "words", "unsigned", "authors", "state",
    # Moves and events
    "move", "moves", "command", "Arg", "Other", "Living", "Anyone", "ById", "Span",
    "arguments", "on", "events",
    # Rules
    "Game", "Cause", "Agent", "Room", "Mail", "Roll", "Refusal", "GM", "PRIVATE", "PREPARATION",
    "campaign",
    # Reading and writing
    "reading", "fold", "pick", "tidy", "written", "listed", "as_list", "dates",
    "notation", "expression",
    "text", "count", "echo", "money", "one_line", "percent", "plain", "quote", "series", "shorten",
    "Notice", "Button", "Menu", "Option", "Form", "Question", "File", "Slow", "Reply", "menus",
    "screen", "Item", "casebook", "timestamp", "QUOTE", "MOST_OPTIONS", "NOBODY", "Charted",
    # Waiting
    "Call", "step", "button", "declare", "Choice", "Prompt", "prompts", "approvals", "timers",
    "calls", "Wait", "shown", "away", "pace", "play_screen",
    # People, mail and handouts
    "roster", "characters", "templates", "writing", "addressees",
    "handouts", "folder", "making", "announcements", "Handout", "Copy",
    # The bot as a player, and as the GM
    "computer", "without_gm", "threads",
    # Fights and maps
    "tracker", "cards", "combatants", "effects", "encounters", "order", "Condition", "Encounter",
    "board", "sight", "squares", "terrain", "editing", "encountering", "moving",
    "Square", "Bearing", "tactics", "missions",
    # Commands and listeners that need Discord itself
    "Cog", "GroupCog", "Interaction", "play", "act", "in_campaign", "run_rule",
    "answer", "ready", "slowly", "ActingAs", "Codename", "Suggest",
    "Spymaster", "Listing", "StoreError", "finding", "typed", "members", "rooms", "voices",
    "search", "chart",
    # Tests and the demo
    "Harness", "Stage", "Person",
]
# fmt: on
_ON_FIRST_USE = {
    "bot.app": "Spymaster",
    "bot.demo.person": "Person",
    "bot.demo.stage": "Stage",
    "bot.engine.directory": "Listing",
    "bot.history": "search",
    "bot.pictures": "chart",
    "bot.post": "members rooms voices",
    "bot.store.errors": "StoreError",
    "cogs.kit": "finding typed",
    "cogs.kit.acting": "Interaction act slowly",
    "cogs.kit.answering": "answer ready",
    "cogs.kit.base": "Cog GroupCog",
    "cogs.kit.options": "ActingAs Codename Suggest",
    "cogs.kit.play": "in_campaign play run_rule",
}

import_all("bot.rules.features")


def __getattr__(name: str) -> Any:
    for source, its_names in _ON_FIRST_USE.items():
        if name in its_names.split():
            return getattr(import_module(source), name, None) or import_module(f"{source}.{name}")
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
