"""What someone attacks with: a weapon that they carry, their fists, or a saved attack."""

from dataclasses import dataclass, replace

from bot.api import Call, Game, Refusal, count, fold, one_line, pick, plain, shorten
from bot.rules.spycraft.gear.items import Item, new_weapon
from bot.rules.spycraft.sheet import MOST_SAVED_ATTACKS, AgentSheet, SavedAttack
from bot.rules.spycraft.tables import SpycraftTables, Weapon
from bot.rules.spycraft.values import (
    LONGEST_NAME,
    Dice,
    Shelter,
    among,
    ends_in,
    given_name,
    signed,
)

UNARMED = "Unarmed"


@dataclass(frozen=True)
class Shot:
    """What the attacker asks for."""

    target: str | None = None  # several, for a strafe
    weapon: str | None = None
    modifier: int = 0
    feet: int = 0
    volleys: int = 0
    squares: int = 0
    aimed: bool = False
    braced: bool = False
    low_light: int = 0
    damage_bonus: int = 0
    damage: str | None = None  # for what is not in the weapon table
    defense: int | None = None  # of a target that has no sheet
    ranged: bool | None = None  # for what is not in the weapon table
    accept: bool = False  # in advance
    mounted: tuple[Item, Weapon] | None = None  # a vehicle's weapon
    on_damage: Call | None = None  # a stage for a target with no sheet; it gains `critical`
    nonlethal: bool | None = None  # if not as the weapon is
    cover: Shelter | None = None  # the target's, in place of the map's or an effect
    off_map: bool = False  # in a chase


def in_hand(game: Game, sheet: AgentSheet, typed: str | None, *, blast: bool = False) -> Item:
    """By its name or its kind. A GM may use any weapon, carried or not."""
    tables = SpycraftTables.of(game)
    usable = [name for name, each in tables.weapons.items() if each.blast == blast]
    arms = {item.name: item for item in sheet.gear if item.weapon in usable}
    key = tables.weapon_named(typed or "")
    if key and key not in usable:
        raise Refusal(f"Use `/spycraft {'attack' if blast else 'grenade'}` for that.")
    named = [item for name, item in arms.items() if not typed or fold(name) == fold(typed)]
    if found := named or [item for item in arms.values() if item.weapon == key]:
        return found[0]
    if key and game.is_gm:
        return new_weapon(tables, key)
    if key or not typed:
        fists = "" if blast else f" You can always choose {UNARMED}."
        raise Refusal(f"You carry no such weapon. See `/spycraft gear take`.{fists}")
    try:
        return arms[pick(typed, arms, "weapon of yours")]
    except Refusal as refusal:
        hint = "" if blast else " For a weapon from the book, give its dice in `damage`."
        raise Refusal(f"{refusal}{hint}") from None


def chosen(game: Game, sheet: AgentSheet, typed: Shot) -> tuple[Shot, Item, Weapon]:
    """The shot with any saved attack's options, and what it is made with."""
    tables, saved = SpycraftTables.of(game), saved_as(sheet, typed.weapon)
    shot = _joined(typed, saved) if saved else typed
    name, fists = shot.weapon or "", tables.fighting.unarmed
    if shot.mounted:
        return shot, *shot.mounted
    if shot.damage and not (tables.weapon_named(name) or _is_carried(tables, sheet, name)):
        name = name if saved else game.sign(shorten(one_line(name), LONGEST_NAME))
        guessed = shot.feet > 0 or ends_in(name, tables.words.ranged)
        is_ranged = guessed if shot.ranged is None else shot.ranged
        made_up = Weapon(damage="1", proficiency="-", thrown=is_ranged)
        return shot, Item(name=name or "Attack"), made_up
    if among(name, [UNARMED, *fists.also]) and not tables.weapon_named(name):
        return shot, Item(name=UNARMED, weapon=UNARMED), fists
    item = in_hand(game, sheet, shot.weapon)
    return shot, item, tables.weapons[item.weapon]


