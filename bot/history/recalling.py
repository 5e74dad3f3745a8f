"""An agent's memories, read from the journal and the letters through the log's index."""

from bot.engine import audiences, sent
from bot.engine.destinations import Destination
from bot.engine.directory import Listing
from bot.engine.engine import Engine
from bot.engine.letters import Letter
from bot.history import index, search, steps
from bot.rules.kernel.campaign import GM, PRIVATE
from bot.rules.kernel.mail import Mail
from bot.rules.kernel.memory import Memo, Memory, News, Recall, searchable
from bot.store import fulltext
from bot.store.database import Database


async def answer(engine: Engine, campaign_id: str, query: Recall | News) -> list[Memory]:
    listing = engine.directory[campaign_id]
    if isinstance(query, Recall):
        return await recall(engine.database, listing, query)
    return await news(engine.database, listing, query)


async def recall(database: Database, listing: Listing, query: Recall) -> list[Memory]:
    """The index only narrows the search: what counts is what this agent wrote or was sent."""
    tags = [query.agent_id, "" if query.partner == GM else query.partner]
    every = [
        *search.pieces_of(*searchable(query.words).split()),
        *map(index.tag, filter(None, tags)),
    ]
    topics = [[index.tag("mail"), index.tag(PRIVATE)]] if query.only else []
    wanted, dms = fulltext.having(every, *topics), Destination.user(query.user_id)
    found: list[Memory] = []
    cards: set[str] = set()
    async for step in search.candidates(database, listing.id, wanted, steps.NEWEST):
        if step.number < listing.season_began:
            break
        if query.agent_id not in step.agents or step.row.undone:
            continue
        sent_to_them = (e for e in step.letters if e.row.destination == dms and not e.row.void)
        letters = [e.letter for e in sent_to_them if _is_for(e.letter, query)]
        told = [each.notice for each in letters if each.card not in cards]
        cards.update(each.card for each in letters)
        found += query.among(step.at, step.added(Mail, Memo), told)
        if len(found) >= query.most:
            break
    return found[: query.most]


async def news(database: Database, listing: Listing, query: News) -> list[Memory]:
    places = [Destination.user(query.user_id), Destination.channel(listing.table_id)]
    letters = await sent.latest(database, places, [listing.id], skip=0, most=query.most)
    return [
        Memory(each.at, told=each.notice)
        for each in letters
        if (_is_for(each, query) if each.to == places[0] else _could_read(each, query.user_id))
    ]


def _is_for(letter: Letter, query: Recall | News) -> bool:
    is_theirs = letter.reader == query.agent_id or not (letter.reader or query.seat)
    return is_theirs and letter.tells and not letter.corrects


def _could_read(letter: Letter, user_id: int) -> bool:
    readers = letter.readers
    return readers is not None and audiences.includes(readers, user_id) and not letter.corrects
