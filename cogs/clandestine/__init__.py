"""The commands of Clandestine Arts."""

from bot.api import Cog
from cogs.clandestine.aa import Assassination
from cogs.clandestine.ka import Kidnapping
from cogs.clandestine.listeners import Ears
from cogs.clandestine.minister import Minister

COGS: list[type[Cog]] = [Assassination, Kidnapping, Minister, Ears]
