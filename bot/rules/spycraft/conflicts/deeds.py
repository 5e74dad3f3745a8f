"""What those aboard do in a round of a chase: shoot, use a gadget or help. These rules are ours."""

from dataclasses import replace

from bot.api import GM, Agent, Form, Game, Notice, Question, Refusal, button, fold, move, pick
from bot.api import plain, tracker
from bot.rules.spycraft.combat import asking, attacks, weapons
from bot.rules.spycraft.combat.weapons import Shot
from bot.rules.spycraft.conflicts import chases, rides, rounds
from bot.rules.spycraft.conflicts.rounds import PREDATOR, PREY, Conflict, Side
from bot.rules.spycraft.rolls import pools, running
from bot.rules.spycraft.rolls.actions import Action, stage
from bot.rules.spycraft.rolls.checks import Check
from bot.rules.spycraft.sheet import able_sheet, own_sheet, sheet_of
from bot.rules.spycraft.skills import checking
from bot.rules.spycraft.tables import SpycraftTables
from bot.rules.spycraft.values import Dice, signed

_VEHICLE = "Their vehicle"
_MOUNTED = "Mounted {}"


def _ready(game: Game, conflict_id: str) -> tuple[Conflict, Side, Side]:
    conflict, side, other = chases.side_of(game, conflict_id)
    able_sheet(game)
    chases.require_round(game, side)
    return conflict, side, other


def _cost(game: Game, side: Side) -> str:
    penalty = chases.penalty(game, side, game.me.id)
    return f"As the driver, you take −{penalty} on your next chase roll" if penalty else ""


def _targets(game: Game, other: Side) -> list[str]:
    """Nobody hidden, and no driver who steers from afar."""
    exposed = other.aboard[other.ride.has("Remote control") :]
    agents = (game.need(Agent, each) for each in exposed if not sheet_of(game, each).down)
    known = [a for a in agents if not a.hidden or a in tracker.strangers(game).values()]
    names = [tracker.public_name(game, agent) for agent in known]
    return [_VEHICLE, *names] if other.ride.vehicle else names


@button(rides.SHOOT)
def _shoot_form(game: Game, conflict_id: str) -> Form:
    _, side, other = _ready(game, conflict_id)
    held = weapons.carried(SpycraftTables.of(game), own_sheet(game))
    carried = [item.name for item, weapon in held if weapon.shots]
    names = [*(_MOUNTED.format(item.name.lower()) for item in side.ride.mounted), *carried]
    guns, targets = list({fold(name): name for name in names}.values()), _targets(game, other)
    if not (guns and targets):
        raise Refusal("You can see nothing to shoot at." if guns else "You have no gun to hand.")
    questions = [
        Question("target", "Target", _cost(game, side), options=asking.first_chosen(targets)),
        asking.weapon(guns),
        asking.modifier(Shot()),
        asking.volleys(Shot()),
    ]
    return Form("Shoot", questions, _shoot.of(conflict_id))


@button("spycraft.chase-shot")
def _shoot(game: Game, conflict_id: str) -> Notice | Form:
    _, _, other = _ready(game, conflict_id)
    target = pick(game.filled.text("target"), _targets(game, other), "target")
    return shoot(game, conflict_id, target, asking.shot(game, target))


def shoot(game: Game, conflict_id: str, typed: str, shot: Shot) -> Notice | Form:
    """With no target, at the first: their vehicle, if they have one."""
    conflict, side, other = _ready(game, conflict_id)
    tables = SpycraftTables.of(game)
    if not (target := typed or next(iter(_targets(game, other)), "")):
        raise Refusal("You can see nothing to shoot at.")
    shot = replace(shot, target=target)
    for item in side.ride.mounted:
        weapon = tables.chases.mounted.get(item.weapon)
        if weapon and fold(shot.weapon or "") == fold(_MOUNTED.format(item.name)):
            if not item.loaded:
                raise Refusal(f"The {plain(item.name.lower())} has no shots left in this chase.")
            shot = replace(shot, mounted=(item, weapon))
    if shot.target == _VEHICLE and (vehicle := other.ride.vehicle):
        shot = replace(
            shot,
            target=f"{conflict.opening.name(game, other.check.roller)}'s vehicle",
            defense=rides.kind_of(tables, vehicle).defense,
            on_damage=_struck.of(conflict_id, conflict.sides.index(other)),
        )
    return attacks.attack_with(game, shot)


@stage("vehicle-struck")
def _struck(
    game: Game, action: Action, conflict_id: str, place: int, critical: bool = False
) -> None:
    """It saves as a minor NPC does. A critical allows no save."""
    conflict, amount = game.get(Conflict, conflict_id), action.check.total
    if not (conflict and amount and (vehicle := conflict.sides[place].ride.vehicle)):
        return
    if critical:
        action.then(_damaged.of(conflict_id, place, False))
        return
    tables, driver = SpycraftTables.of(game), conflict.rollers[place]
    check = Check(roller=driver, machine=vehicle.name, label="Damage save", kind="save")
    check.dc = tables.combat.minor_save + amount // 2
    check.stands = pools.holder(game, driver) == GM
    check.add("", rides.damage_save(tables, vehicle))
    action.throw(check, then=_damaged.of(conflict_id, place, True))


