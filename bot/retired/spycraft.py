"""Names that Spycraft released and no longer uses."""

from bot.rules.spycraft.sheet import AgentSheet
from bot.rules.spycraft.values import among


def has_heads_up_display(sheet: AgentSheet) -> bool:
    return any(among("Heads-up display", item.gadgets) for item in sheet.gear)
