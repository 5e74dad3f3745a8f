"""Runs a command from a button, asking for its options in a form. `/play` is built on it."""

from dataclasses import replace
from functools import partial
from typing import Any

from discord import AppCommandOptionType as Type
from discord import app_commands

from bot.engine.directory import Listing
from bot.post.render import Address
from bot.rules.kernel import moves
from bot.rules.kernel.arguments import Arg, Parameter
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.game import Game
from bot.rules.kernel.notices import File, Filled, Form, Reply
from cogs.kit import typed
from cogs.kit.acting import Interaction
from cogs.kit.answering import answer, refused
from cogs.kit.derived import Command
from cogs.kit.options import Suggest
from cogs.kit.play import handler, play
from cogs.kit.typed import Relayed

_KINDS = {Type.boolean: bool, Type.integer: int, Type.string: str, Type.attachment: File}


@handler(moves.FILLED)
@handler(moves.RUN)
async def _pressed(interaction: Interaction, address: Address, name: str, options: str) -> None:
    listing = interaction.client.directory.get(address.campaign_id)
    asked, given = moves.asked_and_fixed(options)
    given |= moves.answers(Filled(typed.values(interaction)), asked)
    try:
        command = _command(interaction, name, listing)
        assert listing
        interaction.extras[typed.RELAYED] = Relayed(listing, name, given, address.agent)
        if asked and address.call.name == moves.RUN.name:
            await play(interaction, partial(_form, interaction, address, command, asked))
        elif name in moves.MOVES:
            send = replace(moves.FILLED.of(name, options), seen=address.call.seen)
            await play(interaction, send.run)
        else:
            callback: Any = command.callback
            await callback(
                command.binding, interaction, **await _arguments(interaction, command, given)
            )
    except Refusal as refusal:
        await answer(interaction, refused(refusal), listing)


def _command(interaction: Interaction, name: str, listing: Listing | None) -> Command:
    found = (e for e in interaction.client.tree.walk_commands() if e.qualified_name == name)
    command = next(found, None)
    if listing is None or not isinstance(command, app_commands.Command):
        raise Refusal("That button no longer does anything.")
    if getattr(command.binding, "ruleset", None) not in (None, listing.ruleset):
        raise Refusal("That belongs to another game.")
    return command


def _form(
    interaction: Interaction, address: Address, command: Command, asked: list[str], game: Game
) -> Reply:
    label = typed.pressed_label(interaction).replace("\\", "")
    if command.qualified_name in moves.MOVES:
        form = address.call.run(game)
        return replace(form, title=label) if label and isinstance(form, Form) else form
    known = [_parameter(interaction, command, each) for each in command.parameters]
    send = moves.FILLED.of(*address.call.args)
    return Form(label or command.qualified_name, moves.questions(game, known, asked, {}), send)


async def _arguments(
    interaction: Interaction, command: Command, given: dict[str, str]
) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for option in command.parameters:
        if option.type is Type.attachment and (files := typed.attachments(interaction)):
            found[option.name] = files[0]
        elif option.display_name in given:
            value = _parameter(interaction, command, option).checked(given[option.display_name])
            # discord.py has no public way to turn a value into a command's argument.
            transform = command._params[option.name].transform
            found[option.name] = await transform(interaction, value)
        elif option.required:
            raise Refusal(f"{option.display_name.capitalize()} cannot be empty.")
    return found


def _parameter(
    interaction: Interaction, command: Command, option: app_commands.Parameter
) -> Parameter:
    """An option of a cog's own command, as if it were a move's."""
    most, least = (e if e is None else int(e) for e in (option.max_value, option.min_value))
    arg = Arg(most, least, choices={str(e.value): e.name for e in option.choices})
    source = getattr(command._params[option.name].autocomplete, "__self__", None)
    if isinstance(source, Suggest):
        arg = replace(
            arg, suggest=lambda g: source.source(g, interaction.namespace), several=source.several
        )
    kind = _KINDS.get(option.type, str)
    return Parameter(option.display_name, option.description, "", option.required, kind, arg)
