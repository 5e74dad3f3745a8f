"""The commands of Spycraft."""

from bot.api import Cog
from cogs.spycraft.control import Control
from cogs.spycraft.spycraft import Spycraft

COGS: list[type[Cog]] = [Spycraft, Control]
