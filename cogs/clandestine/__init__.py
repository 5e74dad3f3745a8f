"""The commands of Clandestine Arts, and its listener."""

from bot.api import Cog
from cogs.clandestine.commands import Assassination, Kidnapping, Minister
from cogs.clandestine.listeners import RoomListener

COGS: list[type[Cog]] = [Assassination, Kidnapping, Minister, RoomListener]
