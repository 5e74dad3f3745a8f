"""Runs actions: one at a time in each campaign, and on disk before anyone is told."""

import asyncio
import logging
import secrets
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass
from datetime import datetime
from itertools import count
from typing import Any, TypeVar
from weakref import WeakValueDictionary

from cachetools import LRUCache
from pydantic import TypeAdapter

from bot.engine import audiences, letters, quotas, rows, spectators
from bot.engine.blocking import Veil
from bot.engine.bursts import Bursts
from bot.engine.directory import LISTED_KINDS, Directory, Listing
from bot.engine.letters import Letter, random_id
from bot.engine.throttle import Throttle
from bot.rules import registry
from bot.rules.features.people import characters
from bot.rules.features.waiting import notifying
from bot.rules.kernel.campaign import Campaign
from bot.rules.kernel.chance import Dice, Draw, Seal, fingerprint
from bot.rules.kernel.entities import KINDS
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.game import Cause, Game, Standing
from bot.rules.kernel.memory import Query
from bot.rules.kernel.notices import File, Notice
from bot.rules.kernel.safety import Block
from bot.rules.kernel.state import ONLY, Change, NotLoaded, NotLookedUp, State
from bot.store import statements
from bot.store.database import Database, Write
from bot.store.people import Person

log = logging.getLogger(__name__)
T = TypeVar("T")
CACHED_CAMPAIGNS = 200
_MOST_RUNS = 5000  # of one action, each with more of what it asked for
SEALS = TypeAdapter(list[Seal])


@dataclass(frozen=True)
class Past:
    state: State
    seals: list[Seal]
    entries: int = 0
    dice_position: int = 0
    writes: Sequence[Write] = ()


def new_seal(first_position: int) -> Seal:
    seed = secrets.token_hex(32)
    return Seal(first_position=first_position, fingerprint=fingerprint(seed), seed=seed)


@dataclass
class _Loaded:
    state: State
    seed: str
    entries: int = 0
    dice_position: int = 0


