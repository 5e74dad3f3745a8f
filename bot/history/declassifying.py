"""What the debrief tells: every step that the GM has not left out, and no quotation of those."""

import json
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from types import SimpleNamespace
from typing import Any

from bot.engine import rows
from bot.engine.destinations import Kind
from bot.engine.letters import Letter
from bot.history.steps import Step, StoredLetter
from bot.history.timeline import REDACTION, Item, LastLooks
from bot.rules.features.gm.debrief import Debrief
from bot.rules.kernel.authors import confided_in, entries_in, without
from bot.rules.kernel.campaign import CONFIDED, NOTES, PREPARATION, PRIVATE, Agent, Room
from bot.rules.kernel.entities import KINDS, Entity
from bot.rules.kernel.mail import Mail
from bot.rules.kernel.prompts import Prompt
from bot.rules.kernel.ruleset import Tie
from bot.rules.kernel.timers import Timer
from bot.store import stored_json
from bot.store.scratch import Spool

_NEVER_TOLD = {"undo", "final", "delivery", NOTES}
_WAITS = {Prompt.KIND, Timer.KIND}
_ROLL = "/roll"
_ROUTINE = ("/gm set", "/campaign")


class Censor:
    """Knows what is left out, and takes it out of whatever quotes it.

    It reads the steps once, and keeps on disk those that it may tell.
    """

    def __init__(
        self, steps: Iterable[Step], debrief: Debrief, *, rooms: Mapping[int, Room] | None = None
    ) -> None:
        """`rooms` are those of letters that do not say who could read them."""
        self._left_out = {*debrief.left_out, *_NEVER_TOLD} - {PREPARATION}
        self._rooms, self._first = rooms or {}, debrief.first_entry
        self._lies = set(debrief.lies)
        self._entries: set[int] = set()  # what was typed in these goes
        self._cards: set[int] = set()  # and so does every look of these messages
        self._waits: set[str] = set()  # the prompts and timers that were set there
        self._posted: set[int] = set()
        self._looks = LastLooks()
        self._kept: Spool[tuple[dict[str, Any], list[dict[str, Any]]]] = Spool()
        for step in steps:
            self._read(step)

    def __len__(self) -> int:
        return len(self._kept)

    def steps(self) -> Iterator[Step]:
        for row, letters in self._kept:
            shown = [self._letter(e) for e in letters if hash(e["card"]) not in self._cards]
            if (step := Step(SimpleNamespace(**row), shown)).story:
                yield step

    def __iter__(self) -> Iterator[Item]:
        """In chapters, by mission if the game has any. Its bookkeeping is an item apart."""
        chapter = ""
        for step in self.steps():
            chapter = self.text(_new_chapter(step)) or chapter
            is_lie = bool(self._lies and _marks(step) & self._lies)
            standing = list(filter(self._looks.stands, step.story))
            for is_folded in (False, True):
                if letters := [e for e in standing if _is_bookkeeping(step, e) is is_folded]:
                    yield Item(
                        step.at, letters, step.agents, step.topics, is_lie, chapter, is_folded
                    )

    def _read(self, step: Step) -> None:
        cards = {hash(each.row.card) for each in step.letters if each.letter.notice.card}
        begun, marks = cards - self._posted, _marks(step)
        self._posted |= begun
        if PRIVATE in self._left_out and self._is_private(step, marks):
            self._cards |= begun
            marks |= {PRIVATE}
        if PRIVATE in self._left_out and CONFIDED in step.topics and step.row.files != "[]":
            self._entries.add(step.number)
        told = (e for e in step.letters if self.allows(PRIVATE) or not e.letter.notice.confidential)
        stored = [each.row._asdict() for each in told]
        if self._left_out & _references(step):
            self._entries.update(*(_entries_of(each["body"]) for each in stored))
            self._cards |= cards
        if step.row.undone or self._left_out & marks or self._only_reminds(step):
            self._entries.add(step.number)
            if not step.row.undone:
                self._waits |= {c.id for c in step.changes if c.kind in _WAITS and not c.before}
        elif step.number >= self._first and step.story and PREPARATION not in step.topics:
            self._looks.note(step.story)
            self._kept.append((step.row._asdict(), stored))

    def _only_reminds(self, step: Step) -> bool:
        """Of something that is left out, whose topic the reminder has too."""
        of_play = [change for change in step.changes if not KINDS[change.kind].HOUSEKEEPING]
        is_reminder = all(change.kind in _WAITS for change in of_play)
        return is_reminder and any(change.id in self._waits for change in of_play)

    def ties(self, ties: Sequence[Tie], unnamed: Collection[str]) -> list[Tie]:
        """Without those of a topic or a codename that is left out."""
        hidden = {*self._left_out, *unnamed}
        return [
            replace(tie, **{name: self.text(text) for name, text in vars(tie).items()})
            for tie in ties
            if not hidden & {tie.source, tie.target, tie.kind.lower(), tie.topic}
        ]

    def allows(self, topic: str) -> bool:
        return topic not in self._left_out

    def text(self, text: str) -> str:
        return without(text, self._entries, REDACTION, confided=PRIVATE in self._left_out)

    def _is_private(self, step: Step, marks: set[str]) -> bool:
        rooms = (
            self._rooms.get(each.letter.to.id)
            for each in step.letters
            if each.kind == Kind.CHANNEL and each.letter.readers is None
        )
        return PRIVATE in marks or any(room and room.private for room in rooms)

    def _letter(self, row: dict[str, Any]) -> StoredLetter:
        def file(found: Any) -> Any:
            return None if self._entries.intersection(found.get("entries", ())) else found

        if confided_in(row["body"]) or not self._entries.isdisjoint(_entries_of(row["body"])):
            told = json.loads(row["body"])
            told["notice"] = stored_json.walk(told["notice"], self.text, file)
            row["body"] = rows.as_json(told)
        return StoredLetter(SimpleNamespace(**row))


