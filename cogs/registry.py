"""Every cog that the bot loads. A game's are the `COGS` of the module that its ruleset names."""

from collections.abc import Collection
from importlib import import_module

from bot.rules.registry import RULESETS, SHIPPED
from cogs import command_forms  # noqa: F401  # it registers its controls
from cogs.campaign import Campaigns
from cogs.closing import Closing
from cogs.controls import Controls
from cogs.declared import Cells, Fights, Handouts, Ungrouped
from cogs.dice import Dice
from cogs.dms import DirectMessages
from cogs.gm import GameMaster
from cogs.gm_replies import GmReplies
from cogs.help import Help
from cogs.kit.base import Cog
from cogs.long_presses import LongPresses
from cogs.mail import Mailbox
from cogs.maps import Maps
from cogs.moderate import Moderate
from cogs.preferences import Preferences
from cogs.safety import Safety
from cogs.server import ServerWatch
from cogs.solo import Solo
from cogs.speech import Speaking
from cogs.stranded import Stranded
from cogs.unfinished import Unfinished

_SHARED: list[type[Cog]] = [
    Campaigns,
    Cells,
    Closing,
    Controls,
    Dice,
    DirectMessages,
    Fights,
    GameMaster,
    GmReplies,
    Handouts,
    Help,
    LongPresses,
    Mailbox,
    Maps,
    Moderate,
    Preferences,
    Safety,
    ServerWatch,
    Solo,
    Speaking,
    Stranded,
    Unfinished,
    Ungrouped,
]


def cogs_for(games: Collection[str]) -> list[type[Cog]]:
    """A plug-in's are always among them, since it may have some for every campaign."""
    wanted = (RULESETS[key] for key in RULESETS if key in games or key not in SHIPPED)
    modules = (import_module(rules.cogs or f"cogs.{rules.key}") for rules in wanted)
    return [*_SHARED, *(cog for module in modules for cog in module.COGS)]
