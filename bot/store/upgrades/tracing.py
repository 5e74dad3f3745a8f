"""Signing, after the fact, the words and files that release 1 stored without their authors.

Its journal says what each action's person typed, and which entities the action looked at. Only
those texts can be in what it wrote. Where two authors' words cannot be told apart, neither is
signed: a doubt must not cost a bystander their words.
"""

import json
import re
from array import array
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, TypeAlias

from bot.rules.kernel.authors import PASSAGE, entries_in, signed, unsigned
from bot.rules.kernel.campaign import Agent
from bot.rules.kernel.entities import KINDS
from bot.rules.kernel.prompts import Prompt
from bot.rules.kernel.reading import fold, items, tidy
from bot.rules.kernel.ruleset import HouseTables, Ruleset, shipped_text
from bot.rules.kernel.state import Change
from bot.rules.kernel.text import QUOTE, one_line, plain, quote
from bot.store import stored_json
from bot.store.scratch import Shelf

NOBODY = 0
Key: TypeAlias = tuple[str, str]
_REMEMBERED = 200  # former texts of one thing: as far back as an undo can bring one
_DISTINCT = 24  # characters; anything shorter counts only where the bot set it off
_LONGEST_UNCUT = 900  # characters; more may have been spread over fields or pages
_QUOTATION = re.compile(r"(?m)(^>.*(?:\n>.*)*)")
_SET_OFF_BEFORE = re.compile(r"(^|[*“(\n]|[:,;·•|→] |\n +)\Z")
_SET_OFF_AFTER = re.compile(r"$|[*”):,;.\n]| [·(×→]| d\d")


def names_of_the_game(rules: Ruleset, entities: Iterable[tuple[str, str, str]]) -> set[str]:
    """Codenames and the tables' words, folded. Typing one picks it, and does not write it."""
    tables, codenames = [shipped_text(rules.tables.FILE, rules.tables.PACKAGE)], []
    for kind, _, body in entities:
        if kind == HouseTables.KIND:
            tables.append(json.loads(body)["toml"])
        elif kind == Agent.KIND:
            codenames.append(json.loads(body)["codename"])
    in_tables = re.findall(r'(?<=")[^"\n]{1,40}(?=")|[\w-]+(?= *=|\])', "\n".join(tables))
    return set(map(fold, [*in_tables, "GM", *codenames]))


def uploads_of(entry: Any) -> list[str]:
    """The journal lists a transcript that a rule kept as it lists a person's own file."""
    if entry.files == "[]":
        return []
    if re.search(r"(?m)^(file|attachment): ", unsigned(entry.detail)):
        return list(json.loads(entry.files))
    changes = [change for change in json.loads(entry.changes) if change[0] != Prompt.KIND]
    return [
        digest
        for digest in json.loads(entry.files)
        if any(
            digest in (after or "") and digest not in (before or "")
            for *_, before, after in changes
        )
    ]


@dataclass(frozen=True)
class Step:
    row: Any
    letters: Sequence[Any]

    @property
    def number(self) -> int:
        return int(self.row.number)


@dataclass
class Traced:
    """A step with its words signed."""

    detail: str
    changes: list[Change]
    notices: dict[int, Any]  # as JSON, by the letter's id; none where there is nothing to sign


@dataclass
class _InHand:
    """The texts that one action could have written down, each with the entry that it is from."""

    people: Sequence[int]  # who made each entry, by its number
    authors: defaultdict[str, set[int]] = field(default_factory=lambda: defaultdict(set))
    files: dict[str, int] = field(default_factory=dict)

    def author(self, text: str) -> int:
        found = self.authors[text]
        known = range(len(self.people))
        is_one_person = len({self.people[e] if e in known else NOBODY for e in found}) == 1
        return min(found) if is_one_person else NOBODY


