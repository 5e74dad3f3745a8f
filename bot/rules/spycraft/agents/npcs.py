"""The GM's own characters: one or a group, from a template or from figures."""

import re
from dataclasses import dataclass

from bot.api import Agent, Game, Notice, Refusal, combatants, command, echo, effects, fold, pick
from bot.api import plain, reading, roster, series, templates, tracker
from bot.rules.spycraft.agents import forms, parties
from bot.rules.spycraft.combat import conditions, recovery
from bot.rules.spycraft.gear import issuing
from bot.rules.spycraft.gear.items import MOST_ITEMS, Item, new_weapon, stow
from bot.rules.spycraft.sheet import AgentSheet, sheet_of
from bot.rules.spycraft.tables import SpycraftTables
from bot.rules.spycraft.values import SAVES, within
from bot.rules.spycraft.views import agent_sheet

_SHORT = {"fort": "fortitude", "ref": "reflex"}


@dataclass(frozen=True)
class Outfit:
    """What the GM gives beside plain figures."""

    number: int = 1
    role: str | None = None
    weapon: str | None = None
    armor: str | None = None
    skills: str | None = None  # and saves


def npc(
    game: Game,
    codename: str,
    figures: dict[str, int | bool | None],
    hidden: bool | None,
    outfit: Outfit | None = None,
) -> Notice:
    """Create them, or change the figures that are given. Whoever was beaten is made afresh."""
    game.require_gm("create an NPC")
    outfit = outfit or Outfit()
    role = outfit.role and pick(outfit.role, templates.names(game), "template")
    agents = _meant(game, codename, outfit.number)
    for agent in agents:
        if role:
            templates.equip(game, agent, role)
        if sheet_of(game, agent.id).beaten or not agent.in_play:
            roster.revive(game, agent)
            effects.take(game, agent)
            game.add(fresh_sheet(game, agent))
        agent.hidden = agent.hidden if hidden is None else hidden
        sheet = sheet_of(game, agent.id)
        for field, value in figures.items():
            if value is not None:
                setattr(sheet, field, value)
        _fit_out(SpycraftTables.of(game), sheet, outfit)
    fight = tracker.current(game)
    if fight and (seen := [a for a in agents if a.id in fight.lurkers and not a.hidden]):
        tracker.of(game).enter(game, seen)
    game.rules.after_edit(game)
    if not agents[1:]:
        game.agent = agents[0]
        return forms.show(game, agents[0])
    first = agent_sheet.whole(game, agents[0])
    text = f"{series(agent.codename for agent in agents)}. They share a turn.\n\n{first.text}"
    start = command("Bring them into a fight", "control fight", "add", "without", style="primary")
    title = f"{combatants.group_name(game, agents[0])} ×{len(agents)}"
    return Notice(text, title, first.fields, [start])


def _meant(game: Game, codename: str, number: int) -> list[Agent]:
    if number > 1:
        return combatants.bring_in(game, codename, number)
    agent = game.named(codename)
    if agent and not agent.is_npc:
        raise Refusal(f"{agent.codename} is a player's agent. Use `/gm set` for them.")
    return [agent] if agent else parties.group(game, codename) or [roster.add_npc(game, codename)]


def _fit_out(tables: SpycraftTables, sheet: AgentSheet, outfit: Outfit) -> None:
    if outfit.weapon:
        _arm(tables, sheet, tables.pick_weapon(outfit.weapon))
    if outfit.armor:
        kinds = [*tables.effects_of(conditions.ARMOR), conditions.NO_ARMOR]
        _dress(sheet, pick(outfit.armor, kinds, "armor"))
    for entry in reading.items(outfit.skills or ""):
        found = re.fullmatch(r"([^\d:=+-]+)[:= ]*([+-]? ?\d{1,2})", entry)
        if found is None:
            raise Refusal(f"Give skills and saves such as `Notice 4, Will 2`, not {echo(entry)}.")
        name = pick(_SHORT.get(fold(found[1]), found[1]), [*tables.skills, *SAVES], "skill or save")
        bonus = int(found[2].replace(" ", ""))
        if name in SAVES:
            setattr(sheet, name, bonus)
        else:
            sheet.train(tables, name, within(bonus, 0, 99, plain(name)))


def _arm(tables: SpycraftTables, sheet: AgentSheet, key: str) -> None:
    """It is the one in their hand."""
    sheet.gear = [item for item in sheet.gear if item.weapon != key][: MOST_ITEMS - 2]
    stow(sheet.gear, new_weapon(tables, key, "control"))
    sheet.gear.insert(0, sheet.gear.pop())
    sheet.last_weapon = None


def _dress(sheet: AgentSheet, armor: str) -> None:
    sheet.gear = [item for item in sheet.gear if not (item.worn or item.name == armor)]
    if armor != conditions.NO_ARMOR:
        worn = Item(name=armor, category="security", origin="control", worn=True)
        sheet.gear = [*sheet.gear[: MOST_ITEMS - 1], worn]


def ready(game: Game, agent: Agent, typed: str) -> str:
    """From one of the tables' templates."""
    tables = SpycraftTables.of(game)
    if not typed:
        return ""
    name = pick(typed, tables.npcs, "template")
    role = tables.npcs[name]
    plain_figures = role.model_dump(exclude={"attack", "saves", "skills", "weapons", "armor"})
    sheet = AgentSheet.model_validate(
        {
            **plain_figures,
            **role.saves,
            "id": agent.id,
            "base_attack": role.attack,
            "max_vitality": role.vitality,
            "skills": {skill.lower(): ranks for skill, ranks in role.skills.items()},
            "gear": [],
        }
    )
    for key in filter(None, map(tables.weapon_named, role.weapons[::-1])):
        _arm(tables, sheet, key)
    _dress(sheet, role.armor or conditions.NO_ARMOR)
    game.add(sheet)
    gear = series(plain(item.name.lower()) for item in sheet.gear) or "no weapon"
    return f"{plain(name)}: Defense {sheet.defense}, {gear}."


def fresh_sheet(game: Game, agent: Agent) -> AgentSheet:
    """A copy, unhurt and with full ammunition."""
    sheet = sheet_of(game, agent.id).model_copy(deep=True)
    recovery.make_whole(sheet)
    issuing.refill(SpycraftTables.of(game), sheet)
    sheet.halves_spent = 0
    return sheet