def who_wrote_to_whom(steps: Iterable[Step], debrief: Debrief, cast: Sequence[Agent]) -> list[Tie]:
    names = {agent.id: agent.codename for agent in cast}
    counted: Counter[tuple[str, str, str]] = Counter()
    for step in steps:
        kind = "lies" if _is_lie(step, debrief) else "mail"
        for body in (c.after for c in step.changes if c.kind == Mail.KIND and c.after):
            mail = Mail.model_validate_json(body)
            between = [each for each in mail.recipients if each in names and mail.sender in names]
            counted.update((names[mail.sender], names[each], kind) for each in between)
    return [Tie(*key, label=str(number)) for key, number in counted.items()]


def _is_lie(step: Step, debrief: Debrief) -> bool:
    return bool(debrief.lies and _marks(step) & {*debrief.lies})


def _marks(step: Step) -> set[str]:
    """What a GM can name a step by. Of its topics, only those count that it is about.

    A wager is about the wager, although it rolls dice and may earn a cross on the way.
    """
    touched = [topic for change in step.changes if (topic := KINDS[change.kind].TOPIC)]
    stated = set(step.topics) - {*touched, *([] if step.row.name == _ROLL else ["dice"])}
    about = [] if stated - {"gm", PRIVATE, CONFIDED, PREPARATION} else touched[:1]
    return {*stated, *about, *step.agents, *_references(step)}


def _references(step: Step) -> set[str]:
    return {each.letter.reference for each in step.letters}


def _entries_of(body: str) -> set[int]:
    """Whose words and files a stored letter holds."""
    files = json.loads(body)["notice"]["files"] if '"digest"' in body else ()
    return entries_in(body) | {entry for file in files for entry in file.get("entries", ())}


def _new_chapter(step: Step) -> str:
    for change in step.changes:
        kind = KINDS[change.kind]
        if change.after and kind.chapter is not Entity.chapter:
            title = kind.model_validate_json(change.after).chapter
            if title != (change.before and kind.model_validate_json(change.before).chapter):
                return title
    return ""


def _is_bookkeeping(step: Step, letter: Letter) -> bool:
    """The bot's record of a command, what it asked of the GM, and the GM's edits."""
    if letter.to.kind is Kind.CHANNEL:
        return False
    is_for_the_gm = not letter.heading and bool(letter.notice.card or letter.notice.controls)
    is_routine = step.row.name.startswith(_ROUTINE)
    return is_for_the_gm or is_routine or letter.notice.title == step.row.name
