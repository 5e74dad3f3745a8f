"""What `/roll` can name of a sheet."""

from bot.rules.spycraft.combat import fights
from bot.rules.spycraft.sheet import AgentSheet
from bot.rules.spycraft.skills.checking import USES
from bot.rules.spycraft.tables import SpycraftTables
from bot.rules.spycraft.values import ATTRIBUTES, SAVES

_SHORT = {"Fort": "Fortitude", "Ref": "Reflex", "Init": "Initiative", "BAB": "Base attack"}


def of_sheet(tables: SpycraftTables, sheet: AgentSheet) -> dict[str, int]:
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
