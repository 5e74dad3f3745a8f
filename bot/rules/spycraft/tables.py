"""The shape of `data/spycraft.toml`."""

import tomllib
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import cache
from typing import Annotated, Any, Literal, Self, get_args

from pydantic import Field, model_validator

from bot.api import Arg, Condition, Encounter, Model, Tables, pick, tactics
from bot.api import shipped_text
from bot.rules.spycraft.operations.script import GIFTS, Script
from bot.rules.spycraft.values import Attribute, Bonus, Category, Count, DiceText, Dollars, Harm
from bot.rules.spycraft.values import Name, Names, Network, Points, Positive, Save, Specialty
from bot.rules.spycraft.values import Terrain, among, endings, ends_in

Blurb = Annotated[str, Field(max_length=200)]
Gain = Annotated[float, Field(ge=0, le=20)]
# These skills have rules of their own, so no table can do without them.
_NEEDED_SKILLS = (
    "Analysis", "Blend", "Computers", "Cultures", "Drive", "Investigation", "Manipulate",
    "Networking", "Notice", "Resolve", "Science", "Search", "Security", "Sleight of Hand",
)  # fmt: skip


class Tier(Model):
    level: Positive
    dice: DiceText


class ActionDice(Model):
    xp_each: Points
    gm_per_caliber: Count
    tiers: list[Tier] = Field(min_length=1)


class Levels(Model):
    xp: list[Annotated[int, Field(ge=0)]] = Field(min_length=1, max_length=20)


class AgentClass(Model):
    specialties: list[Specialty] = Field(default_factory=list)
    core: Literal["skills", "skills and attacks", "pool", "none"] = "skills"
    tunes_vehicles: bool = False


class Cap(Model):
    ranks: Count
    result: Points


class Checks(Model):
    untrained_error: Count
    explosives_bonus: Bonus
    caps: list[Cap]


class Source(Model):
    reaches: Name
    hours: DiceText | None = None
    online: bool = False
    network: Network | None = None


class Research(Model):
    computers_time: Positive
    levels: dict[Name, Positive] = Field(min_length=1, max_length=25)
    sources: dict[Name, Source] = Field(min_length=1, max_length=24)


class Canvass(Model):
    easier_by: Count
    lowest_dc: Count
    per_payment: Count
    payments: list[Dollars] = Field(max_length=15)


class Stakeout(Model):
    dc: Count
    per_day: Count


class Subterfuge(Model):
    dc: Count
    retry_error: Count
    offence_error: Count
    synergy_skills: Names
    synergy_ranks: Count
    dispositions: Names = Field(min_length=1)


class Money(Model):
    spending_cash: Points
    on_mission: Count
    per_wealth: Dollars
    per_reputation: Dollars
    per_request_point: Dollars


class Requests(Model):
    dc: Count
    per_caliber: Count


class KitItem(Model):
    name: Name
    quantity: Positive = 1
    category: Category = "common"


class Gear(Model):
    clips: Positive
    electronics_divisor: Positive
    tradecraft_divisor: Positive
    kit_weapons: list[Name] = Field(max_length=10)
    bag_of_guns: list[Name] = Field(max_length=4)
    kit: list[KitItem] = Field(max_length=20)
    packages: dict[Name, Names]
    gadgets: dict[Name, Blurb]
    resources: dict[Name, Blurb]


class Vehicles(Model):
    fast_acceleration: Count
    fast_percent: Count
    tough_save: Count
    gadget_divisor: Positive
    gadgets: Names


class Combat(Model):
    die_steps: list[Annotated[int, Field(ge=2, le=100)]] = Field(min_length=1)
    focus_damage: Count
    dead_at: int = Field(ge=-99, le=-1)
    minor_save: Count
    stress_saves: list[Count] = Field(min_length=5, max_length=5)
    square_dc: Count
    burst_shots: Positive
    most_bursts: int = Field(ge=1, le=20)
    autofire_attack: Bonus
    autofire_error: Count
    autofire_margin: Positive
    strafe_defense: Count
    strafe_cap: Count
    supremacy_defense: Count


