"""Erasing a person from a campaign, or a whole campaign."""

import asyncio
import json
import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from pydantic import ValidationError

from bot.engine import letters, rows
from bot.engine.directory import Listing
from bot.engine.engine import Engine
from bot.engine.letters import LETTER, Letter, random_id
from bot.history.scrubber import Scrubber
from bot.rules.kernel.campaign import Agent
from bot.rules.kernel.entities import KINDS
from bot.rules.kernel.notices import Notice
from bot.rules.kernel.reading import fold
from bot.rules.kernel.ruleset import HouseTables, shipped_text
from bot.rules.kernel.state import Change, State
from bot.rules.registry import RULESETS
from bot.store import statements
from bot.store.database import Write


async def delete_campaign(engine: Engine, campaign_id: str) -> None:
    async with engine.paused(campaign_id):
        key = {"campaign_id": campaign_id}
        await engine.database.commit([(statement, key) for statement in statements.DELETE_CAMPAIGN])
        engine.directory.remove(campaign_id)
    await engine.database.shred()


async def forget(engine: Engine, campaign_id: str, user_id: int) -> None:
    """Their agents stay, as NPCs. Messages already posted are redrawn through the outbox."""
    database = engine.database
    async with engine.paused(campaign_id):
        everything = (statements.ALL_ENTITIES, statements.ALL_ENTRIES, statements.ALL_LETTERS)
        entities, journal, mail = [
            await database.read(s, campaign_id=campaign_id) for s in everything
        ]
        inbound = [
            row
            for owner in (campaign_id, "")
            for row in await database.read(
                statements.INBOUND_OF_USER, user_id=user_id, campaign_id=owner
            )
        ]
        erasing = _Erasing(
            engine.directory[campaign_id], user_id, entities, journal, mail, engine.clock()
        )
        writes, listing = await asyncio.to_thread(erasing.work_out)
        for row in inbound:
            writes.append((statements.DELETE_INBOUND, {"message_id": row.message_id}))
            writes.append((statements.DELETE_FILES, {"campaign_id": f"dm:{row.message_id}"}))
        await database.commit(writes)
        engine.directory.put(listing)
    engine.on_letters({row.destination for row in mail} - {letters.to_user(user_id)})


@dataclass(frozen=True)
class _Erasing:
    listing: Listing
    user_id: int
    entities: Sequence[Any]
    journal: Sequence[Any]
    mail: Sequence[Any]
    now: datetime

    def work_out(self) -> tuple[list[Write], Listing]:
        theirs = [row for row in self.journal if row.user_id == self.user_id]
        files = {digest for row in theirs for digest in json.loads(row.files)}
        words = [text for row in theirs for text in json.loads(row.words)]
        scrubber = Scrubber(self.user_id, words, files, self._names_of_the_game())
        in_entry = {row.number: scrubber.spellings(json.loads(row.words)) for row in theirs}
        in_entity: defaultdict[tuple[str, str], set[str]] = defaultdict(set)
        for row in theirs:
            for kind, key, *_ in json.loads(row.changes):
                in_entity[kind, key] |= in_entry[row.number]

        def entity(kind: str, key: str, body: str | None) -> str | None:
            if body is None or str(self.user_id) in key:
                return None
            return _cleaned_entity(scrubber, kind, body, in_entity.get((kind, key), ()))

        campaign_id = self.listing.id
        changes = [
            Change(r.kind, r.id, r.body, entity(r.kind, r.id, r.body)) for r in self.entities
        ]
        listing = Listing.of(campaign_id, State((c.kind, c.id, c.after) for c in changes))
        writes = [rows.entity_write(campaign_id, c) for c in changes if c.after != c.before]
        writes.append(
            (
                statements.SAVE_LISTING,
                {"campaign_id": campaign_id, "listing": listing.model_dump_json()},
            )
        )
        writes += [
            (statements.DELETE_FILE, {"campaign_id": campaign_id, "digest": d}) for d in files
        ]
        for row in self.journal:
            kept = [
                change for change in json.loads(row.changes) if str(self.user_id) not in change[1]
            ]
            versions = [
                (k, key, entity(k, key, old), entity(k, key, new)) for k, key, old, new in kept
            ]
            writes += self._entry_writes(scrubber, row, versions, in_entry.get(row.number, ()))
        writes += self._letter_writes(scrubber, in_entry)
        return writes, listing

    def _entry_writes(
        self, scrubber: Scrubber, row: Any, changes: list[Any], own: Collection[str]
    ) -> Iterator[Write]:
        values = {
            "changes": rows.as_json(changes),
            "detail": scrubber.clean(row.detail, own),
            "words": rows.as_json(scrubber.clean(json.loads(row.words))),
            "consulted": row.consulted.replace(str(self.user_id), ""),
        }
        if row.user_id == self.user_id:
            values |= {"user_id": None, "source": None, "words": "[]", "files": "[]"}
        if any(value != getattr(row, name) for name, value in values.items()):
            yield (
                statements.CHANGE_ENTRY,
                {"of_campaign": row.campaign_id, "of_number": row.number, **values},
            )

    def _letter_writes(self, scrubber: Scrubber, in_entry: dict[int, set[str]]) -> Iterator[Write]:
        their_dms = letters.to_user(self.user_id)
        for owner in (self.listing.id, ""):
            yield statements.DELETE_LETTERS_TO, {"destination": their_dms, "campaign_id": owner}
        posted: dict[tuple[str, int | None], None] = {}
        for row in self.mail:
            if row.destination == their_dms:
                continue
            stored = json.loads(row.body)
            notice = scrubber.clean(stored["notice"], in_entry.get(row.entry, ()))
            if notice != stored["notice"]:
                body = LETTER.dump_json(
                    LETTER.validate_python({**stored, "notice": notice})
                ).decode()
                yield statements.MARK_LETTER, {"letter_id": row.id, "body": body}
                posted[row.destination, row.message_id] = None
        for destination, message_id in posted:
            if message_id:
                letter = Letter(
                    self.listing.id,
                    destination,
                    Notice(),
                    self.now,
                    reference=random_id(),
                    rewrites=message_id,
                )
                yield letters.write(letter, 0, void=True)

    def _names_of_the_game(self) -> set[str]:
        tables = [shipped_text(RULESETS[self.listing.ruleset].tables.FILE)]
        tables += [
            json.loads(row.body)["toml"] for row in self.entities if row.kind == HouseTables.KIND
        ]
        agents = [json.loads(row.body) for row in self.entities if row.kind == Agent.KIND]
        in_tables = re.findall(r'(?<=")[^"\n]{1,40}(?=")|[\w-]+(?= *=|\])', "\n".join(tables))
        return set(map(fold, [*in_tables, "GM", *(agent["codename"] for agent in agents)]))


def _cleaned_entity(scrubber: Scrubber, kind: str, body: str, own: Collection[str]) -> str:
    """Field by field, so that a word which is also one of a field's fixed choices stays."""
    model = KINDS[kind]
    values = json.loads(body)
    for name, cleaned in scrubber.clean(values, own).items():
        if cleaned != values[name]:
            try:
                body = model.model_validate({**values, name: cleaned}).model_dump_json()
            except ValidationError:
                continue
            values[name] = cleaned
    return body
