"""What is stored of a mission. An open roll is in `rolls.actions`, a conflict in `conflicts`."""

from typing import Literal, TypeAlias

from pydantic import Field

from bot.api import Entity, Words
from bot.rules.spycraft.gear.items import Item
from bot.rules.spycraft.values import Network, Offers

CHECK = "check"  # the topic of a roll that belongs to no other
COMBAT = "combat"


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
    prompt_id: str = ""  # release 1 kept its prompt here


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
