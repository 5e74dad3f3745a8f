"""Quick NPCs, from a template."""

from itertools import chain, count

from bot.api import Agent, Game, Notice, combatants, pick, roster, series, templates, tracker
from bot.rules.topsecret.sheet import AgentSheet, asset_lines, dice_fields, sheet_of
from bot.rules.topsecret.tables import Template, TopSecretTables, find

MOST_AT_ONCE = 10
_ROOM_FOR_A_NUMBER = roster.LONGEST_CODENAME - 4


def bring_in(game: Game, name: str, template: Template, *, hidden: bool) -> Agent:
    agent = _newcomer(game, name, hidden=hidden)
    _equip(game, agent, template)
    return agent


def ready(game: Game, npc: Agent, role: str) -> str:
    if not role:
        return "A d6 for everything. A `role` gives an NPC better dice, and gear."
    template = find(role, TopSecretTables.of(game).npcs, "kind of NPC")
    _equip(game, npc, template)
    return "\n".join([*(line for _, line in dice_fields(template)), asset_lines(template.assets)])


def fresh_sheet(game: Game, npc: Agent) -> AgentSheet:
    sheet = game.one(AgentSheet, npc.id)
    marks = dict.fromkeys(("impaired", "committed", "offstage"), False)
    return sheet.model_copy(update={"hp": sheet.pulse, **marks})


def create(
    game: Game,
    template_name: str,
    name: str | None,
    number: int,
    hidden: bool,
    *,
    group: bool = False,
) -> Notice:
    game.require_gm("create an NPC")
    role = pick(template_name, templates.names(game), "kind of NPC")
    name = roster.checked_codename(name or role)
    if group:
        agents = combatants.bring_in(game, name, number, role, hidden=hidden)
    else:
        agents = [_newcomer(game, name, hidden=hidden) for _ in range(number)]
        for agent in agents:
            templates.equip(game, agent, role)
    sheet = sheet_of(game, agents[0])
    fight = "**Add a fighter**" if tracker.current(game) else "**Set up a fight**"
    return Notice(
        f"HP {sheet.hp}, Fortune {sheet.fortune}. In `/play`, **Act for someone** rolls "
        f"for them, **Edit a sheet** changes them, and {fight} sends them in.",
        series(agent.codename for agent in agents) + (" (hidden)" if hidden else ""),
        [*dice_fields(sheet), ("Assets", asset_lines(sheet.assets))],
    )


def _newcomer(game: Game, name: str, *, hidden: bool) -> Agent:
    """In no group. A name that is taken gets a number, and the dead keep theirs."""
    numbered = (f"{name[:_ROOM_FOR_A_NUMBER]} {number}" for number in count(2))
    codename = next(each for each in chain([name], numbered) if _is_free(game, each))
    return combatants.newcomer(game, codename, hidden=hidden)


def _equip(game: Game, agent: Agent, template: Template) -> None:
    sheet = template.model_dump(exclude={"name"})
    game.add(AgentSheet.model_validate({**sheet, "id": agent.id, "hp": template.pulse}))


def _is_free(game: Game, codename: str) -> bool:
    """An NPC who has left may return, so that replaying scenes never fills the roster."""
    agent = game.named(codename)
    return agent is None or (agent.is_npc and agent.status == "left")
