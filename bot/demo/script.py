"""`spymaster demo --print`: plays a scene through the real bot and prints what each person saw."""

import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import UTC, datetime
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory
from textwrap import indent
from types import ModuleType

from simcord import ChannelHandle

from bot.demo.person import Person, text_of
from bot.demo.stage import Stage
from bot.rules.registry import RULESETS


def scene(ruleset: str) -> ModuleType:
    return import_module(RULESETS[ruleset].scene or f"bot.demo.scenes.{ruleset}")


@asynccontextmanager
async def under_way(ruleset: str | None) -> AsyncIterator[Stage]:
    """A game's scene, or an empty server."""
    with TemporaryDirectory(prefix="spymaster-demo-") as folder:
        async with Stage.open(Path(folder) / "demo.db") as stage:
            if ruleset:
                await scene(ruleset).opening(stage)
                await stage.wait(seconds=Stage.LAST_COPIES)
            yield stage


async def transcript(ruleset: str) -> str:
    async with under_way(ruleset) as stage:
        await scene(ruleset).ending(stage)
        await stage.wait(seconds=Stage.LAST_COPIES)
        parts = [f"######## {RULESETS[ruleset].title} ########"]
        for person in stage.people.values():
            parts += filter(None, (_room(person, room) for room in person.rooms()))
        return _readable("\n\n".join(parts), stage)


def _room(person: Person, room: ChannelHandle) -> str:
    texts = []
    for message in person.messages(room):
        author = "" if message.author.bot else f"{message.author.name}: "
        privately = f"(only {person.name} sees this)\n" if message.flags.ephemeral else ""
        texts.append(indent(privately + author + text_of(message), "    "))
    place = f"#{room.name}" if room.guild else "DMs"
    return "\n\n".join([f"==== {person.name} in {place} ====", *texts]) if texts else ""


def _readable(text: str, stage: Stage) -> str:
    """Spell out what Discord's client would."""
    for person in stage.people.values():
        text = text.replace(f"<@{person.id}>", f"@{person.name}")
    for name, channel in stage.guild.channels.items():
        text = text.replace(channel.mention, f"#{name}")
    text = re.sub(r" \(<t:\d+:R>\)", "", text)
    return re.sub(
        r"<t:(\d+):\w>", lambda m: f"{datetime.fromtimestamp(int(m[1]), UTC):%d %b %H:%M} UTC", text
    )
