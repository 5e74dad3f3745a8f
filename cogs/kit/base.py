"""The base of every cog."""

from typing import ClassVar

from discord.ext import commands

from bot.app import Spymaster


class Cog(commands.Cog):
    def __init__(self, bot: Spymaster) -> None:
        self.bot = bot


class GroupCog(Cog, commands.GroupCog):
    """One top-level command with subcommands."""

    ruleset: ClassVar[str | None] = None  # where set, its commands run only in that game
