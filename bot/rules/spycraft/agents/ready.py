"""Ready agents: one for each class, at two levels, for a player who has no paper sheet."""

import re
import tomllib
from functools import cache
from typing import Annotated

from pydantic import Field

from bot.api import Agent, Arg, Button, Game, Model, Notice, Refusal, button, command, fold, move
from bot.api import Item as ScreenItem
from bot.api import declare, missions, pick, roster, screen, series, shipped_text, tidy
from bot.rules.spycraft.agents import forms
from bot.rules.spycraft.conflicts import rounds
from bot.rules.spycraft.gear import inventory
from bot.rules.spycraft.gear.items import MOST_ITEMS, Item, new_weapon, standard_kit, stow
from bot.rules.spycraft.rolls import pools, running
from bot.rules.spycraft.sheet import MOST_XP, AgentSheet, is_fighting, own_sheet, sheet_of, team
from bot.rules.spycraft.skills import checking
from bot.rules.spycraft.tables import SpycraftTables
from bot.rules.spycraft.values import ATTRIBUTES, SAVES, Category, Specialty, signed

CHOOSE_A_MISSION = declare("spycraft.missions")
_MARK = "Ready agent"  # the note that says whose figures these are
_FIRST_DC = 15
_OFFERED = 4  # as buttons, to someone who has just joined
# What play has done to an agent, which a change of sheet must not undo.
_KEPT = {
    "id", "order", "action_dice", "dice_offers", "stress", "shaken", "knocked_out", "cash",
    "allowance_spent", "stripped", "comms", "requests_locked", "contact_picks",
}  # fmt: skip


class Figures(Model):
    vitality: int
    defense: int
    base_attack: int
    initiative: int
    saves: tuple[int, int, int]
    vehicle_gadgets: list[str] = Field(default_factory=list)


class Carried(Model):
    name: str
    category: Category | None = None
    package: str = ""
    note: str = ""


class Ready(Model):
    name: str
    about: str
    scores: list[int]
    best: list[str]
    good: list[str]
    levels: dict[int, Figures]
    specialty: Specialty | None = None
    proficiencies: list[str] = Field(default_factory=list)
    basics: list[str] = Field(default_factory=list)
    weapons: list[str] = Field(default_factory=list)
    gear: list[Carried] = Field(default_factory=list)
    contacts: dict[str, int] = Field(default_factory=dict)
    spending_cash: int = 2


class Ranks(Model):
    best: int
    good: int
    training: int


class ReadyAgents(Model):
    training: list[str]
    ranks: dict[int, Ranks]  # by level
    agents: dict[str, Ready]  # by class


@cache
def shipped() -> ReadyAgents:
    return ReadyAgents.model_validate(tomllib.loads(shipped_text("spycraft-agents.toml")))


def sheet_for(tables: SpycraftTables, agent_class: str, level: int) -> AgentSheet:
    """Unhurt, with the standard kit and their own gear. House tables may lack some of it."""
    ready, ranks = shipped().agents[agent_class], shipped().ranks[level]
    figures = ready.levels[level]
    skills = dict.fromkeys(shipped().training, ranks.training)
    skills |= dict.fromkeys(ready.good, ranks.good) | dict.fromkeys(ready.best, ranks.best)
    sheet = AgentSheet.model_validate(
        {
            **dict(zip(ATTRIBUTES, ready.scores, strict=True)),
            **dict(zip(SAVES, figures.saves, strict=True)),
            **figures.model_dump(exclude={"saves", "vehicle_gadgets"}),
            **ready.model_dump(include={"specialty", "basics", "contacts", "spending_cash"}),
            "class": agent_class,
            "level": level,
            "max_vitality": figures.vitality,
            "skills": {name.lower(): n for name, n in skills.items() if name in tables.skills},
            "class_skills": [s.lower() for s in tables.skills if s in (*ready.best, *ready.good)],
            "proficiencies": ["handgun", "unarmed", *ready.proficiencies],
            "notes": {_MARK: f"{ready.name}. {ready.about} These figures are Spymaster's own."},
            "gear": standard_kit(tables),
        }
    )
    sheet.wounds = sheet.full_wounds
    sheet.action_dice = pools.starting_dice(tables, sheet).number
    sheet.knowledge = sheet.request = level + sheet.modifier("intelligence")
    for item in sheet.gear:
        item.worn = item.name in tables.effects_of("armor")
    own = _own_gear(tables, ready, figures)
    for item in own:
        stow(sheet.gear, item)
    sheet.last_weapon = next((item.name for item in own if item.weapon), None)
    return sheet


