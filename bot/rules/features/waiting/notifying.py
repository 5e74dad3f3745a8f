"""Whoever is needed is told, once, in a way that reaches a phone.

The engine calls `attend` after every action. A wait's own message carries the notification where
it is new. Where it is an edit, which notifies nobody, a note does, and goes when the wait ends.
"""

from collections.abc import Callable, Collection, Sequence
from datetime import datetime, timedelta

from bot.rules.features.people.notified import OVER, Notified
from bot.rules.features.waiting import desk, pace, pending
from bot.rules.features.waiting.pending import Presence, Task
from bot.rules.kernel.calls import button
from bot.rules.kernel.campaign import GM, OVERHEARD, Agent, DeskCard, Room
from bot.rules.kernel.copies import replace
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.game import Game, Outgoing
from bot.rules.kernel.mail import Mail
from bot.rules.kernel.notices import Button, Notice, for_agent
from bot.rules.kernel.prompts import Prompt
from bot.rules.kernel.state import Change
from bot.rules.kernel.text import count
from bot.rules.kernel.timers import Timer
from bot.rules.kernel.waits import Wait

BURST = timedelta(minutes=5)  # after a mention, more for the GM comes without another
LONG_WAIT = timedelta(hours=1)  # one with a deadline this far off gets a reminder half way
_PRESENCE_STEP = timedelta(hours=1)
_DESK = "desk:"  # begins the keys of what has been brought to the GM


def is_due(game: Game) -> bool:
    """Whether the clock has come to a reminder, a stall or a player's silence."""
    due = next((card.due for card in game.peek(DeskCard)), None)
    return game.cause.user_id is None and due is not None and due <= game.now


def attend(game: Game, changes: Sequence[Change]) -> bool:
    """Returns whether it had anything to look at. Mail between players gives it nothing."""
    game.stop_consulting()
    is_news = _note_presence(game) or is_due(game)
    if not is_news and all(change.kind == Mail.KIND for change in changes):
        return False
    for agent in game.peek(Agent):
        if agent.user_id and not game.peek_at(Presence, agent.id):
            game.add(Presence(id=agent.id, at=game.now, real_at=game.real_now))
    if game.campaign.solo:  # nothing is urgent, and nobody else is there to be told
        return True
    open_waits = pending.waits(game)
    known = {each.id: each for each in game.peek(Notified)}
    alarms = [_attend_to(game, wait, known.pop(wait.key, None)) for wait in open_waits]
    tasks = [] if game.campaign.run_by_bot else pending.items(game, open_waits)
    needed = [item for item in tasks if item.needs_gm]
    alarms += _attend_to_gms(game, needed, known)
    for ended in known.values():
        _take_notes_away(game, ended)
        game.remove(ended)
    quiet = pace.patience(game).quiet
    alarms += [seen.at + quiet for seen in pending.watched(game)]
    coming = [alarm for alarm in alarms if alarm and alarm > game.now]
    _keep_count(game, len(needed), min(coming, default=None))
    return True


def remind(game: Game, wait: Wait, who: Collection[str]) -> None:
    """A new note, whatever they have been told before."""
    record = game.get(Notified, wait.key) or game.add(Notified(id=wait.key, since=game.now))
    _take_notes_away(game, record)
    record.told = list({*record.told, *who})
    _send_notes(game, record, replace(wait, title=f"Reminder: {wait.title}"), who)


def _note_presence(game: Game) -> bool:
    agent = None if game.is_gm else game.agent
    # Talk is heard only while someone keeps a log, which its speaker must not be able to tell.
    if agent is None or game.cause.user_id is None or game.cause.topic == OVERHEARD:
        return False
    seen = game.get(Presence, agent.id)
    if seen and not seen.excused and abs(game.now - seen.at) < _PRESENCE_STEP:
        return False
    now = Presence(id=agent.id, at=game.now, real_at=game.real_now)
    if seen:
        is_back = game.real_now - seen.last >= pending.ABSENCE
        now.order, now.absence = seen.order, (seen.last, game.real_now) if is_back else seen.absence
    game.add(now)
    return True


# Players


def _attend_to(game: Game, wait: Wait, record: Notified | None) -> datetime | None:
    """Returns when it next needs a look."""
    record = record or game.add(Notified(id=wait.key, since=game.now, deadline=wait.deadline))
    expected = [each for each in wait.who if _is_expected(game, wait, each)]
    carried = _carry(game, wait, [each for each in expected if not _just_acted(game, wait, each)])
    new = [each for each in wait.who if each not in record.told]
    remind_at = _time_to_remind(game, wait, record)
    is_time = remind_at is not None and remind_at <= game.now and not _timers_are_due(game)
    if set(record.told) != set(wait.who) or is_time or record.deadline != wait.deadline:
        record = game.need(Notified, wait.key)
        untold = [
            e for e in new if e in expected and not (e in carried or _just_acted(game, wait, e))
        ]
        if is_time:
            record.reminded = True
            remind(game, wait, expected)
        elif untold:
            _take_notes_away(game, record)
            _send_notes(game, record, wait, untold)
        elif record.deadline != wait.deadline:
            for place in record.noted:
                _say(game, place, replace(_note(game, wait), card=record.card))
        record.told, record.deadline = list(wait.who), wait.deadline
    if remind_at and not is_time:
        return remind_at
    return None if wait.deadline else record.since + pace.patience(game).stall


