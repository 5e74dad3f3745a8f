"""Being on duty, which shields a character. The Minister sees every change, to judge excuses."""

from datetime import timedelta
from typing import Annotated, Literal

from bot.api import Agent, Arg, Game, Notice, Refusal, count, move, plain, step, timers
from bot.rules.clandestine.captivity import captives
from bot.rules.clandestine.models import Attempt, Contract
from bot.rules.clandestine.sheet import sheet_of
from bot.rules.clandestine.tables import ClandestineSettings


def until(game: Game, agent_id: str) -> str:
    timer = game.get(timers.Timer, _key(agent_id))
    return f"until {game.when(timer.due)}" if timer else "until the Minister or they say otherwise"


def check_off_duty(game: Game, target: Agent) -> None:
    if sheet_of(game, target.id).on_duty:
        raise Refusal(f"{target.codename} is on duty, and safe {until(game, target.id)}.")


def _is_engaged(game: Game) -> bool:
    return bool(game.first(Attempt, lambda attempt: game.me.id in attempt.engaged))


@move("aa duty", by="agent", when=lambda g: not (_is_engaged(g) or captives.holding(g, g.me.id)))
def change(
    game: Game,
    status: Literal["on", "off"],
    work: Annotated[str, Arg.confided(100)] = "",
    length: captives.Length | None = None,
) -> Notice:
    """Start or end a shift as a proctor or worker, during which you cannot be targeted

    status: On or off duty
    work: What you are doing, for the Minister's record
    length: Such as 90 minutes. Leave it out for the usual shift
    """
    me = game.me
    if status == "off":
        if not sheet_of(game, me.id).on_duty:
            raise Refusal("You are not on duty.")
        _end_shift(game, me.id)
        return Notice("You are off duty.")
    captives.check_at_large(game, me.id)
    if _is_engaged(game):
        raise Refusal("You cannot go on duty in the middle of an attempt.")
    settings = game.one(ClandestineSettings)
    longest = timedelta(hours=settings.longest_shift_hours)
    shift = length or min(timedelta(hours=settings.shift_hours), longest)
    if shift > longest:
        raise Refusal(f"A shift lasts {count(settings.longest_shift_hours, 'hour')} at most.")
    sheet_of(game, me.id).on_duty = True
    timers.schedule(game, game.now + shift, _end_shift.of(me.id), _key(me.id), deadline=False)
    text = f"**{me.codename}** is on duty {until(game, me.id)}"
    text += f": {plain(work)}" if work else "."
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
