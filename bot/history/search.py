"""Searching a campaign's log and its books."""

from collections.abc import AsyncIterator, Collection
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, tzinfo

from bot.engine.engine import Engine
from bot.history import index, steps
from bot.history.steps import Step
from bot.rules.kernel import dates
from bot.rules.kernel.campaign import NOTES, PREPARATION, PRIVATE
from bot.rules.kernel.entities import KINDS, Book
from bot.rules.kernel.memory import searchable
from bot.rules.kernel.reading import fold
from bot.rules.kernel.ruleset import Ruleset
from bot.store import fulltext, statements
from bot.store.database import Database

__all__ = ["find_books"]
PAGE = 8
_MOST_PIECES = 60


@dataclass(frozen=True)
class Query:
    agent_id: str = ""
    topic: str = ""
    day: date | None = None
    text: str = ""
    zone: tzinfo = UTC  # in which `day` is meant

    def matches(self, step: Step) -> bool:
        return (
            self.agent_id in ("", *step.agents)
            and self.topic in ("", *step.topics)
            and self.day in (None, step.at.astimezone(self.zone).date())
            and bool(step.story)
            and searchable(self.text) in index.wording(step)
        )

    def for_the_index(self) -> str:
        """It finds every entry that matches, and a few that do not."""
        tags = [index.tag(each) for each in (self.agent_id, self.topic) if each]
        every = [*pieces_of(searchable(self.text)), *tags]
        if self.day is None:
            return fulltext.having(every or [index.tag()])
        ends = (datetime.combine(self.day, each, self.zone) for each in (time.min, time.max))
        return fulltext.having(every, [index.tag(end.astimezone(UTC).date()) for end in ends])


def pieces_of(*texts: str) -> list[str]:
    """What the index has of each entry that holds them all."""
    pieces = dict.fromkeys(text[at : at + 3] for text in texts for at in range(len(text) - 2))
    return [*list(pieces)[:_MOST_PIECES], *index.rare_letters("".join(e[:2] for e in texts))]


def topics(rules: Ruleset) -> list[str]:
    own = {kind.TOPIC for name, kind in [*KINDS.items()] if name.startswith(rules.key)}
    story = ("announcement", "handout", "cell", "speech", NOTES, PREPARATION)
    return ["mail", PRIVATE, "dice", "gm", "campaign", "undo", *story, *sorted(own - {""})]


async def find(database: Database, campaign_id: str, query: Query, before: int) -> list[Step]:
    """Newest first: a page, and one more if there are others."""
    found = []
    async for step in candidates(database, campaign_id, query.for_the_index(), before):
        if query.matches(step):
            found.append(step)
        if len(found) > PAGE:
            break
    return found


async def find_books(
    engine: Engine,
    campaign_id: str,
    kind: type[Book],
    words: str,
    readers: Collection[str] | None,
    page: int,
    in_a_page: int,
) -> tuple[list[str], int]:
    """The ids on a page, or on the last, newest first, and how many have all these words."""
    await index.catch_up(engine, campaign_id)
    tables, read = fulltext.of(campaign_id), engine.database.read
    pieces = [index.padded(word) for word in map(fold, words.split()) if word]
    allowed = [] if readers is None else [[index.tag(each) for each in readers]]
    query = fulltext.having([*pieces, index.tag(kind.KIND)], *allowed)
    ((total,),) = await read(tables.count_books, query=query)
    skip = min(page - 1, max(total - 1, 0) // in_a_page) * in_a_page
    return [
        row.id for row in await read(tables.books, query=query, skip=skip, most=in_a_page)
    ], total


def read_day(typed: str, now: datetime) -> date:
    return dates.past_day(typed, now.date())


async def candidates(
    database: Database, campaign_id: str, wanted: str, before: int
) -> AsyncIterator[Step]:
    """Newest first: all that are not indexed yet, and then those that the index points to."""
    indexed = await index.reach(database, campaign_id) or 0
    (newest,) = await database.read(statements.LAST_ENTRY, campaign_id=campaign_id)
    for last in range(min(newest.number, before - 1), indexed, -index.BATCH):
        numbers = range(last, max(last - index.BATCH, indexed), -1)
        for step in reversed(await steps.numbered(database, campaign_id, list(numbers))):
            yield step
    entries = fulltext.of(campaign_id).entries
    before, most = min(before, indexed + 1), PAGE + 1
    while before > 1 and (
        found := await database.read(entries, query=wanted, before=before, most=most)
    ):
        (before,), most = found[-1], min(2 * most, index.BATCH)
        for step in reversed(await steps.numbered(database, campaign_id, [n for (n,) in found])):
            yield step
