"""`/play`, `/away` and `/preferences`."""

from dataclasses import replace

from discord import app_commands
from discord.app_commands import Range, Transform

from bot.rules.features.waiting import away, play_screen
from bot.rules.kernel import zones
from bot.rules.kernel.notices import Notice, Reply
from bot.rules.kernel.text import plain as escaped
from cogs.kit.answering import Interaction, answer
from cogs.kit.base import Cog
from cogs.kit.options import ActingAs, Suggest
from cogs.kit.play import play

Zone = Transform[str | None, Suggest(lambda *_: zones.suggestions(), outside=zones.suggestions)]


class Playing(Cog):
    @app_commands.command(name="play")
    async def next_moves(self, interaction: Interaction, acting_as: ActingAs = None) -> None:
        """What waits for you, how you stand, and your next moves

        Args:
            acting_as: Another character of yours or, for a GM, any agent
        """
        await play(interaction, play_screen.show)

    @app_commands.command()
    async def away(
        self,
        interaction: Interaction,
        length: Range[str, 1, 40] | None = None,
        acting_as: ActingAs = None,
    ) -> None:
        """Step away: you are not pinged, and play does not wait long for you

        Args:
            length: Such as 3 days; leave it out to be away until you say
            acting_as: GM: the player who is away
        """
        await play(interaction, lambda game: away.leave(game, length))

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
