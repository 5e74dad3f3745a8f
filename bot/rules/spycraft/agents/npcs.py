"""The GM's own characters: one or a group, from a template or from figures."""

import re
from typing import Annotated

from bot.api import Agent, Arg, Game, Notice, Refusal, combatants, echo, effects, fold, move, pick
from bot.api import plain, reading, roster, series, templates, tracker
from bot.rules.spycraft.agents import forms, showing
from bot.rules.spycraft.combat import fights, recovery
from bot.rules.spycraft.combat.conditions import ARMOR, NO_ARMOR
from bot.rules.spycraft.combat.weapons import WeaponKind
from bot.rules.spycraft.gear import inventory
from bot.rules.spycraft.gear.items import MOST_ITEMS, Item, new_weapon, stow
from bot.rules.spycraft.sheet import AgentSheet, npc_group, sheet_of
from bot.rules.spycraft.tables import SpycraftTables, from_tables
from bot.rules.spycraft.values import SAVES, Amount, Figure, Modifier, Text, within

_SHORT = {"fort": "fortitude", "ref": "reflex"}
Role = Annotated[str, Arg.among(templates.names, "template")]
Armor = Annotated[str, from_tables(lambda t: [*t.effects_of(ARMOR), NO_ARMOR], "armor")]
_USUAL = ("codename", "minor", "defense", "attack", "vitality")


@move("control npc", by="gm", label="New NPC", rank=31, asks=_USUAL)
def npc(
    game: Game,
    codename: Text,
    minor: bool | None = None,
    defense: Figure | None = None,
    attack: Figure | None = None,
    vitality: Amount | None = None,
    damage_save: Modifier | None = None,
    initiative: Modifier | None = None,
    watchful: bool | None = None,
    hidden: bool | None = None,
    number: Annotated[int, Arg.between(1, combatants.MOST_AT_ONCE)] = 1,
    role: Role = "",
    weapon: WeaponKind = "",
    armor: Armor = "",
    skills: Annotated[str, Arg(200)] = "",
) -> Notice:
    """Create an NPC or a group, or change them

    codename: What they are called
    minor: A minor NPC saves against damage, and has no points
    defense: Their Defense
    attack: Their Base Attack Bonus
    vitality: For a major NPC
    damage_save: For a minor NPC
    initiative: Their bonus
    watchful: They actively look out for a stakeout
    hidden: Players can neither list nor name them
    number: For a group, such as Guard 1 to Guard 6, who share a turn
    role: A template to start from
    weapon: The one in their hand
    armor: What they wear
    skills: Their bonuses in skills and saves, such as Notice 4, Reflex 2
    """
    figures = {"minor": minor, "defense": defense, "base_attack": attack, "watchful": watchful}
    figures |= {"vitality": vitality, "max_vitality": vitality}
    figures |= {"damage_save": damage_save, "initiative": initiative}
    tables, agents = SpycraftTables.of(game), _meant(game, codename, number)
    for agent in agents:
        if role:
            templates.equip(game, agent, role)
        if sheet_of(game, agent.id).beaten or not agent.in_play:  # they are made afresh
            roster.revive(game, agent)
            effects.take(game, agent)
            game.add(fresh_sheet(game, agent))
        agent.hidden = agent.hidden if hidden is None else hidden
        sheet = sheet_of(game, agent.id)
        for field, value in figures.items():
            if value is not None:
                setattr(sheet, field, value)
        if weapon:
            _arm(tables, sheet, weapon)
        if armor:
            _dress(sheet, armor)
        _train(tables, sheet, skills)
    fight = tracker.current(game)
    if fight and (seen := [a for a in agents if a.id in fight.lurkers and not a.hidden]):
        tracker.of(game).enter(game, seen)
    game.rules.after_edit(game)
    if not agents[1:]:
        game.agent = agents[0]
        return forms.show(game, agents[0])
    first = showing.whole(game, agents[0])
    text = f"{series(agent.codename for agent in agents)}. They share a turn.\n\n{first.text}"
    start = fights.start.button("Bring them into a fight", "add", "without", style="primary")
    title = f"{combatants.group_name(game, agents[0])} ×{len(agents)}"
    return Notice(text, title, first.fields, [start])


def _meant(game: Game, codename: str, number: int) -> list[Agent]:
    if number > 1:
        return combatants.bring_in(game, codename, number)
    agent = game.named(codename)
    if agent and not agent.is_npc:
        raise Refusal(f"{agent.codename} is a player's agent. Use `/gm set` for them.")
    return [agent] if agent else npc_group(game, codename) or [roster.add_npc(game, codename)]


def _train(tables: SpycraftTables, sheet: AgentSheet, skills: str) -> None:
    for entry in reading.items(skills):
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
    if armor != NO_ARMOR:
        worn = Item(name=armor, category="security", origin="control", worn=True)
        sheet.gear = [*sheet.gear[: MOST_ITEMS - 1], worn]


def ready(game: Game, agent: Agent, typed: str) -> str:
    """From one of the tables' templates."""
    tables = SpycraftTables.of(game)
    if not typed:
        return ""
    name = pick(typed, tables.npcs, "template")
    role = tables.npcs[name]
    figures = role.model_dump(exclude={"attack", "saves", "skills", "weapons", "armor"})
    figures |= {"base_attack": role.attack, "max_vitality": role.vitality}
    figures.update(role.saves.items())
    skills = {skill.lower(): ranks for skill, ranks in role.skills.items()}
    sheet = AgentSheet(id=agent.id, skills=skills, gear=[], **figures)
    for key in filter(None, map(tables.weapon_named, role.weapons[::-1])):
        _arm(tables, sheet, key)
    _dress(sheet, role.armor or NO_ARMOR)
    game.add(sheet)
    gear = series(plain(item.name.lower()) for item in sheet.gear) or "no weapon"
    return f"{plain(name)}: Defense {sheet.defense}, {gear}."


def fresh_sheet(game: Game, agent: Agent) -> AgentSheet:
    """A copy, unhurt and with full ammunition."""
    sheet = sheet_of(game, agent.id).model_copy(deep=True)
    recovery.make_whole(sheet)
    inventory.refill(SpycraftTables.of(game), sheet)
    sheet.halves_spent = 0
    return sheet
