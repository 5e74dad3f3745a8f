"""`/heist`. Its subcommands are the moves whose names begin with that word."""

from bot.api import GroupCog


class HeistCommands(GroupCog, group_name="heist", group_description="Play Heist"):
    ruleset = "heist"


COGS = [HeistCommands]
