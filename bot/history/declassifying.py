"""What the debrief tells: every step that the GM has not left out, and no quotation of those."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from types import SimpleNamespace
from typing import Any

from bot.engine import rows
from bot.engine.destinations import Kind
from bot.engine.letters import LETTER
from bot.history import stored_json
from bot.history.steps import Step, StoredLetter
from bot.history.timeline import REDACTION, Item, with_final_cards
from bot.history.tracing import Tracer
from bot.rules.features.debrief import Debrief
from bot.rules.features.mail import Mail
from bot.rules.kernel.authors import entries_in, without
from bot.rules.kernel.campaign import PREPARATION, PRIVATE, Agent, Room
from bot.rules.kernel.entities import KINDS
from bot.rules.kernel.ruleset import Tie

_NEVER_TOLD = {"undo", "final", "delivery"}
_ROLL = "/roll"


class Censor:
    """Knows what is left out, and takes it out of whatever quotes it."""

    def __init__(
        self,
        steps: Sequence[Step],
        debrief: Debrief,
        *,
        names: Collection[str] = (),
        confidential: Collection[str] = (),
        rooms: Mapping[int, Room] | None = None,
    ) -> None:
        """`confidential` names a GM's commands, and `rooms` are those of unrecorded letters."""
        self._left_out = {*debrief.left_out, *_NEVER_TOLD} - {PREPARATION}
        self._confidential, self._rooms = confidential, rooms or {}
        tracer = Tracer(names)
        self._steps = [(step, tracer.trace(step).notices) for step in steps]
        self._entries: set[int] = set()  # what was typed in these goes
        self._cards: set[str] = set()  # and so does every look of these messages
        posted: set[str] = set()
        for step, notices in self._steps:
            begun = {each.row.card for each in step.letters} - posted
            posted |= begun
            if self._is_left_out(step):
                self._entries.add(step.number)
            if PRIVATE in self._left_out and self._is_private(step):
                self._cards |= begun
            if self._left_out & _references(step):
                self._entries |= entries_in(rows.as_json(notices)) | _entries_of_files(notices)
                self._cards |= {each.row.card for each in step.letters}

    def steps(self) -> list[Step]:
        shown = (
            Step(step.row, [self._letter(each, notices[each.row.id]) for each in kept])
            for step, notices in self._steps
            if not (self._is_left_out(step) or PREPARATION in step.topics)
            if (kept := [each for each in step.letters if each.row.card not in self._cards])
        )
        return [step for step in shown if step.story]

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

    def _is_left_out(self, step: Step) -> bool:
        found = _marks(step) | ({PRIVATE} if self._is_private(step) else set())
        return bool(step.row.undone or self._left_out & found)

    def _is_private(self, step: Step) -> bool:
        rooms = (
            self._rooms.get(each.letter.to.id)
            for each in step.letters
            if each.kind == Kind.CHANNEL and each.letter.readers is None
        )
        is_marked = PRIVATE in _marks(step) or step.row.name in self._confidential
        return is_marked or any(room and room.private for room in rooms)

    def text(self, text: str) -> str:
        return without(text, self._entries, REDACTION)

    def _letter(self, stored: StoredLetter, notice: Any) -> StoredLetter:
        def file(found: Any) -> Any:
            return None if self._entries.intersection(found.get("entries", ())) else found

        told = LETTER.dump_python(stored.letter, mode="json")
        told["notice"] = stored_json.walk(notice, self.text, file)
        return StoredLetter(SimpleNamespace(**{**stored.row._asdict(), "body": rows.as_json(told)}))


def declassified(steps: Sequence[Step], debrief: Debrief) -> list[Step]:
    return Censor(steps, debrief).steps()


def timeline(steps: Sequence[Step], debrief: Debrief) -> list[Item]:
    items = [
        Item(step.at, step.story, step.agents, step.topics, _is_lie(step, debrief))
        for step in steps
    ]
    return with_final_cards(items)


def who_wrote_to_whom(steps: Sequence[Step], debrief: Debrief, cast: Sequence[Agent]) -> list[Tie]:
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
    return bool(_marks(step) & {*debrief.lies})


def _marks(step: Step) -> set[str]:
    """What a GM can name a step by. Of its topics, only those count that it is about.

    A wager is about the wager, although it rolls dice and may earn a cross on the way.
    """
    touched = [topic for change in step.changes if (topic := KINDS[change.kind].TOPIC)]
    stated = set(step.topics) - {*touched, *([] if step.row.name == _ROLL else ["dice"])}
    about = [] if stated - {"gm", PRIVATE, PREPARATION} else touched[:1]
    return {*stated, *about, *step.agents, *_references(step)}


def _references(step: Step) -> set[str]:
    return {each.letter.reference for each in step.letters}


def _entries_of_files(notices: Mapping[int, Any]) -> set[int]:
    files = (file for notice in notices.values() for file in notice["files"])
    return {entry for file in files for entry in file.get("entries", ())}
