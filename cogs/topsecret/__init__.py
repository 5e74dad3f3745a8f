"""The commands of Top Secret."""

from bot.api import Cog
from cogs.topsecret.commands import TopSecret

COGS: list[type[Cog]] = [TopSecret]
