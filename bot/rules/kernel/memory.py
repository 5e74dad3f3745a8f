"""What an agent remembers, and the other questions that only the store can answer.

A rule asks with `game.look_up`. The engine finds the answer and runs the rule again.
"""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, Generic, Literal, TypeVar

from pydantic import Field

from bot.rules.kernel.authors import Words, unsigned
from bot.rules.kernel.campaign import GM
from bot.rules.kernel.entities import Entity, Record
from bot.rules.kernel.mail import Mail
from bot.rules.kernel.notices import Notice
from bot.rules.kernel.reading import tidy

A = TypeVar("A", covariant=True)


class Memo(Record):
    """An entry of a casebook. Its id begins with its agent's and a colon."""

    title: Words = ""
    text: Words
    at: datetime

    @property
    def owner(self) -> str:
        return self.id.partition(":")[0]


class Clue(Memo):
    KIND = "casebook-clue"
    source: Words  # where it came from, such as "The database" or a codename
    about: list[Words] = Field(default_factory=list)  # people and places, for the board


class OwnNote(Memo):
    KIND = "casebook-note"
    HOUSEKEEPING = True  # no move in the game, so the GM's undo passes over it


@dataclass(frozen=True)
class Memory:
    """A mail that an agent wrote or got, an entry of their casebook, or a message to them."""

    at: datetime
    mail: Mail | None = None
    memo: Memo | None = None
    told: Notice | None = None

    @property
    def words(self) -> list[str]:
        if mail := self.mail:
            enclosed = (mail.enclosed.title, mail.enclosed.text) if mail.enclosed else ()
            return [mail.text, mail.cell, *enclosed]
        if memo := self.memo:
            return [memo.title, memo.text, memo.source if isinstance(memo, Clue) else ""]
        told = self.told or Notice()
        return [told.title, told.text, *(part for each in told.fields for part in each)]


class Query(Generic[A]):
    """A frozen dataclass, whose answer is an `A`."""


@dataclass(frozen=True)
class Recall(Query[list[Memory]]):
    """An agent's memories, newest first."""

    agent_id: str
    most: int
    user_id: int | None = None  # whose DMs are theirs. With none, only mail and entries count.
    seat: int = 0
    only: Literal["", "mail"] = ""
    partner: str = ""  # only mail between them and this agent, or the GM
    words: str = ""  # all of which it has
    private_since: datetime | None = None  # what was private before was their last player's

    def among(self, at: datetime, added: Iterable[Entity], told: Iterable[Notice]) -> list[Memory]:
        """Those of one action, which added these records and sent them these notices."""
        found = [Memory(at, **{name: value}) for name, value in self._own(at, added, told)]
        wanted = searchable(self.words).split()
        return [e for e in found if all(w in searchable(" ".join(e.words)) for w in wanted)]

    def _own(
        self, at: datetime, added: Iterable[Entity], told: Iterable[Notice]
    ) -> Iterator[tuple[str, Any]]:
        is_inherited = self.private_since is not None and at < self.private_since
        has_mail = False
        for each in added:
            if isinstance(each, Mail) and self.agent_id in (each.sender, *each.recipients):
                has_mail, others = True, (each.sender, *each.recipients)
                is_withheld = is_inherited and each.recipients == [GM]
                is_withheld |= self.agent_id in each.withheld
                if self.partner in ("", *others) and not is_withheld:
                    yield "mail", each
            is_theirs = isinstance(each, Memo) and each.owner == self.agent_id
            if is_theirs and not self.only and not (is_inherited and isinstance(each, OwnNote)):
                yield "memo", each
        yield from (("told", each) for each in told if not (self.only or has_mail))


@dataclass(frozen=True)
class News(Query[list[Memory]]):
    """What a player was last sent for this agent, and could read at the table. Newest first."""

    agent_id: str
    user_id: int
    seat: int
    most: int


@dataclass(frozen=True)
class Backlog:
    letters: Mapping[str, int] = field(default_factory=dict)  # by destination
    warning: str = ""


@dataclass(frozen=True)
class Undelivered(Query[Backlog]):
    """What cannot get through."""


def searchable(text: str) -> str:
    return tidy(unsigned(text).replace("\\", "").replace("**", "")).casefold().replace("\0", " ")