class Fitting(Model):
    """A weapon's quality or upgrade."""

    attack: Bonus = 0
    aimed: Bonus = 0
    initiative: Bonus = 0
    threat: Count = 0
    error_cost: Count = 0
    increments: Count = 0
    within: Points | None = None  # feet, beyond which it does nothing
    takedown: bool = False
    braced: bool = False
    clockwork: bool = False
    sees_in_dark: bool = False
    silent: bool = False


class Weapon(Model):
    damage: DiceText
    proficiency: Name
    harm: Harm = "lethal"
    also: Names = Field(default_factory=list)
    shots: Points = 0
    range: Points = 0
    most_increments: Positive | None = None
    threat: Positive = 20
    error: Count = 1
    concealment: Bonus = 0
    concealable: bool = True
    autofire: bool = False
    thrown: bool = False
    blast: bool = False
    stun_dc: Count = 0
    stun_rounds: DiceText = "1"

    @property
    def is_ranged(self) -> bool:
        return bool(self.shots or self.thrown)

    @property
    def takes_muscle(self) -> bool:
        """A blow or a throw: Strength adds to it, and it can be made lethal or not."""
        return not (self.shots or self.blast) and self.harm in ("lethal", "subdual")


class Fighting(Model):
    unarmed: Weapon
    conversion: Count
    range_penalty: Count
    thrown_range: Points
    unseen_feet: Points = 60
    run: Positive
    blast_full: Count
    blast_reach: Count
    scatter: Count
    blast_dc: Positive = 15
    light_cover: Name
    heavy_cover: Name
    vulnerable: Names
    grounded: Names
    slowed: Names
    no_running: Names


class Effects(Model):
    ready: list[Condition] = Field(max_length=100)


class Role(tactics.Tempered):
    """A template for an NPC."""

    minor: bool = False
    defense: Count = 10
    attack: Bonus = 0
    vitality: Points = 10
    damage_save: Bonus = 0
    initiative: Bonus = 0
    strength: Positive = 10
    saves: dict[Save, Bonus] = Field(default_factory=dict)
    skills: dict[Name, Count] = Field(default_factory=dict, max_length=30)
    weapons: list[Name] = Field(default_factory=list, max_length=10)
    armor: Name | None = None


class StandIns(Model):
    """For the book's numbers, where there is no GM to ask or no book at the table."""

    package_bonus: Count
    helper_bonus: Count
    synergy_bonus: Count
    range_penalty: Count
    brace_bonus: Count


class Seasoning(Model):
    """What a mission's figures gain for each of the team's levels after the first."""

    dc: Gain  # and its NPCs' skills
    attack: Gain
    defense: Gain
    damage_save: Gain
    vitality: Gain
    basics: Gain  # at 1, they have the Basics feat of each weapon


class Words(Model):
    """By which a thing that is in no list is known."""

    ranged: Names
    categories: dict[Category, Names]


class VehicleKind(Model):
    terrain: Literal["ground", "water", "air"]
    defense: Count
    damage_save: Bonus
    also: Names = Field(default_factory=list)


class Dropped(Model):
    """A vehicle's gadget that the prey leaves in the predator's way."""

    dc: Count = 0  # of the chase skill, to avoid it
    lead: Count = 0
    edge: Bonus = 0
    damage: DiceText | None = None


class Chases(Model):
    wrecked_at: Positive
    damage_penalty: Count
    busy_driver: Count
    help_dc: Count
    help_bonus: Count
    most_passengers: int = Field(ge=0, le=12)
    vehicles: dict[Name, VehicleKind] = Field(min_length=1, max_length=20)
    mounted: dict[Name, Weapon] = Field(max_length=10)
    dropped: dict[Name, Dropped] = Field(max_length=10)


class Conflicts(Model):
    start: Positive
    escape: int = Field(ge=2, le=20)
    critical_lead: Count
    feet: dict[Terrain, Points] = Field(min_length=len(get_args(Terrain)))


class Hacking(Model):
    remote: Count
    terminal: Count
    careful: Bonus
    clean_up: Count
    package_power: Count


class Advantage(Model):
    name: Name
    lead: Count = 0
    edge: Bonus = 0
    free: bool = False  # the driver's next deed costs them nothing
    text: Blurb = ""


class Strategy(Model):
    counters: Name
    bonus: Bonus
    advantages: list[Advantage] = Field(min_length=1, max_length=3)


