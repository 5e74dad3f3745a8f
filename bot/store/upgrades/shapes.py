"""Entities of an older shape become today's, in the state and in the journal's before and after.

Undo puts back what the journal holds, so it must hold no old shape either.
"""

import json
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from functools import cached_property
from importlib import import_module
from sqlite3 import Connection
from typing import Any, TypeAlias

from pydantic import TypeAdapter
from pydantic_core import to_json, to_jsonable_python

from bot.rules.kernel.campaign import GM, PRIVATE
from bot.rules.kernel.entities import KINDS
from bot.rules.kernel.state import ADDITIONS_PER_ACTION
from bot.rules.registry import SHIPPED

Body: TypeAlias = dict[str, Any]
Bodies: TypeAlias = dict[tuple[str, str], str]  # by kind and id
# It changes the body in place. To replace it, it returns what it becomes, each with its kind.
Converter: TypeAlias = Callable[[Body, "Past"], list[tuple[str, Body]] | None]
_VERDICTS = {"Approve": "approve", "Reject": "reject"}
_SAME_PLAYER = "One player on both sides"


@dataclass
class Shapes:
    """What was different in one game."""

    # By kind: the fields that held the ids of an entity's prompts, each with those prompts' role.
    held: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    converters: Mapping[str, Converter] = field(default_factory=dict)  # by kind
    private: tuple[str, ...] = ()  # the names of steps between the GM and one player


class Past:
    """A campaign as it was stored."""

    def __init__(self, store: Connection, campaign_id: str) -> None:
        self._store, self._campaign_id = store, campaign_id
        self.subjects: dict[str, tuple[str, str]] = {}  # by a prompt's id: what it is about; role

    def rows(self, query: str, *values: object) -> Iterator[Any]:
        return self._store.execute(query, (self._campaign_id, *values))

    def versions(self, kind: str) -> Iterator[Body]:
        """Every look that an entity of this kind has had, oldest first."""
        mentioning = "SELECT changes FROM journal WHERE campaign_id = ? AND instr(changes, ?)"
        for (changes,) in self.rows(f"{mentioning} ORDER BY number", f'"{kind}"'):
            found = (after for each, _, _, after in json.loads(changes) if each == kind)
            yield from map(json.loads, filter(None, found))
        state = self.rows("SELECT body FROM entity WHERE campaign_id = ? AND kind = ?", kind)
        yield from (json.loads(body) for (body,) in state)

    @cached_property
    def time_paused(self) -> timedelta:
        *_, campaign = self.versions("campaign")
        return TypeAdapter(timedelta).validate_python(campaign.get("time_paused", 0))

    @cached_property
    def arrivals(self) -> dict[tuple[str, str], Body]:
        """How each handout last came to each holder."""
        return {
            (each["handout_id"], each["target"]): {"way": each["way"], "source": each["source"]}
            for each in sorted(self.versions("handout-passage"), key=lambda each: each["order"])
        }

    def added_at(self, body: Body) -> datetime:
        """By the real clock."""
        entry = body.get("order", 0) // ADDITIONS_PER_ACTION
        found = self.rows("SELECT at FROM journal WHERE campaign_id = ? AND number = ?", entry)
        return datetime.fromtimestamp(next(found, (0,))[0], UTC)


def convert(store: Connection, campaign_id: str) -> None:
    past = Past(store, campaign_id)
    key = next(past.versions("campaign"), {}).get("ruleset")
    shapes = import_module(f"{__package__}.{key}").SHAPES if key in SHIPPED else Shapes()
    for kind, roles in shapes.held.items():
        for body in past.versions(kind):
            for prompt_id, role in _take_ids(body, roles):
                past.subjects[prompt_id] = f"{kind}/{body['id']}", role
    shared: dict[str, Converter] = {"prompt": _prompt, "timer": _timer, "handout-copy": _copy}
    changed_kinds = {*shared, *shapes.converters, *shapes.held}

    def converted(kind: str, entity_id: str, stored: str | None) -> Bodies:
        if stored is None or kind not in changed_kinds:
            return {(kind, entity_id): stored} if stored else {}
        body = json.loads(stored)
        _take_ids(body, shapes.held.get(kind, {}))
        if kind in shared:
            shared[kind](body, past)
        found = shapes.converters[kind](body, past) if kind in shapes.converters else None
        if found is None and body == json.loads(stored):
            return {(kind, entity_id): stored}
        made = [(kind, body)] if found is None else found
        return {(each, new["id"]): to_json(new).decode() for each, new in made}

    _rewrite_state(store, campaign_id, converted)
    _rewrite_journal(store, campaign_id, converted)
    _mark_private(store, campaign_id, shapes.private)


