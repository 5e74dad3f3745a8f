"""Erasing a person from a campaign, or a whole campaign.

Play goes on meanwhile. All is worked out from a snapshot, and then written newest first, so that
what a crash leaves undone is an unbroken past, which a second run traces just as the first did.
"""

import json
import re
from collections.abc import Iterable, Iterator
from functools import partial
from typing import Any

from bot.engine import letters, rows
from bot.engine.destinations import Destination
from bot.engine.directory import Listing
from bot.engine.engine import Engine
from bot.engine.letters import LETTER, UNSENT, Letter, random_id
from bot.history import index, jobs, steps, tracing
from bot.history.eraser import Eraser
from bot.history.jobs import Job, Progress
from bot.history.steps import Step
from bot.history.tracing import Traced, Tracer
from bot.rules.kernel.entities import KINDS
from bot.rules.kernel.notices import Notice
from bot.rules.kernel.state import Change, State
from bot.store import statements
from bot.store.database import Database, Snapshot, Write
from bot.store.inbound import Inbound
from bot.store.scratch import Spool

DELETING = "/campaign delete"
_DIGEST = re.compile("[0-9a-f]{64}")
_FILES_AT_ONCE = 4
_STATEMENTS: list[Any] = [
    statements.ADD_FILE,
    statements.ADD_LETTER,
    statements.CHANGE_ENTRY,
    statements.CHANGE_RECORD_IF_SAME,
    statements.DELETE_LETTER,
    statements.DELETE_RECORD_IF_SAME,
    statements.MARK_LETTER,
]


async def delete_campaign(engine: Engine, campaign_id: str) -> None:
    job, key = Job(DELETING, campaign_id, 0), {"campaign_id": campaign_id}
    first, *_, last = statements.DELETE_CAMPAIGN
    async with engine.alone(campaign_id), engine.paused(campaign_id):
        unsent = statements.WITHDRAW_ALL, {"of_campaign": campaign_id}
        await engine.database.commit([job.beginning, unsent, (first, key), (last, key)])
        engine.directory.remove(campaign_id)
    await discard(engine, job)


async def discard(engine: Engine, job: Job) -> None:
    """The rows of a campaign that is deleted, or that never finished arriving."""
    database, key = engine.database, {"campaign_id": job.campaign_id}
    await index.drop(engine, job.campaign_id)
    for any_left, delete_some in statements.LEFT_OF_CAMPAIGN:
        while await database.read(any_left, **key):
            await database.commit([(delete_some, key)])
    await database.commit([job.ending])
    await database.shred()


async def forget(
    engine: Engine, campaign_id: str, user_id: int, progress: Progress | None = None
) -> None:
    """Their agents stay, as NPCs. Messages already posted are redrawn through the outbox."""
    progress, database = progress or Progress(), engine.database
    async with engine.alone(campaign_id):
        stored = await database.read(statements.STATE, campaign_id=campaign_id)
        names = tracing.names_of_the_game(engine.directory[campaign_id].rules, stored)
        erasing = _Erasing(engine, campaign_id, user_id, Tracer(names))
        past = await jobs.in_thread(partial(erasing.work_out, progress), progress)
        await erasing.catch_up()
        groups = progress.through("Erasing", reversed(past), len(past))
        await jobs.commit_slowly(database, ([(_STATEMENTS[n], v) for n, v in e] for e in groups))
        while await erasing.catch_up(with_files=True):
            pass
        await index.drop(engine, campaign_id)
        await jobs.commit_slowly(database, erasing.disowning())
    engine.on_letters(sorted(erasing.redrawn))


