"""A log that the bot keeps as it happens."""

from dataclasses import replace
from datetime import date, timedelta
from itertools import groupby

from bot.api import Agent, Button, Game, Notice, Refusal, button, dates, events, on, prompts, shown
from bot.api import step, timers
from bot.rules.clandestine.attacks import transcripts
from bot.rules.clandestine.captivity.captives import check_at_large
from bot.rules.clandestine.contracting import submission
from bot.rules.clandestine.models import Contract, Line, Log, Stakeout
from bot.rules.clandestine.protections import rooms
from bot.rules.clandestine.sheet import licensed_me, redraw_for, tell_each
from bot.rules.clandestine.stalking_logs import logs
from bot.rules.clandestine.stalking_logs.logs import MOST_MESSAGES, Measure
from bot.rules.clandestine.tables import ClandestineSettings, ClandestineTables, zone_of

_DOUBTED = "Some proxied posts count only if the Minister accepts them."


def command(game: Game, action: str | None, codename: str | None) -> Notice:
    """Without an action, a target is followed."""
    if action == "upload":
        raise Refusal("Attach the log, in the `file` option.")
    if action == "stop":
        running = kept_by(game, game.me)
        if running is None:
            raise Refusal("You are not keeping a log. `/aa log target` starts one in this room.")
        return _stop(game, running.id, False)
    if action == "start" or (codename and not action):
        return _start(game, find_target(game, codename))
    return _status(game)


def take_down(game: Game, stakeout: Stakeout, line: Line) -> None:
    """In a busy room, bystanders must not fill the log. Nor is anyone asked to vouch for them."""
    is_bystander = line.speaker not in (stakeout.target, stakeout.assassin)
    is_half_full = 2 * stakeout.messages >= MOST_MESSAGES
    if (is_bystander and line.unconfirmed) or (is_half_full and (is_bystander or line.unconfirmed)):
        return
    lacked = _missing(game, stakeout)
    _count(game, stakeout, [game.add(line)], 1)
    if stakeout.messages >= MOST_MESSAGES:
        expire(game, stakeout.id)
    elif lacked and not _missing(game, stakeout):
        tell_each(game, [stakeout.assassin], replace(_tally(game, stakeout), card=stakeout.id))


def discount(game: Game, stakeout: Stakeout, line: Line) -> None:
    """Its message is deleted, or was only the original of a proxied post."""
    had_enough = not _missing(game, stakeout)
    _count(game, stakeout, [line], -1)
    if stakeout.halted or (had_enough and _missing(game, stakeout)):
        _redraw_tally(game, stakeout)


def show_new_count(game: Game, stakeout: Stakeout) -> None:
    _recount(game, stakeout)
    if stakeout.halted or not _missing(game, stakeout):
        _redraw_tally(game, stakeout)


def _redraw_tally(game: Game, stakeout: Stakeout) -> None:
    card = _halt_card(stakeout) if stakeout.halted else stakeout.id
    redraw_for(game, [stakeout.assassin], replace(_tally(game, stakeout), card=card))


def _measure(game: Game, stakeout: Stakeout) -> Measure:
    return Measure.of(game, stakeout.assassin, stakeout.target)


def _count(game: Game, stakeout: Stakeout, lines: list[Line], sign: int) -> None:
    measure = _measure(game, stakeout)
    stakeout.messages += sign * len(lines)
    stakeout.target_lines += sign * measure.lines_by(stakeout.target, lines)
    stakeout.own_lines += sign * measure.lines_by(stakeout.assassin, lines)


def _recount(game: Game, stakeout: Stakeout) -> None:
    """An undo or a new setting may have changed what its lines are worth."""
    lines = transcripts.lines_of(game, stakeout.id)
    stakeout.messages = stakeout.target_lines = stakeout.own_lines = 0
    _count(game, stakeout, lines, 1)


@step("clandestine.end-log")
def expire(game: Game, stakeout_id: str) -> None:
    """A short log that has anything in it is never thrown away unasked."""
    stakeout = game.get(Stakeout, stakeout_id)
    if stakeout is None:
        return
    _recount(game, stakeout)
    can_go_on = stakeout.messages and game.need(Agent, stakeout.assassin).in_play
    if can_go_on and _at_stake(game, stakeout):
        _redraw_if_complete(game, stakeout)
        stakeout.halted = True
        timers.cancel(game, stakeout.id)
        question = replace(_tally(game, stakeout), card=_halt_card(stakeout))
        tell_each(game, [stakeout.assassin], question, [stakeout.assassin])
    else:
        tell_each(game, [stakeout.assassin], _finish(game, stakeout))


def _redraw_if_complete(game: Game, stakeout: Stakeout) -> None:
    if not _missing(game, stakeout):
        _redraw(game, stakeout, Notice(f"Your log of {game.name_of(stakeout.target)} has stopped."))


