"""Release 1's words and files get the marks of their authors, as `tracing` finds them."""

import json
from collections.abc import Iterator
from sqlite3 import Connection
from typing import Any

from pydantic import ValidationError
from pydantic_core import to_json

from bot.rules import registry
from bot.rules.kernel.authors import unsigned
from bot.rules.kernel.campaign import Campaign
from bot.rules.kernel.entities import KINDS
from bot.rules.kernel.ruleset import HouseTables, Settings
from bot.store import driver_sql
from bot.store.upgrades import tracing
from bot.store.upgrades.tracing import Step, Tracer

_STATE = "SELECT kind, id, body FROM entity WHERE campaign_id = ?"


def convert(store: Connection, campaign_id: str) -> None:
    def rows(query: str, *values: object) -> Iterator[Any]:
        cursor = store.cursor()
        cursor.row_factory = driver_sql.named_row
        return cursor.execute(query, (campaign_id, *values))

    typed = rows("SELECT detail, words FROM journal WHERE campaign_id = ? AND user_id")
    if not any(e.detail == unsigned(e.detail) and (e.detail or e.words != "[]") for e in typed):
        return
    state = list(rows(f"{_STATE} AND NOT is_record"))
    games = (json.loads(row.body)["ruleset"] for row in state if row.kind == Campaign.KIND)
    if not (rules := registry.RULESETS.get(next(games, ""))):
        return
    tracer, texts, uploads = Tracer(tracing.names_of_the_game(rules, state)), set[str](), set[str]()
    for row in rows("SELECT * FROM journal WHERE campaign_id = ? ORDER BY number"):
        letters = list(rows("SELECT * FROM letter WHERE campaign_id = ? AND entry = ?", row.number))
        uploads.update(tracing.uploads_of(row))
        for digest in _texts_of_the_bot(letters) - uploads - texts:
            texts.add(digest)
            for file in rows("SELECT data FROM file WHERE campaign_id = ? AND digest = ?", digest):
                tracer.texts[digest] = file.data.decode(errors="replace")
        _save(store, Step(row, letters), tracer)
    for row in rows(_STATE):
        signed = _loadable(row.kind, row.body, tracer.as_last_seen(*row))
        which = "campaign_id = ? AND is_record = ? AND kind = ? AND id = ?"
        key = campaign_id, KINDS[row.kind].IS_RECORD, row.kind, row.id
        store.execute(f"UPDATE entity SET body = ? WHERE {which}", (signed, *key))
    for digest in texts:
        signed_text = (tracer.texts.get(digest) or "").encode(), campaign_id, digest
        store.execute("UPDATE file SET data = ? WHERE campaign_id = ? AND digest = ?", signed_text)


def _texts_of_the_bot(letters: list[Any]) -> set[str]:
    """A transcript quotes several people, so each of its lines is signed."""
    bodies = (json.loads(each.body) for each in letters if '"digest"' in each.body)
    files = (file for body in bodies for file in body["notice"]["files"])
    return {e["digest"] for e in files if e["name"].endswith(".txt") and not e.get("entries")}


def _save(store: Connection, step: Step, tracer: Tracer) -> None:
    row, traced = step.row, tracer.trace(step)
    if not tracer.traced:
        return
    changes = [
        (kind, key, _loadable(kind, before, new.before), _loadable(kind, after, new.after))
        for (kind, key, before, after), new in zip(
            json.loads(row.changes), traced.changes, strict=True
        )
    ]
    store.execute(
        "UPDATE journal SET detail = ?, changes = ?, words = '[]' "
        "WHERE campaign_id = ? AND number = ?",
        (traced.detail, to_json(changes).decode(), row.campaign_id, row.number),
    )
    for each in step.letters:
        if (letter := json.loads(each.body))["notice"] != traced.notices[each.id]:
            body = to_json({**letter, "notice": traced.notices[each.id]}).decode()
            store.execute("UPDATE letter SET body = ? WHERE id = ?", (body, each.id))


def _loadable(kind: str, body: str | None, signed: str | None) -> str | None:
    """A field that has no room for marks goes without."""
    shape = KINDS[kind]
    if (
        body == signed
        or not (body and signed)
        or issubclass(shape, Campaign | HouseTables | Settings)
    ):
        return body
    values = json.loads(body)
    for name, value in json.loads(signed).items():
        try:
            if value != values.get(name, value):
                shape.model_validate({**values, name: value})
                values[name] = value
        except ValidationError:
            continue
    return to_json(values).decode()
