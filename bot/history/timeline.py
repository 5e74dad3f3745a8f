"""What a page about a campaign tells: the debrief, or one player's own view."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime

from bot.engine import audiences
from bot.engine.destinations import Destination, Kind
from bot.engine.letters import Letter
from bot.history.steps import Step
from bot.rules.kernel.campaign import CONFIDED, PRIVATE, Agent, Room
from bot.rules.kernel.notices import Notice
from bot.store.scratch import Spool

REDACTION = "██████"
_NOT_INHERITED = {"gm", PRIVATE, CONFIDED}
_IMAGE_TYPES = {"png": "png", "jpg": "jpeg", "jpeg": "jpeg", "gif": "gif", "webp": "webp"}


@dataclass(frozen=True)
class Item:
    at: datetime
    letters: list[Letter]
    agents: Sequence[str] = ()
    topics: Sequence[str] = ()
    is_lie: bool = False
    chapter: str = ""  # by default, its week
    is_folded: bool = False  # it is bookkeeping


@dataclass(frozen=True)
class Paper:
    """A handout: its way, and the captioned texts of its original and its forgeries."""

    title: str
    way: str
    versions: Sequence[tuple[str, str]]
    picture: bytes | None


@dataclass(frozen=True)
class Dossier:
    title: str
    subtitle: str
    stamp: str
    items: Iterable[Item]
    cast: Sequence[Agent] = ()
    channels: Mapping[int, str] = field(default_factory=dict)
    figures: Sequence[tuple[str, bytes]] = ()  # a caption and a PNG
    attachments: Mapping[str, bytes] = field(default_factory=dict)  # by digest
    papers: Sequence[Paper] = ()


class LastLooks:
    """A live card appears once, where it last changed. Note every letter before asking."""

    def __init__(self) -> None:
        self._references: dict[int, str] = {}

    def note(self, letters: Iterable[Letter]) -> None:
        for letter in letters:
            if letter.notice.card:
                self._references[_card(letter)] = letter.reference

    def stands(self, letter: Letter) -> bool:
        return self._references.get(_card(letter), letter.reference) == letter.reference


class OwnView:
    """What one player was sent, what they could read in a room, and what they did.

    `table_id` is a table whose past they can read today. `rooms` are those of unrecorded letters.
    A substitute also gets what their agents did before, except in private or by the GM's hand.
    """

    def __init__(
        self,
        steps: Iterable[Step],
        user_id: int,
        table_id: int,
        rooms: Mapping[int, Room] | None = None,
        agent_ids: Collection[str] = (),
    ) -> None:
        self._user_id, self._table_id, self._rooms = user_id, table_id, rooms or {}
        self._letters: Spool[Letter] = Spool()
        self._looks = LastLooks()
        dms = Destination.user(user_id)
        for step in steps:
            near = (e for e in step.letters if e.row.destination == dms or e.kind == Kind.CHANNEL)
            stored = (each.letter for each in near if each.row.state != "withdrawn")
            seen = [letter for letter in stored if letter.tells and self._could_read(letter)]
            is_inherited = step.row.agent_id in agent_ids and _NOT_INHERITED.isdisjoint(step.topics)
            if (step.row.user_id == user_id or is_inherited) and step.row.detail:
                deed = Notice(step.row.detail, step.row.name)
                seen.insert(0, Letter("", "", deed, step.at, heading="You"))
            self._looks.note(seen)
            for letter in seen:
                self._letters.append(letter)

    def __len__(self) -> int:
        return len(self._letters)

    def __iter__(self) -> Iterator[Item]:
        return self._items(self._letters)

    def __reversed__(self) -> Iterator[Item]:
        return self._items(reversed(self._letters))

    def _items(self, letters: Iterable[Letter]) -> Iterator[Item]:
        """One for each letter, or the page would show which came from one action."""
        return (Item(letter.at, [letter]) for letter in letters if self._looks.stands(letter))

    def _could_read(self, letter: Letter) -> bool:
        if letter.to.kind is not Kind.CHANNEL:
            return letter.to == Destination.user(self._user_id)
        room = self._rooms.get(letter.to.id, Room(readers=[]))
        readers = audiences.readers_of(room) if letter.readers is None else letter.readers
        return letter.to.id == self._table_id or audiences.includes(readers, self._user_id)


def image_type(name: str) -> str:
    return _IMAGE_TYPES.get(name.rpartition(".")[2].lower(), "")


def _card(letter: Letter) -> int:
    return hash((letter.destination, letter.card))
