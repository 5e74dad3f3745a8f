"""Attacks: single shots and blows, autofire and strafing."""

from dataclasses import dataclass, replace

from bot.rules.features import tracker
from bot.rules.kernel.calls import Call, button
from bot.rules.kernel.entities import Model
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.game import Game
from bot.rules.kernel.notices import MOST_OPTIONS, Form, Notice, Option, Question
from bot.rules.kernel.reading import fold, pick
from bot.rules.kernel.text import count, one_line, plain, shorten
from bot.rules.spycraft.combat import harm, weapons
from bot.rules.spycraft.gear.items import Item, new_weapon
from bot.rules.spycraft.models import Blast
from bot.rules.spycraft.rolls import actions, gm_questions, running
from bot.rules.spycraft.rolls.actions import Action, stage
from bot.rules.spycraft.rolls.checks import Check
from bot.rules.spycraft.sheet import AgentSheet, sheet_of
from bot.rules.spycraft.skills import checking
from bot.rules.spycraft.tables import SpycraftTables, Weapon
from bot.rules.spycraft.values import LONGEST_NAME, Dice, Harm, ends_in, within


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


class Strike(Model):
    """What a hit will do, as it stood when the attack was made."""

    defenses: list[tuple[str, int]]
    damage: Check
    harm: Harm
    volleys: int = 0
    takedown: bool = False
    stun_dc: int = 0
    stun_rounds: str = ""
    on_damage: Call | None = None


def ready_sheet(game: Game) -> AgentSheet:
    sheet = checking.able_sheet(game)
    if sheet.stunned and tracker.current(game):
        raise Refusal(f"{game.me.codename} is stunned, and loses this turn.")
    return sheet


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
        raise Refusal("You carry no such weapon. See `/spycraft gear take`, or make a request.")
    try:
        return arms[pick(typed, arms, "weapon of yours")]
    except Refusal as refusal:
        hint = "" if blast else " For fists, or a weapon from the book, give its dice in `damage`."
        raise Refusal(f"{refusal}{hint}") from None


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
    )
    check.add("", sheet.attack_bonus(ranged=bool(weapon.shots or weapon.thrown)))
    check.add("autofire", tables.combat.autofire_attack * shot.volleys)
    for name, each in fitted.items():
        check.add(name, each.attack + each.aimed * shot.aimed)
    if not any(each.sees_in_dark for each in fitted.values()):
        check.add("low light", -abs(shot.low_light))
    check.add("modifier", shot.modifier)
    increments = weapons.increments(weapon, shot.feet)
    if weapon.most_increments and increments > weapon.most_increments:
        raise Refusal(f"That weapon reaches {weapon.range * weapon.most_increments} ft. at most.")
    beyond = max(0, increments - 1 - sum(each.increments for each in fitted.values()))
    check.add_from_book("range", "range_penalty", -beyond)
    braced = shot.braced or any(each.braced for each in fitted.values())
    check.add_from_book("braced", "brace_bonus", braced)
    return check


