"""All that a program written against this version may rely on."""

import argparse
import asyncio
import inspect
import re
from enum import Enum
from pathlib import Path

from discord import app_commands
from discord.ext.commands import Cog

from bot import api, subcommands
from bot.client import create_bot
from bot.rules.kernel.calls import STEPS
from bot.rules.kernel.entities import KINDS
from bot.rules.registry import RULESETS
from cogs.kit.play import HANDLERS

_ROOT = Path(__file__).parents[2]


def take():
    return {
        "commands": asyncio.run(commands()),
        "flags": flags(),
        "settings": {key: list(rules.settings.model_fields) for key, rules in RULESETS.items()},
        "kinds": {kind: list(entity.model_fields) for kind, entity in sorted(KINDS.items())},
        "calls": {
            name: {"pressable": step.pressable, "parameters": parameters(step.function)}
            for name, step in sorted(STEPS.items())
        },
        "handlers": sorted(HANDLERS),
        "environment": environment(),
        "api": _shown_names(),
    }


async def commands():
    bot = create_bot(Path("unused.db"), games="all")
    await bot.add_cogs()
    return {
        command.qualified_name: {
            option.display_name: {
                "type": option.type.name,
                "required": option.required,
                "choices": [choice.value for choice in option.choices],
                "least": option.min_value,
                "most": option.max_value,
            }
            for option in command.parameters
        }
        for command in bot.tree.walk_commands()
        if isinstance(command, app_commands.Command)
    }


def flags():
    (group,) = (
        a for a in subcommands._parser()._actions if isinstance(a, argparse._SubParsersAction)
    )
    return {
        name: [
            flag for action in parser._actions for flag in action.option_strings or [action.dest]
        ]
        for name, parser in group.choices.items()
    }


def parameters(thing):
    """Such as `game`, `text=` for one with a default, and `*hidden=` for a keyword."""
    thing = getattr(thing, "function", None) or getattr(thing, "rule", thing)
    if not (inspect.isroutine(thing) or inspect.isclass(thing)) or isinstance(thing, type(Enum)):
        return None
    if inspect.isclass(thing) and issubclass(thing, Cog):  # whose `__new__` takes anything
        return parameters(thing.__init__)[1:]
    if inspect.isclass(thing) and issubclass(thing, api.Model):
        thing.model_rebuild()  # until then, it has no signature of its own
    try:
        found = inspect.signature(thing).parameters.values()
    except (ValueError, TypeError):  # built in, or a cached property
        return None
    return [
        ("*" if each.kind is each.KEYWORD_ONLY else "")
        + each.name
        + ("" if each.default is each.empty and "VAR" not in each.kind.name else "=")
        for each in found
    ]


def environment():
    return re.findall(r"^#? ?([A-Z_]+)=", (_ROOT / ".env.example").read_text("utf-8"), re.MULTILINE)


def _shown_names():
    """The names of `bot.api`, and those of their members that the manual or its example shows."""
    page = (_ROOT / "docs" / "rulesets.md").read_text("utf-8")
    code = " ".join(re.findall(r"```.*?```|`[^`]+`", page, re.DOTALL))
    code += " ".join(path.read_text("utf-8") for path in (_ROOT / "examples").rglob("*.py"))
    words, found = set(re.findall(r"\b[A-Za-z]\w*", code)), {}
    for name in api.__all__:
        found[name] = parameters(thing := getattr(api, name))
        for member in sorted(words & _own_members(thing)):
            found[f"{name}.{member}"] = parameters(getattr(thing, member))
    return found


def _own_members(thing):
    if inspect.ismodule(thing):
        return {k for k, v in vars(thing).items() if getattr(v, "__module__", 0) == thing.__name__}
    ours = (each for each in getattr(thing, "__mro__", ()) if each.__module__.startswith("bot"))
    return {name for each in ours for name in vars(each)}
