"""Making up one attack: its check, the Defense that it is against, and what a hit will do."""

from dataclasses import dataclass, replace

from bot.api import Agent, Game, Refusal, count, plain, sight, tracker
from bot.rules.spycraft.combat import aiming, conditions, stand_in, turns, weapons
from bot.rules.spycraft.combat.aiming import Aim, NoShot, Sweep
from bot.rules.spycraft.combat.harm import Strike
from bot.rules.spycraft.combat.weapons import Shot
from bot.rules.spycraft.conflicts import chases
from bot.rules.spycraft.gear.items import Item
from bot.rules.spycraft.models import SpycraftSettings
from bot.rules.spycraft.rolls.checks import Check
from bot.rules.spycraft.sheet import AgentSheet, able_sheet, sheet_of
from bot.rules.spycraft.tables import SpycraftTables, Weapon
from bot.rules.spycraft.values import Dice, Harm, signed, within


@dataclass(frozen=True)
class Note:
    """On one target."""

    distance: list[str]  # these two are for the table
    effects: list[str]
    whole: list[str]  # for the GM


@dataclass(frozen=True)
class Attack:
    check: Check
    strike: Strike
    item: Item
    fired: int  # shots
    notes: list[Note]


def ready_sheet(game: Game) -> AgentSheet:
    """For a GM who acts as nobody, the NPC whose turn it is becomes the one who acts."""
    game.agent = tracker.actors(game)[0]
    sheet = able_sheet(game)
    if tracker.current(game) and conditions.is_stunned(game, game.me):
        raise Refusal(f"{game.me.codename} is stunned, and loses this turn.")
    return sheet


def prepare(game: Game, typed: Shot, sweep: Sweep) -> Attack:
    """It changes nothing unless it succeeds, so a group can try one target after another."""
    tables, sheet = SpycraftTables.of(game), ready_sheet(game)
    shot, item, weapon = weapons.chosen(game, sheet, replace(typed, squares=sweep.squares))
    carries = bool(weapon.shots or (weapon.is_ranged and not item.weapon))
    shot = chases.measured(game, shot, sweep.targets, carries=carries)
    aims = [aiming.take(game, each, shot, ranged=weapon.is_ranged) for each in sweep.targets]
    shot = replace(shot, feet=max((aim.feet for aim in aims), default=shot.feet))
    if any(aim.on_map for aim in aims) or stand_in.rules_for(game, game.me.id):
        check = measured_check(game, sheet, item, weapon, shot)
    else:
        check = attack_check(tables, sheet, item, weapon, shot)
    harm = _harm(game, item, weapon, shot)
    if harm != weapon.harm and item.weapon:
        check.add("lethal" if harm == "lethal" else "non-lethal", -tables.fighting.conversion)
    defenses, notes = [], []
    for place, aim in enumerate(aims, 1):
        parts = conditions.terms(game, aim.target, "defense", check.tags, aim.cover)
        notes.append(_note(game, aim, parts))
        raked = weapons.strafe_bonus(
            tables.combat, place, sheet.base_attack, supremacy=sheet.autofire_supremacy
        )
        total = defense(game, aim.target, parts)
        defenses.append((aim.target.id, total + raked * bool(shot.squares)))
        check.dc_parts = parts if len(aims) == 1 else []
    walled_off = [aim.target.id for aim in aims if aim.is_walled_off]
    exposed = [each for each in defenses if each[0] not in walled_off]
    check.dc = min((each for _, each in exposed or defenses), default=shot.defense)
    check.blocked = bool(walled_off and not exposed)
    check.dc_secret = bool(aims)
    strike = Strike(
        defenses=defenses,
        damage=_damage(game, sheet, item, weapon, shot),
        harm=harm,
        walled_off=walled_off,
        volleys=shot.volleys,
        takedown=any(each.takedown for each in weapons.fittings(tables, item).values()),
        stun_dc=weapon.stun_dc,
        stun_rounds=weapon.stun_rounds,
        on_damage=shot.on_damage,
    )
    fired = _fire(tables, item, weapon, shot)
    turns.spend_half(game, game.me)
    chases.use_round(game)
    if not shot.mounted:
        saved = weapons.saved_as(sheet, typed.weapon)
        sheet.last_weapon = saved.name if saved else item.name if item.weapon else sheet.last_weapon
    return Attack(check, strike, item, fired, notes)


def defense(game: Game, target: Agent, parts: list[tuple[str, int]]) -> int:
    """`parts` gains what being vulnerable costs them."""
    if lost := conditions.lost_dexterity(game, target):
        parts.append(("vulnerable", -lost))
    return sheet_of(game, target.id).defense + sum(amount for _, amount in parts)


