"""An agent's death, and their successor."""

from bot.rules.danger.mission.points import inheritance
from bot.rules.danger.models import Beat, Mission, remember
from bot.rules.danger.sheet import (
    DangerSheet,
    built_agents,
)
from bot.rules.danger.views import buttons
from bot.rules.features import characters, roster
from bot.rules.kernel.calls import button
from bot.rules.kernel.campaign import Agent
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.game import Game
from bot.rules.kernel.notices import Form, Notice, Question
from bot.rules.kernel.text import count


def mourn(game: Game, agent: Agent) -> None:
    sheet = game.one(DangerSheet, agent.id)
    if agent.hidden or not sheet.agency:
        return
    sheet.replaced = False
    if not game.one(Mission).over:
        remember(game, Beat(kind="death", who=agent.id))
    if not agent.is_npc:
        points = count(inheritance(sheet), "mission point")
        text = f"Your next agent starts with {points}: half of {sheet.mission_points}."
        notice = Notice(text, f"Your agent {agent.codename} is dead", controls=[buttons.SUCCESSOR])
        # A winner is told by the wait for their successor.
        game.tell(agent, notice, sounds=not game.one(Mission).privileged(agent.id))


@button(buttons.SUCCESSOR.call)
def ask_successor(game: Game) -> Form:
    _the_dead(game)
    question = Question("codename", "Their codename", limit=roster.LONGEST_CODENAME)
    return Form("Your next agent", [question], _succeeded.of())


@button("danger.succeeded")
def _succeeded(game: Game) -> Notice:
    game.agent = roster.add_successor(game, _the_dead(game), game.filled.text("codename"))
    return game.rules.first_step(game, game.agent)


def _the_dead(game: Game) -> Agent:
    dead = game.agent
    if dead is None or dead.is_npc:
        raise Refusal("Only a player's agent has a successor. The GM makes NPCs with `/gm npc`.")
    characters.check_room(game, dead.user_id)
    if dead.in_play:
        raise Refusal(f"{dead.codename} is alive, and needs no successor.")
    return dead


def inherit(game: Game, agent: Agent, sheet: DangerSheet) -> str:
    """However the player came back: by the successor's button, or by joining again."""
    mission, news = game.one(Mission), ""
    for dead, estate in built_agents(game):
        theirs = not agent.is_npc and dead.user_id == agent.user_id
        if theirs and (dead.status == "dead" or dead.died) and not estate.replaced:
            sheet.mission_points = inheritance(estate)
            estate.mission_points, estate.replaced = 0, True
            if mission.privileged(dead.id):
                mission.winner = agent.id
            points = count(sheet.mission_points, "mission point")
            news = f"Takes over from {dead.codename}, with {points}.\n"
    return news
