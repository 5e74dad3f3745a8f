"""The whole of a Discord message: its text, its embeds, its controls and whom it notifies."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import timedelta
from io import BytesIO
from typing import Any

import discord
from discord.utils import utcnow

from bot.engine import pages
from bot.engine.destinations import Kind
from bot.engine.directory import Listing
from bot.engine.letters import Letter
from bot.post import packing, references, render, screens
from bot.post.wording import Links, as_text
from bot.rules.kernel.authors import unsigned
from bot.rules.kernel.notices import Notice
from bot.rules.kernel.text import QUOTE, count, one_line, plain

log = logging.getLogger(__name__)
NEEDS_THE_GM = 0xFEE75C  # a yellow that no game has
LONGEST_CONTENT = 2000
_LATE = timedelta(minutes=2)  # after which a message says when it was written
_LONGEST_REMARK = 300
_MOST_MENTIONS = 70  # as many as fit beside the line


@dataclass
class Message:
    content: str
    embeds: list[discord.Embed]
    view: discord.ui.View | discord.ui.LayoutView
    pings: Sequence[int] = ()
    overflow: list[discord.File] = field(default_factory=list)

    @property
    def shown(self) -> dict[str, Any]:
        """For a send or an edit."""
        mentions = discord.AllowedMentions.none()
        mentions.users = [discord.Object(user_id) for user_id in self.pings] or False
        parts = {"content": self.content, "embeds": self.embeds, "view": self.view}
        is_layout = isinstance(self.view, discord.ui.LayoutView)  # which allows neither of those
        return ({"view": self.view} if is_layout else parts) | {"allowed_mentions": mentions}


def of(letters: Sequence[Letter], listing: Listing | None, links: Links) -> Message:
    """One letter, or several for the GM channel."""
    first = letters[0]
    listing = None if first.is_reply else listing
    pings = list(dict.fromkeys(each for letter in letters for each in letter.pings))
    pings = pings[:_MOST_MENTIONS]
    mentions = "".join(f"<@{user_id}> " for user_id in pings)
    headings, controls = packing.merge(letters)
    try:
        view = render.view(controls, first.campaign_id)
    except ValueError:  # too many controls, or too long an id: the words must still arrive
        log.exception("A letter's controls do not fit a message")
        view = render.view([], first.campaign_id)
    line, notice = _line(letters, links), first.notice
    is_news = bool(pings) or any(each.sounds and each.destination for each in letters)
    is_titled = not (letters[1:] or notice.plain) and _is_the_title(line, notice)
    headed = [replace(first, notice=replace(notice, title=""))] if is_titled else letters
    embeds = [_embed(*pair, listing, links) for pair in zip(headed, headings, strict=True)]
    if sum(map(len, embeds)) > pages.MOST_CHARACTERS:
        embeds = [_embed(*pair, listing, Links()) for pair in zip(headed, headings, strict=True)]
    if not (is_news or notice.plain):  # a lock screen would show the asterisks
        line = f"**{line}**" if is_titled else ""
    message = Message(mentions + line, embeds, view, pings)
    if notice.plain or (not letters[1:] and _is_a_remark(first)):
        footer = embeds[0].footer.text or ""
        texts = [
            as_text(each, first.heading, footer)
            for each in (links.dress(first.notice), first.notice)
        ]
        fitting = [text for text in texts if len(mentions + text) <= LONGEST_CONTENT]
        if fitting:
            message.content, message.embeds = mentions + fitting[0], []
        elif len(first.notice.files) < pages.MOST_FILES:  # a card stays one message
            message.content += " (in full in the attached text)"
            message.overflow = [discord.File(BytesIO(texts[1].encode()), "message.txt")]
    return message


def of_screen(shown: Notice, listing: Listing | None, links: Links, heading: str) -> Message | None:
    """In Components V2, if it fits."""
    footer = plain(" · ".join(filter(None, (shown.cover, listing.name if listing else ""))))
    for each in (links.dress(shown), shown):
        frame = render.colour(listing), plain(heading), footer
        if view := screens.layout(each, listing.id if listing else "", *frame):
            return Message("", [], view)
    return None


def _is_a_remark(letter: Letter) -> bool:
    """A few words of the bot's own, which need no frame."""
    notice = letter.notice
    said, has_both = notice.text or notice.title, notice.text and notice.title
    is_framed = has_both or notice.fields or notice.files or notice.cover or letter.heading
    is_own = QUOTE not in said and "://" not in said
    return is_own and 0 < len(said) <= _LONGEST_REMARK and not (is_framed or letter.needs_gm)


def _is_the_title(line: str, notice: Notice) -> bool:
    """Then the line says it, where a phone can show it, and the embed does not say it again."""
    has_more = notice.text or notice.fields or notice.picture  # or the embed would be empty
    return bool(notice.title and has_more) and line.endswith(one_line(unsigned(notice.title)))


def _embed(letter: Letter, heading: str, listing: Listing | None, links: Links) -> discord.Embed:
    name, reference = listing.name if listing else "", "" if letter.is_reply else letter.reference
    if letter.destination.startswith(Kind.GMS):
        blocked = "A block held this back" if letter.blocked else ""
        footer = " · ".join(filter(None, (blocked, name, reference)))
    else:
        footer = (name or "Spymaster") + references.hidden(reference) if reference else name
    is_late = letter.at and not letter.notice.card and utcnow() - letter.at > _LATE
    at = letter.at if is_late and not letter.is_reply else None
    embed = render.embed(links.dress(letter.notice), listing, heading, footer, at)
    if letter.needs_gm:
        embed.colour = NEEDS_THE_GM
    return embed


def _line(letters: Sequence[Letter], links: Links) -> str:
    needed = [letter for letter in letters if letter.needs_gm]
    lead = (needed or letters)[0]
    line = links.line(lead.notice)
    if lead.heading and not lead.notice.title:
        line = links.line(Notice(title=plain(lead.heading)))
    elif lead.heading and lead.reader:
        line = f"{plain(lead.heading)}: {line}"
    more = f", and {count(len(letters) - 1, 'more', 'more')}" if letters[1:] else ""
    return f"{'🔔 Needs you: ' if needed else ''}{line}{more}"
