"""`/preferences`."""

from dataclasses import replace

from discord import app_commands
from discord.app_commands import Transform

from bot.rules.kernel import zones
from bot.rules.kernel.notices import Notice, Reply
from bot.rules.kernel.text import plain as escaped
from cogs.kit.acting import Interaction
from cogs.kit.answering import answer
from cogs.kit.base import Cog
from cogs.kit.options import Suggest

Zone = Transform[str | None, Suggest(lambda *_: zones.suggestions(), outside=zones.suggestions)]


class Preferences(Cog):
    @app_commands.command()
    async def preferences(
        self,
        interaction: Interaction,
        plain: bool | None = None,
        pings: bool | None = None,
        time_zone: Zone = None,
    ) -> None:
        """Read or change how I write to you, in every campaign

        Args:
            plain: Whole messages as text, for a screen reader or with link previews off
            pings: Whether I notify you when you are needed
            time_zone: Such as Europe/London, for the days that you type
        """
        await answer(interaction, self._prefer(interaction.user.id, plain, pings, time_zone))

    async def _prefer(
        self, user_id: int, plain: bool | None, pings: bool | None, time_zone: str | None
    ) -> Reply:
        given = {"plain": plain, "pings": pings, "time_zone": time_zone and zones.read(time_zone)}
        if changes := {name: value for name, value in given.items() if value is not None}:
            await self.bot.people.update(user_id, **changes)
        person = self.bot.people[user_id]
        lines = (
            f"• plain: {'yes, in the rooms that you play in too' if person.plain else 'no'}",
            f"• pings: {'yes' if person.pings else 'no, so look at `/play` now and then'}",
            f"• time\\_zone: {escaped(person.time_zone)}",
        )
        return replace(Notice("\n".join(lines), "Your preferences"), plain=True)
