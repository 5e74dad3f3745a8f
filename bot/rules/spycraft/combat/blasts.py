"""Grenades and bombs, and any other damage that the GM deals out."""

from dataclasses import replace
from typing import Annotated, Literal, TypeAlias

from bot.api import GM, Agent, Arg, Call, Choice, Game, Notice, Question, Refusal, Square, as_list
from bot.api import board, combatants, count, move, plain, reading, sight, squares, tracker
from bot.rules.spycraft.combat import aiming, conditions, harm, shots, stand_in, turns, weapons
from bot.rules.spycraft.combat.weapons import Shot
from bot.rules.spycraft.conflicts import chases
from bot.rules.spycraft.models import COMBAT, Blast
from bot.rules.spycraft.rolls import actions, gm_questions, pools, running
from bot.rules.spycraft.rolls.actions import Action, Ask, stage
from bot.rules.spycraft.rolls.checks import Check
from bot.rules.spycraft.rolls.gm_questions import entered, number
from bot.rules.spycraft.sheet import AgentSheet, able_sheet, own_sheet, sheet_of
from bot.rules.spycraft.skills.checking import skill_check
from bot.rules.spycraft.tables import SpycraftTables, from_tables
from bot.rules.spycraft.values import SQUARE_FEET, Dc, Dice, Harm, Modifier, Text

MOST_CAUGHT = tracker.MOST_COMBATANTS
_ASKED_OF_DAMAGE = ("targets", "amount", "kind", "reflex_dc")
Grenade = Annotated[str, from_tables(lambda t: [k for k, w in t.weapons.items() if w.blast])]
Task: TypeAlias = Literal["build", "disarm"]


def caught(game: Game, typed: str) -> list[Agent]:
    """Codenames, or groups."""
    found = combatants.named(game, typed) if typed.strip() else []
    if len(found) > MOST_CAUGHT:
        raise Refusal(f"Name {MOST_CAUGHT} at most.")
    return found


@move("spycraft grenade", when=lambda game: weapons.can_use(game, lambda weapon: weapon.blast))
def throw(
    game: Game,
    targets: aiming.Targets = "",
    kind: Grenade = "",
    direct: bool = False,
    modifier: Modifier = 0,
    at: Annotated[str, Arg(10)] = "",
) -> Notice:
    """Throw a grenade

    targets: Who you hope is in the blast. On a map it goes to the first
    kind: One that you carry
    direct: At the first target, not at a square
    modifier: Any other bonus or penalty
    at: A square of the map, such as C4
    """
    tables, sheet = SpycraftTables.of(game), shots.ready_sheet(game)
    item = weapons.in_hand(game, sheet, kind, blast=True)
    weapon, near = tables.weapons[item.weapon], caught(game, targets)
    if direct and (at or not near):
        raise Refusal("Name whom you throw it at, first in `targets`, and no square.")
    first = near[0] if near else None
    aimed = [first] if first and not at else []
    doubt = turns.doubt(game, aimed)
    shot = chases.measured(game, Shot(modifier=modifier), aimed, carries=True)
    if at and not aiming.goes_by_map(game):
        raise Refusal("You are on no map. Name who you hope is in the blast, in `targets`.")
    square, feet = (None, shot.feet) if shot.off_map else _aimed_at(game, at, first)
    shot = replace(shot, feet=feet)
    is_blind = first and not (square or shot.off_map)
    walled = [each.id for each in near if is_blind and sight.is_walled_off(game, game.me, each)]
    if square or feet:
        check = shots.measured_check(game, sheet, item, weapon, shot)
    else:
        check = shots.attack_check(tables, sheet, item, weapon, shot)
    check.dc, check.dc_secret = tables.combat.square_dc, direct
    if direct and first:
        aim = aiming.take(game, first, shot, ranged=True)
        cover, check.blocked = aim.cover, aim.is_walled_off
        check.dc_parts = conditions.terms(game, first, "defense", check.tags, cover)
        check.dc = shots.defense(game, first, check.dc_parts)
    if item.quantity > 1:
        item.quantity -= 1
    elif item in sheet.gear:
        sheet.gear.remove(item)
    turns.spend_half(game, game.me)
    chases.use_round(game)
    action = turns.begin_attack(game, plain(item.weapon), doubt)
    if walled:
        action.say("", gm=f"A wall shields {game.names_of(walled)}.")
    action.title += f" at {square}" if square and _is_known(game, square) else ""
    exposed = ",".join(each.id for each in near if each.id not in walled)
    action.throw(check, then=_landed.of(exposed, weapon.damage, weapon.harm, str(square or "")))
    turns.ask_leave(game, action, doubt, item, 1)
    return turns.run_in_turn(game, action)


