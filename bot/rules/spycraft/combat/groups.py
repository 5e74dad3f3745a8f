"""A group's attack: each member's in turn, all on one card."""

import json
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict, replace

from bot.api import Agent, Form, Game, Notice, Option, Question, Refusal, as_list, button
from bot.api import combatants, moving, plain, reading, shown, sight, tracker
from bot.rules.spycraft.combat import aiming, asking, harm, shots, turns, weapons
from bot.rules.spycraft.combat.aiming import NoShot, Sweep
from bot.rules.spycraft.combat.weapons import Shot
from bot.rules.spycraft.conflicts import chases
from bot.rules.spycraft.models import COMBAT
from bot.rules.spycraft.rolls import checks, running
from bot.rules.spycraft.rolls.actions import Action, stage
from bot.rules.spycraft.rolls.checks import Check
from bot.rules.spycraft.sheet import sheet_of
from bot.rules.spycraft.tables import SpycraftTables

_OWN = "What each has in hand"


def form(game: Game, shot: Shot) -> Form:
    asking.require_room(shot)
    tables, members = SpycraftTables.of(game), tracker.actors(game)
    sheet, is_on_map = sheet_of(game, members[0].id), sight.is_on_map(game, members[0])
    with game.seen_by(members[0], is_gm=True):
        own = [agent.codename for agent in members]
        targets = [each for each in aiming.options(game) if each.value not in own]
        usual = weapons.chosen(game, sheet, shot)[1].name if shot.weapon else _OWN
    hint = "Leave it empty to share out the agents"
    whom = Question("target", "Targets", hint, required=False, options=targets, most=len(targets))
    ways = [Option("yes", "Move up, then attack", chosen=True), Option("no", "Hold their ground")]
    is_automatic = shot.volleys or any(each.autofire for _, each in weapons.carried(tables, sheet))
    questions = asking.likeliest(
        (whom, targets),
        (asking.weapon(list(dict.fromkeys([usual, _OWN, *weapons.offered(tables, sheet)]))), True),
        (Question("advance", "Those who have no shot", options=ways), is_on_map),
        (asking.feet(shot, is_on_map), not is_on_map),
        (asking.modifier(shot), True),
        (asking.volleys(shot), is_automatic),
        (asking.cover(), is_on_map),
    )
    title = f"{combatants.group_name(game, members[0])} ×{len(members)}: attack"
    return Form(title, questions, shown.bind(_filled.of(), turns.progress(game, members[0])))


@button("spycraft.group-attack")
def _filled(game: Game) -> Notice:
    game.require_gm("attack with a group")
    shown.check(game, turns.progress(game, tracker.actors(game)[0]))
    shot = asking.shot(game, as_list(game.filled.picks("target")))
    shot = replace(shot, weapon=None) if shot.weapon == _OWN else shot
    return attack(game, shot, advances=game.filled.text("advance") != "no")


def attack(game: Game, shot: Shot, *, advances: bool = False) -> Notice:
    """The GM spends no dice on it. With no target named, they share out the agents."""
    if shot.defense is not None:
        raise Refusal("A group attacks those who have a sheet. Name one member in `acting_as`.")
    members, fight = tracker.actors(game), tracker.running(game)
    listed = (game.need(Agent, place.agent_id) for place in fight.combatants)
    targets = combatants.named(game, shot.target) if shot.target else listed
    foes = [a.id for a in targets if a not in members and (shot.target or not a.is_npc)]
    if all(sheet_of(game, each).down for each in foes):
        raise Refusal("Nobody is standing for them to attack. Name someone who is.")
    with game.seen_by(members[0], is_gm=True):
        _, item, weapon = weapons.chosen(game, sheet_of(game, members[0].id), shot)
        if shot.volleys and not weapon.autofire:
            raise Refusal(f"{plain(item.name)} is not capable of autofire.")
        action = chases.begin_deed(game, "attack", COMBAT)
    is_known = not any(member.hidden for member in members)
    name = combatants.group_name(game, members[0]) if is_known else "Unknown"
    action.title, action.accepted = f"{name} ×{len(members)}: attack", True
    action.item = item.model_copy(deep=True)
    action.say(f"{plain(item.name)}.")
    wanted = asdict(replace(shot, target=None, weapon=shot.weapon and game.sign(shot.weapon)))
    stored = json.dumps(wanted, ensure_ascii=False)
    for number, member in enumerate(members):
        share = [foes[(number + step) % len(foes)] for step in range(len(foes))]
        action.queue.append(_takes_a_shot.of(member.id, ",".join(share), stored, advances))
    return replace(running.run_for_gm(game, action), controls=turns.next_steps(game, members[0]))


