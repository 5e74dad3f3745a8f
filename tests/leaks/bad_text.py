"""Awkward text, and what must never come of it."""

import re

import discord
from simcord.components import validate_components, validate_embeds, validate_modal

from bot.rules.kernel.text import QUOTE

_COMPONENTS_V2 = discord.MessageFlags(components_v2=True).value
LONGEST_OPTION = 6000
TEXTS = {
    "empty": lambda limit: " ",
    "invisible": lambda limit: "\u200b\u2060",
    "longest": lambda limit: "W" * limit,
    "longest in markup": lambda limit: ("a" + "_*\n" * limit)[:limit],
    "right to left": lambda limit: "\u202eשלום مرحبا ٣",
    "emoji": lambda limit: ("a👩‍👩‍👧🇳🇱🙂" * limit)[:limit],
    "markdown": lambda limit: "a **zq**\n# zq ```\n[zq](https://example.com)"[:limit],
    "mention": lambda limit: "a <@4242> @everyone <@&4242>"[:limit],
}
_FORGED = re.compile(r"(?<!\\)\*\*zq\*\*|^# zq|(?<!\\)\[zq\]\(|(?<!\\)<@&?4242>|\u202e", re.I)
_LEAVES_THE_QUOTE = re.compile(r"zq ```|\[zq\]\(", re.I)


def problems(message):
    """What Discord would refuse in a message, or a reader could take for the bot's own words."""
    try:
        validate_embeds([message.embed])
        if message.layout:
            validate_components(message.layout, flags=_COMPONENTS_V2)
        elif message.rows:
            validate_components(message.rows)
        if message.form:
            validate_modal(message.form)
    except ValueError as error:
        yield f"Discord refuses it: {error}"
    if message.embed and not (message.text.strip() or message.files):
        yield "an empty message"
    fields = message.embed.get("fields", ())
    if not all(each["name"].strip() and each["value"].strip() for each in fields):
        yield "Discord refuses an empty field"
    if not all(0 < len(part) <= 100 for choice in message.choices or () for part in choice):
        yield "Discord refuses a suggestion"
    for line in message.text.splitlines():
        if (_LEAVES_THE_QUOTE if line.startswith(QUOTE) else _FORGED).search(line):
            yield f"markup gets through: {line[:120]!r}"
