"""Telling Discord of the bot's commands, only when they differ from those that it has."""

from typing import Any

from discord import app_commands

_COMPARED = ("name", "type", "description", "required", "autocomplete", "value")
_BOUNDS = ("min_value", "max_value", "min_length", "max_length")


async def sync(tree: app_commands.CommandTree[Any]) -> dict[str, int]:
    """Returns the ids of the top-level commands."""
    known = await tree.fetch_commands()
    ours = [each.to_dict(tree) for each in tree.get_commands()]
    if _outlines([each.to_dict() for each in known]) != _outlines(ours):
        known = await tree.sync()
    return {each.name: each.id for each in known}


def _outlines(commands: list[Any]) -> list[object]:
    return [_outline(each) for each in sorted(commands, key=lambda each: each["name"])]


def _outline(part: Any) -> object:
    """Discord leaves out what has its default. discord.py misreads `contexts`, so it is left."""
    own = [*(part.get(key) or None for key in _COMPARED), *(part.get(key) for key in _BOUNDS)]
    inner = [*(part.get("options") or ()), *(part.get("choices") or ())]
    return own, [_outline(each) for each in inner]
