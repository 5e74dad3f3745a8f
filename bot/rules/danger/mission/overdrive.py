"""Overdrive, and the end of a mission."""

from collections.abc import Sequence
from typing import Literal

from bot.api import GM, Agent, Choice, Game, Notice, prompts, shorten
from bot.rules.danger.events.dice import SIX
from bot.rules.danger.mission.points import standings, teams
from bot.rules.danger.models import Beat, Chain, Mission, PastMission, remember
from bot.rules.danger.sheet import in_play
from bot.rules.danger.views import briefing_card, buttons, recap, scoreboard


def review(game: Game) -> None:
    """After anything that moves points or people: start overdrive if due, and redraw the board."""
    mission, points = game.one(Mission), standings(game)
    reached = sum(points.values()) >= mission.target(game)
    due = mission.phase == "active" and reached and not game.first(Chain)
    # As when a successor replaces the winner, or a final event has failed.
    unasked = not (prompts.about(game, mission) or game.first(Chain, lambda chain: chain.final))
    if due or (mission.phase == "overdrive" and mission.winner not in points):
        crown(game, *_leader(game, points))
    elif mission.phase == "overdrive" and unasked and in_play(game, mission.winner):
        _call_for_the_end(game, _announcement(game, ""))
    scoreboard.refresh(game)


def crown(game: Game, winner: str, how: str = "") -> None:
    mission = game.one(Mission)
    prompts.close_about(game, mission, "The lead has changed hands.")
    mission.phase, mission.winner = "overdrive", winner
    remember(game, Beat(kind="overdrive", who=winner))
    if in_play(game, winner):
        _call_for_the_end(game, _announcement(game, how))
    else:
        game.announce(_announcement(game, how))


def leave_overdrive(game: Game) -> None:
    mission = game.one(Mission)
    prompts.close_about(game, mission, "The GM raised the goal, so the mission goes on.")
    mission.phase, mission.winner = "active", ""


def finish(game: Game, outcome: Literal["completed", "aborted"]) -> None:
    mission = game.one(Mission)
    prompts.close_about(game, mission)
    mission.phase = outcome
    if outcome == "aborted" and mission.winner != GM:
        mission.winner = ""
    past = PastMission(
        id=str(mission.number),
        mission=mission.model_copy(),
        standings=standings(game),
        teams=teams(game),
    )
    game.announce(recap.closing(game, game.add(past)))
    game.tell_gms(
        Notice(
            "The next one refills scores, Signatures and points. Bonds carry over.",
            title=f"{scoreboard.title_of(mission)} is over",
            controls=[buttons.BRIEF],
        )
    )
    scoreboard.refresh(game)
    briefing_card.refresh(game)


def _leader(game: Game, points: dict[str, int]) -> tuple[str, str]:
    """The GM must lead outright. Tied agents roll off."""
    most = max(points.values())
    tied = [who for who, each in points.items() if each == most and who != GM]
    if not tied:
        return GM, ""
    rounds = []
    while len(tied) > 1:
        rolls = {who: game.dice.roll(SIX) for who in tied}
        rounds.append(", ".join(f"{game.name_of(who)} `{face}`" for who, face in rolls.items()))
        tied = [who for who, face in rolls.items() if face == max(rolls.values())]
    return tied[0], _roll_off(rounds)


def _roll_off(rounds: Sequence[str]) -> str:
    return shorten(f"A tie, so they roll off: {'; then '.join(rounds)}.", 1000) if rounds else ""


def _announcement(game: Game, how: str) -> Notice:
    winner = game.one(Mission).winner
    if winner == GM:
        text = (
            "**The GM wins, and the agents must abort.** Play out the getaway if you like. "
            "The mission ends when the GM narrates its failure."
        )
    else:
        agent = game.need(Agent, winner)
        name = agent.codename if agent.in_play else f"{agent.codename}'s successor"
        text = (
            f"**{name} wins**, and must complete the mission with a final event. "
            "The winner challenges for free, and challenging the winner always costs a score point."
        )
    title = f"Overdrive: {game.name_of(winner)} wins"
    return Notice("\n".join(filter(None, [scoreboard.progress(game), how, text])), title)


def _call_for_the_end(game: Game, notice: Notice) -> None:
    mission, table = game.one(Mission), game.campaign.table_id
    last_word = buttons.ABORT if mission.winner == GM else buttons.FINAL
    choice = Choice(last_word.label, last_word.call, last_word.style, closes=False)
    prompts.ask(game, [mission.winner], notice, [choice], channel_id=table, about=mission)
