"""The time from an interaction to its answer, through discord.py on a simulated Discord."""

import sqlite3
from collections.abc import Awaitable, Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from statistics import median
from time import perf_counter, process_time
from typing import Any, NamedTuple
from unittest.mock import patch

import discord
import simcord
from discord.ext import commands

from benchmarks.world import TEXT
from bot.demo.person import Person
from bot.demo.stage import Stage

ROUNDS = 4  # the two bots take turns, so that both meet the same machine
SAMPLES = 30


class Lap(NamedTuple):
    seconds: float
    cpu: float  # of all threads, without the wait for the disk

    @classmethod
    def now(cls) -> "Lap":
        return cls(perf_counter(), process_time())


@contextmanager
def _stopwatch(env: simcord.Env) -> Iterator[list[Lap]]:
    """Collects the seconds from each interaction's event until its answer has been sent."""
    laps: list[Lap] = []
    started = Lap.now()

    def on_event(event: str, _payload: Any) -> None:
        nonlocal started
        if event == "INTERACTION_CREATE":
            started = Lap.now()

    def timed(answer: Callable[..., Awaitable[Any]]) -> Callable[..., Awaitable[Any]]:
        async def answer_and_stop(*args: Any, **kwargs: Any) -> Any:
            sent = await answer(*args, **kwargs)
            laps.append(Lap(perf_counter() - started.seconds, process_time() - started.cpu))
            return sent

        return answer_and_stop

    env.backend.subscribers.insert(0, on_event)
    response = discord.InteractionResponse
    with (
        patch.object(response, "send_message", timed(response.send_message)),
        patch.object(response, "edit_message", timed(response.edit_message)),  # a card's answer
    ):
        yield laps
    env.backend.subscribers.remove(on_event)


async def _timed(env: simcord.Env, deed: Awaitable[object]) -> Lap:
    with _stopwatch(env) as laps:
        await deed
    return laps[0]


async def _bare(path: Path) -> list[Lap]:
    bot = commands.Bot((), intents=discord.Intents(guilds=True, message_content=True))
    with closing(sqlite3.connect(path)) as store:
        store.executescript(
            "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; CREATE TABLE mail(text)"
        )

        @bot.tree.command()
        async def mail(interaction: discord.Interaction, to: str, text: str) -> None:
            store.execute("INSERT INTO mail VALUES (?)", (to + text,))
            store.commit()
            await interaction.response.send_message("Sent.", ephemeral=True)

        async with simcord.run(bot, strict_sync=False) as env:
            guild = env.create_guild()
            table, ann = (
                guild.create_text_channel("table"),
                guild.add_member(env.create_user("ann")),
            )
            return [
                await _timed(env, ann.slash(table, "mail", to="Owl", text=TEXT))
                for _ in range(SAMPLES)
            ]


async def _approved(stage: Stage, players: list[Person]) -> None:
    for player in players:
        pairs = dict.fromkeys(("combat", "mind", "hack", "theft"), 0)
        await player.do("spy create", government="british", profession="assassin", **pairs)
        await player.press("Submit")
        await stage.gm.press("Approve")


async def _real(path: Path) -> tuple[list[Lap], list[Lap]]:
    async with Stage.open(path) as stage:
        heron, owl = players = await stage.campaign("crosses", "Heron", "Owl")
        await _approved(stage, players)
        mails, clicks = [], []
        for _ in range(SAMPLES):
            mails.append(await _timed(stage.env, heron.do("mail", to="Owl", text=TEXT)))
            await heron.do("spy attack", kind="confuse", target="Owl", number=9)
            clicks.append(await _timed(stage.env, owl.press("9", owl.dms.last_message)))
            await stage.wait(hours=25)
        return mails, clicks


async def measure(folder: Path) -> list[Lap]:
    """The medians of the bare command, `/mail` and a wager's click."""
    bare, mails, clicks = [], [], []
    for number in range(ROUNDS):
        bare += await _bare(folder / f"bare-{number}.db")
        more_mails, more_clicks = await _real(folder / f"real-{number}.db")
        mails += more_mails
        clicks += more_clicks
    return [Lap(*map(median, zip(*laps, strict=True))) for laps in (bare, mails, clicks)]
