"""The database's tables. A change here needs a migration in `migrations/versions`."""

from sqlalchemy import BigInteger, Index, text
from sqlmodel import Field, SQLModel

# SQLite uses an index on an expression only where a query spells it the same way.
OWNER, HAS_OWNER = "substr(id, 1, instr(id, ':'))", "is_record AND instr(id, ':')"
ORDER = "json_extract(body, '$.order')"
HAS_FILES = "files != '[]'"
IS_WAITING, IS_REWRITE = "state = 'waiting'", "card = ''"


class CampaignRow(SQLModel, table=True):
    __tablename__ = "campaign"
    id: str = Field(primary_key=True)
    seals: str  # JSON: the seeds of its dice, the current one last
    listing: str  # JSON: what finding the campaign takes, derived from its entities


class EntityRow(SQLModel, table=True):
    __tablename__ = "entity"
    __table_args__ = (
        Index(
            "entity_shelves",  # the newest records of one owner, whose id and a colon begin theirs
            "campaign_id",
            "kind",
            text(OWNER),
            text(ORDER),
            sqlite_where=text(HAS_OWNER),
        ),
    )
    campaign_id: str = Field(primary_key=True)
    is_record: bool = Field(primary_key=True)  # keeps history out of the way of a campaign's load
    kind: str = Field(primary_key=True)
    id: str = Field(primary_key=True)
    body: str  # JSON


class JournalRow(SQLModel, table=True):
    __tablename__ = "journal"
    __table_args__ = (
        Index("journal_uploads", "campaign_id", "user_id", sqlite_where=text(HAS_FILES)),
    )
    campaign_id: str = Field(primary_key=True)
    number: int = Field(primary_key=True)
    at: float  # seconds since 1970, like every time here
    source: int | None = Field(sa_type=BigInteger, unique=True)  # the interaction or DM
    user_id: int | None = Field(sa_type=BigInteger)
    agent_id: str | None
    name: str
    detail: str
    changes: str  # JSON: [kind, id, before, after] for each entity changed
    dice: str  # JSON: [position, sides, face] for each die
    next_position: int
    consulted: str  # JSON: [kind, id] for each entity that it may depend on
    agents: str  # JSON: the ids of those who acted, were told or were changed
    topics: str  # JSON
    words: str  # JSON: the person's free text
    files: str  # JSON: the digests of their files
    undone: bool


class LetterRow(SQLModel, table=True):
    """One message, or one entry of the GM channel. It stays after it is sent."""

    __tablename__ = "letter"
    __table_args__ = (
        Index("letter_queue", "destination", text(IS_REWRITE), "id", sqlite_where=text(IS_WAITING)),
        Index("letter_cards", "destination", "card", "id"),
        Index("letter_inbox", "destination", "id"),
        Index("letter_by_message", "message_id", sqlite_where=text("message_id IS NOT NULL")),
        Index("letter_by_entry", "campaign_id", "entry"),
        # An erased letter's id must not pass to a new one while a courier still holds it.
        {"sqlite_autoincrement": True},
    )
    id: int | None = Field(default=None, primary_key=True)
    campaign_id: str  # empty for the bot's own questions to a person
    entry: int  # the journal entry that caused it
    destination: str
    card: str  # letters to one destination with one card are versions of one message
    body: str  # JSON
    state: str  # waiting, sent, refused or withdrawn; arriving, during an import
    void: bool  # no part of the story: it was undone, or it corrects another
    channel_id: int | None = Field(default=None, sa_type=BigInteger)
    message_id: int | None = Field(default=None, sa_type=BigInteger)


class FileRow(SQLModel, table=True):
    __tablename__ = "file"
    campaign_id: str = Field(primary_key=True)
    digest: str = Field(primary_key=True)
    data: bytes


class PersonRow(SQLModel, table=True):
    __tablename__ = "person"
    user_id: int = Field(sa_type=BigInteger, primary_key=True)
    dm_channel_id: int | None = Field(default=None, sa_type=BigInteger)
    read_up_to: int = Field(default=0, sa_type=BigInteger)  # the last DM dealt with
    focus: str = ""  # the campaign chosen with /campaign switch
    focus_since: int = 0  # the newest letter at that time
    plain: bool = False  # whole messages as text
    pings: bool = True
    time_zone: str = "UTC"


class InboundRow(SQLModel, table=True):
    """A player's DM, kept so that an edit or a deletion can show what it said."""

    __tablename__ = "inbound"
    message_id: int = Field(sa_type=BigInteger, primary_key=True)
    user_id: int = Field(sa_type=BigInteger, index=True)
    campaign_id: str  # empty until its writer says which
    text: str
    files: str  # JSON


class IndexedRow(SQLModel, table=True):
    """How far a campaign's full-text tables reach. They exist only while it has this row."""

    __tablename__ = "indexed"
    campaign_id: str = Field(primary_key=True)
    up_to: int  # a journal entry


class JobRow(SQLModel, table=True):
    """Long work that is under way, for the next process to finish or to own up to."""

    __tablename__ = "job"
    id: str = Field(primary_key=True)
    command: str
    campaign_id: str
    user_id: int = Field(sa_type=BigInteger)  # who asked, or who is being erased
    agents: str = ""  # the ids of the agents of whoever is being erased
    keeps_names: bool = False  # their codenames are to stay


class ErasingRow(SQLModel, table=True):
    """A line of the list of erasings that has been taken up. An older backup lacks it."""

    __tablename__ = "erasing"
    id: str = Field(primary_key=True)
