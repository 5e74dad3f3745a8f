"""A simulated server with the real bot in it. The demo and the play tests both stand on it."""

from collections import deque
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

import discord
import simcord
from simcord import ChannelHandle, GuildHandle

from bot.app import Spymaster
from bot.client import create_bot
from bot.demo.person import Person
from bot.post.courier import LINGER
from bot.rules.kernel.chance import fair_draw

_SETTLE_SECONDS = 60


class LoadedDice:
    """Gives the faces that a script asks for, and fair ones when it has asked for none."""

    def __init__(self) -> None:
        self.waiting: deque[int] = deque()
        self._given: dict[tuple[str, int, int], int] = {}  # an action may run twice

    def __call__(self, seed: str, position: int, sides: int) -> int:
        key = (seed, position, sides)
        if key not in self._given and self.waiting:
            self._given[key] = self.waiting.popleft()
            if self._given[key] > sides:
                raise ValueError(f"a d{sides} cannot roll {self._given[key]}")
        return self._given.get(key) or fair_draw(*key)


class Stage:
    LAST_COPIES = LINGER.total_seconds()  # until a burst's last are in the GM channel

    def __init__(self, env: simcord.Env, database: Path, dice: LoadedDice) -> None:
        self.env = env
        self.database = database
        self.dice = dice
        self.games = ""  # as SPYMASTER_GAMES
        self.people: dict[str, Person] = {}
        self.guild = env.create_guild("Safe House")
        self.table = self.guild.create_text_channel("table")

    @classmethod
    @asynccontextmanager
    async def open(cls, database: Path, games: str = "") -> AsyncIterator["Stage"]:
        dice = LoadedDice()
        env = simcord.Env(
            create_bot(database, draw=dice, games=games), settle_timeout=_SETTLE_SECONDS
        )
        env.backend.bot_user.name = "Spymaster"
        await env.start()
        stage = cls(env, database, dice)
        stage.games = games
        try:
            yield stage
        finally:
            await stage._stop_bot()
            await env.shutdown()
        env.raise_errors()

    @property
    def bot(self) -> Spymaster:
        assert isinstance(self.env.bot, Spymaster)
        return self.env.bot

    @property
    def gm(self) -> Person:
        return self.people["gm"]

    @property
    def gm_channel(self) -> ChannelHandle:
        """The newest one."""
        return [c for name, c in self.guild.channels.items() if name.startswith("gm-")][-1]

    def person(self, name: str, guild: GuildHandle | None = None, **permissions: bool) -> Person:
        guild = guild or self.guild
        granted = discord.Permissions(**permissions)
        roles = [guild.create_role(f"{name}'s role", permissions=granted)] if permissions else []
        member = guild.add_member(self.env.create_user(name), roles=roles)
        self.people[name] = Person(member, next(iter(guild.channels.values())))
        return self.people[name]

    async def campaign(
        self, ruleset: str, *codenames: str, name: str = "Cold Harbour"
    ) -> list[Person]:
        """A GM creates a campaign at the table, and a new person joins under each codename."""
        await self.person("gm", manage_guild=True).do("campaign create", name=name, ruleset=ruleset)
        return [await self.join(codename) for codename in codenames]

    async def join(self, codename: str, name: str = "") -> Person:
        person = self.person(name or f"player{len(self.people)}")
        await person.do("campaign join", codename=codename)
        await person.press("I agree")
        return person

    def load_dice(self, *faces: int) -> None:
        self.dice.waiting.extend(faces)

    async def wait(self, *, seconds: float = 0, minutes: float = 0, hours: float = 0) -> None:
        await self.env.advance_time(seconds + 60 * minutes + 3600 * hours)

    async def mirror(self) -> str:
        """All that the GM channel holds, once the last copies of a burst have been posted."""
        await self.wait(seconds=self.LAST_COPIES)
        return self.gm.reads(self.gm_channel)

    async def restart(self) -> None:
        async with self.downtime():
            pass

    @asynccontextmanager
    async def downtime(self) -> AsyncIterator[None]:
        """The bot hears nothing and keeps no time. A new process then takes over."""
        await self._stop_bot()
        deafened = self.env.backend.subscribers[:]
        self.env.backend.subscribers.clear()
        yield
        self.env.backend.subscribers.extend(deafened)
        await self.env.restart_bot(create_bot(self.database, draw=self.dice, games=self.games))

    async def _stop_bot(self) -> None:
        await self.bot.stop_work()
        await self.bot.database.close()
