"""What a failed delivery means, and telling the GMs of it."""

from collections.abc import Callable
from functools import partial

import aiohttp
import discord

from bot.engine.destinations import Destination, Kind
from bot.engine.directory import Listing
from bot.engine.letters import Letter
from bot.post.gm_channel import Unfit
from bot.post.services import Services
from bot.rules.features.mail import delivery
from bot.rules.kernel.game import Cause, Game
from bot.store.errors import StoreError

OUTAGES = (discord.HTTPException, aiohttp.ClientError, OSError, StoreError, Unfit)
UNKNOWN_CHANNEL = 10003
_CONTENT_REFUSED = {20009, 200000, 200001, 240000, 40005, 50006, 50035}
_NOT_THE_LETTERS_FAULT = {40003, 50007, 50083, 50278, 160005}  # of the DM, or of the thread
_PASSING_STATUSES = {401, 403, 404, 408, 429}


def is_hopeless(error: discord.HTTPException) -> bool:
    """Whether Discord would refuse this message however often it were sent."""
    if error.code in _CONTENT_REFUSED:
        return True
    passing = error.status in _PASSING_STATUSES or error.code in _NOT_THE_LETTERS_FAULT
    return 400 <= error.status < 500 and not passing


def is_lasting(error: Exception) -> bool:
    return isinstance(error, discord.Forbidden | discord.NotFound | Unfit)


def trouble_id(destination: Destination) -> str:
    return delivery.MIRROR if destination.kind is Kind.GMS else destination


async def report(
    services: Services, to: Destination, error: Exception, first: Letter | None, *, stalled: bool
) -> None:
    """At once if the bot is shut out. Any other failure, once the queue has stalled on it."""
    directory = services.engine.directory
    shut_out = isinstance(error, discord.Forbidden | discord.NotFound)
    if to.kind is Kind.GMS:
        unfit = error if isinstance(error, Unfit) else Unfit()
        problem = "Discord does not let me post the copies." if shut_out else unfit.problem
        if problem or stalled:
            problem = problem or "For ten minutes I have not been able to post the copies."
            notice = delivery.mirror_notice(problem, unfit.readers)
            await tell(
                services, directory.get(to.target), lambda g: delivery.report_mirror(g, notice)
            )
    elif to.kind is Kind.USER and shut_out:
        # The stored channel may be another bot account's, so the next try opens it afresh.
        await services.people.update(to.id, dm_channel_id=None)
        for listing in directory.of_user(to.id):
            if listing.live:
                await tell(services, listing, partial(delivery.report_closed_dms, user_id=to.id))
    elif first and shut_out:
        unreachable = partial(delivery.report_channel, channel_id=to.id)
        await tell(services, directory.get(first.campaign_id), unreachable)
    elif first and stalled:
        place = f"<#{to.id}>" if to.kind is Kind.CHANNEL else f"<@{to.id}>"
        action = partial(delivery.report_stalled, trouble_id=to, place=place)
        await tell(services, directory.get(first.campaign_id), action)


async def tell(services: Services, listing: Listing | None, action: Callable[[Game], None]) -> None:
    if listing and listing.is_installed:
        await services.engine.act(listing.id, Cause("Delivery", topic="delivery"), action)