class Matrix(Model):
    predator: dict[Name, Strategy] = Field(min_length=1, max_length=10)
    prey: dict[Name, Strategy] = Field(min_length=1, max_length=10)

    @model_validator(mode="after")
    def _counters_exist(self) -> Self:
        _require((each.counters for each in self.predator.values()), self.prey, "prey's strategy")
        _require((each.counters for each in self.prey.values()), self.predator, "strategy")
        return self


class Strategies(Model):
    chase: Matrix
    hack: Matrix


def _as_shipped(section: str) -> Callable[[], Any]:
    return lambda: getattr(SpycraftTables.shipped(), section)


@cache
def _shipped_missions() -> list[Script]:
    rows = tomllib.loads(shipped_text("spycraft-missions.toml"))["missions"]
    return [Script.model_validate(row) for row in rows]


class SpycraftTables(Tables):
    FILE = "spycraft.toml"
    action_dice: ActionDice
    classes: dict[Name, AgentClass] = Field(min_length=1, max_length=25)
    skills: dict[Name, Attribute] = Field(max_length=60)
    checks: Checks
    research: Research
    canvass: Canvass
    stakeout: Stakeout
    subterfuge: Subterfuge
    money: Money
    requests: Requests
    gear: Gear
    vehicles: Vehicles
    combat: Combat
    qualities: dict[Name, Fitting]
    upgrades: dict[Name, Fitting]
    weapons: dict[Name, Weapon]
    conflicts: Conflicts
    hacking: Hacking
    strategies: Strategies
    # A GM's own file may leave these out.
    levels: Levels = Field(default_factory=_as_shipped("levels"))
    stand_ins: StandIns = Field(default_factory=_as_shipped("stand_ins"))
    seasoning: Seasoning = Field(default_factory=_as_shipped("seasoning"))
    missions: list[Script] = Field(default_factory=_shipped_missions, max_length=25)
    words: Words = Field(default_factory=_as_shipped("words"))
    chases: Chases = Field(default_factory=_as_shipped("chases"))
    fighting: Fighting = Field(default_factory=_as_shipped("fighting"))
    effects: Effects = Field(default_factory=_as_shipped("effects"))
    npcs: dict[Name, Role] = Field(default_factory=_as_shipped("npcs"), max_length=50)
    encounters: list[Encounter] = Field(default_factory=_as_shipped("encounters"), max_length=50)

    @model_validator(mode="after")
    def _references_hold(self) -> Self:
        _require([*_NEEDED_SKILLS, *self.subterfuge.synergy_skills], self.skills, "skill")
        _require([*self.gear.kit_weapons, *self.gear.bag_of_guns], self.weapons, "weapon")
        reached = (source.reaches for source in self.research.sources.values())
        _require(reached, self.research.levels, "research level")
        for mission in self.missions:
            mission.check_links(GIFTS)
        if self.conflicts.start >= self.conflicts.escape:
            raise ValueError("a conflict must start below the lead at which the prey escapes")
        return self

    def weapon_named(self, typed: str) -> str | None:
        named = (key for key, each in self.weapons.items() if among(typed, [key, *each.also]))
        return next(named, None)

    def weapons_like(self, typed: str) -> list[str]:
        """Those whose names end so, such as the three shotguns."""
        return [
            key
            for key, each in self.weapons.items()
            if any(among(typed, endings(name)) for name in (key, *each.also))
        ]

    def vehicle_like(self, typed: str) -> str | None:
        kinds = self.chases.vehicles.items()
        return next((key for key, each in kinds if ends_in(typed, [key, *each.also])), None)

    def effects_of(self, family: str) -> dict[str, Condition]:
        return {each.name: each for each in self.effects.ready if each.kind == family}

    def pick_weapon(self, typed: str) -> str:
        return self.weapon_named(typed) or pick(typed, self.weapons, "weapon")


def from_tables(names: Callable[[SpycraftTables], Iterable[str]], what: str = "") -> Arg:
    """An argument that suggests these names. Given `what` they are, it takes no other."""
    arg = Arg.among(lambda game: list(names(SpycraftTables.of(game))), what)
    read = arg.read if what else None
    return replace(arg, read=read, outside=lambda: names(SpycraftTables.shipped()))


def _require(names: Iterable[str], known: Iterable[str], what: str) -> None:
    if missing := set(names) - set(known):
        raise ValueError(f"there is no {what} called {min(missing)}")
