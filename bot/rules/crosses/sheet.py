"""An agent's sheet, who is in the field, and the arguments that most moves share."""

from collections.abc import Callable
from typing import Annotated, Literal, TypeAlias

from pydantic import Field, model_validator

from bot.api import Agent, Arg, Game, Model, Refusal, Sheet, addressees, pick, words
from bot.rules.crosses.agents import arrivals

Kind: TypeAlias = Literal["combat", "confuse", "hack", "theft"]
Order: TypeAlias = Literal["random", "low", "high"]
PAIRS: dict[Kind, str] = {"combat": "combat", "confuse": "mind", "hack": "hack", "theft": "theft"}
DOUBLE_AGENT = "double agent"
MOST = 10**12
MOST_TARGETS = 100
LONGEST_SECRET = 4000

Level = Annotated[int, Field(ge=0, le=99)]
LowNumber = Annotated[int, Field(ge=0, le=4)]
Amount = Annotated[int, Field(ge=0, le=MOST)]
Name = Annotated[str, Field(max_length=60)]
Secret = Annotated[str, words(LONGEST_SECRET)]


def label(key: str) -> str:
    return key.replace("_", " ").capitalize().replace("Anti ", "Anti-").replace("De bug", "De-bug")


class Levels(Model):
    """Named counts. One that is merely had or not is a bool, and counts as 1 or 0."""

    @classmethod
    def key(cls, typed: str, what: str) -> str:
        keys = {label(key): key for key in cls.model_fields}
        return keys[pick(typed, keys, what)]

    @classmethod
    def suggested(cls, game: Game, fits: Callable[[str], object] = bool) -> list[tuple[str, str]]:
        """Those whose key fits, or all for a GM who has yet to say whom they act as."""
        keys = filter(fits if game.agent else bool, cls.model_fields)
        return [(label(key), key.replace("_", "-")) for key in keys]

    @classmethod
    def highest(cls, key: str) -> int:
        bounds = (bound.le for bound in cls.model_fields[key].metadata if hasattr(bound, "le"))
        return int(next(bounds, 1))

    @classmethod
    def named(cls, key: str, level: int) -> str:
        return f"{label(key)} {level}" if cls.highest(key) > 1 else label(key)

    def __getitem__(self, key: str) -> int:
        return int(getattr(self, key))

    def __setitem__(self, key: str, level: int) -> None:
        setattr(self, key, type(getattr(self, key))(min(level, self.highest(key))))

    def held(self) -> dict[str, int]:
        return {key: int(level) for key, level in self if level}

    def __str__(self) -> str:
        return ", ".join(self.named(*each) for each in self.held().items()) or "none"


class Skills(Levels):
    assassin: Level = 0
    defense: Level = 0
    hacker: Level = 0
    anti_hack: Level = 0
    theft: Level = 0
    anti_theft: Level = 0
    mind_power: Level = 0
    persuasion: int = Field(default=0, ge=0, le=4)
    fast_acting: int = Field(default=0, ge=0, le=4)
    black_market: bool = False
    mafia_connection: bool = False
    financial_intelligence: bool = False


class Disadvantages(Levels):
    brash: bool = False
    over_cautious: int = Field(default=0, ge=0, le=3)
    bad_cover: bool = False
    loud_mouth: bool = False
    too_slow: bool = False


class Items(Levels):
    wire_tap: Amount = 0
    free_wire_tap: Amount = 0
    computer: Amount = 0
    safe_haven: Amount = 0
    bail_out: Amount = 0
    stable_contract: Amount = 0
    de_bugger: Amount = 0
    personal_file_bug: Amount = 0

    @classmethod
    def named(cls, key: str, level: int) -> str:
        return label(key) + (f" ×{level:,}" if level > 1 else "")


