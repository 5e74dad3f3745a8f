"""Who holds how many mission points."""

from collections import defaultdict

from bot.api import GM, Game
from bot.rules.danger.agents.bonds import key
from bot.rules.danger.models import Mission, Team
from bot.rules.danger.sheet import DangerSheet, built_agents


def inheritance(sheet: DangerSheet) -> int:
    return sheet.mission_points // 2


def standings(game: Game) -> dict[str, int]:
    """Highest first. A dead agent holds the place, and the points, of their successor."""
    points = {}
    for agent, sheet in built_agents(game):
        if agent.in_play:
            points[agent.id] = sheet.mission_points
        elif agent.status == "dead" and not (agent.is_npc or sheet.replaced):
            points[agent.id] = inheritance(sheet)
    points[GM] = game.one(Mission).gm_points
    return dict(sorted(points.items(), key=lambda each: -each[1]))


def total(game: Game) -> int:
    return sum(standings(game).values())


def teams(game: Game) -> list[Team]:
    """Each agency's total, highest first. There are none while every agent works alone."""
    points, members = standings(game), defaultdict(list)
    for _, sheet in built_agents(game):
        if sheet.id in points:
            members[key(sheet.agency)].append(sheet)
    if all(len(sheets) == 1 for sheets in members.values()):
        return []
    found = (
        Team(agency=sheets[0].agency, points=sum(points[sheet.id] for sheet in sheets))
        for sheets in members.values()
    )
    return sorted(found, key=lambda team: -team.points)
