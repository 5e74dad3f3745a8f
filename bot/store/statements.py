"""Every SQL statement, built once."""

from typing import Any

from sqlalchemy import (
    Executable,
    Table,
    bindparam,
    delete,
    exists,
    func,
    literal,
    literal_column,
    select,
    text,
    update,
)
from sqlalchemy.dialects.sqlite import insert
from sqlmodel import SQLModel

from bot.store import tables


def _table(row: type[SQLModel]) -> Table:
    return SQLModel.metadata.tables[str(row.__tablename__)]


campaign = _table(tables.CampaignRow)
entity = _table(tables.EntityRow)
journal = _table(tables.JournalRow)
letter = _table(tables.LetterRow)
file = _table(tables.FileRow)
person = _table(tables.PersonRow)
inbound = _table(tables.InboundRow)
indexed = _table(tables.IndexedRow)
job = _table(tables.JobRow)
erasing = _table(tables.ErasingRow)
_waiting = text(tables.IS_WAITING)


def _upsert(table: Table) -> Executable:
    statement = insert(table)
    values = {c.name: statement.excluded[c.name] for c in table.c if not c.primary_key}
    return statement.on_conflict_do_update(index_elements=list(table.primary_key), set_=values)


def _matching(table: Table, *columns: str) -> list[Any]:
    return [table.c[name] == bindparam(name) for name in columns]


CAMPAIGNS = select(campaign.c.listing)
SEALS = select(campaign.c.seals).where(campaign.c.id == bindparam("campaign_id"))
ADD_CAMPAIGN = insert(campaign)
SAVE_LISTING = update(campaign).where(campaign.c.id == bindparam("campaign_id"))
SAVE_SEALS = update(campaign).where(campaign.c.id == bindparam("campaign_id"))

_ENTITIES = select(entity.c.kind, entity.c.id, entity.c.body)
STATE = _ENTITIES.where(*_matching(entity, "campaign_id"), entity.c.is_record == False)  # noqa: E712
RECORDS = _ENTITIES.where(
    *_matching(entity, "campaign_id", "is_record", "kind"),
    entity.c.id.between(bindparam("first"), bindparam("last")),
)
LATEST_RECORDS = (
    _ENTITIES.where(
        *_matching(entity, "campaign_id", "kind"),
        text(tables.HAS_OWNER),
        literal_column(tables.OWNER) == bindparam("prefix"),
    )
    .order_by(literal_column(tables.ORDER).desc())
    .limit(bindparam("most"))
)
SAVE_ENTITY = _upsert(entity)
DELETE_ENTITY = delete(entity).where(*_matching(entity, "campaign_id", "is_record", "kind", "id"))
DROP_RECORDS = delete(entity).where(
    *_matching(entity, "campaign_id", "is_record", "kind"),
    func.coalesce(func.json_extract(entity.c.body, "$.order"), 0) < bindparam("before"),
)

ADD_ENTRY = insert(journal)
LAST_ENTRY = (
    select(journal.c.number, journal.c.next_position)
    .where(*_matching(journal, "campaign_id"))
    .order_by(journal.c.number.desc())
    .limit(1)
)