def _timers_are_due(game: Game) -> bool:
    """A reminder waits for them all, or its place in the order could tell of a secret one."""
    return any(timer.due <= game.now for timer in game.peek(Timer))


def _is_expected(game: Game, wait: Wait, actor_id: str) -> bool:
    """The GM counts only where they wait in a room among players. Else it is the desk's."""
    if actor_id == GM:
        return bool(wait.room) and len(wait.who) > 1
    agent = game.peek_at(Agent, actor_id)
    return bool(agent and not (agent.is_npc or agent.away))


def _just_acted(game: Game, wait: Wait, actor_id: str) -> bool:
    if game.cause.user_id is None:
        return False
    is_them = actor_id == GM if game.is_gm else bool(game.agent and game.agent.id == actor_id)
    return is_them and (wait.in_reply or wait.room in (None, game.cause.channel_id))


def _time_to_remind(game: Game, wait: Wait, record: Notified) -> datetime | None:
    timer = game.peek_at(Timer, f"{wait.key}:remind")
    if record.reminded or (timer and timer.due > game.now):
        return None
    if any(_opens(out, wait) and record.told for out in game.outgoing):
        game.need(Notified, wait.key).reminded = True  # the game has sent its own
        return None
    if wait.deadline is None:
        return record.since + pace.patience(game).remind
    length = wait.deadline - record.since
    return record.since + length / 2 if length >= LONG_WAIT and game.now < wait.deadline else None


def _opens(out: Outgoing, wait: Wait) -> bool:
    return wait.key in out.opens.splitlines()


def _carry(game: Game, wait: Wait, who: Sequence[str]) -> set[str]:
    """Have the wait's new messages notify these people. Returns those whom they reach."""
    reached: set[str] = set()
    for position, out in enumerate(game.outgoing):
        if _opens(out, wait):
            if out.audience == "channel":
                told = [each for each in who if _can_mention(game, wait, each)]
            else:
                told = [each for each in who if out.agent and out.agent.id == each]
            game.outgoing[position] = replace(out, notifies=(*out.notifies, *told))
            reached.update(told)
    return reached


def _can_mention(game: Game, wait: Wait, actor_id: str) -> bool:
    room, agent = game.peek_at(Room, str(wait.room)), game.peek_at(Agent, actor_id)
    if not wait.room or (room and room.lost):
        return False
    if agent is None:
        return True
    if room is None:  # Discord did not say who reads it, and a mention lets into a private thread
        return wait.room == game.campaign.table_id and not game.rules.anonymous
    can_read = room.readers is None or agent.user_id in room.readers
    return can_read and not game.rules.anonymous


def _send_notes(game: Game, record: Notified, wait: Wait, who: Collection[str]) -> None:
    record.card = game.new_id()
    note = replace(_note(game, wait), card=record.card)
    mentioned = [each for each in who if _can_mention(game, wait, each)]
    places = {each: [each] for each in who if each not in mentioned}
    places |= {str(wait.room): mentioned} if mentioned else {}
    for place, told in places.items():
        _say(game, place, note, notifies=tuple(told))
    record.noted = list(places)


def _note(game: Game, wait: Wait) -> Notice:
    until = f", until {game.when(wait.deadline)}" if wait.deadline else ""
    where = f" in <#{wait.room}>" if wait.room else ""
    text = f"Play waits for you{where}{until}. {wait.aside}".strip()
    return Notice(text, wait.title, controls=wait.controls, cover=wait.cover)


def _take_notes_away(game: Game, record: Notified) -> None:
    for place in record.noted:
        _say(game, place, Notice(OVER, card=record.card), deletes=True)
    record.noted = []


def _say(
    game: Game, place: str, note: Notice, *, notifies: tuple[str, ...] = (), deletes: bool = False
) -> None:
    agent = game.peek_at(Agent, place)
    out = Outgoing("gms", note, mirrored=False, notifies=notifies, fleeting=True, deletes=deletes)
    if place.isdigit():
        game.outgoing.append(replace(out, audience="channel", channel_id=int(place)))
    elif agent and not agent.is_npc:
        game.outgoing.append(replace(out, audience="agent", agent=agent))
    elif place == GM:
        game.outgoing.append(replace(out, needs_gm=not deletes))


# The GMs


