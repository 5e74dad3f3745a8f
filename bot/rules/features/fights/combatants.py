"""Groups of NPCs from one template, and naming several combatants at once."""

from collections.abc import Iterator
from itertools import chain, count, islice
from typing import Annotated

from bot.rules.features.fights import autopilot, effects
from bot.rules.features.fights.fight import Member, Strangers, current, of, strangers
from bot.rules.features.grid import board
from bot.rules.features.people import roster, templates
from bot.rules.kernel import names
from bot.rules.kernel.arguments import Arg
from bot.rules.kernel.campaign import Agent
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.game import Game
from bot.rules.kernel.reading import fold
from bot.rules.kernel.state import ONLY

__all__ = ["MOST_AT_ONCE", "Several", "bring_in", "group_name", "groups", "named", "newcomer"]
MOST_AT_ONCE = 20
AGENTS, NPCS, EVERYONE = "agents", "NPCs", "everyone"
_SPELLINGS = {"team": AGENTS, "players": AGENTS, "enemies": NPCS, "all": EVERYONE}
_ROOM_FOR_A_NUMBER = roster.LONGEST_CODENAME - 4


def bring_in(
    game: Game, name: str, number: int = 1, role: str = "", *, hidden: bool = False, group: str = ""
) -> list[Agent]:
    """Fresh NPCs: "Guard", or the group "Guard 1", "Guard 2" and so on.

    Those of a past fight are used again, so that replaying never fills the roster. One who
    comes alone may be given a `group`.
    """
    name = roster.checked_codename(name)
    stem = name[:_ROOM_FOR_A_NUMBER].strip()
    numbered = (f"{stem} {each}" for each in count(1 if number > 1 else 2))
    wanted: Iterator[str] = numbered if number > 1 else chain([name], numbered)
    agents = []
    for codename in list(islice((each for each in wanted if _is_free(game, each)), number)):
        agent = newcomer(game, codename, hidden=hidden)
        game.add(Member(id=agent.id, group=stem if number > 1 else group))
        game.add(game.rules.sheet(id=agent.id))
        templates.equip(game, agent, role)
        agents.append(agent)
    return agents


def newcomer(game: Game, codename: str, *, hidden: bool) -> Agent:
    """A new NPC, or the spent one of that name, rid of all but their sheet."""
    agent = game.named(codename) or roster.add_npc(game, codename)
    agent.status, agent.hidden, agent.died = "active", hidden, False
    effects.take(game, agent)
    board.lift(game, agent)
    autopilot.forget(game, agent)
    if member := game.get(Member, agent.id):
        game.remove(member)
    if unknown := game.get(Strangers, ONLY):
        unknown.numbers.pop(agent.id, None)
    return agent


def group_name(game: Game, agent: Agent) -> str:
    member = game.get(Member, agent.id)
    return member.group if member else ""


def groups(game: Game) -> dict[str, list[Agent]]:
    """Those whom this person may know of."""
    found: dict[str, list[Agent]] = {}
    for agent in game.roster():
        if name := group_name(game, agent):
            found.setdefault(name, []).append(agent)
    return found


def suggestions(game: Game) -> list[str]:
    """Those in the fight first."""
    fight = current(game)
    agents = sorted(game.roster(), key=lambda agent: not (fight and fight.place_of(agent.id)))
    several = [*groups(game), AGENTS, NPCS, EVERYONE] if game.is_gm else []
    return list(dict.fromkeys([*several, *(agent.codename for agent in agents)]))


def named(game: Game, typed: str) -> list[Agent]:
    """Codenames, groups ("Guard" or "guards"), agents, NPCs or everyone.

    In a fight, the last three and a group mean those who are in it.
    """
    of(game)
    fight, everyone = current(game), game.roster()

    def present(agents: list[Agent]) -> list[Agent]:
        inside = [a for a in agents if fight and (fight.place_of(a.id) or a.id in fight.lurkers)]
        # The hidden come last, or their names would decide who else gets which square.
        return sorted(inside or agents, key=lambda agent: agent.hidden)

    everyone = present(everyone)
    sides = {
        AGENTS: [agent for agent in everyone if not agent.is_npc],
        NPCS: [agent for agent in everyone if agent.is_npc],
        EVERYONE: everyone,
    }
    known = {fold(name): agents for name, agents in sides.items()}
    known |= {spelling: sides[side] for spelling, side in _SPELLINGS.items()}
    for name, members in groups(game).items():
        known |= dict.fromkeys((fold(name), f"{fold(name)}s"), present(members))
    known |= {"me": [game.agent]} if game.agent and game.agent.in_play else {}
    known |= {fold(name): [agent] for name, agent in strangers(game).items()}
    known |= {fold(agent.codename): [agent] for agent in game.roster()}
    found = {
        agent.id: agent
        for name in names.listed(typed, lambda name: name if fold(name) in known else None)
        for agent in (known[fold(name)] if fold(name) in known else [game.find_agent(name)])
    }
    if not found:
        raise Refusal("That names nobody who is in play.")
    return list(found.values())


def _is_free(game: Game, codename: str) -> bool:
    agent, fight = game.named(codename), current(game)
    if agent is None or not agent.is_npc or agent.consented_at:
        return agent is None
    if fight and (fight.place_of(agent.id) or agent.id in fight.lurkers):
        return False
    is_spent = not agent.in_play or of(game).is_down(game, agent)
    return agent.status == "left" or (is_spent and game.get(Member, agent.id) is not None)


Several = Annotated[list[Agent], Arg(read=named, suggest=suggestions, several=True)]
