"""How NPCs are disposed towards people and organizations, and what they hold against an agent."""

from bot.api import Agent, Game, Notice, Refusal, fold, pick, plain
from bot.rules.spycraft.models import Con, Disposition
from bot.rules.spycraft.rolls.checks import Check
from bot.rules.spycraft.tables import SpycraftTables
from bot.rules.spycraft.values import given_name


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


def towards(game: Game, npc_id: str, name: str) -> Disposition:
    agent = game.first(Agent, lambda each: fold(each.codename) == fold(name))
    new = Disposition(npc=npc_id, agent=agent.id if agent else "", other="" if agent else name)
    key = (npc_id, new.agent, fold(new.other))
    return game.first(Disposition, lambda d: (d.npc, d.agent, fold(d.other)) == key) or game.add(
        new
    )


def grade(game: Game, disposition: Disposition) -> str:
    scale = SpycraftTables.of(game).subterfuge.dispositions
    return scale[max(0, min(len(scale) // 2 + disposition.steps, len(scale) - 1))]


def subject(game: Game, disposition: Disposition) -> str:
    return game.name_of(disposition.agent) if disposition.agent else disposition.other


def shift(game: Game, npc_id: str, name: str, steps: int) -> str:
    """Returns the change, for the GM."""
    disposition = towards(game, npc_id, name)
    size = len(SpycraftTables.of(game).subterfuge.dispositions)
    before = grade(game, disposition)
    disposition.steps = max(-(size // 2), min(disposition.steps + steps, (size - 1) // 2))
    after = grade(game, disposition)
    return f"{game.name_of(npc_id)} towards {plain(name)}: {plain(before)} → **{plain(after)}**."


def set_disposition(game: Game, codename: str, name: str, wanted: str) -> Notice:
    game.require_gm("set a disposition")
    npc, name = game.find_agent(codename), game.sign(given_name(name, "The name"))
    scale = SpycraftTables.of(game).subterfuge.dispositions
    steps = scale.index(pick(wanted, scale, "disposition")) - len(scale) // 2
    return Notice(shift(game, npc.id, name, steps - towards(game, npc.id, name).steps))
