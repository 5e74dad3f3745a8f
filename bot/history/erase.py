"""Erasing a person from a campaign, or a whole campaign."""

import asyncio
import json
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from typing import Any

from bot.engine import letters, rows
from bot.engine.destinations import Destination
from bot.engine.directory import Listing
from bot.engine.engine import Engine
from bot.engine.letters import LETTER, UNSENT, Letter, random_id
from bot.history import tracing
from bot.history.eraser import Eraser
from bot.history.steps import Step, StoredLetter
from bot.history.tracing import Traced, Tracer
from bot.rules.kernel.notices import File, Notice
from bot.rules.kernel.state import Change, State
from bot.store import statements
from bot.store.database import Write
from bot.store.inbound import Inbound

_DIGEST = re.compile("[0-9a-f]{64}")


async def delete_campaign(engine: Engine, campaign_id: str) -> None:
    async with engine.paused(campaign_id):
        key = {"campaign_id": campaign_id}
        await engine.database.commit([(statement, key) for statement in statements.DELETE_CAMPAIGN])
        engine.directory.remove(campaign_id)
    await engine.database.shred()


async def forget(engine: Engine, campaign_id: str, user_id: int) -> None:
    """Their agents stay, as NPCs. Messages already posted are redrawn through the outbox."""
    database = engine.database
    read = partial(database.read, campaign_id=campaign_id)
    async with engine.paused(campaign_id):
        journal, mail = await read(statements.ALL_ENTRIES), await read(statements.ALL_LETTERS)
        erasing = _Erasing(
            engine.directory[campaign_id],
            user_id,
            await read(statements.ALL_ENTITIES),
            journal,
            mail,
            [row.digest for row in await read(statements.DIGESTS)],
            await _texts_by_the_bot(engine, campaign_id, journal, mail),
            engine.clock(),
        )
        writes, listing = await asyncio.to_thread(erasing.work_out)
        for owner in (campaign_id, ""):
            for row in await read(statements.INBOUND_OF_USER, user_id=user_id, campaign_id=owner):
                writes += Inbound(**row._asdict()).forgetting
            their_dms = {"destination": Destination.user(user_id), "campaign_id": owner}
            writes.append((statements.DELETE_LETTERS_TO, their_dms))
        await database.commit(writes)
        engine.directory.put(listing)
    engine.on_letters({row.destination for row in mail} - {Destination.user(user_id)})


async def _texts_by_the_bot(
    engine: Engine, campaign_id: str, journal: Sequence[Any], mail: Sequence[Any]
) -> dict[str, str]:
    """Transcripts and the like. They quote several people, so they are rewritten, not dropped."""
    uploads = {digest for row in journal for digest in tracing.uploads_of(row)}
    written = {
        file["digest"]
        for row in mail
        if '"digest"' in row.body
        for file in json.loads(row.body)["notice"]["files"]
        if file.get("is_signed_text")
        or (file["name"].endswith(".txt") and file["digest"] not in uploads)
    }
    return {
        digest: (await engine.read_file(campaign_id, File("", digest))).decode(errors="replace")
        for digest in written
    }


