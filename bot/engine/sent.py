"""Looking up stored letters: for an inbox, for the desk, and for what a DM answers."""

import json
from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import partial

from bot.engine.destinations import Destination
from bot.engine.letters import LETTER, Letter, random_id
from bot.engine.rows import as_json
from bot.rules.features.waiting.play_screen import SOLO
from bot.rules.kernel.authors import confided_in, without
from bot.rules.kernel.campaign import Agent
from bot.rules.kernel.safety import Author
from bot.rules.kernel.state import entry_of
from bot.store import statements, stored_json
from bot.store.database import Database, Write


async def latest(
    database: Database,
    destinations: Sequence[Destination],
    campaign_ids: Sequence[str],
    *,
    skip: int,
    most: int,
) -> list[Letter]:
    """Newest first, each card in its last look."""
    read = partial(database.read, statements.INBOX, campaign_ids=campaign_ids, skip=0)
    # One at a time, or SQLite would sort all that they have ever been sent.
    rows = [row for to in destinations for row in await read(destinations=[to], most=skip + most)]
    rows.sort(key=lambda row: -row.id)
    return [LETTER.validate_json(row.body) for row in rows[skip : skip + most]]


async def undelivered(database: Database, campaign_id: str) -> dict[str, int]:
    """How many letters wait for each destination."""
    return dict(await database.read(statements.UNDELIVERED, campaign_id=campaign_id))


async def in_message(database: Database, to: Destination, message_id: int | None) -> list[Letter]:
    rows = await database.read(statements.LETTERS_IN_MESSAGE, destination=to, message_id=message_id)
    return [LETTER.validate_json(row.body) for row in rows]


async def edit_of(database: Database, message_id: int, among: int) -> tuple[str, int] | None:
    """The queue in which an edit of that message waits, and its place among the first few."""
    for shown in await database.read(statements.CARD_IN_MESSAGE, message_id=message_id):
        queue = await database.read(statements.WAITING, destination=shown.destination, most=among)
        for place, row in enumerate(queue):
            if row.card == shown.card and not LETTER.validate_json(row.body).deletes:
                return shown.destination, place
    return None


async def holding(
    database: Database, campaign_id: str, to: Destination, key: str
) -> tuple[int, list[Letter]]:
    """The journal entry and the pages of the letter that has this random key in it."""
    which = {"campaign_id": campaign_id, "destination": to}
    for found in await database.read(statements.LETTER_HOLDING, **which, key=f'"{key}"'):
        pages: list[Letter] = []
        up_to = {"entry": found.entry, "id": found.id}
        for row in await database.read(statements.PAGES_UP_TO, **which, **up_to):
            pages.insert(0, LETTER.validate_json(row.body))
            if not pages[0].notice.title.endswith("(continued)"):
                break
        return found.entry, pages
    return 0, []


async def authors(
    database: Database, campaign_id: str, entries: Collection[int]
) -> dict[int, Author]:
    rows = await database.read(statements.AUTHORS, campaign_id=campaign_id, numbers=[*entries])
    return {row.number: Author(row.user_id, row.agent_id, '"gm"' in row.topics) for row in rows}


async def newest_id(database: Database) -> int:
    ((newest,),) = await database.read(statements.NEWEST_LETTER)
    return int(newest)


async def last_writer(database: Database, to: Destination, since_id: int) -> str | None:
    """The campaign that last wrote there, if any has since that letter."""
    rows = await database.read(statements.LAST_SENT, destination=to)
    return next((row.campaign_id for row in rows if row.id > since_id), None)


async def note_reply(
    database: Database, campaign_id: str, source: int, channel_id: int, message_id: int
) -> None:
    """Where a public answer stands, so that undoing and erasing can reach it."""
    key = {"of_campaign": campaign_id, "source": source}
    place = {"channel_id": channel_id, "message_id": message_id}
    await database.commit([(statements.MARK_REPLY, key | place)])


async def bequeathing(database: Database, campaign_id: str, agent: Agent, heir: int) -> list[Write]:
    """Puts what an agent was sent into its new player's inbox and dossier, and posts none of it.

    What was typed in a private field was for the last player alone.
    """
    people = {"former": Destination.user(agent.user_id), "heir": Destination.user(heir)}
    which = {"of_campaign": campaign_id, "first": entry_of(agent), "agent_id": agent.id}
    writes: list[Write] = [(statements.COPY_LETTERS, which | people)]
    theirs = {"campaign_id": campaign_id, "destination": people["former"]}
    for row in await database.read(statements.LETTERS_TO, **theirs):
        if confided_in(row.body):
            letter = json.loads(row.body) | {"destination": people["heir"]}
            hide = partial(without, entries=(), instead="(private)", confided=True)
            body = as_json(stored_json.walk(letter, hide, lambda file: file))
            copy = {"heir": people["heir"], "of_card": row.card, "reference": letter["reference"]}
            writes.append((statements.CHANGE_COPY, {**copy, "body": body}))
    return writes


async def without_buttons(database: Database, campaign_id: str) -> list[Letter]:
    """Each live card's last look, as an edit that takes its controls away, but for Play again."""
    rows = await database.read(statements.CARDS_WITH_CONTROLS, campaign_id=campaign_id)
    cards = (LETTER.validate_json(row.body).silenced() for row in rows)
    return [
        replace(
            e,
            notice=replace(e.notice, controls=()),
            reference=random_id(),
            corrects=True,
            needs_gm=False,
        )
        for e in cards
        if any(each.call.name != SOLO.name for each in e.notice.controls)
    ]
