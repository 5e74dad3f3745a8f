"""Answering an interaction: in time, in private, and whatever went wrong."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import aiohttp
import discord
from cachetools import LRUCache
from discord import InteractionType

from bot.engine import sent
from bot.engine.directory import Listing
from bot.engine.letters import Letter, to_user
from bot.engine.pages import pages
from bot.post import messages, render
from bot.post.presses import is_answered
from bot.post.render import Address
from bot.rules.kernel.authors import unsigned
from bot.rules.kernel.calls import declare
from bot.rules.kernel.copies import replace
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.notices import Button, File, Form, Notice, Question, Reply, Slow
from bot.rules.kernel.text import QUOTE, plain, quote
from bot.store.errors import AlreadyStored, StoreError
from cogs.kit import live, typed
from cogs.kit.acting import Interaction, slowly

log = logging.getLogger(__name__)
_PATIENCE_SECONDS = 2.0  # Discord allows 3
_PROGRESS_SECONDS = 5
_WORTH_KEEPING = 40  # characters of typing
_LIGHT_UPLOAD = 256 * 1024  # bytes; more might not be up within the 3 seconds
_INVALID_MESSAGE = 50035
_MENTION_ME = (
    "⚠️ I am not in this private thread",
    "Mention me in it. Then I can post here, and what waits is delivered.",
)
OPEN_FORM = declare("form.open")
waiting_forms: LRUCache[tuple[int, int], Form] = LRUCache(maxsize=500)
_refused_forms: LRUCache[tuple[int, str], Mapping[str, Sequence[str]]] = LRUCache(maxsize=500)


@dataclass(frozen=True, kw_only=True)
class InParts(Notice):
    """A reply with files too large to hold at once. Each gets a message, and the last this one."""

    number: int
    next: Callable[[], File]


async def answer(
    interaction: Interaction,
    work: Awaitable[Reply],
    listing: Listing | None = None,
    *,
    public: bool = False,
) -> None:
    with live.answering(interaction.user.id):
        await _answer(interaction, work, listing, public)


async def _answer(
    interaction: Interaction, work: Awaitable[Reply], listing: Listing | None, public: bool
) -> None:
    wait = _Wait(interaction)
    try:
        reply, succeeded = await _outcome(interaction, work)
    finally:
        wait.end()
    try:
        await _respond(interaction, reply, listing, public, succeeded, await wait.was_short())
    except (discord.HTTPException, aiohttp.ClientError, OSError) as error:
        if getattr(error, "code", None) == _INVALID_MESSAGE:
            raise
        # It expired or came twice. What the action did is stored, and its letters go out.
        log.warning("An answer could not be shown: %s", error)
        await _end_long_work(interaction, is_shown=False)
    else:
        await _end_long_work(interaction, is_shown=True)


async def _end_long_work(interaction: Interaction, *, is_shown: bool) -> None:
    bot, job = interaction.client, interaction.extras.get(typed.JOB)
    with suppress(StoreError):  # the next process then asks them to run it again
        if job and is_shown:
            await bot.database.commit([job.ending])
        elif job:
            text = f"Discord did not take all of my answer to `{job.command}`. Please run it again."
            letter = Letter("", to_user(job.user_id), Notice(text), bot.engine.clock())
            await bot.outbox.send(letter, [job.ending])


class _Wait:
    """If the work takes long, it tells Discord so in time, and shows any progress."""

    def __init__(self, interaction: Interaction) -> None:
        loop = asyncio.get_running_loop()
        self._interaction, self._over = interaction, loop.create_future()
        self._showing: asyncio.Task[None] | None = None
        self._timer = _PATIENCE_SECONDS and loop.call_later(_PATIENCE_SECONDS, self._begin)

    def end(self) -> None:
        self._over.set_result(None)
        if self._timer:
            self._timer.cancel()

    async def was_short(self) -> bool:
        if self._showing:
            await self._showing
        return self._showing is None

    def _begin(self) -> None:
        self._showing = asyncio.create_task(self._show())

    async def _show(self) -> None:
        interaction, shown = self._interaction, ""
        # In private, since it may yet be refused and its visibility cannot change.
        await defer(interaction, public=False)
        while (progress := interaction.extras.get(typed.PROGRESS)) and not self._over.done():
            if shown != str(progress):
                shown = str(progress)
                await self._say(f"⏳ {shown}")
            await asyncio.wait([self._over], timeout=_PROGRESS_SECONDS)

    async def _say(self, text: str) -> None:
        with suppress(discord.HTTPException):  # the answer may still get through
            await self._interaction.edit_original_response(content=text)


async def _respond(
    interaction: Interaction,
    reply: Notice | Form | None,
    listing: Listing | None,
    public: bool,
    succeeded: bool,
    in_time: bool,
) -> None:
    public &= succeeded
    listing = listing or interaction.extras.get(typed.FOUNDED)
    # Discord opens a form only as the first answer, and never in answer to another form.
    can_open = not is_answered(interaction) and interaction.type is not InteractionType.modal_submit
    acting = interaction.extras.get(typed.ACTING)
    is_redrawn = succeeded and not public and await _lend_to_its_card(interaction, reply)
    if listing and not (public or isinstance(reply, Form)) and _is_shut_out(interaction):
        reply = reply or Notice()
        reply = replace(reply, fields=[*reply.fields, _MENTION_ME])
    if isinstance(reply, Form) and can_open:
        reply = replace(reply, title=f"{acting}: {reply.title}") if acting else reply
        reply = _quoting(interaction, reply)
        address = Address(listing.id if listing else "", reply.acting_as, reply.call)
        kept = _refused_forms.pop((interaction.user.id, str(address)), {})
        typed.note_form(interaction.user.id, str(address), reply)
        await interaction.response.send_modal(
            render.modal(_refilled(reply, kept), address, interaction.id)
        )
    elif isinstance(reply, Form):
        waiting_forms[interaction.user.id, interaction.id] = reply
        go_on = Button("Continue", OPEN_FORM.of(interaction.id), "primary")
        await show(
            interaction, Notice("One more form.", plain(reply.title), controls=[go_on]), listing
        )
    elif (
        listing
        and in_time
        and live.is_on_a_screen(interaction)
        and not (public or isinstance(reply, InParts))
    ):
        shown_next = await live.after(interaction, listing, reply, succeeded=succeeded)
        for each in shown_next:
            await show(interaction, each, listing, heading=f"As {acting}" if acting else "")
        reply = next(iter(shown_next), None)
    elif reply or interaction.message is None or not in_time:
        live.remember_the_pressed(interaction)
        # An answer in front of others must not say which campaign its asker is in.
        named = None if public and interaction.guild_id else listing
        if public and not in_time:  # the deferral was private, and so stays
            interaction.extras.pop(typed.DEFERRED, None)
            await interaction.edit_original_response(content="Here it comes.")
        if isinstance(reply, InParts):
            reply = await _send_all_but_the_last(interaction, reply, named)
        heading = f"As {acting}" if acting and not public else ""
        shown = reply or Notice("Done.")
        shown = live.first_page(interaction, shown) if shown.screen else shown
        message_id = await show(interaction, shown, named, public=public, heading=heading)
        if public and listing and message_id and interaction.guild_id:
            where = interaction.channel_id or 0, message_id
            await sent.note_reply(interaction.client.database, listing.id, interaction.id, *where)
    if not is_answered(interaction):
        await interaction.response.defer()
    if not is_redrawn:
        await _reset_menu(interaction, is_replaced=isinstance(reply, Notice) and reply.in_place)
        if isinstance(reply, Notice) and reply.uses_up:
            await _take_button(interaction, reply.uses_up)
    if listing and not isinstance(reply, Form):
        await live.refresh_the_rest(interaction, listing)


async def _lend_to_its_card(interaction: Interaction, reply: Notice | Form | None) -> bool:
    """Whether the pressed message gets a new look. A private reply then follows it."""
    pressed = interaction.message
    if not pressed or pressed.flags.ephemeral or is_answered(interaction):
        return False
    if isinstance(reply, Form):  # it needs the answer for itself
        return False
    return await interaction.client.outbox.lend(interaction, pressed.id)


def _quoting(interaction: Interaction, form: Form) -> Form:
    """They can read that message already. A screen or a packed post holds more than one letter."""
    pressed = typed.pressed(interaction)
    if not (form.quotes and pressed) or pressed.flags.ephemeral or pressed.embeds[1:]:
        return form
    said = next((each.description or "" for each in pressed.embeds), pressed.content)
    quoted = [line for line in said.splitlines() if line.startswith(QUOTE.strip())]
    return replace(form, text="\n".join([form.text, *quoted]))


async def _take_button(interaction: Interaction, call_name: str) -> None:
    pressed = typed.pressed(interaction)
    if pressed and not pressed.flags.ephemeral:
        view = discord.ui.View.from_message(pressed, timeout=None)
        for each in render.controls_in(view.children):
            if (address := Address.parse(each.custom_id)) and address.call.name == call_name:
                view.remove_item(each)
        view.stop()
        await pressed.edit(view=view)


def _is_shut_out(interaction: Interaction) -> bool:
    """Commands come from a private thread that the bot is not in, and cannot post in."""
    thread, guild = interaction.channel, interaction.guild
    if not (guild and isinstance(thread, discord.Thread) and thread.is_private()):
        return False
    return guild.get_thread(thread.id) is None


async def _send_all_but_the_last(
    interaction: Interaction, reply: InParts, listing: Listing | None
) -> Notice:
    if reply.number > 1 and not is_answered(interaction):
        await defer(interaction, public=False)
    for number in range(1, reply.number):
        part = Notice(title=f"Part {number} of {reply.number}", files=[await slowly(reply.next)])
        await show(interaction, part, listing)
    return replace(reply, files=[await slowly(reply.next)])


async def _reset_menu(interaction: Interaction, *, is_replaced: bool) -> None:
    """A menu does not send the same choice twice until its message is edited."""
    message = interaction.message
    if not (message and typed.values(interaction).get("")):
        return
    if not message.flags.ephemeral:
        await message.edit(suppress=False)  # it changes nothing, so it cannot undo a card's edit
    elif not is_replaced:
        kind = discord.ui.LayoutView if message.flags.components_v2 else discord.ui.View
        view = kind.from_message(message, timeout=None)
        view.stop()
        with suppress(discord.NotFound):  # they have dismissed it
            await interaction.followup.edit_message(message.id, view=view)


async def show(
    interaction: Interaction,
    notice: Notice,
    listing: Listing | None = None,
    *,
    public: bool = False,
    **frame: Any,
) -> int | None:
    """Returns the id of a public message."""
    weight = sum(len(file.data or b"") for file in notice.files)
    if weight > _LIGHT_UPLOAD and not is_answered(interaction):
        await defer(interaction, public=public)
    bot, pressed, message_id = interaction.client, interaction.message, None
    notice = replace(notice, plain=notice.plain or bot.people[interaction.user.id].plain)
    can_edit = notice.in_place and pressed and pressed.flags.ephemeral
    # A message cannot change between Components V2 and the ordinary kind.
    is_layout = bool(pressed and pressed.flags.components_v2)
    wants_layout = notice.screen or (can_edit and is_layout)
    layout = (
        live.message_for(bot, notice, listing, frame.get("heading", "")) if wants_layout else None
    )
    can_edit = can_edit and is_layout == bool(layout)
    campaign_id = listing.id if listing else ""
    for page in [notice] if layout else pages(notice):
        letter = Letter(campaign_id, "", page, **{"at": bot.engine.clock(), **frame})
        message = layout or messages.of([letter], listing, bot.links)
        files = [*await render.uploads(bot.engine, campaign_id, page), *message.overflow]
        edit: Callable[..., Awaitable[object]] = interaction.edit_original_response
        if interaction.extras.pop(typed.DEFERRED, False):
            cleared: dict[str, Any] = {"content": None, **message.shown}  # of any progress
            edited = await interaction.edit_original_response(attachments=files, **cleared)
            message_id = edited.id
        elif is_answered(interaction):
            sent_on = await interaction.followup.send(
                files=files, ephemeral=not public, silent=True, wait=True, **message.shown
            )
            message_id, edit = sent_on.id, sent_on.edit
        elif can_edit and pressed:
            await interaction.response.edit_message(attachments=files, **message.shown)
            message_id = pressed.id
        else:
            response = await interaction.response.send_message(
                files=files, ephemeral=not public, silent=True, **message.shown
            )
            message_id = response.message_id
        if notice.screen or can_edit:
            live.remember(interaction, message_id, message, edit)
    return message_id if public else None


async def defer(interaction: Interaction, *, public: bool) -> None:
    """Its first answer is then an edit: Discord has deprecated a follow-up in its place."""
    await interaction.response.defer(ephemeral=not public, thinking=True)
    interaction.extras[typed.DEFERRED] = True


async def refused(refusal: Refusal) -> Reply:
    raise refusal


async def ready(reply: Reply) -> Reply:
    """For an answer that needs no waiting."""
    return reply


async def _outcome(
    interaction: Interaction, work: Awaitable[Reply]
) -> tuple[Notice | Form | None, bool]:
    try:
        reply = await work
        return await slowly(reply.work) if isinstance(reply, Slow) else reply, True
    except Refusal as refusal:
        problem = str(refusal)
        if screen := refusal.screen:
            text = f"⚠️ **{problem}**\n\n{screen.text}".strip() + _keep_typing(interaction)
            return replace(screen, text=text, card="", in_place=False), False
    except AlreadyStored:
        return Notice("That was already done."), False
    except StoreError as error:
        log.error("%s", error)
        problem = "I could not save that, so nothing happened. Please try again in a while."
    except Exception as error:
        problem = _whose_fault(error)
    return Notice(problem + _keep_typing(interaction)), False


def _whose_fault(error: Exception) -> str:
    is_down = isinstance(error, discord.HTTPException) and error.status >= 500
    if is_down or isinstance(error, aiohttp.ClientError | ConnectionError | TimeoutError):
        log.warning("Discord did not answer during an action: %s", error)
        return "Discord did not answer me, so I could not finish that. Please try again."
    log.error("An action failed", exc_info=error)
    return "Something went wrong on my side, and nothing changed. Please tell the bot's host."


def _refilled(form: Form, kept: Mapping[str, Sequence[str]]) -> Form:
    def refilled(question: Question) -> Question:
        answers = kept.get(question.key, ())
        if not any(answers):
            return question
        options = [
            replace(each, chosen=unsigned(each.value) in answers) for each in question.options
        ]
        return replace(question, options=options, default="" if options else answers[0])

    return replace(form, questions=list(map(refilled, form.questions)))


def _keep_typing(interaction: Interaction) -> str:
    """A refusal must not cost anyone what they wrote."""
    texts = typed.texts(interaction)
    if interaction.type is InteractionType.modal_submit:
        _refused_forms[interaction.user.id, typed.custom_id(interaction)] = typed.values(
            interaction
        )
    else:
        texts = {key: text for key, text in texts.items() if len(text) > _WORTH_KEEPING}
    written = "\n\n".join(quote(text) for text in texts.values() if text.strip())
    return f"\n\nYou wrote:\n{written}" if written else ""
