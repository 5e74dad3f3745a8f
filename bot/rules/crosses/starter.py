"""The starter campaign of `data/crosses-starter.toml`."""

from typing import Self

from pydantic import Field, model_validator

from bot.rules.core import roster
from bot.rules.core.calls import button
from bot.rules.core.campaign import Agent
from bot.rules.core.entities import Entity, Model
from bot.rules.core.errors import Refusal
from bot.rules.core.game import Game
from bot.rules.core.notices import Button, Notice
from bot.rules.core.reading import fold, pick
from bot.rules.core.ruleset import Tables
from bot.rules.core.text import count
from bot.rules.crosses import briefing, database, missions
from bot.rules.crosses.database import Entry
from bot.rules.crosses.sheet import PAIRS, SpySheet, active_sheet, managed_agent


class Briefing(Model):
    knows: str
    motive: str
    sensitive: list[str]


class Job(Model):
    question: str
    answer: str
    reward: str
    leads: str
    target: str = ""  # an NPC's role


class Starter(Tables):
    FILE = "crosses-starter.toml"
    title: str
    opening: str
    truth: str
    codenames: list[str]
    npcs: dict[str, SpySheet]
    briefings: list[Briefing]
    missions: dict[str, Job]
    entries: list[Entry]

    @model_validator(mode="after")
    def _check(self) -> Self:
        if {job.target for job in self.missions.values()} - {"", *self.npcs}:
            raise ValueError("a mission's target must be one of the NPCs")
        return self


class Progress(Entity):
    KIND = "crosses-starter"
    cast: dict[str, str] = Field(default_factory=dict)  # role to agent
    dealt: int = 0
    offered: list[str] = Field(default_factory=list)


@button("crosses.starter")
def load(game: Game) -> Notice:
    """The file is public, so the NPCs' codenames and pairs are drawn afresh."""
    game.require_gm()
    story, progress = Starter.shipped(), game.one(Progress)
    if progress.cast:
        return _guide(game)
    known = set(map(fold, database.titles(game)))
    for entry in story.entries:
        if fold(entry.title) not in known:
            database.store(game, entry.model_copy())
    for role, sheet in story.npcs.items():
        taken = {fold(agent.codename) for agent in game.all(Agent)}
        free = [name for name in story.codenames if fold(name) not in taken]
        npc = roster.add_npc(game, game.dice.choice(free) if free else role)
        pairs = {f"{name}_pair": game.dice.roll(5) - 1 for name in PAIRS.values()}
        game.add(sheet.model_copy(update={"id": npc.id, "approved": True, **pairs}, deep=True))
        progress.cast[role] = npc.id
    game.announce(Notice(story.opening, story.title))
    game.tell_gms(_guide(game))
    game.skip_log()
    entries = count(len(story.entries), "database entry", "database entries")
    text = f"{len(story.npcs)} NPCs and {entries} are ready. Your guide is in the GM channel."
    return Notice(text, story.title)


def next_steps(game: Game, agent: Agent) -> list[Button]:
    deal = Button("Deal a briefing and a mission", _start.of(agent.id), "primary")
    return [deal] if game.one(Progress).cast else []


def mission_names(game: Game) -> list[str]:
    game.require_gm()
    return list(Starter.shipped().missions)


def offer(game: Game, codename: str, name: str | None) -> Notice:
    """Without a name, the first mission that nobody has been offered."""
    agent, _ = managed_agent(game, codename)
    story, progress = Starter.shipped(), _progress(game)
    name = pick(name, story.missions, "mission") if name else _next_mission(game)
    if name is None:
        raise Refusal("Every starter mission has been offered. Name one to offer it again.")
    job = story.missions[name]
    target = game.name_of(progress.cast[job.target]) if job.target else None
    if name not in progress.offered:
        progress.offered.append(name)
    answer = f"{job.answer}\nLeads: {job.leads}"
    reply = missions.assign(
        game, agent.codename, job.question, job.reward, answer=answer, target=target
    )
    return Notice(reply.text, name, [("Solution", job.answer), ("Leads", job.leads)])


def deal(game: Game, codename: str) -> Notice:
    agent, sheet = managed_agent(game, codename)
    story, progress = Starter.shipped(), _progress(game)
    if sheet.knows or sheet.motive:
        raise Refusal(f"{agent.codename} is already briefed. Change it with `/handler brief`.")
    if progress.dealt >= len(story.briefings):
        raise Refusal("Every starter briefing has been dealt. Write one with `/handler brief`.")
    dealt = story.briefings[progress.dealt]
    progress.dealt += 1
    briefing.send(game, agent, dealt.knows, dealt.motive, dealt.sensitive)
    return Notice(f"{agent.codename} is briefed.")


@button("crosses.start-agent")
def _start(game: Game, agent_id: str) -> Notice:
    game.require_gm()
    agent = game.need(Agent, agent_id)
    active_sheet(game, agent)
    briefed = deal(game, agent.codename)
    name = _next_mission(game)
    if name is None or Starter.shipped().missions[name].target:  # the finale is no first job
        return briefed
    return offer(game, agent.codename, name)


def _progress(game: Game) -> Progress:
    progress = game.one(Progress)
    if not progress.cast:
        raise Refusal("Load the starter campaign first, with `/handler starter`.")
    return progress


def _next_mission(game: Game) -> str | None:
    offered = game.one(Progress).offered
    return next((name for name in Starter.shipped().missions if name not in offered), None)


def _guide(game: Game) -> Notice:
    story, progress = Starter.shipped(), game.one(Progress)
    cast = [
        (f"{game.name_of(agent_id)}, the {role}", story.npcs[role].knows)
        for role, agent_id in progress.cast.items()
    ]
    jobs = (
        f"{n}. **{name}**{' (offered)' * (name in progress.offered)}: {job.question}"
        for n, (name, job) in enumerate(story.missions.items(), 1)
    )
    steps = (
        "As you approve each agent, press **Deal a briefing and a mission**. `/handler deal` and "
        "`/handler offer` do the same later. Mail for the NPCs arrives here: press **Reply** to "
        "answer as them, and make people pay for what they learn."
    )
    fields = [*cast, ("Missions", "\n".join(jobs)), ("What to do", steps)]
    return Notice(story.truth, f"{story.title}: for the GM", fields)
