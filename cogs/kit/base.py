"""The base of every cog."""

from collections.abc import Collection
from typing import ClassVar

from discord import app_commands
from discord.ext import commands

from bot.app import Spymaster
from bot.rules.features.fights.fight import TRACKERS
from bot.rules.kernel.moves import MOVES
from bot.rules.kernel.ruleset import Ruleset
from cogs.kit.derived import command_of


class Cog(commands.Cog):
    def __init__(self, bot: Spymaster) -> None:
        self.bot = bot

    @classmethod
    def is_needed(cls, games: Collection[str]) -> bool:
        """Whether to register its commands, while these games are in play."""
        return getattr(cls, "ruleset", None) in (None, *games)

    def add_game(self, rules: Ruleset) -> None:
        """That game has come into play."""


class GroupCog(Cog, commands.GroupCog):
    """One top-level command. Its subcommands are its methods, and the moves named under it."""

    ruleset: ClassVar[str | None] = None  # where set, its commands run only in that game
    subgroups: ClassVar[dict[str, str]] = {}  # each name with its description

    def __init__(self, bot: Spymaster) -> None:
        super().__init__(bot)
        assert self.app_command
        groups = {self.app_command.name: self.app_command}
        for name, description in self.subgroups.items():
            group = app_commands.Group(name=name, description=description, parent=self.app_command)
            groups[group.qualified_name] = group
        for name, move in sorted(MOVES.items()):
            if parent := groups.get(name.rpartition(" ")[0]):
                parent.add_command(command_of(move, self))


class FightCog(GroupCog):
    """Its commands are for the games that have a tracker."""

    @classmethod
    def is_needed(cls, games: Collection[str]) -> bool:
        return any(key in TRACKERS for key in games)
