"""Who is on the practice server: whom they play, what waits for them, and their rooms."""

from dataclasses import dataclass, field
from functools import partial

from simcord import ChannelHandle
from simcord.backend.access import channel_accessible

from bot.demo.person import Person
from bot.demo.stage import Stage
from bot.rules.features.waiting import pending
from bot.rules.kernel.campaign import Agent
from bot.rules.kernel.game import Cause, Game


@dataclass
class Row:
    person: Person
    rooms: list[ChannelHandle]
    roles: list[str] = field(default_factory=list)
    waiting: int = 0


async def rows(stage: Stage) -> list[Row]:
    found = {each.id: Row(each, _open_to(stage, each)) for each in stage.people.values()}
    with stage.env.time_context():  # or the bot would read the real clock
        for listing in stage.bot.directory:
            await stage.bot.engine.act(listing.id, Cause("Look"), partial(_fill_in, found))
    return list(found.values())


def _fill_in(found: dict[int, Row], game: Game) -> None:
    open_waits = pending.waits(game)
    for row in (found[user_id] for user_id in game.campaign.gms):
        row.roles.append(f"GM of {game.campaign.name}")
        row.waiting += sum(item.needs_gm for item in pending.items(game, open_waits))
    for agent in game.peek(Agent):
        if agent.user_id and agent.status != "left":
            row = found[agent.user_id]
            row.roles.append(agent.codename if agent.in_play else f"{agent.codename} (dead)")
            row.waiting += sum(agent.id in wait.who for wait in open_waits)


def _open_to(stage: Stage, person: Person) -> list[ChannelHandle]:
    backend = stage.env.backend
    return [e for e in person.rooms() if channel_accessible(backend, e.id, person.id, history=True)]
