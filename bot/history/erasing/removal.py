"""Erasing a person from a campaign, or a whole campaign.

Play goes on meanwhile. All is worked out from a snapshot, and then written newest first, so that
what a crash leaves undone is an unbroken past, in which a second run finds what the first did.
"""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from functools import partial
from typing import Any

from bot.engine import letters, rows
from bot.engine.destinations import Destination, Kind
from bot.engine.directory import Listing
from bot.engine.engine import Engine
from bot.engine.letters import LETTER, UNSENT, Letter, random_id
from bot.history import index, jobs, steps
from bot.history.erasing.values import Eraser
from bot.history.jobs import Job, Progress
from bot.history.steps import Step
from bot.rules.kernel.authors import ERASED
from bot.rules.kernel.entities import KINDS
from bot.rules.kernel.notices import Notice
from bot.rules.kernel.state import Change, State
from bot.store import statements
from bot.store.backup import Erasing
from bot.store.database import Database, Snapshot, Write
from bot.store.inbound import Inbound
from bot.store.scratch import Spool

DELETING = "/campaign delete"
_DIGEST = re.compile("[0-9a-f]{64}")
_FILES_AT_ONCE = 4
_BLANK = "—"  # as an empty field shows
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
    await jobs.in_thread(partial(engine.database.backups.note, Erasing(job.id, campaign_id)))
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
    engine: Engine,
    campaign_id: str,
    user_id: int,
    codenames: Mapping[str, str] | None = None,
    progress: Progress | None = None,
) -> None:
    """Their agents stay, as NPCs. Messages already posted are redrawn through the outbox."""
    progress, database = progress or Progress(), engine.database
    async with engine.alone(campaign_id):
        erasing = _Erasing(engine, campaign_id, user_id, codenames or {})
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
    def __init__(
        self, engine: Engine, campaign_id: str, user_id: int, codenames: Mapping[str, str]
    ) -> None:
        self.redrawn: set[str] = set()
        self._engine, self._campaign_id, self._user_id = engine, campaign_id, user_id
        self._key = {"campaign_id": campaign_id}
        self._theirs: set[int] = set()  # entries
        # Markers that appear together would link an account, its codenames and its forgeries.
        self._is_anonymous = engine.directory[campaign_id].rules.anonymous
        eraser = partial(Eraser, user_id, self._theirs, codenames, self._read_file)
        self._for_gms = eraser(ERASED)
        self._eraser = eraser(_BLANK) if self._is_anonymous else self._for_gms
        self._held: set[str] = set()  # the digests that something still mentions
        self._reached = 0

    def work_out(self, progress: Progress) -> Spool[list[tuple[int, dict[str, Any]]]]:
        """The writes for the journal and its letters, oldest first, and then for the records."""
        found: Spool[list[tuple[int, dict[str, Any]]]] = Spool()

        def keep(writes: Iterable[Write]) -> None:
            if numbered := [(_STATEMENTS.index(each), values) for each, values in writes]:
                found.append(numbered)

        with self._engine.database.snapshot() as snapshot:
            self._snapshot: Snapshot = snapshot
            for step in steps.with_progress(snapshot, self._campaign_id, progress):
                keep(self._step(step))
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
            self._snapshot = snapshot
            records: set[tuple[str, str]] = set()
            for step in steps.streamed(snapshot, self._campaign_id, self._reached):
                writes += self._step(step)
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
        body = self._erased(row.kind, row.id, row.body)
        self._held.update(_DIGEST.findall(body or ""))
        return body

    def _erased(self, kind: str, key: str, body: str | None) -> str | None:
        """A field that cannot be blank takes the marker."""
        body = self._eraser.entity(kind, key, body)
        return self._for_gms.entity(kind, key, body) if self._is_anonymous else body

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

    def _step(self, step: Step) -> Iterator[Write]:
        self._reached = step.number
        if step.row.user_id == self._user_id:
            self._theirs.add(step.number)
        values = self._entry(step)
        self._held.update(_DIGEST.findall(values["changes"]))
        if any(value != getattr(step.row, name) for name, value in values.items()):
            which = {"of_campaign": self._campaign_id, "of_number": step.number}
            yield statements.CHANGE_ENTRY, which | values
        stale: dict[tuple[str, int, str], None] = {}
        for each in step.letters:
            yield from self._letter(each.row, stale)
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

    def _read_file(self, digest: str) -> bytes:
        found = self._snapshot.rows(statements.FILE, **self._key, digest=digest)
        return b"".join(row.data for row in found)

    def _entry(self, step: Step) -> dict[str, Any]:
        row, eraser = step.row, self._eraser
        changes = [
            (kind, key, self._erased(kind, key, before), self._erased(kind, key, after))
            for kind, key, before, after in step.changes
            if key != str(self._user_id)
        ]
        values = {
            "name": eraser.text(row.name),
            "detail": eraser.text(row.detail),
            "changes": row.changes if changes == step.changes else rows.as_json(changes),
            "consulted": row.consulted.replace(f'"{self._user_id}"', '""'),
        }
        return values | ({"files": "[]"} if step.number in self._theirs else {})

    def _letter(self, row: Any, stale: dict[tuple[str, int, str], None]) -> Iterator[Write]:
        if row.destination == Destination.user(self._user_id):
            yield statements.DELETE_LETTER, {"letter_id": row.id}
            return
        is_for_gms = Destination(row.destination).kind is Kind.GMS
        eraser = self._for_gms if is_for_gms else self._eraser
        if not eraser.may_touch(row.body):
            return
        old = json.loads(row.body)
        shown = old.keys() & {"notice", "heading", "readers", "pings"}
        new = {**old, **{key: eraser.value(old[key]) for key in shown}}
        is_theirs = eraser.quotes_them(row.body) or any(
            map(eraser.is_theirs, old["notice"].get("files", ()))
        )
        if self._is_anonymous and not is_for_gms and (is_theirs or self._is_their_answer(row, old)):
            new |= {"deletes": True, "fleeting": True}
        files = new["notice"].get("files", ())
        if new["notice"].get("picture") not in (None, *(file["name"] for file in files)):
            new["notice"]["picture"] = ""
        self._held.update(file["digest"] for file in files)
        if new != old:
            yield statements.MARK_LETTER, {"letter_id": row.id, "body": rows.as_json(new)}
        looks_different = any(
            new.get(key) != old.get(key) for key in ("notice", "heading", "pings", "deletes")
        )
        if looks_different and row.message_id:
            stale[row.destination, row.message_id, ""] = None
        elif looks_different and row.state == "waiting":
            # Its courier may be posting the old words this moment.
            stale[row.destination, UNSENT, LETTER.validate_json(row.body).card] = None

    def _is_their_answer(self, row: Any, letter: Any) -> bool:
        """Discord shows whose command a public answer is for."""
        return bool(letter.get("is_reply")) and row.entry in self._theirs

    def _new_files(self) -> Iterator[Write]:
        for eraser in (self._eraser, self._for_gms):
            yield from rows.file_writes(self._campaign_id, eraser.new_files)
            eraser.new_files.clear()
