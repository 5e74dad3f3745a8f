"""Seeded long campaigns, played through the real engine and rules."""

import sqlite3
from collections.abc import Callable, Sequence
from contextlib import closing
from datetime import UTC, datetime, timedelta
from functools import partial
from io import BytesIO
from itertools import accumulate, count
from pathlib import Path
from random import Random
from typing import Any

from PIL import Image

from benchmarks.world import bare_engine
from bot.history import index
from bot.rules.clandestine.attacks import transcripts
from bot.rules.clandestine.models import Transcript
from bot.rules.crosses.items import purse, trades
from bot.rules.crosses.sheet import SpySheet
from bot.rules.crosses.wagers import attacks
from bot.rules.dice import table
from bot.rules.features.gm import lifecycle
from bot.rules.features.handouts import announcements
from bot.rules.features.mail import speech, writing
from bot.rules.features.people import roster
from bot.rules.kernel import prompts, timers
from bot.rules.kernel.campaign import Campaign
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.game import Cause, Game
from bot.rules.kernel.notices import File
from bot.rules.kernel.prompts import Prompt
from bot.store.database import Database, Write

YEAR = 11_000  # journal entries
GM = 10**17
NAMES = ("Heron", "Owl", "Kestrel", "Wren", "Tern", "Rook")
PLAYERS = {GM + number: name for number, name in enumerate(NAMES, 1)}
OLDEST = "The zeppelin is moored at Quay 9"  # the first mail, and like no other
_LINES_IN_A_TRANSCRIPT = 50


class _Hurried(Database):
    """Only for building: it commits when it must be read, and not at every action."""

    unwritten: Sequence[Write] = ()

    async def commit(self, writes: Sequence[Write]) -> None:
        self.unwritten = [*self.unwritten, *writes]
        if len(self.unwritten) > 300 or any(each.is_delete for each, _ in writes):
            await self.flush()

    async def read(self, statement: Any, **parameters: Any) -> Sequence[Any]:
        await self.flush()
        return await super().read(statement, **parameters)

    async def flush(self) -> None:
        writes, self.unwritten = self.unwritten, ()
        await super().commit(writes)


class _Players:
    def __init__(self, path: Path) -> None:
        self.random, self.now = Random(0), datetime(2016, 1, 4, tzinfo=UTC)
        self.database = _Hurried(path)
        self.engine = bare_engine(self.database, lambda: self.now)
        self.engine.on_entry = lambda _campaign_id, number: setattr(self, "entries", number)
        self.entries, self._sources = 0, count(GM)
        syllables = [a + b for a in "bdfgklmnprstv" for b in ("a", "e", "i", "o", "an", "er", "ul")]
        self._words = ["".join(self.random.sample(syllables, 1 + n % 3)) for n in range(5000)]
        self._weights = list(accumulate(1 / rank for rank in range(1, 5001)))  # as in real text

    def prose(self, most: int) -> str:
        length = self.random.randint(3, most)
        return " ".join(self.random.choices(self._words, cum_weights=self._weights, k=length))

    async def begin(self, ruleset: str) -> None:
        await self.database.open()
        campaign = Campaign(name="Long", ruleset=ruleset, guild_id=1, table_id=2, gms=[GM])
        await self.engine.found(
            campaign, Cause("create", user_id=GM), lambda g: lifecycle.begin(g, 3)
        )
        (self.listing,) = self.engine.directory
        for user_id, name in PLAYERS.items():
            await self.do(user_id, "Pressed I agree", "", roster.join.of(name).run)

    async def do(self, user: int | None, name: str, text: str, rule: Callable[[Game], Any]) -> None:
        cause = Cause(
            name,
            text and f"text: {text}",
            user,
            next(self._sources),
            guest=True,
            signs=True,
        )
        try:
            await self.engine.act(self.listing.id, cause, rule)
        except Refusal as refusal:
            if name != "/spy attack":  # which may be too soon after the last
                raise AssertionError(f"{name}: {refusal}") from refusal

    async def finish(self) -> None:
        await self.database.flush()
        await self.database.close()
        with closing(sqlite3.connect(self.database.path)) as store, store:
            store.execute("UPDATE letter SET state = 'sent', channel_id = 3, message_id = id")
        database = Database(self.database.path)
        engine = bare_engine(database, lambda: self.now)
        await engine.load()
        await index.catch_up(engine, self.listing.id)
        await database.close()


