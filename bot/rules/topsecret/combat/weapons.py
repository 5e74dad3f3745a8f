"""A shot or a blow: the weapon, aim, range and cover that go into its dice."""

from dataclasses import dataclass

from bot.api import Agent, Game, Refusal, pick, sight, tracker
from bot.rules.topsecret.combat import ranges, stance
from bot.rules.topsecret.combat.ranges import Range
from bot.rules.topsecret.models import Contest, Part
from bot.rules.topsecret.rolls import attempts, dice
from bot.rules.topsecret.sheet import AgentSheet, sheet_of
from bot.rules.topsecret.tables import Asset, TopSecretTables

UNARMED = "Unarmed"
ThirdDice = tuple[Part | None, Part | None]  # the attacker's and the defender's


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


def carried(sheet: AgentSheet) -> dict[str, Asset | None]:
    """Guns first, then blades, then fists."""
    found = (*sheet.carried("ranged"), *sheet.carried("melee"))
    return {**{asset.name: asset for asset in found}, UNARMED: None}


def blade_or_fists(sheet: AgentSheet) -> str:
    return next((each.name for each in sheet.carried("melee")), UNARMED)


def require_able(game: Game) -> None:
    if stance.is_subdued(game, game.me):
        raise Refusal(f"{game.me.codename} is subdued." + game.with_gm("The GM can clear that."))


def prepare(game: Game, defender: Agent, order: Order) -> Contest:
    """Pay for the actor's attack, and give both sides their dice."""
    attacker, sheet = game.me, sheet_of(game, game.me)
    require_able(game)
    paying = tracker.current(game) is not None and not order.free
    if paying:
        tracker.of(game).require_turn(game, attacker)
        if stance.is_subdued(game, defender):
            raise Refusal(f"{tracker.public_name(game, defender)} is subdued already.")
        if not stance.in_fight(game, defender):
            raise tracker.not_in_it(game, defender)
    arms = carried(sheet)
    usual = blade_or_fists(sheet) if order.subdue else next(iter(arms))
    weapon = arms[pick(order.weapon or usual, arms, "weapon")]
    apart = ranges.between(game, attacker, defender)
    # A player may make things harder than the tracker has them. Only the GM makes them easier.
    if game.is_gm:
        apart = apart.ruled(order.range, order.cover)
    elif order.range == "far":
        apart = apart.ruled("far", None)
    if weapon and weapon.kind == "ranged":
        kind, skills = "ranged", ("Reflex", "COMBAT")
        mine, theirs = _shot(game, defender, weapon, order, apart, paying)
    else:
        kind, skills = "melee", ("Pulse", "COMBAT")
        mine, theirs = _blow(game, defender, weapon, apart, paying)
    hindrance = "far range" if apart.is_far else ""
    attack = attempts.from_sheet(game, attacker, skills, mine, order.fortune, hindrance, kind)
    defence = attempts.from_sheet(game, defender, skills, theirs, kind=kind, defends=True)
    stance.stance_of(game, attacker).target_id = defender.id
    return Contest(kind=kind, attack=attack, defence=defence)


def _shot(
    game: Game, defender: Agent, gun: Asset, order: Order, apart: Range, paying: bool
) -> ThirdDice:
    if not apart.is_clear:
        name = stance.name_for(game, defender, for_gms=game.is_gm)
        ruling = "name their `cover`" if game.is_gm else "ask the Administrator"
        remedy = "**Move** first." if game.campaign.run_by_bot else f"**Move**, or {ruling}."
        raise Refusal(f"{game.me.codename} has no line of fire to {name}. {remedy}")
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
    return part, stance.defence_die(game, order.cover or "", apart.cover, *theirs)


def _blow(
    game: Game, defender: Agent, blade: Asset | None, apart: Range, paying: bool
) -> ThirdDice:
    if not apart.in_reach and sight.is_on_map(game, game.me):
        name = stance.name_for(game, defender, for_gms=game.is_gm)
        raise Refusal(
            f"Hand to hand needs {game.me.codename} on a square next to {name}, in sight."
        )
    if not apart.in_reach:
        raise Refusal("Hand to hand needs both of you at close range. **Close in**, or shoot.")
    if paying:
        stance.spend(game, game.me, TopSecretTables.of(game).costs.melee, "Hand to hand")
    stance.break_cover(game, game.me)
    theirs = next(map(attempts.asset_part, sheet_of(game, defender).carried("melee")), None)
    return attempts.asset_part(blade) if blade else None, theirs
