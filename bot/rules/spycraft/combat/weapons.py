"""A weapon's figures in a given pair of hands."""

from bot.api import Notice, plain
from bot.rules.spycraft.gear.items import Item
from bot.rules.spycraft.sheet import AgentSheet
from bot.rules.spycraft.tables import Combat, Fitting, SpycraftTables, Weapon
from bot.rules.spycraft.values import Dice, Training, among, capital, signed

_STEPS: dict[Training, int] = {"none": -1, "proficient": 0, "basics": 1}
_TRAININGS = {"none": "no proficiency", "proficient": "proficiency", "basics": "the Basics feat"}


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
