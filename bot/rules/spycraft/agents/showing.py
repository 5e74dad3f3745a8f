"""Showing a sheet, and what `/roll` can name of it."""

from bot.api import Agent, Game, Notice, count, money, plain
from bot.rules.spycraft.combat import conditions, fights, weapons
from bot.rules.spycraft.gear import funds, inventory
from bot.rules.spycraft.rolls import pools
from bot.rules.spycraft.sheet import AgentSheet, sheet_of
from bot.rules.spycraft.skills.checking import USES
from bot.rules.spycraft.tables import SpycraftTables
from bot.rules.spycraft.values import ATTRIBUTES, SAVES, among, capital, signed

SKILLS = "Skills (★ class skill)"
_SHORT = {"Fort": "Fortitude", "Ref": "Reflex", "Init": "Initiative", "BAB": "Base attack"}


def whole(game: Game, agent: Agent) -> Notice:
    tables, sheet = SpycraftTables.of(game), sheet_of(game, agent.id)
    if agent.is_npc:
        head = f"{'Minor' if sheet.minor else 'Major'} NPC{', watchful' if sheet.watchful else ''}"
    else:
        dice = f"{sheet.action_dice}d{pools.sides(game, agent.id)}"
        head = f"Level {sheet.level} {plain(sheet.class_name) or 'agent'} · {sheet.xp:,} XP"
        head += f" · action dice **{dice}**"
    attacks = (
        f"Defense {sheet.defense} · initiative {signed(fights.initiative_bonus(tables, sheet))}"
        f" · Speed {sheet.speed} ft.\n"
        f"Base attack {signed(sheet.base_attack)} · melee "
        f"{signed(sheet.attack_bonus(ranged=False))} · ranged "
        f"{signed(sheet.attack_bonus(ranged=True))}\n"
    )
    saves = " · ".join(f"{save.capitalize()} {signed(getattr(sheet, save))}" for save in SAVES)
    trained = {
        "Proficient": sheet.proficiencies,
        "Basics": sheet.basics,
        "Focus": sheet.weapon_focuses,
    }
    unchosen = 0 if agent.is_npc else sheet.language_slots - len(sheet.languages)
    languages = [*sheet.languages, f"{unchosen} to choose"] if unchosen > 0 else sheet.languages
    extra = f", of which {money(sheet.cash)} is cash that you keep" if sheet.cash else ""
    wealth = (
        f"You can spend **{money(funds.available(game, sheet))}**{extra}.\n"
        f"Lifestyle {sheet.lifestyle} · Possessions {sheet.possessions} · "
        f"Spending Cash {sheet.spending_cash} · Reputation {sheet.reputation}"
    )
    fields = {
        SKILLS: "\n".join(_skills(tables, sheet)) or "None trained.",
        "Attributes": " · ".join(f"{a[:3].capitalize()} {getattr(sheet, a)}" for a in ATTRIBUTES),
        "Combat": attacks + saves,
        "Effects": conditions.described(game, agent),
        "Saved attacks": "\n".join(map(weapons.described, sheet.attacks)),
        "Weapons": "\n".join(f"{k}: {plain(', '.join(v))}" for k, v in trained.items() if v),
        "Languages": plain(", ".join(languages)),
        "Contacts": ", ".join(f"{plain(name)} (grade {n})" for name, n in sheet.contacts.items()),
        "Wealth": "" if agent.is_npc else wealth,
        **(_npc_gear(tables, sheet) if agent.is_npc else _gear(tables, sheet)),
        "Notes": "\n".join(f"{plain(label)}: {plain(text)}" for label, text in sheet.notes.items()),
    }
    setbacks = {
        "No more requests this session.": sheet.requests_locked,
        "No communications.": not sheet.comms,
        "Stripped of gear.": sheet.stripped,
    }
    notes = [note for note, applies in setbacks.items() if applies]
    text = "\n".join([head, capital(fights.standing(sheet)), *notes])
    return Notice(text, agent.codename, [(name, each) for name, each in fields.items() if each])


def _skills(tables: SpycraftTables, sheet: AgentSheet) -> list[str]:
    lines = []
    for skill in tables.skills:
        ranks, focuses = sheet.ranks(skill), sheet.focuses_in(skill)
        star = " ★" if among(skill, sheet.class_skills) else ""
        if ranks or focuses or star or sheet.whole_bonus(skill) is not None:
            details = plain(", ".join([count(ranks, "rank") if ranks else "no ranks", *focuses]))
            lines.append(
                f"{plain(skill)}{star} **{signed(sheet.bonus(tables, skill))}** ({details})"
            )
    return lines


def _npc_gear(tables: SpycraftTables, sheet: AgentSheet) -> dict[str, str]:
    own = [inventory.described(tables, sheet, item) for item in sheet.gear if item.origin != "kit"]
    kit = "The standard kit, and any" if len(own) < len(sheet.gear) else "Any"
    return {"Gear": "\n".join([*own, f"{kit} weapon that you name."])}


def _gear(tables: SpycraftTables, sheet: AgentSheet) -> dict[str, str]:
    basic = [item for item in sheet.gear if item.origin == "kit" and not item.weapon]
    rest = [inventory.described(tables, sheet, item) for item in sheet.gear if item not in basic]
    specialty = sheet.specialty_gear(tables) or "none"
    picks = (
        f"Specialty: {specialty} · gadget picks {len(inventory.gadget_picks(sheet))}/{sheet.level}"
    )
    kit = ", ".join(inventory.described(tables, sheet, item).replace("**", "") for item in basic)
    return {"Gear": "\n".join([picks, *rest]), "Standard kit": kit}


def figures(tables: SpycraftTables, sheet: AgentSheet) -> dict[str, int]:
    """An attribute stands for its modifier, and a skill for its whole bonus."""
    found = {
        **{skill: sheet.bonus(tables, skill) for skill in tables.skills},
        **{name.capitalize(): sheet.modifier(name) for name in ATTRIBUTES},
        **{name.capitalize(): getattr(sheet, name) for name in SAVES},
        "Initiative": fights.initiative_bonus(tables, sheet),
        "Base attack": sheet.base_attack,
        "Melee": sheet.attack_bonus(ranged=False),
        "Ranged": sheet.attack_bonus(ranged=True),
        "Knowledge": sheet.knowledge,
        "Request": sheet.request,
        "Level": sheet.level,
    }
    short = {name[:3].capitalize(): name.capitalize() for name in ATTRIBUTES} | _SHORT | USES
    return found | {name: found[whole] for name, whole in short.items() if name not in found}
