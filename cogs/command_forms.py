"""Runs a slash command from a button, asking for its options in a form. `/play` is built on it."""

from typing import Any

from discord import AppCommandOptionType as Type
from discord import app_commands

from bot.engine.directory import Listing
from bot.post.render import Address
from bot.rules.kernel import commands, names
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.notices import MOST_OPTIONS, Form, Option, Question, Reply
from bot.rules.kernel.reading import whole_number, written, yes_or_no
from cogs.kit import typed
from cogs.kit.answering import Interaction, answer, refused
from cogs.kit.options import Suggest
from cogs.kit.play import act, handler
from cogs.kit.typed import Relayed

Command = app_commands.Command[Any, ..., Any]
_LONGEST_ANSWER = 4000
_ONE_LINE = 200


@handler(commands.RUN)
async def _pressed(interaction: Interaction, address: Address) -> None:
    await _handle(interaction, address, is_filled=False)


@handler("do.filled")
async def _filled(interaction: Interaction, address: Address) -> None:
    await _handle(interaction, address, is_filled=True)


async def _handle(interaction: Interaction, address: Address, *, is_filled: bool) -> None:
    listing = interaction.client.directory.get(address.campaign_id)
    try:
        command, asked, fixed = _read(interaction, address, listing)
        assert listing
        relayed = Relayed(listing, command.qualified_name, fixed, address.agent)
        interaction.extras[typed.RELAYED] = relayed
        if asked and not is_filled:
            await answer(interaction, _form(interaction, address, command, asked), listing)
            return
        for key in (each.lstrip(commands.TYPED) for each in asked):
            if picked := [each for each in typed.values(interaction).get(key, ()) if each.strip()]:
                relayed.options[key] = names.as_list(picked) if picked[1:] else picked[0]
        arguments = await _arguments(interaction, command, relayed.options)
    except Refusal as refusal:
        await answer(interaction, refused(refusal), listing)
    else:
        callback: Any = command.callback
        await callback(command.binding, interaction, **arguments)


def _read(
    interaction: Interaction, address: Address, listing: Listing | None
) -> tuple[Command, list[str], dict[str, str]]:
    name, options, *_ = (*map(str, address.call.args), "", "")
    found = (
        each for each in interaction.client.tree.walk_commands() if each.qualified_name == name
    )
    command = next(found, None)
    if listing is None or not isinstance(command, app_commands.Command):
        raise Refusal("That button no longer does anything.")
    if getattr(command.binding, "ruleset", None) not in (None, listing.ruleset):
        raise Refusal("That belongs to another game.")
    parts = [part.partition("=") for part in options.split(",") if part]
    fixed = {key: value for key, equals, value in parts if equals}
    return command, [key for key, equals, _ in parts if not equals], fixed


async def _form(
    interaction: Interaction, address: Address, command: Command, asked: list[str]
) -> Reply:
    listing = interaction.extras[typed.RELAYED].listing
    # An outsider is refused here. The form stays this character's, should they switch meanwhile.
    own = await act(interaction, lambda g: g.plays_several and g.agent and g.agent.id, listing)
    questions = [await _question(interaction, command, key) for key in asked]
    title = typed.pressed_label(interaction) or command.qualified_name
    send = _filled.of(*address.call.args)
    return Form(title.replace("\\", ""), questions, send, address.acting_as or own or "")


async def _question(interaction: Interaction, command: Command, asked: str) -> Question:
    key = asked.lstrip(commands.TYPED)
    option, suggest = _option(command, key), _suggest(command, key)
    label = key.replace("_", " ").capitalize()
    question = Question(key, label, option.description, required=option.required)
    offered = [Option(str(each.value), each.name) for each in option.choices]
    if option.type is Type.boolean:
        offered = [Option("yes", "Yes"), Option("no", "No")]
    elif suggest and key == asked:
        choices = await suggest.autocomplete(interaction, "")
        is_whole = len(choices) < MOST_OPTIONS
        offered = list(
            {c.value: Option(str(c.value), c.name) for c in choices if is_whole}.values()
        )
    most = len(offered) if suggest and suggest.several else 1
    limit = int(option.max_value or _LONGEST_ANSWER) if option.type is Type.string else 20
    return Question(
        key,
        question.label,
        question.hint,
        required=question.required,
        long=limit > _ONE_LINE and not suggest,
        limit=min(limit, _LONGEST_ANSWER),
        options=offered,
        most=max(most, 1),
        upload=option.type is Type.attachment,
    )


async def _arguments(
    interaction: Interaction, command: Command, given: dict[str, str]
) -> dict[str, Any]:
    """Discord checks a typed command's options. It knows nothing of these."""
    found: dict[str, Any] = {}
    for option in command.parameters:
        text = given.get(option.display_name)
        if option.type is Type.attachment and (files := typed.attachments(interaction)):
            found[option.name] = files[0]
        elif text is not None:
            # discord.py has no public way to turn a value into a command's argument.
            transform = command._params[option.name].transform
            found[option.name] = await transform(interaction, _value(option, text))
        elif option.required:
            raise Refusal(f"{option.display_name.capitalize()} cannot be empty.")
    return found


def _value(option: app_commands.Parameter, text: str) -> Any:
    what = option.display_name.replace("_", " ").capitalize()
    value: str | int
    if option.type is Type.boolean:
        return yes_or_no(text, what)
    if option.type is Type.integer:
        value = whole_number(text, what)
        least, most = option.min_value, option.max_value
        if (least is not None and value < least) or (most is not None and value > most):
            raise Refusal(f"{what} runs from {least} to {most}.")
    elif option.type is Type.string:
        value = written(text, what, int(option.max_value or 0))
    else:
        raise Refusal("That needs the command itself.")
    if option.choices and value not in [each.value for each in option.choices]:
        raise Refusal(f"{what} must be one of those in the list.")
    return value


def _option(command: Command, key: str) -> app_commands.Parameter:
    for option in command.parameters:
        if option.display_name == key:
            return option
    raise Refusal("That button no longer does anything.")


def _suggest(command: Command, key: str) -> Suggest | None:
    source = getattr(command._params[_option(command, key).name].autocomplete, "__self__", None)
    return source if isinstance(source, Suggest) else None
