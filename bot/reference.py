"""Writes the command reference: `python -m bot.reference > docs/commands.md`."""

import asyncio
import sys
from pathlib import Path

from discord import app_commands

from bot.client import create_bot
from bot.rules.registry import SHIPPED

_INTRODUCTION = """# Commands

Generated from the command tree by `python -m bot.reference > docs/commands.md`. Options in
[brackets] may be left out; Discord explains each option as you type it. `acting_as` lets a GM act
as an NPC, or for a player."""


async def reference() -> str:
    bot = create_bot(Path("unused.db"), games="all")  # only `prepare` would open it
    await bot.add_cogs()
    sections: dict[str, list[str]] = {"Anywhere": []}
    commands = (c for c in bot.tree.walk_commands() if isinstance(c, app_commands.Command))
    for command in sorted(commands, key=lambda command: command.qualified_name):
        if getattr(command.binding, "ruleset", None) not in (None, *SHIPPED):
            continue
        group = command.root_parent
        heading = f"/{group.name}: {group.description}" if group else "Anywhere"
        options = (
            p.display_name if p.required else f"[{p.display_name}]" for p in command.parameters
        )
        usage = " ".join((f"/{command.qualified_name}", *options))
        sections.setdefault(heading, []).append(f"| `{usage}` | {command.description} |")
    tables = (
        "\n".join([f"## {heading}", "", "| Command | What it does |", "|---|---|", *rows])
        for heading, rows in sections.items()
    )
    return "\n\n".join([_INTRODUCTION, *tables]) + "\n"


if __name__ == "__main__":
    sys.stdout.buffer.write(asyncio.run(reference()).encode())