@on(events.Paused)
def _show_new_deadlines(game: Game, _paused: events.Paused) -> None:
    for stakeout in game.all(Stakeout, lambda each: not each.halted):
        if game.campaign.status == "running" and not _missing(game, stakeout):
            _redraw(game, stakeout, _tally(game, stakeout))


def _redraw(game: Game, stakeout: Stakeout, look: Notice) -> None:
    """One DM says that the log is complete, and loses its buttons when the log stops."""
    redraw_for(game, [stakeout.assassin], replace(look, card=stakeout.id))


def _halt_card(stakeout: Stakeout) -> str:
    """Each halt needs a message of its own, since an edit notifies nobody."""
    return f"{stakeout.id}:{stakeout.until.timestamp():.0f}"


def _end_halt(game: Game, stakeout: Stakeout, outcome: str) -> None:
    if stakeout.halted:
        stakeout.halted = False
        text = f"Your log of {game.name_of(stakeout.target)} {outcome}."
        redraw_for(game, [stakeout.assassin], Notice(text, card=_halt_card(stakeout)))


def find_target(game: Game, codename: str | None) -> Agent:
    me = licensed_me(game)
    hired_for = {
        c.target for c in game.all(Contract, lambda c: me.id in c.accepted and not c.number)
    }
    if not codename and len(hired_for) != 1:
        raise Refusal("Say whom the log is of, in the `target` option.")
    target = game.find_agent(codename or game.name_of(hired_for.pop()))
    if target is me:
        raise Refusal("You cannot stalk yourself.")
    return target


def kept_by(game: Game, assassin: Agent) -> Stakeout | None:
    return game.first(Stakeout, lambda stakeout: stakeout.assassin == assassin.id)


def _start(game: Game, target: Agent) -> Notice:
    if game.campaign.solo:
        raise Refusal("In training, the first lesson keeps your log. `/play` shows what is next.")
    forum_id = rooms.forum_here(game)
    room_id = forum_id or rooms.here(game)
    rooms.check_not_barred(game)
    check_at_large(game, game.me.id)
    if running := kept_by(game, game.me):
        if running.halted:
            return _tally(game, running)
        raise Refusal(
            f"You are already logging {game.name_of(running.target)} in <#{running.room_id}>. "
            "Stop that log first, with `/aa log action:stop`."
        )
    stakeout = Stakeout(
        room_id=room_id,
        since=game.real_now,
        in_forum=bool(forum_id),
        assassin=game.me.id,
        target=target.id,
        until=game.now,
    )
    return _listen(game, game.add(stakeout))


def _listen(game: Game, stakeout: Stakeout) -> Notice:
    _end_halt(game, stakeout, "goes on")
    stakeout.since, stakeout.read_up_to = game.real_now, game.cause.source or 0
    stakeout.until = game.now + timedelta(hours=game.one(ClandestineSettings).log_hours)
    timers.schedule(game, stakeout.until, expire.of(stakeout.id), stakeout.id)
    return _tally(game, stakeout)


@button("clandestine.resume-log")
def _resume(game: Game, stakeout_id: str) -> Notice:
    stakeout = _own(game, stakeout_id)
    check_at_large(game, licensed_me(game).id)
    if stakeout.messages >= MOST_MESSAGES:
        raise Refusal(f"A log holds {MOST_MESSAGES:,} messages at most. Discard it and start anew.")
    return _listen(game, stakeout) if stakeout.halted else _tally(game, stakeout)


def _own(game: Game, stakeout_id: str) -> Stakeout:
    stakeout = kept_by(game, game.me)
    if stakeout is None or stakeout.id != stakeout_id:
        raise Refusal("That log has already stopped.")
    _recount(game, stakeout)
    return stakeout


def _missing(game: Game, stakeout: Stakeout) -> str:
    return _measure(game, stakeout).shortfall(stakeout.target_lines, stakeout.own_lines)


def _at_stake(game: Game, stakeout: Stakeout) -> str:
    """What would be lost if it stopped now."""
    missing = _missing(game, stakeout)
    losses = (
        missing and f"It needs {missing}. If you stop now, it will not count.",
        prompts.about(game, stakeout) and f"{_DOUBTED} If you stop now, they are left out.",
    )
    return " ".join(each for each in losses if each)


def _last_word(game: Game, stakeout: Stakeout) -> Button:
    call = shown.bind(_stop.of(stakeout.id, True), Notice(_at_stake(game, stakeout)))
    if _missing(game, stakeout):
        return Button("Discard the log", call, "danger")
    return Button("Keep the log", call)


