"""The commands of Crosses."""

from cogs.crosses.handler import Handler
from cogs.crosses.spy import Spy
from cogs.kit.base import Cog

COGS: list[type[Cog]] = [Spy, Handler]
