"""Letters for a room that is gone go to the same readers by another way."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from bot.engine import audiences, letters
from bot.engine.audiences import ANYONE, Readers
from bot.engine.destinations import Destination
from bot.engine.directory import Listing
from bot.engine.engine import Engine
from bot.engine.letters import LETTER, Letter, random_id
from bot.rules.features.mail import delivery
from bot.rules.kernel.campaign import Room
from bot.rules.kernel.game import Cause
from bot.store import statements
from bot.store.database import Write

_HEADING = "From a room that is gone"


async def forward(engine: Engine, listing: Listing, channel_id: int) -> None:
    """To the table, if that shows them to nobody new. Otherwise by DM, and to the GMs."""
    read = partial(engine.database.read, campaign_id=listing.id)
    rows = await read(statements.WAITING_OF_CAMPAIGN, destination=Destination.channel(channel_id))
    waiting = [(row, LETTER.validate_json(row.body)) for row in rows]
    table = await engine.survey(listing, listing.table_id)
    unrecorded = {}
    if any(letter.readers is None for _, letter in waiting):
        unrecorded = dict(await audiences.of_unrecorded(engine.database, listing, engine.survey))
    cause = Cause("Delivery", topic="delivery")
    known = await engine.act(listing.id, cause, lambda game: game.get(Room, str(channel_id)))
    inferred = unrecorded.get(channel_id) or Room(readers=[], private=True)
    room = known if known and known.surveyed else inferred
    writes: list[Write] = []
    destinations, by_dm = set(), False
    for row, letter in waiting:
        if letter.rewrites:  # erasing must still try the message itself
            continue
        if letter.is_reply:  # it only corrects an answer, which has gone with the room
            writes.append((statements.WITHDRAW_LETTER, {"letter_id": row.id}))
            continue
        readers = letter.readers
        if readers is None:
            readers = audiences.readers_of(room)
        to_table = _is_no_wider(table, room, readers)
        moved, *copies = _readdressed(replace(letter, readers=readers), listing, to_table)
        body = LETTER.dump_json(moved).decode()
        values = {"letter_id": row.id, "destination": moved.destination, "body": body}
        writes.append((statements.MARK_LETTER, values))
        writes += [letters.write(copy, row.entry, void=row.void) for copy in copies]
        destinations |= {each.destination for each in (moved, *copies)}
        by_dm |= not to_table
    lose = partial(delivery.lose_room, channel_id=channel_id, as_known=room, by_dm=by_dm)
    await engine.act(listing.id, cause, lose, writes)
    engine.on_letters(sorted(destinations))


def _is_no_wider(table: Room | None, room: Room, readers: Readers) -> bool:
    if readers == ANYONE:
        return True
    at_table = table and table.readers
    return at_table is not None and not room.private and set(at_table) <= set(readers)


def _readdressed(letter: Letter, listing: Listing, to_table: bool) -> Iterator[Letter]:
    if to_table:
        yield replace(letter, destination=Destination.channel(listing.table_id))
        return
    # With a card of its own it is posted alone, so that an undo can correct it.
    notice = replace(letter.notice, card=letter.card)
    for_gms = Destination.gms(listing.id)
    yield replace(letter.silenced(), destination=for_gms, heading=_HEADING, notice=notice)
    for user_id in listing.players:
        if audiences.includes(letter.readers or (), user_id):
            yield replace(
                letter,
                destination=Destination.user(user_id),
                notice=notice,
                heading=_HEADING,
                reference=random_id(),
                sounds=user_id in letter.pings,
                pings=(),
            )