class Engine:
    def __init__(self, database: Database, clock: Callable[[], datetime], draw: Draw) -> None:
        self.database = database
        self.clock = clock
        self.directory = Directory()
        self.on_letters: Callable[[Iterable[str]], None] = lambda destinations: None
        self.on_told: Callable[[str, Cause, Sequence[Letter]], None] = lambda *told: None
        self.on_listing: Callable[[Listing | None, Listing], None] = lambda old, new: None
        self.on_entry: Callable[[str, int], None] = lambda campaign_id, number: None
        self.survey: audiences.Survey = audiences.no_survey
        self.people: Callable[[int], Person] = Person
        self.standing: Callable[[Listing, int], Standing] = lambda listing, user_id: Standing()
        self.look_up: Callable[[str, Query[Any]], Awaitable[Any]]  # by those who read the past
        self._draw = draw
        self._throttle = Throttle()
        self._bursts = Bursts()
        self._cache: LRUCache[str, _Loaded] = LRUCache(CACHED_CAMPAIGNS)
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def load(self) -> None:
        for row in await self.database.read(statements.CAMPAIGNS):
            listing = Listing.model_validate_json(row.listing)
            if listing.is_installed:
                registry.installed(listing.ruleset)  # its entities and calls are known from here on
            else:
                log.warning(
                    "A campaign waits for the game %s (%s)", listing.ruleset, listing.package
                )
                listing.next_due = None
            self.directory.put(listing)

    async def found(self, campaign: Campaign, cause: Cause, action: Callable[[Game], T]) -> T:
        """Create a campaign with its first action."""
        registry.installed(campaign.ruleset)
        state = State()
        state.fetched = {(kind, "") for kind in [*KINDS]}  # a second run would find no campaign
        state.live[Campaign.KIND][ONLY] = campaign.model_copy(update={"id": ONLY})
        return await self.adopt(random_id(), Past(state, [new_seal(0)]), cause, action)

    async def adopt(
        self, campaign_id: str, past: Past, cause: Cause, action: Callable[[Game], T]
    ) -> T:
        """Take in a campaign that is not stored yet. Its past commits with this action."""
        loaded = _Loaded(past.state, past.seals[-1].seed, past.entries, past.dice_position)
        row = {"id": campaign_id, "seals": SEALS.dump_json(past.seals).decode(), "listing": ""}
        writes = [(statements.ADD_CAMPAIGN, row), *past.writes]
        return await self._act(campaign_id, loaded, cause, action, writes)

    def entries(self, campaign_id: str) -> int:
        """The number of its newest, just after an action."""
        loaded = self._cache.get(campaign_id)
        return loaded.entries if loaded else 0

    def lock(self, key: str) -> asyncio.Lock:
        """A campaign's id is the key to its actions."""
        return self._locks.get(key) or self._locks.setdefault(key, asyncio.Lock())

    def alone(self, campaign_id: str) -> asyncio.Lock:
        """For whatever copies or rewrites a campaign's past, so that none meets it half erased."""
        return self.lock(f"past:{campaign_id}")

    @asynccontextmanager
    async def paused(self, campaign_id: str) -> AsyncIterator[None]:
        """No action runs meanwhile, so its rows can be read whole or rewritten."""
        async with self.lock(campaign_id):
            self._cache.pop(campaign_id, None)
            yield

    async def seals(self, campaign_id: str) -> list[Seal]:
        for row in await self.database.read(statements.SEALS, campaign_id=campaign_id):
            return SEALS.validate_json(row.seals)
        raise Refusal("That campaign no longer exists.")

    async def act(
        self,
        campaign_id: str,
        cause: Cause,
        action: Callable[[Game], T],
        also: Sequence[Write] = (),
    ) -> T:
        """Run an action, and commit what it did along with `also`. One that only looks is free."""
        async with self.lock(campaign_id):
            loaded = self._cache.get(campaign_id) or await self._load(campaign_id)
            self._cache[campaign_id] = loaded
            try:
                return await self._act(campaign_id, loaded, cause, action, also)
            except Refusal:
                raise
            except BaseException:
                self._cache.pop(campaign_id, None)  # memory may be ahead of the disk
                raise
            finally:
                loaded.state.drop_records()

    async def reseal(self, campaign_id: str, cause: Cause, action: Callable[[Game], T]) -> T:
        """Give the campaign a new seed, with the action that announces it."""
        async with self.paused(campaign_id):
            loaded = await self._load(campaign_id)
            seals = [*await self.seals(campaign_id), new_seal(loaded.dice_position)]
            loaded.seed = seals[-1].seed
            saved = {"campaign_id": campaign_id, "seals": SEALS.dump_json(seals).decode()}
            return await self._act(
                campaign_id, loaded, cause, action, [(statements.SAVE_SEALS, saved)]
            )

    async def read_file(self, campaign_id: str, file: File) -> bytes:
        if file.data is not None:
            return file.data
        found = await self.database.read(
            statements.FILE, campaign_id=campaign_id, digest=file.digest
        )
        return bytes(found[0].data) if found else b""

    async def _act(
        self,
        campaign_id: str,
        loaded: _Loaded,
        cause: Cause,
        action: Callable[[Game], T],
        also: Sequence[Write],
    ) -> T:
        ids: list[str] = []
        for _ in range(_MOST_RUNS):
            game = self._new_game(self.directory.get(campaign_id), loaded, cause, ids)
            try:
                result = game.play(action)
                await quotas.check(self.database, campaign_id, game)
                if game.can_flood and cause.user_id and not cause.late:
                    self._throttle.charge(cause.user_id, game.real_now)
                changes = await self._keep_house(campaign_id, loaded, game, bool(also))
                break
            except NotLoaded as wanted:
                game.roll_back()
                await self._fetch_records(campaign_id, loaded.state, wanted)
            except NotLookedUp as asked:
                game.roll_back()
                loaded.state.answers[asked.query] = await self.look_up(campaign_id, asked.query)
            except Refusal as refusal:
                game.roll_back()
                await Veil(self.database, campaign_id, game).over_refusal(refusal)
                if game.dice.thrown:  # they are spent, or a refusal would foretell the next roll
                    await self._commit(campaign_id, loaded, game, [], [], ())
                raise
        else:
            raise RuntimeError("an action keeps asking the store for more")
        reply = result if isinstance(result, Notice) else None
        veil = Veil(self.database, campaign_id, game) if loaded.state.live[Block.KIND] else None
        if veil:
            await veil.over_letters()
            result = await veil.over_reply(result)
        if changes or game.outgoing or game.dice.thrown or also:
            self._bursts.quieten(campaign_id, game)
            mail = letters.address(campaign_id, game, reply, self.people)
            watched = await spectators.copies(self.database, game, changes, mail, self.people)
            mail += await veil.over_copies(watched) if veil else watched
            await self._commit(campaign_id, loaded, game, changes, mail, also)
        return result

    async def _keep_house(
        self, campaign_id: str, loaded: _Loaded, game: Game, writes_more: bool
    ) -> list[Change]:
        """Note the rooms and notify whoever is needed. Returns all that has changed."""
        changes = game.changes()
        if not (
            changes or game.outgoing or game.dice.thrown or writes_more or notifying.is_due(game)
        ):
            return changes
        is_flagged = characters.watch(game, changes)
        if involves_rooms := audiences.involves_rooms(game):
            listing = self._listing(campaign_id, loaded.state, changes)
            await audiences.note_rooms(game, listing, self.survey)
        is_news = notifying.attend(game, changes) or involves_rooms or is_flagged
        return game.changes() if is_news else changes

    def _new_game(
        self, listing: Listing | None, loaded: _Loaded, cause: Cause, ids: list[str]
    ) -> Game:
        positions = count()

        def new_id() -> str:
            """A second run, after records were fetched, gets the same ids as the first."""
            position = next(positions)
            if position == len(ids):
                ids.append(random_id())
            return ids[position]

        campaign: Campaign = loaded.state.live[Campaign.KIND][ONLY]
        return Game(
            loaded.state,
            registry.RULESETS[campaign.ruleset],
            cause,
            number=loaded.entries + 1,
            real_now=self.clock(),
            dice=Dice(loaded.seed, loaded.dice_position, self._draw),
            new_id=new_id,
            standing=self.standing(listing, cause.user_id) if listing and cause.user_id else None,
        )

    async def _commit(
        self,
        campaign_id: str,
        loaded: _Loaded,
        game: Game,
        changes: list[Change],
        mail: list[Letter],
        also: Sequence[Write],
    ) -> None:
        # Parsing what will be stored proves that it loads again.
        loaded.state.load((change.kind, change.id, change.after) for change in changes)
        number = loaded.entries + 1
        files = [*game.kept_files, *(file for letter in mail for file in letter.notice.files)]
        writes = [
            *also,
            rows.entry_write(campaign_id, number, game, changes),
            *(rows.drop_write(campaign_id, kind, number) for kind in game.dropped),
            *(rows.entity_write(campaign_id, change) for change in changes),
            *(write for letter in mail for write in letters.writes(letter, number)),
            *rows.file_writes(campaign_id, files if changes or mail else ()),
        ]
        old = self.directory.get(campaign_id)
        new = self._listing(campaign_id, loaded.state, changes)
        if is_new := new is not old and new != old:
            listing = {"campaign_id": campaign_id, "listing": new.model_dump_json()}
            writes.append((statements.SAVE_LISTING, listing))
        await self.database.commit(writes)
        loaded.entries, loaded.dice_position = number, game.dice.position
        if is_new:
            self.directory.put(new)
            self.on_listing(old, new)
        self.on_entry(campaign_id, number)
        self.on_letters(dict.fromkeys(letter.destination for letter in mail))
        self.on_told(campaign_id, game.cause, mail)

    def _listing(self, campaign_id: str, state: State, changes: list[Change]) -> Listing:
        old = self.directory.get(campaign_id)
        if old is None or any(change.kind in LISTED_KINDS for change in changes):
            return Listing.of(campaign_id, state)
        return old

    async def _load(self, campaign_id: str) -> _Loaded:
        read = self.database.read
        seals = await self.seals(campaign_id)
        if listing := self.directory.get(campaign_id):
            registry.installed(listing.ruleset, listing.package)
        state = State(await read(statements.STATE, campaign_id=campaign_id))
        (last,) = await read(statements.LAST_ENTRY, campaign_id=campaign_id)
        return _Loaded(state, seals[-1].seed, last.number, last.next_position)

    async def _fetch_records(self, campaign_id: str, state: State, wanted: NotLoaded) -> None:
        if wanted.most:
            which = {"campaign_id": campaign_id, **vars(wanted)}
            state.load(await self.database.read(statements.LATEST_RECORDS, **which))
            state.fetched_latest.add((wanted.kind, wanted.prefix, wanted.most))
            return
        found = await self.database.read(
            statements.RECORDS,
            campaign_id=campaign_id,
            is_record=True,
            kind=wanted.kind,
            first=wanted.prefix,
            last=wanted.prefix + "\U0010ffff",
        )
        state.load(found)
        state.fetched.add((wanted.kind, wanted.prefix))