def attack_check(
    tables: SpycraftTables, sheet: AgentSheet, item: Item, weapon: Weapon, shot: Shot
) -> Check:
    fitted = weapons.fittings(tables, item, shot.feet)
    check = Check(
        roller=sheet.id,
        label=plain(item.name),
        kind="attack",
        dc_secret=True,
        threat_from=weapon.threat - sum(each.threat for each in fitted.values()),
        error_to=weapon.error + (tables.combat.autofire_error if shot.volleys else 0),
        error_cost=1 + sum(each.error_cost for each in fitted.values()),
        clockwork=any(each.clockwork for each in fitted.values()),
        doubled=sheet.agent_class(tables).core == "skills and attacks",
        open_ended=shot.volleys > 1 or shot.squares > 1,
        tags=["ranged" if weapon.is_ranged else "melee"],
    )
    check.add("", sheet.attack_bonus(ranged=weapon.is_ranged))
    check.add("autofire", tables.combat.autofire_attack * shot.volleys)
    for name, each in fitted.items():
        check.add(name, each.attack + each.aimed * shot.aimed)
    if not any(each.sees_in_dark for each in fitted.values()):
        check.add("low light", -abs(shot.low_light))
    check.add("modifier", shot.modifier)
    increments = weapons.increments(weapon, shot.feet)
    if weapon.most_increments and increments > weapon.most_increments:
        raise NoShot(f"That weapon reaches {weapon.range * weapon.most_increments} ft. at most.")
    beyond = max(0, increments - 1 - sum(each.increments for each in fitted.values()))
    check.add_from_book("range", "range_penalty", -beyond)
    braced = shot.braced or any(each.braced for each in fitted.values())
    check.add_from_book("braced", "brace_bonus", braced)
    return check


def measured_check(game: Game, sheet: AgentSheet, item: Item, weapon: Weapon, shot: Shot) -> Check:
    """On a map most shots have a range penalty, so the GM is not asked for it."""
    tables = SpycraftTables.of(game)
    if weapon.thrown and item.weapon and not weapon.range:
        weapon = weapon.model_copy(update={"range": tables.fighting.thrown_range})
    check = attack_check(tables, sheet, item, weapon, shot)
    if game.one(SpycraftSettings).range_penalty is None:
        for entry in [each for each in check.from_book if each[1] == "range_penalty"]:
            check.from_book.remove(entry)
            check.add(entry[0], entry[2] * tables.fighting.range_penalty)
    return check


def _harm(game: Game, item: Item, weapon: Weapon, shot: Shot) -> Harm:
    wanted: Harm = "subdual" if shot.nonlethal else "lethal"
    is_so = (weapon.harm in ("subdual", "stress")) == shot.nonlethal
    if shot.nonlethal is None or is_so:
        return weapon.harm
    if not (weapon.takes_muscle or game.is_gm):
        raise Refusal(f"{plain(item.name)} deals {weapon.harm} damage. Only a blow can change.")
    return wanted


def _damage(game: Game, sheet: AgentSheet, item: Item, weapon: Weapon, shot: Shot) -> Check:
    """Dice that are typed in are the whole damage, so Strength is not added to them."""
    table = SpycraftTables.of(game).combat
    training = weapons.training_of(sheet, item.weapon, weapon, npc=game.me.is_npc)
    dice = Dice.read(shot.damage) if shot.damage else weapons.damage(table, weapon, training)
    damage = Check(roller=sheet.id, label="Damage", kind="damage", dice=dice)
    damage.untrained = training == "none" and not shot.damage
    damage.tags = ["ranged" if weapon.is_ranged else "melee"]
    if weapon.takes_muscle and not shot.damage:
        damage.add("Strength", sheet.modifier("strength"))
        damage.tags.append("muscle")
    has_focus = weapons.covers(sheet.weapon_focuses, item.weapon, weapon)
    damage.add("focus", table.focus_damage * has_focus)
    damage.add("bonus", shot.damage_bonus)
    return damage


def _note(game: Game, aim: Aim, parts: list[tuple[str, int]]) -> Note:
    """The distance and the cover would tell where someone unseen stands."""
    distance = [f"{aim.feet} ft."] if aim.on_map else []
    whole = [f"{plain(name)} {signed(amount)}" for name, amount in parts]
    shown = [plain(name) for name, _ in parts] if aim.target.is_npc else whole
    if aim.is_blind:
        distance = [f"unseen, so taken as {aim.feet} ft."]
        return Note(distance, [], [*distance, *whole])
    if all(sight.is_in_sight(game, each) for each in (game.me, aim.target)):
        return Note(distance, shown, [*distance, *whole])
    return Note([], [], [*distance, *whole])


def _fire(tables: SpycraftTables, item: Item, weapon: Weapon, shot: Shot) -> int:
    """Returns the shots used."""
    bursts = shot.volleys or shot.squares
    if bursts and not weapon.autofire:
        raise Refusal(f"{plain(item.name)} is not capable of autofire.")
    within(bursts, 0, tables.combat.most_bursts, "Volleys or squares")
    needed = bursts * tables.combat.burst_shots or int(bool(weapon.shots))
    if needed > item.loaded:
        raise Refusal(
            f"That takes {count(needed, 'shot')}, and {plain(item.name)} has {item.loaded} loaded. "
            "Use `/spycraft reload`."
        )
    item.loaded -= needed
    return needed