async def crosses(path: Path, entries: int) -> None:
    """Mail, wagers, money, rolls, speech and news, with a 3 MB photo every year."""
    play = _Players(path)
    await play.begin("crosses")
    await play.do(GM, "/gm set", "", _approve_all)
    await play.do(GM + 1, "/mail", OLDEST, lambda game: writing.write(game, "Owl", OLDEST))
    photos = 0
    while play.entries < entries:
        play.now += timedelta(days=365) / YEAR * 1.2
        while (due := play.engine.directory[play.listing.id].next_due) and due <= play.now:
            await play.do(None, "Clock", "", lambda g: (t := timers.take_due(g)) and t.call.run(g))
        await _move(play)
        if play.entries > (photos + 0.5) * YEAR:
            photos += 1
            await play.do(GM + 1, "/mail", "Look", partial(_send_photo, _photo(photos)))
    await play.finish()


async def role_play(path: Path, lines: int) -> None:
    play = _Players(path)
    await play.begin("clandestine")

    def scene(number: int, said: list[str], game: Game) -> None:
        pair = [agent.id for agent in game.roster()[number % 5 :][:2]]
        for text in said:
            transcripts.write(game, f"t{number}", game.sign(text), pair[0], game.real_now)
        about: dict[str, Any] = {"title": "AA", "number": f"C{number}", "outcome": "Fled"}
        kept = Transcript(id=f"t{number}", at=game.real_now, heading=[], readers=pair, **about)
        transcripts.publish(game, kept)

    for number in range(lines // _LINES_IN_A_TRANSCRIPT):
        play.now += timedelta(hours=1)
        said = [play.prose(30) for _ in range(_LINES_IN_A_TRANSCRIPT)]
        await play.do(GM + 1, "/aa attempt", "", partial(scene, number, said))
    await play.finish()


async def _move(play: _Players) -> None:
    (user, _), (other, name) = play.random.sample(list(PLAYERS.items()), 2)
    text, chance = play.prose(60), play.random.random()
    if chance < 0.55:
        await play.do(user, "/mail", text, lambda game: writing.write(game, name, text))
    elif chance < 0.65:
        await play.do(
            user, "/spy attack", "", lambda g: attacks.attack(g, "confuse", name, 1, None)
        )
        await play.do(other, "Pressed 1", "", _answer)
    elif chance < 0.75:
        await play.do(user, "/roll", "2d6", lambda g: table.roll(g, "2d6", None, True, None))
    elif chance < 0.83:
        await play.do(user, "/spy give", "$10", lambda game: trades.give(game, name, "$10"))
    elif chance < 0.9:
        reason = text[:60].strip()
        await play.do(GM, "/handler pay", reason, lambda game: purse.pay(game, name, 50, reason))
    elif chance < 0.97:
        await play.do(user, "/say", text, lambda game: speech.say(game, text))
    else:
        await play.do(GM, "/gm announce", text, lambda game: announcements.announce(game, text))


def _approve_all(game: Game) -> None:
    for agent in game.roster():
        sheet = game.one(SpySheet, agent.id)
        sheet.government, sheet.profession, sheet.approved = "british", "assassin", True
        sheet.cash = 100_000


def _answer(game: Game) -> None:
    for prompt in game.all(Prompt, lambda prompt: game.me.id in prompt.who)[-1:]:
        labels = [choice.label for choice in prompt.choices]
        prompts.press(game, prompt.id, labels.index("1") if "1" in labels else 0)


def _send_photo(photo: File, game: Game) -> None:
    writing.send(
        game, [agent.id for agent in game.roster() if agent is not game.me], "Look", [photo]
    )


def _photo(seed: int) -> File:
    noise, data = Random(seed).randbytes(2000 * 1500 * 3), BytesIO()
    Image.frombytes("RGB", (2000, 1500), noise).save(data, "JPEG", quality=92)
    return File.of("photo.jpg", data.getvalue())
