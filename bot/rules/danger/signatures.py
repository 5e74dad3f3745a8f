"""When an agent may use a Signature."""

from math import ceil

from bot.api import Game, count
from bot.rules.danger.models import Mission
from bot.rules.danger.sheet import SCORES, DangerSheet, Score
from bot.rules.danger.tables import DangerTables

_AUTHORS_GOAL = 50  # which the tables' figure suits


def points_needed(game: Game) -> int:
    """A lower goal scales it down, or a short mission would end before anyone had a Signature."""
    mission, usual = game.one(Mission), DangerTables.of(game).signature_points
    if mission.signature_points is not None:
        return mission.signature_points
    return min(usual, ceil(usual * mission.target(game) / _AUTHORS_GOAL))


def signatures_ready(game: Game, sheet: DangerSheet, *, paid: bool = False) -> list[Score]:
    """`paid` leaves out those of zero scores, which make only free challenges."""
    if sheet.earned < points_needed(game):
        return []
    scores = sheet.scores_left() if paid else SCORES
    return [score for score in scores if score not in sheet.used_signatures]


def why_no_signature(game: Game, sheet: DangerSheet, *, paid: bool = False) -> str:
    if sheet.earned < (needed := points_needed(game)):
        points = count(needed, "mission point")
        return f"Signatures need {points} earned, and you have {sheet.earned}."
    if not signatures_ready(game, sheet):
        return "You have used all three Signatures."
    if not signatures_ready(game, sheet, paid=paid):
        return "That costs a point, and the scores of your Signatures are at zero."
    return ""
