"""Screens that stay true: they are drawn again, in place, after a press and after a letter."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import partial
from typing import Any

import aiohttp
import discord

from bot.app import Spymaster
from bot.engine.directory import Listing
from bot.engine.letters import Letter
from bot.engine.pages import flattened
from bot.post import messages, render, screens
from bot.post.messages import Message
from bot.post.render import Address, Marked
from bot.rules.kernel.authors import unsigned
from bot.rules.kernel.calls import STEPS
from bot.rules.kernel.copies import replace
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.game import Cause
from bot.rules.kernel.notices import Notice
from bot.rules.kernel.text import QUOTE
from bot.store.errors import StoreError
from cogs.kit import typed
from cogs.kit.acting import Interaction, for_their_agent

_TOKEN_LASTS = timedelta(minutes=14)
_MOST_OPEN = 3  # for one person
_LONGEST_RECEIPT = 500
_RECEIPT = "receipt"  # a key of an interaction's `extras`
_answers: dict[asyncio.Future[None], int] = {}  # each that is under way, and for whom
_behind: set[tuple[int, str]] = set()  # people who wait to catch up, each with the campaign


@dataclass(frozen=True)
class Place:
    """What a screen's message shows."""

    address: Address
    page: int = 0
    stamp: str = ""
    back: Address | None = None


@dataclass(eq=False)
class Open:
    """A screen in front of someone, for as long as Discord lets it be edited."""

    place: Place
    edit: Callable[..., Awaitable[object]]
    at: datetime
    by: int  # the interaction that drew it
    room: int | None  # where it is, which may decide what it offers
    receipt: str = ""  # of their last press, which they may not have read yet


def place_of(controls: Iterable[Any]) -> Place | None:
    marked = {render.mark_of(each.custom_id)[:1]: each.custom_id for each in controls}
    if not (address := Address.parse(marked.get(screens.REFRESH, ""))):
        return None
    mark = render.mark_of(marked[screens.REFRESH])
    return Place(address, int(mark[6:], 16), mark[1:6], Address.parse(marked.get(screens.BACK, "")))


def is_on_a_screen(interaction: Interaction) -> bool:
    pressed = interaction.message
    if not (pressed and pressed.flags.ephemeral):
        return False
    return pressed.flags.components_v2 or place_of(typed.controls(interaction)) is not None


async def after(
    interaction: Interaction, listing: Listing, reply: Notice | None, *, succeeded: bool
) -> list[Notice]:
    """What to show for a press on a screen. The first replaces that screen, if it is `in_place`."""
    controls = typed.controls(interaction)
    place, mark = place_of(controls), typed.mark(interaction)
    backs = (e.custom_id for e in controls if render.mark_of(e.custom_id) == screens.BACK)
    back = Address.parse(next(backs, ""))
    if reply and reply.screen:
        is_same = place and (place.address.call.name, place.address.agent) == (
            reply.screen.name,
            reply.acting_as,
        )
        number = (
            int(mark[1:], 16)
            if mark[:1] == screens.TURN
            else place.page
            if place and mark[:1] == screens.REFRESH
            else 0
        )
        came_from = (
            None if mark == screens.BACK else back if is_same or not place else place.address
        )
        return [_page(interaction.client, interaction.user.id, reply, number, came_from)]
    if reply and reply.in_place and (reply.controls or not place):
        back = place.address if place else back
        way = (
            [Marked("Back", back.call, acting_as=back.acting_as, mark=screens.BACK)] if back else []
        )
        return [replace(reply, controls=[*reply.controls, *way])]
    bot, user_id = interaction.client, interaction.user.id
    shown = place and await _redrawn(bot, user_id, listing, place, _room(interaction))
    rest = [replace(reply, in_place=False)] if reply else []
    if not (place and shown):
        return rest
    if reply and not succeeded and reply.text == shown.text:  # the screen itself is refused
        return [shown]
    if reply and (receipt := _receipt(reply)):
        interaction.extras[_RECEIPT] = receipt = f"{'✔️' if succeeded else '⚠️'} {receipt}"
        return [_under(receipt, shown)]
    is_stale = screens.stamp(shown) != place.stamp or typed.values(interaction).get("")
    return [shown, *rest] if is_stale or not rest else rest


def first_page(interaction: Interaction, screen: Notice) -> Notice:
    return replace(_page(interaction.client, interaction.user.id, screen, 0, None), in_place=False)


def message_for(
    bot: Spymaster, shown: Notice, listing: Listing | None, heading: str = ""
) -> Message | None:
    """In Components V2, unless they read plain text or it does not fit."""
    return None if shown.plain else messages.of_screen(shown, listing, bot.links, heading)


def remember(
    interaction: Interaction,
    message_id: int | None,
    shown: Message,
    edit: Callable[..., Awaitable[object]],
) -> None:
    place = place_of(render.controls_in(shown.view.children))
    _keep(interaction, message_id, place, edit, by=interaction.id)


def remember_the_pressed(interaction: Interaction) -> None:
    """Its answer goes elsewhere, and it may have grown too old to be redrawn with the rest."""
    if (pressed := interaction.message) and is_on_a_screen(interaction):
        edit = partial(interaction.followup.edit_message, pressed.id)
        _keep(interaction, pressed.id, place_of(typed.controls(interaction)), edit, by=0)


