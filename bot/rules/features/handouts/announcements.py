"""The GM's announcements: blind copies, now or later. They are not mail, so nothing taps them."""

from dataclasses import replace
from datetime import datetime, timedelta
from typing import Annotated
from zoneinfo import ZoneInfo

from pydantic import Field

from bot.rules.features.handouts import folder
from bot.rules.features.handouts.models import Handout
from bot.rules.features.mail import addressees, writing
from bot.rules.features.mail.addressees import EVERYONE, TABLE
from bot.rules.kernel import repeats, timers
from bot.rules.kernel.arguments import Arg
from bot.rules.kernel.authors import Words
from bot.rules.kernel.calls import button, declare, step
from bot.rules.kernel.campaign import GM, PREPARATION, PRIVATE
from bot.rules.kernel.entities import Entity
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.game import Game
from bot.rules.kernel.moves import move
from bot.rules.kernel.notices import (
    Button,
    File,
    Menu,
    Notice,
    Option,
    menus,
    picture_among,
)
from bot.rules.kernel.repeats import Repeat
from bot.rules.kernel.text import count, one_line, plain, quote, shorten
from bot.rules.kernel.timers import Timer

__all__ = ["MOST_WAITING", "Announcement", "discard", "hold", "start_clock"]
LONGEST = 4000
MOST_WAITING = 50
TOPIC = "announcement"
_OPEN = declare("announcement.open")


class Announcement(Entity):
    """One that has yet to go out. Without a timer it is held, until the GM says."""

    KIND = "announcement"
    text: Words = ""
    files: list[File] = Field(default_factory=list)
    to: list[str]  # marks of `addressees`
    handout_id: str = ""
    at: datetime | None = None  # a time of day, which a pause does not move
    delay: timedelta | None = None  # what it waits from when its clock starts
    repeat: Repeat | None = None


def _waiting(game: Game, news_id: str) -> Announcement:
    game.require_gm("change an announcement")
    game.allow("ended")
    news = game.get(Announcement, news_id)
    if news is None:
        raise Refusal("That has already gone out, or was cancelled.")
    return news


Text = Annotated[str, Arg.prose(LONGEST)]
To = Annotated[str, Arg(suggest=addressees.suggestions, several=True, free=True)]
When = Annotated[str, Arg(60)]
Often = Annotated[str, Arg(60, suggest=lambda _: repeats.SUGGESTIONS, free=True)]
Waiting = Annotated[Announcement, Arg(read=_waiting)]


@move("gm announce", by="gm", label="Announce", rank=64, asks=("text", "to", "at", "attachment"))
def announce(
    game: Game,
    text: Text,
    to: To = TABLE,
    at: When = "",
    attachment: File | None = None,
    repeat: Often = "",
) -> Notice:
    """Send news, now or later, so that nobody sees who else gets it

    text: The news
    to: table (the default), everyone, codenames, a cell or a side
    at: Later, such as 2 hours, Friday 9:00 or every Friday 9:00
    attachment: A picture or a file
    repeat: Such as every week or every 3 days
    """
    files = [game.keep(attachment)] if attachment else []
    marks = [TABLE] if to == TABLE else addressees.read(game, to)
    return issue(game, Announcement(text=text, files=files, to=marks), at, repeat)


def issue(game: Game, news: Announcement, at: str | None, repeat: str = "") -> Notice:
    """Send it, or keep it for the time that was typed."""
    game.allow("ended")
    if not at and repeats.is_once(repeat):
        return _send(game, news)
    _set_time(game, hold(game, news), at or "", repeat)
    return _prepared(game, news)


def hold(game: Game, news: Announcement) -> Announcement:
    if len(game.all(Announcement)) >= MOST_WAITING:
        raise Refusal(f"{MOST_WAITING} announcements are waiting, which is the most.")
    return game.add(news)


def start_clock(game: Game, news: Announcement) -> None:
    wait = max(news.at - game.real_now, timedelta()) if news.at else news.delay or timedelta()
    timers.schedule(game, game.now + wait, _due.of(news.id), _key(news), deadline=False)