def attack(game: Game, shot: Shot) -> Notice | Form:
    tables, sheet = SpycraftTables.of(game), ready_sheet(game)
    if shot.target is None and shot.defense is None:
        return _form(game, sheet, shot)
    table, targets = tables.combat, _targets(game, shot)
    if shot.mounted:
        item, weapon = shot.mounted
    elif shot.damage and not tables.weapon_named(shot.weapon or ""):
        item = Item(name=game.sign(shorten(one_line(shot.weapon or ""), LONGEST_NAME)) or "Attack")
        weapon = Weapon(damage="1", proficiency="-", thrown=_is_ranged(tables, shot))
    else:
        item = in_hand(game, sheet, shot.weapon)
        weapon = tables.weapons[item.weapon]
    check = attack_check(tables, sheet, item, weapon, shot)
    fired = _fire(tables, item, weapon, shot)

    training = weapons.training_of(sheet, item.weapon, weapon, npc=game.me.is_npc)
    dice = Dice.read(shot.damage) if shot.damage else weapons.damage(table, weapon, training)
    damage = Check(roller=sheet.id, label="Damage", kind="damage", dice=dice)
    damage.untrained = training == "none" and not shot.damage
    damage.add(
        "focus", table.focus_damage * weapons.covers(sheet.weapon_focuses, item.weapon, weapon)
    )
    damage.add("bonus", shot.damage_bonus)
    defenses = []
    for place, target_id in enumerate(targets, 1):
        extra = weapons.strafe_bonus(
            table, place, sheet.base_attack, supremacy=sheet.autofire_supremacy
        )
        defenses.append((target_id, sheet_of(game, target_id).defense + extra * bool(shot.squares)))
    check.dc = min((defense for _, defense in defenses), default=shot.defense)
    check.dc_secret = bool(targets)
    fitted = weapons.fittings(tables, item).values()
    strike = Strike(
        defenses=defenses,
        damage=damage,
        harm=weapon.harm,
        volleys=shot.volleys,
        takedown=any(each.takedown for each in fitted),
        stun_dc=weapon.stun_dc,
        stun_rounds=weapon.stun_rounds,
        on_damage=shot.on_damage,
    )
    what = "strafe" if shot.squares else "autofire" if shot.volleys else "attack"
    action = actions.begin(game, what, public=True, topic=Blast.TOPIC)
    action.accepted = shot.accept
    if shot.weapon and not (item.weapon or weapon.thrown) and shot.ranged is None:
        action.say("Rolled with the melee bonus. For a ranged weapon, say so in `ranged`.")
    names = ", ".join(action.name(game, each) for each in targets)
    action.title += f" on {names or plain(game.sign(shot.target or '')) or 'something else'}"
    if fired:
        silent = ", silenced" if any(each.silent for each in fitted) else ""
        left = "" if game.me.is_npc else f", {item.loaded} left"
        action.say(f"{count(fired, 'shot')}{silent}{left}.")
    action.throw(check, then=_landed.of(strike.model_dump_json()))
    return running.run(game, action)


def _is_ranged(tables: SpycraftTables, shot: Shot) -> bool:
    if shot.ranged is not None:
        return shot.ranged
    return shot.feet > 0 or ends_in(shot.weapon or "", tables.words.ranged)


def strafe(game: Game, shot: Shot) -> Notice | Form:
    """It covers one square for each target, unless told of more."""
    squares = shot.squares or len(checking.codenames(game, shot.target))
    return attack(game, replace(shot, squares=squares))


def _targets(game: Game, shot: Shot) -> list[str]:
    if shot.defense is not None:
        return []
    only = None if shot.squares else checking.spelling_of(game, shot.target or "")
    names = [only] if only else checking.codenames(game, shot.target)
    named = (checking.other_agent(game, name, unseen_too=True) for name in names)
    targets = list(dict.fromkeys(agent.id for agent in named))
    if not targets or len(targets) > max(1, shot.squares):
        raise Refusal("Name one target. `/spycraft strafe` takes one for each square.")
    return targets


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


def reload(game: Game, typed: str | None) -> Notice:
    tables, sheet = SpycraftTables.of(game), ready_sheet(game)
    used = (i for i in sheet.gear if (w := tables.weapons.get(i.weapon)) and i.loaded < w.shots)
    item = in_hand(game, sheet, typed or next((each.name for each in used), None))
    rounds = min(tables.weapons[item.weapon].shots - item.loaded, item.spare)
    if rounds <= 0:
        raise Refusal(f"{plain(item.name)} is full, or has no ammunition to spare.")
    item.loaded += rounds
    item.spare -= rounds
    game.topics.add(Blast.TOPIC)
    return Notice(f"**{plain(item.name)}**: {item.loaded} loaded, {item.spare} spare.", "Reloaded")


@stage("attack-landed")
def _landed(game: Game, action: Action, stored: str) -> None:
    check, strike = action.check, Strike.model_validate_json(stored)
    hits = [""] if check.succeeded and not strike.defenses else []  # something with no sheet
    for target_id, defense in strike.defenses:
        hit = check.succeeded and (check.ruled or check.total >= defense)
        if len(strike.defenses) > 1:
            line = f"{action.name(game, target_id)}: {'hit' if hit else 'miss'}"
            action.say(f"{line}.", gm=f"{line}, at Defense {defense}.")
        if hit:
            hits.append(target_id)
    if hits and strike.volleys:
        table, margin = SpycraftTables.of(game).combat, check.total - (check.dc or 0)
        base_attack = sheet_of(game, action.owner).base_attack
        hits *= weapons.volley_hits(table, margin, strike.volleys, base_attack)
        action.say(f"**{count(len(hits), 'hit')}**.")
    # The critical, and the offer of a die on the damage, belong to the first hit.
    action.then(
        *(_damage.of(stored, each, not n, check.critical and not n) for n, each in enumerate(hits))
    )


