"""Grenades, and any other damage that the GM deals out."""

from bot.rules.features import tracker
from bot.rules.kernel.campaign import GM, Agent
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.game import Game
from bot.rules.kernel.names import as_list
from bot.rules.kernel.notices import Notice, Question
from bot.rules.kernel.prompts import Choice
from bot.rules.kernel.reading import items
from bot.rules.kernel.text import count, plain
from bot.rules.spycraft.combat import attacks, harm
from bot.rules.spycraft.models import Blast
from bot.rules.spycraft.rolls import actions, gm_questions, pools, running
from bot.rules.spycraft.rolls.actions import Action, Ask, stage
from bot.rules.spycraft.rolls.checks import Check
from bot.rules.spycraft.sheet import sheet_of
from bot.rules.spycraft.skills import checking
from bot.rules.spycraft.tables import SpycraftTables
from bot.rules.spycraft.values import Dice, Harm

MOST_CAUGHT = 12


def caught(game: Game, typed: str) -> list[str]:
    found = list(
        {tracker.find_target(game, name).id: 0 for name in checking.codenames(game, typed)}
    )
    if len(found) > MOST_CAUGHT:
        raise Refusal(f"Name {MOST_CAUGHT} at most.")
    return found


def throw(game: Game, kind: str | None, targets: str | None, direct: bool, modifier: int) -> Notice:
    tables, sheet = SpycraftTables.of(game), attacks.ready_sheet(game)
    item = attacks.in_hand(game, sheet, kind, blast=True)
    weapon, near = tables.weapons[item.weapon], caught(game, targets or "")
    check = attacks.attack_check(tables, sheet, item, weapon, attacks.Shot(modifier=modifier))
    if direct and not near:
        raise Refusal("Name whom you throw it at, first in `targets`.")
    check.dc = sheet_of(game, near[0]).defense if direct else tables.combat.square_dc
    check.dc_secret = direct
    if item.quantity > 1:
        item.quantity -= 1
    elif item in sheet.gear:
        sheet.gear.remove(item)
    action = actions.begin(game, plain(item.weapon), public=True, topic=Blast.TOPIC)
    action.throw(check, then=_landed.of(",".join(near), weapon.damage, weapon.harm))
    return running.run(game, action)


@stage("grenade-landed")
def _landed(game: Game, action: Action, near: str, dice: str, kind: Harm) -> Ask:
    check = action.check
    names = as_list(map(game.name_of, items(near))) if check.succeeded else ""
    questions = [
        Question("caught", "Who is in the blast?", "Codenames", names, required=False, limit=1000),
        gm_questions.number("dc", "Reflex DC", game.one(Blast).dc, "From the book, p. 336"),
    ]
    text = (
        "Confirm who is in the blast" if check.succeeded else "It goes astray. Say whom it catches"
    )
    entry = gm_questions.form(
        "Set off the blast", _burst.of(dice, kind, check.critical), *questions
    )
    harmless = Choice("Nobody is hurt", gm_questions.call_off.of("Nobody is hurt."))
    text = f"{text}, and give the Reflex DC."
    return Ask([GM], text, [entry, harmless], harmless.call, aside=action.title)


@stage("grenade-burst")
def _burst(game: Game, action: Action, dice: str, kind: Harm, critical: bool) -> None:
    targets, dc = (
        caught(game, game.filled.text("caught")),
        gm_questions.entered(game, "dc", "The DC"),
    )
    game.one(Blast).dc = dc
    if critical:
        action.say("Whatever it was thrown at is destroyed, within reason.")
        action.then(*(_doomed.of(each, dc) for each in targets))
    else:
        _roll_damage(action, Dice.read(dice), kind, targets, dc)


def deal(game: Game, targets: str, amount: str, kind: Harm, reflex_dc: int | None) -> Notice:
    """A bomb, a fall or a fright."""
    game.require_gm("deal damage")
    victims, dice = caught(game, targets), Dice.read(amount)
    if not victims or not (dice.number or dice.plus):
        raise Refusal("Name who takes the damage, and an amount above 0.")
    agents = [game.need(Agent, each) for each in victims]
    offstage = any(a.hidden and a not in tracker.strangers(game).values() for a in agents)
    action = actions.begin(
        game,
        f"{kind.capitalize()} damage",
        *agents,
        public=False if offstage else None,
        topic=Blast.TOPIC,
    )
    _roll_damage(action, dice, kind, victims, reflex_dc)
    return running.run(game, action)


def _roll_damage(
    action: Action, dice: Dice, kind: Harm, targets: list[str], dc: int | None
) -> None:
    damage = Check(roller=action.owner, label="Damage", kind="damage", dice=dice)
    action.throw(damage, then=_spread.of(",".join(targets), kind, dc))


@stage("blast-spread")
def _spread(game: Game, action: Action, targets: str, kind: Harm, dc: int | None) -> None:
    amount = action.check.total
    for each in reversed(items(targets)):
        action.then(
            _dive.of(each, amount, kind, dc) if dc else harm.hurt.of(each, amount, kind, False)
        )


@stage("blast-dive")
def _dive(game: Game, action: Action, target_id: str, amount: int, kind: Harm, dc: int) -> None:
    if harm.is_there(game, target_id):
        check = checking.save_check(sheet_of(game, target_id), "reflex", dc)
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
        check = checking.save_check(sheet, "reflex", dc)
        check.stands = True  # a die spent afterwards is sure to do what a boost only might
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
    text = f"**{action.name(game, target_id)}** dies, unless an action die is spent."
    return Ask([holder], text, [live, Choice("Die", _perish.of(target_id), "danger")], live.call)


@stage("blast-survive")
def _survive(game: Game, action: Action, target_id: str, pays: bool) -> None:
    holder, sheet = pools.holder(game, target_id), sheet_of(game, target_id)
    if pays and not pools.left(game, holder):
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
