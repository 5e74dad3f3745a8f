"""Things that happen later. Timers are state, so they survive restarts and stop with a pause."""

from collections.abc import Iterable, Sequence
from datetime import datetime, timedelta

from bot.rules.kernel.calls import Call
from bot.rules.kernel.campaign import Campaign
from bot.rules.kernel.entities import Entity
from bot.rules.kernel.events import DeadlinesMoved
from bot.rules.kernel.game import Game
from bot.rules.kernel.notices import Notice
from bot.rules.kernel.text import count

__all__ = ["Timer", "cancel", "schedule"]
GRACE = timedelta(minutes=10)


class Timer(Entity):
    KIND = "timer"
    due: datetime
    call: Call
    deadline: bool = True  # someone could have beaten it, so an outage earns them grace
    length: timedelta = timedelta()  # the time that it first allowed


class Appointment(Entity):
    """By the real clock, so no pause, end or undo moves it. It is no part of play."""

    KIND = "appointment"
    HOUSEKEEPING = True
    due: datetime
    call: Call


def next_alarm(
    campaign: Campaign, in_play: Iterable[datetime | None], appointments: Iterable[Appointment]
) -> datetime | None:
    """By the real clock. `in_play` are moments of the campaign's."""
    first = campaign.alarm_for(min(filter(None, in_play), default=None))
    return min(filter(None, (first, *(each.due for each in appointments))), default=None)


def call_off(game: Game, key: str) -> None:
    if appointment := game.get(Appointment, key):
        game.remove(appointment)


def schedule(game: Game, due: datetime, call: Call, key: str = "", *, deadline: bool = True) -> str:
    """Run the call then. It must check that it still applies. A key replaces its earlier timer."""
    return game.add(Timer(id=key, due=due, call=call, deadline=deadline, length=due - game.now)).id


def cancel(game: Game, key: str) -> None:
    if timer := game.get(Timer, key):
        game.remove(timer)


def take_due(game: Game) -> Timer | Appointment | None:
    """Remove and return an appointment that has come, or else the timer due the longest."""
    for appointment in game.peek(Appointment):
        if appointment.due <= game.real_now:
            game.remove(appointment)
            return appointment
    now = game.now
    due = game.all(Timer, lambda timer: timer.due <= now)
    if not due or game.campaign.status != "running":
        return None
    timer = min(due, key=lambda timer: timer.due)
    game.remove(timer)
    return timer


def grant_grace(game: Game, *, every_timer: bool = False) -> list[Timer]:
    """Move deadlines that passed while nobody could press a button. They keep their order."""
    now = game.now
    missed = game.all(Timer, lambda timer: (every_timer or timer.deadline) and timer.due <= now)
    for place, timer in enumerate(sorted(missed, key=lambda timer: timer.due)):
        timer.due = now + GRACE + timedelta(milliseconds=place)
    have_moved(game, missed)
    return missed


def have_moved(game: Game, moved: Sequence[Timer]) -> None:
    game.emit(DeadlinesMoved({timer.id for timer in moved}))


def recover_from_outage(game: Game) -> None:
    if missed := grant_grace(game):
        passed = f"{count(len(missed), 'deadline')} passed while I was offline."
        game.tell_gms(Notice(f"{passed} People have until {game.when(game.now + GRACE)} to act."))