ADD_LETTER = insert(letter)
MARK_LETTER = update(letter).where(letter.c.id == bindparam("letter_id"))
WAITING_DESTINATIONS = select(letter.c.destination).where(_waiting).distinct()
WAITING = (
    select(letter)
    .where(_waiting, *_matching(letter, "destination"))
    .order_by(text(tables.IS_REWRITE), letter.c.id)  # an erasing's redraws hold up no new letter
    .limit(bindparam("most"))
)
WAITING_OF_CAMPAIGN = (
    select(letter)
    .where(_waiting, *_matching(letter, "destination", "campaign_id"))
    .order_by(letter.c.id)
)
MARK_REPLY = update(letter).where(
    letter.c.campaign_id == bindparam("of_campaign"),
    letter.c.entry
    == select(journal.c.number).where(*_matching(journal, "source")).scalar_subquery(),
    func.json_extract(letter.c.body, "$.is_reply"),
)
CARD_MESSAGE = (
    select(letter.c.channel_id, letter.c.message_id)
    .where(*_matching(letter, "destination", "card"), letter.c.message_id.is_not(None))
    .order_by(letter.c.id.desc())
    .limit(1)
)
_fleeting = func.coalesce(func.json_extract(letter.c.body, "$.fleeting"), 0) == 1
_reader = func.coalesce(func.json_extract(letter.c.body, "$.reader"), "")
_newer = letter.alias("newer")
INBOX = (
    select(letter)
    .where(
        letter.c.destination.in_(bindparam("destinations", expanding=True)),
        letter.c.campaign_id.in_(bindparam("campaign_ids", expanding=True)),
        letter.c.card != "",
        letter.c.state != "withdrawn",
        ~_fleeting,
        ~exists().where(
            _newer.c.destination == letter.c.destination,
            _newer.c.card == letter.c.card,
            _newer.c.id > letter.c.id,
        ),
    )
    .order_by(letter.c.id.desc())
    .limit(bindparam("most"))
    .offset(bindparam("skip"))
)
CARDS_WITH_CONTROLS = select(letter.c.body).where(
    *_matching(letter, "campaign_id"),
    func.json_extract(letter.c.body, "$.notice.card") != "",
    func.json_array_length(letter.c.body, "$.notice.controls") > 0,
    letter.c.state.in_([literal_column("'sent'"), literal_column("'waiting'")]),
    ~_fleeting,
    ~exists().where(
        _newer.c.destination == letter.c.destination,
        _newer.c.card == letter.c.card,
        _newer.c.id > letter.c.id,
    ),
)
COPY_LETTERS = insert(letter).from_select(
    ["campaign_id", "entry", "destination", "card", "body", "state", "void"],
    select(
        letter.c.campaign_id,
        letter.c.entry,
        bindparam("heir"),
        letter.c.card,
        func.json_set(letter.c.body, "$.destination", bindparam("heir")),
        literal("sent"),
        letter.c.void,
    )
    .where(
        letter.c.destination == bindparam("former"),
        letter.c.campaign_id == bindparam("of_campaign"),
        letter.c.entry >= bindparam("first"),
        (_reader == "") | (_reader == bindparam("agent_id")),
        letter.c.card != "",
        letter.c.state != "withdrawn",
        ~_fleeting,
    )
    .order_by(letter.c.id),
)
LETTERS_TO = select(letter).where(*_matching(letter, "destination", "campaign_id"))
CHANGE_COPY = update(letter).where(
    letter.c.destination == bindparam("heir"),
    letter.c.card == bindparam("of_card"),
    func.json_extract(letter.c.body, "$.reference") == bindparam("reference"),
)
NEWEST_LETTER = select(func.coalesce(func.max(letter.c.id), 0))
LAST_SENT = (
    select(letter.c.id, letter.c.campaign_id)
    .where(*_matching(letter, "destination"), letter.c.campaign_id != "")
    .order_by(letter.c.id.desc())
    .limit(1)
)
LETTERS_IN_MESSAGE = (
    select(letter).where(*_matching(letter, "destination", "message_id")).order_by(letter.c.id)
)
CARD_IN_MESSAGE = (
    select(letter.c.destination, letter.c.card).where(*_matching(letter, "message_id")).limit(1)
)
UNDELIVERED = (
    select(letter.c.destination, func.count())
    .where(
        _waiting,
        # As an expression, so that the queue is searched, and not the campaign's whole past.
        letter.c.campaign_id.concat("") == bindparam("campaign_id"),
        letter.c.card != "",
        ~_fleeting,
    )
    .group_by(letter.c.destination)
)

ADD_FILE = insert(file).on_conflict_do_nothing()
FILE = select(file.c.data).where(*_matching(file, "campaign_id", "digest"))
DELETE_FILES = delete(file).where(*_matching(file, "campaign_id"))

PEOPLE = select(person)
SAVE_PERSON = _upsert(person)

SAVE_INBOUND = _upsert(inbound)
INBOUND = select(inbound).where(*_matching(inbound, "message_id"))
INBOUND_SINCE = select(inbound.c.message_id).where(
    *_matching(inbound, "user_id"), inbound.c.message_id > bindparam("since")
)
DELETE_INBOUND = delete(inbound).where(*_matching(inbound, "message_id"))

# History: the log, undo, exports and erasing.

