"""Attacks: single shots and blows, autofire and strafing, and their form."""

from dataclasses import replace

from bot.api import Button, Form, Game, Notice, Question, Refusal, button, count, plain, shown
from bot.api import sight, tracker
from bot.rules.spycraft.combat import (
    aiming,
    arms,
    asking,
    groups,
    hits,
    leave,
    shots,
    turns,
    weapons,
)
from bot.rules.spycraft.combat.aiming import Sweep
from bot.rules.spycraft.combat.arms import Shot
from bot.rules.spycraft.conflicts import rides, rounds
from bot.rules.spycraft.models import COMBAT
from bot.rules.spycraft.rolls import gm_questions
from bot.rules.spycraft.rolls.actions import Action
from bot.rules.spycraft.sheet import AgentSheet, sheet_of
from bot.rules.spycraft.skills import checking
from bot.rules.spycraft.tables import SpycraftTables


def attack(game: Game, shot: Shot) -> Notice | Form:
    """A GM who acts as nobody attacks with the NPC or the group whose turn it is."""
    if tracker.actors(game)[1:]:
        return groups.attack(game, shot) if shot.target else groups.form(game, shot)
    sheet = shots.ready_sheet(game)
    if shot.target is not None or shot.defense is not None:
        return _make(game, shot, aiming.targets(game, shot))
    if chase := rounds.carrying(game, sheet.id):
        if shot != Shot():
            raise Refusal("Say whom you attack, in the `target` option.")
        form = rides.SHOOT.of(chase.id).run(game)
        assert isinstance(form, Form)
        return form
    return _form(game, sheet, shot)


def save_and_attack(game: Game, shot: Shot, name: str) -> Notice | Form:
    """With no target it is only saved."""
    saved = arms.save(game, sheet_of(game, game.me.id), shot, name)
    line = f"{arms.described(saved)}. It is saved, and is now among your weapons."
    if shot.target is None and shot.defense is None:
        return Notice(line)
    reply = attack(game, replace(shot, weapon=saved.name, modifier=0, damage_bonus=0))
    return replace(reply, text=f"{reply.text}\n{line}") if isinstance(reply, Notice) else reply


def strafe(game: Game, shot: Shot) -> Notice | Form:
    """Off the map it covers one square for each target, unless told of more."""
    sheet, tables = shots.ready_sheet(game), SpycraftTables.of(game)
    automatic = (item.name for item, weapon in arms.carried(tables, sheet) if weapon.autofire)
    shot = replace(shot, weapon=shot.weapon or next(automatic, None))
    squares = shot.squares or len(checking.codenames(game, shot.target))
    sweep = aiming.strafed(game, shot) or aiming.targets(game, replace(shot, squares=squares))
    return _make(game, shot, sweep)


def _make(game: Game, shot: Shot, sweep: Sweep) -> Notice:
    doubt = leave.doubt(game, sweep.targets)
    made = shots.prepare(game, shot, sweep)
    what = "strafe" if sweep.squares else "autofire" if made.strike.volleys else "attack"
    action = leave.begin(game, what, doubt)
    action.accepted = shot.accept
    names = [action.name(game, agent.id) for agent in sweep.targets]
    known = game.named(shot.target or "")  # a GM may give a Defense and a hidden name
    unlisted = action.name(game, known.id) if known else plain(game.sign(shot.target or ""))
    action.title += f" on {', '.join(names) or unlisted or 'something else'}"
    if shot.weapon and not made.item.weapon and "melee" in made.check.tags and shot.ranged is None:
        action.say("Rolled with the melee bonus. For a ranged weapon, say so in `ranged`.")
    for name, note in zip(names, made.notes, strict=True):
        if note.whole:
            public = ", ".join([*note.distance, *note.effects])
            action.say(public and f"{name}: {public}", gm=f"{name}: {', '.join(note.whole)}")
    for agent, at in sweep.unseen:
        text = f"{agent.codename} is in it too, at {at}. Use `/control damage` if they are hit."
        action.say("", gm=text)
    _count_shots(game, action, made)
    action.throw(made.check, then=hits.landed.of(made.strike.model_dump_json()))
    leave.ask(game, action, doubt, made.item, made.fired)
    is_empty = not doubt and made.fired and made.item.spare and not made.item.loaded
    reply = turns.run_in_turn(game, action)
    again = [reload_button(sheet_of(game, action.owner))] if is_empty else []
    return replace(reply, controls=[*again, *reply.controls])