class SpySheet(Sheet):
    KIND = "crosses-sheet"
    PROSE = ("sensitive", "targets")  # a codename may hold a comma too
    approved: bool = False
    government: Name = ""
    profession: Name = ""
    cover_government: Name = ""  # these two are a double agent's
    second_profession: Name = ""
    combat_pair: LowNumber = 0
    mind_pair: LowNumber = 0
    hack_pair: LowNumber = 0
    theft_pair: LowNumber = 0
    skills: Skills = Field(default_factory=Skills)
    disadvantages: Disadvantages = Field(default_factory=Disadvantages)
    items: Items = Field(default_factory=Items)
    cash: Amount = 0
    xp: Amount = 0
    knows: Secret = ""
    motive: Secret = ""
    sensitive: list[Secret] = Field(default_factory=list)
    confused: bool = False
    # Codenames that the GM lets them kill, mission or no mission.
    targets: list[str] = Field(default_factory=list, max_length=MOST_TARGETS)
    warnings: Amount = 0
    combat_order: Order = "random"
    confuse_order: Order = "random"
    theft_order: Order = "random"

    @model_validator(mode="before")
    @classmethod
    def _without_away(cls, values: object) -> object:
        """Story files, templates and house tables may hold it, and no upgrade rewrites those."""
        if isinstance(values, dict):
            return {key: value for key, value in values.items() if key != "away"}
        return values

    @property
    def job(self) -> str:
        """The profession that others see, and whose requirements apply."""
        return self.second_profession if self.profession == DOUBLE_AGENT else self.profession

    def pair(self, kind: Kind) -> tuple[int, int]:
        low: int = getattr(self, f"{PAIRS[kind]}_pair")
        return low, 9 - low

    def standing_order(self, kind: Kind) -> Order:
        order: Order = getattr(self, f"{kind}_order")
        return order


def field_sheet(game: Game, agent: Agent) -> SpySheet | None:
    """The sheet of an agent who is approved and in play. A draft has no effect on anyone."""
    sheet = game.get(SpySheet, agent.id)
    return sheet if sheet and sheet.approved and agent.in_play else None


def active_sheet(game: Game, agent: Agent) -> SpySheet:
    if sheet := field_sheet(game, agent):
        return sheet
    need = "to be submitted" if game.campaign.run_by_bot else "the GM's approval"
    if agent is game.agent:
        raise Refusal(f"Your agent needs {need} first. `/sheet` shows the next step.")
    if game.campaign.run_by_bot:
        raise Refusal(f"{agent.codename} is not in the field yet.")
    raise Refusal(f"{agent.codename} is not in the field yet: the GM must approve them first.")


def own_sheet(game: Game) -> SpySheet:
    return active_sheet(game, game.me)


def other_agent(game: Game, codename: str) -> Agent:
    """Someone in the field whom the acting agent deals with."""
    known = game.get(Agent, codename)  # a button carries an id, since a codename may not fit
    other = game.find_agent(known.codename if known and not known.hidden else codename)
    if other is game.me:
        raise Refusal("That is you. Name another agent.")
    active_sheet(game, other)
    arrivals.meet(game, game.me.id, other.id)
    return other


def in_field(game: Game, fits: Callable[[Agent], object] = bool) -> list[str]:
    """The others in the field whom this person's lists show, and who fit."""
    others = (each for each in game.listed() if each is not game.agent and field_sheet(game, each))
    return [each.codename for each in others if fits(each)]


def rivals(game: Game, fits: Callable[[Agent], object]) -> list[str]:
    """For an agent's move. All fit for a GM who has yet to say whom they act as."""
    return in_field(game, fits if game.agent else bool)


def never(_game: Game) -> bool:
    """The `when` of a move whose subject only its button can supply."""
    return False


def _managed(game: Game, codename_or_id: str) -> Agent:
    agent = game.get(Agent, codename_or_id) or game.find_agent(codename_or_id)
    active_sheet(game, agent)
    return agent


def _several(game: Game, typed: str) -> list[Agent]:
    """One codename, several, or a group: of those, whoever is in the field."""
    named = addressees.named(game, typed)
    found = [agent for agent in named if field_sheet(game, agent)]
    return found or [_managed(game, named[0].codename)]


def _groups(game: Game) -> list[str]:
    """Agents first, and without the table."""
    return addressees.suggestions(game)[:0:-1]


Rival = Annotated[Agent, Arg(read=other_agent, suggest=in_field)]
Managed = Annotated[Agent, Arg(read=_managed, suggest=in_field)]  # for a GM, as is the next
Several = Annotated[list[Agent], Arg(read=_several, suggest=_groups, several=True, option="agent")]
Number = Annotated[int, Arg.between(0, 9)]
Line = Annotated[str, Arg.prose(200)]
Paragraph = Annotated[str, Arg.prose(800)]
Confided = Annotated[str, Arg.confided(800)]
