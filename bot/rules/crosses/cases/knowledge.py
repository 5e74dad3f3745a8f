"""What each agent has learned of the case, and what follows from it."""

from zlib import crc32

from pydantic import Field

from bot.api import Agent, Entity, Game, Words, casebook, fold, on, quote, shorten
from bot.rules.crosses.cases import loaded
from bot.rules.crosses.cases.shape import LONGEST_TITLE, Evidence, Job, Lead, tag
from bot.rules.crosses.happenings import Read, Searched
from bot.rules.crosses.intelligence.matching import Query
from bot.rules.crosses.models import Mission
from bot.rules.crosses.sheet import SpySheet


class Known(Entity):
    """Under the agent's id. Evidence goes by its key, and a mission by its folded title."""

    KIND = "crosses-known"
    tells: list[str] = Field(default_factory=list)
    read: list[str] = Field(default_factory=list)  # the very pieces, by `_mark`
    leads: list[Lead] = Field(default_factory=list)
    followed: list[str] = Field(default_factory=list)
    had: list[str] = Field(default_factory=list)  # missions
    done: list[str] = Field(default_factory=list)
    wrong: int = 0  # answers to main questions
    is_briefed: bool = False
    subject: Words = ""  # of their secret
    notes: list[str] = Field(default_factory=list)  # what is done once: a lesson, a rival's prying
    turns: int = 0  # that a rival has taken


def of(game: Game, agent: Agent) -> Known:
    """Only to look at."""
    return game.peek_at(Known, agent.id) or Known()


@on(Read)
def _learn(game: Game, read: Read) -> None:
    """A player is not told whether what an agent passes on is genuine."""
    case, reader, writer = loaded.case(game), read.reader, read.writer
    if case is None or not (reader.is_npc or writer is None or loaded.is_overt(game, writer)):
        return
    for found in case.evidence_in(read.text):
        if found.key in (each.key for each in evidence(game, reader)):
            continue
        known = game.one(Known, reader.id)
        known.tells = [*dict.fromkeys([*known.tells, found.key])]  # the GM may have reworded it
        known.read.append(_mark(found))
        add_leads(game, reader, found.leads)
        if (part := loaded.part_of(game, reader)) and part.rival:  # so a hack of them pays
            game.need(SpySheet, reader.id).sensitive.append(found.text)
        if not (read.is_filed or reader.is_npc):
            source = writer.codename if writer else "Your handler"
            casebook.learn(game, reader, found.title, quote(found.text), source, found.about)


def add_leads(game: Game, agent: Agent, leads: list[Lead]) -> None:
    for lead in leads:
        asked = loaded.cast_as(game, lead.ask)
        is_safe = agent.is_npc or asked is None or loaded.is_overt(game, asked)
        if is_safe:  # one that they have already may now serve another question
            known = game.one(Known, agent.id)
            known.leads = [*(each for each in known.leads if _same(each) != _same(lead)), lead]


def key_of(game: Game, lead: Lead) -> str:
    """It changes when its NPC has gone, whose papers can then be searched."""
    is_asked = bool(loaded.cast_as(game, lead.ask))
    return tag(lead.ask, lead.about, str(is_asked))


def query_for(game: Game, lead: Lead) -> str:
    gone = game.get(Agent, loaded.progress(game).cast.get(lead.ask, ""))
    return papers_title(game, gone, lead.about) if gone else lead.about


def papers_title(game: Game, npc: Agent, subject: str) -> str:
    """A player leaves none, so a codename on them would show an NPC."""
    whose = f"{npc.codename}'s" if loaded.is_overt(game, npc) else "Unsigned"
    return shorten(f"{whose} papers on {subject}", LONGEST_TITLE)


def open_leads(game: Game, agent: Agent) -> list[Lead]:
    """Those of their present question first, and the newest of those."""
    known = of(game, agent)
    work = (each for each in game.peek(Mission) if each.holder == agent.id)
    present = next((each.job for each in work if each.stage == "active" and not each.client), "")
    found = [
        lead
        for lead in known.leads[::-1]
        if key_of(game, lead) not in known.followed
        if fold(lead.serves) not in known.done and tag(lead.about) not in known.tells
    ]
    return sorted(found, key=lambda lead: fold(lead.serves) not in ("", present))


def note_followed(game: Game, agent: Agent, role: str, text: str) -> None:
    """They have written this to that NPC or, with no role, searched for it."""
    query = Query(text)
    for lead in open_leads(game, agent):
        is_asked = bool(loaded.cast_as(game, lead.ask))
        wanted = lead.about if is_asked else query_for(game, lead)
        if role == (lead.ask if is_asked else "") and query.asks_for(wanted):
            game.one(Known, agent.id).followed.append(key_of(game, lead))


@on(Searched)
def _note_search(game: Game, searched: Searched) -> None:
    note_followed(game, game.me, "", searched.query)


def evidence(game: Game, agent: Agent) -> list[Evidence]:
    """One piece for each thing that they know, oldest first."""
    case = loaded.case(game)
    every: list[Evidence] = [*case.facts, *case.handouts, *case.entries] if case else []
    by_mark = {_mark(each): each for each in every}
    return [by_mark[mark] for mark in of(game, agent).read if mark in by_mark]


def possible(job: Job, tells: list[str]) -> list[str]:
    """The answers that this evidence leaves."""
    sound = (each for each in job.reasons if all(tag(key) in tells for key in each.given))
    out = {fold(name) for reason in sound for name in reason.against}
    return [name for name in job.names if fold(name) not in out]


def _same(lead: Lead) -> tuple[str, str]:
    return lead.ask, fold(lead.about)


def _mark(found: Evidence) -> str:
    return f"{crc32(f'{found.title}{found.text}'.encode()):08x}"
