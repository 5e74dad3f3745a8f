"""A move's slash command, made from its declaration."""

from copy import copy
from functools import cache
from inspect import Parameter as Slot
from inspect import Signature
from typing import Any, TypeAlias

import discord
from discord import app_commands
from discord.app_commands import Choice, Range, Transform
from discord.ext import commands

from bot.rules.kernel.arguments import Parameter, Suggestions
from bot.rules.kernel.game import Game
from bot.rules.kernel.moves import Move
from bot.rules.kernel.notices import File
from cogs.kit.acting import Interaction
from cogs.kit.options import ActingAs, Suggest
from cogs.kit.play import play

Command: TypeAlias = app_commands.Command[Any, ..., Any]


def command_of(move: Move[..., Any], cog: commands.Cog) -> Command:
    made = copy(_command(move))
    made.binding = cog
    return made


@cache
def _command(move: Move[..., Any]) -> Command:
    options = [each for each in move.parameters if each.hint]
    keys = {each.name: each.key for each in options if each.kind is not File}

    async def callback(_cog: object, interaction: Interaction, **given: object) -> None:
        typed = {key: given[name] for name, key in keys.items()}
        await play(interaction, lambda game: move(game, **typed))

    slots = [Slot(name, Slot.POSITIONAL_ONLY) for name in ("self", "interaction")]
    slots += [_slot(each.name, _type(move, each), each.required) for each in options]
    hints = {each.name: each.hint for each in options}
    if move.acting_as_hint:
        slots.append(_slot("acting_as", ActingAs, required=False))
        hints["acting_as"] = move.acting_as_hint
    # discord.py reads a command's options from a method's signature, and in no other way.
    method: Any = callback
    method.__signature__, method.__qualname__ = Signature(slots), "Cog.callback"
    app_commands.describe(**hints)(method)
    app_commands.rename(**{each.name: each.key for each in options if each.name != each.key})(
        method
    )
    app_commands.choices(**{each.name: _choices(each) for each in options if each.choices})(method)
    return app_commands.command(name=move.name.split()[-1], description=move.description)(method)


def _slot(name: str, annotation: Any, required: bool) -> Slot:
    default = Slot.empty if required else None
    return Slot(name, Slot.KEYWORD_ONLY, default=default, annotation=annotation)


def _choices(option: Parameter) -> list[Choice[Any]]:
    return [Choice(name=label, value=value) for value, label in option.choices.items()]


def _type(move: Move[..., Any], option: Parameter) -> Any:
    arg = option.arg
    ranged: Any = Range  # these two are subscripted with values here, and not with types
    transform: Any = Transform

    def suggestions(game: Game, _typed: object) -> Suggestions:
        if move.by == "gm":
            game.require_gm()
        return arg.suggest(game) if arg.suggest else ()

    if option.kind is File:
        return discord.Attachment
    if arg.suggest:
        longest = option.most or 0
        return transform[
            str, Suggest(suggestions, outside=arg.outside, several=arg.several, longest=longest)
        ]
    if arg.most is None and arg.least is None:
        return option.kind
    return ranged[option.kind, 1 if option.kind is str else arg.least, arg.most]