def _count_shots(game: Game, action: Action, made: shots.Attack) -> None:
    if made.fired:
        fitted = weapons.fittings(SpycraftTables.of(game), made.item).values()
        silent = ", silenced" if any(each.silent for each in fitted) else ""
        left = "" if game.me.is_npc else f", {made.item.loaded} left"
        action.say(f"{count(made.fired, 'shot')}{silent}{left}.")


def reload(game: Game, typed: str | None) -> Notice:
    tables, sheet = SpycraftTables.of(game), shots.ready_sheet(game)
    fight = None if game.is_gm or rounds.carrying(game, sheet.id) else tracker.current(game)
    if fight and fight.round and fight.place_of(sheet.id):
        tracker.of(game).require_turn(game, game.me)
    used = sorted(
        (item for item, weapon in arms.carried(tables, sheet) if item.loaded < weapon.shots),
        key=lambda item: (not item.spare, bool(item.loaded)),
    )
    item = arms.in_hand(game, sheet, typed or next((each.name for each in used), None))
    if not weapons.load(item, tables.weapons[item.weapon]):
        raise Refusal(f"{plain(item.name)} is full, or has no ammunition to spare.")
    turns.spend_half(game, game.me)
    game.topics.add(COMBAT)
    text = f"**{plain(item.name)}**: {item.loaded} loaded, {item.spare} spare."
    return Notice(text, "Reloaded", controls=turns.next_steps(game, game.me))


def reload_button(sheet: AgentSheet) -> Button:
    return Button("Reload", shown.bind(_reload_once.of(), _ammunition(sheet)))


@button("spycraft.reload")
def _reload_once(game: Game, spare: int = 0) -> Notice:
    sheet = shots.ready_sheet(game)
    shown.check(game, replace(_ammunition(sheet), controls=[reload_button(sheet)]))
    return reload(game, None)


def _ammunition(sheet: AgentSheet) -> Notice:
    return Notice(f"You have {count(sum(item.spare for item in sheet.gear), 'spare shot')}.")


def open_form(game: Game) -> Notice | Form:
    return attack(game, Shot())


def _form(game: Game, sheet: AgentSheet, shot: Shot) -> Form:
    asking.require_room(shot)
    tables, targets = SpycraftTables.of(game), aiming.options(game)
    carried, is_on_map = arms.carried(tables, sheet), sight.is_on_map(game, game.me)
    usual, saved = arms.usual(tables, sheet), arms.saved_as(sheet, shot.weapon)
    if shot.weapon:
        usual = saved.name if saved else arms.chosen(game, sheet, shot)[1].name
    names = [usual, *(name for name in arms.offered(tables, sheet) if name != usual)]
    fitted = (each for item, _ in carried for each in weapons.fittings(tables, item).values())
    needs_feet = not is_on_map and any(each.within for each in fitted)

    is_automatic = shot.volleys or any(weapon.autofire for _, weapon in carried)
    questions = asking.likeliest(
        (Question("target", "Target", options=targets, required=False), targets),
        (asking.weapon(names), True),
        (asking.defense(required=True), not targets),
        (asking.feet(shot, is_on_map, required=needs_feet), game.is_gm or not is_on_map),
        (asking.modifier(shot), True),
        (asking.volleys(shot), is_automatic),
        (asking.cover(), game.is_gm and is_on_map),
        (asking.defense(required=False), targets),
    )
    return Form("Attack", questions, shown.bind(_attack_form.of(), turns.progress(game, game.me)))


@button("spycraft.attack")
def _attack_form(game: Game, mark: str = "") -> Notice | Form:
    filled = game.filled
    shown.check(game, turns.progress(game, game.me))
    if bool(filled.text("target")) == bool(filled.text("defense")):
        raise Refusal("Choose a target, or else give the Defense of one that is not listed.")
    defense = gm_questions.entered(game, "defense", "Defense", 0)
    shot = asking.shot(game, filled.text("target") or None)
    return attack(game, replace(shot, defense=defense if filled.text("defense") else None))
