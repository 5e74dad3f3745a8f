"""Under narration, the rolls go round a team, so that the quickest does not make them all."""

from typing import Any

from bot.rules.features.missions.hooks import players
from bot.rules.features.missions.operation import Operation
from bot.rules.kernel.campaign import Agent
from bot.rules.kernel.game import Game
from bot.rules.kernel.text import series

__all__ = ["due", "take"]
_SMALLEST_TEAM = 3  # two can share by themselves


def due(game: Game, operation: Operation[Any]) -> list[Agent]:
    """Those who are yet to have a go in this round of the team."""
    present = [each for each in players(game) if not each.away]
    is_large = len(present) >= _SMALLEST_TEAM
    return [each for each in present if is_large and each.id not in operation.goes]


def take(game: Game, operation: Operation[Any], agent: Agent) -> None:
    """Anyone may go out of turn, after a word, since the others may not be there."""
    waiting = due(game, operation)
    if waiting and agent.id in operation.goes:
        names = series(each.codename for each in waiting)
        game.ask_first(f"You have had a go. Yet to have one: {names}.", "Go again anyway")
        operation.goes = []
    operation.goes.append(agent.id)
    if not due(game, operation):
        operation.goes = []
