"""What a campaign stores, apart from its sheets and settings."""

from dataclasses import dataclass
from datetime import date, datetime, timedelta
from typing import Literal, TypeAlias

from pydantic import Field

from bot.api import Book, Entity, File, Model, Record, Words
from bot.rules.clandestine.rolls.dice import BARE
from bot.rules.clandestine.stalking_logs import counting
from bot.rules.clandestine.tables import Enhancer, Kind

Stage: TypeAlias = Literal["offered", "preparing", "submitted", "approved", "closed"]
Purpose: TypeAlias = Literal["", "political", "ransom"]
_STAGES: dict[Stage, str] = {
    "offered": "Offered",
    "preparing": "Being prepared",
    "submitted": "With the Minister",
    "approved": "Approved",
}
Tag: TypeAlias = Literal["member", "private", "neither"]
_CLOCK_SKEW = timedelta(seconds=5)  # between Discord and the host
MOCK = "MW"  # the contract number of a mock war


class Terms(Entity):
    kind: Kind
    employer: str
    target: str
    assassins: list[str]
    accepted: list[str] = Field(default_factory=list)
    stage: Stage = "offered"
    message: Words = ""  # the employer's, to the assassins
    purpose: Purpose = ""
    reason: Words = ""
    evidence: Words = ""
    files: list[File] = Field(default_factory=list)
    number: str = ""
    outcome: str = ""
    has_card: bool = False  # in each assassin's DMs
    is_revealed: bool = False  # its target knows the employer

    @property
    def parties(self) -> list[str]:
        return [*self.assassins, self.employer]

    @property
    def status(self) -> str:
        return self.outcome or _STAGES[self.stage]


class Contract(Terms):
    KIND = "clandestine-contract"
    TOPIC = "contract"


class ClosedContract(Terms, Record):
    KIND = "clandestine-closed-contract"


class Room(Entity):
    """Under its channel's id."""

    KIND = "clandestine-room"
    LASTS = True
    tag: Tag
    is_forum: bool = False  # its posts are then one room


class Watch(Entity):
    """Something that listens to a room, and how far it has got."""

    room_id: int
    since: datetime  # by the real clock, as messages are
    read_up_to: int = 0
    threads: dict[int, int] = Field(default_factory=dict)  # how far it has got in each
    fresh: list[int] = Field(default_factory=list)  # the last messages that a proxy bot may replace

    @property
    def hears_threads(self) -> bool:
        return False

    def covers(self, room_id: int, parent_id: int | None) -> bool:
        return self.room_id == room_id or (self.hears_threads and self.room_id == parent_id)

    def is_news(self, room_id: int, message_id: int, at: datetime) -> bool:
        if at < self.since - _CLOCK_SKEW:  # another watch on the room is further behind
            return False
        return message_id > (
            self.read_up_to if room_id == self.room_id else self.threads.get(room_id, 0)
        )

    def mark_read(self, room_id: int, message_id: int) -> None:
        if room_id == self.room_id:
            self.read_up_to = message_id
        else:
            self.threads[room_id] = message_id


class Bar(Watch):
    KIND = "clandestine-bar"
    agent: str
    until: datetime
    returned: bool = False

    @property
    def hears_threads(self) -> bool:
        return True


class Mourning(Model):
    """Another character of the same player's has died, and may yet have last words."""

    dead: str
    entry: int  # of the journal
    until: datetime  # by the real clock


class Voice(Entity):
    """What a room's history cannot tell of a character. It is under their id."""

    KIND = "clandestine-voice"
    HOUSEKEEPING = True
    # Names with their portraits, and whether their own player was the last to post with each.
    looks: dict[str, bool] = Field(default_factory=dict)
    as_another: int = 0  # their player's last plain post that was for another character
    spoke: dict[int, datetime] = Field(default_factory=dict)  # when last, in each room
    posts: dict[int, tuple[int, datetime]] = Field(default_factory=dict)  # the last behind `spoke`
    mourning: Mourning | None = None


class Stakeout(Watch):
    KIND = "clandestine-stakeout"
    TOPIC = "stalking"
    assassin: str
    target: str
    until: datetime
    messages: int = 0
    target_lines: int = 0
    own_lines: int = 0
    in_forum: bool = False
    halted: bool = False  # it ran out while short, and waits for its assassin's word

    @property
    def hears_threads(self) -> bool:
        return self.in_forum


class Log(Record):
    """One that has enough lines. Its id starts with its assassin's."""

    KIND = "clandestine-log"
    TOPIC = "stalking"
    book: str  # where its lines are
    assassin: str
    target: str
    day: date
    verified: bool  # the bot heard it, and was not merely handed it
    target_lines: int
    own_lines: int
    fingerprints: list[str]
    contract: str = ""  # the one that it has counted for


class Draft(Record):
    """An upload that its assassin has yet to keep. Its id starts with theirs."""

    KIND = "clandestine-draft"
    TOPIC = "stalking"
    logs: list[Log]


