"""What a person put into an interaction: options, a form's answers, a menu's choice, files."""

import asyncio
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

import aiohttp
import discord
from cachetools import LRUCache
from discord import ComponentType, InteractionType

from bot import cleaning
from bot.engine.directory import Listing
from bot.engine.pages import LARGEST_UPLOAD
from bot.post import render
from bot.rules.kernel.authors import PASSAGE, unsigned
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.notices import SPOILER, File, Filled, Form
from bot.rules.kernel.text import echo, plain, quote

__all__ = ["download"]
MIB = 1024 * 1024
LARGEST_FILE = 20 * MIB  # what a bot may upload again, wherever it goes


# Keys of an interaction's `extras`.
RELAYED, FOUNDED, ACTING, PROGRESS, JOB = "relayed", "founded", "acting", "progress", "job"
DEFERRED = "deferred"  # and not yet answered
AGREED, MEANT = "agreed", "meant"  # see `Cause`
RETRY = "retry"  # the id of the press that runs it again
TARGET = "target"  # the message of a long press
_offered: LRUCache[tuple[int, str], set[str]] = LRUCache(maxsize=500)  # by person and form


@dataclass(frozen=True)
class Relayed:
    """A command that a button runs."""

    listing: Listing
    name: str
    options: dict[str, str]
    acting_as: str


def relayed(interaction: discord.Interaction[Any]) -> Relayed | None:
    found: Relayed | None = interaction.extras.get(RELAYED)
    return found


def mark(interaction: discord.Interaction[Any]) -> str:
    """Of the pressed button, if it is one of a screen's own."""
    is_press = interaction.type is InteractionType.component
    return render.mark_of(str(_data(interaction).get("custom_id", ""))) if is_press else ""


def custom_id(interaction: discord.Interaction[Any]) -> str:
    """Without what tells apart the openings of one form."""
    return re.sub(r"~[0-9a-f]*$", "", str(_data(interaction).get("custom_id", "")))


def texts(interaction: discord.Interaction[Any]) -> dict[str, str]:
    if isinstance(command := interaction.command, discord.app_commands.Command):
        chosen = {option.display_name for option in command.parameters if option.choices}
        given = interaction.namespace
        return {key: value for key, value in given if isinstance(value, str) and key not in chosen}
    entries = _entries(interaction, ComponentType.text_input)
    return {entry["custom_id"]: entry.get("value") or "" for entry in entries}


def describe(interaction: discord.Interaction[Any]) -> tuple[str, str]:
    """What they did, and with what, for the journal and the GM."""
    if TARGET in interaction.extras and interaction.command:
        return f"Long press: {interaction.command.name}", ""
    if interaction.command:
        name = f"/{interaction.command.qualified_name}"
        given = [(key, getattr(value, "filename", value)) for key, value in interaction.namespace]
    elif command := relayed(interaction):
        name, given = f"/{command.name}", list(command.options.items())
    else:
        name = f"Pressed {label}" if (label := pressed_label(interaction)) else "Filled in"
        offered = _offered.get((interaction.user.id, custom_id(interaction)), set())
        given = [
            (key or "chose", ", ".join(_their_own(each, offered) for each in answers))
            for key, answers in values(interaction).items()
            if any(answers)
        ]
    lines = (
        f"{plain(key)}:\n{quote(text)}" if len(text) > 100 else f"{plain(key)}: {plain(text)}"
        for key, text in ((key, str(value)) for key, value in given)
    )
    return name, "\n".join(lines)


def note_form(user_id: int, address: str, form: Form) -> None:
    """What a form is filled in with has an author already, who may not be whoever sends it."""
    texts = [q.default for q in form.questions]
    texts += [each for q in form.questions for o in q.options for each in (o.value, o.label)]
    lines = [line for text in texts for line in text.splitlines() if unsigned(line) != line]
    lines += [
        line for text in texts for found in PASSAGE.finditer(text) for line in found[2].splitlines()
    ]
    _offered[user_id, address] = {unsigned(line).strip() for line in lines} - {""}


def _their_own(answer: str, offered: set[str]) -> str:
    return "\n".join("(as offered)" if e.strip() in offered else e for e in answer.splitlines())


async def filled(interaction: discord.Interaction[Any]) -> Filled:
    answers = values(interaction)
    if not (attached := attachments(interaction)):
        return Filled(answers)
    return Filled(answers, await download(attached, largest_file(interaction)))


def largest_file(interaction: discord.Interaction[Any]) -> int:
    """Discord gives a higher limit for those who pay, which does not hold in others' DMs."""
    return min(interaction.filesize_limit, LARGEST_FILE)


def attachments(interaction: discord.Interaction[Any]) -> list[discord.Attachment]:
    resolved = _data(interaction).get("resolved", {}).get("attachments", {})
    state = interaction.client._connection  # discord.py builds these only for modals it remembers
    return [discord.Attachment(data=data, state=state) for data in resolved.values()]


async def download(
    attachments: Sequence[discord.Attachment], largest: int = LARGEST_FILE
) -> list[File]:
    """Their links expire and name their channel, so the bytes are taken at once, and cleaned."""
    for attachment in attachments:
        if attachment.size > largest:
            raise Refusal(
                f"{echo(attachment.filename)} is over {largest // MIB} MiB, "
                "the most that I can pass on. Nothing was sent."
            )
    if sum(attachment.size for attachment in attachments) > LARGEST_UPLOAD:
        raise Refusal(f"The files come to over {LARGEST_UPLOAD // MIB} MiB. Nothing was sent.")
    try:
        fetched = [await _fetch(each) for each in attachments]
    except (discord.HTTPException, aiohttp.ClientError, OSError) as error:
        raise Refusal("I could not fetch a file, so nothing was sent. Please try again.") from error
    return [await asyncio.to_thread(cleaning.received, file) for file in fetched]


async def _fetch(attachment: discord.Attachment) -> File:
    name = attachment.filename
    if attachment.is_spoiler():  # by a flag, which only its name can carry on
        name = SPOILER + name.removeprefix(SPOILER)
    return replace(File.of(name, await attachment.read()), description=attachment.description or "")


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


def pressed_label(interaction: discord.Interaction[Any]) -> str:
    wanted = custom_id(interaction).replace("prompt.answer", "prompt.press")
    found = (each for each in controls(interaction) if each.custom_id == wanted)
    return next((plain(getattr(each, "label", None) or "") for each in found), "")


def pressed(interaction: discord.Interaction[Any]) -> discord.Message | None:
    """The message whose control was used, or which was long-pressed."""
    return interaction.message or interaction.extras.get(TARGET)


def controls(interaction: discord.Interaction[Any]) -> list[Any]:
    message = pressed(interaction)
    return list(render.controls_in(message.components)) if message else []


def parent_id(interaction: discord.Interaction[Any]) -> int | None:
    channel = interaction.channel
    return channel.parent_id if isinstance(channel, discord.Thread) else None
