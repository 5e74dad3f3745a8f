"""Declaring a shot or a blow: the weapon, aim, range and cover that go into its dice."""

from dataclasses import dataclass

from bot.api import MOST_OPTIONS, Agent, Form, Game, Option, Question, Refusal, Reply, button
from bot.api import declare, pick, sight, tracker
from bot.rules.topsecret.combat import conditions, ranges, stance, turns
from bot.rules.topsecret.combat.ranges import Range
from bot.rules.topsecret.models import Attempt, Part
from bot.rules.topsecret.rolls import attempts, contests, dice, threads
from bot.rules.topsecret.sheet import AgentSheet, asset_label, sheet_of
from bot.rules.topsecret.tables import Asset, TopSecretTables

UNARMED = "Unarmed"
VOLLEY_FORM = declare("topsecret.volley-form")


@dataclass(frozen=True)
class Order:
    """What was asked for. Whatever is left out comes from the sheet and the tracker."""

    weapon: str | None = None
    aim: bool | None = None
    fortune: bool = False
    range: str | None = None
    cover: str | None = None
    free: bool = False
    subdue: bool | None = None  # the sheet remembers it


def weapons(sheet: AgentSheet) -> dict[str, Asset | None]:
    """Guns first, then blades, then fists."""
    carried = (*sheet.carried("ranged"), *sheet.carried("melee"))
    return {**{asset.name: asset for asset in carried}, UNARMED: None}


def attack(game: Game, target: str | None, order: Order) -> Reply:
    if target is None:
        return _press_attack(game)
    if order.free:
        game.require_gm("attack out of turn")
    attacker, defender = game.me, stance.find_opponent(game, target)
    if order.subdue is not None:
        sheet_of(game, attacker).subdues = order.subdue
    reply = contests.declare(game, *prepare(game, defender, order), "", threads.current(game))
    return turns.go_on(game, reply)


def prepare(game: Game, defender: Agent, order: Order) -> tuple[str, Attempt, Attempt]:
    """Pay for the actor's attack, and give its kind and both sides' dice."""
    attacker = game.me
    _require_able(game)
    paying = tracker.current(game) is not None and not order.free
    if paying:
        tracker.of(game).require_turn(game, attacker)
        if conditions.is_subdued(game, defender):
            raise Refusal(f"{tracker.public_name(game, defender)} is subdued already.")
        if not stance.in_fight(game, defender):
            raise Refusal(f"{defender.codename} is not in this fight. The GM can add them.")
    carried = weapons(sheet_of(game, attacker))
    usual = blade_or_fists(carried) if order.subdue else next(iter(carried))
    weapon = carried[pick(order.weapon or usual, carried, "weapon")]
    apart = ranges.between(game, attacker, defender)
    # A player may make things harder than the tracker has them. Only the GM makes them easier.
    if game.is_gm:
        apart = apart.ruled(order.range, order.cover)
    elif order.range == "far":
        apart = apart.ruled("far", None)
    if weapon and weapon.kind == "ranged":
        kind, sides = "ranged", _shot(game, defender, weapon, order, apart, paying=paying)
    else:
        kind, sides = "melee", _blow(game, defender, weapon, order, apart, paying=paying)
    stance.stance_of(game, attacker).target_id = defender.id
    return kind, *sides


def blade_or_fists(carried: dict[str, Asset | None]) -> str:
    return next(name for name, each in carried.items() if not (each and each.kind == "ranged"))


def _require_able(game: Game) -> None:
    if conditions.is_subdued(game, game.me):
        raise Refusal(f"{game.me.codename} is subdued, until the Administrator clears that.")


def _shot(
    game: Game, defender: Agent, gun: Asset, order: Order, apart: Range, *, paying: bool
) -> tuple[Attempt, Attempt]:
    if not apart.is_clear:
        name = attempts.name_for(game, defender, for_gms=game.is_gm)
        ruling = "name their `cover`" if game.is_gm else "ask the Administrator"
        raise Refusal(f"{game.me.codename} has no line of fire to {name}. **Move**, or {ruling}.")
    if order.subdue:
        raise Refusal("Only hand to hand can subdue. Choose a melee weapon, or Unarmed.")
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
    theirs = () if game.is_gm and order.cover else stance.protections(game, defender)
    shelter = stance.defence_die(game, order.cover or "", apart.cover, *theirs)
    hindrance = "far range" if apart.is_far else ""
    mine = attempts.from_sheet(
        game,
        game.me,
        "Reflex",
        "COMBAT",
        part,
        fortune=order.fortune,
        hindrance=hindrance,
        kind="ranged",
    )
    return mine, attempts.from_sheet(
        game, defender, "Reflex", "COMBAT", shelter, kind="ranged", defends=True
    )


