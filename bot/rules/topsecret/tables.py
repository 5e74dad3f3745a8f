"""The shape of `data/topsecret.toml`, and a campaign's settings."""

from collections.abc import Iterable, Sequence
from datetime import timedelta
from itertools import combinations
from typing import Annotated, Literal, Self, TypeAlias, TypeVar, get_args

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from bot.api import Condition, Encounter, Model, Settings, Tables, board, fold, pick
from bot.api import missions, squares, tactics, words
from bot.rules.topsecret.rolls.dice import LONGEST_CHAIN, Die, sides_of

ASSETS_EACH = 3
MOST_ASSETS = 10  # with whatever the Administrator hands out
LONGEST_NAME = 32
LONGEST_LINE = 100
LONGEST_PROSE = 1500
MOST_IN_A_LIST = 12
GIFTS = ("damage", "healing", "fortune", "tension")  # what a mission can give
Attribute: TypeAlias = Literal["Nerve", "Suave", "Pulse", "Intellect", "Reflex"]
Tradecraft: TypeAlias = Literal["SIGINT", "HUMINT", "TECH", "COMBAT"]
Difficulty: TypeAlias = Literal["difficult", "easy", "none"]
Kind: TypeAlias = Literal["tool", "ranged", "melee"]
ATTRIBUTES: tuple[str, ...] = get_args(Attribute)
TRADECRAFTS: tuple[str, ...] = get_args(Tradecraft)
DIFFICULTIES: tuple[str, ...] = get_args(Difficulty)


def _nameable(name: str) -> str:
    if not fold(name):
        raise ValueError("a name needs a letter or a digit")
    return name


def _asset_name(name: str) -> str:
    if fold(name) in (*DIFFICULTIES, "unarmed") or sides_of(name) or set(name) & set(",;"):
        raise ValueError("an asset's name has no commas, and is not a die or a difficulty")
    return name


def _require_ground(plan: board.Plan | None, places: Iterable[str]) -> None:
    for place in places:
        if plan and not plan.grid[squares.read(place)].cost:
            raise ValueError(f"nobody can stand at {place} of {plan.name}")


def _any_spelling(choices: object) -> BeforeValidator:
    """Reads "Ranged" as "ranged", and "tech" as "TECH"."""
    spellings = {fold(choice): choice for choice in get_args(choices)}
    return BeforeValidator(lambda typed: spellings.get(fold(str(typed)), typed))


Name: TypeAlias = Annotated[str, words(LONGEST_NAME), AfterValidator(_nameable)]
Line: TypeAlias = Annotated[str, words(LONGEST_LINE)]
Prose: TypeAlias = Annotated[str, words(LONGEST_PROSE)]
AnyTradecraft: TypeAlias = Annotated[Tradecraft, _any_spelling(Tradecraft)]
Cost: TypeAlias = Annotated[int, Field(ge=0, le=12)]


class Named(Model):
    name: Name


N = TypeVar("N", bound=Named)


def find(typed: str, among: Sequence[N], what: str) -> N:
    name = pick(typed, (each.name for each in among), what)
    return next(each for each in among if each.name == name)


class Asset(Named):
    name: Annotated[Name, AfterValidator(_asset_name)]
    die: Die = 6
    kind: Annotated[Kind, _any_spelling(Kind)] = "tool"
    # An asset that lists none suits any task.
    suits: list[AnyTradecraft] = Field(default_factory=list, max_length=4)
    text: Line = ""

    @property
    def label(self) -> str:
        return f"{self.name} d{self.die}"

    @property
    def uses(self) -> str:
        return f"{self.kind} weapon" if self.kind != "tool" else ", ".join(self.suits) or "any task"


class Profile(Model):
    """What training made of someone."""

    role: Line = ""
    nerve: Die = 6
    suave: Die = 6
    pulse: Die = 6
    intellect: Die = 6
    reflex: Die = 6
    sigint: Die = 6
    humint: Die = 6
    tech: Die = 6
    combat: Die = 6

    def die(self, name: str) -> int:
        sides: int = getattr(self, name.lower())
        return sides

    def dice_line(self, names: Sequence[str]) -> str:
        return " · ".join(f"{name} **d{self.die(name)}**" for name in names)


class ReadyAgent(Named, Profile):
    assets: list[str] = Field(max_length=ASSETS_EACH)


class Template(Named, Profile, tactics.Tempered):
    fortune: int = Field(default=0, ge=0, le=9)
    assets: list[Asset] = Field(default_factory=list, max_length=MOST_ASSETS)


class Check(Model):
    task: Line
    attribute: Annotated[Attribute, _any_spelling(Attribute)]
    tradecraft: AnyTradecraft
    difficulty: Annotated[Difficulty, _any_spelling(Difficulty)] = "difficult"

    @property
    def skills(self) -> str:
        return f"{self.attribute} + {self.tradecraft}"

    @property
    def terms(self) -> str:
        return f"{self.skills}, {self.difficulty}"


class Approach(missions.Approach):
    attribute: Annotated[Attribute, _any_spelling(Attribute)] | None = None
    tradecraft: AnyTradecraft | None = None
    difficulty: Annotated[Difficulty, _any_spelling(Difficulty)] = "difficult"

    @model_validator(mode="after")
    def _both_or_neither(self) -> Self:
        if bool(self.attribute) != bool(self.tradecraft):
            raise ValueError("a roll needs both an attribute and a tradecraft")
        return self

    @property
    def check(self) -> Check:
        return Check.model_validate(self.model_dump(include=set(Check.model_fields)))

    @property
    def terms(self) -> str:
        return f"{self.attribute} + {self.tradecraft}, {self.difficulty}" if self.attribute else ""