def _own_gear(tables: SpycraftTables, ready: Ready, figures: Figures) -> list[Item]:
    gear = [new_weapon(tables, key, "ready") for key in ready.weapons if key in tables.weapons]
    for each in ready.gear:
        item = inventory.named_item(tables, each.name, each.category, "ready")
        item.package, item.note = each.package, item.note or each.note
        item.gadgets = [*figures.vehicle_gadgets] if item.category == "vehicle" else []
        gear.append(item)
    return gear


def classes(game: Game) -> list[str]:
    return [name for name in shipped().agents if name in SpycraftTables.of(game).classes]


def lacking(game: Game) -> list[str]:
    """The classes, with those that the team has already last."""
    taken = {sheet_of(game, agent.id).class_name for agent in team(game)}
    return sorted(classes(game), key=lambda key: key in taken)


def usual_level(game: Game) -> int:
    """That of the team, so that whoever comes late can keep up."""
    highest = max((sheet_of(game, agent.id).level for agent in team(game)), default=1)
    return min(shipped().ranks, key=lambda level: abs(level - highest))


def give(game: Game, agent: Agent, agent_class: str, level: int) -> AgentSheet:
    """Damage, spent dice and gear from elsewhere all stay as they were."""
    tables, old = SpycraftTables.of(game), sheet_of(game, agent.id)
    fresh = sheet_for(tables, agent_class, level)
    sheet = fresh.model_copy(update={field: getattr(old, field) for field in _KEPT})
    sheet.keep_damage(old)
    floors = [0, *tables.levels.xp]
    earned = max(0, old.xp - floors[: old.level + 1][-1])
    sheet.xp = min(floors[: level + 1][-1] + earned, MOST_XP)
    own = [] if old.stripped else [item for item in fresh.gear if item.origin == "ready"]
    sheet.gear = [item for item in old.gear if item.origin != "ready"]
    if not any(item.worn for item in sheet.gear):
        for item in sheet.gear:
            item.worn = item.origin == "kit" and item.name in tables.effects_of("armor")
    for item in own[: MOST_ITEMS - len(sheet.gear)]:
        stow(sheet.gear, item)
    pools.deal_anew(game, old, sheet)
    game.add(sheet)
    running.recount(game)
    return sheet


def _suggestions() -> list[tuple[str, str]]:
    return [(f"{key}: {each.name}", key) for key, each in shipped().agents.items()]


def _meant(game: Game, typed: str) -> tuple[str, int | None]:
    """A class or a name, whole or in part, and any level: "level 5 Wheelman"."""
    level = re.search(r"\d{1,2}", tidy(typed))
    name = re.sub(r"(?i)\d{1,2}(st|th)?|\b(an?|the|level|lvl)\b|:.*", " ", tidy(typed))
    for key in classes(game):
        person = shipped().agents[key].name
        if fold(name) in map(fold, (key, person, *person.split())):
            return key, int(level[0]) if level else None
    return pick(name.strip(), classes(game), "ready agent"), int(level[0]) if level else None


def _require_leisure(game: Game) -> None:
    operation = missions.current(game)
    is_busy = is_fighting(game, game.me.id) or rounds.busy_with(game, game.me.id)
    if own_sheet(game).class_name and not game.is_gm:
        if is_busy:
            raise Refusal("You cannot change agents in a fight, a chase or a hack.")
        if operation and operation.narrated and operation.part:
            raise Refusal("You cannot change agents so far into a mission. Finish it first.")


Wanted = Annotated[str, Arg(suggest=lambda _: _suggestions(), outside=_suggestions)]