def _aimed_at(game: Game, at: str, first: Agent | None) -> tuple[Square | None, int]:
    """The square on the map, if there is one, and how far it is. A GM may throw over anything.

    The table is told the square, so it is never taken from someone whom players do not see.
    """
    square = squares.read(at) if at else None
    if first and not square and board.is_seen(game, first):
        square = board.square_of(game, first)
    elif first and not square and aiming.is_blind(game, first):
        return None, SpycraftTables.of(game).fighting.unseen_feet
    bearing = square and sight.bearing_to(game, game.me, square)
    if not (square and bearing):
        return None, 0
    grid = sight.grid_for(game, game.me)
    if not game.is_gm and grid and (grid[square].blocks_fire or not bearing.is_clear):
        raise Refusal(
            f"There is no line of fire to {square}." + game.with_gm("The GM can overrule the map.")
        )
    return square, bearing.squares * SQUARE_FEET


def _is_known(game: Game, square: Square) -> bool:
    found = board.shown(game)
    return bool(found and square not in found.plan.fog)


def _astray(game: Game, square: Square) -> Square:
    """In any of eight directions, as far as a wall or unrevealed ground."""
    found, step = board.shown(game), game.dice.choice(squares.STEPS)
    for _ in range(SpycraftTables.of(game).fighting.scatter):
        grid, there = found and found.plan.known, square.shifted(*step)
        if grid and not (grid[there].blocks_fire or grid.parts(square, there)):
            square = there
    return square


@stage("grenade-landed")
def _landed(
    game: Game, action: Action, near: str, dice: str, kind: Harm, at: str = ""
) -> Ask | None:
    check, dc = action.check, game.one(Blast).dc
    victims = reading.items(near) if check.succeeded else []
    text = "Confirm who is in the blast" if victims else "Say whom it catches"
    if at and board.shown(game):
        square = squares.read(at) if check.succeeded else _astray(game, squares.read(at))
        at, reach = str(square), SpycraftTables.of(game).fighting.blast_reach
        found = sight.caught(game, square, reach)
        victims = [agent.id for agent, _ in found if not sheet_of(game, agent.id).beaten]
        line = f"It lands at **{at}**."
        action.say(line if _is_known(game, square) else "", gm=line)
        text = f"The map has {game.names_of(victims) or 'nobody'} in the blast. Confirm that"
    elif not check.succeeded:
        text = "It goes astray. Say whom it catches"
    if stand_in.rules_for(game, action.owner):
        targets = [game.need(Agent, each) for each in victims]
        dc = dc or SpycraftTables.of(game).fighting.blast_dc
        _go_off(game, action, targets, dc, (dice, kind, check.critical), at)
        return None
    names = as_list(map(game.name_of, victims))
    questions = [
        Question("caught", "Who is in the blast?", "Codenames", names, required=False, limit=1500),
        number("dc", "Reflex DC", dc, "From the book, p. 336"),
    ]
    entry = gm_questions.form(
        "Set off the blast", _burst.of(dice, kind, check.critical, at), *questions
    )
    harmless = Choice("Nobody is hurt", gm_questions.call_off.of("Nobody is hurt."))
    text = f"{text}, and give the Reflex DC."
    return Ask([GM], text, [entry, harmless], harmless.call, aside=action.title)


@stage("grenade-burst")
def _burst(game: Game, action: Action, dice: str, kind: Harm, critical: bool, at: str = "") -> None:
    targets = caught(game, game.filled.text("caught"))
    dc = game.one(Blast).dc = entered(game, "dc", "The DC")
    _go_off(game, action, targets, dc, (dice, kind, critical), at)


