"""The next session: who will come, one reminder, and a "previously" for each player.

It keeps to the real clock, since many tables pause their campaign between sessions.
"""

from dataclasses import replace
from datetime import UTC, datetime, timedelta
from typing import Literal, TypeAlias
from zoneinfo import ZoneInfo

from pydantic import Field

from bot.rules.features.handouts.announcements import Often, When
from bot.rules.features.waiting import catching_up
from bot.rules.features.waiting.pending import Presence
from bot.rules.kernel import repeats, shown, timers
from bot.rules.kernel.calls import step
from bot.rules.kernel.campaign import PRIVATE, Agent, Campaign, Visitor
from bot.rules.kernel.entities import Entity
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.events import Ending, NewSeason, on
from bot.rules.kernel.game import Game
from bot.rules.kernel.moves import command, move
from bot.rules.kernel.notices import Button, Notice
from bot.rules.kernel.repeats import Repeat
from bot.rules.kernel.state import ONLY
from bot.rules.kernel.text import plain, series, timestamp
from bot.rules.kernel.timers import Appointment

Answer: TypeAlias = Literal["yes", "maybe", "no"]
REMINDER = timedelta(hours=1)  # before it begins
LASTS = timedelta(hours=4)  # after which the next is posted
MOST_UNUSED = 4  # in a row, with no answer and no play. Then it stops repeating.
_KEY = "session"
_EVER = datetime.min.replace(tzinfo=UTC)
_ANSWERS: dict[Answer, tuple[str, str]] = {  # each button, and its list
    "yes": ("I will come", "Coming"),
    "maybe": ("Maybe", "Maybe"),
    "no": ("I cannot", "Not coming"),
}


class Session(Entity):
    KIND = "session"
    HOUSEKEEPING = True
    at: datetime | None = None
    repeat: Repeat | None = None
    card: str = ""  # of the one that is posted
    answers: dict[str, Answer] = Field(default_factory=dict)  # under each of a player's agents
    last: datetime | None = None  # when the one before began
    unused: int = 0


def _has_a_table(game: Game) -> None:
    if game.campaign.solo:
        raise Refusal("A solo game needs no date: it waits for you.")
    if game.campaign.status == "ended":
        raise Refusal("This campaign has ended. `/campaign season` starts its next story.")


def _is_planned(game: Game) -> bool:
    return any(each.at for each in game.peek(Session))


@move("gm session", by="lead", needs=_has_a_table, paused=True, label="Next session", rank=84)
def plan(game: Game, at: When = "", repeat: Often = "") -> Notice:
    """Set the next session, once or every week, or see who will come

    at (When): Such as Friday 20:00, or every Friday 20:00
    repeat: Such as every week or every 2 weeks
    """
    session = _session(game)
    if not at and repeats.is_once(repeat):
        return _for_its_planner(game, session)
    now = game.real_now.astimezone(ZoneInfo(game.cause.time_zone))
    if not at and session.at and session.at > now and not repeats.names_a_time(repeat):
        at = f"{session.at.astimezone(now.tzinfo):%Y-%m-%d %H:%M:%S}"
    when, session.repeat = repeats.read(at, repeat, now)
    when = when if isinstance(when, datetime) else game.real_now + when
    session.unused = 0
    if when == session.at:  # the answers stand
        _show(game, session)
    else:
        _close(game, session, f"It has moved to {timestamp(when, 'F')}.", tells_guests=True)
        _open(game, session, when)
    zone = f"I read times in {plain(game.cause.time_zone)}; `/preferences` changes that."
    screen = _for_its_planner(game, session)
    return replace(screen, fields=[*screen.fields, ("Time zone", zone)])


@move("session.cancel", by="lead", needs=_has_a_table, when=_is_planned, paused=True)
def _cancel(game: Game, for_good: bool) -> Notice:
    """Call off a session"""
    session = _session(game)
    if session.at is None:
        raise Refusal("No session is planned.")
    shown.check(game, _for_its_planner(game, session), _heading(session))
    following = None if for_good or not session.repeat else session.repeat.after(session.at)
    _close(game, session, "It is called off.", tells_guests=True)
    if following:
        _open(game, session, following)
    else:
        session.repeat = None
    return replace(_for_its_planner(game, session), in_place=True)


