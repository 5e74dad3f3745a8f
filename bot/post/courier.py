"""Delivers one destination's letters, in order, each exactly once."""

import logging
from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import partial

import discord

from bot.engine import forwarding
from bot.engine.destinations import Destination, Kind
from bot.engine.letters import LETTER, Letter
from bot.post import failures, gm_channel, packing, posting
from bot.post.gm_channel import Unfit
from bot.post.presses import Press
from bot.post.services import Services
from bot.rules.features.mail import delivery
from bot.rules.kernel.game import Game
from bot.store import statements
from bot.store.errors import StoreError

log = logging.getLogger(__name__)

FIRST_RETRY = timedelta(seconds=5)
LONGEST_RETRY = timedelta(hours=6)  # where the bot is shut out, which may be for good
LONGEST_RETRY_IN_OUTAGE = timedelta(minutes=5)
IN_HAND = packing.MOST_ENTRIES + 1  # letters that it reads at once
LONE_POSTS = 8  # within `_BURST`, which is near a channel's rate. More copies wait to be packed.
LINGER = timedelta(seconds=3)
_BURST = timedelta(seconds=10)
STALL = timedelta(minutes=10)  # of failures, before the GMs hear of them
_TRIES_AT_A_BUG = 3


@dataclass(frozen=True)
class _Waiting:
    row_id: int
    letter: Letter


def is_within(span: timedelta, moment: datetime | None, now: datetime) -> bool:
    """A moment that is still to come is not: the host's clock has stepped back."""
    return moment is not None and timedelta() <= now - moment < span