@stage("attack-damage")
def _damage(
    game: Game, action: Action, stored: str, target_id: str, first: bool, critical: bool
) -> None:
    strike = Strike.model_validate_json(stored)
    damage, then = strike.damage, strike.on_damage
    damage.stands = not first
    if not target_id:
        action.throw(damage, then=then.of(*then.args, critical) if then else None)
        return
    sheet = sheet_of(game, target_id)
    if harm.is_there(game, target_id) and not (sheet.minor and sheet.down):
        damage.stands |= critical and sheet.minor
        action.throw(damage, then=_dealt.of(stored, target_id, critical))


@stage("attack-dealt")
def _dealt(game: Game, action: Action, stored: str, target_id: str, critical: bool) -> None:
    strike, amount = Strike.model_validate_json(stored), action.check.total
    stages = [harm.hurt.of(target_id, amount, strike.harm, critical)]
    if strike.stun_dc:
        stages.append(harm.resist.of(target_id, strike.stun_dc, strike.stun_rounds))
    if strike.takedown:
        stages.append(harm.resist.of(target_id, amount, ""))
    if amount:
        action.then(*stages)


def target_names(game: Game) -> list[str]:
    """Whom this person may aim at: those in the fight first, and their own side last."""
    fight, npc = tracker.current(game), bool(game.agent and game.agent.is_npc)
    named = {agent.codename: agent for agent in game.roster()}
    named |= {} if game.is_gm else tracker.strangers(game)

    def rank(name: str) -> tuple[bool, bool]:
        return not (fight and fight.place_of(named[name].id)), named[name].is_npc == npc

    return sorted((name for name in named if named[name] is not game.agent), key=rank)


def _form(game: Game, sheet: AgentSheet, shot: Shot) -> Form:
    if shot != Shot(weapon=shot.weapon, modifier=shot.modifier, volleys=shot.volleys):
        raise Refusal("Say whom you attack, in the `target` option.")
    weapons_known = SpycraftTables.of(game).weapons
    chosen = in_hand(game, sheet, shot.weapon)
    arms = [
        i for i in sheet.gear if i.weapon in weapons_known and not weapons_known[i.weapon].blast
    ]
    # Erasing can leave two weapons with one name, and a menu takes each value once.
    by_name = {fold(item.name): item for item in (chosen, *arms, chosen)}
    arms = list(by_name.values())[:MOST_OPTIONS]
    targets = [Option(name, name) for name in target_names(game)[:MOST_OPTIONS]]
    questions = [
        Question("target", "Target", options=targets, required=False),
        Question(
            "weapon", "Weapon", options=[Option(i.name, i.name, chosen=i is chosen) for i in arms]
        ),
        Question("modifier", "Modifier", default=str(shot.modifier or ""), required=False, limit=4),
        Question(
            "defense",
            "Defense",
            "Only for a target that is not listed: ask the GM",
            required=not targets,
            limit=2,
        ),
    ]
    if any(weapons_known[item.weapon].autofire for item in arms):
        default = str(shot.volleys or "")
        questions.insert(
            3, Question("volleys", "Volleys of autofire", default=default, required=False, limit=2)
        )
    return Form("Attack", questions if targets else questions[1:], _attack_form.of())


def open_form(game: Game) -> Notice | Form:
    return attack(game, Shot())


@button("spycraft.attack")
def _attack_form(game: Game) -> Notice | Form:
    filled = game.filled
    if bool(filled.text("target")) == bool(filled.text("defense")):
        raise Refusal("Choose a target, or else give the Defense of one that is not listed.")
    shot = Shot(
        filled.text("target") or None,
        filled.text("weapon"),
        gm_questions.entered(game, "modifier", "The modifier", -99),
        volleys=gm_questions.entered(game, "volleys", "Volleys", 0),
        defense=gm_questions.entered(game, "defense", "Defense", 0)
        if filled.text("defense")
        else None,
    )
    return attack(game, shot)