class _Erasing:
    def __init__(self, engine: Engine, campaign_id: str, user_id: int, tracer: Tracer) -> None:
        self.redrawn: set[str] = set()
        self._engine, self._campaign_id, self._user_id = engine, campaign_id, user_id
        self._key, self._tracer = {"campaign_id": campaign_id}, tracer
        self._theirs: set[int] = set()  # entries
        self._eraser = Eraser(user_id, self._theirs, tracer.traced, tracer.texts)
        self._uploads: set[str] = set()
        self._held: set[str] = set()  # the digests that something still mentions
        self._reached = 0

    def work_out(self, progress: Progress) -> Spool[list[tuple[int, dict[str, Any]]]]:
        """The writes for the journal and its letters, oldest first, and then for the records."""
        found: Spool[list[tuple[int, dict[str, Any]]]] = Spool()

        def keep(writes: Iterable[Write]) -> None:
            if numbered := [(_STATEMENTS.index(each), values) for each, values in writes]:
                found.append(numbered)

        with self._engine.database.snapshot() as snapshot:
            for step in steps.with_progress(snapshot, self._campaign_id, progress):
                keep(self._step(snapshot, step))
            for row in snapshot.rows(statements.EVERY_ENTITY, **self._key):
                if row.is_record:
                    keep(self._record(row))
        return found

    async def catch_up(self, *, with_files: bool = False) -> bool:
        """Erase the state of play, and all that is new. Returns whether files remain."""
        engine, database = self._engine, self._engine.database
        async with engine.paused(self._campaign_id):
            writes, listing = await jobs.in_thread(partial(self._present, database))
            loose = []
            if with_files:
                stored = await database.read(statements.DIGESTS, **self._key)
                loose = [row.digest for row in stored if row.digest not in self._held]
                writes += await self._their_dms(database)
            for digest in loose[:_FILES_AT_ONCE]:
                writes.append((statements.DELETE_FILE, {**self._key, "digest": digest}))
            await database.commit(writes)
            engine.directory.put(listing)
        return len(loose) > _FILES_AT_ONCE

    def disowning(self) -> Iterator[list[Write]]:
        """Last of all, since a second run needs to know whose they were."""
        for number in sorted(self._theirs):
            which = {"of_campaign": self._campaign_id, "of_number": number}
            yield [(statements.CHANGE_ENTRY, {**which, "user_id": None, "source": None})]

    def _present(self, database: Database) -> tuple[list[Write], Listing]:
        writes: list[Write] = []
        with database.snapshot() as snapshot:
            records: set[tuple[str, str]] = set()
            for step in steps.streamed(snapshot, self._campaign_id, self._reached):
                writes += self._step(snapshot, step)
                records |= {(c.kind, c.id) for c in step.changes if KINDS[c.kind].IS_RECORD}
            for kind, key in records:
                which = {"is_record": True, "kind": kind, "first": key, "last": key}
                for row in snapshot.rows(statements.RECORDS, **self._key, **which):
                    writes += self._record(row)
            state = list(snapshot.rows(statements.STATE, **self._key))
        changes = [Change(row.kind, row.id, row.body, self._entity(row)) for row in state]
        listing = Listing.of(self._campaign_id, State((c.kind, c.id, c.after) for c in changes))
        writes.append(
            (statements.SAVE_LISTING, {**self._key, "listing": listing.model_dump_json()})
        )
        writes += [rows.entity_write(self._campaign_id, c) for c in changes if c.after != c.before]
        return [*writes, *self._new_files()], listing

    async def _their_dms(self, database: Database) -> list[Write]:
        writes: list[Write] = []
        for owner in (self._campaign_id, ""):
            theirs = {"user_id": self._user_id, "campaign_id": owner}
            for row in await database.read(statements.INBOUND_OF_USER, **theirs):
                writes += Inbound(**row._asdict()).forgetting
            sent = {"destination": Destination.user(self._user_id), "campaign_id": owner}
            writes.append((statements.DELETE_LETTERS_TO, sent))
        return writes

    def _entity(self, row: Any) -> str | None:
        signed = self._tracer.as_last_seen(row.kind, row.id, row.body)
        body = self._eraser.entity(row.kind, row.id, row.body, signed)
        self._held.update(_DIGEST.findall(body or ""))
        return body

    def _record(self, row: Any) -> Iterator[Write]:
        """One that play has changed meanwhile is left for `catch_up`."""
        which = {
            "of_campaign": self._campaign_id,
            "of_kind": row.kind,
            "of_id": row.id,
            "was": row.body,
        }
        if (body := self._entity(row)) is None:
            yield statements.DELETE_RECORD_IF_SAME, which
        elif body != row.body:
            yield statements.CHANGE_RECORD_IF_SAME, {**which, "body": body}
        yield from self._new_files()

    def _step(self, snapshot: Snapshot, step: Step) -> Iterator[Write]:
        self._reached = step.number
        if step.row.user_id == self._user_id:
            self._theirs.add(step.number)
        self._fetch_texts(snapshot, step)
        traced = self._tracer.trace(step)
        values = self._entry(step, traced)
        self._held.update(_DIGEST.findall(values["changes"]))
        if any(value != getattr(step.row, name) for name, value in values.items()):
            which = {"of_campaign": self._campaign_id, "of_number": step.number}
            yield statements.CHANGE_ENTRY, which | values
        stale: dict[tuple[str, int, str], None] = {}
        for each in step.letters:
            yield from self._letter(each.row, traced.notices.get(each.row.id), stale)
        for destination, message_id, card in stale:
            self.redrawn.add(destination)
            when, look = self._engine.clock(), Notice(card=card)
            order = Letter(
                self._campaign_id,
                destination,
                look,
                when,
                reference=random_id(),
                rewrites=message_id,
            )
            yield letters.write(order, 0, void=True)
        yield from self._new_files()

    def _fetch_texts(self, snapshot: Snapshot, step: Step) -> None:
        """A transcript or the like quotes several people, so it is rewritten, not dropped."""
        self._uploads.update(tracing.uploads_of(step.row))
        bodies = (each.row.body for each in step.letters if '"digest"' in each.row.body)
        for file in (each for body in bodies for each in json.loads(body)["notice"]["files"]):
            digest = file["digest"]
            is_ours = file["name"].endswith(".txt") and digest not in self._uploads
            if (file.get("is_signed_text") or is_ours) and self._tracer.texts.get(digest) is None:
                for row in snapshot.rows(statements.FILE, **self._key, digest=digest):
                    self._tracer.texts[digest] = row.data.decode(errors="replace")

    def _entry(self, step: Step, traced: Traced) -> dict[str, Any]:
        row, eraser = step.row, self._eraser
        changes = [
            (
                old.kind,
                old.id,
                eraser.entity(old.kind, old.id, old.before, signed.before),
                eraser.entity(old.kind, old.id, old.after, signed.after),
            )
            for old, signed in zip(step.changes, traced.changes, strict=True)
            if old.id != str(self._user_id)
        ]
        values = {
            "name": eraser.text(row.name),
            "detail": eraser.text(traced.detail),
            "changes": row.changes if changes == step.changes else rows.as_json(changes),
            "consulted": row.consulted.replace(f'"{self._user_id}"', '""'),
        }
        return values | ({"words": "[]", "files": "[]"} if step.number in self._theirs else {})

    def _letter(
        self, row: Any, signed: Any, stale: dict[tuple[str, int, str], None]
    ) -> Iterator[Write]:
        if row.destination == Destination.user(self._user_id):
            yield statements.DELETE_LETTER, {"letter_id": row.id}
            return
        if not self._eraser.may_touch(row.body + (rows.as_json(signed) if signed else "")):
            return
        old = json.loads(row.body)
        new = {**old, "notice": self._eraser.value(signed or old["notice"])}
        for accounts in ("readers", "pings"):
            if isinstance(old.get(accounts), list):
                new[accounts] = self._eraser.value(old[accounts])
        if new["notice"]["picture"] not in [file["name"] for file in new["notice"]["files"]]:
            new["notice"]["picture"] = ""
        self._held.update(file["digest"] for file in new["notice"]["files"])
        if new != old:
            yield statements.MARK_LETTER, {"letter_id": row.id, "body": rows.as_json(new)}
        looks_different = any(new.get(key) != old.get(key) for key in ("notice", "pings"))
        if looks_different and row.message_id:
            stale[row.destination, row.message_id, ""] = None
        elif looks_different and row.state == "waiting":
            # Its courier may be posting the old words this moment.
            stale[row.destination, UNSENT, LETTER.validate_json(row.body).card] = None

    def _new_files(self) -> list[Write]:
        writes = rows.file_writes(self._campaign_id, self._eraser.new_files)
        self._eraser.new_files.clear()
        return writes
