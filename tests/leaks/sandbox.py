"""The real cogs, engine and rules without a network or a disk, at about a deed a millisecond.

Ids and dice follow from the deed and the moment, so a hidden roll does not shift a visible one.
"""

import asyncio
import logging
import re
import secrets
from collections import Counter, defaultdict, deque
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from functools import partial
from hashlib import shake_128
from types import SimpleNamespace
from unittest.mock import patch

import discord
from cachetools import LRUCache
from discord.ui import LayoutView, View

from bot.app import Spymaster
from bot.engine import sent
from bot.engine.engine import Engine
from bot.engine.letters import Letter
from bot.pictures import chart, maps, ties
from bot.post import messages, render, screens
from bot.rules.features.gm import lifecycle, without_gm
from bot.rules.kernel import timers
from bot.rules.kernel.campaign import SOLO_TABLE, Campaign
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.game import Cause
from bot.rules.kernel.notices import File
from bot.rules.registry import RULESETS
from bot.store.people import People
from cogs.kit import answering, play
from cogs.registry import cogs_for
from tests.leaks import stand_ins
from tests.leaks.deeds import (
    GM,
    GM_CHANNEL,
    GUILD,
    TABLE,
    Autocomplete,
    Command,
    Mishap,
    Outcome,
    Say,
    Shown,
    Wait,
)
from tests.leaks.memory import MemoryDatabase
from tests.leaks.server import Server
from tests.leaks.stand_ins import ROOM, Interaction
from tests.random_play import open_moves

_MOST_TIMERS_AT_ONCE = 2000
# What the bot keeps in memory between two presses. Twins must not share it.
_IN_THE_PROCESS = (
    *((answering, name) for name in ("_refused_forms", "waiting_forms")),
    *((play, f"_awaiting_{what}") for what in ("campaign", "agreement", "name")),
    (play, "waiting_forms"),
)


class Crash(AssertionError):
    pass


@dataclass(frozen=True)
class Saved:
    database: bytes
    now: datetime
    screen: dict
    deeds: int


class _Engine(Engine):
    def __init__(self, sandbox):
        super().__init__(sandbox.database, lambda: sandbox.now, sandbox.draw)
        self._sandbox = sandbox
        self.survey, self.look_up = sandbox.server.survey, sandbox.bot.look_up

    async def act(self, *arguments):
        if arguments[1].name == "Redrawn":
            return await super().act(*arguments)
        self._sandbox.next_action()
        try:
            return await super().act(*arguments)
        except Refusal as refusal:
            self._sandbox.outcome.refusal = str(refusal)
            raise


class _Bot(Spymaster):
    def get_guild(self, _id):
        return ROOM.guild


class _Crashes(logging.Handler):
    def emit(self, record):
        raise Crash(self.format(record))


async def _nothing(*_given):
    pass


def _no_view(_message, timeout):
    return View(timeout=timeout)


@contextmanager
def sandboxed():
    """Crashes that the bot would only log are raised, and a picture is a list of what it shows."""

    def described(*shown, **named):
        return File.of("picture.txt", re.sub(r"\\ufd[de].", "", repr((shown, named))).encode())

    def drawn_once(view, picture=b"", draw=maps.draw):
        if (key := (repr(view), picture)) not in drawn:
            drawn[key] = draw(view, picture)
        return drawn[key]

    drawn = LRUCache(500)
    crashes = _Crashes(logging.ERROR)
    logging.getLogger("cogs").addHandler(crashes)
    own = [(module, name, getattr(module, name)) for module, name in _IN_THE_PROCESS]
    try:
        with (
            patch.object(sent, "note_reply", _nothing),
            patch.object(View, "from_message", _no_view),
            patch.object(LayoutView, "from_message", _no_view),
            patch.object(ties, "draw", described),
            patch.object(chart, "chances", described),
            patch.object(maps, "draw", drawn_once),
            patch.object(answering, "_PATIENCE_SECONDS", None),  # a busy machine is no difference
            patch.multiple(secrets, token_bytes=secrets.token_bytes, randbelow=secrets.randbelow),
        ):
            yield
    finally:
        logging.getLogger("cogs").removeHandler(crashes)
        for each in own:
            setattr(*each)