class Courier:
    def __init__(self, services: Services, destination: str) -> None:
        self.destination = Destination(destination)
        self.unsure = False  # the first letter may have gone out without our hearing of it
        self.closing = False
        self.look_again = True
        self.hurry = False
        self.failed_at: datetime | None = None
        self._awaited_by: list[Press] = []
        self._services = services
        self._engine = services.engine
        self._for_gms = self.destination.kind is Kind.GMS
        self._failures = 0
        self._failing_since: datetime | None = None
        self._one_by_one = 0
        self._posts: deque[datetime] = deque(maxlen=LONE_POSTS)  # the latest, for the GMs
        self._was_packed = False  # the last of them was at least half full

    @property
    def in_burst(self) -> bool:
        return bool(self._posts) and is_within(_BURST, self._posts[-1], self._engine.clock())

    async def run(self) -> None:
        """Until nothing waits."""
        listing = self._engine.directory.get(self.destination.target)
        is_sealed = self._for_gms and listing and listing.run_by_bot
        while self.look_again and not (self.closing or is_sealed):
            self.look_again = self.hurry = False
            waiting: list[_Waiting] = []
            try:
                waiting = await self._waiting()
                if waiting or self._for_gms:
                    await self._deliver_some(waiting)
            except Exception as error:
                await self._back_off(error, waiting)
        self._release_presses()

    async def keep_waiting(self, press: Press) -> None:
        """Until the press has been used, or this courier rests or is done."""
        self._awaited_by.append(press)
        try:
            await press.await_courier()
        finally:
            self._awaited_by.remove(press)

    def _release_presses(self) -> None:
        for press in self._awaited_by:
            press.stop_waiting()

    async def _waiting(self) -> list[_Waiting]:
        rows = await self._engine.database.read(
            statements.WAITING, destination=self.destination, most=IN_HAND
        )
        return [_Waiting(row.id, LETTER.validate_json(row.body)) for row in rows]

    async def _deliver_some(self, waiting: list[_Waiting]) -> None:
        if waiting and await self._forwarded(waiting[0].letter, is_gone=False):
            return
        try:
            await self._post_some(waiting)
        except discord.NotFound as error:
            is_gone = error.code == failures.UNKNOWN_CHANNEL and bool(waiting)
            if not (is_gone and await self._forwarded(waiting[0].letter, is_gone=True)):
                raise

    async def _post_some(self, waiting: list[_Waiting]) -> None:
        channel = await self._channel()
        if channel is None:
            return
        if not waiting:
            await self._clear_trouble(self.destination.target)
            return
        batch = self._batch(waiting)
        if self.unsure and await self._find_sent(channel, waiting):
            self.look_again = True
            return
        if pause := self._linger(batch, waiting):
            await self._rest(pause)
            return
        self.unsure = True
        try:
            shown = await posting.post(self._services, channel, [each.letter for each in batch])
        except posting.Unerased as gap:
            await self._tell(batch[0].letter, partial(delivery.report_unerased, **vars(gap)))
            await self._mark(batch, "refused")
        except Exception as error:
            if not self._is_hopeless(error):
                raise
            await self._set_aside(batch)
        else:
            if shown:
                batch = await self._mark_shown(channel, waiting, shown)
            else:
                batch = batch[:1]
                await self._mark(batch, "withdrawn", channel.id)
            await self._all_is_well(waiting[0].letter)
        self.unsure = False
        self.look_again |= len(waiting) > len(batch) or bool(self._one_by_one)

    async def _channel(self) -> discord.PartialMessageable | None:
        client, to = self._services.client, self.destination
        if to.kind is Kind.USER:
            return await self._services.dm_channel(to.id)
        if to.kind is Kind.CHANNEL:
            return client.get_partial_messageable(to.id)
        listing = self._engine.directory.get(to.target)
        if listing is None:
            return None
        if listing.mirror.by_dm_to:
            if (emptied := await gm_channel.hide_past(client, listing)) is not None:
                await failures.tell(
                    self._services, listing, partial(delivery.note_emptied, emptied)
                )
            return await self._services.dm_channel(listing.mirror.by_dm_to)
        return client.get_partial_messageable((await gm_channel.fit_channel(client, listing)).id)

    async def _forwarded(self, first: Letter, *, is_gone: bool) -> bool:
        """A room that is gone, or in another server, has its letters sent on. A table waits."""
        listing, to = self._engine.directory.get(first.campaign_id), self.destination
        if to.kind is not Kind.CHANNEL or listing is None or to.id == listing.table_id:
            return False
        server = getattr(self._services.client.get_channel(to.id), "guild", None)
        is_left = to.id in listing.lost_rooms or (server and server.id != listing.guild_id)
        if not (is_gone or (is_left and not first.rewrites)):
            return False
        async with self._engine.alone(listing.id):
            await forwarding.forward(self._engine, listing, to.id)
        self.look_again, self.unsure = True, False
        return True

    def _is_hopeless(self, error: Exception) -> bool:
        if isinstance(error, discord.HTTPException):
            return failures.is_hopeless(error)
        return not isinstance(error, failures.OUTAGES) and self._failures >= _TRIES_AT_A_BUG

    def _batch(self, waiting: list[_Waiting]) -> list[_Waiting]:
        """What one request can deliver: a card's looks, or as many copies as fit a post."""
        letters = [each.letter for each in waiting]
        if self._one_by_one:
            return waiting[:1]
        if looks := packing.looks(letters):
            return [each for each in waiting if each.letter in looks]
        return waiting[: packing.fitting(letters) if self._for_gms else 1]

    def _linger(self, batch: list[_Waiting], waiting: list[_Waiting]) -> timedelta | None:
        """In a burst of copies, how long to wait for more to fill the post."""
        if not self.in_burst or not all(each.letter.is_copy for each in waiting):
            self._posts.clear()
        if len(self._posts) < LONE_POSTS or len(batch) < len(waiting):
            return None
        now = self._engine.clock()
        if not (self._was_packed or is_within(_BURST, self._posts[0], now)):
            return None
        pause = self._posts[-1] + LINGER - now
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
        if sent:  # its card's earlier looks go with it, or one would be drawn over it later
            last = sent[-1]
            earlier = (each for each in waiting if each.row_id < last.row_id)
            sent += [e for e in earlier if packing.is_look_of(e.letter, last.letter)]
        self._was_packed = len(shown.references) >= packing.MOST_ENTRIES / 2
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
        to = self.destination
        is_alert = to.kind is Kind.USER and listing and to.id in listing.gms
        if not is_alert:  # or refusals would report each other for ever
            refused = partial(delivery.report_refused, reference=letter.reference)
            await self._tell(letter, partial(refused, in_mirror=self._for_gms))

    async def _all_is_well(self, letter: Letter) -> None:
        self._failures, self.failed_at, self._failing_since = 0, None, None
        if self._for_gms:
            self._posts.append(self._engine.clock())
        await self._clear_trouble(letter.campaign_id)

    async def _clear_trouble(self, campaign_id: str) -> None:
        trouble = failures.trouble_id(self.destination)
        listing = self._engine.directory.get(campaign_id)
        if listing and trouble in listing.troubles:
            await failures.tell(self._services, listing, lambda g: delivery.clear(g, trouble))

    async def _back_off(self, error: Exception, waiting: list[_Waiting]) -> None:
        if not isinstance(error, failures.OUTAGES):
            log.exception("Delivery failed")
        elif not isinstance(error, Unfit):
            log.warning("Delivery will be tried again: %s", error)
        self.failed_at = now = self._engine.clock()
        self._failing_since = min(self._failing_since or now, now) if waiting else None
        stalled = now - (self._failing_since or now) >= STALL
        first = waiting[0].letter if waiting else None
        try:
            await failures.report(self._services, self.destination, error, first, stalled=stalled)
        except StoreError as store_error:
            log.warning("%s", store_error)
        if isinstance(error, Unfit) and not waiting and not self.look_again:
            return
        longest = LONGEST_RETRY if failures.is_lasting(error) else LONGEST_RETRY_IN_OUTAGE
        pause = min(FIRST_RETRY * 2 ** min(self._failures, 20), longest)
        self._failures += 1
        await self._rest(pause)

    async def _rest(self, pause: timedelta) -> None:
        self._release_presses()
        if not (self.hurry or self.closing):
            await self._services.wakeups.sleep(self.destination, pause.total_seconds())
        self.look_again = True

    async def _tell(self, about: Letter, action: Callable[[Game], None]) -> None:
        await failures.tell(self._services, self._engine.directory.get(about.campaign_id), action)
