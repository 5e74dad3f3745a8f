"""What a campaign stores, other than its sheets and settings."""

from typing import Literal

from pydantic import Field

from bot.api import Entity, Model, Notice, Words, missions, plain
from bot.rules.topsecret.rolls.dice import LUCKY
from bot.rules.topsecret.tables import Approach, Asset, Check, Profile

Cover = Literal["", "light cover", "cover"]
Gait = Literal["", "moving", "running", "evading"]  # from the easiest to hit


class Part(Model):
    """One die of a roll."""

    label: Words
    sides: int


class Modifier(Model):
    """What an effect adds to a roll."""

    label: Words  # fit to show
    amount: int

    def __str__(self) -> str:
        return f"{self.label} {self.amount:+}".replace(" -", " −")


class Attempt(Model):
    agent_id: str = ""  # empty for the Administrator's own dice
    parts: list[Part]  # attribute, tradecraft, and perhaps a third
    fortune: bool = False
    hindrance: str = ""  # an impairment from the situation, such as "far range"
    modifiers: list[Modifier] = Field(default_factory=list)
    subdues: bool = False  # should it win hand to hand

    @property
    def bonus(self) -> int:
        return sum(each.amount for each in self.modifiers)

    @property
    def formula(self) -> str:
        dice = " + ".join(f"{plain(part.label)} d{part.sides}" for part in self.parts)
        return ", ".join([dice, *map(str, self.modifiers)])

    @property
    def skills(self) -> str:
        return f"{self.parts[0].label} + {self.parts[1].label}"


class Played(Entity):
    thread_id: int | None = None  # where, if not at the table: see `threads`


class CalledRoll(Played):
    KIND = "topsecret-called-roll"
    TOPIC = "task"
    agent_id: str
    check: Check
    impaired: bool = False
    key: str = ""  # of the mission's attempt that it decides


class Track(Entity):
    KIND = "topsecret-tension"
    TOPIC = "tension"
    level: int = LUCKY


class Contest(Played):
    """An opposed roll or an attack that waits for the other side. No die is thrown until then."""

    KIND = "topsecret-contest"
    TOPIC = "contest"
    kind: str  # opposed, melee or ranged
    attack: Attempt
    defence: Attempt
    task: Words = ""
    together: bool = False  # made in a turn that several share
    volley_id: str = ""

    @property
    def agent_ids(self) -> tuple[str, str]:
        return self.attack.agent_id, self.defence.agent_id


class Volley(Played):
    """Several NPCs' attacks, whose contests are rolled together once the defenders are ready."""

    KIND = "topsecret-volley"
    TOPIC = "contest"
    title: str


class Wound(Played):
    KIND = "topsecret-wound"
    TOPIC = "wound"
    agent_id: str
    damage: int
    report: Notice  # the public message that its outcome is added to
    together: bool = False
    subdues: bool = False  # where it would kill
    secret: bool = False  # on an unseen NPC: its report is in the GM channel, and no turn waits
    dealer_id: str = ""  # by DM, they hear how it lands


class Stance(Entity):
    """Under the agent's id, for as long as the fight lasts."""

    KIND = "topsecret-stance"
    TOPIC = "combat"
    spent: int = 0
    aimed: bool = False
    far: bool = False  # standing off from the others
    cover: Cover = ""
    gait: Gait = ""  # until their next turn
    target_id: str = ""  # whom they last attacked
    spot: str = ""  # of someone who stands off: those who share it are close to each other
    steps: int = 0  # squares that are paid for and not yet walked
    ruled_range: Literal["", "close", "far"] = ""  # in place of the map's, until they move
    ruled_cover: Literal["", "none", "light cover", "cover"] = ""
    card: str = ""  # of an NPC's turn, in the GM channel


class Request(Entity):
    """Under the agent's id. A second request is folded into the first."""

    KIND = "topsecret-request"
    profile: Profile | None = None
    assets: list[Asset] | None = None
    reasons: list[Words]


class Operation(missions.Operation[Approach]):
    KIND = "topsecret-operation"
    rolled: list[str] = Field(default_factory=list)  # all who have tried an approach, or helped
    help: int = 0  # for the team's next roll


class Draft(missions.Draft[Approach]):
    KIND = "topsecret-draft"


class Daring(Entity):
    """Under the id of an agent who will spend Fortune on the next approach that they try."""

    KIND = "topsecret-daring"
