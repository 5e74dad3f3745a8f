"""What an agent carries: describing items, and having them issued, restocked or taken away."""

from typing import Annotated, Literal

from bot.api import Agent, Arg, Game, Living, Notice, Refusal, count, fold, move, plain, series
from bot.rules.spycraft.gear.items import MOST_ITEMS, Item, Origin, new_weapon, standard_kit, stow
from bot.rules.spycraft.models import Wish
from bot.rules.spycraft.sheet import AgentSheet, sheet_of, team
from bot.rules.spycraft.tables import SpycraftTables, from_tables
from bot.rules.spycraft.values import Category, Figure, alike, ends_in, given_name

BAG_OF_GUNS = "Bag of Guns"


def power_rating(tables: SpycraftTables, sheet: AgentSheet, item: Item) -> int | None:
    """None where the rules give none, and the GM has set none."""
    if item.power is not None or item.category not in ("electronics", "surveillance"):
        return item.power
    if "electronics" in sheet.agent_class(tables).specialties:
        return sheet.level // tables.gear.electronics_divisor
    is_for_spying = item.category == "surveillance"
    return sheet.level // tables.gear.tradecraft_divisor if is_for_spying else None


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
    picks = ("pick", "ready", "control")
    return [item for item in sheet.gear if item.category == "gadget" and item.origin in picks]


def _catalogue(tables: SpycraftTables) -> list[str]:
    return [*tables.gear.gadgets, *tables.gear.resources, *tables.weapons]


ItemName = Annotated[str, from_tables(_catalogue), Arg.line(100, free=True, option="item")]


def tell_of_gear(game: Game, agent_id: str, text: str) -> None:
    game.tell(game.need(Agent, agent_id), Notice(text, "News of your gear"))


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
            tell_of_gear(game, agent.id, f"The team's {BAG_OF_GUNS} gives you {each}.")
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


def resupply(game: Game, sheet: AgentSheet) -> None:
    tables = SpycraftTables.of(game)
    sheet.stripped = False

    def slot(item: Item) -> str | bool:
        """A kit's gun may have been swapped for any gun, and a knife for any hand weapon."""
        weapon = tables.weapons.get(item.weapon)
        return bool(weapon.shots) if weapon else fold(item.name)

    held = [slot(item) for item in sheet.gear if item.origin == "kit"]
    for item in standard_kit(tables):
        if slot(item) in held:
            held.remove(slot(item))
        elif len(sheet.gear) < MOST_ITEMS:
            stow(sheet.gear, item)
    refill(tables, sheet)


def refill(tables: SpycraftTables, sheet: AgentSheet) -> None:
    """Ammunition, and repairs."""
    for item in sheet.gear:
        item.damage = 0
        if item.weapon in tables.weapons:
            full = new_weapon(tables, item.weapon)
            item.loaded, item.spare = full.loaded, full.spare


@move("control kit", by="gm")
def kit(game: Game, agent: Living, event: Literal["stripped", "safe house"]) -> Notice:
    """Strip an agent of their gear, or restock them

    agent: Their codename
    event: What happens
    """
    game.topics.add(Wish.TOPIC)
    sheet = sheet_of(game, agent.id)
    if event == "stripped":
        taken = ", ".join(plain(item.name) for item in sheet.gear) or "nothing"
        sheet.gear, sheet.stripped, sheet.comms = [], True, False
        text = f"You are stripped of your gear, and have no communications. Taken: {taken}."
    else:
        resupply(game, sheet)
        sheet.comms = True
        text = "A safe house: you have your kit, ammunition and specialty gear again."
    tell_of_gear(game, agent.id, text)
    game.skip_log()
    return Notice(text, agent.codename)


@move("control give", by="gm")
def give(
    game: Game,
    agent: Living,
    name: ItemName,
    category: Category | None = None,
    power: Figure | None = None,
) -> Notice:
    """Issue gear from Control. A gadget fills one of their picks

    agent: Their codename
    item: From the list, or anything else
    category: If it is not on the list
    power: Its Power Rating, as for a cover identity
    """
    sheet = sheet_of(game, agent.id)
    item = named_item(SpycraftTables.of(game), name, category, "control")
    item.power, picks, instead = power, gadget_picks(sheet), ""
    own = [each for each in picks if each.origin != "control"]
    if item.category == "gadget" and own and len(picks) >= sheet.level:
        sheet.gear.remove(own[-1])
        instead = f", in place of {plain(own[-1].name)}"
    text = f"Control issues {hand_over(game, sheet, item)}{instead}."
    tell_of_gear(game, agent.id, text)
    game.skip_log()
    return Notice(text, agent.codename)
