"""Every cog that the bot loads. A game's are the `COGS` of the module that its ruleset names."""

from importlib import import_module

from discord.ext import commands

from bot.rules.registry import RULESETS
from cogs.campaign import Campaigns
from cogs.controls import Controls
from cogs.dice import Dice
from cogs.dms import DirectMessages
from cogs.gm import GameMaster
from cogs.help import Help
from cogs.mail import Mailbox
from cogs.server import ServerWatch
from cogs.sheet import Sheets

COGS: list[type[commands.Cog]] = [
    Campaigns,
    Controls,
    Dice,
    DirectMessages,
    GameMaster,
    Help,
    Mailbox,
    ServerWatch,
    Sheets,
    *(
        cog
        for rules in RULESETS.values()
        for cog in import_module(rules.cogs or f"cogs.{rules.key}").COGS
    ),
]