@dataclass(frozen=True)
class _Erasing:
    listing: Listing
    user_id: int
    entities: Sequence[Any]
    journal: Sequence[Any]
    mail: Sequence[Any]
    digests: Sequence[str]
    texts: Mapping[str, str]
    now: datetime

    def work_out(self) -> tuple[list[Write], Listing]:
        campaign_id = self.listing.id
        stored = [(row.kind, row.id, row.body) for row in self.entities]
        tracer = Tracer(tracing.names_of_the_game(self.listing.rules, stored), self.texts)
        steps = [(step, tracer.trace(step)) for step in self._steps()]
        theirs = {row.number for row in self.journal if row.user_id == self.user_id}
        eraser = Eraser(self.user_id, theirs, tracer.traced, tracer.texts)
        changes = [
            Change(
                kind,
                key,
                body,
                eraser.entity(kind, key, body, tracer.as_last_seen(kind, key, body)),
            )
            for kind, key, body in stored
        ]
        listing = Listing.of(campaign_id, State((c.kind, c.id, c.after) for c in changes))
        saved = {"campaign_id": campaign_id, "listing": listing.model_dump_json()}
        writes = [
            (statements.SAVE_LISTING, saved),
            *(rows.entity_write(campaign_id, c) for c in changes if c.after != c.before),
        ]
        remaining = [change.after or "" for change in changes]
        for step, traced in steps:
            values = self._entry(eraser, step, traced)
            remaining.append(values["changes"])
            if any(value != getattr(step.row, name) for name, value in values.items()):
                key = {"of_campaign": campaign_id, "of_number": step.number}
                writes.append((statements.CHANGE_ENTRY, key | values))
        notices = {key: notice for _, traced in steps for key, notice in traced.notices.items()}
        writes += self._letter_writes(eraser, notices, remaining)
        writes += rows.file_writes(campaign_id, eraser.new_files)
        held = {digest for text in remaining for digest in _DIGEST.findall(text)}
        writes += [
            (statements.DELETE_FILE, {"campaign_id": campaign_id, "digest": digest})
            for digest in {*self.digests, *(file.digest for file in eraser.new_files)} - held
        ]
        return writes, listing

    def _steps(self) -> Iterator[Step]:
        by_entry = defaultdict(list)
        for row in self.mail:
            by_entry[row.entry].append(StoredLetter(row))
        return (Step(row, by_entry[row.number]) for row in self.journal)

    def _entry(self, eraser: Eraser, step: Step, traced: Traced) -> dict[str, Any]:
        row = step.row
        changes = [
            (
                old.kind,
                old.id,
                eraser.entity(old.kind, old.id, old.before, signed.before),
                eraser.entity(old.kind, old.id, old.after, signed.after),
            )
            for old, signed in zip(step.changes, traced.changes, strict=True)
            if old.id != str(self.user_id)
        ]
        values = {
            "name": eraser.text(row.name),
            "detail": eraser.text(traced.detail),
            "changes": row.changes if changes == step.changes else rows.as_json(changes),
            "consulted": row.consulted.replace(f'"{self.user_id}"', '""'),
        }
        if row.user_id == self.user_id:
            values |= {"user_id": None, "source": None, "words": "[]", "files": "[]"}
        return values

    def _letter_writes(
        self, eraser: Eraser, notices: Mapping[int, Any], remaining: list[str]
    ) -> Iterator[Write]:
        stale: dict[tuple[str, int, str], None] = {}
        for row in self.mail:
            if row.destination == Destination.user(self.user_id):
                continue
            old = json.loads(row.body)
            new = {**old, "notice": eraser.value(notices.get(row.id, old["notice"]))}
            for accounts in ("readers", "pings"):
                if isinstance(old.get(accounts), list):
                    new[accounts] = eraser.value(old[accounts])
            if new["notice"]["picture"] not in [file["name"] for file in new["notice"]["files"]]:
                new["notice"]["picture"] = ""
            remaining.append(body := rows.as_json(new))
            if new != old:
                yield statements.MARK_LETTER, {"letter_id": row.id, "body": body}
            looks_different = any(new.get(key) != old.get(key) for key in ("notice", "pings"))
            if looks_different and row.message_id:
                stale[row.destination, row.message_id, ""] = None
            elif looks_different and row.state == "waiting":
                # Its courier may be posting the old words this moment.
                stale[row.destination, UNSENT, LETTER.validate_json(row.body).card] = None
        for destination, message_id, card in stale:
            letter = Letter(
                self.listing.id,
                destination,
                Notice(card=card),
                self.now,
                reference=random_id(),
                rewrites=message_id,
            )
            yield letters.write(letter, 0, void=True)
