"""Notices and forms as Discord's embeds, components and modals."""

import json
import mimetypes
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from io import BytesIO
from typing import Any, Self
from zlib import crc32

import discord
from discord import ui

from bot.engine.directory import Listing
from bot.engine.engine import Engine
from bot.rules.kernel.authors import unsigned
from bot.rules.kernel.calls import Call
from bot.rules.kernel.copies import replace
from bot.rules.kernel.notices import NOBODY, Button, File, Form, Menu, Notice, Option, Question
from bot.rules.kernel.text import shorten

NEUTRAL = 0x5C6470
LONGEST_ID = 100
_LONGEST_DESCRIPTION = 1024
_MOST_IN_A_FORM, _LONGEST_IN_A_FORM = 5, 4000
_CONTROL_ID = re.compile(
    r"([a-z]*)\|([a-z]*)\|([\w.-]+)\|(.*?)(?:#([0-9a-f]+))?(?:~[0-9a-f]*)?", re.DOTALL
)


@dataclass(frozen=True)
class Address:
    """What a control's id says. It is all the bot needs, so controls outlive a restart."""

    campaign_id: str
    acting_as: str
    call: Call

    def __str__(self) -> str:
        args = json.dumps(self.call.args, ensure_ascii=False, separators=(",", ":"))[1:-1]
        text = f"{self.campaign_id}|{self.acting_as}|{self.call.name}|{unsigned(args)}"
        text += f"#{self.call.seen}" if self.call.seen else ""
        if len(text) > LONGEST_ID:
            raise ValueError(f"the arguments of {self.call.name} do not fit in a control's id")
        return text

    @property
    def agent(self) -> str:
        """The id of the agent whom it acts for, if any."""
        return "" if self.acting_as == NOBODY else self.acting_as

    @classmethod
    def parse(cls, custom_id: str) -> Self | None:
        match = _CONTROL_ID.fullmatch(custom_id)
        try:
            args = tuple(json.loads(f"[{match[4]}]")) if match else ()
        except ValueError:
            return None
        return cls(match[1], match[2], Call(match[3], args, match[5] or "")) if match else None


@dataclass(frozen=True)
class Marked(Button):
    """One of a screen's own buttons. Its id ends with the mark."""

    mark: str = ""


def colour(listing: Listing | None) -> int:
    return listing.rules.colour if listing and listing.is_installed else NEUTRAL


def embed(
    notice: Notice, listing: Listing | None, heading: str, footer: str, at: datetime | None
) -> discord.Embed:
    card = discord.Embed(
        title=unsigned(notice.title) or None,
        description=unsigned(notice.text) or None,
        colour=colour(listing),
        timestamp=at,
    )
    if heading:
        card.set_author(name=heading)
    for name, text in (map(unsigned, field) for field in notice.fields):
        card.add_field(name=name, value=text, inline=len(text) <= 40 and len(name) <= 20)
    if notice.picture:
        place = card.set_thumbnail if notice.speaker else card.set_image
        place(url=f"attachment://{notice.picture}")
    return card.set_footer(text=footer) if footer else card


def view(controls: Sequence[Button | Menu], campaign_id: str) -> ui.View:
    """With no item beside it, a button that reads like another is given its item's name."""
    components, alike = ui.View(timeout=None), Counter(each.label for each in controls)
    for each in controls:
        label = f"{each.label}: {each.beside}" if each.beside and alike[each.label] > 1 else None
        components.add_item(control(replace(each, label=label or each.label), campaign_id))
    components.stop()  # presses are routed by their id, so discord.py need not remember the view
    return components


def control(shown: Button | Menu, campaign_id: str) -> ui.Item[Any]:
    custom_id = str(Address(campaign_id, shown.acting_as, shown.call))
    if isinstance(shown, Menu):
        return _select(custom_id, shown.label, shown.options, shown.least, shown.most)
    custom_id += f"~{shown.mark}" if isinstance(shown, Marked) else ""
    style = discord.ButtonStyle[shown.style]
    return ui.Button(label=_shown(shown.label, 80), style=style, custom_id=custom_id)


def mark_of(custom_id: str) -> str:
    found = re.search("~([0-9a-f]+)$", custom_id)
    return found[1] if found else ""


def controls_in(components: Iterable[Any]) -> Iterator[Any]:
    """The buttons and menus of a message, at any depth."""
    for each in components:
        if getattr(each, "custom_id", None):
            yield each
        yield from controls_in(
            [*getattr(each, "children", ()), *filter(None, [getattr(each, "accessory", None)])]
        )


def modal(form: Form, address: Address, opening: int) -> ui.Modal:
    """Each opening has an id of its own, or an iPhone would show the form as it first saw it."""
    custom_id = f"{address}~{crc32(str(opening).encode()):08x}"[:LONGEST_ID]
    dialog = ui.Modal(title=_shown(form.title, 45), custom_id=custom_id)
    if form.text and len(form.questions) < _MOST_IN_A_FORM:
        dialog.add_item(ui.TextDisplay(_shown(form.text, _LONGEST_IN_A_FORM)))
    for question in form.questions:
        label = _shown(question.label, 45)
        hint = _shown(question.hint, 100) or None
        entry = _entry(question, unsigned(question.default))
        dialog.add_item(ui.Label(text=label, description=hint, component=entry))
    dialog.stop()
    return dialog


async def uploads(engine: Engine, campaign_id: str, notice: Notice) -> list[discord.File]:
    """Fresh each time: discord.py can send a file only once."""
    found = []
    for file in notice.files:
        data = await engine.read_file(campaign_id, file)
        if file.is_signed_text:
            data = unsigned(data.decode(errors="replace")).encode()
        found.append(discord.File(BytesIO(data), unsigned(file.name), description=described(file)))
    return found


def described(file: File) -> str | None:
    is_picture = (mimetypes.guess_type(file.name)[0] or "").startswith("image/")
    usual = "A picture that came with no description" if is_picture else None
    return _shown(file.description, _LONGEST_DESCRIPTION) or usual


def _shown(text: str, limit: int) -> str:
    return shorten(unsigned(text), limit)


def _entry(question: Question, default: str) -> ui.Item[Any]:
    key, required = question.key, question.required
    if question.upload:
        return ui.FileUpload(
            custom_id=key, required=required, min_values=int(required), max_values=question.most
        )
    if question.options:
        return _select(key, "", question.options, int(required), question.most)
    return ui.TextInput(
        custom_id=key,
        style=discord.TextStyle.long if question.long else discord.TextStyle.short,
        default=default[: question.limit] or None,
        required=required,
        max_length=question.limit,
    )


def _select(
    custom_id: str, label: str, options: Sequence[Option], least: int, most: int
) -> ui.Select[Any]:
    return ui.Select(
        custom_id=custom_id,
        placeholder=_shown(label, 150) or None,
        min_values=least,
        max_values=min(most, len(options)),
        required=least > 0,
        options=[
            discord.SelectOption(
                value=unsigned(option.value),
                label=_shown(option.label, 100),
                description=_shown(option.description, 100) or None,
                default=option.chosen,
            )
            for option in options
        ],
    )
