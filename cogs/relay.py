"""Passes a plain DM to the right GM, with its edits and its deletion."""

import logging
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

import discord
from pydantic import TypeAdapter

from bot.app import Spymaster
from bot.engine import quotas, sent
from bot.engine.directory import Listing
from bot.engine.letters import Letter, to_user
from bot.engine.rows import file_writes
from bot.post.render import Address
from bot.rules.features.mail import cells, replies, writing
from bot.rules.features.mail.replies import Answered
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.game import Cause
from bot.rules.kernel.notices import File, Notice, Reply
from bot.rules.kernel.text import plain, quote, shorten
from bot.store.database import Write
from bot.store.errors import AlreadyStored, StoreError
from bot.store.inbound import Inbound
from cogs import gm_replies
from cogs.help import STRANGER_HELP
from cogs.kit import typed
from cogs.kit.acting import Interaction
from cogs.kit.answering import answer
from cogs.kit.play import campaign_buttons, handler

log = logging.getLogger(__name__)
_FILES = TypeAdapter(list[File])
_GM_HELP = "You are a GM, so there is nobody to pass this to. Write to an agent with `/mail`."
_ENDED = (
    "Your campaign has ended, so nobody else reads this. `/campaign dossier` downloads all that "
    "you saw, and `/inbox` and `/sheet` still work."
)
_MY_FAULT = "Something went wrong on my side. Please tell the bot's host."


def playing(bot: Spymaster, user_id: int) -> list[Listing]:
    own = bot.directory.of_user(user_id)
    return [listing for listing in own if listing.live and user_id in listing.players]


async def receive(bot: Spymaster, message: discord.Message, *, late: bool) -> None:
    """`late` marks a DM that waited out an outage and has others behind it."""
    user_id = message.author.id
    listings = playing(bot, user_id)
    if message.is_system():
        return
    own = bot.directory.of_user(user_id)
    for listing in own:
        if listing.mirror.by_dm_to == user_id and await gm_replies.offer(bot, listing, message):
            return
    if not listings:
        is_gm = any(listing.live for listing in own)
        await _answer(bot, message, Notice(_GM_HELP if is_gm else _ENDED if own else STRANGER_HELP))
        return
    try:
        await _pass_on(bot, message, await _meant_for(bot, message, listings), late)
    except Refusal as refusal:
        await _turn_down(bot, message, listings, str(refusal))
    except AlreadyStored:
        pass
    except StoreError:
        raise
    except Exception:
        log.exception("A DM could not be passed on")
        await _turn_down(bot, message, listings, _MY_FAULT)


async def note_change(bot: Spymaster, message_id: int, text: str | None) -> None:
    """A DM was edited or, with no text, deleted."""
    dm = await Inbound.load(bot, message_id)
    if dm is None or dm.text == text:  # a link's preview arrives as an edit
        return
    saving = [replace(dm, text=text).saving] if text is not None else dm.forgetting
    if not dm.campaign_id:
        await bot.database.commit(saving)
        return
    cause = Cause("Changed a DM", user_id=dm.user_id, signs=True)
    with suppress(Refusal):  # they have left, and what they edit now is their own affair
        await bot.engine.act(
            dm.campaign_id, cause, lambda game: writing.note_dm_change(game, dm.text, text), saving
        )


async def _meant_for(
    bot: Spymaster, message: discord.Message, listings: list[Listing]
) -> list[Listing]:
    """One campaign only where there is no doubt."""
    if message.type is not discord.MessageType.reply:  # nobody reads a solo game's DMs
        listings = [each for each in listings if not each.solo] or listings[:1]
    if len(listings) == 1:
        return listings
    person = bot.people[message.author.id]
    destination = to_user(person.user_id)
    wanted = person.focus
    if message.type is discord.MessageType.reply and message.reference:
        answered = await sent.in_message(bot.database, destination, message.reference.message_id)
        wanted = answered[0].campaign_id if answered else ""
    elif await sent.last_writer(bot.database, destination, person.focus_since) not in (
        None,
        wanted,
    ):
        wanted = ""  # another campaign wrote last, and this may be their answer
    return [listing for listing in listings if listing.id == wanted] or listings