def _go_off(
    game: Game,
    action: Action,
    targets: list[Agent],
    dc: int,
    blast: tuple[str, Harm, bool],
    at: str,
) -> None:
    dice, kind, critical = blast
    if critical:
        action.say("Whatever it was thrown at is destroyed, within reason.")
        _befall(game, action, {each.id: _doomed.of(each.id, dc) for each in targets}, at)
    else:
        _roll_damage(action, Dice.read(dice), kind, targets, dc, at)


@move("control damage", by="gm", label="Damage", rank=34, asks=_ASKED_OF_DAMAGE)
def deal(
    game: Game,
    targets: aiming.Targets,
    amount: Text,
    kind: Harm = "lethal",
    reflex_dc: Dc | None = None,
    ignore_armor: bool = False,
) -> Notice:
    """Deal damage or stress: a bomb, a fall, a fright

    targets: Codenames, or groups
    amount: A number, or dice such as 3d6
    kind: The kind of damage
    reflex_dc: If a Reflex save halves it
    ignore_armor: For a fall, a poison and the like
    """
    victims, dice = caught(game, targets), Dice.read(amount)
    if not victims or not (dice.number or dice.plus):
        raise Refusal("Name who takes the damage, and an amount above 0.")
    is_secret = all(_is_offstage(game, agent) for agent in victims)
    title = f"{kind.capitalize()} damage"
    action = actions.begin(game, title, *victims, secret=is_secret, topic=COMBAT)
    action.pierces = ignore_armor
    _roll_damage(action, dice, kind, victims, reflex_dc)
    return running.run(game, action)


def _is_offstage(game: Game, agent: Agent) -> bool:
    return agent.hidden and agent not in tracker.strangers(game).values()


def _roll_damage(
    action: Action, dice: Dice, kind: Harm, targets: list[Agent], dc: int | None, at: str = ""
) -> None:
    damage = Check(roller=action.owner, label="Damage", kind="damage", dice=dice)
    action.throw(damage, then=_spread.of(",".join(each.id for each in targets), kind, dc, at))


@stage("blast-spread")
def _spread(
    game: Game, action: Action, targets: str, kind: Harm, dc: int | None, at: str = ""
) -> None:
    fates = {}
    for each in reading.items(targets):
        amount, cover = _felt(game, game.need(Agent, each), action.check.total, at)
        hurt = harm.hurt.of(each, amount, kind, False)
        fates[each] = _dive.of(each, amount, kind, dc, cover) if dc else hurt
    _befall(game, action, fates, at)


def _felt(game: Game, agent: Agent, amount: int, at: str) -> tuple[int, str]:
    """The damage where they stand, and their cover. Whom the GM adds takes it whole."""
    table = SpycraftTables.of(game).fighting
    for other, bearing in sight.caught(game, squares.read(at), table.blast_reach) if at else ():
        if other is agent:
            halved = amount >> max(0, bearing.squares - table.blast_full)
            return halved, conditions.cover_on_map(game, agent, bearing)
    return amount, ""


def _befall(game: Game, action: Action, fates: dict[str, Call], at: str) -> None:
    """What becomes of those whom players do not see there is told on a card for the GM alone."""

    def is_unseen(agent: Agent) -> bool:
        return _is_offstage(game, agent) or (bool(at) and not sight.is_in_sight(game, agent))

    unseen = [each for each in fates if not action.secret and is_unseen(game.need(Agent, each))]
    aside = [_out_of_sight.of(fates[each].name, *fates[each].args) for each in unseen]
    action.then(*(fate for each, fate in fates.items() if each not in unseen), *aside)


@stage("blast-out-of-sight")
def _out_of_sight(game: Game, action: Action, name: str, *args: str | int | bool | None) -> None:
    title = f"{action.title}, out of sight"
    aside = Action(owner=GM, title=title, logged_as=COMBAT, pierces=action.pierces, unposted=True)
    aside.then(Call(name, args))
    running.proceed(game, game.add(aside))


