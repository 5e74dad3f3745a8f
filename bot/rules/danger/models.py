"""What is stored of a mission: its state, the event on the table, and its story so far."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from pydantic import Field

from bot.api import GM, Entity, Game, Model, Record, Refusal, Room, Words, plain
from bot.rules.danger import dice
from bot.rules.danger.sheet import Character, Score
from bot.rules.danger.tables import DangerSettings

LONGEST_NARRATION = 1500
LONGEST_ASIDE = 150
MOST_LINKS = 30
MOST_SPENDS = 30  # on one roll
Deed: TypeAlias = Literal["add", "reroll", "remove", "challenge"]


@dataclass(frozen=True)
class Reviewed:
    """Points or people have moved, or an event is settled."""


@dataclass(frozen=True)
class MissionEnded:
    """Its recap has been posted."""


class Parts(Model):
    """What a briefing was dealt from. The deck's keys are stored, so they never change."""

    seed: str
    place: str
    villain: str
    plot: str
    wrinkle: str


class Mission(Entity):
    """A campaign's first mission can be played before the GM types a briefing."""

    KIND = "danger-mission"
    number: int = 1
    title: Words = ""
    briefing: Words = ""
    goal: int | None = None
    signature_points: int | None = None  # where the briefing names its own figure
    phase: Literal["active", "overdrive", "completed", "aborted"] = "active"
    gm_points: int = 0
    winner: str = ""  # from overdrive on: an agent's id, or GM
    events: int = 0
    beats: int = 0
    gm_event: int = 0  # the number of the last that the GM opened
    parts: Parts | None = None
    told: list[int] = Field(default_factory=list)  # checksums of the deck's lines that were drawn

    @property
    def over(self) -> bool:
        return self.phase in ("completed", "aborted")

    @property
    def chapter(self) -> str:
        return self.title or (f"Mission {self.number}" if self.begun else "")

    @property
    def heading(self) -> str:
        return plain(self.title) or f"Mission {self.number}"

    @property
    def begun(self) -> bool:
        return bool(self.briefing or self.events or self.beats)

    def privileged(self, who: str) -> bool:
        return self.phase == "overdrive" and who == self.winner != GM

    def target(self, game: Game) -> int:
        return self.goal or game.one(DangerSettings).goal


class Spend(Model):
    """One point, from a score or else from the Bond with someone."""

    deed: Deed
    score: Score | None = None
    bond: Character | None = None
    before: int = 0
    after: int = 0
    aside: Words = ""  # how the Bond comes into it


class Link(Model):
    """One declaration and its roll: the opening, or a challenge to the link before."""

    who: str  # an agent's id, or GM
    text: Words
    score: Score | None = None  # a Bond uses none
    bond_type: Words = ""
    signature: bool = False
    dice: list[int] = Field(default_factory=list)
    spends: list[Spend] = Field(default_factory=list)

    @property
    def clean(self) -> bool:
        return self.signature or not dice.matches(self.dice)

    @property
    def sixes(self) -> int:
        return self.dice.count(dice.SIX)


def standing(links: list[Link]) -> Link | None:
    """A complication ends a chain, and leaves the link before it standing."""
    return next((link for link in reversed(links) if link.clean), None)


class Chain(Entity):
    """The event or Bond on the table. There is one at a time."""

    KIND = "danger-chain"
    TOPIC = "event"
    number: int
    links: list[Link] = Field(default_factory=list)
    bond: Character | None = None
    final: bool = False
    channel_id: int
    card: str
    spending: bool = True  # the last roller's turn; then the others'
    passed: list[str] = Field(default_factory=list)
    writing: list[str] = Field(default_factory=list)

    @property
    def last(self) -> Link:
        return self.links[-1]

    @property
    def next_pool(self) -> int:
        return dice.challenge_pool(len(self.last.dice))

    def place(self, game: Game) -> str:
        """Where its card is. The cards of a room that is gone follow its readers."""
        if game.campaign.solo:
            return "your DMs"
        room = game.get(Room, str(self.channel_id))
        if not (room and room.lost):
            return f"<#{self.channel_id}>"
        return "the DMs of its room's readers" if room.private else f"<#{game.campaign.table_id}>"


class Draft(Entity):
    """The text of a challenge that came too late, under its writer's id."""

    KIND = "danger-draft"
    texts: dict[str, Words] = Field(default_factory=dict)
    room_id: int | None = None  # the private room that it must stay in


class Habits(Entity):
    """What someone need not be asked each time. It is under their agent's id, or GM."""

    KIND = "danger-habits"
    LASTS = True
    keeps: bool = False  # their own clean dice, without spending
    passes: bool = False  # on everyone else's


class Succession(Entity):
    """Who follows a dead agent. It is under their id, and was added when they died."""

    KIND = "danger-succession"
    card: str = ""  # the DM that tells of the death
    heir: str = ""


class Team(Model):
    agency: Words
    points: int


class Beat(Record):
    """One moment of a mission's story."""

    KIND = "danger-beat"
    kind: Literal["insertion", "event", "bond", "final", "death", "overdrive", "abort"]
    who: str
    text: Words = ""
    links: list[Link] = Field(default_factory=list)
    bond: Character | None = None
    points: int = 0
    room_id: int | None = None  # where it was told, if not at the table itself


class PastMission(Record):
    """A finished mission, under its number."""

    KIND = "danger-past-mission"
    TOPIC = "mission"
    mission: Mission
    standings: dict[str, int]
    teams: list[Team] = Field(default_factory=list)


def under_way(game: Game) -> Mission:
    mission = game.one(Mission)
    if mission.over:
        briefs = (
            "" if game.campaign.run_by_bot else " The GM briefs the next with `/danger mission`."
        )
        raise Refusal(f"The mission is over.{briefs}")
    return mission


def open_chain(game: Game) -> Chain:
    chain = game.first(Chain)
    if chain is None:
        raise Refusal("No event is open. Start one with `/danger event`.")
    return chain


def remember(game: Game, beat: Beat, channel_id: int | None = None) -> None:
    mission = game.one(Mission)
    beat.room_id = None if channel_id == game.campaign.table_id else channel_id
    mission.beats += 1
    beat.id = f"{mission.number}:{mission.beats:06}"
    game.add(beat)
