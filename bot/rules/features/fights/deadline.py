"""A limit on the time that a player's turn may take."""

from datetime import datetime, timedelta
from typing import Annotated

from bot.rules.features.fights import outcomes
from bot.rules.features.fights.fight import Fight, current, of
from bot.rules.kernel import timers
from bot.rules.kernel.arguments import Arg
from bot.rules.kernel.calls import step
from bot.rules.kernel.campaign import Agent
from bot.rules.kernel.entities import Entity
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.events import DeadlinesMoved, on
from bot.rules.kernel.game import Game
from bot.rules.kernel.moves import move
from bot.rules.kernel.notices import Notice
from bot.rules.kernel.reading import fold, span
from bot.rules.kernel.state import ONLY
from bot.rules.kernel.text import plain, series
from bot.rules.kernel.timers import Timer

SHORTEST = timedelta(seconds=30)
_WITHOUT_GM = {"live": timedelta(minutes=5), "post": timedelta(days=1)}
_TIMER = "turn-due"


class TurnLimit(Entity):
    KIND = "turn-limit"
    length: timedelta | None = None


@move("fight deadline", by="lead", needs=of)
def choose(game: Game, typed: Annotated[str, Arg(40, option="length")]) -> Notice:
    """Have players' turns end by themselves

    length: Such as 2 minutes or 1 day, or off
    """
    tracker = of(game)
    length = None if fold(typed) in ("off", "none", "no", "never", "0") else span(typed)
    if length and length < SHORTEST:
        raise Refusal(f"A turn gets {SHORTEST.seconds} seconds at least.")
    game.add(TurnLimit(id=ONLY, length=length))
    if fight := current(game):
        restart(game, fight)
        tracker.redraw(game)
    if length is None:
        return Notice("Turns have no deadline.")
    return Notice(f"A player's turn now ends by itself after {plain(typed)}. `off` lifts that.")


def restart(game: Game, fight: Fight) -> None:
    """A turn has begun, or none is under way any more."""
    limit, acting = game.get(TurnLimit, ONLY), [agent.id for agent in _players(game, fight)]
    length = limit.length if limit else _usual_length(game, fight)
    fight.silent = [each for each in fight.silent if each not in acting]
    if length and acting:
        timers.schedule(game, game.now + length, _run_out.of(), _TIMER)
    else:
        stop(game)


def _usual_length(game: Game, fight: Fight) -> timedelta | None:
    """With no GM to end it, a turn runs out, but only while another player is there to wait."""
    if not game.campaign.run_by_bot or game.campaign.solo:
        return None
    team = (a.id for a in outcomes.standing(game, fight, enemies=False) if not a.is_npc)
    present = [each for each in team if each not in fight.silent]
    if not present[1:] and set(present) <= set(fight.acting):
        return None
    return _by_the_pace(game)


def _by_the_pace(game: Game) -> timedelta:
    return _WITHOUT_GM[game.one(game.rules.settings).pace or game.rules.usual_pace]


def is_stopped(game: Game, fight: Fight) -> bool:
    """Whether a turn has no deadline only because nobody else seemed to be there."""
    is_usual = game.campaign.run_by_bot and not game.peek_at(TurnLimit, ONLY)
    if not (is_usual and _players(game, fight)) or due(game):
        return False
    return sum(each.in_play and not each.is_npc for each in game.peek(Agent)) > 1


def hurry(game: Game, fight: Fight) -> Notice:
    """Someone else is there after all."""
    fight.silent = [each for each in fight.silent if each != game.me.id]
    end = game.now + _by_the_pace(game)
    timers.schedule(game, end, _run_out.of(), _TIMER)
    of(game).redraw(game)
    names = series(agent.codename for agent in _players(game, fight))
    return Notice(f"The turn is still with {names}, and now ends {game.when(end)}.")


def stop(game: Game) -> None:
    timers.cancel(game, _TIMER)


@on(DeadlinesMoved)
def _redraw(game: Game, moved: DeadlinesMoved) -> None:
    if _TIMER in moved.keys:
        of(game).redraw(game)


def due(game: Game) -> datetime | None:
    timer = game.peek_at(Timer, _TIMER)
    return timer.due if timer else None


def _players(game: Game, fight: Fight) -> list[Agent]:
    acting = (game.need(Agent, agent_id) for agent_id in fight.acting)
    return [agent for agent in acting if not agent.is_npc]


@step("tracker.run-out")
def _run_out(game: Game) -> None:
    fight = current(game)
    if fight and (late := _players(game, fight)):
        game.announce(Notice(f"Time is up for {series(agent.codename for agent in late)}."))
        fight.silent += [agent.id for agent in late]
        of(game).finish_turn(game, late)
