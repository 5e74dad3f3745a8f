"""What an action writes to the journal, the entities and the files."""

from collections.abc import Iterable
from typing import Any

from pydantic_core import to_json

from bot.rules.kernel.campaign import Agent
from bot.rules.kernel.entities import KINDS
from bot.rules.kernel.game import Game
from bot.rules.kernel.memory import Memo
from bot.rules.kernel.notices import File
from bot.rules.kernel.safety import OFF_THE_RECORD
from bot.rules.kernel.state import ADDITIONS_PER_ACTION, Change
from bot.store import statements
from bot.store.database import Write


def as_json(value: Any) -> str:
    return to_json(value).decode()


def entry_write(campaign_id: str, number: int, game: Game, changes: list[Change]) -> Write:
    cause = game.cause
    told = (out.agent for out in game.outgoing if not out.fleeting)
    involved = {agent.id for agent in (game.agent, *told) if agent}
    involved |= {c.id for c in changes if c.kind in (Agent.KIND, game.rules.sheet.KIND)}
    involved |= {c.id.partition(":")[0] for c in changes if issubclass(KINDS[c.kind], Memo)}
    topics = {*game.topics, *(KINDS[change.kind].TOPIC for change in changes)}
    topics |= {"dice" if game.dice.thrown else "", "gm" if game.is_gm else ""}
    return statements.ADD_ENTRY, {
        "campaign_id": campaign_id,
        "number": number,
        "at": game.real_now.timestamp(),
        "source": cause.source,
        "user_id": cause.user_id,
        "agent_id": game.agent and game.agent.id,
        "name": game.deed,
        "detail": "" if OFF_THE_RECORD in topics else game.sign(cause.detail),
        "changes": as_json(changes),
        "dice": as_json(game.dice.thrown),
        "next_position": game.dice.position,
        "consulted": as_json(game.consulted()),
        "agents": as_json(sorted(involved)),
        "topics": as_json(sorted(topics - {""})),
        "words": "[]",
        "files": as_json(sorted({file.digest for file in (*game.filled.files, *game.kept_files)})),
        "undone": False,
    }


def entity_write(campaign_id: str, change: Change) -> Write:
    key = {
        "campaign_id": campaign_id,
        "is_record": KINDS[change.kind].IS_RECORD,
        "kind": change.kind,
        "id": change.id,
    }
    if change.after is None:
        return statements.DELETE_ENTITY, key
    return statements.SAVE_ENTITY, {**key, "body": change.after}


def drop_write(campaign_id: str, kind: str, number: int) -> Write:
    """Those that this entry adds stay."""
    key = {"campaign_id": campaign_id, "is_record": True, "kind": kind}
    return statements.DROP_RECORDS, {**key, "before": number * ADDITIONS_PER_ACTION}


def file_writes(owner: str, files: Iterable[File]) -> list[Write]:
    fresh = {file.digest: file.data for file in files if file.data is not None}
    return [
        (statements.ADD_FILE, {"campaign_id": owner, "digest": digest, "data": data})
        for digest, data in fresh.items()
    ]