def as_planned(game: Game, attacks: Sequence[tuple[Agent, Sequence[Agent], Shot]]) -> None:
    """Each NPC with its own weapon, at the first of its own targets whom it can hit."""
    if not attacks:
        raise Refusal("None of them has an attack left.")
    members = list({member.id: member for member, _, _ in attacks}.values())
    action = chases.begin_deed(game, "attack", COMBAT)
    group = "" if any(each.hidden for each in members) else combatants.group_name(game, members[0])
    if members[1:]:
        action.title = f"{group or 'The enemy'} ×{len(members)}: attack"
    action.accepted = True
    for member, targets, shot in attacks:
        foes, stored = (
            ",".join(each.id for each in targets),
            json.dumps(asdict(shot), ensure_ascii=False),
        )
        action.queue.append(_takes_a_shot.of(member.id, foes, stored, False))
    running.proceed(game, action)


@stage("group-shot")
def _takes_a_shot(
    game: Game, action: Action, member_id: str, foes: str, stored: str, advances: bool
) -> None:
    """At the first of these who is still standing, and whom they can hit."""
    member, shot = game.need(Agent, member_id), Shot(**json.loads(stored))
    agents = (game.need(Agent, each) for each in reading.items(foes))
    standing = [each for each in agents if each.in_play and not sheet_of(game, each.id).down]
    if not (standing and member.in_play):
        return
    name = action.name(game, member_id)
    with game.seen_by(member, is_gm=True):
        try:
            if _reloads(game, shot):
                action.say(f"{name} reloads.")
                return
            try:
                made = _first_shot(game, shot, standing)
            except NoShot:
                if not advances:
                    raise
                _advance(game, action, standing)
                made = _first_shot(game, shot, standing)
        except Refusal as refusal:
            turns.spend_half(game, member)
            action.say(f"{name} makes no attack.", gm=f"{name} makes no attack. {refusal}")
            return
    check, target = made.check, action.name(game, made.strike.defenses[0][0])
    is_usual = action.item and action.item.name == made.item.name
    own = "" if is_usual else check.label  # a line is short on a phone
    burst = f"autofire ×{shot.volleys}" if shot.volleys else ""
    notes = ", ".join(filter(None, [own, burst, *made.notes[0].effects]))
    check.label, check.target = f"on {target} ({notes})" if notes else f"on {target}", target
    checks.roll_dice(game, check)
    throw = _thrown.of(check.model_dump_json(), made.strike.model_dump_json())
    if check.error:  # the agents may be asked about it, so it must keep nobody else waiting
        action.queue.append(throw)
    else:
        action.then(throw)


@stage("group-thrown")
def _thrown(game: Game, action: Action, check: str, strike: str) -> None:
    action.throw(Check.model_validate_json(check), then=harm.landed.of(strike))


def _reloads(game: Game, shot: Shot) -> bool:
    joined, item, weapon = weapons.chosen(game, shots.ready_sheet(game), shot)
    needed = max(1, joined.volleys * SpycraftTables.of(game).combat.burst_shots)
    if item.loaded >= needed or not weapons.load(item, weapon):
        return False
    turns.spend_half(game, game.me)
    return True


def _first_shot(game: Game, shot: Shot, targets: list[Agent]) -> shots.Attack:
    for target in targets[:-1]:
        with suppress(NoShot):
            return shots.prepare(game, shot, Sweep([target]))
    return shots.prepare(game, shot, Sweep(targets[-1:]))


def _advance(game: Game, action: Action, targets: list[Agent]) -> None:
    """One move towards the nearest."""
    nearest = next((agent for _, agent, _ in aiming.candidates(game) if agent in targets), None)
    if nearest and aiming.goes_by_map(game):
        moving.go(game, f"towards {nearest.codename}")
        line = f"{action.name(game, game.me.id)} moves up."
        action.say(line if sight.is_in_sight(game, game.me) else "", gm=line)