ENTRIES_BEFORE = (
    select(journal)
    .where(*_matching(journal, "campaign_id"), journal.c.number < bindparam("before"))
    .order_by(journal.c.number.desc())
    .limit(bindparam("most"))
)
_overheard = journal.c.topics.contains('"overheard"')
STEPS_BEFORE = ENTRIES_BEFORE.where(~_overheard)
OVERHEARD_CONSULTING = ENTRIES_BEFORE.where(
    _overheard, journal.c.consulted.contains(bindparam("entity_id"))
)
CAMPAIGN_CHANGES = select(journal.c.changes).where(
    *_matching(journal, "campaign_id"), journal.c.topics.contains('"campaign"')
)
CHANGES_MENTIONING = (
    select(journal.c.changes)
    .where(*_matching(journal, "campaign_id"), journal.c.changes.contains(bindparam("text")))
    .order_by(journal.c.number)
)
ENTRIES_NAMED = select(journal.c.number).where(*_matching(journal, "campaign_id", "name"))
UNRECORDED_AUDIENCES = (
    select(letter.c.destination, journal.c.agents)
    .distinct()
    .where(
        *_matching(letter, "campaign_id"),
        letter.c.destination.startswith("channel:"),
        func.json_extract(letter.c.body, "$.readers").is_(None),
        journal.c.campaign_id == letter.c.campaign_id,
        journal.c.number == letter.c.entry,
    )
)
LETTERS_OF_ENTRIES = (
    select(letter)
    .where(
        *_matching(letter, "campaign_id"),
        letter.c.entry.between(bindparam("first"), bindparam("last")),
    )
    .order_by(letter.c.id)
)
_drawn_by_an_undo = exists().where(
    journal.c.campaign_id == letter.c.campaign_id,
    journal.c.number == letter.c.entry,
    journal.c.topics.contains('"undo"'),
)
EARLIER_LOOKS = (
    select(letter)
    .where(*_matching(letter, "destination", "card"), ~letter.c.void)
    # What an undo drew after the letter `first` shows the step that is now being undone.
    .where((letter.c.id < bindparam("first", 2**62)) | ~_drawn_by_an_undo)
    .order_by(letter.c.id.desc())
    .limit(bindparam("most"))
)
LOOK_BEFORE = (
    select(letter.c.id)
    .where(*_matching(letter, "destination", "card"), ~letter.c.void, letter.c.id < bindparam("id"))
    .limit(1)
)
CHANGE_ENTRY = update(journal).where(
    journal.c.campaign_id == bindparam("of_campaign"), journal.c.number == bindparam("of_number")
)
WITHDRAW_LETTER = MARK_LETTER.where(_waiting).values(state="withdrawn")
DELETE_FILE = delete(file).where(*_matching(file, "campaign_id", "digest"))

ALL_ENTITIES = (
    select(entity).where(*_matching(entity, "campaign_id")).order_by(entity.c.kind, entity.c.id)
)
ALL_ENTRIES = select(journal).where(*_matching(journal, "campaign_id")).order_by(journal.c.number)
ALL_LETTERS = select(letter).where(*_matching(letter, "campaign_id")).order_by(letter.c.id)
ALL_FILES = select(file).where(*_matching(file, "campaign_id")).order_by(file.c.digest)
DIGESTS = select(file.c.digest).where(*_matching(file, "campaign_id"))
FILE_BYTES = select(func.coalesce(func.sum(func.length(file.c.data)), 0)).where(
    *_matching(file, "campaign_id")
)
_uploaded = func.json_each(journal.c.files).table_valued("value")
FILE_BYTES_OF_USER = FILE_BYTES.where(
    file.c.digest.in_(
        select(_uploaded.c.value)
        .select_from(journal.join(_uploaded, literal(True)))
        .where(*_matching(journal, "campaign_id", "user_id"), text(tables.HAS_FILES))
    )
)
HELD_BYTES_OF_USER = select(func.coalesce(func.sum(func.length(file.c.data)), 0)).where(
    file.c.campaign_id.in_(
        select(literal("dm:").concat(inbound.c.message_id)).where(*_matching(inbound, "user_id"))
    )
)
DELETE_CAMPAIGN = [
    delete(campaign).where(campaign.c.id == bindparam("campaign_id")),
    *(
        delete(t).where(*_matching(t, "campaign_id"))
        for t in (entity, journal, letter, file, inbound)
    ),
]
INBOUND_OF_USER = select(inbound).where(*_matching(inbound, "user_id", "campaign_id"))
DELETE_LETTERS_TO = delete(letter).where(*_matching(letter, "destination", "campaign_id"))
DELETE_PERSON = delete(person).where(*_matching(person, "user_id"))