Mission: TypeAlias = missions.Mission[Approach]
Part: TypeAlias = missions.Scene[Approach]
Approaches: TypeAlias = Annotated[list[Approach], Field(min_length=1, max_length=4)]


class Scene(missions.Scene[Approach]):
    """A mission of one part."""

    endings: list[missions.Ending] = Field(default_factory=list, max_length=MOST_IN_A_LIST)

    @property
    def whole(self) -> Mission:
        part = Part(**{name: getattr(self, name) for name in Part.model_fields})
        return Mission(name=self.name, parts=[part], endings=self.endings)


class Site(Named):
    where: Line  # such as "a private clinic in the hills"
    ground: str = ""  # the scene or part whose map it has
    briefing: Prose
    checks: Approaches  # the ways in


class Prize(Named):
    what: Line
    why: Prose
    checks: Approaches  # the ways to take it
    won: Prose  # the epilogues
    lost: Prose


class Foe(Named):
    who: Line
    cast: list[missions.CastMember] = Field(min_length=1, max_length=4)


class Turn(Named):
    """A trail that leads to the job, or a twist on the way out."""

    briefing: Prose
    checks: Approaches


class Deck(Model):
    """The parts from which further scenes and missions are dealt."""

    sites: list[Site] = Field(min_length=3, max_length=50)
    prizes: list[Prize] = Field(min_length=1, max_length=50)
    foes: list[Foe] = Field(min_length=1, max_length=50)
    trails: list[Turn] = Field(min_length=1, max_length=50)
    twists: list[Turn] = Field(min_length=1, max_length=50)


class Balance(Model):
    """Of a fight that the bot narrates."""

    share: float = Field(default=0.7, gt=0, le=5)  # of the team's strength
    reserves: list[missions.CastMember] = Field(default_factory=list, max_length=4)


class Costs(Model):
    fire: Cost
    aim: Cost
    melee: Cost
    move: Cost
    run: Cost
    task: Cost
    simple: Cost


class Movement(Model):
    """Squares of a map."""

    move: int = Field(default=2, ge=1, le=40)
    run: int = Field(default=5, ge=1, le=40)


class Defence(Model):
    cover: Die
    evading: Die
    light_cover: Die
    running: Die


class Decision(Model):
    difficult: Die
    easy: Die


class Budget(Model):
    attributes: int = Field(ge=20, le=60)
    tradecrafts: int = Field(ge=16, le=48)
    largest: Die


class TopSecretTables(Tables):
    FILE = "topsecret.toml"
    costs: Costs
    movement: Movement = Field(default_factory=Movement)
    defence: Defence
    effects: list[Condition] = Field(default_factory=list, max_length=50)
    decision: Decision
    budget: Budget
    assets: list[Asset] = Field(min_length=1, max_length=100)
    agents: list[ReadyAgent] = Field(min_length=1, max_length=20)
    npcs: list[Template] = Field(min_length=1, max_length=100)
    scenes: list[Scene] = Field(default_factory=list, max_length=25)
    missions: list[Mission] = Field(default_factory=list, max_length=25)
    encounters: list[Encounter] = Field(default_factory=list, max_length=25)
    balance: Balance = Field(default_factory=Balance)
    deck: Deck | None = None

    @property
    def parts(self) -> list[Part]:
        """The scenes, and every part of a mission."""
        return [*self.scenes, *(part for each in self.missions for part in each.parts)]

    @model_validator(mode="after")
    def _names_agree(self) -> Self:
        named: list[Sequence[Named | Part | Mission]] = [self.assets, self.agents, self.npcs]
        for group in (*named, self.scenes, self.missions):
            if twice := [a.name for a, b in combinations(group, 2) if fold(a.name) == fold(b.name)]:
                raise ValueError(f"the name {twice[0]} is used twice")
        for agent in self.agents:
            agent.assets = [_spelt(name, self.assets, agent, "assets") for name in agent.assets]
        for scene in self.parts:
            for member in scene.cast:
                member.template = _spelt(member.template, self.npcs, scene, "npcs")
        spares = (each for foe in self.deck.foes for each in foe.cast) if self.deck else ()
        known = {fold(each.name): each.name for each in self.npcs}
        for member in (
            *spares,
            *self.balance.reserves,
        ):  # of an unknown kind, they are of the first
            member.template = known.get(fold(member.template), member.template)
        for mission in (*(scene.whole for scene in self.scenes), *self.missions):
            mission.check_links(GIFTS)
        for encounter in self.encounters:
            for squad in encounter.cast:
                _require_ground(encounter.map, squad.at)
                if fold(squad.role):
                    _spelt(squad.role, self.npcs, encounter, "npcs")
        return self


def _spelt(name: str, among: Iterable[Named], user: Named | Encounter | Part, what: str) -> str:
    """The name as its own entry spells it."""
    for each in among:
        if fold(each.name) == fold(name):
            return each.name
    raise ValueError(f"{user.name} needs {name}, which is not among the {what}")


class TopSecretSettings(Settings):
    KIND = "topsecret-settings"
    tension: bool = Field(
        default=True, description="Players' bursts and blowbacks move the tension track."
    )
    burst_once: bool = Field(
        default=True, description="The attribute die bursts only once. If no, it can burst again."
    )
    answer_minutes: int = Field(
        default=5,
        ge=1,
        le=10_080,
        description="How long a called roll, a defence or a lucky escape waits for its player.",
    )
    npcs_ask: bool = Field(
        default=False,
        description="The Administrator chooses how an NPC resists. If no, NPCs roll at once.",
    )
    far_squares: int = Field(
        default=6, ge=1, le=40, description="On a map, range is far beyond this many squares."
    )

    @property
    def most_bursts(self) -> int:
        return 1 if self.burst_once else LONGEST_CHAIN

    @property
    def patience(self) -> timedelta:
        return timedelta(minutes=self.answer_minutes)