async def _pass_on(
    bot: Spymaster, message: discord.Message, listings: list[Listing], late: bool
) -> None:
    if message.poll:
        raise Refusal("I cannot pass on a poll. Please write it out.")
    forwarded = [each for snapshot in message.message_snapshots for each in snapshot.attachments]
    files = await typed.download([*message.attachments, *forwarded])
    dm = Inbound(message.id, message.author.id, "", text_of(message))
    if len(listings) == 1:
        answers = await _answered(bot, message)
        await _relay(bot, dm, listings[0].id, files, late=late, answers=answers)
    elif await Inbound.load(bot, message.id) is None:
        await quotas.check_held(bot.database, dm.user_id, files)
        dm = replace(dm, files=_FILES.dump_json(files).decode())
        question = Notice(
            f"{quote(shorten(dm.text, 200))}\n\nNo GM has seen it yet.",
            "Which campaign is this for?",
            controls=campaign_buttons(bot, listings, _campaign_chosen.name, message.id),
        )
        await _say(bot, dm.user_id, question, also=[dm.saving, *file_writes(dm.holder, files)])


async def _answered(bot: Spymaster, message: discord.Message) -> Answered | None:
    """The buttons of the message that this is a Discord reply to say whose it was."""
    if message.type is not discord.MessageType.reply or message.reference is None:
        return None
    their_dms = to_user(message.author.id)
    letters = await sent.in_message(bot.database, their_dms, message.reference.message_id)
    calls = (each.call for letter in letters[-1:] for each in letter.notice.controls)
    named = {call.name: str(call.args[0]) for call in calls if call.args}
    reader = letters[-1].reader if letters else ""
    return Answered(named.get(writing.reply.name, ""), named.get(cells.WRITE.name, ""), reader)


async def _relay(
    bot: Spymaster,
    dm: Inbound,
    campaign_id: str,
    files: Sequence[File],
    *,
    late: bool = False,
    answers: Answered | None,
) -> None:
    cause = Cause(
        "DM", quote(dm.text), user_id=dm.user_id, source=dm.message_id, late=late, signs=True
    )
    saving = [replace(dm, campaign_id=campaign_id, files="[]").saving]
    if dm.files != "[]":
        saving.append(dm.releasing_files)
    await bot.engine.act(
        campaign_id, cause, lambda g: replies.relay(g, dm.text, files, answers), saving
    )


async def _turn_down(
    bot: Spymaster, message: discord.Message, listings: list[Listing], why: str
) -> None:
    """It quotes the DM, since others may have been sent since."""
    text = f"{quote(shorten(text_of(message), 200))}\n\n{why}".strip()
    campaign_id = listings[0].id if len(listings) == 1 else ""
    await _answer(bot, message, Notice(text, "Not passed to the GM"), campaign_id)


async def _answer(
    bot: Spymaster, message: discord.Message, notice: Notice, campaign_id: str = ""
) -> None:
    """The bookmark moves in the same commit, or a restart would deal with the DM again."""
    saving = bot.people.bookmarking(message.author.id, message.id)
    await _say(bot, message.author.id, notice, campaign_id, [saving])


async def _say(
    bot: Spymaster, user_id: int, notice: Notice, campaign_id: str = "", also: Sequence[Write] = ()
) -> None:
    notice = replace(notice, plain=bot.people[user_id].plain)
    await bot.outbox.send(Letter(campaign_id, to_user(user_id), notice, bot.engine.clock()), also)


@handler("dm.for")
async def _campaign_chosen(
    interaction: Interaction, _: Address, campaign_id: str, message_id: int
) -> None:
    bot = interaction.client
    listing = bot.directory.get(campaign_id)

    async def work() -> Reply:
        dm = await Inbound.load(bot, message_id)
        if not (dm and listing) or dm.campaign_id or dm.user_id != interaction.user.id:
            raise Refusal("That message has already been passed on, or was deleted.")
        if dm.user_id not in listing.players:
            raise Refusal(f"You no longer play in {plain(listing.name)}.")
        held = _FILES.validate_json(dm.files)
        files = [replace(each, data=await bot.engine.read_file(dm.holder, each)) for each in held]
        await _relay(bot, dm, listing.id, files, answers=Answered())  # they were asked for a GM
        return None

    await answer(interaction, work(), listing)


def text_of(message: discord.Message) -> str:
    parts = [message.content]
    stickers = list(message.stickers)
    for snapshot in message.message_snapshots:
        embedded = [text for e in snapshot.embeds for text in texts_in(e)]
        parts += ["[Forwarded]", snapshot.content, *embedded]
        stickers += snapshot.stickers
    parts += [f"[Sticker: {sticker.name}]" for sticker in stickers]
    parts += ["[Voice note]"] if message.flags.voice else []
    return "\n".join(filter(None, parts))


def texts_in(embed: discord.Embed) -> list[str]:
    fields = [f"{field.name}: {field.value}" for field in embed.fields]
    return [embed.title or "", embed.description or "", *fields]