def _tally(game: Game, stakeout: Stakeout) -> Notice:
    needed, name = ClandestineTables.of(game).logs, game.name_of(stakeout.target)
    missing = _missing(game, stakeout)
    state = f"Still missing: {missing}." if missing else "This log has enough lines."
    state += f" {_DOUBTED}" if prompts.about(game, stakeout) else ""
    course = (
        f"Only the Minister knows that you are logging <#{stakeout.room_id}>. "
        f"The log stops by itself {game.when(stakeout.until)}."
    )
    controls = [
        Button("Stop the log", _stop.of(stakeout.id, False), "primary"),
        Button("Count again", _status.of()),
    ]
    if stakeout.halted:
        course = f"I no longer listen in <#{stakeout.room_id}>, but have kept its lines."
        controls = [
            Button("Go on logging", _resume.of(stakeout.id), "primary"),
            _last_word(game, stakeout),
        ]
    if missing and stakeout.messages and not game.one(ClandestineSettings).count_paragraphs:
        course += "\nA paragraph is one line, unless the Minister has paragraphs counted by length."
    return Notice(
        f"{state}\n{course}",
        title=f"Time ran out on your log of {name}" if stakeout.halted else f"Logging {name}",
        fields=[
            (name, f"{stakeout.target_lines} of {needed.target_lines} lines"),
            ("You", f"{stakeout.own_lines} of {needed.assassin_lines} lines"),
        ],
        controls=controls,
        in_place=True,
    )


@button("clandestine.log-status")
def _status(game: Game) -> Notice:
    if running := kept_by(game, game.me):
        _recount(game, running)
        return _tally(game, running)
    me = licensed_me(game)
    targets = dict.fromkeys(log.target for log in logs.kept_by(game, me.id) if not log.contract)
    return Notice(
        "No log is running. `/aa log target` starts one in the room where you run it, and the "
        "`file` option uploads one that you saved.",
        title="Your stalking logs",
        fields=[(game.name_of(each), logs.progress(game, [me.id], each)) for each in targets],
    )


@button("clandestine.stop-log")
def _stop(game: Game, stakeout_id: str, sure: bool) -> Notice:
    stakeout = _own(game, stakeout_id)
    at_stake = _at_stake(game, stakeout)
    shown.check(game, _tally(game, stakeout), Notice(at_stake))
    if stakeout.halted and not sure:
        return _tally(game, stakeout)
    if at_stake and not sure:
        return Notice(at_stake, "The log is still running", controls=[_last_word(game, stakeout)])
    return _finish(game, stakeout)


def _finish(game: Game, stakeout: Stakeout) -> Notice:
    _end_halt(game, stakeout, "has stopped")
    game.remove(stakeout)
    timers.cancel(game, stakeout.id)
    name = game.name_of(stakeout.target)
    if missing := _missing(game, stakeout):
        transcripts.tear_up(game, stakeout.id)
        return Notice(f"It needs {missing}.", title=f"Your log of {name} is discarded")
    _redraw_if_complete(game, stakeout)
    measure, kept, problems = _measure(game, stakeout), list[Log](), []
    earlier, scenes = logs.kept_by(game, stakeout.assassin), list(_by_day(game, stakeout).items())
    books = [stakeout.id, *(_move_out(game, lines) for _, lines in scenes[1:])]
    for book, (day, lines) in zip(books, scenes, strict=True):
        log = measure.draw_up(book, day, lines, verified=True)
        if problem := measure.obstacle(log, earlier):
            transcripts.tear_up(game, book)
            problems.append(f"{dates.spelled(day)} does not count. {problem}")
        else:
            kept.append(log)
    if not kept:
        return Notice("\n".join(problems), title=f"Your log of {name} is discarded")
    notice = logs.keep(game, kept)
    notice = replace(notice, text="\n".join([notice.text, *problems]))
    return submission.with_next_step(game, notice, stakeout.assassin, stakeout.target)


def _move_out(game: Game, lines: list[Line]) -> str:
    """Into a book of their own."""
    book = game.new_id()
    for line in lines:
        game.remove(line)
        game.add(line.model_copy(update={"id": f"{book}:{game.new_id()}"}))
    return book


def _by_day(game: Game, stakeout: Stakeout) -> dict[date, list[Line]]:
    """A log closes with the first day that gives it enough. Its first counted line dates it."""
    zone, pair = zone_of(game), (stakeout.assassin, stakeout.target)

    def day_of(line: Line) -> date:
        return (line.at or stakeout.since).astimezone(zone).date()

    scenes: list[list[Line]] = [[]]
    for _, lines in groupby(sorted(transcripts.lines_of(game, stakeout.id), key=day_of), day_of):
        scenes[-1] += lines
        if not _measure(game, stakeout).lacks(scenes[-1]):
            scenes.append([])
    rest = scenes.pop()
    scenes[-1] += rest
    return {
        next(day_of(e) for e in scene if e.speaker in pair and e.counted): scene for scene in scenes
    }
