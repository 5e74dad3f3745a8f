"""What a person put into an interaction: options, a form's answers, a menu's choice, files."""

from collections.abc import Iterator, Sequence
from typing import Any

import aiohttp
import discord
from discord import ComponentType, InteractionType

from bot.engine.pages import LARGEST_UPLOAD
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.notices import File, Filled
from bot.rules.kernel.text import echo, plain, quote

MIB = 1024 * 1024
LARGEST_FILE = 10 * MIB  # what a bot may upload again


def custom_id(interaction: discord.Interaction[Any]) -> str:
    return str(_data(interaction).get("custom_id", ""))


def texts(interaction: discord.Interaction[Any]) -> dict[str, str]:
    if isinstance(command := interaction.command, discord.app_commands.Command):
        chosen = {option.display_name for option in command.parameters if option.choices}
        given = interaction.namespace
        return {key: value for key, value in given if isinstance(value, str) and key not in chosen}
    entries = _entries(interaction, ComponentType.text_input)
    return {entry["custom_id"]: entry.get("value") or "" for entry in entries}


def describe(interaction: discord.Interaction[Any]) -> tuple[str, str]:
    """What they did, and with what, for the journal and the GM."""
    if interaction.command:
        name = f"/{interaction.command.qualified_name}"
        given = [(key, getattr(value, "filename", value)) for key, value in interaction.namespace]
    else:
        name = f"Pressed {label}" if (label := _pressed_label(interaction)) else "Filled in"
        given = [(key or "chose", ", ".join(v)) for key, v in values(interaction).items() if any(v)]
    lines = (
        f"{plain(key)}:\n{quote(text)}" if len(text) > 100 else f"{plain(key)}: {plain(text)}"
        for key, text in ((key, str(value)) for key, value in given)
    )
    return name, "\n".join(lines)


async def filled(interaction: discord.Interaction[Any]) -> Filled:
    resolved = _data(interaction).get("resolved", {}).get("attachments", {})
    state = interaction.client._connection  # discord.py builds these only for modals it remembers
    attachments = [discord.Attachment(data=data, state=state) for data in resolved.values()]
    return Filled(values(interaction), await download(attachments))


async def download(attachments: Sequence[discord.Attachment]) -> list[File]:
    """Their links expire and name their channel, so the bytes are taken at once."""
    for attachment in attachments:
        if attachment.size > LARGEST_FILE:
            raise Refusal(
                f"{echo(attachment.filename)} is over {LARGEST_FILE // MIB} MiB, "
                "the most that I can pass on. Nothing was sent."
            )
    if sum(attachment.size for attachment in attachments) > LARGEST_UPLOAD:
        raise Refusal(f"The files come to over {LARGEST_UPLOAD // MIB} MiB. Nothing was sent.")
    try:
        return [File.of(each.filename, await each.read()) for each in attachments]
    except (discord.HTTPException, aiohttp.ClientError, OSError) as error:
        raise Refusal("I could not fetch a file, so nothing was sent. Please try again.") from error


def _data(interaction: discord.Interaction[Any]) -> dict[str, Any]:
    return dict(interaction.data or {})


def values(interaction: discord.Interaction[Any]) -> dict[str, Sequence[str]]:
    if interaction.type is InteractionType.component:
        return {"": _data(interaction).get("values", [])}
    if interaction.type is not InteractionType.modal_submit:
        return {}
    menus = _entries(interaction, ComponentType.select)
    return {
        **{key: [text] for key, text in texts(interaction).items()},
        **{menu["custom_id"]: menu.get("values") or [] for menu in menus},
    }


def _entries(interaction: discord.Interaction[Any], kind: ComponentType) -> Iterator[Any]:
    for label in _data(interaction).get("components", ()):
        if label.get("component", {}).get("type") == kind.value:
            yield label["component"]


def _pressed_label(interaction: discord.Interaction[Any]) -> str:
    wanted = custom_id(interaction).replace("prompt.answer", "prompt.press")
    rows = interaction.message.components if interaction.message else []
    for control in (child for row in rows for child in getattr(row, "children", ())):
        if isinstance(control, discord.Button) and control.custom_id == wanted:
            return plain(control.label or "")
    return ""
