"""How NPCs are disposed towards people and organizations, and what they hold against an agent."""

from collections.abc import Iterator
from typing import Annotated

from bot.api import Agent, Game, Living, Notice, Refusal, Tie, fold, move, plain
from bot.rules.spycraft.models import Con, Disposition
from bot.rules.spycraft.rolls.checks import Check
from bot.rules.spycraft.tables import SpycraftTables, from_tables
from bot.rules.spycraft.values import NewName

Grade = Annotated[str, from_tables(lambda t: t.subterfuge.dispositions, "disposition")]


def con_between(game: Game, agent_id: str, npc_id: str) -> Con:
    return game.one(Con, f"{agent_id}:{npc_id}")


def weigh_history(game: Game, check: Check, target: Agent, skill: str) -> None:
    """What a botched Subterfuge does to later checks against its target."""
    tables, con = SpycraftTables.of(game), con_between(game, check.roller, target.id)
    if con.barred and fold(skill) == "manipulate":
        raise Refusal(f"{target.codename} saw through you: no more Manipulate on this mission.")
    charming = [name for name, attribute in tables.skills.items() if attribute == "charisma"]
    if con.offended and fold(skill) in map(fold, [*charming, "Manipulate", "Charisma"]):
        check.error_to += tables.subterfuge.offence_error


def _disposition(game: Game, npc_id: str, name: str) -> Disposition:
    agent = game.first(Agent, lambda each: fold(each.codename) == fold(name))
    new = Disposition(npc=npc_id, agent=agent.id if agent else "", other="" if agent else name)
    key = (npc_id, new.agent, fold(new.other))
    known = game.first(Disposition, lambda d: (d.npc, d.agent, fold(d.other)) == key)
    return known or game.add(new)


def grade(game: Game, disposition: Disposition) -> str:
    scale = SpycraftTables.of(game).subterfuge.dispositions
    return scale[max(0, min(len(scale) // 2 + disposition.steps, len(scale) - 1))]


def ties(game: Game) -> Iterator[Tie]:
    for each in game.all(Disposition):
        npc, towards = game.name_of(each.npc), each.other or game.name_of(each.agent)
        yield Tie(npc, towards, "disposition", grade(game, each), Disposition.TOPIC)


def shift(game: Game, npc_id: str, name: str, steps: int) -> str:
    """Returns the change, for the GM."""
    disposition = _disposition(game, npc_id, name)
    size = len(SpycraftTables.of(game).subterfuge.dispositions)
    before = grade(game, disposition)
    disposition.steps = max(-(size // 2), min(disposition.steps + steps, (size - 1) // 2))
    after = grade(game, disposition)
    return f"{game.name_of(npc_id)} towards {plain(name)}: {plain(before)} → **{plain(after)}**."


@move("control disposition", by="gm")
def set_disposition(game: Game, npc: Living, towards: NewName, grade: Grade) -> Notice:
    """Set how an NPC feels about someone

    npc: Their codename
    towards: An agent, a person or an organization
    grade: The disposition
    """
    scale = SpycraftTables.of(game).subterfuge.dispositions
    steps = scale.index(grade) - len(scale) // 2 - _disposition(game, npc.id, towards).steps
    return Notice(shift(game, npc.id, towards, steps))
