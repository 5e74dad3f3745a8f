"""One piece of gear, and the kit that every agent starts with."""

from typing import Annotated, Literal, TypeAlias

from pydantic import Field

from bot.api import Model, authors, fold, words
from bot.rules.spycraft.tables import SpycraftTables
from bot.rules.spycraft.values import LONGEST_NAME, Category, Count, GivenName, GivenNames, Points
from bot.rules.spycraft.values import Positive, Terrain, Word, capital

MOST_ITEMS = 80
Origin: TypeAlias = Literal["kit", "ready", "bag", "taken", "pick", "control", "contact", "request"]
Tuning: TypeAlias = Literal["fast", "tough", "tricked out"]


class Item(Model):
    name: GivenName
    category: Category = "common"
    origin: Origin = "taken"
    quantity: Positive = 1
    note: Annotated[str, words(200)] = ""
    power: Count | None = None  # a Power Rating that the GM set
    package: Word = ""  # of a computer
    gadgets: GivenNames = Field(default_factory=list)  # of a vehicle
    terrain: Terrain | None = None  # of a vehicle whose name does not tell
    damage_save: int | None = None  # a vehicle's whole bonus, if the book's figure was given
    tough: bool = False  # a vehicle that is tuned so
    damage: Count = 0  # a vehicle's failed saves
    worn: bool = False  # of armor
    weapon: Word = ""  # its row in the weapon table
    quality: Word = ""
    upgrade: Word = ""
    loaded: Points = 0
    spare: Points = 0  # rounds
    tag: Annotated[str, words(LONGEST_NAME)] = ""  # by which the GM's Deny button finds it


def new_weapon(tables: SpycraftTables, key: str, origin: Origin = "taken") -> Item:
    shots = tables.weapons[key].shots
    return Item(
        name=capital(key),
        category="weapon",
        origin=origin,
        weapon=key,
        loaded=shots,
        spare=min(shots * (tables.gear.clips - 1), 9999),
    )


def stow(gear: list[Item], item: Item) -> None:
    """Each item gets a name of its own, so that a command can mean it."""
    taken, stem = {fold(each.name) for each in gear}, authors.cut(item.name, LONGEST_NAME - 3)[0]
    names = (item.name, *(f"{stem} {number}" for number in range(2, len(gear) + 2)))
    item.name = next(name for name in names if fold(name) not in taken)
    gear.append(item)


def standard_kit(tables: SpycraftTables) -> list[Item]:
    gear: list[Item] = []
    for key in tables.gear.kit_weapons:
        weapon = new_weapon(tables, key, "kit")
        weapon.name = "Knife" if key == "edged" else weapon.name
        stow(gear, weapon)
    for each in tables.gear.kit:
        stow(gear, Item(**each.model_dump(), origin="kit"))
    return gear