class Tracer:
    """Give it every step, oldest first."""

    def __init__(self, names: Collection[str]) -> None:
        # The text files that the bot wrote, by digest. Those put here are signed in place.
        self.texts: Shelf[str, str] = Shelf(in_memory=8)
        self.traced: set[int] = set()  # the entries whose words it has signed
        self._names = names
        self._made: dict[str, Any] = {}  # the bot's own files, with whom they quote
        self._people = array("q")
        self._known: Shelf[Key, dict[str, str]] = Shelf()  # text, and it signed
        self._files: Shelf[Key, dict[str, int]] = Shelf()

    def trace(self, step: Step) -> Traced:
        self._people.extend([NOBODY] * (step.number + 1 - len(self._people)))
        self._people[step.number] = step.row.user_id or NOBODY
        typed, detail = json.loads(step.row.words), step.row.detail
        own = {text.strip() for text in typed if text.strip()}
        if step.row.user_id and detail == unsigned(detail) and (typed or detail):
            self.traced.add(step.number)
            detail = signed(detail, step.number)
        if not self.traced:
            return Traced(detail, [], {})
        notices = {each.id: json.loads(each.body)["notice"] for each in step.letters}
        hand = self._in_hand(step, own)
        stored = map(Change._make, json.loads(step.row.changes))
        changes = [self._change(change, step.number, own, hand) for change in stored]
        for change in changes:
            self._pick_up(hand, (change.kind, change.id))
        if step.row.detail and step.number in self.traced:
            hand.authors[step.row.detail] = {step.number}
        for each in step.letters:
            key = (each.destination, each.card)
            notices[each.id] = self._signed(notices[each.id], key, hand, step)
        return Traced(detail, changes, notices)

    def as_last_seen(self, kind: str, entity_id: str, body: str | None) -> str | None:
        if not self.traced:
            return body
        key = (kind, entity_id)
        known, files = self._known.get(key) or {}, self._files.get(key) or {}
        return stored_json.rewritten(
            body,
            lambda text: known.get(text, text),
            lambda file: (
                self._made.get(file["digest"]) or _from(file, [files.get(file["digest"], NOBODY)])
            ),
        )

    def _in_hand(self, step: Step, own: set[str]) -> _InHand:
        hand = _InHand(self._people)
        for kind, entity_id in json.loads(step.row.consulted):
            self._pick_up(hand, (kind, entity_id))
        for text in own:
            for part in {text, tidy(text), *text.splitlines(), *items(text)}:
                if part.strip() and (part == text or self._is_free(part)):
                    hand.authors[part.strip()].add(step.number)
        if step.number in self.traced:
            hand.files |= dict.fromkeys(uploads_of(step.row), step.number)
        return hand

    def _pick_up(self, hand: _InHand, key: Key) -> None:
        for text, with_marks in (self._known.get(key) or {}).items():
            passages = [(found[2], _entry_of(found[0])) for found in PASSAGE.finditer(with_marks)]
            for words, entry in passages or [(text, NOBODY)]:
                hand.authors[_as_typed(words) if passages else words].add(entry)
        for digest, entry in (self._files.get(key) or {}).items():
            hand.files.setdefault(digest, entry)

    def _change(self, change: Change, number: int, own: set[str], hand: _InHand) -> Change:
        key = (change.kind, change.id)
        before = self.as_last_seen(*key, change.before)
        is_history = KINDS[change.kind].IS_RECORD
        known, held = self._known.get(key) or {}, {}

        def sign(text: str) -> str:
            if text not in known:
                typed_now = number in hand.authors.get(text, ()) or any(
                    fold(text) == fold(each) != "" for each in own
                )
                if typed_now and (self._is_free(text) or (is_history and text in own)):
                    known[text] = signed(text, number)
                else:
                    known[text] = self._sign(text, hand)
            held[text] = known[text]
            return known[text]

        def attribute(file: Any) -> Any:
            if file["digest"] not in hand.files:
                return self._made_by_the_bot(file, hand, ())
            files = self._files.setdefault(key, {})
            return _from(file, [files.setdefault(file["digest"], hand.files[file["digest"]])])

        after = stored_json.rewritten(change.after, sign, attribute)
        former = [pair for pair in known.items() if pair[0] != pair[1] and pair[0] not in held]
        self._known[key] = dict(former[-_REMEMBERED:]) | held
        return Change(change.kind, change.id, before, after)

    def _signed(self, notice: Any, key: Key, hand: _InHand, step: Step) -> Any:
        # An undo sends a card's earlier look again.
        known = self._known.setdefault(key, {}) if notice["card"] else {}
        for text in list(known)[: -2 * _REMEMBERED]:
            del known[text]

        def sign(text: str) -> str:
            known[text] = known.pop(text, "") or self._sign(text, hand)
            return known[text]

        is_final = "final" in json.loads(step.row.topics)

        def attribute(file: Any) -> Any:
            if file["digest"] in hand.files:
                return _from(file, [hand.files[file["digest"]]])
            return self._made_by_the_bot(file, hand, self.traced if is_final else ())

        return stored_json.walk(notice, sign, attribute)

    def _made_by_the_bot(self, file: Any, hand: _InHand, also: Iterable[int]) -> Any:
        digest = file["digest"]
        if file.get("entries"):
            return file
        if digest not in self._made:
            self._made[digest] = _from(file, {*map(hand.author, list(hand.authors)), *also})
            if text := self.texts.get(digest):
                self.texts[digest] = text = self._sign(text, hand)
                quoted = _from(file, entries_in(text))
                self._made[digest] = {**quoted, "is_signed_text": True} if quoted != file else file
        return {**self._made[digest], "name": file["name"]}

    def _sign(self, text: str, hand: _InHand) -> str:
        if text != unsigned(text) or not text.strip():
            return text
        candidates = sorted(hand.authors, key=len, reverse=True)
        for words in candidates:
            if words.count("\n") and text.startswith(words) and _is_detail(words, hand):
                rest = self._sign(text.removeprefix(words), hand)
                return _by(words, hand.author(words)) + rest
        parts = _QUOTATION.split(text)
        for position, part in enumerate(parts):
            sign = self._sign_quotation if position % 2 else self._sign_lines
            parts[position] = sign(part, candidates, hand)
        return "".join(parts)

    def _sign_quotation(self, block: str, candidates: list[str], hand: _InHand) -> str:
        """It is one person's, whole or cut short, or else a page of something long."""
        body = block.removeprefix(QUOTE)
        piece, is_cut = body.removesuffix("…").strip(), block.endswith("…")
        whole = [
            words for words in candidates if _as_typed(quote(words)) == _as_typed(block).rstrip()
        ] or [
            words
            for words in candidates
            if (is_cut or len(words) > _LONGEST_UNCUT) and piece in quote(words)
        ]
        authors = {hand.author(words) for words in whole}
        if len(authors) != 1 or not block.startswith(QUOTE):
            return block
        return QUOTE + _by(body, authors.pop())

    def _sign_lines(self, text: str, candidates: list[str], hand: _InHand) -> str:
        taken: list[tuple[int, int, int]] = []
        for words in candidates:
            for start, end in _places(text, words):
                if all(end <= first or last <= start for first, last, _ in taken):
                    author = hand.author(words) if self._is_free(words) else NOBODY
                    taken.append((start, end, author))
        for start, end, author in sorted(taken, reverse=True):
            text = text[:start] + _by(text[start:end], author) + text[end:]
        return text

    def _is_free(self, text: str) -> bool:
        return fold(text) not in self._names and any(map(str.isalpha, text))