class Sandbox:
    def __init__(self):
        self.database = MemoryDatabase()
        self.database.on_letter = lambda letter: self._letters.append(letter)
        self.server = Server(self)
        self.bot = _Bot(self.database, self.draw, cogs_for, RULESETS)
        self.now = datetime(2026, 3, 2, 9, tzinfo=UTC)
        self.screen = {}  # the messages that still have controls
        self.loaded_dice = deque()
        self.history = []  # all that was shown since the last restore
        self.outcome = Outcome()
        self._deeds, self._letters = 0, []
        self.reseed("")

    @classmethod
    async def open(cls):
        sandbox = cls()
        await sandbox.bot.add_cogs()
        sandbox.commands = {each.qualified_name: each for each in sandbox.bot.tree.walk_commands()}
        await sandbox.restore(sandbox.save())
        return sandbox

    def save(self):
        return Saved(self.database.save(), self.now, dict(self.screen), self._deeds)

    async def restore(self, saved):
        self.database.restore(saved.database)
        self.now, self.screen, self._deeds = saved.now, dict(saved.screen), saved.deeds
        self.history, self._remembered = [], defaultdict(dict)
        self.loaded_dice.clear()
        self.server = Server(self)
        bot = self.bot
        bot.engine, bot.people = _Engine(self), People(self.database)
        bot.open_screens.clear()
        bot.directory = bot.engine.directory
        await bot.engine.load()

    def reseed(self, seed, deeds=None):
        self._seed, self._deeds = seed, deeds or self._deeds

    @property
    def listing(self):
        return next(iter(self.bot.directory))

    async def found(self, ruleset, name):
        campaign = Campaign(name=name, ruleset=ruleset, guild_id=GUILD, table_id=TABLE, gms=[GM])
        self.begin()
        await self.bot.engine.found(
            campaign, Cause("Founded", user_id=GM), lambda game: lifecycle.begin(game, GM_CHANNEL)
        )
        await self._deliver()

    async def found_without_gm(self, ruleset, founder, solo_start=None):
        """For a table, or with one of `solo_starts` for its founder alone."""
        table = {"guild_id": GUILD, "table_id": TABLE}
        begin = without_gm.begin
        if solo_start:
            table = {"guild_id": 0, "table_id": SOLO_TABLE, "solo": True}
            begin = partial(without_gm.begin_solo, choice=solo_start)
        campaign = Campaign(name="Cold Harbour", ruleset=ruleset, gms=[], run_by_bot=True, **table)
        cause = Cause("Founded", user_id=founder, guest=True, channel_id=campaign.table_id)
        self.begin()
        if reply := await self.bot.engine.found(campaign, cause, begin):
            shown = screens.page(reply, 0, None) if reply.screen else reply
            letter = Letter(self.listing.id, "", shown, self.now)
            message = messages.of([letter], self.listing, self.bot.links)
            self.show(stand_ins.shown(founder, ephemeral=True, **message.shown))
        await self._wait(self.now)
        await self._deliver()

    async def rule(self, action):
        """Run any rule as the GM, or as the bot where it has none."""
        user = None if self.listing.run_by_bot else GM
        return await self.act(Cause("Ruled", user_id=user), action)

    async def act(self, cause, action):
        self.begin()
        result = await self.bot.engine.act(self.listing.id, cause, action)
        await self._deliver()
        return result

    async def perform(self, deed):
        self.begin()
        commits = self.database.commits
        if isinstance(deed, Wait):
            await self._wait(self.now + deed.span)
        elif isinstance(deed, Mishap):
            await self.server.suffer(deed.what)
        elif isinstance(deed, Say):
            await self._say(deed)
        else:
            await self._interact(deed)
        if any(each.run_by_bot for each in self.bot.directory):
            await self._wait(self.now)  # the bot's own deeds are timers that are due at once
        await self._deliver()
        self.outcome.changed = self.database.commits > commits
        return self.outcome

    async def open_moves(self, user):
        self.begin()
        return await open_moves(self.bot, user)

    def controls(self, user):
        """Oldest first, each with its message."""
        is_gm = user == GM and not self.listing.run_by_bot
        places = (user, *self.server.open_to(user), *([GM_CHANNEL] if is_gm else []))
        return [(m, c) for m in self.screen.values() if m.to in places for c in m.controls]

    def next_action(self):
        self._actions[self.now] += 1
        self._action = f"{self._seed}:{self._deeds}:{self.now}:{self._actions[self.now]}"
        self._drawn, self._faces = Counter(), {}

    def draw(self, _seed, position, sides):
        if position not in self._faces:  # an action may run twice
            loaded = self.loaded_dice and self.loaded_dice.popleft()
            self._faces[position] = loaded or self._below(sides) + 1
        return self._faces[position]

    def _bytes(self, length, stream=None):
        self._drawn[stream] += 1
        return shake_128(f"{self._action}:{stream}:{self._drawn[stream]}".encode()).digest(length)

    def _below(self, limit):
        return int.from_bytes(self._bytes(8, limit)) % limit

    def begin(self):
        self._deeds += 1
        self.outcome, self._actions = Outcome(), Counter()
        secrets.token_bytes, secrets.randbelow = self._bytes, self._below
        for module, name in _IN_THE_PROCESS:
            setattr(module, name, self._remembered[name])
        self.next_action()

    async def _interact(self, deed):
        command = self.commands[deed.name] if isinstance(deed, Command | Autocomplete) else None
        interaction = Interaction(
            self.bot, deed, self._deeds, command, self.show, self.server.room_of(deed)
        )
        if command is None:
            await self.bot.get_cog("Controls").on_interaction(interaction)
        elif isinstance(deed, Command):
            given = {
                option.name: deed.options.get(option.display_name, option.default)
                for option in command.parameters
            }
            await command.callback(command.binding, interaction, **given)
        else:
            (option,) = (p for p in command._params.values() if p.display_name == deed.option)
            choices = await option.autocomplete(interaction, deed.typed)
            await interaction.defer()
            self.show(Shown(deed.user, choices=tuple((c.name, c.value) for c in choices)))
        assert interaction.is_done(), f"{deed} was not answered"

    async def _wait(self, until):
        def run_timer(game):
            """Its dice follow from its id, whatever hidden timers fell due with it."""
            if timer := timers.take_due(game):
                self._action = f"{self._seed}:{self.now}:{timer.id}"
                timer.call.run(game)

        at_once = Counter()
        while (due := self.listing.next_due) and due <= until:
            self.now = max(self.now, due)
            at_once[self.now] += 1
            assert at_once[self.now] < _MOST_TIMERS_AT_ONCE, "the timers never come to rest"
            await self.bot.engine.act(self.listing.id, Cause("Clock"), run_timer)
        self.now = until

    async def _say(self, deed):
        self.now += timedelta(seconds=1)
        message = SimpleNamespace(
            id=discord.utils.time_snowflake(self.now),
            guild=ROOM.guild,
            channel=ROOM,
            author=stand_ins.member(deed.user),
            created_at=self.now,
            content=deed.text,
            webhook_id=None,
            is_system=bool,
        )
        ears = self.bot.get_cog("RoomListener")
        with patch.object(self.bot, "wakeups", self.server):  # no proxy bot is waited for
            await ears.on_message(message)
            await asyncio.gather(*ears.pending)

    async def _deliver(self):
        if self.server.is_eventful:
            await self.server.deliver()
        letters, self._letters = self._letters, []
        for letter in (each for each in letters if not each.rewrites):
            kind, _, number = letter.destination.partition(":")
            if kind == "channel" and self.server.is_eventful:
                continue
            notice, listing = letter.notice, self.bot.directory.get(letter.campaign_id)
            posted = messages.of([letter], listing, self.bot.links)
            message = stand_ins.shown(
                GM_CHANNEL if kind == "gm" else int(number),
                files=await render.uploads(self.bot.engine, letter.campaign_id, notice),
                card=notice.card,
                at=letter.at,
                silent=not letter.sounds,
                **posted.shown,
            )
            self.show(message)
        if self.server.is_eventful:
            await self.server.note_delivered()

    def show(self, message, place=None):
        self.outcome.shown.append(message)
        self.history.append(message)
        place = place or (message.to, message.card or (self._deeds, len(self.history)))
        if message.id:  # an answer that is drawn again is in front of them again
            self.screen.pop(place, None)
        if message.rows:
            self.screen[place] = message
        else:
            self.screen.pop(place, None)