def keep_their_times(game: Game) -> None:
    """The campaign's clock has stood still. One whose hour came meanwhile goes out now."""
    for news in game.all(Announcement, lambda news: news.at):
        if game.get(Timer, _key(news)):
            start_clock(game, news)


def hold_overdue(game: Game) -> int:
    """An undo has brought these back, and they must not go out again by themselves."""
    keys = {_key(news) for news in game.all(Announcement)}
    overdue = game.all(Timer, lambda timer: timer.id in keys and timer.due <= game.now)
    for timer in overdue:
        game.remove(timer)
    return len(overdue)


def time_left(game: Game, news: Announcement) -> timedelta:
    timer = game.get(Timer, _key(news))
    return news.delay or (timer.due - game.now if timer else timedelta())


def discard(game: Game, news: Announcement) -> None:
    timers.cancel(game, _key(news))
    game.remove(news)


@move("gm announcements", by="gm")
def show(game: Game) -> Notice:
    """List, edit or cancel the announcements that have yet to go out"""
    timed = {timer.id: timer.due for timer in game.all(Timer)}
    waiting = sorted(game.all(Announcement), key=lambda news: timed.get(_key(news), game.now))
    options = [Option(news.id, excerpt(game, news)) for news in waiting]
    controls: list[Button | Menu] = [*menus("Open one", _OPEN, options)]
    if _held(game) and game.campaign.status != "ended":
        controls.append(start_button())
    lines = [f"• {plain(excerpt(game, news))}: {_when(game, news)}" for news in waiting]
    return Notice(
        "\n".join(lines) or "None waits.", "Announcements", controls=[*controls, announce.button()]
    )


def start_button() -> Button:
    return Button("Start the news", _start_all.of(), "primary")


@step("announcement.due")
def _due(game: Game, news_id: str) -> None:
    if news := game.get(Announcement, news_id):
        discard(game, news)
        try:
            with game.seen_by(None, is_gm=True):
                _send(game, news)
        except Refusal as refusal:
            problem = f"{refusal} It is held, in `/gm announcements`."
            game.add(news)
            game.topics.add(PREPARATION)
            game.tell_gms(Notice(problem, "An announcement did not go out"), needs_them=True)
        else:
            if news.repeat:
                news.at = news.repeat.after(game.real_now)
                start_clock(game, game.add(news))


@button(_OPEN)
def _open(game: Game, _menu: int) -> Notice:
    return _screen(game, _waiting(game, game.filled.text()))


@button("announcement.start")
def _start_all(game: Game) -> Notice:
    game.require_gm("make an announcement")
    held = _held(game)
    if not held:
        raise Refusal("No announcement is held.")
    for news in held:
        start_clock(game, news)
    game.topics.add(PREPARATION)
    return replace(show.rule(game), title=f"Started {count(len(held), 'announcement')}")


@button("announcement.send")
def _send_now(game: Game, news_id: str) -> Notice:
    news = _waiting(game, news_id)
    if not news.repeat or game.campaign.status == "ended":
        discard(game, news)
    return replace(_send(game, news), in_place=True)


@button("announcement.cancel")
def _cancel(game: Game, news_id: str) -> Notice:
    discard(game, _waiting(game, news_id))
    game.topics.add(PREPARATION)
    return Notice("It will not go out.", "Cancelled", in_place=True)


@move(
    "announcement.edit",
    shows=lambda game, news: {"text": news.text, "to": addressees.as_typed(game, news.to)},
    asks=("text", "to", "at"),
)
def _edit(game: Game, news: Waiting, to: To, text: Text = "", at: When = "") -> Notice:
    """Edit the announcement

    text: The news
    to: table, everyone, codenames, a cell or a side
    at (A new time): Leave it empty to keep the time, and any repeat
    """
    if not (text or news.handout_id):
        raise Refusal("An announcement cannot be empty.")
    news.text, news.to = text, addressees.read(game, to)
    if at:
        _set_time(game, news, at)
    return replace(_prepared(game, news), in_place=True)


