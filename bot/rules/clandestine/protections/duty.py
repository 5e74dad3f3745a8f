"""Being on duty, which shields a character. The Minister sees every change, to judge excuses."""

from datetime import timedelta

from bot.api import Agent, Game, Notice, Refusal, count, plain, reading, step, timers
from bot.rules.clandestine.captivity.captives import check_at_large
from bot.rules.clandestine.models import Attempt, Contract
from bot.rules.clandestine.sheet import sheet_of
from bot.rules.clandestine.tables import ClandestineSettings


def until(game: Game, agent_id: str) -> str:
    timer = game.get(timers.Timer, _key(agent_id))
    return f"until {game.when(timer.due)}" if timer else "until the Minister or they say otherwise"


def check_off_duty(game: Game, target: Agent) -> None:
    if sheet_of(game, target.id).on_duty:
        raise Refusal(f"{target.codename} is on duty, and safe {until(game, target.id)}.")


def change(game: Game, on: bool, work: str | None, length: str | None) -> Notice:
    me = game.me
    if not on:
        if not sheet_of(game, me.id).on_duty:
            raise Refusal("You are not on duty.")
        _end_shift(game, me.id)
        return Notice("You are off duty.")
    check_at_large(game, me.id)
    if game.first(Attempt, lambda attempt: me.id in attempt.engaged):
        raise Refusal("You cannot go on duty in the middle of an attempt.")
    settings = game.one(ClandestineSettings)
    longest = timedelta(hours=settings.longest_shift_hours)
    shift = reading.span(length) if length else min(timedelta(hours=settings.shift_hours), longest)
    if shift > longest:
        raise Refusal(f"A shift lasts {count(settings.longest_shift_hours, 'hour')} at most.")
    sheet_of(game, me.id).on_duty = True
    timers.schedule(game, game.now + shift, _end_shift.of(me.id), _key(me.id), deadline=False)
    text = f"**{me.codename}** is on duty {until(game, me.id)}"
    text += f": {plain(game.confide(work))}" if work else "."
    if live := game.all(Contract, lambda contract: contract.target == me.id and contract.number):
        text += f"\nThey are the target of {count(len(live), 'approved contract')}."
    game.log(Notice(text, title="On duty"))
    return Notice(
        f"No attempt can start on you {until(game, me.id)}. The Minister sees every shift, "
        "and may execute someone who hides behind one.",
        title="You are on duty",
    )


def forget_shift(game: Game, agent_id: str) -> None:
    sheet_of(game, agent_id).on_duty = False
    timers.cancel(game, _key(agent_id))


@step("clandestine.end-shift")
def _end_shift(game: Game, agent_id: str) -> None:
    forget_shift(game, agent_id)
    game.log(Notice(f"**{game.name_of(agent_id)}** is off duty.", title="Off duty"))


def _key(agent_id: str) -> str:
    return f"shift:{agent_id}"
