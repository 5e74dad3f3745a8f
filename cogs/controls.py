"""Routes every button, menu and form by its id."""

import discord
from discord import InteractionType

from bot.post.render import Address
from bot.rules.kernel.calls import STEPS
from bot.rules.kernel.notices import Notice
from cogs.kit import typed
from cogs.kit.answering import Interaction, answer, ready
from cogs.kit.base import Cog
from cogs.kit.play import HANDLERS, run_rule


class Controls(Cog):
    @Cog.listener()
    async def on_interaction(self, interaction: Interaction) -> None:
        if interaction.type not in (InteractionType.component, InteractionType.modal_submit):
            return
        address = Address.parse(typed.custom_id(interaction))
        if address and address.call.name in HANDLERS:
            await HANDLERS[address.call.name](interaction, address)
            return
        step = address and STEPS.get(address.call.name)
        listing = address and self.bot.directory.get(address.campaign_id)
        if not (address and step and step.pressable and listing):
            await answer(interaction, ready(Notice("That button no longer does anything.")))
            return
        guest = step.guests and _in_server(self.bot, listing.guild_id, interaction.user.id)
        work = run_rule(
            interaction, address.call.run, listing, acting_as=address.acting_as, guest=guest
        )
        await answer(interaction, work, listing)


def _in_server(bot: discord.Client, guild_id: int, user_id: int) -> bool:
    guild = bot.get_guild(guild_id)
    return bool(guild and guild.get_member(user_id))
