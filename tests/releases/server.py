"""A simulated server as JSON, so that the buttons which an old release posted can be pressed."""

import json
from contextlib import asynccontextmanager
from pathlib import Path
from zipfile import ZipFile

import simcord
from pydantic import TypeAdapter
from simcord import GuildHandle, MemberActor, UserHandle
from simcord.backend.models import Channel, Guild, Message, User

from bot.client import create_bot
from bot.demo.person import Person
from bot.demo.stage import LoadedDice, Stage

HERE = Path(__file__).parent
_PARTS = {
    "users": TypeAdapter(dict[int, User]),
    "guilds": TypeAdapter(dict[int, Guild]),
    "channels": TypeAdapter(dict[int, Channel]),
    "messages": TypeAdapter(dict[int, dict[int, Message]]),
    "dm_channels": TypeAdapter(dict[int, int]),
}


def as_json(stage):
    backend = stage.env.backend
    parts = {
        name: shape.dump_python(getattr(backend, name), mode="json")
        for name, shape in _PARTS.items()
    }
    people = {name: person.id for name, person in stage.people.items()}
    return json.dumps({**parts, "people": people, "seconds": backend.clock.elapsed})


def stored(release, game, name):
    with ZipFile(HERE / release / f"{game}.zip") as kept:
        return kept.read(name)


class _Reopened(Stage):
    def __init__(self, env, database, dice, people):
        self.env, self.database, self.dice = env, database, dice
        self.guild = GuildHandle(env, next(iter(env.backend.guilds.values())))
        self.table = self.guild.channels["table"]
        users = {name: UserHandle(env, env.backend.users[key]) for name, key in people.items()}
        self.people = {
            name: Person(MemberActor(env, self.guild, user), self.table)
            for name, user in users.items()
        }


@asynccontextmanager
async def upgraded(release, game, folder):
    """Today's bot, started on that release's database and in the server as it was left."""
    database, dice = folder / "spymaster.db", LoadedDice()
    database.write_bytes(stored(release, game, "spymaster.db"))
    server = json.loads(stored(release, game, "server.json"))
    env = simcord.Env(create_bot(database, draw=dice), settle_timeout=60)
    env.backend.clock.advance(server["seconds"] + 1)
    await env.start()
    await env.bot.stop_work()
    await env.bot.database.close()
    database.write_bytes(stored(release, game, "spymaster.db"))
    for name, shape in _PARTS.items():
        getattr(env.backend, name).update(shape.validate_python(server[name]))
    stage = _Reopened(env, database, dice, server["people"])
    await env.restart_bot(create_bot(database, draw=dice))
    try:
        yield stage
    finally:
        await stage.bot.stop_work()
        await stage.bot.database.close()
        await env.shutdown()
    env.raise_errors()
