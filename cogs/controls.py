"""Routes every button, menu and form by its id."""

from dataclasses import replace
from functools import partial

from discord import InteractionType

from bot.engine.directory import Listing
from bot.post import members
from bot.post.render import Address
from bot.rules.features.waiting import play_screen
from bot.rules.kernel.calls import STEPS
from bot.rules.kernel.game import Game
from bot.rules.kernel.notices import Notice, Reply
from cogs.kit import live, typed
from cogs.kit.acting import Interaction
from cogs.kit.answering import answer, ready
from cogs.kit.base import Cog
from cogs.kit.play import HANDLERS, asking_first, run_rule


class Controls(Cog):
    @Cog.listener()
    async def on_interaction(self, interaction: Interaction) -> None:
        if interaction.type not in (InteractionType.component, InteractionType.modal_submit):
            return
        await press(interaction, Address.parse(typed.custom_id(interaction)))

    @Cog.listener()
    async def on_told(self, user_id: int, campaign_id: str) -> None:
        await live.catch_up(self.bot, user_id, campaign_id)


async def press(interaction: Interaction, address: Address | None) -> None:
    handler = address and HANDLERS.get(address.call.name)
    if address and handler and handler.takes(address.call.args):
        await handler.run(interaction, address, *address.call.args)
        return
    step = address and STEPS.get(address.call.name)
    listing = address and interaction.client.directory.get(address.campaign_id)
    if not (address and listing):
        await answer(interaction, ready(Notice("That button no longer does anything.")))
    elif not (step and step.pressable and step.takes(address.call.args)):
        await answer(interaction, run_rule(interaction, _too_old, listing), listing)
    else:
        work = partial(_run, interaction, address, step.guests)
        await answer(interaction, asking_first(interaction, work, listing), listing)


async def _run(interaction: Interaction, address: Address, guests: bool, listing: Listing) -> Reply:
    # They are looked up even in the server, since what they can read there decides if they join.
    guest = guests and bool(
        await members.find(interaction.client, listing.guild_id, interaction.user.id)
    )
    return await run_rule(
        interaction, address.call.run, listing, acting_as=address.agent, guest=guest
    )


def _too_old(game: Game) -> Notice:
    screen = play_screen.show(game)
    text = f"That button is too old to work. This is how things stand.\n\n{screen.text}"
    return replace(screen, text=text.strip(), in_place=False)
