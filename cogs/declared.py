"""The shared commands that are all declared on their rules."""

from bot.rules.kernel.moves import MOVES
from cogs.kit.base import Cog, FightCog, GroupCog
from cogs.kit.derived import command_of


class Cells(GroupCog, group_name="cell", group_description="Groups who write to each other"):
    pass


class Fights(FightCog, name="fight", description="The tracker: effects, the order and encounters"):
    pass


class Handouts(GroupCog, group_name="handout", group_description="Papers, pictures and things"):
    pass


class Ungrouped(Cog):
    """`/mail`, `/play` and the other moves of one word."""

    async def cog_load(self) -> None:
        for name, move in sorted(MOVES.items()):
            if move.is_command and " " not in name:
                self.bot.tree.add_command(command_of(move, self))
