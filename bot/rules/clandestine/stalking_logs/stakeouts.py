"""A log that the bot keeps as it happens."""

from dataclasses import replace
from datetime import datetime, timedelta

from bot.rules.clandestine.attacks import transcripts
from bot.rules.clandestine.captivity.captives import check_at_large
from bot.rules.clandestine.contracting import submission
from bot.rules.clandestine.models import Contract, Log, Stakeout
from bot.rules.clandestine.protections import rooms
from bot.rules.clandestine.sheet import SEALED, licensed_me, tell_each
from bot.rules.clandestine.stalking_logs import counting, logs
from bot.rules.clandestine.stalking_logs.logs import MOST_MESSAGES, Upload
from bot.rules.clandestine.tables import ClandestineSettings, ClandestineTables, zone_of
from bot.rules.kernel import timers
from bot.rules.kernel.calls import button, step
from bot.rules.kernel.campaign import Agent
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.game import Game
from bot.rules.kernel.notices import Button, Notice


def command(game: Game, action: str | None, codename: str | None, given: Upload | None) -> Notice:
    """Without an action, a file is uploaded and a target is followed."""
    if given:
        target = _target(game, codename)
        return submission.with_next_step(
            game, logs.upload(game, target, given), game.me.id, target.id
        )
    if action == "upload":
        raise Refusal("Attach the log as text, in the `file` option.")
    if action == "stop":
        running = _running(game)
        if running is None:
            raise Refusal("You are not keeping a log. `/aa log target` starts one in this room.")
        return _stop(game, running.id, False)
    if action == "start" or (codename and not action):
        return _start(game, _target(game, codename))
    return _status(game)


def hear(game: Game, stakeout: Stakeout, speaker: str, text: str, at: datetime) -> None:
    lacked = _missing(game, stakeout)
    transcripts.write(game, stakeout.id, text, speaker, at)
    lines = len(counting.counted_lines(text))
    stakeout.messages += 1
    if speaker == stakeout.target:
        stakeout.target_lines += lines
    elif speaker == stakeout.assassin:
        stakeout.own_lines += lines
    if stakeout.messages >= MOST_MESSAGES:
        expire(game, stakeout.id)
    elif lacked and not _missing(game, stakeout):
        _tell(game, stakeout, _tally(game, stakeout))


@step("clandestine.end-log")
def expire(game: Game, stakeout_id: str) -> None:
    if stakeout := game.get(Stakeout, stakeout_id):
        tell_each(game, [stakeout.assassin], _finish(game, stakeout))


def _tell(game: Game, stakeout: Stakeout, notice: Notice, *, mirrored: bool = True) -> None:
    """One DM says that the log is complete, and loses its buttons when the log stops."""
    card = replace(notice, card=stakeout.id, cover=SEALED)
    game.tell(game.need(Agent, stakeout.assassin), card, mirrored=mirrored)


def _target(game: Game, codename: str | None) -> Agent:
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


def _running(game: Game) -> Stakeout | None:
    me = game.me  # its refusal must not depend on whether anyone keeps a log
    return game.first(Stakeout, lambda stakeout: stakeout.assassin == me.id)


def _start(game: Game, target: Agent) -> Notice:
    room_id = rooms.here(game)
    rooms.check_not_barred(game)
    check_at_large(game, game.me.id)
    if running := _running(game):
        raise Refusal(
            f"You are already logging {game.name_of(running.target)} in <#{running.room_id}>. "
            "Stop that log first, with `/aa log action:stop`."
        )
    stakeout = Stakeout(
        room_id=room_id,
        since=game.real_now,
        read_up_to=game.cause.source or 0,
        assassin=game.me.id,
        target=target.id,
        until=game.now + timedelta(hours=game.one(ClandestineSettings).log_hours),
    )
    game.add(stakeout)
    timers.schedule(game, stakeout.until, expire.of(stakeout.id), stakeout.id)
    return _tally(game, stakeout)


def _missing(game: Game, stakeout: Stakeout) -> str:
    return logs.shortfall(game, stakeout.target, stakeout.target_lines, stakeout.own_lines)


def _tally(game: Game, stakeout: Stakeout) -> Notice:
    needed, name = ClandestineTables.of(game).logs, game.name_of(stakeout.target)
    missing = _missing(game, stakeout)
    state = f"Still missing: {missing}." if missing else "This log has enough lines."
    return Notice(
        f"{state}\nOnly the Minister knows that you are logging <#{stakeout.room_id}>. "
        f"The log stops by itself {game.when(stakeout.until)}.",
        title=f"Logging {name}",
        fields=[
            (name, f"{stakeout.target_lines} of {needed.target_lines} lines"),
            ("You", f"{stakeout.own_lines} of {needed.assassin_lines} lines"),
        ],
        controls=[
            Button("Stop the log", _stop.of(stakeout.id, False), "primary"),
            Button("Count again", _status.of()),
        ],
        in_place=True,
    )


@button("clandestine.log-status")
def _status(game: Game) -> Notice:
    if running := _running(game):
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
    stakeout = _running(game)
    if stakeout is None or stakeout.id != stakeout_id:
        raise Refusal("That log has already stopped.")
    if (missing := _missing(game, stakeout)) and not sure:
        return Notice(
            f"It needs {missing}. If you stop now, it will not count.",
            title="The log is still running",
            controls=[Button("Discard the log", _stop.of(stakeout.id, True), "danger")],
        )
    return _finish(game, stakeout)


def _finish(game: Game, stakeout: Stakeout) -> Notice:
    game.remove(stakeout)
    timers.cancel(game, stakeout.id)
    if not _missing(game, stakeout):
        stopped = Notice(f"Your log of {game.name_of(stakeout.target)} has stopped.")
        _tell(game, stakeout, stopped, mirrored=False)
    lines = transcripts.lines_of(game, stakeout.id)
    begun = next((line.at for line in lines if line.at), stakeout.since)
    counted = (each for line in lines for each in counting.counted_lines(line.text))
    log = Log(
        book=stakeout.id,
        assassin=stakeout.assassin,
        target=stakeout.target,
        day=begun.astimezone(zone_of(game)).date(),
        verified=True,
        target_lines=stakeout.target_lines,
        own_lines=stakeout.own_lines,
        fingerprints=counting.fingerprints(counted),
    )
    if problem := logs.obstacle(game, log):
        for line in lines:
            game.remove(line)
        return Notice(problem, title=f"Your log of {game.name_of(log.target)} is discarded")
    return submission.with_next_step(game, logs.keep(game, log), log.assassin, log.target)