# Long campaigns: these read in an order that an index has, or write a little at a time.

ENTRIES_AFTER = ALL_ENTRIES.where(journal.c.number > bindparam("after"))
LETTERS_AFTER = (
    select(letter)
    .where(*_matching(letter, "campaign_id"), letter.c.entry > bindparam("after"))
    .order_by(letter.c.entry, letter.c.id)
)
_numbers: Any = bindparam("numbers", expanding=True)
ENTRIES_AMONG = ALL_ENTRIES.where(journal.c.number.in_(_numbers))
AUTHORS = select(journal.c.number, journal.c.user_id, journal.c.agent_id, journal.c.topics).where(
    *_matching(journal, "campaign_id"), journal.c.number.in_(_numbers)
)
LETTER_HOLDING = (
    LETTERS_TO.where(letter.c.body.contains(bindparam("key"))).order_by(letter.c.id.desc()).limit(1)
)
PAGES_UP_TO = LETTERS_TO.where(
    *_matching(letter, "entry"), letter.c.id <= bindparam("id")
).order_by(letter.c.id.desc())
LETTERS_AMONG = (
    select(letter)
    .where(*_matching(letter, "campaign_id"), letter.c.entry.in_(_numbers))
    .order_by(letter.c.entry, letter.c.id)
)
EVERY_ENTITY = (
    select(entity)
    .where(*_matching(entity, "campaign_id"))
    .order_by(entity.c.is_record, entity.c.kind, entity.c.id)
)
_reference = func.json_extract(letter.c.body, "$.reference")
REFERENCES = select(_reference).where(
    *_matching(letter, "campaign_id"), _reference.in_(bindparam("references", expanding=True))
)
_same_record = (
    entity.c.campaign_id == bindparam("of_campaign"),
    entity.c.is_record == True,  # noqa: E712
    entity.c.kind == bindparam("of_kind"),
    entity.c.id == bindparam("of_id"),
    entity.c.body == bindparam("was"),
)
CHANGE_RECORD_IF_SAME = update(entity).where(*_same_record)
DELETE_RECORD_IF_SAME = delete(entity).where(*_same_record)
DELETE_LETTER = delete(letter).where(letter.c.id == bindparam("letter_id"))


def _some_of(table: Table, most: int) -> tuple[Executable, Executable]:
    """Whether a campaign has rows there, and deleting a few."""
    rowid: Any = literal_column("rowid")
    some = select(rowid).select_from(table).where(*_matching(table, "campaign_id"))
    return some.limit(1), delete(table).where(rowid.in_(some.limit(most).correlate(None)))


LEFT_OF_CAMPAIGN = [*(_some_of(t, 2000) for t in (letter, journal, entity)), _some_of(file, 2)]
WITHDRAW_ALL = (
    update(letter)
    .where(_waiting, letter.c.campaign_id.concat("") == bindparam("of_campaign"))
    .values(state="withdrawn")
)

LET_IN = update(letter).where(
    letter.c.campaign_id == bindparam("of_campaign"),
    letter.c.entry == bindparam("of_entry"),
    letter.c.destination.concat("") == bindparam("to"),
    letter.c.state == "arriving",
)

INDEXED = select(indexed.c.up_to).where(*_matching(indexed, "campaign_id"))
SAVE_INDEXED = _upsert(indexed)
DELETE_INDEXED = delete(indexed).where(*_matching(indexed, "campaign_id"))
_newest = select(func.max(journal.c.number)).where(journal.c.campaign_id == campaign.c.id)
_reached = select(indexed.c.up_to).where(indexed.c.campaign_id == campaign.c.id)
BEHIND_THEIR_INDEX = select(campaign.c.id).where(
    _newest.scalar_subquery() - func.coalesce(_reached.scalar_subquery(), 0) > bindparam("by")
)

JOBS = select(job)
ADD_JOB = _upsert(job)
DELETE_JOB = delete(job).where(*_matching(job, "id"))
ERASINGS = select(erasing.c.id)
ADD_ERASING = insert(erasing).on_conflict_do_nothing()
