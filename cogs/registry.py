"""Every cog that the bot loads. A game's are the `COGS` of the module that its ruleset names."""

from importlib import import_module

from bot.rules.registry import RULESETS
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

COGS: list[type[Cog]] = [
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
    *(
        cog
        for rules in RULESETS.values()
        for cog in import_module(rules.cogs or f"cogs.{rules.key}").COGS
    ),
]
