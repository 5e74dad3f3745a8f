"""What an agent carries: describing items, and working out what they are good for."""

from bot.api import Game, Notice, Refusal, count, fold, plain, series
from bot.rules.spycraft.gear.items import MOST_ITEMS, Item, Origin, new_weapon, stow
from bot.rules.spycraft.models import Wish
from bot.rules.spycraft.sheet import AgentSheet, sheet_of, team
from bot.rules.spycraft.tables import SpycraftTables
from bot.rules.spycraft.values import Category, alike, ends_in, given_name

BAG_OF_GUNS = "Bag of Guns"


def power_rating(tables: SpycraftTables, sheet: AgentSheet, item: Item) -> int | None:
    """None where the rules give none, and the GM has set none."""
    if item.power is not None or item.category not in ("electronics", "surveillance"):
        return item.power
    if "electronics" in sheet.agent_class(tables).specialties:
        return sheet.level // tables.gear.electronics_divisor
    return (
        sheet.level // tables.gear.tradecraft_divisor if item.category == "surveillance" else None
    )


def computer_power(tables: SpycraftTables, sheet: AgentSheet, package: str) -> int | None:
    """Of their best computer, which counts for more if it has this package."""
    ratings = [
        (power_rating(tables, sheet, item) or 0)
        + (tables.hacking.package_power if item.package == package else 0)
        for item in sheet.gear
        if item.package
    ]
    return max(ratings, default=None)


def gadget_picks(sheet: AgentSheet) -> list[Item]:
    picks = ("pick", "control")
    return [item for item in sheet.gear if item.category == "gadget" and item.origin in picks]


def catalogue(tables: SpycraftTables) -> list[str]:
    return [*tables.gear.gadgets, *tables.gear.resources, *tables.weapons]


def named_item(
    tables: SpycraftTables, typed: str, category: Category | None, origin: Origin = "taken"
) -> Item:
    """Something from the tables, or else whatever they call it."""
    name = given_name(typed, "An item's name")
    if keys := weapons_meant(tables, name, category):
        return new_weapon(tables, keys[0], origin)
    lists: dict[Category, dict[str, str]] = {
        "gadget": tables.gear.gadgets,
        "resource": tables.gear.resources,
    }
    for kind, listed in lists.items():
        for known, note in listed.items():
            if fold(known) == fold(name):
                return Item(name=known, category=kind, origin=origin, note=note)
    if armor := next((key for key in tables.effects_of("armor") if alike(key, name)), None):
        return Item(name=armor, category="security", origin=origin)
    return Item(name=name, category=category or _category_of(tables, name), origin=origin)


def weapons_meant(tables: SpycraftTables, name: str, category: Category | None) -> list[str]:
    if key := tables.weapon_named(name):
        return [key]
    return [] if category in ("common", "gadget") else tables.weapons_like(name)


def _category_of(tables: SpycraftTables, name: str) -> Category:
    known = (kind for kind, nouns in tables.words.categories.items() if ends_in(name, nouns))
    return next(known, "vehicle" if tables.vehicle_like(name) else "common")


def hand_over(game: Game, sheet: AgentSheet, item: Item) -> str:
    """Put it in their gear, and say what they got."""
    tables = SpycraftTables.of(game)
    game.topics.add(Wish.TOPIC)
    agents, guns = team(game), tables.gear.bag_of_guns
    if fold(item.name) != fold(BAG_OF_GUNS) or all(agent.id != sheet.id for agent in agents):
        _stow(game, sheet, item)
        return described(tables, sheet, item)
    each = series(f"a {plain(key)}" for key in guns)
    for agent in agents:
        for key in guns:
            _stow(game, sheet_of(game, agent.id), new_weapon(tables, key, "bag"))
        if agent.id != sheet.id:
            game.tell(
                agent, Notice(f"The team's {BAG_OF_GUNS} gives you {each}.", "News of your gear")
            )
    return f"**{BAG_OF_GUNS}**: {count(len(agents) * len(guns), 'gun')}, {each} for each agent"


def _stow(game: Game, sheet: AgentSheet, item: Item) -> None:
    if len(sheet.gear) >= MOST_ITEMS:
        raise Refusal(f"{game.name_of(sheet.id)} has {MOST_ITEMS} items, and must drop one first.")
    stow(sheet.gear, item)


def described(tables: SpycraftTables, sheet: AgentSheet, item: Item) -> str:
    weapon, power = tables.weapons.get(item.weapon), power_rating(tables, sheet, item)
    notes = [
        item.weapon if not fold(item.name).startswith(fold(item.weapon)) else "",
        f"{item.loaded} loaded, {item.spare} spare" if weapon and weapon.shots else "",
        "worn" if item.worn else "",
        item.quality,
        item.upgrade,
        item.package and f"{item.package} package",
        "" if power is None else f"Power Rating {power}",
        *item.gadgets,
        item.note.rstrip("."),
        f"damage {item.damage} of {tables.chases.wrecked_at}" if item.damage else "",
    ]
    details = ", ".join(plain(note) for note in notes if note)
    name = f"**{plain(item.name)}**" + (f" ×{item.quantity}" if item.quantity > 1 else "")
    return f"{name} ({details})" if details else name
