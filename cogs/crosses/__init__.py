"""The commands of Crosses."""

from bot.api import Cog
from cogs.crosses.handler import Handler
from cogs.crosses.spy import Spy

COGS: list[type[Cog]] = [Spy, Handler]