@move("session.answer", when=_is_planned, paused=True, floods=True)
def _answer(game: Game, card: str, answer: Answer) -> Notice:
    """Say whether you will come"""
    if not game.own:
        raise Refusal("That is for the players. `/gm session` shows the session to its planner.")
    session = _session(game)
    if session.at is None or session.card != card:
        raise Refusal("That session is over, or has moved. The table has the newest.")
    game.is_between_us = True
    if any(session.answers.get(agent.id) != answer for agent in game.own):
        session.answers |= {agent.id: answer for agent in game.own}
        _show(game, session, at_the_table=not game.rules.anonymous)
    reader = "Nobody else sees" if game.campaign.run_by_bot else "Only the GM sees"
    secrecy = f" {reader} your answer." if game.rules.anonymous else ""
    return Notice(f"**{_ANSWERS[answer][1]}**, {timestamp(session.at, 'F')}.{secrecy}")


@step("session.remind")
def _remind(game: Game) -> None:
    session = _session(game)
    if session.at is None:
        return
    game.add(Appointment(id=_KEY, due=session.at + LASTS, call=_pass.of()))
    if game.real_now >= session.at + LASTS:  # an outage took all of it
        return
    players = _by_player(game)
    for agent in (each for own in players for each in own):
        catching_up.news_for(game, agent)  # all at first, since each runs this action again
    notice = replace(_heading(session), title="Your session is near", card=_card(session))
    for own in players:
        recaps = [(each, _previously(game, each, session.last or _EVER)) for each in own]
        fields = [
            (f"Previously, for {each.codename}" if own[1:] else "Previously", text)
            for each, text in recaps
            if text
        ]
        play = command("My moves", "play", style="primary")
        is_wanted = _answer_of(session, own) != "no"
        reminder = replace(notice, fields=fields, controls=[play])
        game.tell(own[0], reminder, mirrored=False, sounds=is_wanted)
    notice = replace(notice, card=f"{notice.card}:near")
    game.tell_gms(replace(notice, fields=_lists(game, session)), needs_them=True)
    playing = {own[0].user_id for own in players}
    for founder in game.peek(Visitor):
        if game.campaign.run_by_bot and founder.founded and founder.user_id not in {None, *playing}:
            game.tell_person(founder.user_id, notice)


@step("session.pass")
def _pass(game: Game) -> None:
    session = _session(game)
    has_played = any(each.last > (session.last or _EVER) for each in game.peek(Presence))
    session.unused = 0 if session.answers or has_played else session.unused + 1
    session.last, note = session.at, "It is over."
    if session.repeat and session.unused >= MOST_UNUSED:
        session.repeat = None
        note += f" Nobody came to the last {MOST_UNUSED}, so I plan no more until `/gm session`."
    _close(game, session, note)
    take_up(game)


def take_up(game: Game) -> None:
    """Post the next of a series, if there is one."""
    session = _session(game)
    if session.repeat and session.at is None and game.campaign.status != "ended":
        _open(game, session, session.repeat.after(game.real_now))


def show_again(game: Game) -> None:
    """The table is new."""
    if (session := game.get(Session, ONLY)) and session.at:
        _show(game, session)


def suspend(game: Game, note: str) -> None:
    """A series is kept, for `take_up`."""
    if session := game.get(Session, ONLY):
        _close(game, session, note)


@on(Ending)
def _end(game: Game, _event: Ending) -> None:
    suspend(game, "The campaign has ended.")


@on(NewSeason)
def _go_on(game: Game, _event: NewSeason) -> None:
    take_up(game)


def _session(game: Game) -> Session:
    game.topics |= {Campaign.TOPIC, PRIVATE}
    game.skip_log()
    return game.one(Session)


