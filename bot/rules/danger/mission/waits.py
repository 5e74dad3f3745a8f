"""What a mission waits for between rolls. A roll's own waits are prompts, in `events.turns`."""

from bot.api import GM, ONLY, Agent, Game, Wait
from bot.rules.danger.agents import death
from bot.rules.danger.models import Mission
from bot.rules.danger.sheet import glance
from bot.rules.danger.views import buttons, scoreboard


def open_waits(game: Game) -> list[Wait]:
    mission = game.peek_at(Mission, ONLY) or Mission()
    if mission.over or not mission.begun:
        return _briefing(game, mission)
    return [*_insertions(game, mission), *_successor(game, mission)]


def _briefing(game: Game, mission: Mission) -> list[Wait]:
    if not any(glance(game, agent.id).agency for agent in _players(game)):
        return []
    key, title = f"danger-brief-{mission.number + mission.over}", "The agents need a mission"
    return [Wait(key, [GM], title, [buttons.BRIEF], text="Give them a briefing and a goal.")]


def _insertions(game: Game, mission: Mission) -> list[Wait]:
    """Once the first event opens, play has gone on without them."""
    outside = [a.id for a in _players(game) if not (a.away or glance(game, a.id).insertion)]
    if mission.events or not (mission.briefing and outside):
        return []
    key, title = f"danger-insert-{mission.number}", f"Briefed: {scoreboard.title_of(mission)}"
    text = "Tell how your agent gets in."
    return [Wait(key, outside, title, [buttons.INSERT], game.campaign.table_id, text)]


def _successor(game: Game, mission: Mission) -> list[Wait]:
    """Only a dead winner's successor can end the mission."""
    dead = game.peek_at(Agent, mission.winner)
    if dead is None or dead.status != "dead" or dead.is_npc:
        return []
    heir = death.heir_of(game, dead)
    title = f"{dead.codename} is dead, and a successor must finish the mission"
    control = buttons.BUILD if heir else buttons.SUCCESSOR
    return [Wait(f"danger-heir-{dead.id}", [(heir or dead).id], title, [control])]


def _players(game: Game) -> list[Agent]:
    return [a for a in game.peek(Agent) if a.in_play and not (a.is_npc or a.hidden)]