@stage("vehicle-damaged")
def _damaged(game: Game, action: Action, conflict_id: str, place: int, may_save: bool) -> None:
    conflict, table = game.get(Conflict, conflict_id), SpycraftTables.of(game).chases
    if conflict is None or (may_save and action.check.succeeded):
        return
    side = conflict.sides[place]
    if (vehicle := side.ride.vehicle) is None:
        return
    side.ride.set_damage(sheet_of(game, side.check.roller), vehicle.damage + 1)
    name = f"{action.name(game, side.check.roller)}'s {plain(vehicle.name)}"
    if vehicle.damage >= table.wrecked_at:
        action.say(f"{name} is **wrecked**.")
        rounds.win(game, action, conflict, 1 - place)
        return
    chases.refit(game, conflict, side)
    action.say(
        f"{name} is **damaged** ({vehicle.damage} of {table.wrecked_at}): "
        f"{signed(-table.damage_penalty * vehicle.damage)} on chase rolls."
    )


@button(rides.GADGET)
def _gadget_form(game: Game, conflict_id: str) -> Form:
    conflict, side, _ = _ready(game, conflict_id)
    options = asking.first_chosen(_droppable(game, conflict, side))
    question = Question("gadget", "Gadget", _cost(game, side), options=options)
    return Form("Use a gadget", [question], _drop.of(conflict_id))


def _droppable(game: Game, conflict: Conflict, side: Side) -> list[str]:
    names = [name for name in side.ride.dropped if name in SpycraftTables.of(game).chases.dropped]
    if side is not conflict.sides[PREY] or not names:
        raise Refusal("You have no gadget left to drop in a pursuer's way.")
    return names


@button("spycraft.chase-dropped")
def _drop(game: Game, conflict_id: str) -> Notice:
    return drop(game, conflict_id, game.filled.text("gadget"))


def drop(game: Game, conflict_id: str, typed: str) -> Notice:
    conflict, side, other = _ready(game, conflict_id)
    name = pick(typed, _droppable(game, conflict, side), "gadget")
    gadget = SpycraftTables.of(game).chases.dropped[name]
    side.ride.dropped.remove(name)
    chases.use_round(game)
    action = chases.begin_deed(game, plain(name.lower()), Conflict.TOPIC)
    effect = _caught.of(conflict_id, bool(gadget.dc), gadget.lead, gadget.edge, gadget.damage)
    if gadget.dc:
        check = other.check.model_copy(update={"dc": gadget.dc}, deep=True)
        action.throw(check, then=effect)
    else:
        action.then(effect)
    return running.run(game, action)


@stage("gadget-caught")
def _caught(
    game: Game,
    action: Action,
    conflict_id: str,
    may_avoid: bool,
    lead: int,
    edge: int,
    damage: str | None,
) -> None:
    conflict = game.get(Conflict, conflict_id)
    if conflict is None:
        return
    name = action.name(game, conflict.rollers[PREDATOR])
    if may_avoid and action.check.succeeded:
        action.say(f"{name} steers clear.")
        return
    if edge:
        conflict.sides[PREDATOR].edge += edge
        action.say(f"{name} takes **{signed(edge)}** on the next chase roll.")
    rounds.move_lead(game, conflict, conflict.lead + lead)
    if lead:
        action.say(f"{name} falls back.\n{rounds.track(conflict)}")
    if conflict.lead == conflict.escape:
        rounds.win(game, action, conflict, PREY)
    elif damage:
        check = Check(roller=action.owner, label="Damage", kind="damage", dice=Dice.read(damage))
        action.throw(check, then=_struck.of(conflict_id, PREDATOR))


def _require_a_passenger(game: Game) -> None:
    chase = rounds.carrying(game, game.me.id)
    _, side, _ = _ready(game, chase.id if chase else "")
    if game.me.id == side.check.roller:
        raise Refusal("That is for a passenger.")


@move(rides.HELP, needs=_require_a_passenger, shows=lambda *_: {"skill": "Notice"})
def _help(game: Game, conflict_id: str, skill: checking.Skill) -> Notice:
    """Help the driver

    skill (With which skill?): Such as Streetwise for a short cut. It shows where the chase does
    """
    conflict, side, _ = _ready(game, conflict_id)
    tables = SpycraftTables.of(game)
    check = checking.named_check(tables, own_sheet(game), skill, game.sign)
    check.dc = tables.chases.help_dc
    chases.use_round(game)
    action = chases.begin_deed(game, "helping the driver", Conflict.TOPIC)
    action.throw(check, then=_helped.of(conflict_id, conflict.sides.index(side)))
    return running.run(game, action)


@stage("driver-helped")
def _helped(game: Game, action: Action, conflict_id: str, place: int) -> None:
    conflict, bonus = game.get(Conflict, conflict_id), SpycraftTables.of(game).chases.help_bonus
    if conflict and action.check.succeeded:
        conflict.sides[place].edge += bonus
        name = action.name(game, conflict.rollers[place])
        action.say(f"{name} gains **{signed(bonus)}** on the next chase roll.")
