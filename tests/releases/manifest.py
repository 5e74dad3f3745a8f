"""All that a program written against this version may rely on."""

import argparse
import ast
import asyncio
import inspect
import pkgutil
from enum import Enum
from importlib import import_module
from pathlib import Path

from discord import app_commands
from discord.ext.commands import Cog

from bot import cli
from bot.client import create_bot
from bot.rules.kernel.calls import STEPS
from bot.rules.kernel.entities import KINDS
from bot.rules.registry import RULESETS
from cogs.kit.play import HANDLERS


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
        "python": {module.__name__: _names(module) for module in _modules()},
    }


async def commands():
    bot = create_bot(Path("unused.db"))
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
    (group,) = (a for a in cli._parser()._actions if isinstance(a, argparse._SubParsersAction))
    return {
        name: [
            flag for action in parser._actions for flag in action.option_strings or [action.dest]
        ]
        for name, parser in group.choices.items()
    }


def parameters(thing):
    """Such as `game`, `text=` for one with a default, and `*hidden=` for a keyword."""
    thing = getattr(thing, "function", thing)
    if not (inspect.isroutine(thing) or inspect.isclass(thing)) or isinstance(thing, type(Enum)):
        return None
    if inspect.isclass(thing) and issubclass(thing, Cog):  # whose `__new__` takes anything
        return parameters(thing.__init__)[1:]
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


def _modules():
    for root in map(import_module, ("bot", "cogs")):
        for found in pkgutil.walk_packages(root.__path__, f"{root.__name__}."):
            if "__main__" not in found.name and ".migrations." not in found.name:
                yield import_module(found.name)


def _names(module):
    found = {}
    for name, node in _defined(ast.parse(Path(module.__file__).read_text(encoding="utf-8"))):
        thing = getattr(module, name)
        found[name] = parameters(thing)
        for member, _ in _defined(node) if isinstance(node, ast.ClassDef) else ():
            if hasattr(thing, member):  # a model's fields are among its parameters
                found[f"{name}.{member}"] = parameters(getattr(thing, member))
    return found


def _defined(parent):
    for node in parent.body:
        targets = getattr(node, "targets", None) or [getattr(node, "target", node)]
        for target in (each for t in targets for each in getattr(t, "elts", [t])):
            name = getattr(target, "name", None) or getattr(target, "id", "_")
            is_plumbing = isinstance(node, ast.Assign) and ast.unparse(node.value).startswith(
                ("TypeVar(", "ParamSpec(", "logging.getLogger(")
            )
            if not (name.startswith("_") or is_plumbing):
                yield name, node
