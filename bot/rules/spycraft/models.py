"""The campaign's settings, and what is stored of a mission but for its rolls and conflicts."""

from datetime import timedelta
from typing import Literal, TypeAlias

from pydantic import Field

from bot.api import Entity, Game, Pace, Settings, Words
from bot.rules.spycraft.gear.items import Item
from bot.rules.spycraft.values import Count, Network, Offers

CHECK = "check"  # the topic of a roll that belongs to no other
COMBAT = "combat"
BookNumber: TypeAlias = Literal[
    "package_bonus", "helper_bonus", "synergy_bonus", "range_penalty", "brace_bonus"
]
PACES: dict[Pace, dict[str, int]] = {
    "live": {"roll_minutes": 5, "choice_minutes": 30},
    "post": {"roll_minutes": 12 * 60, "choice_minutes": 24 * 60},
}
IF_AWAY = timedelta(minutes=1)  # time enough for a Pointman or the GM to step in


class Mission(Entity):
    """A new campaign is on a mission and in session, so that play needs no set-up."""

    KIND = "spycraft-mission"
    TOPIC = "mission"
    on_mission: bool = True
    caliber: int = 1
    session: int = 0  # how many the GM has started
    in_session: bool = True
    networks: list[Network] = Field(default_factory=list)  # the kinds that the team has hacked

    @property
    def chapter(self) -> str:
        return f"Session {self.session}" if self.session else ""


class GmPool(Entity):
    KIND = "spycraft-gm-pool"
    gained: int = 0  # awarded in this session, less spent
    dice_offers: Offers | None = None  # if not as the campaign's setting has it


class Code(Entity):
    KIND = "spycraft-code"
    TOPIC = CHECK
    name: Words
    strength: int = 0


class Decipherment(Entity):
    """One agent's complex check against one code."""

    KIND = "spycraft-decipherment"
    agent: str
    name: Words
    dc: int
    needed: int
    successes: int = 0


class Stakeout(Entity):
    KIND = "spycraft-stakeout"
    TOPIC = "stakeout"
    watcher: str
    target: str  # an agent's id, or a random one for a place
    place: Words = ""
    lookouts: int | None = None  # a place's bonus to notice the watcher, if it has any
    concealment: int = 0  # and its bonus to hide what goes on, once it has
    days: int = 0  # in a row
    noticed: bool = False
    aware: bool = False  # the watcher knows whether they were noticed, and rolls openly
    may_disguise: bool = False

    def watched(self, game: Game) -> str:
        return self.place or game.name_of(self.target)


class Disposition(Entity):
    KIND = "spycraft-disposition"
    TOPIC = "subterfuge"
    npc: str
    agent: str = ""  # towards an agent, by id,
    other: Words = ""  # or towards anyone else, by name
    steps: int = 0  # from the middle of the scale


class Con(Entity):
    """One agent's Subterfuge against one NPC, for the length of a mission."""

    KIND = "spycraft-con"
    successes: int = 0
    failures: int = 0
    threat: bool = False
    critical: bool = False
    offended: bool = False
    barred: bool = False


class Wish(Entity):
    """Gear that waits for the GM's approval."""

    KIND = "spycraft-wish"
    TOPIC = "gear"
    agent: str
    item: Item


class Swap(Entity):
    """What a weapon replaced, under that weapon's tag, in case the GM denies it."""

    KIND = "spycraft-swap"
    item: Item


class Blast(Entity):
    """The Reflex DC that the GM last gave, which is offered again."""

    KIND = "spycraft-blast"
    TOPIC = COMBAT
    dc: int | None = None


Cover: TypeAlias = Literal["careful", "clean up after", "none"]


class Hack(Entity):
    """An agent's latest, under their id."""

    KIND = "spycraft-hack"
    system: Words
    terminal: bool
    cover: Cover
    network: Network | None
    power: int = 0  # the system's


class SpycraftSettings(Settings):
    KIND = "spycraft-settings"
    roll_minutes: int = Field(
        default=5, ge=1, le=10080, description="Minutes to spend action dice before a roll stands."
    )
    choice_minutes: int = Field(
        default=30,
        ge=1,
        le=10080,
        description="Minutes for a strategy, an advantage or another choice.",
    )
    dice_offers: Offers = Field(
        default="always",
        description="When a roll waits for action dice: always, close calls, threats or never.",
    )
    gm_die: int = Field(
        default=12, ge=2, le=20, description="Sides of the GM's action dice. Check it in the book."
    )
    subterfuge_checks: int = Field(
        default=3, ge=1, le=10, description="Successes that complete a Subterfuge."
    )
    # The GM is asked for each of these when a roll first needs it.
    package_bonus: Count | None = Field(
        default=None, description="From the book: the gear bonus of a computer package."
    )
    helper_bonus: Count | None = Field(
        default=None, description="From the book: what each helper adds to a cooperative check."
    )
    synergy_bonus: Count | None = Field(
        default=None, description="From the book: what each synergy skill adds to a check."
    )
    range_penalty: Count | None = Field(
        default=None, description="From the book: what each range increment after the first costs."
    )
    brace_bonus: Count | None = Field(
        default=None, description="From the book: what bracing a weapon adds to an attack."
    )

    @property
    def roll_time(self) -> timedelta:
        return timedelta(minutes=self.roll_minutes)

    @property
    def choice_time(self) -> timedelta:
        return timedelta(minutes=self.choice_minutes)