def _send(game: Game, news: Announcement) -> Notice:
    """It refuses before it has changed anything."""
    at_table, readers = TABLE in news.to, addressees.agents(game, news.to)
    if not (at_table or readers):
        raise Refusal(f"Nobody would get it: it is for {addressees.described(game, news.to)}.")
    title = "News" if game.campaign.run_by_bot else "From the GM"
    notice = Notice(quote(news.text), title, files=news.files, picture=picture_among(news.files))
    if handout := game.get(Handout, news.handout_id):
        holders = addressees.agents(game, [*news.to, *([EVERYONE] if at_table else [])])
        folder.hand_out(game, handout, holders, is_public=at_table)
        notice = writing.enclosing(notice, folder.enclosure(handout, handout.unique))
    elif len(readers) == 1 and not at_table and news.to[0].startswith("agent:"):
        game.topics.add(PRIVATE)
    game.topics.add(Handout.TOPIC if handout else TOPIC)
    game.skip_log()
    if at_table:
        game.announce(notice)
    reply = [Button("Reply", writing.reply.of(GM))] if game.campaign.status != "ended" else []
    for agent in readers:
        own = replace(notice, controls=[*reply, *notice.controls])
        game.tell(agent, writing.warn_of_live_talk(game, agent, own), sender=GM)
    told = [*(["the table"] if at_table else []), *(agent.codename for agent in readers)]
    blind = " None of them sees who else got it." if readers[1:] else ""
    return Notice(f"Sent to {', '.join(told)}.{blind}")


def _set_time(game: Game, news: Announcement, typed: str, repeat: str = "") -> None:
    if game.campaign.status == "ended":
        raise Refusal("After the end no clock runs. Leave out the time to send it now.")
    now = game.real_now.astimezone(ZoneInfo(game.cause.time_zone))
    when, news.repeat = repeats.read(typed, repeat, now)
    if news.repeat and news.handout_id:
        raise Refusal("A handout is given once. Only an announcement can repeat.")
    news.at, news.delay = (when, None) if isinstance(when, datetime) else (None, when)
    start_clock(game, news)


def _prepared(game: Game, news: Announcement) -> Notice:
    if handout := game.get(Handout, news.handout_id):
        is_one = TABLE not in news.to and len(addressees.agents(game, news.to)) <= 1
        folder.check_holders(handout, is_one=is_one)
    game.topics.add(PREPARATION)
    screen = _screen(game, news)
    zone = f"I read times in {plain(game.cause.time_zone)}; `/preferences` changes that."
    return replace(screen, fields=[*screen.fields, ("Time zone", zone)]) if news.at else screen


def _screen(game: Game, news: Announcement) -> Notice:
    fields = [("Goes out", _when(game, news))]
    fields += [("With", plain(file.name)) for file in news.files]
    if handout := game.get(Handout, news.handout_id):
        fields.append(("With the handout", plain(handout.title)))
    controls = [
        Button("Edit", _edit.of(news.id)),
        Button("Send now", _send_now.of(news.id), "primary"),
        Button("Cancel", _cancel.of(news.id), "danger"),
    ]
    return Notice(quote(news.text), "A waiting announcement", fields, controls)


def _when(game: Game, news: Announcement) -> str:
    timer = game.get(Timer, _key(news))
    when = game.when(timer.due) if timer else "held until you send or start it"
    paused = ", or after the pause" if timer and game.campaign.status == "paused" else ""
    again = f", and then {news.repeat}" if news.repeat else ""
    return f"to {addressees.described(game, news.to)}, {when}{paused}{again}"


def excerpt(game: Game, news: Announcement) -> str:
    handout = game.get(Handout, news.handout_id)
    return shorten(one_line(handout.title if handout else news.text), 60)


def _held(game: Game) -> list[Announcement]:
    return [news for news in game.all(Announcement) if not game.get(Timer, _key(news))]


def _key(news: Announcement) -> str:
    return f"announcement:{news.id}"
