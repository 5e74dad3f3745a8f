"""The commands of Danger Agents."""

from bot.api import Cog
from cogs.danger.danger import Danger

COGS: list[type[Cog]] = [Danger]
