"""One side of a chase: its vehicle, and who is aboard. These rules are ours."""

from pydantic import Field

from bot.api import Button, Model, Refusal, declare, fold, pick, plain
from bot.rules.spycraft.gear.items import Item
from bot.rules.spycraft.sheet import AgentSheet
from bot.rules.spycraft.tables import SpycraftTables, VehicleKind
from bot.rules.spycraft.values import Terrain, among

SHOOT, GADGET = declare("spycraft.chase-shoot"), declare("spycraft.chase-gadget")
HELP, GET_OUT = declare("spycraft.chase-help"), declare("spycraft.chase-get-out")
CREW, SKILL = declare("spycraft.chase-crew"), declare("spycraft.chase-skill")


class Ride(Model):
    vehicle: Item | None = None  # none on foot
    owned: bool = False  # it is in the driver's gear, where its damage stays
    mounted: list[Item] = Field(default_factory=list)
    dropped: list[str] = Field(default_factory=list)  # gadgets not yet used
    passengers: list[str] = Field(default_factory=list)
    acted: list[str] = Field(default_factory=list)  # in this round
    free: bool = False  # the driver has won a deed that costs nothing

    def has(self, gadget: str) -> bool:
        return bool(self.vehicle and among(gadget, self.vehicle.gadgets))

    def set_damage(self, sheet: AgentSheet, damage: int) -> None:
        if self.vehicle:
            own = [item for item in sheet.gear if self.owned and item.name == self.vehicle.name]
            for item in (self.vehicle, *own):
                item.damage = damage

    def take(self, tables: SpycraftTables, vehicle: Item | None, sheet: AgentSheet) -> None:
        self.owned = any(vehicle is item for item in sheet.gear)
        self.vehicle = vehicle.model_copy(deep=True) if vehicle else None
        self.dropped = [name for name in tables.chases.dropped if self.has(name)]
        self.mounted = [
            Item(name=name, weapon=name, loaded=weapon.shots)
            for name, weapon in tables.chases.mounted.items()
            if self.has(name)
        ]


def kind_of(tables: SpycraftTables, vehicle: Item) -> VehicleKind:
    key = tables.vehicle_like(vehicle.name) or _plain_kind(tables, vehicle.terrain or "ground")
    return tables.chases.vehicles[key]


def _plain_kind(tables: SpycraftTables, terrain: Terrain) -> str:
    kinds = tables.chases.vehicles
    return min(kinds, key=lambda key: kinds[key].terrain != terrain)


def terrain_of(tables: SpycraftTables, vehicle: Item) -> Terrain:
    return vehicle.terrain or kind_of(tables, vehicle).terrain


def damage_save(tables: SpycraftTables, vehicle: Item) -> int:
    usual = kind_of(tables, vehicle).damage_save + tables.vehicles.tough_save * vehicle.tough
    return usual if vehicle.damage_save is None else vehicle.damage_save


def garage(tables: SpycraftTables, sheet: AgentSheet) -> list[Item]:
    vehicles = (item for item in sheet.gear if item.category == "vehicle")
    return [item for item in vehicles if item.damage < tables.chases.wrecked_at]


def choices(tables: SpycraftTables, sheet: AgentSheet) -> dict[str, Item]:
    """Their own, then whatever they might find in the street."""
    found = {fold(item.name): item for item in garage(tables, sheet)}
    for name in tables.chases.vehicles:
        found.setdefault(fold(name), Item(name=name, category="vehicle"))
    return {item.name: item for item in found.values()}


def named(tables: SpycraftTables, sheet: AgentSheet, typed: str) -> Item:
    known = choices(tables, sheet)
    for item in sheet.gear:
        is_wrecked = item.damage >= tables.chases.wrecked_at
        if is_wrecked and fold(item.name) == fold(typed) and item.name not in known:
            raise Refusal(f"{plain(item.name)} is wrecked, until a safe house or a new mission.")
    return known[pick(typed, known, "vehicle")]


def usual(tables: SpycraftTables, sheet: AgentSheet, terrain: Terrain) -> Item:
    """Their own, if just one suits the terrain, so that no parked vehicle lends its gadgets."""
    suited = [v for v in garage(tables, sheet) if terrain in ("mixed", terrain_of(tables, v))]
    plain_one = Item(name=_plain_kind(tables, terrain), category="vehicle")
    return suited[0] if len(suited) == 1 else plain_one


def deeds(ride: Ride, conflict_id: str, *, driving: bool, fleeing: bool) -> list[Button]:
    """What one of those aboard can do in a round."""
    offered = {
        ("Shoot", SHOOT): True,
        ("Use a gadget", GADGET): fleeing and bool(ride.dropped),
        ("Help the driver", HELP): not driving,
        ("Get out", GET_OUT): not driving,
        ("Vehicle and crew", CREW): driving,
    }
    return [Button(label, call.of(conflict_id)) for (label, call), fits in offered.items() if fits]


def open_deeds(ride: Ride, conflict_id: str, *, fleeing: bool, has_company: bool) -> list[Button]:
    offered = {
        ("Shoot", SHOOT): True,
        ("Use a gadget", GADGET): fleeing and ride.vehicle is not None,
        ("Help the driver", HELP): has_company,
        ("Vehicle and crew", CREW): True,
    }
    return [Button(label, call.of(conflict_id)) for (label, call), fits in offered.items() if fits]