def _is_carried(tables: SpycraftTables, sheet: AgentSheet, name: str) -> bool:
    return any(fold(item.name) == fold(name) for item, _ in carried(tables, sheet))


def carried(tables: SpycraftTables, sheet: AgentSheet) -> list[tuple[Item, Weapon]]:
    known = ((item, tables.weapons.get(item.weapon)) for item in sheet.gear)
    return [(item, weapon) for item, weapon in known if weapon]


def offered(tables: SpycraftTables, sheet: AgentSheet) -> list[str]:
    """Erasing can leave two weapons with one name, and a menu takes each value once."""
    guns = [item.name for item, weapon in carried(tables, sheet) if not weapon.blast]
    names = [*(each.name for each in sheet.attacks), *guns, UNARMED]
    return list({fold(name): name for name in names}.values())


def usual(tables: SpycraftTables, sheet: AgentSheet) -> str:
    """The one that they used last, if they still have it."""
    names = offered(tables, sheet)
    return next((name for name in names if fold(name) == fold(sheet.last_weapon or "")), names[0])


def saved_as(sheet: AgentSheet, name: str | None) -> SavedAttack | None:
    return next((each for each in sheet.attacks if name and fold(each.name) == fold(name)), None)


def save(game: Game, sheet: AgentSheet, typed: Shot, name: str) -> SavedAttack:
    """It replaces one of the same name."""
    tables, name = SpycraftTables.of(game), given_name(name, "An attack's name")
    if tables.weapon_named(name) or among(name, [UNARMED, *(item.name for item in sheet.gear)]):
        raise Refusal(f"{plain(name)} is the name of a weapon or an item. Choose another.")
    shot, item, weapon = chosen(game, sheet, typed)
    if shot.volleys and not weapon.autofire:
        raise Refusal(f"{plain(item.name)} is not capable of autofire.")
    kept = {key: getattr(shot, key) for key in SavedAttack.model_fields if key != "name"}
    kept |= {"weapon": item.name, "damage": shot.damage and str(Dice.read(shot.damage))}
    kept |= {"modifier": _bounded(shot.modifier), "damage_bonus": _bounded(shot.damage_bonus)}
    others = [each for each in sheet.attacks if fold(each.name) != fold(name)]
    if len(others) >= MOST_SAVED_ATTACKS:
        raise Refusal(f"You keep {MOST_SAVED_ATTACKS} attacks. `/spycraft gear drop` forgets one.")
    sheet.attacks = [*others, SavedAttack(name=game.sign(name), **kept)]
    sheet.last_weapon = sheet.attacks[-1].name
    return sheet.attacks[-1]


def described(saved: SavedAttack) -> str:
    notes = [
        plain(saved.weapon or ""),
        saved.damage,
        saved.modifier and f"{signed(saved.modifier)} to attack",
        saved.damage_bonus and f"{signed(saved.damage_bonus)} to damage",
        saved.volleys and count(saved.volleys, "volley"),
        saved.aimed and "aimed",
        saved.braced and "braced",
        saved.nonlethal is not None and ("non-lethal" if saved.nonlethal else "lethal"),
    ]
    return f"**{plain(saved.name)}**: {', '.join(str(note) for note in notes if note)}"


def _bounded(modifier: int) -> int:
    return max(-99, min(modifier, 99))


def _joined(shot: Shot, saved: SavedAttack) -> Shot:
    return replace(
        shot,
        weapon=saved.weapon,
        modifier=shot.modifier + saved.modifier,
        volleys=0 if shot.squares else shot.volleys or saved.volleys,
        aimed=shot.aimed or saved.aimed,
        braced=shot.braced or saved.braced,
        damage_bonus=shot.damage_bonus + saved.damage_bonus,
        damage=shot.damage or saved.damage,
        ranged=saved.ranged if shot.ranged is None else shot.ranged,
        nonlethal=saved.nonlethal if shot.nonlethal is None else shot.nonlethal,
    )
