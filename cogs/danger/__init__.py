"""The commands of Danger Agents."""

from cogs.danger.danger import Danger
from cogs.kit.base import Cog

COGS: list[type[Cog]] = [Danger]
