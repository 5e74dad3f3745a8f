"""Forgetting a person from start to end, in a way that neither a crash nor a restore takes back."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial

from bot.engine.engine import Engine
from bot.engine.letters import random_id
from bot.history import jobs
from bot.history.erasing import removal
from bot.history.jobs import Job, Progress
from bot.rules.features.gm import forgotten
from bot.rules.kernel import accounts
from bot.rules.kernel.campaign import Agent, Visitor
from bot.rules.kernel.game import Cause
from bot.store import statements
from bot.store.backup import Erasing
from bot.store.database import Database
from bot.store.people import People

FORGETTING = "/campaign forget"
_CAUSE = Cause("Forgot a person", topic="final")


@dataclass(frozen=True)
class Chosen:
    """The codenames that someone typed for themselves."""

    of_agents: dict[str, str]  # by the agent's id
    asked_for: set[str]  # in a request to join


async def begin(engine: Engine, campaign_id: str, user_id: int, *, keeps_names: bool) -> Job:
    """From here on it will be done."""
    key = random_id() + random_id()
    erasing = Erasing(random_id(), campaign_id, accounts.sealed(user_id, key), keeps_names)
    await jobs.in_thread(partial(engine.database.backups.note, erasing))
    return await _take_up(engine, erasing, user_id)


async def carry_out(
    engine: Engine, people: People, job: Job, progress: Progress | None = None
) -> None:
    """It can be run again from the start."""
    user_id, chosen = job.user_id, Chosen({}, set())
    if not job.keeps_names:
        chosen = await codenames_of(engine.database, job.campaign_id, user_id)
    prepare = partial(forgotten.prepare, user_id=user_id, **vars(chosen))
    codenames = await engine.act(job.campaign_id, _CAUSE, prepare)
    await removal.forget(engine, job.campaign_id, user_id, codenames, progress)
    await drop_strangers(engine, people, [user_id])
    report = partial(forgotten.report, agent_ids=job.agents.split())
    await engine.act(job.campaign_id, _CAUSE, report, [job.ending])


async def repeat_after_restore(engine: Engine, people: People) -> None:
    """A backup from before an erasing has brought someone back, or a deleted campaign."""
    taken_up = {key for (key,) in await engine.database.read(statements.ERASINGS)}
    for erasing in engine.database.backups.erasings():
        listing = engine.directory.get(erasing.campaign_id)
        if listing is None or erasing.id in taken_up:
            continue
        if not erasing.person:
            await removal.delete_campaign(engine, listing.id)
            await drop_strangers(engine, people, listing.everyone)
        elif listing.is_installed:
            known = (each for each in listing.everyone if accounts.is_of(erasing.person, each))
            if user_id := next(known, 0):
                await carry_out(engine, people, await _take_up(engine, erasing, user_id))
            else:  # they had not joined yet, and may do so again
                await engine.database.commit([(statements.ADD_ERASING, {"id": erasing.id})])


async def drop_strangers(engine: Engine, people: People, user_ids: Iterable[int]) -> None:
    """Those of them who are left in no campaign lose their preferences too."""
    for user_id in {*user_ids} - {
        each for listing in engine.directory for each in listing.everyone
    }:
        await people.erase(user_id)


async def codenames_of(database: Database, campaign_id: str, user_id: int) -> Chosen:
    """From the journal, since an agent may have changed hands or names."""
    chosen = Chosen({}, set())
    theirs = {"campaign_id": campaign_id, "text": str(user_id)}
    for row in await database.read(statements.CHANGES_MENTIONING, **theirs):
        for kind, key, before, after in json.loads(row.changes):
            values = json.loads(after) if after and kind in (Agent.KIND, Visitor.KIND) else {}
            if values.get("user_id") == user_id and values["codename"]:
                if kind == Visitor.KIND:
                    chosen.asked_for.add(values["codename"])
                elif before is None:
                    chosen.of_agents[key] = values["codename"]
    return chosen


async def _take_up(engine: Engine, erasing: Erasing, user_id: int) -> Job:
    theirs = await engine.act(
        erasing.campaign_id,
        _CAUSE,
        lambda game: [each.id for each in game.all(Agent, lambda a: a.user_id == user_id)],
    )
    job = Job(FORGETTING, erasing.campaign_id, user_id, " ".join(theirs), erasing.keeps_names)
    await engine.database.commit([job.beginning, (statements.ADD_ERASING, {"id": erasing.id})])
    return job
