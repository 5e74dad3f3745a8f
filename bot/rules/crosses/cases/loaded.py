"""The case that is in play, how far it has come, and who is cast in it. It only looks."""

from datetime import datetime, timedelta
from typing import Literal, TypeAlias

from pydantic import Field

from bot.api import ONLY, Agent, Entity, Game, fold
from bot.rules.crosses.cases.shape import Case, Job, Part
from bot.rules.crosses.models import Mission
from bot.rules.crosses.tables import CrossesSettings, CrossesTables

NEXT = "next"  # the id of the case that a GM has yet to begin
Mode: TypeAlias = Literal["auto", "draft", "hand"]


class Progress(Entity):
    KIND = "crosses-starter"

    title: str = ""  # of the starter, if that is the case in play
    cast: dict[str, str] = Field(default_factory=dict)  # role to agent
    filed: dict[str, str] = Field(default_factory=dict)  # each entry's digest, by its key
    is_custom: bool = False  # those were not filed from the shipped starter
    dealt: int = 0
    offered: list[str] = Field(default_factory=list)
    papers: list[str] = Field(default_factory=list)  # handouts that were made, by their keys
    estates: list[str] = Field(default_factory=list)  # the entries that its dead have left
    deals: bool = False  # the bot hands out briefings and work
    began: datetime | None = None
    is_over: bool = False
    modes: dict[str, Mode] = Field(default_factory=dict)  # by NPC, where the GM has chosen


class Kept(Entity):
    """A case that is not the tables' own."""

    KIND = "crosses-case"
    case: Case


def progress(game: Game) -> Progress:
    return game.peek_at(Progress, ONLY) or Progress()


def starter(game: Game) -> Case | None:
    return CrossesTables.of(game).starter


def case(game: Game) -> Case | None:
    if kept := game.peek_at(Kept, ONLY):
        return kept.case
    if not progress(game).title:
        return None
    found = starter(game)
    return found if found and found.title == progress(game).title else None


def jobs(game: Game) -> dict[str, Job]:
    """By folded title, which is what a mission keeps."""
    found = case(game)
    return {fold(name): job for name, job in found.missions.items()} if found else {}


def job_of(game: Game, mission: Mission | None) -> Job | None:
    """A rival's contract must look like a player's, so it is the GM's to judge, if there is one."""
    if not (mission and mission.job) or (mission.client and not game.campaign.run_by_bot):
        return None
    return jobs(game).get(mission.job)


def role_of(game: Game, agent: Agent) -> str:
    cast = progress(game).cast.items() if agent.is_npc and case(game) else ()
    return next((role for role, agent_id in cast if agent_id == agent.id), "")


def cast_as(game: Game, role: str) -> Agent | None:
    """If they are in play."""
    agent = game.get(Agent, progress(game).cast.get(role, ""))
    return agent if agent and agent.in_play else None


def part_of(game: Game, agent: Agent) -> Part | None:
    found = case(game)
    return found.parts.get(role_of(game, agent)) if found else None


def is_rival(game: Game, agent: Agent) -> bool:
    part = part_of(game, agent)
    return bool(part and part.rival)


def is_overt(game: Game, agent: Agent) -> bool:
    """Everyone knows that no person plays them."""
    part = part_of(game, agent)
    return bool(part and (part.name or game.campaign.solo))


def mode_of(game: Game, agent: Agent) -> Mode:
    """An NPC who hides among the players would be known by a reply that the bot wrote."""
    if part_of(game, agent) is None:
        return "hand"
    if game.campaign.run_by_bot:
        return "auto"
    return progress(game).modes.get(agent.id, "auto" if is_overt(game, agent) else "draft")


def is_by_post(game: Game) -> bool:
    return _settings(game).pace != "live"


def day(game: Game) -> timedelta:
    return _settings(game).mission_time / 7


def length(game: Game) -> timedelta:
    """A fortnight by post, and an evening live."""
    return _settings(game).mission_time * (2 if is_by_post(game) else 1)


def errand(game: Game) -> timedelta:
    """The time for work that keeps an agent from their main question."""
    return length(game) / 5


def beat(game: Game) -> timedelta:
    """What one deed takes a rival. In a solo game it is one move."""
    found = case(game)
    return length(game) / (found.moves if found else 1)


def _settings(game: Game) -> CrossesSettings:
    return game.peek_at(CrossesSettings, ONLY) or CrossesSettings()
