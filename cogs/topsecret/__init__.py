"""The commands of Top Secret."""

from cogs.kit.base import Cog
from cogs.topsecret.commands import TopSecret

COGS: list[type[Cog]] = [TopSecret]
