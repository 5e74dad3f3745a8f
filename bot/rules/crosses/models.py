"""What several topics share of what is stored: wagers, missions and their answers."""

from datetime import datetime, timedelta
from typing import Literal

from pydantic import Field

from bot.api import Entity, Record, Words
from bot.rules.crosses.items.goods import Goods
from bot.rules.crosses.sheet import Kind

USUAL_TIME = timedelta(weeks=1)
NAMES: dict[Kind, str] = {
    "combat": "killing",
    "confuse": "confusion",
    "hack": "hack",
    "theft": "theft",
}
VERBS: dict[Kind, str] = {"combat": "kill", "confuse": "confuse", "hack": "hack", "theft": "rob"}
INTELLIGENCE = "New intelligence"  # all that a lock screen shows of a tap, a bug or a file


class Wager(Entity):
    """Everything that counts, as it stood when the wager was sealed."""

    KIND = "crosses-wager"
    TOPIC = "wager"
    kind: Kind
    attacker: str
    defender: str
    number: int
    pair: tuple[int, int]
    attack_skill: int
    defence_skill: int
    item: str = ""
    pockets: dict[str, int] = Field(default_factory=dict)
    paper: Words = ""  # the title of a unique handout, in place of an item
    papers: list[str] = Field(default_factory=list)  # the defender's, as copies' ids
    fee: int = 0  # the Mafia's
    unopposed: bool = False
    by_mafia: bool = False  # the attacker is then only its client
    mission: str = ""
    due: datetime | None = None  # its full deadline, which a stand-in does not wait for

    @property
    def wanted(self) -> Goods:
        return Goods(
            items={self.item: 1} if self.item else {}, papers=[*filter(None, [self.paper])]
        )


class Mission(Entity):
    KIND = "crosses-mission"
    TOPIC = "mission"
    holder: str
    question: Words
    reward: Goods  # in escrow, where there is a client
    escrow: list[str] = Field(default_factory=list)  # its handouts, as copies' ids
    time: timedelta = USUAL_TIME
    stage: Literal["review", "offered", "active"] = "offered"
    employer: Words = ""
    solution: Words = ""  # for the GM alone
    target: str = ""
    client: str = ""
    anonymous: bool = False
    forgives: int = 0
    stable: bool = False
    overdue: bool = False
    due: datetime | None = None  # kept here while an answer is with the GM and no card is open
    spent: int = 0
    deeds: list[Words] = Field(default_factory=list)
    job: str = ""  # the folded title of the case's mission that it is
    main: bool = False  # a case's own question, which makes way for other work
    misses: int = 0
    thieves: list[str] = Field(default_factory=list)  # who have tried, where the case judges

    @property
    def noun(self) -> str:
        return "contract" if self.client else "mission"


class Claim(Entity):
    """An answer that waits for the GM: the holder's own, or a mission thief's."""

    KIND = "crosses-claim"
    TOPIC = "mission"
    claimant: str
    holder: str
    mission: str  # empty where a thief's mark had none
    answer: Words
    barred: str = ""  # why it cannot win, for the GM alone


class Closed(Record):
    """A mission that somebody was paid for, under their id."""

    KIND = "crosses-closed"
    question: Words
    answer: Words


class Duty(Entity):
    """Whether the GM means to keep an agent in work. It is under the agent's id."""

    KIND = "crosses-duty"
    TOPIC = "mission"
    on_call: bool = False