def _blow(
    game: Game, defender: Agent, weapon: Asset | None, order: Order, apart: Range, *, paying: bool
) -> tuple[Attempt, Attempt]:
    if not apart.in_reach and sight.is_on_map(game, game.me):
        name = attempts.name_for(game, defender, for_gms=game.is_gm)
        raise Refusal(
            f"Hand to hand needs {game.me.codename} on a square next to {name}, in sight."
        )
    if not apart.in_reach:
        raise Refusal("Hand to hand needs both of you at close range. **Close in**, or shoot.")
    if paying:
        stance.spend(game, game.me, TopSecretTables.of(game).costs.melee, "Hand to hand")
    stance.break_cover(game, game.me)
    theirs = next(map(attempts.asset_part, sheet_of(game, defender).carried("melee")), None)
    mine = attempts.asset_part(weapon) if weapon else None
    return (
        attempts.from_sheet(
            game, game.me, "Pulse", "COMBAT", mine, fortune=order.fortune, kind="melee"
        ),
        attempts.from_sheet(game, defender, "Pulse", "COMBAT", theirs, kind="melee", defends=True),
    )


def target_question(game: Game, *, fighters_only: bool) -> Question:
    """The likeliest first: the other side, in the line of fire, and near."""
    known = [
        (name, agent, ranges.between(game, game.me, agent))
        for name, agent in stance.opponents(game).items()
        if not fighters_only or stance.in_fight(game, agent)
    ]
    if not known:
        raise Refusal("There is nobody else here. The Administrator brings NPCs in.")

    def unlikeliness(entry: tuple[str, Agent, Range]) -> tuple[bool, bool, bool, bool, int]:
        _, agent, apart = entry
        is_new = agent.id != stance.stance_of(game, game.me).target_id
        is_friend = is_new and agent.is_npc == game.me.is_npc
        return is_friend, not apart.is_clear, is_new, apart.is_far, apart.squares or 0

    known.sort(key=unlikeliness)
    likeliest = known[0][1] if fighters_only and not unlikeliness(known[0])[0] else None
    options = [
        Option(name, name, _as_a_target(game, agent, apart), agent is likeliest)
        for name, agent, apart in known[:MOST_OPTIONS]
    ]
    return Question("target", "Against whom", options=options)


def _as_a_target(game: Game, agent: Agent, apart: Range) -> str:
    shelter = stance.defence_die(game, apart.cover, *stance.protections(game, agent))
    protection = f"{shelter.label.lower()} d{shelter.sides}" if shelter else ""
    return ", ".join(
        filter(None, (apart.distance, protection if apart.is_clear else "no line of fire"))
    )


def _form(game: Game) -> Form:
    sheet, fighting = sheet_of(game, game.me), tracker.current(game) is not None
    _require_able(game)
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
    if any(ranges.between(game, game.me, e).in_reach for e in stance.opponents(game).values()):
        ends = [
            Option("kill", "Kill", chosen=not sheet.subdues),
            Option("subdue", "Subdue", "They are left alive, and out of the fight", sheet.subdues),
        ]
        questions.append(Question("end", "To finish someone hand to hand", options=ends))
    call = stance.bind(game, _attack_from_form.of(), [game.me])
    return Form(f"{game.me.codename} attacks", questions, call)


@button(turns.ATTACK_FORM)
def _press_attack(game: Game) -> Reply:
    return turns.as_combatant(game, turns.ATTACK_FORM, lambda: _form(game), VOLLEY_FORM)


@button("topsecret.attack")
def _attack_from_form(game: Game, *_: str) -> Reply:
    turns.check(game, [game.me])
    if end := game.filled.text("end"):
        sheet_of(game, game.me).subdues = end == "subdue"
    manner, _colon, weapon = game.filled.text("weapon").partition(":")
    order = Order(weapon, aim=manner == "aimed", fortune=attempts.spends_fortune(game))
    return attack(game, game.filled.text("target"), order)