@move(
    "spycraft agent",
    needs=_require_leisure,
    when=lambda game: not (own_sheet(game).class_name or game.me.is_npc),
    call="spycraft.ready-agent",
    label="Choose an agent",
    style="primary",
    rank=0,
)
def take(
    game: Game, name: Wanted = "", level: Annotated[int, Arg.between(1, 20)] | None = None
) -> Notice:
    """Play a ready agent, with no paper sheet

    name: Their class or their name. Leave it out to see them all
    level: 1 or 5
    """
    key, named_level = _meant(game, name) if name else ("", None)
    level = level or named_level or usual_level(game)
    if level not in shipped().ranks:
        levels = series(map(str, shipped().ranks))
        raise Refusal(f"Ready agents come at levels {levels}. Take one, then edit their sheet.")
    if not key:
        return _gallery(game, level)
    old = own_sheet(game)
    if old.class_name and not _is_untouched(game, old):
        game.ask_first("This replaces the class, figures and notes on your sheet.", "Replace it")
    give(game, game.me, key, level)
    game.rules.after_edit(game)
    missions.admit(game, game.me)
    game.log(Notice(f"Plays the ready {key}, at level {level}."))
    return _introduction(game, key)


def _is_untouched(game: Game, sheet: AgentSheet) -> bool:
    if sheet.class_name not in shipped().agents or sheet.level not in shipped().ranks:
        return False
    tables = SpycraftTables.of(game)
    fresh = sheet_for(tables, sheet.class_name, sheet.level)
    return forms.as_entered(tables, sheet) == forms.as_entered(tables, fresh)


def _strengths(tables: SpycraftTables, sheet: AgentSheet) -> dict[str, str]:
    best = [s for s in shipped().agents[sheet.class_name].best if s in tables.skills]
    return {skill: signed(sheet.bonus(tables, skill)) for skill in best}


def _introduction(game: Game, key: str) -> Notice:
    ready, sheet = shipped().agents[key], own_sheet(game)
    best = _strengths(SpycraftTables.of(game), sheet)
    text = (
        f"Your real name is {ready.name}. {ready.about}\n"
        f"You are best at {series(f'{skill} {bonus}' for skill, bonus in best.items())}.\n\n"
        f"Try a check: a twenty-sided die and your bonus must reach {_FIRST_DC}. If they fall "
        "short, an action die can save it.\n-# These figures are Spymaster's own, not the book's."
    )
    controls = [
        *(
            command(f"Roll {skill}", checking.roll.name, style="primary", skill=skill, dc=_FIRST_DC)
            for skill in list(best)[:1]
        ),
        roster.show_sheet.button(),
        command("My moves", "play"),
        Button("Choose another", _gallery.of(sheet.level)),
    ]
    if game.campaign.run_by_bot and not missions.current(game):
        controls.insert(1, Button("Start a mission", CHOOSE_A_MISSION, "success"))
    title = f"{game.me.codename} is a level {sheet.level} {key}"
    return Notice(text, title, controls=controls, in_place=True)


@button("spycraft.ready-agents")
def _gallery(game: Game, level: int) -> Notice:
    tables, items = SpycraftTables.of(game), []
    level = level if level in shipped().ranks else usual_level(game)
    for key in classes(game):
        ready, best = shipped().agents[key], _strengths(tables, sheet_for(tables, key, level))
        skills = " · ".join(f"{skill} {bonus}" for skill, bonus in best.items())
        play = Button(f"Play the {key}", take.of(key, level))
        items.append(ScreenItem(f"{key}: {ready.name}", f"{ready.about}\n-# {skills}", [play]))
    others = [Button(f"See level {n}", _gallery.of(n)) for n in shipped().ranks if n != level]
    text = "Each is ready to play, and you keep your codename. Their figures are Spymaster's own."
    return screen(_gallery.of(level), f"Choose a level {level} agent", text, items, first=others)


def welcome(game: Game) -> Notice:
    """It offers the classes that the team lacks."""
    offered = lacking(game)[:_OFFERED]
    lines = [f"**{key}**: {shipped().agents[key].about}" for key in offered]
    controls = [
        *(Button(key, take.of(key), "primary") for key in offered),
        Button("Other agents", take.of()),
        forms.open_form.button(),
    ]
    own = "-# With a character from the book, press **Enter my sheet**."
    return Notice("\n".join(["Who are you? Pick one, and play.", *lines, own]), controls=controls)