def _open(game: Game, session: Session, at: datetime) -> None:
    session.at, session.card, session.answers = at, game.new_id(), {}
    game.add(Appointment(id=_KEY, due=max(at - REMINDER, game.real_now), call=_remind.of()))
    _show(game, session)


def _close(game: Game, session: Session, note: str, *, tells_guests: bool = False) -> None:
    if session.at is None:
        return
    closed = Notice(f"{timestamp(session.at, 'F')}\n*{note}*", "Session", card=_card(session))
    game.announce(closed)
    game.tell_gms(replace(closed, fields=_lists(game, session)))
    if tells_guests and game.real_now < session.at:
        news = replace(closed, title="Your session has changed", card=f"{closed.card}:changed")
        was_reminded = session.at - REMINDER <= game.real_now
        for own in _by_player(game):
            if _answer_of(session, own) in ("yes", "maybe", *([None] if was_reminded else [])):
                game.tell(own[0], news, mirrored=False, sounds=True)
    session.at, session.card, session.answers = None, "", {}
    timers.call_off(game, _KEY)


def _show(game: Game, session: Session, *, at_the_table: bool = True) -> None:
    """An anonymous game's table learns nothing of the answers, not even that one was given."""
    card = replace(_heading(session), card=_card(session))
    game.tell_gms(replace(card, fields=_lists(game, session)))
    if at_the_table:
        controls = [
            Button(label, _answer.of(session.card, key), "success" if key == "yes" else "secondary")
            for key, (label, _) in _ANSWERS.items()
        ]
        fields = [] if game.rules.anonymous else _lists(game, session)
        game.announce(replace(card, fields=fields, controls=controls))


def _for_its_planner(game: Game, session: Session) -> Notice:
    change = plan.button("Change the time" if session.at else "Set the time", "at", "~repeat")
    if session.at is None:
        text = "Set one, and the players say whether they will come. I remind them an hour before."
        return Notice(text, "No session is planned", controls=[replace(change, style="primary")])
    heading, is_secret = _heading(session), game.rules.anonymous and not game.is_gm
    ends = (
        {"Skip this one": False, "Stop the series": True} if session.repeat else {"Call off": True}
    )
    controls = [Button(label, shown.bind(_cancel.of(e), heading)) for label, e in ends.items()]
    fields = [("Who comes", "In this game that is a secret.")]
    return replace(
        heading, fields=fields if is_secret else _lists(game, session), controls=[change, *controls]
    )


def _heading(session: Session) -> Notice:
    assert session.at
    series_of = f"\n-# It repeats {session.repeat}." if session.repeat else ""
    when = f"**{timestamp(session.at, 'F')}** ({timestamp(session.at, 'R')})"
    return Notice(when + series_of, "Next session")


def _lists(game: Game, session: Session) -> list[tuple[str, str]]:
    answered = [(_answer_of(session, own), own[0].codename) for own in _by_player(game)]
    lists = ((name, [n for a, n in answered if a == key]) for key, (_, name) in _ANSWERS.items())
    return [(f"{name} ({len(names)})", series(names)) for name, names in lists if names]


def _previously(game: Game, agent: Agent, since: datetime) -> str:
    with game.seen_by(agent):
        advice = game.rules.next_step(game, agent) if agent.in_play else ""
        story = catching_up.happened(game, agent, since, with_mail=True)
    return "\n".join(filter(None, (story, advice and f"**Next:** {advice}")))


def _by_player(game: Game) -> list[list[Agent]]:
    """Each person's living characters, or else their last."""
    found: dict[int, list[Agent]] = {}
    for agent in game.peek(Agent):
        if agent.user_id and agent.status != "left":
            found.setdefault(agent.user_id, []).append(agent)
    return [[each for each in own if each.in_play] or own[-1:] for own in found.values()]


def _answer_of(session: Session, own: list[Agent]) -> Answer | None:
    return next(filter(None, (session.answers.get(each.id) for each in own)), None)


def _card(session: Session) -> str:
    return catching_up.SESSION + session.card
