"""Quick NPCs, from a template."""

from itertools import chain, count
from typing import Annotated

from bot.api import Agent, Arg, Game, Notice, combatants, move, roster, series, templates, tracker
from bot.api import missions
from bot.rules.topsecret.sheet import AgentSheet, asset_lines, dice_fields, sheet_of
from bot.rules.topsecret.tables import Template, TopSecretTables, find

_ROOM_FOR_A_NUMBER = roster.LONGEST_CODENAME - 4


def template(game: Game, typed: str) -> Template:
    return find(typed, TopSecretTables.of(game).npcs, "kind of NPC")


def roles(game: Game) -> list[tuple[str, str]]:
    return [(f"{each.name}: {each.role}", each.name) for each in TopSecretTables.of(game).npcs]


def _kinds(game: Game) -> list[tuple[str, str]]:
    """The Administrator's own templates too."""
    labels = {name: label for label, name in roles(game)}
    return [(labels.get(name, f"{name}: your own"), name) for name in templates.names(game)]


Kind = Annotated[str, Arg.among(templates.names, "kind of NPC"), Arg(suggest=_kinds)]
Name = Annotated[str, Arg(roster.LONGEST_CODENAME)]


@move(
    "topsecret npc",
    by="gm",
    label="New NPC",
    rank=31,
    asks=("kind", "name", "number", "hidden", "group"),
)
def create(
    game: Game,
    kind: Kind,
    name: Name = "",
    number: Annotated[int, Arg.between(1, 10)] = 1,
    hidden: bool = False,
    group: bool = False,
) -> Notice:
    """Make NPCs with dice and gear

    kind: Such as Guard or Mastermind
    name: What they are called
    number: How many
    hidden: Players can neither list nor name them
    group: They move, attack and end their turn as one
    """
    name = roster.checked_codename(name or kind)
    if group:
        agents = combatants.bring_in(game, name, number, kind, hidden=hidden)
    else:
        agents = [newcomer(game, name, hidden=hidden) for _ in range(number)]
        for agent in agents:
            templates.equip(game, agent, kind)
    sheet = sheet_of(game, agents[0])
    fight = "**Add a fighter**" if tracker.current(game) else "**Set up a fight**"
    return Notice(
        f"HP {sheet.hp}, Fortune {sheet.fortune}. In `/play`, **Act for someone** rolls "
        f"for them, **Edit a sheet** changes them, and {fight} sends them in.",
        series(agent.codename for agent in agents) + (" (hidden)" if hidden else ""),
        [*dice_fields(sheet), ("Assets", asset_lines(sheet.assets))],
    )


def newcomer(game: Game, name: str, *, hidden: bool) -> Agent:
    """In no group. A name that is taken gets a number, and the dead keep theirs."""
    numbered = (f"{name[:_ROOM_FOR_A_NUMBER]} {number}" for number in count(2))
    codename = next(each for each in chain([name], numbered) if _is_free(game, each))
    return combatants.newcomer(game, codename, hidden=hidden)


def cast(game: Game, member: missions.CastMember) -> Agent:
    npc, sheet = newcomer(game, member.name, hidden=member.hidden), sheet_for(game, member)
    sheet.id = npc.id
    game.add(sheet)
    return npc


def sheet_for(game: Game, member: missions.CastMember) -> AgentSheet:
    """Of a kind that the tables have lost, they are of the first."""
    kinds = TopSecretTables.of(game).npcs
    return _fresh(next((each for each in kinds if each.name == member.template), kinds[0]))


def equip(game: Game, agent: Agent, template: Template) -> None:
    game.add(_fresh(template, agent.id))


def _fresh(template: Template, agent_id: str = "") -> AgentSheet:
    sheet = template.model_dump(exclude={"name"})
    return AgentSheet.model_validate({**sheet, "id": agent_id, "hp": template.pulse})


def _is_free(game: Game, codename: str) -> bool:
    """An NPC who has left may return, so that replaying scenes never fills the roster."""
    agent = game.named(codename)
    return agent is None or (agent.is_npc and agent.status == "left")
