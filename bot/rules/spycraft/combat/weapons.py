"""Weapons: their figures in a given pair of hands, and which one an attack is made with."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Annotated

from bot.api import Arg, Call, Game, Notice, Refusal, count, fold, one_line, pick, plain, shorten
from bot.rules.spycraft.gear.items import Item, new_weapon
from bot.rules.spycraft.sheet import MOST_SAVED_ATTACKS, AgentSheet, SavedAttack, able_sheet
from bot.rules.spycraft.sheet import sheet_of
from bot.rules.spycraft.tables import Combat, Fitting, SpycraftTables, Weapon, from_tables
from bot.rules.spycraft.values import LONGEST_NAME, Dice, Shelter, Training, among, capital, ends_in
from bot.rules.spycraft.values import signed

_STEPS: dict[Training, int] = {"none": -1, "proficient": 0, "basics": 1}
_TRAININGS = {"none": "no proficiency", "proficient": "proficiency", "basics": "the Basics feat"}
WeaponKind = Annotated[
    str,
    from_tables(lambda tables: tables.weapons),
    Arg(read=lambda game, typed: SpycraftTables.of(game).pick_weapon(typed)),
]
UNARMED = "Unarmed"


def damage(table: Combat, weapon: Weapon, training: Training) -> Dice:
    dice, ladder = Dice.read(weapon.damage), table.die_steps
    if weapon.blast or dice.sides not in ladder:
        return dice
    place = ladder.index(dice.sides) + _STEPS[training]
    return dice._replace(sides=ladder[max(0, min(place, len(ladder) - 1))])


def covers(listed: list[str], key: str, weapon: Weapon) -> bool:
    return any(among(name, listed) for name in (key, weapon.proficiency, *weapon.also))


def training_of(sheet: AgentSheet, key: str, weapon: Weapon, *, npc: bool) -> Training:
    """An NPC who lists no proficiencies has them all."""
    if covers(sheet.basics, key, weapon):
        return "basics"
    proficient = covers(sheet.proficiencies, key, weapon) or (npc and not sheet.proficiencies)
    return "proficient" if proficient else "none"


def fittings(tables: SpycraftTables, item: Item, feet: int = 0) -> dict[str, Fitting]:
    """Its quality and upgrade, where they work at that distance."""
    both = {
        item.quality: tables.qualities.get(item.quality),
        item.upgrade: tables.upgrades.get(item.upgrade),
    }
    return {name: each for name, each in both.items() if each and (each.within or feet) >= feet}


def load(item: Item, weapon: Weapon) -> int:
    """Returns the rounds that went in."""
    rounds = max(0, min(weapon.shots - item.loaded, item.spare))
    item.loaded += rounds
    item.spare -= rounds
    return rounds


def increments(weapon: Weapon, feet: int) -> int:
    return max(1, -(-feet // weapon.range)) if weapon.range else 1


def volley_hits(table: Combat, margin: int, volleys: int, base_attack: int) -> int:
    return max(1, min(1 + margin // table.autofire_margin, volleys, base_attack))


def strafe_bonus(table: Combat, place: int, base_attack: int, *, supremacy: bool) -> int:
    """To the Defense of the first target, the second, and so on."""
    bonus = table.supremacy_defense if supremacy else table.strafe_defense * place
    return max(0, min(bonus, table.strafe_cap - base_attack))


def look_up(tables: SpycraftTables, name: str, training: Training) -> Notice:
    key = tables.pick_weapon(name)
    weapon = tables.weapons[key]
    dice = damage(tables.combat, weapon, training)
    lines = [f"**{dice}** {weapon.harm} damage, with {_TRAININGS[training]}."]
    if weapon.blast:
        low, high = dice.number + dice.plus, dice.number * dice.sides + dice.plus
        lines = [f"**{dice}** {weapon.harm} damage ({low}–{high}), whatever your training."]
        lines.append(f"A square is hit at DC {tables.combat.square_dc}.")
    else:
        lines.append(f"A focus adds {tables.combat.focus_damage}.")
    if weapon.stun_dc:
        rounds = weapon.stun_rounds
        lines.append(f"Fortitude save at DC {weapon.stun_dc}, or stunned for {rounds} rounds.")
    reach = f", {weapon.most_increments} increments at most" if weapon.most_increments else ""
    hiding = signed(weapon.concealment) if weapon.concealment else ""
    fields = {
        "Proficiency": plain(weapon.proficiency),
        "Shots": str(weapon.shots or ""),
        "Range": f"{weapon.range} ft.{reach}" if weapon.range else "",
        "Threat": f"{weapon.threat}–20" if weapon.threat < 20 else "",
        "Error": f"1–{weapon.error}" if weapon.error > 1 else "",
        "Autofire": "yes" if weapon.autofire else "",
        "Concealment": hiding if weapon.concealable else "not concealable",
    }
    shown = [(label, text) for label, text in fields.items() if text]
    return Notice("\n".join(lines), plain(capital(key)), shown)


@dataclass(frozen=True)
class Shot:
    """What the attacker asks for."""

    target: str | None = None  # several, for a strafe
    weapon: str | None = None
    modifier: int = 0
    feet: int = 0
    volleys: int = 0
    aimed: bool = False
    braced: bool = False
    low_light: int = 0
    damage_bonus: int = 0
    damage: str | None = None  # for what is not in the weapon table
    defense: int | None = None  # of a target that has no sheet
    ranged: bool | None = None  # for what is not in the weapon table
    accept: bool = False  # in advance
    nonlethal: bool | None = None  # if not as the weapon is
    cover: Shelter | None = None  # the target's, in place of the map's or an effect
    squares: int = 0
    mounted: tuple[Item, Weapon] | None = None  # a vehicle's weapon
    on_damage: Call | None = None  # a stage for a target with no sheet; it gains `critical`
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


def can_use(game: Game, fits: Callable[[Weapon], object]) -> bool:
    """Whether they have such a weapon. The GM may arm an NPC with anything."""
    held = carried(SpycraftTables.of(game), able_sheet(game))
    return game.is_gm or any(fits(weapon) for _, weapon in held)


def _to_hand(game: Game) -> list[str]:
    gear = sheet_of(game, game.agent.id).gear if game.agent else []
    any_weapon = SpycraftTables.of(game).weapons if game.is_gm else {}
    return [*(item.name for item in gear if item.weapon), *any_weapon]


def _attacks(game: Game) -> list[str]:
    saved = sheet_of(game, game.agent.id).attacks if game.agent else []
    return [*(each.name for each in saved), UNARMED, *_to_hand(game)]


Arm = Annotated[str, Arg(suggest=_to_hand)]
ArmOrSaved = Annotated[str, Arg(suggest=_attacks)]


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
    tables = SpycraftTables.of(game)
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
    sheet.attacks = [*others, SavedAttack(name=name, **kept)]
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


def best(tables: SpycraftTables, sheet: AgentSheet, *, ranged: bool) -> Item | None:
    """The gun that has ammunition, or else the blade or club, that does the most damage."""

    def fits(item: Item, weapon: Weapon) -> bool:
        if ranged:
            return bool(weapon.shots and (item.loaded or item.spare))
        return not weapon.is_ranged and weapon.harm != "stress"

    def harm(pair: tuple[Item, Weapon]) -> float:
        dice = Dice.read(pair[1].damage)
        return dice.number * (dice.sides + 1) / 2 + dice.plus

    found = [pair for pair in carried(tables, sheet) if fits(*pair)]
    return max(found, key=harm)[0] if found else None