class Line(Record):
    """Of a transcript or a stalking log, whose id is the prefix of its own.

    An uploaded log never changes, so one holds the whole of it.
    """

    KIND = "clandestine-line"
    at: datetime | None
    speaker: str = ""  # an agent's id or GM; nobody for the bot's own account
    text: Words
    unconfirmed: bool = False  # see `Said`
    look: str = ""  # of a proxied post
    room_id: int = 0  # likewise

    @property
    def counted(self) -> list[str]:
        return [] if self.unconfirmed else counting.counted_lines(self.text)

    @property
    def fingerprints(self) -> list[str]:
        return counting.fingerprints(self.counted)


class Transcript(Book):
    KIND = "clandestine-transcript"
    PAGES = Line
    title: str
    number: str
    at: datetime
    heading: list[Words]
    outcome: str

    @property
    def wording(self) -> list[str]:
        return [self.title, self.number, self.outcome, *self.heading]


class Cooldown(Entity):
    """No attempt of this kind on the target: by that assassin or, without one, by anybody."""

    KIND = "clandestine-cooldown"
    kind: str  # aa, ka or MOCK, so that a mock war shields nobody
    target: str
    assassin: str = ""
    until: datetime
    room_id: int = 0  # where its cause happened


class Match(Model):
    attackers: list[str]
    defender: str
    attack: int = 0
    defence: int = 0
    round: int = 1
    turn: int = 0  # a place among the fighters
    automatic: list[str] = Field(default_factory=list)
    idle: list[str] = Field(default_factory=list)  # they let their last turn run out

    @property
    def fighters(self) -> list[str]:
        return [*self.attackers, self.defender]


class Attempt(Watch):
    KIND = "clandestine-attempt"
    TOPIC = "attempt"
    kind: Kind
    number: str
    contract_id: str = ""
    captivity_id: str = ""  # for a Release Match
    target: str
    assassins: list[str]
    guard: str = ""  # for as long as they stand in for the target
    first_guard: str = ""  # and after that too
    forum_id: int = 0  # if its room is a post of one
    awaited: list[str] = Field(default_factory=list)  # partners; until they join, nobody knows
    statements: dict[str, Words] = Field(default_factory=dict)  # for strikes still to come
    enhancers: dict[str, Enhancer] = Field(default_factory=dict)
    concealed: dict[str, Words] = Field(default_factory=dict)  # enhancers' names, not yet shown
    seen: list[str] = Field(default_factory=list)  # by the perception roll
    known: list[str] = Field(default_factory=list)  # seen, or given away by a strike
    gone: list[str] = Field(default_factory=list)  # unseen, and since taken out of it
    strikers: list[str] = Field(default_factory=list)  # still to strike
    response: Literal["", "dodge", "flee"] = ""
    wounds: dict[str, int] = Field(default_factory=dict)
    match: Match | None = None
    recent: list[Words] = Field(default_factory=list)  # the card's lines
    overheard: int = 0

    @property
    def is_mock(self) -> bool:
        return self.number == MOCK

    @property
    def defender(self) -> str:
        return self.guard or self.target

    @property
    def engaged(self) -> list[str]:
        """Those without whom it cannot go on."""
        if self.match:
            return self.match.fighters
        present = [each for each in self.assassins if each not in self.gone]
        return [*present, *([] if self.awaited else [self.target, self.defender])]

    def enhancer(self, agent_id: str) -> Enhancer:
        return self.enhancers.get(agent_id, BARE)


class Offer(Model):
    """The message that bears someone's terms, which loses its buttons when they lapse."""

    card: str
    text: Words
    readers: list[str]


class Captivity(Entity):
    KIND = "clandestine-captivity"
    TOPIC = "captivity"
    captive: str
    kidnappers: list[str]
    contract_id: str
    number: str
    room_id: int
    until: datetime
    next_match: datetime
    callers: list[str] = Field(default_factory=list)  # outsiders whom nobody has answered yet
    negotiators: list[str] = Field(default_factory=list)  # and those who have been answered
    ransoms: dict[str, int] = Field(default_factory=dict)  # each one's latest offer or demand
    offers: dict[str, Offer] = Field(default_factory=dict)  # under the same keys
    messages: int = 0
    forum_id: int = 0  # if its room is a post of one
    since: datetime  # from when, by the real clock, a post elsewhere is reported
    strayed: list[int] = Field(default_factory=list)  # the rooms in which they were reported

    @property
    def talkers(self) -> list[str]:
        return [self.captive, *self.kidnappers, *self.negotiators]


@dataclass(frozen=True)
class Demanded:
    """A kidnapper has named a ransom."""

    captivity: Captivity
    kidnapper: str


@dataclass(frozen=True)
class Over:
    """An attempt or a captivity has ended."""


class Protection(Entity):
    """Under the ward's id."""

    KIND = "clandestine-protection"
    TOPIC = "bodyguard"
    guard: str
    asked: bool = False  # until the guard has agreed


class HouseEnhancer(Model):
    """Sheets name it. Its bearers are listed here too, since erasing can make names alike."""

    name: Words
    effect: Enhancer
    holders: list[str] = Field(default_factory=list)
    readied_by: list[str] = Field(default_factory=list)


class Armoury(Entity):
    """The Minister's own enhancers, which come on top of the data file's."""

    KIND = "clandestine-armoury"
    LASTS = True
    made: list[HouseEnhancer] = Field(default_factory=list)