def _attend_to_gms(game: Game, needed: list[Task], known: dict[str, Notified]) -> list[datetime]:
    """It takes from `known` what is still open, and returns when each next needs a look."""
    records = {item.key: known.pop(_DESK + item.key, None) for item in needed}
    card, stall = game.one(DeskCard), pace.patience(game).stall
    is_busy = any(records.values()) and card.mentioned_at and game.now - card.mentioned_at < BURST
    may_mention = not (game.is_gm or is_busy)
    alarms = []

    def mention() -> tuple[str, ...]:
        nonlocal may_mention
        if not may_mention:
            return ()
        may_mention, card.mentioned_at = False, game.now
        return (GM,)

    for item in needed:
        record = records[item.key]
        if item.wait and _is_expected(game, item.wait, item.actor_id) and item.actor_id == GM:
            if record is None:  # they are told in the room, and not again when left alone there
                game.add(Notified(id=_DESK + item.key, since=game.now))
            continue
        if record is None:
            record = game.add(Notified(id=_DESK + item.key, since=game.now))
            is_flagged = _flag_its_message(game, item, mention)
            if not is_flagged and (not game.is_gm or _is_left_behind(game, item)):
                _note_for_gms(game, record, item, mention())
        elif item.mail:  # they have written again
            _flag_its_message(game, item, mention)
        if (
            record.reminded
            or item.sort in ("stalled", "quiet")
            or (item.wait and item.wait.deadline)
        ):
            continue
        if record.since + stall > game.now:
            alarms.append(record.since + stall)
        else:
            record = game.need(Notified, record.id)
            record.reminded = True
            if told := mention():
                _note_for_gms(game, record, item, told, "Still waiting: ")
    return alarms


def _is_left_behind(game: Game, item: Task) -> bool:
    """A GM's own deed has left a question for them in a room, and not in a new message there."""
    wait = item.wait
    if not (wait and wait.room and game.peek_at(Prompt, wait.key)) or wait.in_reply:
        return False
    is_new = any(_opens(out, wait) for out in game.outgoing)
    is_theirs = item.sort in ("npc", "ruling")
    return is_theirs and not (is_new and wait.room == game.cause.channel_id)


def _flag_its_message(game: Game, item: Task, mention: Callable[[], tuple[str, ...]]) -> bool:
    """Whether this action's own message to the GM channel is about the item."""

    def is_about(out: Outgoing) -> bool:
        reader = out.agent.id if out.agent else GM
        if item.mail:
            addressee = item.mail[0].addressee
            return (
                out.sender == item.actor_id
                and addressee in (reader, GM)
                and item.mail[-1].at == game.now
            )
        opens = item.wait is not None and _opens(out, item.wait)
        return (
            opens
            and out.audience != "channel"
            and reader == item.actor_id
            and item.sort != "stalled"
        )

    for position, out in enumerate(game.outgoing):
        if is_about(out):
            game.outgoing[position] = replace(
                out, needs_gm=True, notifies=(*out.notifies, *mention())
            )
            return True
    return False


def _note_for_gms(
    game: Game, record: Notified, item: Task, notifies: tuple[str, ...], prefix: str = ""
) -> None:
    _take_notes_away(game, record)
    record.card, record.noted = game.new_id(), [GM]
    cover = item.wait.cover if item.wait else ""
    title = prefix + desk.headline(game, item)
    note = Notice(title=title, card=record.card, cover=cover)
    if item.wait and item.sort == "npc":
        note = for_agent(replace(note, controls=item.wait.controls), item.actor_id)
    else:
        note = replace(note, controls=[Button("Open the desk", desk.show.of(item.key), "primary")])
    if item.wait and item.wait.room and item.sort == "ruling":
        note = replace(note, text=item.wait.text, controls=[*item.wait.controls, *note.controls])
    _say(game, GM, note, notifies=notifies)


def _keep_count(game: Game, number: int, due: datetime | None) -> None:
    card = game.one(DeskCard)
    card.due = due
    if card.shown != number and not game.campaign.run_by_bot:
        card.shown = number
        needs = f"{count(number, 'thing')} need{'s' if number == 1 else ''} you"
        notice = Notice(
            title=f"Your desk: {needs if number else 'nothing needs you'}",
            controls=[
                Button("Open the desk", desk.show.of(""), "primary" if number else "secondary")
            ],
            card="desk",
        )
        game.outgoing.append(Outgoing("gms", notice, fleeting=True, pins=True))


@button(desk.NUDGE)
def _nudge(game: Game, key: str, agent_id: str) -> Notice:
    game.require_gm("use the desk")
    wait = next((each for each in pending.waits(game) if each.key == key), None)
    if wait is None or agent_id not in wait.who:
        raise Refusal("That no longer waits for them.")
    remind(game, wait, [agent_id])
    game.skip_log()
    return Notice(f"I have reminded {game.name_of(agent_id)}.")