@lru_cache(maxsize=512)
def _spellings(words: str) -> tuple[str, list[str]]:
    """As it is escaped, and every way in which it may stand in a message."""
    ways = dict.fromkeys((words, plain(words), one_line(words), *words.splitlines()))
    return plain(words), list(filter(str.strip, ways))


def _places(text: str, words: str) -> Iterator[tuple[int, int]]:
    escaped, spellings = _spellings(words)
    for spelling in spellings:
        start = text.find(spelling)
        while start >= 0:
            end = start + len(spelling)
            set_off = _SET_OFF_BEFORE.search(text[max(start - 8, 0) : start] if start else "")
            if len(spelling) >= _DISTINCT or (set_off and _SET_OFF_AFTER.match(text, end)):
                yield start, end
            start = text.find(spelling, end)
    if len(words) > _DISTINCT and (start := text.find(escaped[:_DISTINCT])) >= 0:
        shortened, dots, _ = text[start:].partition("…")
        if dots and escaped.startswith(shortened):
            yield start, start + len(shortened)


def _is_detail(words: str, hand: _InHand) -> bool:
    return bool(re.match(r"[\w\\]+:[ \n]", words)) and hand.author(words) != NOBODY


def _by(text: str, entry: int) -> str:
    return signed(text, entry) if entry != NOBODY else text


def _from(file: Any, entries: Iterable[int]) -> Any:
    found = sorted(set(entries) - {NOBODY})
    return {**file, "entries": found} if found and not file.get("entries") else file


def _entry_of(passage: str) -> int:
    return entries_in(passage).pop()


def _as_typed(passage: str) -> str:
    """A passage of a notice, without what quoting and escaping added."""
    return re.sub(r"\\(?=[\\*_~`|\[\]<>#@(])", "", passage.replace(f"\n{QUOTE}", "\n"))
