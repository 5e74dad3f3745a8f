"""Declaring a shot or a blow: the weapon, aim, range and cover that go into its dice."""

from dataclasses import dataclass

from bot.rules.features import tracker
from bot.rules.kernel.calls import button
from bot.rules.kernel.campaign import Agent
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.game import Game
from bot.rules.kernel.notices import MOST_OPTIONS, Form, Option, Question, Reply
from bot.rules.kernel.reading import pick
from bot.rules.topsecret.combat import stance, turns
from bot.rules.topsecret.models import Attempt, Part
from bot.rules.topsecret.rolls import attempts, contests, dice
from bot.rules.topsecret.sheet import AgentSheet, asset_label, sheet_of
from bot.rules.topsecret.tables import Asset, TopSecretTables

UNARMED = "Unarmed"


@dataclass(frozen=True)
class Order:
    """What was asked for. Whatever is left out comes from the sheet and the tracker."""

    weapon: str | None = None
    aim: bool | None = None
    fortune: bool = False
    range: str | None = None
    cover: str | None = None
    free: bool = False


def weapons(sheet: AgentSheet) -> dict[str, Asset | None]:
    """Guns first, then blades, then fists."""
    carried = (*sheet.carried("ranged"), *sheet.carried("melee"))
    return {**{asset.name: asset for asset in carried}, UNARMED: None}


def attack(game: Game, target: str | None, order: Order) -> Reply:
    if target is None:
        return _form(game)
    if order.free:
        game.require_gm("attack out of turn")
    attacker, defender = game.me, stance.find_opponent(game, target)
    paying = tracker.current(game) is not None and not order.free
    if paying:
        tracker.of(game).require_turn(game, attacker)
        if not stance.in_fight(game, defender):
            raise Refusal(f"{defender.codename} is not in this fight. The GM can add them.")
    carried = weapons(sheet_of(game, attacker))
    weapon = carried[pick(order.weapon or next(iter(carried)), carried, "weapon")]
    # A player may make things harder than the tracker has them. Only the GM makes them easier.
    far = order.range == "far" or (
        stance.are_far_apart(game, attacker, defender) and not (game.is_gm and order.range)
    )
    if weapon and weapon.kind == "ranged":
        kind, sides = "ranged", _shot(game, defender, weapon, order, far=far, paying=paying)
    else:
        kind, sides = "melee", _blow(game, defender, weapon, order, far=far, paying=paying)
    stance.stance_of(game, attacker).target_id = defender.id
    return turns.go_on(game, contests.declare(game, kind, *sides))


def _shot(
    game: Game, defender: Agent, gun: Asset, order: Order, *, far: bool, paying: bool
) -> tuple[Attempt, Attempt]:
    costs, own = TopSecretTables.of(game).costs, stance.stance_of(game, game.me)
    aims_now = not own.aimed and (not paying if order.aim is None else order.aim)
    if paying and aims_now:
        stance.spend(game, game.me, costs.aim + costs.fire, "Aiming and firing")
    elif paying:
        stance.spend(game, game.me, costs.fire, "Firing")
    part = attempts.asset_part(gun)
    if not (own.aimed or aims_now):
        part = Part(label=f"{gun.name} (unaimed)", sides=dice.step_down(gun.die))
    own.aimed = False
    theirs = stance.stance_of(game, defender)
    protections = () if game.is_gm and order.cover else (theirs.cover, theirs.gait)
    shelter = stance.defence_die(game, order.cover or "", *protections)
    hindrance = "far range" if far else ""
    return (
        attempts.from_sheet(
            game, game.me, "Reflex", "COMBAT", part, fortune=order.fortune, hindrance=hindrance
        ),
        attempts.from_sheet(game, defender, "Reflex", "COMBAT", shelter),
    )


def _blow(
    game: Game, defender: Agent, weapon: Asset | None, order: Order, *, far: bool, paying: bool
) -> tuple[Attempt, Attempt]:
    if far:
        raise Refusal("Hand to hand needs both of you at close range. **Close in**, or shoot.")
    if paying:
        stance.spend(game, game.me, TopSecretTables.of(game).costs.melee, "Hand to hand")
    own = stance.stance_of(game, game.me)
    own.cover, own.aimed = "", False
    theirs = next(map(attempts.asset_part, sheet_of(game, defender).carried("melee")), None)
    mine = attempts.asset_part(weapon) if weapon else None
    return (
        attempts.from_sheet(game, game.me, "Pulse", "COMBAT", mine, fortune=order.fortune),
        attempts.from_sheet(game, defender, "Pulse", "COMBAT", theirs),
    )


def target_question(game: Game, *, fighters_only: bool) -> Question:
    known = [
        (name, agent)
        for name, agent in stance.opponents(game).items()
        if not fighters_only or stance.in_fight(game, agent)
    ]
    if not known:
        raise Refusal("There is nobody else here. The Administrator brings NPCs in.")
    known.sort(key=lambda pair: pair[1].is_npc == game.me.is_npc)
    last = stance.stance_of(game, game.me).target_id
    options = [
        Option(name, name, ", ".join(stance.stance_of(game, agent).notes()), agent.id == last)
        for name, agent in known[:MOST_OPTIONS]
    ]
    return Question("target", "Against whom", options=options)


def _form(game: Game) -> Form:
    sheet, fighting = sheet_of(game, game.me), tracker.current(game) is not None
    if fighting:
        tracker.of(game).require_turn(game, game.me)
    costs, aimed = TopSecretTables.of(game).costs, stance.stance_of(game, game.me).aimed
    ways: list[tuple[str, str, int]] = []
    for name, weapon in weapons(sheet).items():
        if weapon and weapon.kind == "ranged":
            cost = costs.fire if aimed else costs.fire + costs.aim
            ways.append((f"aimed:{name}", f"{asset_label(weapon)}, aimed", cost))
            if not aimed:
                label = f"{name} d{dice.step_down(weapon.die)}, unaimed"
                ways.append((f"quick:{name}", label, costs.fire))
        else:
            ways.append((f"quick:{name}", asset_label(weapon) if weapon else name, costs.melee))
    left = stance.points_left(game, game.me)
    ways = [way for way in ways if not fighting or way[2] <= left]
    if not ways:
        raise Refusal(f"{game.me.codename} has {left} AP, too few for an attack.")
    options = [
        Option(value, f"{label} · {cost} AP" if fighting else label, chosen=value == ways[0][0])
        for value, label, cost in ways
    ]
    questions = [
        target_question(game, fighters_only=fighting),
        Question("weapon", "With what", options=options),
        *attempts.fortune_questions(sheet),
    ]
    return Form(f"{game.me.codename} attacks", questions, _attack_from_form.of())


@button(turns.ATTACK_FORM)
def _press_attack(game: Game) -> Reply:
    return turns.as_combatant(game, turns.ATTACK_FORM, lambda: _form(game))


@button("topsecret.attack")
def _attack_from_form(game: Game) -> Reply:
    manner, _, weapon = game.filled.text("weapon").partition(":")
    order = Order(weapon, aim=manner == "aimed", fortune=attempts.spends_fortune(game))
    return attack(game, game.filled.text("target"), order)