def _keep(
    interaction: Interaction,
    message_id: int | None,
    place: Place | None,
    edit: Callable[..., Awaitable[object]],
    by: int,
) -> None:
    bot = interaction.client
    theirs: dict[int | None, Open] = bot.open_screens.setdefault(interaction.user.id, {})
    theirs.pop(message_id, None)
    if place:
        now, receipt = bot.engine.clock(), interaction.extras.pop(_RECEIPT, "")
        theirs[message_id] = Open(place, edit, now, by, _room(interaction), receipt)
    for oldest in list(theirs)[:-_MOST_OPEN]:
        del theirs[oldest]


@contextmanager
def answering(user_id: int) -> Iterator[None]:
    """No letter redraws their screens meanwhile, or the two looks could land in either order."""
    over: asyncio.Future[None] = asyncio.get_running_loop().create_future()
    _answers[over] = user_id
    try:
        yield
    finally:
        del _answers[over]
        over.set_result(None)


async def refresh_the_rest(interaction: Interaction, listing: Listing) -> None:
    """What they have just done may show on the other screens in front of them."""
    bot, user_id = interaction.client, interaction.user.id
    others = [each for each in _open(bot, user_id, listing) if each.by != interaction.id]
    for each in others:
        each.receipt = ""
    await _show(bot, listing, await _changed(bot, user_id, listing, others))


async def catch_up(bot: Spymaster, user_id: int, campaign_id: str) -> None:
    """They have been sent a letter, so a redraw now gives no moment away."""
    if (user_id, campaign_id) in _behind:
        return
    _behind.add((user_id, campaign_id))
    async with bot.engine.lock(f"screens:{user_id}"):
        _behind.remove((user_id, campaign_id))
        with suppress(StoreError):  # Refresh still works
            while listing := bot.directory.get(campaign_id):
                screens_before = _open(bot, user_id, listing)
                changed = await _changed(bot, user_id, listing, screens_before)
                if under_way := [over for over, whose in _answers.items() if whose == user_id]:
                    await asyncio.wait(under_way)
                elif screens_before == _open(bot, user_id, listing):
                    await _show(bot, listing, changed)
                    return


def _open(bot: Spymaster, user_id: int, listing: Listing) -> list[Open]:
    theirs: dict[int | None, Open] = bot.open_screens.get(user_id, {})
    lasting = (each for each in theirs.values() if bot.engine.clock() - each.at <= _TOKEN_LASTS)
    return [each for each in lasting if each.place.address.campaign_id == listing.id]


async def _changed(
    bot: Spymaster, user_id: int, listing: Listing, theirs: Iterable[Open]
) -> list[tuple[Open, Notice]]:
    drawn = [(e, await _redrawn(bot, user_id, listing, e.place, e.room)) for e in theirs]
    return [(e, shown) for e, shown in drawn if shown and screens.stamp(shown) != e.place.stamp]


async def _show(bot: Spymaster, listing: Listing, changed: Iterable[tuple[Open, Notice]]) -> None:
    async def edit(each: Open, shown: Notice) -> None:
        each.place = replace(each.place, stamp=screens.stamp(shown))
        shown = _under(each.receipt, shown)
        letter = Letter(listing.id, "", shown, bot.engine.clock())
        message = message_for(bot, shown, listing) or messages.of([letter], listing, bot.links)
        # They may have dismissed it.
        with suppress(discord.HTTPException, aiohttp.ClientError, OSError):
            await each.edit(**message.shown)

    await asyncio.gather(*(edit(*each) for each in changed))


def _under(receipt: str, shown: Notice) -> Notice:
    return replace(shown, text=f"{receipt}\n\n{shown.text}".strip()) if receipt else shown


def _room(interaction: Interaction) -> int | None:
    return interaction.channel_id if interaction.guild_id else None


async def _redrawn(
    bot: Spymaster, user_id: int, listing: Listing, place: Place, room: int | None
) -> Notice | None:
    call = place.address.call
    if not (call.name in STEPS and STEPS[call.name].pressable):
        return None
    cause = Cause("Redrawn", user_id=user_id, acting_as=place.address.agent, channel_id=room)
    try:
        reply = await bot.engine.act(listing.id, cause, partial(for_their_agent, call.run))
    except Refusal as refusal:  # they have left, or what it showed has gone
        reply = Notice(str(refusal), screen=call, acting_as=place.address.acting_as)
    if not (isinstance(reply, Notice) and reply.screen):
        return None
    return _page(bot, user_id, reply, place.page, place.back)


def _page(
    bot: Spymaster, user_id: int, screen: Notice, number: int, back: Address | None
) -> Notice:
    is_plain = bot.people[user_id].plain
    return screens.page(replace(screen, plain=is_plain, in_place=True), number, back)


def _receipt(reply: Notice) -> str:
    """An answer that asks for nothing and is short enough to stand above the screen."""
    title = reply.title and f"**{reply.title}**"
    text = "\n".join(filter(None, (title, flattened(reply))))
    is_brief = len(unsigned(text)) <= _LONGEST_RECEIPT and not (reply.controls or reply.files)
    return (f"\n{text}" if text.startswith(QUOTE) else text) if is_brief else ""
