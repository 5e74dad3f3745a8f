"""`/away`: a player is not notified, and each game's defaults play for them sooner."""

from dataclasses import replace
from datetime import datetime

from bot.rules.features.people import characters, roster
from bot.rules.features.waiting import play_screen
from bot.rules.kernel import prompts, timers
from bot.rules.kernel.arguments import Span
from bot.rules.kernel.calls import button, step
from bot.rules.kernel.campaign import Agent
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.events import Back
from bot.rules.kernel.game import Game
from bot.rules.kernel.moves import move
from bot.rules.kernel.notices import Button, Notice
from bot.rules.kernel.prompts import Prompt

__all__ = ["back", "leave"]


def _is_here(game: Game) -> bool:
    return not (game.me.away or game.me.is_npc)


@move("away", by="agent", paused=True, when=_is_here, label="Away", rank=80, asks=["length"])
def leave(game: Game, length: Span | None = None) -> Notice:
    """Step away: you are not pinged, and play does not wait long for you

    length: Such as 3 days; leave it out to be away until you say
    acting_as: GM: the player who is away
    """
    agent, until = game.me, "until you press **I am back**"
    if agent.is_npc:
        raise Refusal("Only a player can be away.")
    due = game.now + length if length else None
    until = f"until {game.when(due)}" if due else until
    for each in _together(game, agent):
        _step_away(game, each, due)
    knows = "Only the GM knows." if game.rules.anonymous else "`/campaign agents` shows it."
    if game.rules.anonymous and characters.others(game, agent):
        knows += f" This is for {agent.codename} alone, since falling silent together would tell."
    notice = Notice(
        f"I will not ping you {until}. {game.rules.while_away} {knows}",
        "You are away",
        controls=[Button("I am back", back.of(), "primary")],
    )
    for each in _together(game, agent):
        roster.close_away_card(game, each, "A later message says until when.")
        each.away_card = f"away:{game.new_id()}"
        game.tell(each, replace(notice, card=each.away_card), mirrored=each is agent)
    game.skip_log()
    return notice


def _together(game: Game, agent: Agent) -> list[Agent]:
    return [agent, *([] if game.rules.anonymous else characters.others(game, agent))]


def _step_away(game: Game, agent: Agent, due: datetime | None) -> None:
    key = roster.absence_key(agent)
    timers.cancel(game, key)
    if due:
        timers.schedule(game, due, _return.of(agent.id), key, deadline=False)
    if not agent.away:
        agent.away = True
        for prompt in game.all(Prompt, lambda prompt: agent.id in prompt.who):
            prompts.hurry(game, prompt)
        game.rules.on_away(game, agent)


@button(play_screen.BACK)
def back(game: Game) -> Notice:
    game.allow("paused")
    if not game.me.away:
        raise Refusal("You are not away.")
    _welcome(game, game.me)
    return play_screen.show(game)


@step("away.return")
def _return(game: Game, agent_id: str) -> None:
    agent = game.need(Agent, agent_id)
    if agent.away and agent.in_play:
        _welcome(game, agent)
        text = "Your time away is over. `/play` shows what waits for you."
        game.tell(agent, Notice(text, "Welcome back"), sounds=True)


def _welcome(game: Game, agent: Agent) -> None:
    for each in (each for each in _together(game, agent) if each.away):
        roster.end_absence(game, each)
        for prompt in game.all(Prompt):
            if each.id in prompt.who:
                prompts.unhurry(game, prompt)
        game.emit(Back(each))
