"""Delivers one destination's letters, in order, each exactly once."""

import logging
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

import aiohttp
import discord

from bot.engine.directory import Listing
from bot.engine.letters import LETTER, Letter
from bot.post import gm_channel, packing, posting
from bot.post.gm_channel import Unfit
from bot.post.services import Services
from bot.rules.features import delivery
from bot.rules.kernel.game import Cause, Game
from bot.store import statements
from bot.store.database import StoreError

log = logging.getLogger(__name__)

FIRST_RETRY = timedelta(seconds=5)
LONGEST_RETRY = timedelta(hours=6)  # where the bot is shut out, which may be for good
LONGEST_RETRY_IN_OUTAGE = timedelta(minutes=5)
LONE_POSTS = 8  # copies posted one by one before the rest of a burst waits to be packed
LINGER = timedelta(seconds=3)
_BURST_GAP = timedelta(seconds=10)
_CONTENT_REFUSED = {20009, 200000, 200001, 240000, 40005, 50006, 50035}
_OUTAGES = (discord.HTTPException, aiohttp.ClientError, OSError, StoreError, Unfit)


@dataclass(frozen=True)
class _Waiting:
    row_id: int
    letter: Letter


class Courier:
    def __init__(self, depot: Services, destination: str) -> None:
        self.destination = destination
        self.unsure = False  # the first letter may have gone out without our hearing of it
        self.closing = False
        self.look_again = True
        self.hurry = False
        self.failed_at: datetime | None = None
        self._services = depot
        self._engine = depot.engine
        self._kind, _, self._target = destination.partition(":")
        self._failures = 0
        self._one_by_one = 0
        self._burst = 0
        self._last_post: datetime | None = None

    @property
    def in_burst(self) -> bool:
        return bool(self._last_post and self._engine.clock() - self._last_post < _BURST_GAP)

    async def run(self) -> None:
        """Until nothing waits."""
        while self.look_again and not self.closing:
            self.look_again = self.hurry = False
            waiting: list[_Waiting] = []
            try:
                waiting = await self._waiting()
                if waiting or self._kind == "gm":
                    await self._deliver_some(waiting)
            except Exception as error:
                await self._back_off(error, waiting)

    async def _waiting(self) -> list[_Waiting]:
        rows = await self._engine.database.read(
            statements.WAITING, destination=self.destination, most=packing.MOST_ENTRIES + 1
        )
        return [_Waiting(row.id, LETTER.validate_json(row.body)) for row in rows]

    async def _deliver_some(self, waiting: list[_Waiting]) -> None:
        channel = await self._channel(waiting)
        if channel is None:
            return
        if not waiting:
            await self._clear_trouble(self._target)
            return
        batch = waiting[: self._batch_size(waiting)]
        if self.unsure and await self._find_sent(channel, waiting):
            self.look_again = True
            return
        if pause := self._linger(batch, waiting):
            await self._rest(pause)
            return
        self.unsure = True
        try:
            shown = await posting.post(self._services, channel, [each.letter for each in batch])
        except discord.HTTPException as error:
            if error.code not in _CONTENT_REFUSED and error.status != 413:
                raise
            await self._set_aside(batch)
        else:
            if shown:
                batch = await self._mark_shown(channel, waiting, shown)
            else:
                await self._mark(batch, "withdrawn", channel.id)
            await self._all_is_well(waiting[0].letter)
        self.unsure = False
        self.look_again |= len(waiting) > len(batch) or bool(self._one_by_one)

    async def _channel(self, waiting: list[_Waiting]) -> discord.PartialMessageable | None:
        client = self._services.client
        if self._kind == "user":
            return await self._services.dm_channel(int(self._target))
        if self._kind == "channel":
            listing = self._engine.directory.get(waiting[0].letter.campaign_id)
            if listing and self._is_lost_to(listing):
                return client.get_partial_messageable(listing.table_id)
            return client.get_partial_messageable(int(self._target))
        listing = self._engine.directory.get(self._target)
        if listing is None:
            return None
        if listing.mirror.by_dm_to:
            return await self._services.dm_channel(listing.mirror.by_dm_to)
        return client.get_partial_messageable((await gm_channel.fit_channel(client, listing)).id)

    def _is_lost_to(self, listing: Listing) -> bool:
        """The channel is deleted, or is in the server that the campaign was exported from."""
        channel = self._services.client.get_channel(int(self._target))
        if isinstance(channel, discord.abc.GuildChannel | discord.Thread):
            return channel.guild.id != listing.guild_id
        return bool(self._failures)  # an archived thread is not cached, but can be written to

    def _batch_size(self, waiting: list[_Waiting]) -> int:
        if self._kind != "gm" or self._one_by_one:
            return 1
        return packing.fitting([each.letter for each in waiting])

    def _linger(self, batch: list[_Waiting], waiting: list[_Waiting]) -> timedelta | None:
        """In a burst of copies, how long to wait for more to fill the post."""
        if not self.in_burst or not all(each.letter.is_copy for each in waiting):
            self._burst = 0
        if self._burst < LONE_POSTS or len(batch) < len(waiting) or not self._last_post:
            return None
        pause = self._last_post + LINGER - self._engine.clock()
        return pause if pause > timedelta() and len(batch) < packing.MOST_ENTRIES else None

    async def _find_sent(
        self, channel: discord.PartialMessageable, waiting: list[_Waiting]
    ) -> bool:
        found = await posting.find(self._services, channel, [each.letter for each in waiting])
        if found:
            await self._mark_shown(channel, waiting, found)
            await self._all_is_well(waiting[0].letter)
        self.unsure = False
        return bool(found)

    async def _mark_shown(
        self, channel: discord.PartialMessageable, waiting: list[_Waiting], shown: posting.Shown
    ) -> list[_Waiting]:
        sent = [each for each in waiting if each.letter.reference in shown.references]
        await self._mark(sent, "sent", channel.id, shown.message_id)
        return sent

    async def _mark(
        self,
        batch: Sequence[_Waiting],
        state: str,
        channel_id: int | None = None,
        message_id: int | None = None,
    ) -> None:
        values = {"state": state, "channel_id": channel_id, "message_id": message_id}
        await self._engine.database.commit(
            [(statements.MARK_LETTER, {"letter_id": each.row_id, **values}) for each in batch]
        )
        self._one_by_one = max(self._one_by_one - len(batch), 0)

    async def _set_aside(self, batch: list[_Waiting]) -> None:
        """Discord will never take this, and what is behind it must not wait."""
        if len(batch) > 1:
            self._one_by_one = len(batch)
            return
        await self._mark(batch, "refused")
        letter = batch[0].letter
        listing = self._engine.directory.get(letter.campaign_id)
        is_alert = self._kind == "user" and listing and int(self._target) in listing.gms
        if not is_alert:  # or refusals would report each other for ever
            in_mirror = self._kind == "gm"
            await self._tell(
                listing,
                lambda game: delivery.report_refused(game, letter.reference, in_mirror=in_mirror),
            )

    async def _all_is_well(self, letter: Letter) -> None:
        self._failures, self.failed_at = 0, None
        if self._kind == "gm":
            self._burst, self._last_post = self._burst + 1, self._engine.clock()
        await self._clear_trouble(letter.campaign_id)

    async def _clear_trouble(self, campaign_id: str) -> None:
        trouble = delivery.MIRROR if self._kind == "gm" else self.destination
        listing = self._engine.directory.get(campaign_id)
        if listing and trouble in listing.troubles:
            await self._tell(listing, lambda game: delivery.clear(game, trouble))

    async def _back_off(self, error: Exception, waiting: list[_Waiting]) -> None:
        if not isinstance(error, _OUTAGES):
            log.exception("Delivery failed")
        elif not isinstance(error, Unfit):
            log.warning("Delivery will be tried again: %s", error)
        self.failed_at = self._engine.clock()
        try:
            await self._report(error, waiting)
        except StoreError as store_error:
            log.warning("%s", store_error)
        if isinstance(error, Unfit) and not waiting and not self.look_again:
            return
        lasting = isinstance(error, discord.Forbidden | discord.NotFound | Unfit)
        longest = LONGEST_RETRY if lasting else LONGEST_RETRY_IN_OUTAGE
        pause = min(FIRST_RETRY * 2 ** min(self._failures, 20), longest)
        self._failures += 1
        await self._rest(pause)

    async def _rest(self, pause: timedelta) -> None:
        if not (self.hurry or self.closing):
            await self._services.sleeper.sleep(self.destination, pause.total_seconds())
        self.look_again = True

    async def _report(self, error: Exception, waiting: list[_Waiting]) -> None:
        shut_out = isinstance(error, discord.Forbidden | discord.NotFound)
        directory = self._engine.directory
        if self._kind == "gm":
            unfit = Unfit("Discord does not let me post the copies.") if shut_out else error
            if isinstance(unfit, Unfit) and unfit.problem:
                notice = delivery.mirror_notice(unfit.problem, unfit.readers)
                await self._tell(
                    directory.get(self._target), lambda game: delivery.report_mirror(game, notice)
                )
        elif self._kind == "channel" and shut_out and waiting:
            await self._tell(
                directory.get(waiting[0].letter.campaign_id),
                lambda game: delivery.report_channel(game, int(self._target)),
            )
        elif self._kind == "user" and shut_out:
            # The stored channel may be another bot account's, so the next try opens it afresh.
            await self._services.people.update(int(self._target), dm_channel_id=None)
            for listing in directory.of_user(int(self._target)):
                if listing.live:
                    await self._tell(
                        listing, lambda game: delivery.report_closed_dms(game, int(self._target))
                    )

    async def _tell(self, listing: Listing | None, action: Callable[[Game], None]) -> None:
        if listing:
            await self._engine.act(listing.id, Cause("Delivery", topic="delivery"), action)