@stage("blast-dive")
def _dive(
    game: Game, action: Action, target_id: str, amount: int, kind: Harm, dc: int, cover: str = ""
) -> None:
    if amount and harm.is_there(game, target_id) and not sheet_of(game, target_id).beaten:
        check = harm.saving(game, target_id, "reflex", dc)
        check.label, check.cover = f"{check.label} against {amount} damage", cover
        whole, half = (harm.peril(game, action, target_id, n, kind) for n in (amount, amount // 2))
        check.vital = whole > half and not game.need(Agent, target_id).is_npc
        action.throw(check, then=_dived.of(target_id, amount, kind))


@stage("blast-dived")
def _dived(game: Game, action: Action, target_id: str, amount: int, kind: Harm) -> None:
    failed = not action.check.succeeded
    action.then(harm.hurt.of(target_id, amount if failed else amount // 2, kind, False, failed))


@stage("blast-doomed")
def _doomed(game: Game, action: Action, target_id: str, dc: int) -> None:
    sheet = sheet_of(game, target_id)
    if sheet.minor:
        action.then(_perish.of(target_id))
    elif harm.is_there(game, target_id):
        check = harm.saving(game, target_id, "reflex", dc)
        # Their own die, spent afterwards, is sure to do what a boost only might.
        check.stands, check.vital = bool(pools.left(game, pools.holder(game, target_id))), True
        action.throw(check, then=_last_chance.of(target_id))


@stage("blast-last-chance")
def _last_chance(game: Game, action: Action, target_id: str) -> Ask | None:
    holder = pools.holder(game, target_id)
    if action.check.succeeded or not pools.left(game, holder):
        action.then(
            _survive.of(target_id, False) if action.check.succeeded else _perish.of(target_id)
        )
        return None
    live = Choice("Spend a die to live", _survive.of(target_id, True), "success")
    if stand_in.plays(game, target_id):
        action.then(live.call)
        return None
    text = f"**{action.name(game, target_id)}** dies, unless an action die is spent."
    return Ask([holder], text, [live, Choice("Die", _perish.of(target_id), "danger")], live.call)


@stage("blast-survive")
def _survive(game: Game, action: Action, target_id: str, pays: bool) -> None:
    holder, sheet = pools.holder(game, target_id), sheet_of(game, target_id)
    if pays and not pools.left(game, holder):
        action.say("The last action die has gone on something else.")
        action.then(_perish.of(target_id))
        return
    pools.spend(game, holder, int(pays))
    sheet.vitality, sheet.wounds, sheet.knocked_out = 0, min(sheet.wounds, 1), True
    left = f"0 vitality and {count(sheet.wounds, 'wound')}"
    action.say(f"{action.name(game, target_id)} is at {left}: **unconscious, stable**.")
    harm.report(game, target_id)


@stage("blast-perish")
def _perish(game: Game, action: Action, target_id: str) -> None:
    if harm.is_there(game, target_id):
        harm.kill(game, action, target_id)


def bomb_check(tables: SpycraftTables, sheet: AgentSheet, task: Task) -> Check:
    proficient = sheet.proficient_in("explosives")
    if task == "disarm":
        ranks = max(sheet.ranks("Security"), sheet.level if proficient else 0)
        check = skill_check(tables, sheet, "Security", "Disable", ranks=ranks)
    elif proficient and not sheet.ranks("Science"):
        check = Check(roller=sheet.id, label="Intelligence", tags=["int"])
        check.add("", sheet.modifier("intelligence"))
    else:
        check = skill_check(tables, sheet, "Science", "Chemistry")
    check.add("Explosives", tables.checks.explosives_bonus if proficient else 0)
    return check


@move("spycraft bomb", needs=able_sheet)
def bomb(game: Game, task: Task, dc: Dc | None = None, modifier: Modifier = 0) -> Notice:
    """Build or disarm a bomb

    task: What you do
    dc: If the GM has given it
    modifier: Any other bonus or penalty
    """
    check = bomb_check(SpycraftTables.of(game), own_sheet(game), task)
    check.dc = dc
    check.add("modifier", modifier)
    action = actions.begin(game, f"{task}ing a bomb")
    action.checks = [check]
    action.then(gm_questions.need_dc.of("Give the DC from the book (p. 275)."))
    return running.run(game, action)