def _take_ids(value: Any, roles: Mapping[str, str]) -> list[tuple[str, str]]:
    """Takes those fields out, at any depth, and returns the prompts' ids with their roles."""
    if isinstance(value, list):
        return [pair for each in value for pair in _take_ids(each, roles)]
    if not (roles and isinstance(value, dict)):
        return []
    found = []
    for name, role in roles.items():
        held = value.pop(name, None) or []
        found += [(each, role) for each in ([held] if isinstance(held, str) else held)]
    return [*found, *_take_ids(list(value.values()), roles)]


def _prompt(body: Body, past: Past) -> None:
    if not body.get("about") and body["id"] in past.subjects:
        body["about"], body["role"] = past.subjects[body["id"]]
    for choice in body["choices"] if body["who"] == [GM] else ():
        if choice["label"] in _VERDICTS:
            choice["verdict"] = _VERDICTS[choice["label"]]


def _timer(body: Body, past: Past) -> None:
    if body.get("length") is None:
        due = datetime.fromisoformat(body["due"])
        body["length"] = to_jsonable_python(due + past.time_paused - past.added_at(body))


def _copy(body: Body, past: Past) -> None:
    if "way" not in body:
        body.update(past.arrivals.get((body["handout_id"], body["holder"]), {}))


def _rewrite_state(store: Connection, campaign_id: str, converted: Callable[..., Bodies]) -> None:
    state = "SELECT kind, id, body FROM entity WHERE campaign_id = ?"
    old = ((row, converted(*row)) for row in store.execute(state, (campaign_id,)))
    for (kind, key, _), new in [(row, new) for row, new in old if new != {row[:2]: row[2]}]:
        which = "campaign_id = ? AND kind = ? AND id = ?"
        store.execute(f"DELETE FROM entity WHERE {which}", (campaign_id, kind, key))
        store.executemany(
            "INSERT OR REPLACE INTO entity (campaign_id, is_record, kind, id, body) "
            "VALUES (?, ?, ?, ?, ?)",
            ((campaign_id, KINDS[each[0]].IS_RECORD, *each, body) for each, body in new.items()),
        )


def _rewrite_journal(store: Connection, campaign_id: str, converted: Callable[..., Bodies]) -> None:
    entries = "SELECT number, changes FROM journal WHERE campaign_id = ?"
    for number, stored in store.execute(entries, (campaign_id,)):
        changes, old = [], json.loads(stored)
        for kind, key, *versions in old:
            before, after = (converted(kind, key, body) for body in versions)
            changes += [[*each, before.get(each), after.get(each)] for each in before | after]
        if changes != old:
            store.execute(
                "UPDATE journal SET changes = ? WHERE campaign_id = ? AND number = ?",
                (
                    to_json([each for each in changes if each[2] != each[3]]).decode(),
                    campaign_id,
                    number,
                ),
            )


def _mark_private(store: Connection, campaign_id: str, names: tuple[str, ...]) -> None:
    """The debrief once knew these by their wording."""
    store.executemany(
        "UPDATE journal SET topics = json_insert(topics, '$[#]', ?1) "
        "WHERE campaign_id = ?2 AND name = ?3 AND NOT instr(topics, json_quote(?1))",
        ((PRIVATE, campaign_id, name) for name in names),
    )
    store.execute(
        "UPDATE letter SET body = json_set(body, '$.notice.confidential', json('true')) "
        "WHERE campaign_id = ? AND json_extract(body, '$.notice.title') = ?",
        (campaign_id, _SAME_PLAYER),
    )
