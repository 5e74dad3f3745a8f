"""Starting a season, which takes a table, the players who are still there, and a new seed."""

from functools import partial

from bot.engine.directory import Listing
from bot.post import members
from bot.rules.features.gm import seasons
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.notices import Reply
from bot.rules.kernel.text import plain
from cogs import founding
from cogs.kit.acting import Interaction, act, cause_of
from cogs.kit.play import in_its_campaign


@in_its_campaign(seasons.START)
async def _start(interaction: Interaction, listing: Listing) -> Reply:
    bot = interaction.client
    await act(interaction, seasons.prepare.admit, listing)
    if (guild := bot.get_guild(listing.guild_id)) is None:
        raise Refusal("I am no longer in that campaign's server. Invite me back, then try again.")
    if listing.closing:
        raise Refusal("I am still closing the last story. Please try again in a moment.")
    try:
        await members.load(bot, guild, listing.players)
    except TimeoutError as error:
        raise Refusal("Discord did not say who is still here. Please try again.") from error
    present = set(filter(guild.get_member, listing.players))
    async with bot.engine.alone(listing.id), bot.claiming_a_table:
        start = partial(seasons.start, table_id=_table(interaction, listing), present=present)
        return await bot.engine.reseal(listing.id, cause_of(interaction), start)


def _table(interaction: Interaction, listing: Listing) -> int:
    """Its own, unless another campaign has moved in."""
    here = interaction.client.directory.in_channel(listing.table_id)
    if not (other := next((e for e in here if e.live and e.id != listing.id), None)):
        return listing.table_id
    taken = (listing.table_id, listing.mirror.channel_id)
    if interaction.guild_id != listing.guild_id or interaction.channel_id in taken:
        raise Refusal(
            f"{plain(other.name)} now plays at its table. Run `/campaign season` in the channel "
            "that is to be the new one."
        )
    return founding.free_table(interaction).id
